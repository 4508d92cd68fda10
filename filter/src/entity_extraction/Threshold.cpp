#include "../BuildCells.h"
#include "../Expand.h"
#include "../FieldMaps.h"
#include "../Ghosts.h"
#include "../PointBits.h"
#include "../TypedBound.h"
#include <vtkmlike/filter/entity_extraction/Threshold.h>

namespace vtkmlike::filter::entity_extraction
{

using namespace filter::internal;

namespace
{

/// Gives a word's number of chosen cells.
struct ChooseInWord
{
  PointBits Bits;
  bool NeedsAll;
  bool IsInverted;

  VTKMLIKE_INLINE UInt32 Choose(Id word, const PointBits::Position& at) const
  {
    const PointBits::Corners corners = Bits.GetCorners(word, at);
    return (NeedsAll ? corners.All() : corners.Any()) ^ (IsInverted ? corners.Exist : 0);
  }

  VTKMLIKE_INLINE int operator()(Id word) const { return CountSetBits(Choose(word, Bits.Locate(word))); }
};

/// An entry is a cell's bit.
struct WriteChosen : ChooseInWord
{
  struct Context
  {
    Id FirstPoint;
    Id FirstCell;
  };

  WordStarts Starts;
  Id3 Strides;
  Hexahedron* Cells;
  /// It may be null.
  Id* Sources;

  VTKMLIKE_INLINE void List(Id word, Context& context, const auto& add) const
  {
    const PointBits::Position at = Bits.Locate(word);
    context = { Bits.GetFirstPoint(at), Bits.GetFirstCell(at) };
    ForEachBit(Choose(word, at), add);
  }

  VTKMLIKE_INLINE void Make(const Context& context, UInt32 bit, const auto& store) const
  {
    store(Cells,
          Hexahedron::FromEdges(
            [&](UInt32 row)
            { return context.FirstPoint + bit + row % 2 * Strides[1] + row / 2 * Strides[2]; }));
    if (Sources != nullptr)
    {
      store(Sources, context.FirstCell + bit);
    }
  }
};

NewCells ChooseInVolume(Launch& launch, const ChooseInWord& choose, bool needsSources)
{
  const auto [starts] = Tally<1>(launch, choose.Bits.GetCount(), choose);
  const ArrayHandle<Id> ids;
  const ArrayHandle<Id> sources;
  Expand(launch,
         WriteChosen{ choose, starts, DenseStrides(choose.Bits.Points),
                      reinterpret_cast<Hexahedron*>(Write(launch, ids, 8 * starts.Total)),
                      needsSources ? Write(launch, sources, starts.Total) : nullptr });
  return { SingleTypeData(0, CELL_SHAPE_HEXAHEDRON, 8, ids), sources };
}

struct TestValue
{
  AnyScalars Values;
  TypedRange Limits;
  /// The verdict on the earlier components, if there are any.
  const UInt8* Earlier;
  bool NeedsAll;

  VTKMLIKE_EXEC UInt8 operator()(Id index) const
  {
    const bool isIn = Limits.Contains(Values, index);
    return Earlier == nullptr || (Earlier[index] != 0) == NeedsAll ? isIn : !NeedsAll;
  }
};

struct TestCell
{
  AnyCells Cells;
  const UInt8* IsIn;
  bool IsOfPoints;
  bool NeedsAll;
  bool IsInverted;

  VTKMLIKE_EXEC UInt8 operator()(Id cell) const
  {
    if (!IsOfPoints)
    {
      return (IsIn[cell] != 0) != IsInverted;
    }
    const AnyIds ids = Cells.GetIndices(cell);
    IdComponent count = 0;
    for (IdComponent i = 0; i < ids.Count; ++i)
    {
      count += IsIn[ids[i]];
    }
    return (count > 0 && (!NeedsAll || count == ids.Count)) != IsInverted;
  }
};

} // namespace

DataSet Threshold::DoExecute(const DataSet& input)
{
  const cont::Field& field = GetFieldFromDataSet(input).IsCellField()
    ? GetFieldFromDataSet(input)
    : RequireField(input, Association::Points, 0);
  const cont::UnknownCellSet& cells = input.GetCellSet();
  FilterLaunch launch("Threshold");
  std::vector<AnyScalars> components = ReadComponents(launch, field.GetData());
  if (Tested == Test::One)
  {
    if (Component < 0 || Component >= std::ssize(components))
    {
      throw cont::ErrorFilterExecution("The field \"" + field.GetName() + "\" has no component " +
                                       std::to_string(Component) +
                                       ". The fields are: " + input.DescribeFields() + ".");
    }
    components.assign(1, AnyScalars(components[static_cast<std::size_t>(Component)]));
  }

  const TypedRange limits(LowerThreshold, UpperThreshold, components[0].Type);
  NewCells chosen;
  if (IsVolume(cells) && field.IsPointField() && components.size() == 1 && !limits.IsWide())
  {
    const PointBits bits =
      MarkPoints(launch, components[0], cells.GetData().Points, limits.Low.Value, limits.High.Value);
    chosen = ChooseInVolume(launch, { bits, AllInRange, Invert }, NeedsSources(*this, input));
  }
  else
  {
    const UInt8* isIn = nullptr;
    for (const AnyScalars& component : components)
    {
      isIn = Read(launch,
                  Tabulate(launch, field.GetNumberOfValues(),
                           TestValue{ component, limits, isIn, Tested == Test::All }));
    }
    const TestCell test{ ReadCells(launch, cells), isIn, field.IsPointField(), AllInRange, Invert };
    chosen = CopyCells(launch, cells, FindFlagged(launch, Tabulate(launch, cells.GetNumberOfCells(), test)));
  }
  DropHidden(chosen, cont::ClassifyCells(input));
  if (input.GetNumberOfCoordinateSystems() > 0)
  {
    TurnRightWayOut(cells, GetCoordinates(input), chosen);
  }
  return CreateResult(input, chosen.Over(input.GetNumberOfPoints()), MapFields{ launch, chosen.Sources });
}

} // namespace vtkmlike::filter::entity_extraction
