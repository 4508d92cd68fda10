#pragma once

#include <vtkmlike/cont/ArrayHandle.h>

namespace vtkmlike::cont
{

/// An ordinary ArrayHandle that also gives out the address of its values. Each pointer is valid as long as
/// the matching portal would be.
template <typename T>
class ArrayHandleBasic : public ArrayHandle<T>
{
public:
  /// An empty array.
  ArrayHandleBasic() = default;

  /// Another handle to `array`.
  ArrayHandleBasic(const ArrayHandle<T>& array)
    : ArrayHandle<T>(array)
  {
  }

  /// Takes over `count` values in host memory. `deleter(values)` is called when they are no longer used.
  ArrayHandleBasic(T* values, Id count, void (*deleter)(void*))
    : ArrayHandle<T>(internal::Adopt<T>(
        internal::DescribeBytes(values, count, sizeof(T), { values, deleter }), internal::Tenure::Taken))
  {
  }

  /// The first value's address on the host, as for ReadPortal.
  const T* GetReadPointer() const { return this->ReadPortal().GetArray(); }

  /// The first value's address on the host, kept alive by `token`.
  const T* GetReadPointer(Token& token) const { return this->ReadPortal(token).GetArray(); }

  /// The first value's address on `device`, as for PrepareForInput.
  const T* GetReadPointer(DeviceAdapterId device, Token& token) const
  {
    return this->PrepareForInput(device, token).GetArray();
  }

  /// The first value's address on the host, as for WritePortal.
  T* GetWritePointer() const { return this->WritePortal().GetArray(); }

  /// The first value's address for writing on the host, kept alive by `token`.
  T* GetWritePointer(Token& token) const { return this->WritePortal(token).GetArray(); }

  /// The first value's address on `device`, as for PrepareForInPlace.
  T* GetWritePointer(DeviceAdapterId device, Token& token) const
  {
    return this->PrepareForInPlace(device, token).GetArray();
  }
};

} // namespace vtkmlike::cont
