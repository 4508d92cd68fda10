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

/// Says whether a ForeignArray's memory is the host's or the GPU's.
enum class ForeignSpace
{
  Host,
  /// Memory that kernels on the library's GPU can use.
  Cuda
};

/// Keeps the memory of a ForeignArray alive. Its copies share ownership, and the memory is released on the
/// thread that destroys the last of them.
class VTKMLIKE_EXPORT ForeignOwner
{
public:
  /// Owns nothing.
  ForeignOwner() = default;

  /// Owns memory that `release(context)` frees. That is called exactly once, even if this constructor throws,
  /// and must not throw. If `release` is null, nothing is owned.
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

/// Describes values in one allocation, so that they can be shared with other code without a copy.
/// make_ForeignArray and ExportArray make one; ImportArray and ImportGrid take one.
///
/// Component c of the value at (i, j, k) is the number whose index from `Data` is
///
///     i * Strides[0] + j * Strides[1] + k * Strides[2] + c * ComponentStride
///
/// As in DLPack, strides count numbers and not bytes, and may be negative or zero.
struct VTKMLIKE_EXPORT ForeignArray
{
  /// The address of the value at (0, 0, 0).
  void* Data = nullptr;
  ForeignSpace Space = ForeignSpace::Host;
  /// The type of each number: Int8, UInt8, and so on to UInt64, Float32 or Float64.
  ScalarType Scalar = ScalarType::UInt8;
  /// How many numbers one value has.
  IdComponent Components = 1;
  /// How many axes there are, from 1 to 3. The extents of the other axes are 1.
  IdComponent Rank = 1;
  Id3 Extents{ 0, 1, 1 };
  Id3 Strides{ 1, 0, 0 };
  Id ComponentStride = 1;
  /// If set, whatever would write an array that imports the memory throws ErrorBadValue.
  bool IsReadOnly = false;
  /// Set by an export whose values had to be computed or gathered, and so are not the array's memory.
  bool IsCopy = false;
  /// Keeps the memory alive. Without an owner, the memory must outlive the arrays that import it and their
  /// launches.
  ForeignOwner Owner{};

  /// Describes the `extents` values from `start`. Only the first Rank entries of each are used. Throws
  /// ErrorBadValue unless the box lies within this array.
  ForeignArray GetBox(const Id3& start, const Id3& extents) const;

  /// The same memory with its axes in reverse order, which turns C order into Fortran order.
  ForeignArray Transposed() const;
};

} // namespace vtkmlike::cont
