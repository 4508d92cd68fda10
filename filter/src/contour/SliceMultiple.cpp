#include "../Join.h"
#include <vtkmlike/filter/contour/SliceMultiple.h>

namespace vtkmlike::filter::contour
{

using namespace filter::internal;

const ImplicitFunctionGeneral& SliceMultiple::GetImplicitFunction(Id index) const
{
  if (index < 0 || index >= std::ssize(Functions))
  {
    cont::internal::ThrowBadValue("There is no implicit function {} among {}.",
                                  { index, std::ssize(Functions) });
  }
  return Functions[static_cast<std::size_t>(index)];
}

DataSet SliceMultiple::DoExecute(const DataSet& input)
{
  return DoExecutePartitions(input).GetPartition(0);
}

cont::PartitionedDataSet SliceMultiple::DoExecutePartitions(const cont::PartitionedDataSet& input)
{
  if (Functions.empty())
  {
    throw cont::ErrorFilterExecution("SliceMultiple needs AddImplicitFunction.");
  }
  Slice one = static_cast<const Slice&>(*this);
  std::vector<cont::PartitionedDataSet> slices;
  for (const ImplicitFunctionGeneral& function : Functions)
  {
    one.SetImplicitFunction(function);
    slices.push_back(one.Execute(Invoke.GetDevice(), input, GetPeers()));
  }
  cont::PartitionedDataSet result = slices[0];
  for (Id index = 0; index < result.GetNumberOfPartitions(); ++index)
  {
    std::vector<DataSet> parts;
    parts.reserve(slices.size());
    for (const cont::PartitionedDataSet& slice : slices)
    {
      parts.push_back(slice.GetPartition(index));
    }
    result.ReplacePartition(index, JoinDataSets(std::move(parts)));
  }
  return result;
}

} // namespace vtkmlike::filter::contour
