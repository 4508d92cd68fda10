// What the tests share. Each test runs on the device that the command line names, and compares with a plain
// loop.
#pragma once

#include <vtkmlike/cont/ArrayHandle.h>
#include <vtkmlike/cont/ErrorBadDevice.h>
#include <vtkmlike/cont/ErrorExecution.h>
#include <vtkmlike/cont/MemoryUsage.h>

#if CATCH2_MAJOR >= 3
#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include <sstream>
#include <string>
#include <vector>

namespace testing
{

using namespace vtkmlike;
using cont::ArrayHandle;

/// The device under test. It is also the default of every call that names none.
cont::DeviceAdapterId Device();

inline bool IsOnCuda()
{
  return Device() == cont::DeviceAdapterTagCuda{};
}

/// 0, 1, and the sizes around each vector width, block and tile, up to `limit`.
std::vector<Id> EdgeSizes(Id limit);

/// The indices along each axis of a grid's point, where x runs fastest.
inline Id3 GridPointOf(Id index, const Id3& extents)
{
  return { index % extents[0], index / extents[0] % extents[1], index / extents[0] / extents[1] };
}

/// A seeded stream of random numbers, the same with every standard library.
class Random
{
public:
  explicit Random(UInt64 seed)
    : State(seed)
  {
  }

  UInt64 Bits();
  Id Below(Id limit) { return static_cast<Id>(Bits() % static_cast<UInt64>(limit)); }

  /// Any integer; a float in [-1, 1); a Vec or Pair of such.
  template <typename T>
  T Next()
  {
    if constexpr (std::is_floating_point_v<T>)
    {
      return static_cast<T>(static_cast<double>(Bits() >> 11) * 0x1p-52 - 1);
    }
    else if constexpr (std::is_integral_v<T>)
    {
      return static_cast<T>(Bits());
    }
    else if constexpr (internal::IsVec<T>)
    {
      T value{};
      for (IdComponent i = 0; i < T::NUM_COMPONENTS; ++i)
      {
        value[i] = Next<typename T::ComponentType>();
      }
      return value;
    }
    else
    {
      return T{ Next<typename T::FirstType>(), Next<typename T::SecondType>() };
    }
  }

private:
  UInt64 State;
};

/// A std::vector that is indexed by Id.
template <typename T>
struct List : std::vector<T>
{
  using std::vector<T>::vector;
  T& operator[](Id index) { return this->data()[index]; }
  const T& operator[](Id index) const { return this->data()[index]; }
  Id Size() const { return static_cast<Id>(this->size()); }
};

/// The values `make(0)` to `make(count - 1)`.
template <typename Make>
auto Tabulate(Id count, Make make)
{
  List<std::decay_t<decltype(make(Id{}))>> values(static_cast<std::size_t>(count));
  for (Id index = 0; index < count; ++index)
  {
    values[index] = make(index);
  }
  return values;
}

template <typename T>
List<T> RandomValues(Id count, UInt64 seed = 1)
{
  Random random(seed);
  return Tabulate(count, [&](Id) { return random.Next<T>(); });
}

template <typename T>
ArrayHandle<T> ToArray(const std::vector<T>& values)
{
  return cont::make_ArrayHandle(values, CopyFlag::On);
}

/// The array's values, copied to the device under test, and with no other copy left if that is a GPU.
template <typename T>
ArrayHandle<T> ToDevice(const std::vector<T>& values)
{
  const ArrayHandle<T> array = ToArray(values);
  cont::Token token;
  array.PrepareForInPlace(Device(), token);
  return array;
}

template <typename Array>
auto ToList(const Array& array)
{
  const auto portal = array.ReadPortal();
  return Tabulate(portal.GetNumberOfValues(), [&](Id index) { return portal.Get(index); });
}

/// Equality that tells -0 from +0, and takes all NaNs as equal.
template <typename T>
bool IsSame(const T& a, const T& b)
{
  if constexpr (std::is_floating_point_v<T>)
  {
    return (a != a && b != b) || (a == b && __builtin_signbit(a) == __builtin_signbit(b));
  }
  else if constexpr (internal::IsVec<T>)
  {
    bool isSame = true;
    for (IdComponent i = 0; i < T::NUM_COMPONENTS; ++i)
    {
      isSame = isSame && IsSame(a[i], b[i]);
    }
    return isSame;
  }
  else if constexpr (requires { a.second; })
  {
    return IsSame(a.first, b.first) && IsSame(a.second, b.second);
  }
  else
  {
    return a == b;
  }
}

/// The first way in which `array` differs from `expected`, or "none".
template <typename Array>
std::string Difference(const Array& array, const List<typename Array::ValueType>& expected)
{
  using T = typename Array::ValueType;
  const auto portal = array.ReadPortal();
  std::ostringstream text;
  text.precision(17);
  if (portal.GetNumberOfValues() != expected.Size())
  {
    text << portal.GetNumberOfValues() << " values, not " << expected.Size();
    return text.str();
  }
  for (Id index = 0; index < expected.Size(); ++index)
  {
    if (!IsSame<T>(portal.Get(index), expected[index]))
    {
      text << "value " << index << " of " << expected.Size() << " is "
           << internal::Promote<T>(portal.Get(index)) << ", not " << internal::Promote<T>(expected[index]);
      return text.str();
    }
  }
  return "none";
}

/// Waits for this thread's launches.
void Wait();

/// The message of the `Error` that `action`, or the wait after it, throws.
template <typename Error, typename Action>
std::string MessageOf(Action action)
{
  try
  {
    action();
    Wait();
  }
  catch (const Error& error)
  {
    return error.what();
  }
  return "nothing was thrown";
}

/// `part` if `text` holds it, and otherwise all of `text`, so that a failed check shows it.
std::string Excerpt(const std::string& text, const std::string& part);

/// The bytes moved to and from the device under test since it was made.
class Traffic
{
public:
  Id Uploaded() const { return cont::GetMemoryUsage(Device()).BytesUploaded - Start.BytesUploaded; }
  Id Downloaded() const { return cont::GetMemoryUsage(Device()).BytesDownloaded - Start.BytesDownloaded; }

private:
  cont::MemoryUsage Start = cont::GetMemoryUsage(Device());
};

/// Sets the number of host threads for a scope.
struct ScopedThreads
{
  explicit ScopedThreads(int count);
  ScopedThreads(const ScopedThreads&) = delete;
  ScopedThreads& operator=(const ScopedThreads&) = delete;
  ~ScopedThreads();
};

} // namespace testing

/// The second argument is a List, or values in braces.
#define CHECK_VALUES(array, ...) CHECK(::testing::Difference(array, __VA_ARGS__) == "none")

/// The statement, or the wait after it, throws a cont::Error of this class whose message holds `part`.
#define CHECK_ERROR(Class, part, ...)                                                                        \
  CHECK(::testing::Excerpt(::testing::MessageOf<::vtkmlike::cont::Class>([&] { __VA_ARGS__; }), part) ==     \
        (part))
