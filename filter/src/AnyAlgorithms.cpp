#include <vtkmlike/filter/internal/AnyAlgorithms.h>

#include <vtkmlike/Math.h>
#include <vtkmlike/cont/internal/FieldAccess.h>
#include <vtkmlike/cont/internal/algorithm/Extreme.h>
#include <vtkmlike/cont/internal/algorithm/RadixSort.h>
#include <vtkmlike/cont/internal/algorithm/Scan.h>
#include <vtkmlike/filter/MapFieldPermutation.h>
#include <vtkmlike/worklet/internal/Lists.h>

namespace vtkmlike::filter::internal::any
{
namespace
{

using cont::ArrayHandle;
using cont::ScalarType;
using cont::UnknownArrayHandle;
using cont::internal::Step;
using exec::internal::AnyScalars;

constexpr UInt64 TopBit = UInt64{ 1 } << 63;

cont::DeviceAdapterId GetChosenDevice()
{
  return cont::internal::ResolveLibraryDevice(cont::DeviceAdapterTagAny{});
}

VTKMLIKE_INLINE bool IsReal(ScalarType type)
{
  return type >= ScalarType::Float32;
}

VTKMLIKE_INLINE bool IsSigned(ScalarType type)
{
  return IsReal(type) || static_cast<int>(type) % 2 == 0;
}

/// Integers of any width as 64 bits, with their signs extended.
struct WideInteger
{
  AnyScalars From;

  VTKMLIKE_INLINE UInt64 operator()(Id index) const
  {
    const auto widen = [this, index](auto zero)
    { return static_cast<UInt64>(static_cast<Int64>(From.GetAs<decltype(zero)>(index))); };
    VTKMLIKE_SWITCH_ON_SCALAR(From.Type, widen)
  }
};

/// Keys that are equal where the numbers are, and ascend with them or else descend. NaN has the last.
struct OrderedKey
{
  AnyScalars From;
  bool IsDescending = false;

  VTKMLIKE_INLINE UInt64 operator()(Id index) const
  {
    const UInt64 flip = IsDescending ? ~UInt64{ 0 } : 0;
    if (!IsReal(From.Type))
    {
      return WideInteger{ From }(index) ^ (IsSigned(From.Type) ? TopBit : 0) ^ flip;
    }
    // Adding zero makes -0 into +0.
    const Float64 value = From.Get(index) + 0.0;
    const auto bits = __builtin_bit_cast(UInt64, value);
    return IsNan(value) ? ~UInt64{ 0 } : (value < 0 ? ~bits : bits | TopBit) ^ flip;
  }
};

struct FlagNewValue
{
  OrderedKey Keys;

  VTKMLIKE_INLINE UInt8 operator()(Id index) const { return index == 0 || Keys(index - 1) != Keys(index); }
};

struct FlagNonzero
{
  AnyScalars From;

