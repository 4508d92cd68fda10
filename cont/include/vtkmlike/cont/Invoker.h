#pragma once

#include <vtkmlike/cont/internal/Invocation.h>

namespace vtkmlike::cont
{

/// Runs worklets: small functors that are called once for each value, point or cell, in parallel on a device.
///
///     struct Square : vtkmlike::worklet::WorkletMapField
///     {
///       using ControlSignature = void(FieldIn, FieldOut);
///       VTKMLIKE_EXEC void operator()(float x, float& square) const { square = x * x; }
///     };
///     const auto input = vtkmlike::cont::make_ArrayHandle<float>({ 1, 2, 3 });
///     vtkmlike::cont::ArrayHandle<float> squares;
///     const vtkmlike::cont::Invoker invoke;
///     invoke(Square{}, input, squares);  // 1, 4, 9
///
/// The invoker checks the arguments, moves the inputs to the device, and resizes the outputs. On CUDA the
/// call returns before the worklet has run, and reading an output on the host waits for it.
/// RuntimeDeviceTracker says how the default device is chosen.
class Invoker
{
public:
  /// Runs each worklet on the device that is the default where and when it is called.
  Invoker() = default;

  /// Runs worklets on `device`.
  explicit Invoker(DeviceAdapterId device)
    : Device(device)
  {
  }

  /// Runs `worklet` once for each item of its input domain, which by default is its first argument.
  ///
  /// Pass one argument for each tag of the worklet's ControlSignature. If its scatter or mask needs an
  /// object, that comes first. In place of an argument you may pass a pointer to it, and in place of an array
  /// a CoordinateSystem or an UncertainArrayHandle. `worklet` may also be a lambda whose arguments carry
  /// their tags, such as `In(array)` from worklet/Lambda.h.
  ///
  /// Arguments of the wrong size, or that overlap, throw ErrorBadValue before anything changes. An error that
  /// the worklet raises becomes ErrorExecution. On a host device this call throws it, and on CUDA the
  /// thread's next wait does.
  template <typename Worklet, typename... Arguments>
  VTKMLIKE_PER_BUILD void operator()(const Worklet& worklet, Arguments&&... arguments) const
  {
    if constexpr (sizeof...(Arguments) > 0 && (internal::TaggedArgument<Arguments> && ...))
    {
      (*this)(MakeWorklet(worklet, arguments...), arguments.Given...);
    }
    else if constexpr (!requires {
                         typename Worklet::ControlSignature;
                         typename Worklet::InputDomain;
                       })
    {
      static_assert(sizeof(Worklet) == 0,
                    "The first argument must be a worklet: a class derived from a worklet base, with a "
                    "ControlSignature. A lambda needs a tag on each argument, such as In(array).");
    }
    else if constexpr ((internal::StandIn<Arguments> || ...))
    {
      internal::Unwrap<0>([&](auto&... unwrapped) { (*this)(worklet, unwrapped...); }, arguments...);
    }
    else
    {
      internal::Invoke(Device, worklet, internal::NotGiven{}, internal::NotGiven{}, arguments...);
    }
  }

  /// The device that a call from here would use. Throws ErrorBadDevice if such a call would.
  VTKMLIKE_PER_BUILD DeviceAdapterId GetDevice() const { return internal::ResolveDevice(Device); }

  /// Waits for the calling thread's launches, and throws the first error that they raised.
  void Synchronize() const { internal::Synchronize(Device); }

private:
  DeviceAdapterId Device = DeviceAdapterTagAny{};
};

} // namespace vtkmlike::cont
