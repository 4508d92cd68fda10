// Runs worklets that were compiled at run time. vtkmlike/_worklets checks a call and makes its plan. A
// *shortcut* keeps that plan, so that a later call with the same types, shapes and options runs no Python
// code of ours.
#include "Binding.h"

#include <vtkmlike/cont/internal/Devices.h>
#include <vtkmlike/exec/internal/AnyField.h>
#include <vtkmlike/python/Job.h>
#include <vtkmlike/worklet/internal/MarchAxis.h>

#include <cstring>
#include <dlfcn.h>

namespace vtkmlike::python
{
namespace
{

/// As in _worklets/text.py.
constexpr std::size_t MostParameters = 32;

/// The larger of the two handles of CUDA's legacy default stream.
constexpr std::uintptr_t LegacyStream = 1;

/// False if the number is beyond the type's range.
bool PackNumber(cont::ScalarType scalar, nb::handle number, NumberBytes& bytes)
{
  return exec::internal::WithScalar(scalar,
                                    [&](auto value)
                                    {
                                      // NumPy's booleans are not integers until they are converted.
                                      const bool fits =
                                        nb::try_cast(number, value) || nb::try_cast(nb::int_(number), value);
                                      std::memcpy(bytes.data(), &value, sizeof(value));
                                      return fits;
                                    });
}

/// One parameter of a planned call, from a Slot of _worklets/plan.py.
struct PlannedSlot
{
  explicit PlannedSlot(nb::handle slot)
    : Scalar(static_cast<cont::ScalarType>(nb::cast<UInt8>(slot.attr("scalar"))))
    , IsNumber(nb::cast<bool>(slot.attr("is_number")))
    , IsWritten(nb::cast<bool>(slot.attr("is_written")))
    , Span(nb::cast<Id2>(slot.attr("span")))
    , Twin(nb::cast<int>(slot.attr("twin")))
  {
  }

  cont::ScalarType Scalar;
  bool IsNumber;
  bool IsWritten;
  /// The bytes from an array's address to its lowest value, and to the end of its highest.
  Id2 Span;
  /// Equal for an input and an output that may be the same array, because each item reads only the value that
  /// it writes. It is 0 if the argument may share memory with no other.
  int Twin;
};

/// The arguments of one call.
struct CallValues
{
  void* Addresses[MostParameters];
  NumberBytes Numbers[MostParameters];
};

/// A call, all but its addresses and numbers.
class WorkletPlan
{
public:
  /// `iteration` has a stencil's steps, its radius, and its steps in a pass.
  WorkletPlan(std::uintptr_t entry, const Id3& extents, const nb::list& slots, const Id3& iteration)
    : Entry(reinterpret_cast<RunJob>(entry)) // NOLINT(performance-no-int-to-ptr)
    , Layout{ extents, {}, iteration[0], static_cast<IdComponent>(iteration[1]), iteration[2] }
  {
    for (const nb::handle slot : slots)
    {
      Slots.emplace_back(slot);
      ArgumentLayout& argument = Layout.Arguments.emplace_back();
      argument.Extents = nb::cast<std::vector<Id>>(slot.attr("extents"));
      argument.Strides = nb::cast<std::vector<Id>>(slot.attr("strides"));
      argument.IsOnGpu = nb::cast<bool>(slot.attr("is_on_gpu"));
      for (const nb::handle face : slot.attr("faces"))
      {
        ArgumentLayout::Face& packed = argument.Faces.emplace_back();
        packed.Kind = static_cast<exec::internal::HaloKind>(nb::cast<UInt8>(face[0]));
        RequireFit(PackNumber(Slots.back().Scalar, face[1], packed.Value));
      }
    }
  }

  std::size_t CountSlots() const { return Slots.size(); }
  bool IsNumber(std::size_t index) const { return Slots[index].IsNumber; }

