#pragma once

#include <vtkmlike/cont/Invoker.h>

namespace vtkmlike::worklet::internal
{

/// What VTK-m's dispatchers share: a worklet with its scatter, mask and device, for a cont::Invoker to run.
template <typename Worklet>
class BoundWorklet
{
public:
  using ScatterType = typename Worklet::ScatterType;
  using MaskType = typename Worklet::MaskType;

  /// The constructors copy what they are given, and default-construct the rest.
  BoundWorklet(const Worklet& worklet = {}, const ScatterType& scatter = {}, const MaskType& mask = {})
    : Work(worklet)
    , Scatter(scatter)
    , Mask(mask)
  {
  }
  BoundWorklet(const Worklet& worklet, const MaskType& mask, const ScatterType& scatter = {})
    : BoundWorklet(worklet, scatter, mask)
  {
  }
  BoundWorklet(const ScatterType& scatter, const MaskType& mask = {})
    : BoundWorklet(Worklet(), scatter, mask)
  {
  }
  BoundWorklet(const MaskType& mask, const ScatterType& scatter = {})
    : BoundWorklet(Worklet(), scatter, mask)
  {
  }

  /// The default is Any, which stands for the default device.
  void SetDevice(cont::DeviceAdapterId device) { Device = device; }
  cont::DeviceAdapterId GetDevice() const { return Device; }

  /// Runs the worklet with these arguments.
  template <typename = cont::internal::ThisBuild, typename... Arguments>
  void Invoke(Arguments&&... arguments) const
  {
    cont::Invoker{ Device }(Work, Scatter, Mask, arguments...);
  }

private:
  Worklet Work;
  ScatterType Scatter;
  MaskType Mask;
  cont::DeviceAdapterId Device = cont::DeviceAdapterTagAny{};
};

} // namespace vtkmlike::worklet::internal