  VTKMLIKE_INLINE UInt8 operator()(Id index) const { return From.Get(index) != 0; }
};

AnyScalars ReadNumbers(Step& launch, const UnknownArrayHandle& values)
{
  return cont::internal::ReadComponents(launch, values).at(0);
}

/// The values side by side as that type, shared if they are so already.
UnknownArrayHandle StoreAs(const UnknownArrayHandle& values, ScalarType type)
{
  return cont::internal::Convert(GetChosenDevice(), values, { {}, type, 1 }, true);
}

template <typename T>
T SumStored(Step& launch, const UnknownArrayHandle& values)
{
  const UnknownArrayHandle stored = StoreAs(values, cont::internal::ScalarTypeOf<T>);
  return cont::internal::Reduce(launch, stored.AsArrayHandle<ArrayHandle<T>>(), T{ 0 }, vtkmlike::Sum{});
}

/// An exclusive scan is an inclusive one that is written one place later, which saves compiling both.
template <typename T>
void ScanReals(Step& launch, const void* input, Id count, const UnknownArrayHandle& sums, bool isExclusive)
{
  const auto output = sums.AsArrayHandle<ArrayHandle<T>>();
  const Id shift = isExclusive ? 1 : 0;
  T* const first = ToWrite(launch, output, count).GetArray();
  if (count > shift)
  {
    const exec::internal::ArrayPortalBasic<T> rest(first + shift, count - shift, {});
    cont::internal::ScanPortal<true>(launch, exec::internal::Addressed<T>{ static_cast<const T*>(input) },
                                     count - shift, rest, vtkmlike::Sum{}, T{ 0 });
  }
  output.Fill(0, 0, shift);
}

/// A sorted copy. Any `partners` move with the values.
UnknownArrayHandle SortCopy(const UnknownArrayHandle& values,
                            bool isDescending,
                            const ArrayHandle<Id>* partners)
{
  UnknownArrayHandle keys =
    cont::internal::Convert(GetChosenDevice(), values, values.NewInstanceBasic(), false);
  const cont::internal::ErasedArray& erased = keys.GetErased();
  if (keys.GetNumberOfValues() > 1)
  {
    Step launch(GetChosenDevice(), "Sort");
    const cont::internal::Destination there{ launch.GetDevice(), &launch.GetToken() };
    RadixSort(launch,
              { .Count = keys.GetNumberOfValues(),
                .Keys = erased.GetInterleaved()->Prepare(cont::internal::Access::ReadWrite, there).Data,
                .KeyBytes = static_cast<int>(erased.GetValueBytes()),
                .IsSigned = IsSigned(erased.Scalar),
                .IsFloat = IsReal(erased.Scalar),
                .IsDescending = isDescending,
                .Values = partners != nullptr ? ToUpdate(launch, *partners).GetArray() : nullptr,
                .ValueBytes = partners != nullptr ? int{ sizeof(Id) } : 0 });
  }
  return keys;
}

} // namespace

std::variant<Int64, UInt64, Float64> Sum(const UnknownArrayHandle& values)
{
  Step launch(GetChosenDevice(), "Sum");
  const ScalarType type = values.GetErased().Scalar;
  if (IsReal(type))
  {
    return type == ScalarType::Float32 ? SumStored<Float32>(launch, values)
                                       : SumStored<Float64>(launch, values);
  }
  const auto integers =
    cont::make_ArrayHandleImplicit(WideInteger{ ReadNumbers(launch, values) }, values.GetNumberOfValues());
  const UInt64 bits = cont::internal::Reduce(launch, integers, UInt64{ 0 }, vtkmlike::Sum{});
  if (IsSigned(type))
  {
    return static_cast<Int64>(bits);
  }
  return bits;
}

Id FindExtreme(const UnknownArrayHandle& values, bool wantsLargest)
{
  Step launch(GetChosenDevice(), "FindExtreme");
  const OrderedKey keys{ ReadNumbers(launch, values), wantsLargest };
  return cont::internal::FindExtreme<false>(launch,
                                            cont::make_ArrayHandleImplicit(keys, values.GetNumberOfValues()));
}

UnknownArrayHandle Scan(const UnknownArrayHandle& values, bool isExclusive)
{
  const ScalarType given = values.GetErased().Scalar;
  const ScalarType wide = IsSigned(given) ? ScalarType::Int64 : ScalarType::UInt64;
  const UnknownArrayHandle stored = StoreAs(values, IsReal(given) ? given : wide);
  UnknownArrayHandle sums = stored.NewInstanceBasic();
  const Id count = values.GetNumberOfValues();
  if (count == 0)
  {
    return sums;
  }
  Step launch(GetChosenDevice(), "Scan");
  const void* const input = ReadNumbers(launch, stored).Data;
  if (given == ScalarType::Float32)
  {
    ScanReals<Float32>(launch, input, count, sums, isExclusive);
  }
  else if (given == ScalarType::Float64)
  {
    ScanReals<Float64>(launch, input, count, sums, isExclusive);
  }
  else
  {
    using cont::internal::ScanKind;
    cont::internal::ScanSums(launch, isExclusive ? ScanKind::Exclusive : ScanKind::Inclusive,
                             static_cast<const UInt64*>(input), count,
                             static_cast<UInt64*>(WriteValues(launch, sums, count)), UInt64{ 0 });
  }
  return sums;
}

UnknownArrayHandle Sort(const UnknownArrayHandle& values, bool isDescending)
{
  return SortCopy(values, isDescending, nullptr);
}

UnknownArrayHandle FindOrder(const UnknownArrayHandle& values, bool isDescending)
{
  const ArrayHandle<Id> order = worklet::internal::lists::CountUp(values.GetNumberOfValues());
  SortCopy(values, isDescending, &order);
  return order;
}

UnknownArrayHandle Unique(const UnknownArrayHandle& values)
{
  const UnknownArrayHandle sorted = Sort(values, false);
  ArrayHandle<UInt8> flags;
  {
    Step launch(GetChosenDevice(), "Unique");
    flags = Generate(launch, sorted.GetNumberOfValues(), FlagNewValue{ { ReadNumbers(launch, sorted) } });
  }
  return Take(sorted, worklet::internal::lists::FindFlagged(flags));
}

UnknownArrayHandle FindNonzero(const UnknownArrayHandle& values)
{
  ArrayHandle<UInt8> flags;
  if (values.IsType<ArrayHandle<UInt8>>())
  {
    values.AsArrayHandle(flags);
  }
  else
  {
    Step launch(GetChosenDevice(), "FindNonzero");
    flags = Generate(launch, values.GetNumberOfValues(), FlagNonzero{ ReadNumbers(launch, values) });
  }
  return worklet::internal::lists::FindFlagged(flags);
}

UnknownArrayHandle Take(const UnknownArrayHandle& values, const UnknownArrayHandle& indices)
{
  return Permute(GetChosenDevice(), cont::make_FieldPoint("", values),
                 indices.AsArrayHandle<ArrayHandle<Id>>(), Nan64())
    .GetData();
}

} // namespace vtkmlike::filter::internal::any