  /// `value` is a number or an array's address. False if the one does not fit, or the other is not aligned.
  bool Take(std::size_t index, nb::handle value, CallValues& values) const
  {
    const PlannedSlot& slot = Slots[index];
    if (slot.IsNumber)
    {
      values.Addresses[index] = &values.Numbers[index];
      return PackNumber(slot.Scalar, value, values.Numbers[index]);
    }
    const auto address = nb::cast<std::uintptr_t>(value);
    values.Addresses[index] = reinterpret_cast<void*>(address); // NOLINT(performance-no-int-to-ptr)
    return address % static_cast<std::uintptr_t>(cont::internal::SizeOf(slot.Scalar)) == 0;
  }

  /// Whether an output's span meets that of another argument, and the two are not twins.
  bool MayOverlap(const CallValues& values) const
  {
    const auto getSpan = [&](std::size_t index)
    { return Slots[index].Span + reinterpret_cast<Id>(values.Addresses[index]); };
    for (std::size_t output = 0; output < Slots.size(); ++output)
    {
      for (std::size_t other = 0; Slots[output].IsWritten && other < output; ++other)
      {
        const Id2 written = getSpan(output);
        const Id2 used = getSpan(other);
        const bool areTwins = !Slots[other].IsWritten && Slots[other].Twin != 0 &&
          Slots[other].Twin == Slots[output].Twin && written == used;
        if (Max(written[0], used[0]) < Min(written[1], used[1]) && !areTwins)
        {
          return true;
        }
      }
    }
    return false;
  }

  void Run(const Place& place, const CallValues& values, bool waits) const
  {
    const Job job{ Layout, values.Addresses, place.Device };
    // The library's own stream is ordered with the legacy one, and needs none of a scope's events.
    if (place.IsCuda() && place.Stream <= LegacyStream && !waits)
    {
      const WithoutPython unlocked;
      return Entry(job);
    }
    const Call call(place);
    Entry(job);
    if (waits && !cont::internal::IsRecording(place.Device))
    {
      cont::internal::Synchronize(place.Device);
    }
  }

  void RunWith(const Place& place, const nb::list& arguments, bool waits) const
  {
    CallValues values;
    for (std::size_t index = 0; index < Slots.size(); ++index)
    {
      RequireFit(Take(index, arguments[index], values));
    }
    Run(place, values, waits);
  }

private:
  static void RequireFit(bool fits)
  {
    if (!fits)
    {
      throw cont::ErrorBadValue(
        "A worklet was given a number that its type cannot hold, or an array that is not aligned.");
    }
  }

