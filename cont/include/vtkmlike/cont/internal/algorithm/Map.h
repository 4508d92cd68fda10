// The algorithms that make each output value on its own, and what the others share with them.
#pragma once

#include <vtkmlike/cont/ArrayHandleImplicit.h>
#include <vtkmlike/cont/ArrayHandleIndex.h>
#include <vtkmlike/cont/ArrayHandleView.h>
#include <vtkmlike/cont/internal/RunCall.h>
#include <vtkmlike/internal/DivideUp.h>

#include <exception>

namespace vtkmlike::cont::internal
{

using vtkmlike::internal::DivideUp;

template <typename A>
using ValueOf = typename A::ValueType;

template <typename A>
concept BasicArray = std::is_base_of_v<ArrayHandle<ValueOf<A>>, A>;

/// A Launch that needs no call of Finish: it counts as finished unless an exception ends it. The algorithms
/// use it.
class Step : public Launch
{
public:
  using Launch::Launch;
  ~Step()
  {
    if (std::uncaught_exceptions() == Exceptions)
    {
      Finish();
    }
  }

private:
  int Exceptions = std::uncaught_exceptions();
};

/// ToRead, ToUpdate and ToWrite prepare an array on the launch's device, with its token.
auto ToRead(Launch& launch, const Array auto& array)
{
  return array.PrepareForInput(launch.GetDevice(), launch.GetToken());
}

auto ToUpdate(Launch& launch, const Array auto& array)
{
  return array.PrepareForInPlace(launch.GetDevice(), launch.GetToken());
}

auto ToWrite(Launch& launch, const Array auto& array, Id count)
{
  return array.PrepareForOutput(count, launch.GetDevice(), launch.GetToken());
}

/// Uninitialised memory on the launch's device, for as long as the launch lasts.
template <typename T>
T* Scratch(Launch& launch, Id count)
{
  return static_cast<T*>(launch.Allocate(CountBytes(count, sizeof(T))));
}

/// Throws ErrorBadValue, naming the launch, the two things and their lengths.
[[noreturn]] VTKMLIKE_EXPORT void ThrowMismatch(
  const Launch& launch, const char* first, Id firstSize, const char* second, Id secondSize);

inline void RequireOneLength(
  const Launch& launch, const char* firstName, const auto& first, const char* secondName, const auto& second)
{
  if (first.GetNumberOfValues() != second.GetNumberOfValues())
  {
    ThrowMismatch(launch, firstName, first.GetNumberOfValues(), secondName, second.GetNumberOfValues());
  }
}

inline void RequireRoom(const Launch& launch, const auto& output, Id count)
{
  if (!output.GetStorage().CanHold(count))
  {
    ThrowMismatch(launch, "the output cannot be resized and", output.GetNumberOfValues(), "the result",
                  count);
  }
}

/// Returns `input`, or a copy of it in other memory if `output` overlaps it by more than `allowed`.
template <typename In, typename Out>
In Apart(In input, const Out& output, Overlap allowed)
{
  Region read[In::StorageType::RegionCount + 1];
  Region written[Out::StorageType::RegionCount + 1];
  input.GetStorage().GetRegions(read);
  output.GetStorage().GetRegions(written);
  for (int i = 0; i < In::StorageType::RegionCount; ++i)
  {
    for (int j = 0; j < Out::StorageType::RegionCount; ++j)
    {
      Separate(read[i], written[j], allowed);
    }
  }
  return input;
}

struct Identity
{
  template <typename T>
  VTKMLIKE_INLINE const T& operator()(const T& value) const
  {
    return value;
  }
};

/// `Op` with its result cast to `T`, since arithmetic on small integers gives an int.
template <typename T, typename Op>
struct Typed
{
  Op Combine;
  VTKMLIKE_INLINE T operator()(const T& a, const T& b) const { return static_cast<T>(Combine(a, b)); }
};

inline namespace VTKMLIKE_BUILD
{

template <typename Function, typename Out, std::size_t... Is, typename... Ins>
void MapPortals(Launch& launch,
                const Function& function,
                const Out& output,
                std::index_sequence<Is...>,
                const Ins&... inputs)
{
  using namespace exec::internal;
  using Fetches = Tuple<FetchField<Out, false, true>, FetchField<Ins, true, false>...>;
  using Call = WorkletCall<Function, Arg<1>(Arg<Is + 2>...), ThreadIndices, Fetches>;
  RunCall(
    launch,
    Call{ function,
          { { FetchField<Out, false, true>{ output } }, { FetchField<Ins, true, false>{ inputs } }... } },
    LinearRange{ output.GetNumberOfValues() });
}

/// `output[i] = function(inputs[i]...)`, as if all inputs were read first. They have one length.
template <typename Function, typename Out, typename... Ins>
void Map(Launch& launch, const Function& function, const Out& output, const Ins&... inputs)
{
  const Id counts[] = { inputs.GetNumberOfValues()... };
  RequireRoom(launch, output, counts[0]);
  // The inputs are prepared as this lambda's arguments, so before the output.
  [&](const auto&... portals)
  {
    MapPortals(launch, function, ToWrite(launch, output, counts[0]), std::index_sequence_for<Ins...>{},
               portals...);
  }(ToRead(launch, Apart(inputs, output, Overlap::ElementForElement))...);
}

void Copy(Launch& launch, const auto& input, const auto& output)
{
  Map(launch, Identity{}, output, input);
}

/// Calls `function(index)` for each index below `count`.
template <typename Function>
void ForEach(Launch& launch, Id count, const Function& function)
{
  RunCall(launch, exec::internal::FunctorCall<Function>{ function }, LinearRange{ count });
}

/// A new array of the values `function(0)` to `function(count - 1)`.
template <typename Function>
auto Generate(Launch& launch, Id count, const Function& function)
{
  ArrayHandle<std::remove_cvref_t<decltype(function(Id{}))>> values;
  Map(launch, function, values, ArrayHandleIndex(count));
  return values;
}

/// Moves `result`, a temporary array, into `output`. It copies only if `output` cannot take over the memory.
template <typename T, typename Out>
void Deliver(Launch& launch, const ArrayHandle<T>& result, const Out& output)
{
  if constexpr (std::is_base_of_v<ArrayHandle<T>, Out>)
  {
    output.GetStorage().Memory.MoveFrom(result.GetStorage().Memory);
  }
  else
  {
    Copy(launch, result, output);
  }
}

template <typename In, typename Out>
bool CopySubRange(Launch& launch, const In& input, Id start, Id count, const Out& output, Id to)
{
  if (start < 0 || count < 0 || to < 0 || start >= input.GetNumberOfValues())
  {
    return false;
  }
  const ArrayHandleView<In> source(input, start, Min(count, input.GetNumberOfValues() - start));
  Id end = 0;
  if (__builtin_add_overflow(to, source.GetNumberOfValues(), &end))
  {
    return false;
  }
  if (end > output.GetNumberOfValues())
  {
    RequireRoom(launch, output, end);
    output.Allocate(end, CopyFlag::On);
  }
  Copy(launch, source, ArrayHandleView<Out>(output, to, end - to));
  return true;
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::cont::internal
