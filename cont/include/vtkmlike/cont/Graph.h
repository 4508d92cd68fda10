#pragma once

#include <vtkmlike/cont/ArrayHandle.h>
#include <vtkmlike/cont/internal/Devices.h>
#include <vtkmlike/cont/internal/FunctionRef.h>
#include <vtkmlike/exec/internal/ScalarType.h>

#include <concepts>
#include <memory>

namespace vtkmlike::cont
{

template <typename T>
class Scalar;

/// Records launches, algorithms, fills and copies once, and runs them many times. The results are those of
/// making the calls again. On CUDA the work runs as a CUDA graph, for a fraction of the cost of launching
/// each step.
///
///     using namespace vtkmlike;
///     const auto values = cont::make_ArrayHandle<int>({ 1, 2, 3 });
///     const cont::Graph twice([&] { cont::Algorithm::Transform(values, values, values, Sum{}); });
///     twice.Run(3);  // 8, 16, 24
///
/// A graph keeps its worklets and functors as they were when recorded. It holds its arrays, whose values may
/// change between runs. Copies of a Graph are the same graph, which one thread at a time may run.
class VTKMLIKE_EXPORT Graph
{
public:
  /// Calls `body()` once, and records its work without running it. Outputs get their sizes now. What cannot
  /// be replayed throws ErrorBadValue: a read on the host, an algorithm that gives its result or the size of
  /// its output to the host, a filter, a wait, or resizing an array that an earlier step uses.
  template <typename Body, typename = internal::ThisBuild>
  explicit Graph(const Body& body)
    : Graph(DeviceAdapterTagAny{}, body)
  {
  }

  /// Records on `device`, which is the default device within `body`.
  template <typename Body, typename = internal::ThisBuild>
  Graph(DeviceAdapterId device, const Body& body)
  {
    Record(internal::ResolveLibraryDevice(device), body);
  }

  /// Runs the recorded work `times` times. Errors behave as with Invoker. Throws ErrorBadValue if one of the
  /// graph's arrays has been resized or released.
  void Run(Id times = 1) const;

  /// Runs the graph while `value` is above `limit`, both taken as doubles, but at most `most` times. The test
  /// is made before each run, on the device, and an error also ends the loop. It waits, and returns the
  /// number of runs.
  template <typename T>
    requires std::is_arithmetic_v<T>
  Id RunWhile(const Scalar<T>& value, std::type_identity_t<T> limit, Id most) const
  {
    return RunWhile(value.GetStorage().Memory, exec::internal::ScalarTypeOf<T>, static_cast<Float64>(limit),
                    most);
  }

  /// Runs the graph while a Scalar of bool is true, but at most `most` times. It waits, and returns the
  /// number of runs.
  template <std::same_as<bool> T>
  Id RunWhile(const Scalar<T>& condition, Id most) const
  {
    return RunWhile(condition, false, most);
  }

private:
  struct State;

  void Record(DeviceAdapterId device, internal::FunctionRef<> body);
  Id RunWhile(const internal::Buffer& value, exec::internal::ScalarType type, Float64 limit, Id most) const;

  std::shared_ptr<State> Shared;
};

} // namespace vtkmlike::cont