  RunJob Entry;
  JobLayout Layout;
  std::vector<PlannedSlot> Slots;
};

/// All that is needed to repeat a call whose arrays are all of one library, and are on the device that runs
/// it.
struct WorkletShortcut
{
  WorkletPlan Plan;
  cont::DeviceAdapterId Device;
  bool Waits;
  /// Functions of the library: an array's address, and the current stream, which on the host is None.
  nb::object GetAddress;
  nb::object GetStream;
  /// For each output, None, or a function that makes it.
  std::vector<nb::object> Makers;
  /// A function that turns the list of the outputs into what the call returns, or None if that is the first.
  nb::object Finish;
};

/// The key under which a call's shortcut is kept. `layouts` has a function for each class of array, which
/// gives an array's type, shape and strides.
nb::object GetShortcutKey(const nb::dict& layouts, const nb::tuple& arguments, nb::handle options)
{
  const auto count = static_cast<Py_ssize_t>(arguments.size());
  nb::object key = nb::steal(PyTuple_New(count + 1));
  if (!key.is_valid())
  {
    throw nb::python_error();
  }
  PyTuple_SetItem(key.ptr(), count, options.inc_ref().ptr());
  Py_ssize_t index = 0;
  for (const nb::handle argument : arguments)
  {
    const nb::handle getLayout = PyDict_GetItem(layouts.ptr(), argument.type().ptr());
    nb::object part = getLayout.is_valid() ? getLayout(argument) : nb::borrow(argument.type());
    PyTuple_SetItem(key.ptr(), index++, part.release().ptr());
  }
  return key;
}

/// Returns None, and runs nothing, unless there is a shortcut and the arguments need no closer look.
nb::object TakeShortcut(const nb::dict& shortcuts,
                        const nb::dict& layouts,
                        const nb::tuple& arguments,
                        nb::handle options)
{
  const nb::object key = GetShortcutKey(layouts, arguments, options);
  // Owned, since another thread may empty the dictionary.
  const nb::object found = nb::borrow(PyDict_GetItem(shortcuts.ptr(), key.ptr()));
  if (!found.is_valid())
  {
    return nb::none();
  }
  const auto& shortcut = *nb::inst_ptr<WorkletShortcut>(found);
  const WorkletPlan& plan = shortcut.Plan;
  const std::size_t inputs = plan.CountSlots() - shortcut.Makers.size();
  CallValues values;
  nb::list outputs;
  for (std::size_t index = 0; index < plan.CountSlots(); ++index)
  {
    const bool isMade = index >= inputs && !shortcut.Makers[index - inputs].is_none();
    const nb::object argument = isMade ? shortcut.Makers[index - inputs]() : nb::object(arguments[index]);
    if (!plan.Take(index, plan.IsNumber(index) ? argument : shortcut.GetAddress(argument), values))
    {
      return nb::none();
    }
    if (index >= inputs)
    {
      outputs.append(argument);
    }
  }
  if (plan.MayOverlap(values))
  {
    return nb::none();
  }
  const std::uintptr_t stream =
    shortcut.GetStream.is_none() ? 0 : nb::cast<std::uintptr_t>(shortcut.GetStream());
  plan.Run({ shortcut.Device, stream }, values, shortcut.Waits);
  return shortcut.Finish.is_none() ? nb::object(outputs[0]) : shortcut.Finish(outputs);
}

/// The files of the libraries that a compiled worklet calls.
std::vector<std::string> FindWorkletLibraries()
{
  std::vector<std::string> paths;
  for (void* const function : { reinterpret_cast<void*>(&cont::internal::Synchronize),
                                reinterpret_cast<void*>(&worklet::internal::ChooseDepth) })
  {
    Dl_info library{};
    dladdr(function, &library);
    paths.emplace_back(library.dli_fname);
  }
  return paths;
}

std::uintptr_t GetBufferAddress(nb::handle array)
{
  Py_buffer buffer{};
  if (PyObject_GetBuffer(array.ptr(), &buffer, PyBUF_STRIDES) != 0)
  {
    throw nb::python_error();
  }
  const auto address = reinterpret_cast<std::uintptr_t>(buffer.buf);
  PyBuffer_Release(&buffer);
  return address;
}

UnknownArrayHandle AllocateNumbers(UInt8 scalar, Id count)
{
  UnknownArrayHandle array({}, static_cast<cont::ScalarType>(scalar), 1);
  array.Allocate(count);
  return array;
}

} // namespace

void BindWorklets(nb::module_& scope)
{
  nb::class_<WorkletPlan>(scope, "Plan")
    .def(nb::init<std::uintptr_t, const Id3&, const nb::list&, const Id3&>())
    .def("run", &WorkletPlan::RunWith);
  nb::class_<WorkletShortcut>(scope, "Shortcut")
    .def("__init__",
         [](WorkletShortcut* self, const WorkletPlan& plan, const Place& place, bool waits,
            const nb::tuple& functions)
         {
           const auto makers = nb::cast<std::vector<nb::object>>(functions[2]);
           new (self)
             WorkletShortcut{ plan, place.Device, waits, functions[0], functions[1], makers, functions[3] };
         });
  scope.def("get_shortcut_key", &GetShortcutKey);
  scope.def("take_shortcut", &TakeShortcut);
  scope.def("find_worklet_libraries", &FindWorkletLibraries);
  scope.def("get_buffer_address", &GetBufferAddress);
  scope.def("allocate", &AllocateNumbers);
}

} // namespace vtkmlike::python
