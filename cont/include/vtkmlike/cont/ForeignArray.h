// How memory is described to and by other code. ArrayExchange.h imports and exports it.
#pragma once

#include <vtkmlike/Types.h>
#include <vtkmlike/exec/internal/ScalarType.h>
#include <vtkmlike/internal/Attributes.h>

#include <utility>

namespace vtkmlike::cont
{

/// Int8, UInt8, Int16, UInt16, Int32, UInt32, Int64, UInt64, Float32 or Float64, in the host's byte order.
using exec::internal::ScalarType;

/// Where memory is.
enum class ForeignSpace
{
  Host,
  /// Memory that kernels on the library's GPU can use.
  Cuda
};

/// Keeps memory alive. Its copies share one release, which runs on the thread that ends the last of them.
class VTKMLIKE_EXPORT ForeignOwner
{
public:
  /// Owns nothing.
  ForeignOwner() = default;

  /// `release(context)` is called exactly once, also if this throws, and must not throw. If it is null,
  /// nothing is owned.
  ForeignOwner(void* context, void (*release)(void* context));

  /// Owns `object`, such as a shared_ptr or a moved vector, and releases it by destroying it.
  template <typename Object>
  static ForeignOwner Holding(Object object)
  {
    return { new Object(std::move(object)), [](void* held) { delete static_cast<Object*>(held); } };
  }

  ForeignOwner(const ForeignOwner& other) noexcept;
  ForeignOwner& operator=(const ForeignOwner& other) noexcept;
  ~ForeignOwner();

  /// Whether it owns anything.
  explicit operator bool() const { return State != nullptr; }

private:
  struct Shared;
  Shared* State = nullptr;
};

/// Values in one allocation. Component c of the value at (i, j, k) is the number
/// `Data[i * Strides[0] + j * Strides[1] + k * Strides[2] + c * ComponentStride]`. As in DLPack, strides
/// count numbers and not bytes, and may be negative or zero.
struct VTKMLIKE_EXPORT ForeignArray
{
  void* Data = nullptr;
  ForeignSpace Space = ForeignSpace::Host;
  ScalarType Scalar = ScalarType::UInt8;
  /// The numbers in a value.
  IdComponent Components = 1;
  /// From 1 to 3. The extents of the other axes are 1.
  IdComponent Rank = 1;
  Id3 Extents{ 0, 1, 1 };
  Id3 Strides{ 1, 0, 0 };
  Id ComponentStride = 1;
  bool IsReadOnly = false;
  /// Set by an export whose values had to be computed or gathered, and so are not the array's memory.
  bool IsCopy = false;
  /// Without one, the memory must outlive the arrays that import it and their launches.
  ForeignOwner Owner{};

  /// The `extents` values from `start`; of each, only the first Rank entries count. Throws ErrorBadValue
  /// unless they lie within this.
  ForeignArray GetBox(const Id3& start, const Id3& extents) const;

  /// The same memory with its axes in reverse order, which turns C order into Fortran order.
  ForeignArray Transposed() const;
};

} // namespace vtkmlike::cont
