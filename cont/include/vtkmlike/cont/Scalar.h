#pragma once

#include <vtkmlike/cont/ArrayHandle.h>
#include <vtkmlike/cont/internal/RunSharing.h>

namespace vtkmlike::cont
{

/// One value that stays on the device. Reductions and scans write it, and worklets read it, without the host
/// waiting for either.
///
///     using namespace vtkmlike;
///     const cont::Scalar<float> sum;
///     cont::Algorithm::Reduce(cont::make_ArrayHandle<float>({ 1, 2, 3 }), sum);  // does not wait
///     const float six = sum.Get();                                               // waits
///
/// A worklet writes one with the tag `ReduceOut`, and reads one with `ScalarIn`. Copies of a Scalar are the
/// same value. It is also an array of that one value, which must not be resized.
template <typename T>
class Scalar : public ArrayHandle<T>
{
public:
  /// Holds `T{}`, which for a number is zero.
  Scalar()
    : Scalar(T{})
  {
  }

  explicit Scalar(const T& value) { this->AllocateAndFill(1, value); }

  /// Waits for this thread's launches, and copies the value to the host.
  T Get() const
  {
    T value{};
    this->GetStorage().Memory.Read(0, sizeof(T), &value);
    return value;
  }

  /// Sets the value, without waiting for the device.
  void Set(const T& value) const { this->Fill(value); }

  /// For the library's use.
  template <typename Op>
  static T GetIdentity()
  {
    return exec::internal::IdentityOf<T, Op>();
  }

  exec::internal::FetchScalar<T> PrepareToRead(DeviceAdapterId device, Token& token) const
  {
    return { this->PrepareForInput(device, token).GetArray() };
  }

  template <typename Op>
  exec::internal::FetchShare<T, Op> PrepareToReduce(DeviceAdapterId device, Token& token) const
  {
    return { this->PrepareForOutput(1, device, token).GetArray() };
  }
};

} // namespace vtkmlike::cont
