#include <vtkmlike/filter/density_estimate/Entropy.h>
#include <vtkmlike/filter/density_estimate/Histogram.h>

#include <cmath>
#include <numeric>
#include <span>

namespace vtkmlike::filter::density_estimate
{

cont::DataSet Entropy::DoExecute(const cont::DataSet& input)
{
  Histogram histogram;
  static_cast<Filter&>(histogram) = *this;
  histogram.SetNumberOfBins(NumberOfBins);
  const auto bins = histogram.Execute(input).GetField(0).GetData().AsArrayHandle<cont::ArrayHandle<Id>>();
  // The host weighs the counts, so that all devices have the same logarithm.
  const std::span counts(bins.ReadPortal().GetArray(), static_cast<std::size_t>(NumberOfBins));
  const auto total = static_cast<Float64>(std::reduce(counts.begin(), counts.end()));
  Float64 bits = 0;
  for (const Id count : counts)
  {
    const Float64 share = static_cast<Float64>(count) / total;
    bits -= count > 0 ? share * std::log2(share) : 0;
  }
  const cont::ArrayHandle<Float64> entropy;
  entropy.AllocateAndFill(1, bits);
  cont::DataSet result;
  result.AddField(GetOutputFieldName(), Association::WholeDataSet, entropy);
  return result;
}

} // namespace vtkmlike::filter::density_estimate
