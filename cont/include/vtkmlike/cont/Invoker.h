#pragma once

#include <vtkmlike/cont/internal/Invocation.h>

namespace vtkmlike::cont
{

/// Runs worklets.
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

  /// Runs `worklet` once for each item of its input domain, with one argument for each ControlSignature tag,
  /// after its scatter and mask if those need objects. Arguments of the wrong size or overlap throw
  /// ErrorBadValue before anything changes. A raised error becomes ErrorExecution: here on a host device, and
  /// at this thread's next wait on CUDA, where the call is asynchronous. `worklet` may also be a lambda, as
  /// worklet/Lambda.h says. An argument may also be a pointer to one, a CoordinateSystem or an
  /// UncertainArrayHandle.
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
