#include <vtkmlike/filter/density_estimate/OtsuValue.h>

#include <sstream>

namespace vtkmlike::filter::density_estimate
{

cont::PartitionedDataSet OtsuValue::DoExecutePartitions(const cont::PartitionedDataSet& input)
{
  cont::PartitionedDataSet result = Histogram::DoExecutePartitions(input);
  const std::vector<Float64> edges = GetBinEdges();
  if (edges.front() == edges.back())
  {
    std::ostringstream text;
    text << "No value can be picked, since \"" << GetActiveFieldName() << "\" is " << edges[0]
         << " everywhere.";
    throw cont::ErrorFilterExecution(text.str());
  }
  const auto array = result.GetPartition(0).GetField(0).GetData().AsArrayHandle<cont::ArrayHandle<Id>>();
  const auto counts = array.ReadPortal();

  // Each bin's count, and its count times its number.
  std::vector<Vec2f_64> moments;
  Vec2f_64 all(0);
  for (const Id count : std::span(counts.GetArray(), edges.size() - 1))
  {
    all +=
      moments.emplace_back(Vec2f_64(1, static_cast<Float64>(moments.size())) * static_cast<Float64>(count));
  }
  Vec2f_64 below(0);
  Float64 greatest = -1;
  // Empty bins tie, and the value goes in the middle of them.
  Range best;
  for (std::size_t bin = 1; bin < moments.size(); ++bin)
  {
    below += moments[bin - 1];
    const Vec2f_64 above = all - below;
    const Float64 gap = above[1] / above[0] - below[1] / below[0];
    const Float64 variance = below[0] * above[0] * gap * gap;
    if (variance >= greatest)
    {
      best = Range(variance > greatest ? edges[bin] : best.Min, edges[bin]);
      greatest = variance;
    }
  }
  Value = (best.IsNonEmpty() ? best : GetComputedRange()).Center();
  return result;
}

} // namespace vtkmlike::filter::density_estimate
