#pragma once

#include <vtkmlike/Flags.h>
#include <vtkmlike/VecTraits.h>
#include <vtkmlike/cont/ArrayPortalToIterators.h>
#include <vtkmlike/cont/ErrorBadAllocation.h>
#include <vtkmlike/cont/ErrorBadValue.h>
#include <vtkmlike/cont/internal/StorageBasic.h>
#include <vtkmlike/cont/internal/Throw.h>

#include <initializer_list>
#include <vector>

namespace vtkmlike::cont
{

/// Marks an ordinary array, whose values lie side by side in memory. It is the default second argument of
/// ArrayHandle.
struct StorageTagBasic
{
  /// For the library's use.
  template <typename T>
  using Storage = internal::StorageBasic<T>;
};

/// An array whose values move to whichever device needs them. It is what worklets and algorithms read and
/// write.
///
///     const auto array = vtkmlike::cont::make_ArrayHandle<float>({ 1, 2, 3 });
///     array.WritePortal().Set(0, 10);
///     array.Allocate(4, vtkmlike::CopyFlag::On);  // keeps the first three
///     array.Fill(0, 3);                           // from index 3 to the end
///     const auto portal = array.ReadPortal();
///     const float sum = portal.Get(0) + portal.Get(3);
///
/// The handle is a shared pointer: its copies are the same array, which is why the methods that change the
/// array are const. DeepCopyFrom and ArrayCopy make independent copies.
///
/// The values are reached through a *portal*, a small object with `Get(index)`, `Set(index, value)` and
/// `GetNumberOfValues()`. Host code takes one from ReadPortal or WritePortal. Values are transferred between
/// the host and the GPU only when the side that needs them has no up-to-date copy.
///
/// `T` must be trivially copyable. `Tag` says how the values are kept. With the default the array is
/// *stored*: it owns or borrows memory. A *derived* array, such as an ArrayHandleView, computes its values
/// from other arrays.
///
/// A call that throws leaves the array as it was. Several threads may read one array at once, and may use
/// different arrays freely.
template <typename T, typename Tag = StorageTagBasic>
class ArrayHandle
{
public:
  using ValueType = T;
  using StorageTag = Tag;
  /// For the library's use.
  using StorageType = typename Tag::template Storage<T>;
  /// The portal for reading, which has `GetNumberOfValues()` and `Get(index)`. Only a checked build checks
  /// the index.
  using ReadPortalType = typename StorageType::ReadPortal;
  /// The portal for writing, which also has `Set(index, value)` unless the array is read-only.
  using WritePortalType = typename StorageType::WritePortal;

  /// An empty array.
  ArrayHandle()
    requires requires { StorageType(); }
    // With braces, GCC 12 may destroy an aggregate's members twice if a later one's constructor throws.
    : Storage()
  {
  }

  /// For the library's use.
  explicit ArrayHandle(const StorageType& storage)
    : Storage(storage)
  {
  }

  /// Whether both handles are the same array. It does not compare values. Derived arrays that were made
  /// separately may differ even if their functors are equal.
  bool operator==(const ArrayHandle& other) const
  {
    return Storage.GetIdentity() == other.Storage.GetIdentity();
  }

  /// Arrays of different types are never the same array.
  template <typename U, typename OtherTag>
    requires(!std::is_same_v<ArrayHandle<U, OtherTag>, ArrayHandle>)
  bool operator==(const ArrayHandle<U, OtherTag>&) const
  {
    return false;
  }

  /// How many numbers one value holds, through any nesting of Vecs. It is 0 if that is known only at run
  /// time.
  IdComponent GetNumberOfComponentsFlat() const
  {
    return requires { VecTraits<T>::NUM_COMPONENTS; } ? vtkmlike::internal::FlatSize<T> : 0;
  }

  /// The array's length. It neither waits nor transfers. Throws ErrorBadValue for a derived array whose
  /// sources no longer fit it.
  Id GetNumberOfValues() const { return Storage.GetNumberOfValues(); }

  /// Gives host code a portal for reading. It waits for this thread's launches, throws their errors, and
  /// brings the values to the host. The portal is valid until the array is resized, released, destroyed or
  /// written by a launch.
  ReadPortalType ReadPortal() const { return Storage.PrepareForInput({}); }

  /// Gives host code a portal for reading and writing. It is like ReadPortal, but also becomes invalid when
  /// the GPU reads the array.
  WritePortalType WritePortal() const { return Writable().PrepareForInPlace({}); }

  /// Gives a portal for reading on the host, whose memory `token` keeps alive.
  ReadPortalType ReadPortal(Token& token) const
  {
    return PrepareForInput(DeviceAdapterTagUndefined{}, token);
  }

  /// Gives a portal for writing on the host, whose memory `token` keeps alive.
  WritePortalType WritePortal(Token& token) const
  {
    return PrepareForInPlace(DeviceAdapterTagUndefined{}, token);
  }

  /// Brings the values to `device`, and gives code that runs there a portal for reading. The portal is valid
  /// while `token` lasts. Invoker does this for a worklet's arguments; call it yourself in an execution
  /// object or for Algorithm::Schedule.
  ReadPortalType PrepareForInput(DeviceAdapterId device, Token& token) const
  {
    return Storage.PrepareForInput({ device, &token });
  }

