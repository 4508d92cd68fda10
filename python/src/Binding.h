// What the parts of the module vtkmlike._native share. The package's Python code is its only caller.
#pragma once

#include <vtkmlike/cont/DataSet.h>
#include <vtkmlike/cont/RuntimeDeviceTracker.h>
#include <vtkmlike/cont/cuda/ScopedStream.h>

#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <chrono>

namespace nanobind::detail
{

/// Names in files need not be UTF-8, so their other bytes pass through Python as they do in a path.
template <>
struct type_caster<std::string>
{
  NB_TYPE_CASTER(std::string, const_name("str"))

  bool from_python(handle source, std::uint32_t, cleanup_list*) noexcept
  {
    const object encoded = PyBytes_Check(source.ptr())
      ? borrow(source)
      : steal(PyUnicode_AsEncodedString(source.ptr(), "utf-8", "surrogateescape"));
    if (!encoded.is_valid())
    {
      PyErr_Clear();
      return false;
    }
    value.assign(PyBytes_AsString(encoded.ptr()), static_cast<std::size_t>(PyBytes_Size(encoded.ptr())));
    return true;
  }

  static handle from_cpp(const std::string& text, rv_policy, cleanup_list*) noexcept
  {
    return PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "surrogateescape");
  }
};

/// A Vec is any sequence of its length, and becomes a tuple.
template <typename T, vtkmlike::IdComponent Size>
struct type_caster<vtkmlike::Vec<T, Size>>
{
  using Vector = vtkmlike::Vec<T, Size>;
  using Numbers = std::array<T, static_cast<std::size_t>(Size)>;
  NB_TYPE_CASTER(Vector, const_name("tuple"))

  bool from_python(handle source, std::uint32_t, cleanup_list*) noexcept
  {
    Numbers numbers{};
    const bool fits = try_cast(source, numbers);
    value = __builtin_bit_cast(Vector, numbers);
    return fits;
  }

  static handle from_cpp(const Vector& vector, rv_policy policy, cleanup_list* cleanup) noexcept
  {
    const object items =
      steal(make_caster<Numbers>::from_cpp(__builtin_bit_cast(Numbers, vector), policy, cleanup));
    return items.is_valid() ? PyList_AsTuple(items.ptr()) : nullptr;
  }
};

} // namespace nanobind::detail

namespace vtkmlike::python
{

namespace nb = nanobind;

using cont::DataSet;
using cont::Field;
using cont::UnknownArrayHandle;

/// Where a call runs.
struct Place
{
  cont::DeviceAdapterId Device;
  /// On CUDA, a cudaStream_t.
  std::uintptr_t Stream;

  bool IsCuda() const { return Device == cont::DeviceAdapterTagCuda{}; }
  cont::ForeignSpace GetSpace() const
  {
    return IsCuda() ? cont::ForeignSpace::Cuda : cont::ForeignSpace::Host;
  }
};

/// Holds Python's lock for a scope, on any thread.
class WithPython
{
public:
  WithPython();
  WithPython(const WithPython&) = delete;
  WithPython& operator=(const WithPython&) = delete;
  ~WithPython() { PyGILState_Release(State); }

private:
  PyGILState_STATE State{};
};

/// Lets other Python threads run for a scope.
class WithoutPython
{
public:
  WithoutPython() = default;
  WithoutPython(const WithoutPython&) = delete;
  WithoutPython& operator=(const WithoutPython&) = delete;
  ~WithoutPython();

private:
  PyThreadState* State = PyEval_SaveThread();
};

/// The scope of one call into the libraries. They run in its place and without Python's lock, and stop if a
/// signal's handler raises an exception, as that of Ctrl-C does.
class Call
{
public:
  explicit Call(const Place& place);

private:
  bool IsInterrupted();

  WithoutPython Unlocked;
  cont::ScopedRuntimeDeviceTracker Tracker;
  std::optional<cont::cuda::ScopedStream> Stream;
  std::chrono::steady_clock::time_point LastLook = std::chrono::steady_clock::now();
  bool WasInterrupted = false;
};

/// A reference to the object, which may be dropped on any thread.
cont::ForeignOwner Hold(nb::handle object);

/// Makes the library forget its host copies of fields on the GPU, which Python may have written since.
void ForgetHostCopies(const Place& place, const DataSet& data);

/// If all fields of a volume are in C order, the same points and cells numbered in that order, so that a
/// filter reads the fields where they are. Otherwise, `data`.
DataSet InMemoryOrder(const DataSet& data);

void BindArrays(nb::module_& scope);
void BindDataSets(nb::module_& scope);
void BindDlpack(nb::module_& scope);
void BindFiles(nb::module_& scope);
void BindFilters(nb::module_& scope);
void BindPictures(nb::module_& scope);
void BindWorklets(nb::module_& scope);

} // namespace vtkmlike::python
