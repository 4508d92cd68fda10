#include "../Elementary.h"
#include "../Worklets.h"
#include <vtkmlike/BinaryOperators.h>
#include <vtkmlike/cont/Scalar.h>
#include <vtkmlike/filter/density_estimate/Entropy.h>
#include <vtkmlike/filter/density_estimate/Histogram.h>

namespace vtkmlike::filter::density_estimate
{

using namespace filter::internal;

namespace
{

struct AddUpBins : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, ReduceOut<Sum>);

  VTKMLIKE_EXEC void operator()(Id count, Id& total) const { total = count; }
};

struct WeighSurprise : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, ScalarIn total, ReduceOut<Sum>);

  VTKMLIKE_EXEC void operator()(Id count, Id total, Float64& bits) const
  {
    const Float64 share = static_cast<Float64>(count) / static_cast<Float64>(total);
    bits = count > 0 ? 0 - share * elementary::Log2(share) : 0;
  }
};

} // namespace

DataSet Entropy::DoExecute(const DataSet& input)
{
  Histogram histogram;
  static_cast<Filter&>(histogram) = *this;
  histogram.SetNumberOfBins(NumberOfBins);
  const auto counts = histogram.Execute(input).GetField(0).GetData().AsArrayHandle<ArrayHandle<Id>>();
  const cont::Scalar<Id> total;
  const cont::Scalar<Float64> bits;
  Invoke(AddUpBins{}, counts, total);
  Invoke(WeighSurprise{}, counts, total, bits);
  DataSet result;
  result.AddField(GetOutputFieldName(), Association::WholeDataSet, ArrayHandle<Float64>(bits));
  return result;
}

} // namespace vtkmlike::filter::density_estimate