  /// As PrepareForInput, but the portal can also write. The array's copy in any other memory becomes stale.
  WritePortalType PrepareForInPlace(DeviceAdapterId device, Token& token) const
  {
    return Writable().PrepareForInPlace({ device, &token });
  }

  /// Resizes to `count` values, and gives code on `device` a portal that must write all of them. The old
  /// values are not transferred.
  WritePortalType PrepareForOutput(Id count, DeviceAdapterId device, Token& token) const
  {
    return Writable().PrepareForOutput(count, { device, &token });
  }

  /// Resizes to `count` values. Those that fit are kept if `preserve` is on; all others are unspecified, not
  /// zero. Throws ErrorBadAllocation if memory is refused, and ErrorBadValue if this kind of array cannot be
  /// resized.
  void Allocate(Id count, CopyFlag preserve = CopyFlag::Off) const { Writable().Allocate(count, preserve); }

  /// Resizes as Allocate does, and sets all values that were not preserved to `value`.
  void AllocateAndFill(Id count, const T& value, CopyFlag preserve = CopyFlag::Off) const
  {
    const Id kept = preserve == CopyFlag::On ? GetNumberOfValues() : 0;
    Allocate(count, preserve);
    Fill(value, kept < count ? kept : count, count);
  }

  /// Sets the values from index `begin` to the end. A stored array is filled where it is, with no transfer.
  void Fill(const T& value, Id begin = 0) const { Fill(value, begin, GetNumberOfValues()); }

  /// Sets the values from index `begin` up to, but not including, `end`. Throws ErrorBadValue unless that
  /// range is within the array.
  void Fill(const T& value, Id begin, Id end) const
  {
    if (begin < 0 || begin > end || end > GetNumberOfValues())
    {
      internal::ThrowBadValue("Fill: the range from {} to {} is not within an array of {} values.",
                              { begin, end, GetNumberOfValues() });
    }
    Writable().Fill(value, begin, end);
  }

  /// Makes this array an independent copy of `source`, in the memory where `source` is. For a derived array
  /// that replaces the whole of each array under it.
  void DeepCopyFrom(const ArrayHandle& source) const
    requires requires(const StorageType& storage) { storage.DeepCopyFrom(storage); }
  {
    Storage.DeepCopyFrom(source.Storage);
  }
  void DeepCopyFrom(const ArrayHandle& source) { Storage.DeepCopyFrom(source.Storage); }

  /// Brings the values to the host. Call it before you read borrowed memory that a GPU has written through
  /// this array.
  void SyncControlArray() const { ReadPortal(); }

  /// Frees the GPU's copy, after bringing the values to the host.
  void ReleaseResourcesExecution() const
  {
    ForEachBuffer([](const internal::Buffer& buffer) { buffer.ReleaseResourcesExecution(); });
  }

  /// Makes the array empty and frees its memory. A view only stops sharing the array that it views.
  void ReleaseResources() const
    requires requires(const StorageType& storage) { storage.ReleaseResources(); }
  {
    Storage.ReleaseResources();
  }
  void ReleaseResources() { Storage.ReleaseResources(); }

  /// Chooses the kind of host memory for this array, or those under it, now and when it is resized. The
  /// values are kept. Throws ErrorBadValue for an array that borrows its memory.
  void SetHostMemory(HostMemory kind) const
  {
    ForEachBuffer([kind](const internal::Buffer& buffer) { buffer.SetHostMemory(kind); });
  }

  /// Whether the host can use the values without a transfer.
  bool IsOnHost() const { return IsOnDevice(DeviceAdapterTagSerial{}); }

  /// Whether `device` can use the values without a transfer.
  bool IsOnDevice(DeviceAdapterId device) const
  {
    bool isThere = true;
    ForEachBuffer([&](const internal::Buffer& buffer) { isThere = isThere && buffer.IsValidOn(device); });
    return isThere;
  }

  /// For the library's use; the storage's members are internal.
  const StorageType& GetStorage() const { return Storage; }

private:
  const StorageType& Writable() const
  {
    static_assert(StorageType::IsWritable, "This array is computed, so it cannot be written or resized.");
    return Storage;
  }

  template <typename Visit>
  void ForEachBuffer(Visit visit) const
  {
    internal::Region regions[StorageType::RegionCount + 1];
    Storage.GetRegions(regions);
    for (int i = 0; i < StorageType::RegionCount; ++i)
    {
      visit(*regions[i].Memory);
    }
  }

