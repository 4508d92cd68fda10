// Random operations on handles, and the same on vectors.
#include "Worklets.h"

#include <vtkmlike/cont/ArrayHandleView.h>
#include <vtkmlike/cont/RuntimeDeviceInformation.h>

#include <algorithm>
#include <thread>

namespace testing
{

namespace
{

struct Twins
{
  ArrayHandle<Id> Array;
  List<Id> Values;
};

/// A view, which is kept while its owner changes.
struct Window
{
  Twins* Owner;
  Id Start;
  Id Count;
  cont::ArrayHandleView<ArrayHandle<Id>> View{ Owner->Array, Start, Count };

  bool Fits() const { return Start + Count <= Owner->Values.Size(); }
  auto begin() const { return Owner->Values.begin() + Start; }
  auto end() const { return begin() + Count; }
};

/// It makes no assertion itself, so that several threads can each run one.
class Model
{
public:
  explicit Model(UInt64 seed)
    : Dice(seed)
  {
    for (Twins& twins : Arrays)
    {
      Windows.insert(Windows.end(), 2, { &twins, 0, 0 });
    }
  }

  /// The first difference between an array and its twin, or "none".
  std::string Run(int operations)
  {
    for (int step = 0; step < operations; ++step)
    {
      const Id operation = Dice.Below(16);
      const std::string difference = operation < 10 ? ChangeArray(operation) : UseWindow(operation - 10);
      if (difference != "none")
      {
        return "step " + std::to_string(step) + ": " + difference;
      }
    }
    return "none";
  }

private:
  Twins& AnyArray() { return Arrays[Dice.Below(std::ssize(Arrays))]; }
  Id AnySize() { return Dice.Below(Dice.Below(40) == 0 ? 150000 : 40); }

  /// The device under test half of the time, so that arrays both stay and move.
  cont::DeviceAdapterId AnyDevice()
  {
    return Dice.Below(2) == 0 ? Device() : Devices[static_cast<std::size_t>(Dice.Below(std::ssize(Devices)))];
  }

  std::string ChangeArray(Id operation)
  {
    auto& [array, values] = AnyArray();
    const Twins& other = AnyArray();
    const Id value = Dice.Below(1000);
    const auto resize = [&values = values, value](Id size)
    { values.resize(static_cast<std::size_t>(size), value); };
    switch (operation)
    {
      case 0:
        values.clear();
        resize(AnySize());
        array.AllocateAndFill(values.Size(), value);
        break;
      case 1:
        resize(AnySize());
        array.AllocateAndFill(values.Size(), value, CopyFlag::On);
        break;
      case 2:
        resize(Dice.Below(values.Size() + 1));
        array.Allocate(values.Size(), CopyFlag::On);
        break;
      case 3:
        if (const auto portal = array.WritePortal(); !values.empty())
        {
          const Id index = Dice.Below(values.Size());
          portal.Set(index, values[index] = value);
        }
        break;
      case 4:
        cont::Invoker{ AnyDevice() }(Increment{}, array);
        std::ranges::for_each(values, [](Id& one) { ++one; });
        break;
      case 5:
        cont::Invoker{ AnyDevice() }(Assign{}, other.Array, array);
        values = other.Values;
        break;
      case 6:
        array.DeepCopyFrom(other.Array);
        values = other.Values;
        break;
      case 7:
        if (value % 4 == 0)
        {
          array.ReleaseResources();
          values.clear();
        }
        array.ReleaseResourcesExecution();
        break;
      case 8:
        array.SetHostMemory(value % 8 < 3 ? static_cast<cont::HostMemory>(value % 8)
                                          : cont::HostMemory::Ordinary);
        break;
      default:
        return Difference(array, values);
    }
    return "none";
  }

  std::string UseWindow(Id operation)
  {
    Window& window = Windows[Dice.Below(Windows.Size())];
    if (!window.Fits())
    {
      const std::string message = MessageOf<cont::ErrorBadValue>([&] { SeenByDevice(window.View); });
      if (message.find("does not lie within") == std::string::npos)
      {
        return message;
      }
      operation = 0;
    }
    switch (operation)
    {
      case 0:
      case 1:
      {
        Twins& owner = AnyArray();
        const Id start = Dice.Below(owner.Values.Size() + 1);
        window = { &owner, start, Dice.Below(owner.Values.Size() - start + 1) };
        break;
      }
      case 2:
        window.View.Fill(-1);
        std::ranges::fill(window, -1);
        break;
      case 3:
        cont::Invoker{ AnyDevice() }(Assign{}, cont::ArrayHandleIndex(window.Count), window.View);
        std::ranges::copy(Iota(window.Count), window.begin());
        break;
      case 4:
        cont::Invoker{ AnyDevice() }(Increment{}, window.View);
        std::ranges::for_each(window, [](Id& one) { ++one; });
        break;
      default:
        return Difference(SeenByDevice(window.View), List<Id>(window.begin(), window.end()));
    }
    return "none";
  }

  Random Dice;
  std::vector<cont::DeviceAdapterId> Devices = cont::GetAvailableDevices();
  Twins Arrays[4];
  List<Window> Windows;
};

} // namespace

TEST_CASE("Arrays and their views behave as vectors do under random operations")
{
  for (const UInt64 seed : { 1U, 2U, 3U })
  {
    CAPTURE(seed);
    CHECK(Model(seed).Run(4000) == "none");
  }
}

TEST_CASE("Threads that share some arrays and change others do not disturb each other")
{
  const auto shared = ToDevice(Iota(1000));
  const ArrayHandle<Id> filled;
  filled.AllocateAndFill(1000, 7);
  List<std::string> differences(4, "none");
  {
    List<std::jthread> threads;
    for (Id thread = 0; thread < differences.Size(); ++thread)
    {
      threads.emplace_back(
        [&, &difference = differences[thread], thread]
        {
          Model model(static_cast<UInt64>(thread));
          for (int round = 0; round < 30 && difference == "none"; ++round)
          {
            const cont::ArrayHandleView view(shared, round, 100);
            for (const std::string& found :
                 { Difference(SeenByDevice(filled), List<Id>(1000, 7)), Difference(view, Iota(100, round)),
                   Difference(SeenByDevice(view), Iota(100, round)), model.Run(30) })
            {
              difference = found != "none" ? found : difference;
            }
          }
        });
    }
  }
  CHECK(differences == List<std::string>(4, "none"));
}

} // namespace testing
