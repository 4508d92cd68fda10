#include "../BuildCells.h"
#include "../Expand.h"
#include "../FieldMaps.h"
#include "../PointBits.h"
#include <vtkmlike/filter/entity_extraction/Threshold.h>

namespace vtkmlike::filter::entity_extraction
{

using namespace filter::internal;

namespace
{

/// Counts each word's cells, and once they have their places, lists them.
struct ChooseInWord
{
  static constexpr int Parts = 1;

  PointBits Bits;
  bool NeedsAll;
  bool IsInverted;
  Id* Chosen = nullptr;

  VTKMLIKE_INLINE UInt32 Choose(Id word, const Id3& at) const
  {
    const PointBits::Corners corners = Bits.GetCorners(word, at);
    return (NeedsAll ? corners.All() : corners.Any()) ^ (IsInverted ? corners.Exist : 0);
  }

  VTKMLIKE_EXEC UInt8 operator()(Id word) const
  {
    return static_cast<UInt8>(CountSetBits(Choose(word, Bits.Locate(word))));
  }

  template <typename Add>
  VTKMLIKE_INLINE void List(Id word, const Add& add) const
  {
    const Id3 at = Bits.Locate(word);
    const Id first = Bits.GetFirstCell(at);
    ForEachBit(Choose(word, at), [&](int bit) { add(first + bit); });
  }

  VTKMLIKE_INLINE void Make(Id index, Id cell, int) const { Chosen[index] = cell; }
};

struct TestValue
{
  AnyScalars Values;
  Range Limits;
  /// The verdict on the earlier components, if there are any.
  const UInt8* Earlier;
  bool NeedsAll;

  VTKMLIKE_EXEC UInt8 operator()(Id index) const
  {
    const bool isIn = Limits.Contains(Values.Get(index));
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

  ArrayHandle<Id> chosen;
  if (IsVolume(cells) && field.IsPointField() && components.size() == 1)
  {
    ChooseInWord choose{ MarkPoints(launch, components[0], cells.GetData().Points, LowerThreshold,
                                    UpperThreshold),
                         AllInRange, Invert };
    const Id words = choose.Bits.GetCount();
    const ArrayHandle<Id> starts;
    choose.Chosen = Write(launch, chosen, ToOffsets(launch, Tabulate(launch, words, choose), starts));
    Expand(launch, words, Read(launch, starts), choose);
  }
  else
  {
    const UInt8* isIn = nullptr;
    for (const AnyScalars& component : components)
    {
      isIn =
        Read(launch,
             Tabulate(launch, field.GetNumberOfValues(),
                      TestValue{ component, { LowerThreshold, UpperThreshold }, isIn, Tested == Test::All }));
    }
    chosen = FindFlagged(
      launch,
      Tabulate(launch, cells.GetNumberOfCells(),
               TestCell{ ReadCells(launch, cells), isIn, field.IsPointField(), AllInRange, Invert }));
  }
  return CreateResult(input, CopyCells(launch, cells, chosen).Over(input.GetNumberOfPoints()),
                      MapFields{ launch, chosen });
}

} // namespace vtkmlike::filter::entity_extraction
