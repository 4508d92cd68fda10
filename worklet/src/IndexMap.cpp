#include <vtkmlike/cont/internal/FieldAccess.h>
#include <vtkmlike/cont/internal/algorithm/Offsets.h>
#include <vtkmlike/worklet/internal/IndexMap.h>

#include <limits>

namespace vtkmlike::worklet::internal
{

namespace
{

using namespace cont::internal;

/// ListOutputs is used if no input has more outputs than this, and otherwise FindSource.
constexpr Id MostListedOutputs = 64;

/// A count that cannot be used gives -1.
struct ReadCount
{
  AnyScalars Counts;
  bool IsMask;

  VTKMLIKE_EXEC Id operator()(Id index) const
  {
    const Float64 count = Counts.Get(index);
    return IsMask ? Id{ count != 0 } : (count >= 0 && count <= 0x1p31 ? static_cast<Id>(count) : -1);
  }
};

/// Fills the map with one item for each output, which searches for its input. So an input with a large count
/// holds up no thread.
struct FindSource
{
  const Id* Starts;
  Id Count;
  Id* Indices;
  IdComponent* Visits;

  VTKMLIKE_EXEC void operator()(Id output) const
  {
    Id first = 0;
    for (Id left = Count; left > 1; left -= left / 2)
    {
      first += Starts[first + left / 2] <= output ? left / 2 : 0;
    }
    Indices[output] = first;
    Visits[output] = static_cast<IdComponent>(output - Starts[first]);
  }
};

/// Fills the map with one item for each input, which needs no search.
struct ListOutputs : FindSource
{
  VTKMLIKE_EXEC void operator()(Id input) const
  {
    for (Id output = Starts[input]; output < Starts[input + 1]; ++output)
    {
      Indices[output] = input;
      Visits[output] = static_cast<IdComponent>(output - Starts[input]);
    }
  }
};

} // namespace

Id IndexMap::GetCount(Id below) const
{
  if (IsList ? below < Needed : below != Needed)
  {
    ThrowBadValue(IsList ? "A scatter or mask lists the index {}, but there are {} items."
                         : "A scatter or mask has {} values, but there are {} items.",
                  { IsList ? Needed - 1 : Needed, below });
  }
  return Indices.GetNumberOfValues();
}

IndexMap::OnDevice IndexMap::Prepare(cont::DeviceAdapterId device, cont::Token& token) const
{
  return { Indices.PrepareForInput(device, token).GetArray(),
           Visits.PrepareForInput(device, token).GetArray() };
}

cont::ArrayHandle<Id> IndexMap::Repeat(cont::DeviceAdapterId device,
                                       const cont::UnknownArrayHandle& counts,
                                       bool isMask)
{
  if (counts.GetNumberOfComponentsFlat() != 1)
  {
    throw cont::ErrorBadType("A scatter or mask is made from numbers, but the array holds " +
                             counts.GetValueTypeName() + ".");
  }
  Step launch(device, isMask ? "MaskSelect" : "ScatterCounting");
  Needed = counts.GetNumberOfValues();
  const cont::ArrayHandle<Id> sizes =
    Generate(launch, Needed, ReadCount{ ReadComponents(launch, counts)[0], isMask });
  const Id2 extremes = Needed > 0 && !isMask ? FindExtremes(launch, sizes) : Id2(0, 1);
  if (extremes[0] < 0)
  {
    ThrowBadValue("ScatterCounting: a count is negative, or more than 2^31.");
  }
  cont::ArrayHandle<Id> starts;
  const Id total = ToOffsets(launch, sizes, starts);
  const FindSource find{ ToRead(launch, starts).GetArray(), Needed,
                         ToWrite(launch, Indices, total).GetArray(),
                         ToWrite(launch, Visits, total).GetArray() };
  if (extremes[1] <= MostListedOutputs)
  {
    ForEach(launch, Needed, ListOutputs{ find });
  }
  else
  {
    ForEach(launch, total, find);
  }
  return starts;
}

void IndexMap::List(cont::DeviceAdapterId device, const cont::UnknownArrayHandle& indices)
{
  Convert(device, indices, Indices, false);
  Step launch(device, "Checking indices");
  const Id2 extremes = Indices.GetNumberOfValues() > 0 ? FindExtremes(launch, Indices) : Id2(0, -1);
  if (extremes[0] < 0 || extremes[1] == std::numeric_limits<Id>::max())
  {
    ThrowBadValue("A scatter or mask lists the index {}.", { extremes[extremes[0] < 0 ? 0 : 1] });
  }
  Needed = extremes[1] + 1;
  IsList = true;
}

} // namespace vtkmlike::worklet::internal
