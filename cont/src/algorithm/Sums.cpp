// The common reductions and scans, so that users need not compile them.
#include <vtkmlike/cont/internal/algorithm/Scan.h>

namespace vtkmlike::cont::internal
{

template <CommonNumber T>
T SumOf(Launch& launch, const T* values, Id count)
{
  if constexpr (std::is_signed_v<T> && std::is_integral_v<T>)
  {
    return static_cast<T>(SumOf(launch, reinterpret_cast<const std::make_unsigned_t<T>*>(values), count));
  }
  else
  {
    return ReducePortal<T>(launch, Addressed<T>{ values }, count, Sum{});
  }
}

template Int32 SumOf(Launch&, const Int32*, Id);
template UInt32 SumOf(Launch&, const UInt32*, Id);
template Int64 SumOf(Launch&, const Int64*, Id);
template UInt64 SumOf(Launch&, const UInt64*, Id);
template Float32 SumOf(Launch&, const Float32*, Id);
template Float64 SumOf(Launch&, const Float64*, Id);

template <OneOf<UInt32, UInt64> T>
T ScanSums(Launch& launch, ScanKind kind, const T* input, Id count, T* output, T initial)
{
  const exec::internal::ArrayPortalBasic<T> results(output, kind == ScanKind::Extended ? count + 1 : count,
                                                    {});
  return kind == ScanKind::Inclusive
    ? ScanPortal<true>(launch, Addressed<T>{ input }, count, results, Sum{}, initial)
    : ScanPortal<false>(launch, Addressed<T>{ input }, count, results, Sum{}, initial);
}

template UInt32 ScanSums(Launch&, ScanKind, const UInt32*, Id, UInt32*, UInt32);
template UInt64 ScanSums(Launch&, ScanKind, const UInt64*, Id, UInt64*, UInt64);

} // namespace vtkmlike::cont::internal
