#include "Arrays.h"

#include <vtkmlike/cont/internal/Launch.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

namespace vtkmlike::io::internal
{

namespace
{

/// The caller's device, unless that is a GPU.
cont::DeviceAdapterId HostDevice()
{
  const cont::DeviceAdapterId chosen = cont::internal::ResolveLibraryDevice(cont::DeviceAdapterTagAny{});
  const cont::DeviceAdapterId fastest = cont::VTKMLIKE_JOIN(DeviceAdapterTag, VTKMLIKE_DEFAULT_DEVICE){};
  return chosen == cont::DeviceAdapterTagCuda{} ? fastest : chosen;
}

template <typename T, typename Swap>
void SwapEach(char* numbers, Id bytes, Swap swap)
{
  for (Id at = 0; at < bytes; at += Id{ sizeof(T) })
  {
    T number;
    std::memcpy(&number, numbers + at, sizeof(T));
    number = swap(number);
    std::memcpy(numbers + at, &number, sizeof(T));
  }
}

template <typename T>
Id ToId(T number)
{
  if constexpr (std::is_floating_point_v<T>)
  {
    return std::abs(number) < 0x1p62F && number == std::floor(number) ? static_cast<Id>(number) : -1;
  }
  else
  {
    return static_cast<Id>(number);
  }
}

/// As ToIds. Returns false, at the first that it meets, if a `T` cannot hold an id.
template <typename T>
bool CastToIds(const Array& array, bool prependZero, const cont::ArrayHandle<T>& ids)
{
  const Id count = array.GetNumberOfValues() * array.GetNumberOfComponentsFlat();
  T* to = Allocate(ids, count + (prependZero ? 1 : 0));
  if (prependZero)
  {
    *to++ = 0;
  }
  const char* const bytes = BytesOf(array).data();
  bool fits = true;
  exec::internal::WithScalar(TypeOf(array),
                             [&](auto zero)
                             {
                               const auto* const from = reinterpret_cast<const decltype(zero)*>(bytes);
                               for (Id index = 0; fits && index < count; ++index)
                               {
                                 const Id id = ToId(from[index]);
                                 to[index] = static_cast<T>(id);
                                 fits = to[index] == id;
                               }
                             });
  return fits;
}

} // namespace

const char* NameOf(ScalarType type)
{
  const char* const names[] = { "Int8",   "UInt8", "Int16",  "UInt16",  "Int32",
                                "UInt32", "Int64", "UInt64", "Float32", "Float64" };
  return names[static_cast<int>(type)];
}

Array NewArray(const ArrayShape& shape)
{
  const Array array({}, shape.Type, static_cast<IdComponent>(shape.Components));
  array.Allocate(shape.Count);
  return array;
}

Array NewArrayLike(const Array& model, Id count)
{
  return NewArray({ {}, TypeOf(model), model.GetNumberOfComponentsFlat(), count });
}

std::string_view BytesOf(const Array& array)
{
  const auto lease = array.GetErased().GetInterleaved()->Prepare(cont::internal::Access::Read, {});
  return { static_cast<const char*>(lease.Data), static_cast<std::size_t>(lease.Bytes) };
}

char* WritableBytesOf(const Array& array)
{
  return static_cast<char*>(
    array.GetErased().GetInterleaved()->Prepare(cont::internal::Access::ReadWrite, {}).Data);
}

Array Store(const cont::UnknownArrayHandle& array, ScalarType type)
{
  return cont::internal::Convert(HostDevice(), array, { {}, type, array.GetNumberOfComponentsFlat() }, true);
}

MutableIdPointer Allocate(Ids& ids, Id count, Id largest)
{
  ids = Ids::UpTo(largest);
  ids.Allocate(count);
  return ids.WritePortal().GetPointer();
}

Array AsArray(const Ids& ids)
{
  return { ids.GetStorage().Memory, ids.IsNarrow() ? ScalarType::Int32 : ScalarType::Int64, 1 };
}

Ids ToIds(const Array& array, bool prependZero)
{
  if (!prependZero && array.IsType<cont::ArrayHandle<Int32>>())
  {
    return array.AsArrayHandle<cont::ArrayHandle<Int32>>();
  }
  const cont::ArrayHandle<Int32> narrow;
  if (CastToIds(array, prependZero, narrow))
  {
    return narrow;
  }
  narrow.ReleaseResources();
  if (!prependZero && array.IsType<cont::ArrayHandle<Id>>())
  {
    return array.AsArrayHandle<cont::ArrayHandle<Id>>();
  }
  const cont::ArrayHandle<Id> wide;
  CastToIds(array, prependZero, wide);
  return wide;
}

bool HasReal(const Array& array, bool (*test)(Float64))
{
  const std::string_view bytes = BytesOf(array);
  const exec::internal::AnyScalars numbers{ bytes.data(), SizeOf(TypeOf(array)), TypeOf(array) };
  bool isFound = false;
  for (Id index = 0; numbers.Type >= ScalarType::Float32 && index * numbers.Stride < std::ssize(bytes);
       ++index)
  {
    isFound = isFound || test(numbers.Get(index));
  }
  return isFound;
}

Array Gather(const Array& array, const std::vector<Id>& indices)
{
  const Array result = NewArrayLike(array, std::ssize(indices));
  const Id size = ValueBytesOf(array);
  const char* const from = BytesOf(array).data();
  char* to = WritableBytesOf(result);
  for (const Id index : indices)
  {
    to = std::copy_n(from + index * size, size, to);
  }
  return result;
}

Array UnpackBits(const Array& packed, const ArrayShape& shape)
{
  const Array result = NewArray(shape);
  const char* const from = BytesOf(packed).data();
  char* const to = WritableBytesOf(result);
  for (Id bit = 0; bit < shape.GetNumbers(); ++bit)
  {
    to[bit] = static_cast<char>(from[bit / 8] >> (7 - bit % 8) & 1);
  }
  return result;
}

void SwapIf(bool isBigEndian, Id size, char* numbers, Id bytes)
{
  switch (isBigEndian != (std::endian::native == std::endian::big) ? size : 1)
  {
    case 2:
      return SwapEach<UInt16>(numbers, bytes, [](UInt16 number) { return __builtin_bswap16(number); });
    case 4:
      return SwapEach<UInt32>(numbers, bytes, [](UInt32 number) { return __builtin_bswap32(number); });
    case 8:
      return SwapEach<UInt64>(numbers, bytes, [](UInt64 number) { return __builtin_bswap64(number); });
    default:
      return;
  }
}

void RunInParallel(const char* name, Id count, cont::internal::FunctionRef<Id> body)
{
  cont::internal::Launch launch(HostDevice(), name);
  launch.RunTiles(count, body);
  launch.Finish();
}

} // namespace vtkmlike::io::internal