  StorageType Storage;
};

namespace internal
{

/// An ArrayHandle, or a class derived from one.
template <typename T>
concept Array = std::is_base_of_v<ArrayHandle<typename T::ValueType, typename T::StorageTag>, T>;

template <typename T>
concept WritableArray = Array<T> && T::StorageType::IsWritable;

template <typename T>
concept GridArray = Array<T> && (T::StorageType::GridRank > 0);

/// Whether the array's present values are on the GPU, and using them on the host would take a transfer.
template <Array A>
bool IsOnlyOnCuda(const A& array)
{
  return !array.IsOnHost() && array.IsOnDevice(DeviceAdapterTagCuda{});
}

/// An array over foreign memory, without a copy.
template <typename T>
ArrayHandle<T> Adopt(const ForeignArray& memory, Tenure tenure, Id alignment = alignof(T))
{
  return ArrayHandle<T>(StorageBasic<T>{ Buffer(memory, alignment, tenure) });
}

template <typename T>
ArrayHandle<T> CopyOrBorrow(const T* values, Id count, CopyFlag copy, bool isReadOnly)
{
  ForeignArray memory = DescribeBytes(values, count, sizeof(T));
  memory.IsReadOnly = isReadOnly;
  ArrayHandle<T> borrowed = Adopt<T>(memory, Tenure::Borrowed, copy == CopyFlag::Off ? alignof(T) : 1);
  if (copy == CopyFlag::Off)
  {
    return borrowed;
  }
  ArrayHandle<T> own;
  own.GetStorage().Memory.CopyNow(borrowed.GetStorage().Memory);
  return own;
}

} // namespace internal

/// Makes an array of the `count` values at `values`. CopyFlag::On copies them. CopyFlag::Off borrows them:
/// the memory must then outlive the array, be aligned for `T`, and change only through the array, which
/// cannot grow beyond it.
template <typename T>
ArrayHandle<T> make_ArrayHandle(T* values, Id count, CopyFlag copy)
{
  return internal::CopyOrBorrow(values, count, copy, false);
}

/// Copies or borrows const values. If they are borrowed, whatever would write the array throws ErrorBadValue.
template <typename T>
ArrayHandle<T> make_ArrayHandle(const T* values, Id count, CopyFlag copy)
{
  return internal::CopyOrBorrow(values, count, copy, true);
}

/// Copies or borrows a vector's values. A borrowed vector must outlive the array, and must not be resized.
template <typename T, typename Allocator>
ArrayHandle<T> make_ArrayHandle(std::vector<T, Allocator>& values, CopyFlag copy)
{
  return make_ArrayHandle(values.data(), static_cast<Id>(values.size()), copy);
}

/// Copies a const vector's values, or borrows them for reading only.
template <typename T, typename Allocator>
ArrayHandle<T> make_ArrayHandle(const std::vector<T, Allocator>& values, CopyFlag copy)
{
  return make_ArrayHandle(values.data(), static_cast<Id>(values.size()), copy);
}

/// Makes an array that takes over a vector's memory, without a copy.
template <typename T, typename Allocator>
ArrayHandle<T> make_ArrayHandleMove(std::vector<T, Allocator>&& values)
{
  ForeignArray memory = internal::DescribeBytes(values.data(), static_cast<Id>(values.size()), sizeof(T));
  memory.Owner = ForeignOwner::Holding(std::move(values));
  return internal::Adopt<T>(memory, internal::Tenure::Taken);
}

/// Takes over a temporary vector, whatever the flag says, since borrowing it would dangle.
template <typename T, typename Allocator>
ArrayHandle<T> make_ArrayHandle(std::vector<T, Allocator>&& values, CopyFlag)
{
  return make_ArrayHandleMove(std::move(values));
}

/// Takes over memory from `new T[count]`, and sets the caller's pointer to null.
template <typename T>
ArrayHandle<T> make_ArrayHandleMove(T*& values, Id count)
{
  ForeignArray memory = internal::DescribeBytes(values, count, sizeof(T));
  memory.Owner = { std::exchange(values, nullptr), [](void* array) { delete[] static_cast<T*>(array); } };
  return internal::Adopt<T>(memory, internal::Tenure::Taken);
}

/// Prints an array's length and values on one line. Of more than seven values, only three at each end are
/// shown, unless `isFull` is set.
template <typename T, typename Tag, typename Char, typename Traits>
void printSummary_ArrayHandle(const ArrayHandle<T, Tag>& array,
                              std::basic_ostream<Char, Traits>& out,
                              bool isFull = false)
{
  const auto portal = array.ReadPortal();
  const Id count = portal.GetNumberOfValues();
  out << count << " values [";
  for (Id i = 0; i < count; ++i)
  {
    const bool skips = i == 3 && count > 7 && !isFull;
    i = skips ? count - 3 : i;
    out << (skips ? " ... " : (i > 0 ? " " : "")) << vtkmlike::internal::Promote<T>(portal.Get(i));
  }
  out << "]\n";
}

/// Makes an array from a list of values in braces.
template <typename T>
ArrayHandle<T> make_ArrayHandle(std::initializer_list<T> values)
{
  return make_ArrayHandle(values.begin(), static_cast<Id>(values.size()), CopyFlag::On);
}

} // namespace vtkmlike::cont

/// Does not compile unless the type is an ArrayHandle, or derived from one.
#define VTKMLIKE_IS_ARRAY_HANDLE(...)                                                                        \
  static_assert(::vtkmlike::cont::internal::Array<__VA_ARGS__>, "This type must be an ArrayHandle.")
