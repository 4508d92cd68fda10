// A row's key is 1 more than the number whose digits are its bins, or 0 if a value is not finite. Few
// possible keys are counted in a plain histogram. Otherwise they are sorted, which takes the same memory for
// any number of bins.
#include "../SortedKeys.h"
#include <vtkmlike/cont/Algorithm.h>
#include <vtkmlike/filter/density_estimate/Histogram.h>
#include <vtkmlike/filter/density_estimate/NDHistogram.h>
#include <vtkmlike/filter/internal/AnyAlgorithms.h>
#include <vtkmlike/filter/internal/Counted.h>

namespace vtkmlike::filter::density_estimate
{

using namespace filter::internal;

namespace
{

/// How a field is divided. It holds halves, since the difference of two doubles can overflow.
struct Binning
{
  Float64 HalfLow;
  Float64 HalfDelta;
  Id Bins;
};

/// `Whole` is an integer that holds any key.
template <typename Whole, typename Types>
struct AppendBin : WorkletMapField
{
  using ControlSignature = void(AsScalar<FieldIn>, FieldInOut key);
  using FastTypes = Types;
  static constexpr bool IsComputeBound = true;
  Binning Scale;

  template <typename Key>
  VTKMLIKE_EXEC void operator()(Float64 value, Key& key) const
  {
    const auto bins = static_cast<Whole>(Scale.Bins);
    const Float64 place = Scale.HalfDelta > 0 ? (value / 2 - Scale.HalfLow) / Scale.HalfDelta : 0;
    const Float64 above = place > 0 ? place : 0;
    const auto end = static_cast<Float64>(bins);
    const Whole bin = Min(static_cast<Whole>(above < end ? above : end), bins - 1);
    key = static_cast<Key>(key > 0 && value - value == 0 ? (key - 1) * bins + bin + 1 : 0);
  }
};

struct ReadBinOfKey : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, FieldOut);
  /// The number of combinations of the later fields' bins.
  Id Stride;
  Id Bins;

  VTKMLIKE_EXEC void operator()(Id number, Id& bin) const { bin = number / Stride % Bins; }
};

struct NumberRow : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn start, WholeArrayIn keys, FieldOut);

  VTKMLIKE_EXEC void operator()(Id start, const auto& keys, Id& number) const
  {
    number = keys.Get(start) - 1;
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

/// The combinations that occur, in ascending order, and how often.
struct FilledRows
{
  ArrayHandle<Id> Numbers;
  ArrayHandle<Id> Frequencies;
};

FilledRows CountKeys(const ArrayHandle<UInt16>& keys, Id combinations)
{
  DataSet alone;
  alone.AddField("keys", cont::Field::Association::WholeDataSet, keys);
  Histogram histogram;
  histogram.SetActiveField("keys");
  histogram.SetNumberOfBins(combinations);
  histogram.SetRange(Range(0.5, static_cast<Float64>(combinations) + 0.5));
  const auto counts = histogram.Execute(alone).GetField(0).GetData().AsArrayHandle<ArrayHandle<Id>>();
  FilledRows rows;
  rows.Numbers = any::FindNonzero(counts).AsArrayHandle<ArrayHandle<Id>>();
  rows.Frequencies = Pick(counts, rows.Numbers);
  return rows;
}

FilledRows SortKeys(const ArrayHandle<Id>& keys)
{
  cont::Algorithm::Sort(keys);
  const ArrayHandle<Id> starts = FindFlagged(FlagFirstOfKeys(keys));
  FilledRows rows;
  rows.Numbers = Compute<Id>(NumberRow{}, starts, keys);
  rows.Frequencies = Compute<Id>(CountRow{ {}, keys.GetNumberOfValues() },
                                 ArrayHandleIndex(starts.GetNumberOfValues()), starts);
  return rows;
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
  Id combinations = 1;
  for (const Axis& axis : Axes)
  {
    if (axis.Bins < 1 || axis.Bins > (Id{ 1 } << 62) / combinations)
    {
      throw cont::ErrorFilterExecution(
        "NDHistogram needs at least one bin for each field and at most 2^62 in all, so \"" + axis.Name +
        "\" cannot have " + std::to_string(axis.Bins) + ".");
    }
    combinations *= axis.Bins;
  }
  const bool areFew = combinations <= std::numeric_limits<UInt16>::max();
  const cont::Field& first = input.GetField(Axes[0].Name);
  const ArrayHandle<UInt16> shortKeys;
  const ArrayHandle<Id> keys;
  for (Axis& axis : Axes)
  {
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
      shortKeys.AllocateAndFill(areFew ? values.GetNumberOfValues() : 0, 1);
      keys.AllocateAndFill(areFew ? 0 : values.GetNumberOfValues(), 1);
    }
    axis.Used = FindFiniteRanges(values)[0];
    const Binning scale{ axis.Used.Min / 2, HalveBin(axis.Used, axis.Bins), axis.Bins };
    if (areFew)
    {
      Invoke(AppendBin<Int32, ImageTypes>{ {}, scale }, values, shortKeys);
    }
    else
    {
      Invoke(AppendBin<Id, List<>>{ {}, scale }, values, keys);
    }
  }

  const FilledRows rows = areFew ? CountKeys(shortKeys, combinations) : SortKeys(keys);
  DataSet result;
  for (const Axis& axis : Axes)
  {
    combinations /= axis.Bins;
    result.AddField(result.MakeUnusedName(axis.Name, Association::WholeDataSet), Association::WholeDataSet,
                    Compute<Id>(ReadBinOfKey{ {}, combinations, axis.Bins }, rows.Numbers));
  }
  AddNewField(result, { GetOutputFieldName(), Association::WholeDataSet, rows.Frequencies });
  return result;
}

} // namespace vtkmlike::filter::density_estimate
