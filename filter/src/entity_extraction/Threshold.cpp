#include "../FieldMaps.h"
#include "../Ghosts.h"
#include "../TypedBound.h"
#include "../volume/Volume.h"
#include <vtkmlike/filter/entity_extraction/Threshold.h>

namespace vtkmlike::filter::entity_extraction
{

using namespace filter::internal;

namespace
{

/// Tests one component. `earlier` is the verdict on those before it, and is empty for the first.
struct TestValue : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, AsScalar<WholeArrayIn>, WholeArrayIn earlier, FieldOut);
  TypedRange Limits;
  bool NeedsAll;
  bool IsInverted;

  VTKMLIKE_EXEC void operator()(Id index, const AnyScalars& values, const auto& earlier, UInt8& isIn) const
  {
    const bool isOpen = earlier.GetNumberOfValues() == 0 || (earlier.Get(index) != 0) == NeedsAll;
    isIn = (isOpen ? Limits.Contains(values, index) : !NeedsAll) != IsInverted;
  }
};

struct TestCell : WorkletVisitCellsWithPoints
{
  using ControlSignature = void(CellSetIn, FieldInPoint, FieldOut);
  using ExecutionSignature = _3(_2);
  using FastCells = List<CellShapeTagTetra, cont::CellSetStructured<3>>;
  bool NeedsAll;
  bool IsInverted;

  VTKMLIKE_EXEC bool operator()(const auto& isIn) const
  {
    IdComponent count = 0;
    for (IdComponent i = 0; i < isIn.GetNumberOfComponents(); ++i)
    {
      count += isIn[i];
    }
    return (count > 0 && (!NeedsAll || count == isIn.GetNumberOfComponents())) != IsInverted;
  }
};

} // namespace

DataSet Threshold::DoExecute(const DataSet& input)
{
  const cont::Field& field = GetFieldFromDataSet(input).IsCellField()
    ? GetFieldFromDataSet(input)
    : RequireField(input, Association::Points, 0);
  const cont::UnknownCellSet& cells = input.GetCellSet();
  const UnknownArrayHandle& values = field.GetData();
  const IdComponent first = Tested == Test::One ? Component : 0;
  if (first < 0 || first >= values.GetNumberOfComponentsFlat())
  {
    throw cont::ErrorFilterExecution("The field \"" + field.GetName() + "\" has no component " +
                                     std::to_string(Component) +
                                     ". The fields are: " + input.DescribeFields() + ".");
  }
  const IdComponent last = Tested == Test::One ? first : values.GetNumberOfComponentsFlat() - 1;
  const TypedRange limits(LowerThreshold, UpperThreshold, values.GetErased().Scalar);

  MadeCells chosen;
  if (IsVolume(cells) && field.IsPointField() && first == last && !limits.IsWide())
  {
    chosen = ThresholdVolume(cells, GetComponent(values, first),
                             { limits.Low.Value, limits.High.Value, AllInRange, Invert },
                             NeedsSources(*this, input));
  }
  else
  {
    ArrayHandle<UInt8> isIn;
    for (IdComponent component = first; component <= last; ++component)
    {
      const TestValue test{
        {}, limits, Tested == Test::All, Invert && field.IsCellField() && component == last
      };
      isIn = Compute<UInt8>(test, ArrayHandleIndex(field.GetNumberOfValues()),
                            GetComponent(values, component), isIn);
    }
    chosen = TakeCells(cells,
                       field.IsCellField() ? FindFlagged(isIn)
                                           : FindWhere(TestCell{ {}, AllInRange, Invert }, cells, isIn));
  }
  DropHidden(chosen, cont::ClassifyCells(input));
  TurnRightWayOut(cells, FindCoordinates(input, GetActiveCoordinateSystemIndex()), chosen);
  return CreateResult(input, chosen.Over(input.GetNumberOfPoints()), MapFields{ chosen.Sources });
}

} // namespace vtkmlike::filter::entity_extraction
