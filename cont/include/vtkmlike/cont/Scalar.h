#pragma once

#include <vtkmlike/cont/ArrayHandle.h>
#include <vtkmlike/cont/internal/RunSharing.h>

namespace vtkmlike::cont
{

/// One value that stays on the device. Reductions and scans write it, and worklets read it, without a wait.
/// Copies of a Scalar are the same value. It is also an array of that one value, which must not be resized.
template <typename T>
class Scalar : public ArrayHandle<T>
{
public:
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

  /// It does not wait.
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
