#pragma once

#include <vtkmlike/Flags.h>
#include <vtkmlike/Types.h>
#include <vtkmlike/cont/DeviceAdapterTag.h>
#include <vtkmlike/cont/ForeignArray.h>
#include <vtkmlike/cont/HostMemory.h>
#include <vtkmlike/cont/Token.h>
#include <vtkmlike/exec/internal/ArrayPortalBasic.h>
#include <vtkmlike/exec/internal/GridLayout.h>

namespace vtkmlike::cont::internal
{

using exec::internal::PortalGuard;

/// What the caller of Buffer::Prepare will do with the bytes.
enum class Access
{
  Read,
  ReadWrite,
  /// Every byte will be written, so the present contents are not transferred.
  Overwrite
};

/// Where a portal will be used: on a device, or in host code if Device is Undefined. A device needs a token.
struct Destination
{
  DeviceAdapterId Device = DeviceAdapterTagUndefined{};
  Token* Holder = nullptr;
};

/// The address and size of a buffer's bytes in one memory space, from which a portal is made.
struct Lease
{
  void* Data;
  Id Bytes;
  PortalGuard Guard;

  template <typename Element>
  exec::internal::ArrayPortalBasic<Element> GetPortal() const
  {
    return { static_cast<Element*>(Data), Bytes / Id{ sizeof(Element) }, Guard };
  }
};

/// How a buffer holds foreign memory.
enum class Tenure
{
  /// The lender still reads and writes the memory, so the buffer never exchanges it for another block.
  Borrowed,
  /// The memory is the buffer's own, and is freed when another block fits better.
  Taken
};

/// Where rows of bytes lie in a buffer. The pitch may be negative, and for rows that are read, too small to
/// keep them apart.
struct PitchedRange
{
  Id Offset;
  Id Pitch;
};

/// The part of a buffer's state that every launch reads, without the lock or a call into the library.
struct BufferHeader
{
  Id Bytes = 0;
  /// Whether another buffer may have the same memory.
  bool IsBorrowed = false;
  /// If the bytes are a grid, its layout, which all handles and views share.
  exec::internal::GridLayout Grid;
};

class BufferState;

/// A shared handle to untyped bytes, which are transferred to whichever memory space they are used in. A call
/// that throws leaves the buffer as it was.
class VTKMLIKE_EXPORT Buffer
{
public:
  Buffer();
  /// A buffer over foreign memory, from its lowest number to its highest. All foreign memory enters here. If
  /// there are gaps between its values, the buffer cannot be resized or replaced, and no transfer writes the
  /// gaps.
  Buffer(const ForeignArray& memory, Id alignment, Tenure tenure);
  Buffer(const Buffer& other) noexcept;
  Buffer& operator=(const Buffer& other) noexcept;
  ~Buffer();

  bool operator==(const Buffer& other) const { return Header == other.Header; }
  const void* GetIdentity() const { return Header; }

  Id GetNumberOfBytes() const { return __atomic_load_n(&Header->Bytes, __ATOMIC_RELAXED); }
  exec::internal::GridLayout& GetGrid() const { return Header->Grid; }
  bool IsBorrowed() const { return Header->IsBorrowed; }
  /// Whether whatever would change the contents throws ErrorBadValue.
  bool IsReadOnly() const;

  /// The address of the borrowed block, or else of the host's, or null. It serves to find overlap; the
  /// block's contents may be stale.
  const void* GetAddress() const;

  /// Moves the contents to another kind of host memory. Throws ErrorBadValue if the host memory is borrowed.
  void SetHostMemory(HostMemory kind) const;

  /// Whether the memory that `device` works in holds the present contents.
  bool IsValidOn(DeviceAdapterId device) const;

  /// Makes the bytes ready for `access` at `destination`, and returns their address there. `bytes` is the new
  /// size for Access::Overwrite, and is otherwise ignored.
  Lease Prepare(Access access, const Destination& destination, Id bytes = 0) const;

  void Resize(Id bytes, CopyFlag preserve) const;

  /// Repeats `pattern` over the bytes from `begin` to `end`, wherever they are.
  void Fill(const void* pattern, Id patternBytes, Id begin, Id end) const;

  void DeepCopyFrom(const Buffer& source) const;

  /// As DeepCopyFrom, but `source` is read before the call returns, even while a graph is recorded.
  void CopyNow(const Buffer& source) const;

  /// Takes the contents of `source`, whose own are then unspecified. There is no copy if both have ordinary
  /// memory that no graph uses.
  void MoveFrom(const Buffer& source) const;

  /// Copies some bytes to the host without moving the rest there. It waits as a host portal does.
  void Read(Id offset, Id bytes, void* to) const;

  /// Copies `rows` rows of `width` bytes from another buffer, moving neither to another memory space. If this
  /// buffer has no memory yet, it gets it in the source's space. A copy to or on the GPU is asynchronous.
  void CopyPitchedFrom(const Buffer& source, PitchedRange from, PitchedRange to, Id width, Id rows) const;

  /// If borrowed memory holds the contents, marks the other space's copy stale, since the lender may have
  /// changed them.
  void TrustLender() const;

  /// Brings the contents into the borrowed memory, and then does what TrustLender does.
  void ReturnToLender() const;

  /// Frees the device's copy, after retrieving it if it is the only one.
  void ReleaseResourcesExecution() const;

  /// Makes the buffer empty, and lets go of borrowed memory.
  void ReleaseResources() const;

private:
  friend class Recording;

  BufferState& GetState() const;

  BufferHeader* Header;
};

/// How many bytes could be allocated now in the memory that `device` works in.
VTKMLIKE_EXPORT Id GetRoom(DeviceAdapterId device);

/// `count * valueBytes`. Throws ErrorBadValue if `count` is negative, and ErrorBadAllocation on overflow.
VTKMLIKE_EXPORT Id CountBytes(Id count, std::size_t valueBytes);

VTKMLIKE_EXPORT Id SizeOf(ScalarType scalar);

/// Describes `count` values of any type that lie side by side on the host. Throws as CountBytes does.
VTKMLIKE_EXPORT ForeignArray DescribeBytes(const void* values,
                                           Id count,
                                           std::size_t valueBytes,
                                           const ForeignOwner& owner = {});

VTKMLIKE_EXPORT exec::internal::ErrorReporter MakeReporter(const Destination& destination);

/// The guard of a portal that has no memory of its own.
inline PortalGuard MakeGuard([[maybe_unused]] const Destination& destination)
{
#if VTKMLIKE_CHECKED
  return { MakeReporter(destination) };
#else
  return {};
#endif
}

} // namespace vtkmlike::cont::internal
