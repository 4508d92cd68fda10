#pragma once

#include <vtkmlike/cont/ArrayHandle.h>

namespace vtkmlike::cont
{

/// An ordinary ArrayHandle that also gives out its address. A pointer is good as long as the matching portal.
template <typename T>
class ArrayHandleBasic : public ArrayHandle<T>
{
public:
  /// An empty array, or another handle to `array`.
  ArrayHandleBasic() = default;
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

  /// The first value's address on the host, or on `device`.
  const T* GetReadPointer() const { return this->ReadPortal().GetArray(); }
  const T* GetReadPointer(Token& token) const { return this->ReadPortal(token).GetArray(); }
  const T* GetReadPointer(DeviceAdapterId device, Token& token) const
  {
    return this->PrepareForInput(device, token).GetArray();
  }

  /// The same, for changing the values in place.
  T* GetWritePointer() const { return this->WritePortal().GetArray(); }
  T* GetWritePointer(Token& token) const { return this->WritePortal(token).GetArray(); }
  T* GetWritePointer(DeviceAdapterId device, Token& token) const
  {
    return this->PrepareForInPlace(device, token).GetArray();
  }
};

} // namespace vtkmlike::cont
