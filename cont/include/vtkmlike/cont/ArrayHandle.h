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

/// The storage of an ordinary array: its values lie side by side in memory.
struct StorageTagBasic
{
  /// For the library's use.
  template <typename T>
  using Storage = internal::StorageBasic<T>;
};

/// A shared handle to an array whose values move to whichever device needs them. Copies of a handle are the
/// same array, which is why the methods that change it are const. A call that throws leaves the array as it
/// was.
///
/// Several threads may read one array at once, and may use different arrays freely.
template <typename T, typename Tag = StorageTagBasic>
class ArrayHandle
{
public:
  using ValueType = T;
  using StorageTag = Tag;
  /// For the library's use.
  using StorageType = typename Tag::template Storage<T>;
  /// Has GetNumberOfValues() and Get(index).
  using ReadPortalType = typename StorageType::ReadPortal;
  /// Also has Set(index, value), unless the array is computed.
  using WritePortalType = typename StorageType::WritePortal;

  /// An empty array.
  ArrayHandle()
    requires requires { StorageType{}; }
    : Storage{}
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

  template <typename U, typename OtherTag>
    requires(!std::is_same_v<ArrayHandle<U, OtherTag>, ArrayHandle>)
  bool operator==(const ArrayHandle<U, OtherTag>&) const
  {
    return false;
  }

  /// The numbers in a value, through any nesting of Vecs, or 0 if only each value knows that.
  IdComponent GetNumberOfComponentsFlat() const
  {
    return requires { VecTraits<T>::NUM_COMPONENTS; } ? vtkmlike::internal::FlatSize<T> : 0;
  }

  /// It does not wait or transfer. For a derived array whose sources no longer fit it, throws ErrorBadValue.
  Id GetNumberOfValues() const { return Storage.GetNumberOfValues(); }

  /// Portals for host code. They wait for this thread's launches, and are good until the array is resized,
  /// released, destroyed or written by a launch. A write portal also ends when the GPU reads the array.
  ReadPortalType ReadPortal() const { return Storage.PrepareForInput({}); }
  WritePortalType WritePortal() const { return Writable().PrepareForInPlace({}); }

  /// The same, with their memory kept alive by `token`.
  ReadPortalType ReadPortal(Token& token) const
  {
    return PrepareForInput(DeviceAdapterTagUndefined{}, token);
  }
  WritePortalType WritePortal(Token& token) const
  {
    return PrepareForInPlace(DeviceAdapterTagUndefined{}, token);
  }

  /// Portals for code that runs on `device`, good while `token` lasts.
  ReadPortalType PrepareForInput(DeviceAdapterId device, Token& token) const
  {
    return Storage.PrepareForInput({ device, &token });
  }
  WritePortalType PrepareForInPlace(DeviceAdapterId device, Token& token) const
  {
    return Writable().PrepareForInPlace({ device, &token });
  }

  /// Resizes to `count` values, all of which the caller will write. The old ones are not transferred.
  WritePortalType PrepareForOutput(Id count, DeviceAdapterId device, Token& token) const
  {
    return Writable().PrepareForOutput(count, { device, &token });
  }

  /// Resizes to `count` values. Those that fit are kept if `preserve` is on; all others are unspecified.
  void Allocate(Id count, CopyFlag preserve = CopyFlag::Off) const { Writable().Allocate(count, preserve); }

  /// Allocates, then sets to `value` all that was not preserved.
  void AllocateAndFill(Id count, const T& value, CopyFlag preserve = CopyFlag::Off) const
  {
    const Id kept = preserve == CopyFlag::On ? GetNumberOfValues() : 0;
    Allocate(count, preserve);
    Fill(value, kept < count ? kept : count, count);
  }

  /// Sets the values from `begin` up to `end`, or to the array's end. A stored array stays where it is.
  void Fill(const T& value, Id begin = 0) const { Fill(value, begin, GetNumberOfValues()); }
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

  /// Brings the values to the host. This is how borrowed memory receives a GPU's results.
  void SyncControlArray() const { ReadPortal(); }

  /// Frees the GPU's copy, after bringing the values to the host.
  void ReleaseResourcesExecution() const
  {
    ForEachBuffer([](const internal::Buffer& buffer) { buffer.ReleaseResourcesExecution(); });
  }

  /// Makes the array empty and frees its memory. A view only lets go of its owner.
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

  /// Whether the values can be used there without a transfer.
  bool IsOnHost() const { return IsOnDevice(DeviceAdapterTagSerial{}); }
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

/// An array of the `count` values at `values`. With CopyFlag::Off it borrows them: the memory must outlive
/// the array, be aligned for `T`, and change only through the array, which cannot outgrow it.
template <typename T>
ArrayHandle<T> make_ArrayHandle(T* values, Id count, CopyFlag copy)
{
  return internal::CopyOrBorrow(values, count, copy, false);
}

/// An array that borrows const memory throws ErrorBadValue from whatever would write it.
template <typename T>
ArrayHandle<T> make_ArrayHandle(const T* values, Id count, CopyFlag copy)
{
  return internal::CopyOrBorrow(values, count, copy, true);
}

/// They copy or borrow a vector's values, by the same rules.
template <typename T, typename Allocator>
ArrayHandle<T> make_ArrayHandle(std::vector<T, Allocator>& values, CopyFlag copy)
{
  return make_ArrayHandle(values.data(), static_cast<Id>(values.size()), copy);
}

template <typename T, typename Allocator>
ArrayHandle<T> make_ArrayHandle(const std::vector<T, Allocator>& values, CopyFlag copy)
{
  return make_ArrayHandle(values.data(), static_cast<Id>(values.size()), copy);
}

/// Takes over a vector's memory.
template <typename T, typename Allocator>
ArrayHandle<T> make_ArrayHandleMove(std::vector<T, Allocator>&& values)
{
  ForeignArray memory = internal::DescribeBytes(values.data(), static_cast<Id>(values.size()), sizeof(T));
  memory.Owner = ForeignOwner::Holding(std::move(values));
  return internal::Adopt<T>(memory, internal::Tenure::Taken);
}

/// A temporary vector is always taken over, since borrowing it would dangle.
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

/// Prints the length and the values on one line. Of more than seven, only three at each end are shown, unless
/// `isFull`.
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

/// Copies a list of values.
template <typename T>
ArrayHandle<T> make_ArrayHandle(std::initializer_list<T> values)
{
  return make_ArrayHandle(values.begin(), static_cast<Id>(values.size()), CopyFlag::On);
}

} // namespace vtkmlike::cont

/// Does not compile unless the type is an ArrayHandle, or derived from one.
#define VTKMLIKE_IS_ARRAY_HANDLE(...)                                                                        \
  static_assert(::vtkmlike::cont::internal::Array<__VA_ARGS__>, "This type must be an ArrayHandle.")
