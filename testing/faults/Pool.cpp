// The pools must not grow with the number of sizes that they have seen.
#include "Work.h"

namespace testing
{

TEST_CASE("Pooled memory stays bounded over 10,000 runs of varying size")
{
  constexpr Id largest = Id{ 64 } << 20;
  const auto inputs = Tabulate(4, [](Id i) { return MakeWorkInput(MeshKind::Uniform, 3 + i); });
  for (const DataSet& input : inputs)
  {
    REQUIRE(RunPipeline(input).GetNumberOfCells() > 0);
  }
  cont::ReleasePooledMemory();
  const Id2 held = BytesHeldEverywhere();
  const Id pooled = cont::GetMemoryUsage(Device()).BytesPooled;

  Random random(1);
  Id mostPooled = 0;
  for (int run = 0; run < 10000; ++run)
  {
    // Meshes large enough for the host's pool would take hours, so each run also holds two arrays that are.
    cont::Token token;
    for (int array = 0; array < 2; ++array)
    {
      ArrayHandle<UInt8>().PrepareForOutput(1 + random.Below(largest >> random.Below(7)), Device(), token);
    }
    RunPipeline(inputs[random.Below(inputs.Size())]);
    mostPooled = Max(mostPooled, cont::GetMemoryUsage(Device()).BytesPooled - pooled);
  }
  CHECK(BytesHeldEverywhere() == held);
  CHECK(mostPooled > largest / 2);
  // Twice the most that is in use at once, of which each block may be a quarter too large.
  CHECK(mostPooled <= 2 * (2 * largest + largest / 2));
}

} // namespace testing
