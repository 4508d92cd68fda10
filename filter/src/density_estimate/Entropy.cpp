#include "../Worklets.h"
#include <vtkmlike/cont/Algorithm.h>
#include <vtkmlike/filter/density_estimate/Entropy.h>
#include <vtkmlike/filter/density_estimate/Histogram.h>

namespace vtkmlike::filter::density_estimate
{

using namespace filter::internal;

namespace
{

struct WeighSurprise : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, FieldOut);
  Float64 Total;

  VTKMLIKE_EXEC void operator()(Id count, Float64& bits) const
  {
    const Float64 share = static_cast<Float64>(count) / Total;
    bits = count > 0 ? 0 - share * Log2(share) : 0;
  }
};

} // namespace

DataSet Entropy::DoExecute(const DataSet& input)
{
  Histogram histogram;
  static_cast<Filter&>(histogram) = *this;
  histogram.SetNumberOfBins(NumberOfBins);
  const auto counts = histogram.Execute(input).GetField(0).GetData().AsArrayHandle<ArrayHandle<Id>>();
  const WeighSurprise weigh{ {}, static_cast<Float64>(cont::Algorithm::Reduce(counts, Id{ 0 })) };
  const ArrayHandle<Float64> entropy;
  entropy.AllocateAndFill(1, cont::Algorithm::Reduce(Compute<Float64>(weigh, counts), 0.0));
  DataSet result;
  result.AddField(GetOutputFieldName(), Association::WholeDataSet, entropy);
  return result;
}

} // namespace vtkmlike::filter::density_estimate
