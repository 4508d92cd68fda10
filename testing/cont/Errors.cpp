// How what a worklet raises reaches the caller.
#include "Worklets.h"

#include <vtkmlike/cont/ArrayHandleCounting.h>

#include <thread>

namespace testing
{

namespace
{

/// Each item raises 200 copies of a letter of its own.
struct RaiseLetters : worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn);

  VTKMLIKE_EXEC void operator()(Id index) const
  {
    char message[201] = {};
    for (int i = 0; i < 200; ++i)
    {
      message[i] = static_cast<char>('a' + index % 26);
    }
    RaiseError(message);
  }
};

struct RaiseText : worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, WholeArrayIn);

  template <typename Portal>
  VTKMLIKE_EXEC void operator()(Id, const Portal& text) const
  {
    RaiseError(text.GetArray());
  }
};

const auto MinusOneUp = cont::ArrayHandleCounting<Id>(-1, 1, 100);

} // namespace

TEST_CASE("A raised error names the worklet, and the device works afterwards")
{
  const ArrayHandle<Id> out;
  CHECK_ERROR(ErrorExecution, "RejectNegative: negative", cont::Invoker{}(RejectNegative{}, MinusOneUp, out));
  cont::Invoker{}(RejectNegative{}, cont::ArrayHandleIndex(100), out);
  CHECK_VALUES(out, Iota(100));
}

TEST_CASE("Of a million different errors, one arrives whole")
{
  const ScopedThreads threads(8);
  for (int round = 0; round < 5; ++round)
  {
    const std::string message = MessageOf<cont::ErrorExecution>(
      [] { cont::Invoker{}(RaiseLetters{}, cont::ArrayHandleIndex(1000000)); });
    CHECK(message.substr(message.find("RaiseLetters: ") + 14) == std::string(200, message.back()));
  }
}

TEST_CASE("A long message is cut, and an empty one is still an error")
{
  for (const std::size_t length : { 0U, 1023U, 5000U })
  {
    std::vector<char> text(length + 1, 'x');
    text.back() = '\0';
    const std::string message = MessageOf<cont::ErrorExecution>(
      [&] { cont::Invoker{}(RaiseText{}, cont::ArrayHandleIndex(1), ToArray(text)); });
    CHECK(message.substr(message.find("RaiseText")) ==
          "RaiseText: " + std::string(std::min<std::size_t>(length, 1023), 'x'));
  }
}

TEST_CASE("A failed launch's output throws until it is overwritten")
{
  const auto input = ToDevice(ToList(MinusOneUp));
  const auto earlier = SeenByDevice(cont::ArrayHandleIndex(4));
  const ArrayHandle<Id> out;
  const auto fail = [&] {
    CHECK_ERROR(ErrorExecution, "negative", cont::Invoker{}(RejectNegative{}, input, out), out.ReadPortal());
  };

  fail();
  CHECK_ERROR(ErrorExecution, "negative", out.ReadPortal());
  CHECK_ERROR(ErrorExecution, "negative", SeenByDevice(out));
  CHECK_ERROR(ErrorExecution, "negative", ArrayHandle<Id>().DeepCopyFrom(out));
  CHECK_ERROR(ErrorExecution, "negative", out.Fill(0, 1, 2));
  CHECK_VALUES(input, Iota(100, -1));
  CHECK_VALUES(earlier, Iota(4));
  out.Fill(3);
  CHECK_VALUES(out, List<Id>(100, 3));

  fail();
  cont::Invoker{}(Assign{}, input, out);
  CHECK_VALUES(out, Iota(100, -1));

  fail();
  out.DeepCopyFrom(earlier);
  CHECK_VALUES(out, Iota(4));
}

TEST_CASE("What was computed from a failed launch cannot be read either", "[.][gpu]")
{
  const ArrayHandle<Id> out;
  cont::Invoker{}(RejectNegative{}, MinusOneUp, out);
  const auto derived = SeenByDevice(out);
  CHECK_ERROR(ErrorExecution, "negative", derived.ReadPortal());
  CHECK_ERROR(ErrorExecution, "negative", derived.ReadPortal());
}

TEST_CASE("The output of a thread that ended without waiting still throws", "[.][gpu]")
{
  const ArrayHandle<Id> out;
  std::thread([&] { cont::Invoker{}(RejectNegative{}, MinusOneUp, out); }).join();
  CHECK_NOTHROW(Wait());
  CHECK_ERROR(ErrorExecution, "negative", out.ReadPortal());
}

TEST_CASE("One thread never receives another's error")
{
  std::string wrong[4];
  std::vector<std::thread> threads;
  for (Id thread = 0; thread < 4; ++thread)
  {
    threads.emplace_back(
      [thread, &wrong]
      {
        const bool fails = thread % 2 == 0;
        const ArrayHandle<Id> out;
        for (int round = 0; round < 100; ++round)
        {
          const std::string message = MessageOf<cont::Error>(
            [&] {
              cont::Invoker{}(RejectNegative{}, cont::ArrayHandleCounting<Id>(fails ? -1 : 0, 1, 70000), out);
            });
          wrong[thread] += message.ends_with("negative") != fails ? message : "";
        }
      });
  }
  for (std::thread& thread : threads)
  {
    thread.join();
  }
  CHECK(wrong[0] + wrong[1] + wrong[2] + wrong[3] == "");
}

} // namespace testing
