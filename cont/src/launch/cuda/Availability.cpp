// Which GPU the process uses, or why it can use none.
#include "../../memory/Lifetime.h"
#include "Runtime.h"

#include <vtkmlike/cont/ErrorBadDevice.h>

#include <optional>
#include <vector>

namespace vtkmlike::cont::internal::cuda
{
namespace
{

/// Negative unless SelectInstance and SetTurn were called.
std::atomic<int> NamedInstance{ -1 };
std::atomic<int> Turn{ -1 };

/// Of the process that first called CUDA, or 0. CUDA does not work in its children.
std::atomic<int> FirstGeneration{ 0 };

std::atomic<const Runtime*> Chosen{ nullptr };

struct Answers
{
  std::string None;
  std::string Forked =
    "this process was forked after CUDA had started, which CUDA does not allow; fork before "
    "the first use of the GPU, or start a new program";
};

/// "13.0" for 13000.
std::string DescribeVersion(int version)
{
  return std::to_string(version / 1000) + "." + std::to_string(version % 1000 / 10);
}

/// Why counting the GPUs gave none.
std::string Explain(cudaError_t status)
{
  if (status == cudaSuccess || status == cudaErrorNoDevice)
  {
    return "this machine has no GPU that CUDA may use";
  }
  int driver = 0;
  Succeeds(cudaDriverGetVersion(&driver));
  if (status == cudaErrorStubLibrary || (status == cudaErrorInsufficientDriver && driver == 0))
  {
    return "this machine has no GPU, or no NVIDIA driver";
  }
  if (status == cudaErrorInsufficientDriver)
  {
    return "the NVIDIA driver is for CUDA " + DescribeVersion(driver) +
      ", but vtkmlike was built with CUDA " + DescribeVersion(CUDART_VERSION) +
      "; install a newer driver, or build with an older toolkit";
  }
  if (status == cudaErrorInitializationError && ProcessGeneration::Get() != ProcessGeneration::First)
  {
    return Immortal<Answers>().Forked;
  }
  return std::string("the NVIDIA driver failed to start with \"") + cudaGetErrorString(status) + "\"";
}

/// Either the runtime of a GPU, or the reason why there is none.
struct Verdict
{
  std::optional<Runtime> Usable;
  std::string Problem;
};

/// The machine's GPUs, and whether each can be used. A GPU is examined only when it might be chosen.
class Census
{
public:
  Census()
  {
    int count = 0;
    const cudaError_t status = cudaGetDeviceCount(&count);
    if (Succeeds(status) && count > 0)
    {
      Verdicts.resize(static_cast<std::size_t>(count));
    }
    else
    {
      Absence.Problem = Explain(status);
    }
  }

  int GetCount() const { return static_cast<int>(Verdicts.size()); }

  /// The GPU that was named, or else is this rank's, or else is current on the calling thread. Where nobody
  /// has picked one, those that do not work are passed over.
  const Verdict& Choose()
  {
    if (Verdicts.empty())
    {
      return Absence;
    }
    const std::lock_guard lock(Mutex);
    int first = NamedInstance;
    if (first < 0 && Turn < 0)
    {
      first = FindCurrentInstance();
    }
    if (first >= 0)
    {
      return Examine(first);
    }
    first = std::max(Turn.load(), 0) % GetCount();
    for (int offset = 0; offset < GetCount(); ++offset)
    {
      if (const Verdict& verdict = Examine((first + offset) % GetCount()); verdict.Usable)
      {
        return verdict;
      }
    }
    return Examine(first);
  }

private:
  /// Negative if the thread has not used one.
  static int FindCurrentInstance()
  try
  {
    int instance = 0;
    return Driver().FindContext() != nullptr && Succeeds(cudaGetDevice(&instance)) ? instance : -1;
  }
  catch (const Error&)
  {
    // Examine meets the same fault of the driver, and reports it.
    return -1;
  }

  const Verdict& Examine(int instance)
  {
    Verdict& verdict = Verdicts[static_cast<std::size_t>(instance)];
    if (verdict.Usable || !verdict.Problem.empty())
    {
      return verdict;
    }
    try
    {
      verdict.Usable.emplace(instance);
    }
    catch (const Error& error)
    {
      cudaDeviceProp properties = {};
      const bool hasName = Succeeds(cudaGetDeviceProperties(&properties, instance));
      verdict.Problem = "GPU " + std::to_string(instance) +
        (hasName ? " (" + std::string(properties.name) + ")" : "") + " cannot be used: " + error.what();
    }
    return verdict;
  }

  std::mutex Mutex;
  /// One for each GPU, empty until it has been examined.
  std::vector<Verdict> Verdicts;
  Verdict Absence;
};

/// Set once a census has found no GPU, which stays true in a child.
std::atomic<bool> IsKnownAbsent{ false };

/// Null in a child of a process that had started CUDA.
Census* FindCensus()
{
  int first = 0;
  FirstGeneration.compare_exchange_strong(first, ProcessGeneration::Get());
  if (first != 0 && first != ProcessGeneration::Get() && !IsKnownAbsent)
  {
    return nullptr;
  }
  auto& census = Immortal<Census>();
  IsKnownAbsent = census.GetCount() == 0;
  return &census;
}

[[noreturn]] void Refuse(const std::string& problem)
{
  throw ErrorBadDevice("The CUDA device is not available: " + problem + ".");
}

} // namespace

const Runtime* Runtime::Find() noexcept
{
  return Chosen.load(std::memory_order_acquire);
}

const Runtime& Runtime::Get()
{
  if (IsStarted())
  {
    return *Find();
  }
  Census* const census = FindCensus();
  if (census == nullptr)
  {
    Refuse(Immortal<Answers>().Forked);
  }
  const Verdict& verdict = census->Choose();
  if (!verdict.Usable)
  {
    Refuse(verdict.Problem);
  }
  const Runtime* none = nullptr;
  Chosen.compare_exchange_strong(none, &*verdict.Usable);
  return *Find();
}

const std::string& GetProblem()
{
  if (IsStarted())
  {
    return Immortal<Answers>().None;
  }
  Census* const census = FindCensus();
  return census != nullptr ? census->Choose().Problem : Immortal<Answers>().Forked;
}

bool IsStarted()
{
  const Runtime* const runtime = Runtime::Find();
  return runtime != nullptr && !runtime->IsInherited();
}

int GetInstance()
{
  return Runtime::Get().Instance;
}

int CountInstances()
{
  const Census* const census = FindCensus();
  return census != nullptr ? census->GetCount() : 0;
}

void SelectInstance(int instance)
{
  const int count = CountInstances();
  const std::string wish = "GPU " + std::to_string(instance) + " was asked for";
  if (count == 0)
  {
    throw ErrorBadDevice(wish + ", but " + GetProblem() + ".");
  }
  if (instance >= count)
  {
    throw ErrorBadDevice(wish + ", counting from 0, but this machine has " + std::to_string(count) + ".");
  }
  if (IsStarted() && instance != GetInstance())
  {
    throw ErrorBadDevice(wish + ", but this process already uses GPU " + std::to_string(GetInstance()) + ".");
  }
  NamedInstance = instance;
}

void SetTurn(int turn)
{
  Turn = turn;
}

} // namespace vtkmlike::cont::internal::cuda
