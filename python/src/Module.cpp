// The module itself: Python's lock, signals, exceptions and devices.
#include "Binding.h"

#include <vtkmlike/cont/ErrorBadAllocation.h>
#include <vtkmlike/cont/ErrorFilterExecution.h>
#include <vtkmlike/cont/MemoryUsage.h>
#include <vtkmlike/cont/RuntimeDeviceInformation.h>
#include <vtkmlike/io/ErrorIO.h>
#include <vtkmlike/operations/Arguments.h>

#include <unistd.h>

namespace vtkmlike::python
{
namespace
{

/// Python ends a daemon thread that asks for its lock during the shutdown, by unwinding its stack. That would
/// abort the process at the first destructor, so such a thread sleeps until the process ends.
void LockOrSleep(const auto& lock)
try
{
  lock();
}
catch (...)
{
  for (;;)
  {
    pause();
  }
}

template <typename Kind>
bool IsA(const cont::Error& error)
{
  return dynamic_cast<const Kind*>(&error) != nullptr;
}

void Translate(const std::exception_ptr& thrown, void* deviceError)
try
{
  std::rethrow_exception(thrown);
}
catch (const cont::Error& error)
{
  // The exception of a signal's handler is what stopped the call.
  if (PyErr_Occurred() != nullptr)
  {
    return;
  }
  const std::pair<bool, PyObject*> kinds[] = {
    { IsA<cont::ErrorBadValue>(error) || IsA<cont::ErrorFilterExecution>(error) ||
        IsA<operations::ErrorUsage>(error),
      PyExc_ValueError },
    { IsA<cont::ErrorBadType>(error), PyExc_TypeError },
    { IsA<cont::ErrorBadAllocation>(error), PyExc_MemoryError },
    { IsA<cont::ErrorBadDevice>(error), static_cast<PyObject*>(deviceError) },
    { IsA<io::ErrorIO>(error), PyExc_OSError },
    { true, PyExc_RuntimeError }
  };
  // The format replaces bytes that are not UTF-8.
  PyErr_Format(std::ranges::find(kinds, true, &std::pair<bool, PyObject*>::first)->second, "%s",
               error.what());
}

cont::DeviceAdapterId FindDevice(const std::string& name)
{
  return name == "cpu" ? cont::internal::GetHostDevice() : cont::make_DeviceAdapterId(name);
}

void BindDevices(nb::module_& scope)
{
  // A call that is made from within another's callback must not take over the device of that one.
  const cont::DeviceAdapterId host = cont::internal::GetHostDevice();
  nb::class_<Place>(scope, "Place")
    .def("__init__",
         [host](Place* self, const std::string& device, std::uintptr_t stream) {
           new (self) Place{ device == "cpu" ? host : FindDevice(device), stream };
         })
    .def_ro("stream", &Place::Stream)
    .def_prop_ro("is_cuda", &Place::IsCuda);

  scope.def("find_problem",
            [](const std::string& device)
            {
              const WithoutPython unlocked;
              return cont::RuntimeDeviceInformation{}.GetProblem(FindDevice(device));
            });
  scope.def("get_gpu", &cont::cuda::GetDeviceInstance);
  scope.def("set_num_threads", &cont::SetNumberOfThreads);
  scope.def("get_num_threads", [host] { return cont::GetNumberOfThreads(host); });
  scope.def("synchronize",
            [](const Place& place)
            {
              const Call call(place);
              cont::cuda::GetStream();
              cont::internal::Synchronize(place.Device);
            });
  scope.def("memory_usage",
            [](const std::string& device)
            {
              const WithoutPython unlocked;
              const cont::MemoryUsage usage = cont::GetMemoryUsage(FindDevice(device));
              return std::tuple(usage.BytesHeld, usage.PeakBytesHeld, usage.BytesPooled, usage.BytesUploaded,
                                usage.BytesDownloaded);
            });
  scope.def("release_memory", &cont::ReleasePooledMemory, nb::call_guard<WithoutPython>());
}

} // namespace

WithPython::WithPython()
{
  LockOrSleep([this] { State = PyGILState_Ensure(); });
}

WithoutPython::~WithoutPython()
{
  LockOrSleep([this] { PyEval_RestoreThread(State); });
}

Call::Call(const Place& place)
  : Tracker(place.Device)
{
  Tracker.SetAbortChecker([this] { return IsInterrupted(); });
  if (place.IsCuda())
  {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): Python's libraries name streams by numbers.
    Stream.emplace(reinterpret_cast<CUstream_st*>(place.Stream));
  }
}

bool Call::IsInterrupted()
{
  // Taking the lock from a busy Python thread costs 5 ms, so it is seldom done.
  const auto now = std::chrono::steady_clock::now();
  if (!WasInterrupted && now - LastLook >= std::chrono::milliseconds(100))
  {
    LastLook = now;
    const WithPython locked;
    WasInterrupted = PyErr_CheckSignals() != 0;
  }
  return WasInterrupted;
}

cont::ForeignOwner Hold(nb::handle object)
{
  return { object.inc_ref().ptr(),
           [](void* held)
           {
             if (Py_IsInitialized() != 0)
             {
               const WithPython locked;
               LockOrSleep([held] { Py_DecRef(static_cast<PyObject*>(held)); });
             }
           } };
}

} // namespace vtkmlike::python

// NOLINTNEXTLINE(performance-unnecessary-value-param): nanobind's macro declares the parameter.
NB_MODULE(_native, scope)
{
  using namespace vtkmlike::python;
  // What the libraries still hold when Python ends is left to the system.
  nb::set_leak_warnings(false);
  scope.attr("version") = VTKMLIKE_VERSION;

  PyObject* const deviceError = PyErr_NewExceptionWithDoc(
    "vtkmlike.DeviceError", "The device was not built, or cannot run on this machine.", PyExc_RuntimeError,
    nullptr);
  scope.attr("DeviceError") = nb::handle(deviceError);
  nb::register_exception_translator(&Translate, deviceError);

  BindDevices(scope);
  BindArrays(scope);
  BindDlpack(scope);
  BindDataSets(scope);
  BindFilters(scope);
  BindFiles(scope);
  BindPictures(scope);
  BindWorklets(scope);
}
