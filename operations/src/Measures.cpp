// The operations that measure or sample fields.
#include "Table.h"

#include <vtkmlike/filter/density_estimate/Histogram.h>

namespace vtkmlike::operations
{
namespace
{

std::vector<Id> ReadCounts(const cont::DataSet& summary, const std::string& name)
{
  const auto counts = summary.GetField(name).GetData().AsArrayHandle<cont::ArrayHandle<Id>>();
  const Id* const first = counts.ReadPortal().GetArray();
  return std::vector(first, first + counts.GetNumberOfValues());
}

void RunHistogram(Work& work, const Arguments& given)
{
  filter::density_estimate::Histogram histogram;
  work.Activate(histogram, Need::Scalars);
  histogram.SetNumberOfBins(given.GetInteger("bins"));
  if (const Numbers ends = given.GetNumbers("range"); !ends.empty())
  {
    histogram.SetRange(ends[0], ends[1]);
  }
  const cont::DataSet result = work.Data->Reduce(histogram);
  work.Notes.AddLong("edges", histogram.GetBinEdges());
  work.Notes.AddLong("counts", ReadCounts(result, "histogram"));
  work.Notes.Add("outside", ReadCounts(result, "outside")[0]);
}

Operation DescribeHistogram()
{
  return { .Name = "histogram",
           .Summary = "Count a field's values in equal bins",
           .Examples = { "head.nrrd", "chest.mha --bins 100 --range -1000,1000 --json" },
           .Accepts = FieldOptions(Need::Scalars) +
             Options{ Option("bins", Kind::Integer, "How many bins").Within(1, 1e6).Or("20"),
                      Option("range", Kind::Interval, "What the bins span (default: the finite values)") },
           .Gives = Output::Figures,
           .Estimate = PerCell({ 2 }, { 2 }),
           .Run = RunHistogram };
}

} // namespace

void DescribeMeasures(Table& table)
{
  table.push_back(DescribeHistogram());
}

} // namespace vtkmlike::operations
