// A row's key is 1 more than the number whose digits are its bins. Sorting the keys takes the same memory for
// any number of bins.
#include "../SortedKeys.h"
#include <vtkmlike/cont/Algorithm.h>
#include <vtkmlike/filter/density_estimate/NDHistogram.h>
#include <vtkmlike/filter/internal/Counted.h>

namespace vtkmlike::filter::density_estimate
{

using namespace filter::internal;

namespace
{

struct AppendBin : OneForm<WorkletMapField>
{
  using ControlSignature = void(AsScalar<FieldIn>, FieldInOut key);
  /// Halves, since the difference of two doubles can overflow.
  Float64 HalfLow;
  Float64 HalfDelta;
  Id Bins;

  VTKMLIKE_EXEC void operator()(Float64 value, Id& key) const
  {
    const Float64 place = HalfDelta > 0 ? (value / 2 - HalfLow) / HalfDelta : 0;
    const Id bin =
      place < static_cast<Float64>(Bins) ? Min(static_cast<Id>(Max(place, 0.0)), Bins - 1) : Bins - 1;
    key = key > 0 && IsFinite(value) ? (key - 1) * Bins + bin + 1 : 0;
  }
};

struct ReadBinOfRow : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn start, WholeArrayIn keys, FieldOut);
  /// The number of combinations of the later fields' bins.
  Id Stride;
  Id Bins;

  VTKMLIKE_EXEC void operator()(Id start, const auto& keys, Id& bin) const
  {
    bin = (keys.Get(start) - 1) / Stride % Bins;
  }
};

struct CountRow : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, WholeArrayIn starts, FieldOut);
  Id Count;

  VTKMLIKE_EXEC void operator()(Id row, const auto& starts, Id& frequency) const
  {
    frequency = CountMembers(starts, row, Count);
  }
};

Float64 HalveBin(const Range& range, Id bins)
{
  return range.IsNonEmpty() ? (range.Max / 2 - range.Min / 2) / static_cast<Float64>(bins) : 0;
}

} // namespace

Range NDHistogram::GetDataRange(std::size_t index) const
{
  if (index >= Axes.size())
  {
    cont::internal::ThrowBadValue("The histogram has no field {} among {}.",
                                  { static_cast<Id>(index), std::ssize(Axes) });
  }
  return Axes[index].Used;
}

Float64 NDHistogram::GetBinDelta(std::size_t index) const
{
  const Range range = GetDataRange(index);
  return 2 * HalveBin(range, Axes[index].Bins);
}

DataSet NDHistogram::DoExecute(const DataSet& input)
{
  if (Axes.empty())
  {
    throw cont::ErrorFilterExecution(
      "NDHistogram needs AddFieldAndBin. The fields are: " + input.DescribeFields() + ".");
  }
  const cont::Field& first = input.GetField(Axes[0].Name);
  const ArrayHandle<Id> keys;
  Id combinations = 1;
  for (Axis& axis : Axes)
  {
    if (axis.Bins < 1 || axis.Bins > (Id{ 1 } << 62) / combinations)
    {
      throw cont::ErrorFilterExecution(
        "NDHistogram needs at least one bin for each field and at most 2^62 in all, so \"" + axis.Name +
        "\" cannot have " + std::to_string(axis.Bins) + ".");
    }
    combinations *= axis.Bins;
    const bool isAlike = input.HasField(axis.Name, first.GetAssociation());
    const cont::Field& field = input.GetField(axis.Name, isAlike ? first.GetAssociation() : Association::Any);
    if (!isAlike || field.GetData().GetNumberOfComponentsFlat() != 1 ||
        field.GetNumberOfValues() != first.GetNumberOfValues())
    {
      throw cont::ErrorFilterExecution(
        "The field \"" + axis.Name + "\" is not a scalar with the association and length of \"" +
        first.GetName() + "\". The fields are: " + input.DescribeFields() + ".");
    }
    const UnknownArrayHandle values = SelectCounted(Invoke.GetDevice(), input, field);
    if (&axis == Axes.data())
    {
      keys.AllocateAndFill(values.GetNumberOfValues(), 1);
    }
    axis.Used = FindFiniteRanges(values)[0];
    Invoke(AppendBin{ {}, axis.Used.Min / 2, HalveBin(axis.Used, axis.Bins), axis.Bins }, values, keys);
  }

  cont::Algorithm::Sort(keys);
  const ArrayHandle<Id> starts = FindFlagged(FlagFirstOfKeys(keys));
  DataSet result;
  for (const Axis& axis : Axes)
  {
    combinations /= axis.Bins;
    result.AddField(result.MakeUnusedName(axis.Name, Association::WholeDataSet), Association::WholeDataSet,
                    Compute<Id>(ReadBinOfRow{ {}, combinations, axis.Bins }, starts, keys));
  }
  const ArrayHandle<Id> frequencies = Compute<Id>(CountRow{ {}, keys.GetNumberOfValues() },
                                                  ArrayHandleIndex(starts.GetNumberOfValues()), starts);
  AddNewField(result, { GetOutputFieldName(), Association::WholeDataSet, frequencies });
  return result;
}

} // namespace vtkmlike::filter::density_estimate
