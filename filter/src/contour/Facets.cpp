#include "Facets.h"
#include "../Corners.h"
#include "../Ghosts.h"
#include "../GridAxes.h"
#include "../Join.h"

namespace vtkmlike::filter::internal
{

namespace
{

VTKMLIKE_INLINE UInt8 MarkOf(Float64 value, Float64 level)
{
  return value == level ? UInt8{ 1 } : UInt8{ value > level ? AboveMark : BelowMark };
}

/// Marks that are stored, or if none are, found from the values of one surface's function.
struct PointMarks
{
  ArrayPortalBasic<const UInt8> Stored;
  ArrayPortalAny<Float64> Values;
  Float64 Level;

  VTKMLIKE_INLINE UInt8 operator()(Id point) const
  {
    return Stored.GetNumberOfValues() > 0 ? Stored.Get(point) : MarkOf(Values.Get(point), Level);
  }
};

/// The ExecObject that becomes a PointMarks.
struct Marking : cont::ExecutionObjectBase
{
  ArrayHandle<UInt8> Stored;
  UnknownArrayHandle Values = Stored;
  Float64 Level = 0;

  PointMarks PrepareForExecution(cont::DeviceAdapterId device, cont::Token& token) const
  {
    return { Stored.PrepareForInput(device, token), PrepareAs<Float64>(Values, device, token), Level };
  }
};

struct MarkPoint : OneForm<WorkletMapField>
{
  using ControlSignature = void(AsScalar<FieldIn>, FieldOut);
  Float64 Level;

  VTKMLIKE_EXEC void operator()(Float64 value, UInt8& mark) const { mark = MarkOf(value, Level); }
};

/// A cell may have a facet if it has as many points on the surfaces as it has dimensions.
struct LookAtMarks : WorkletVisitCellsWithPoints
{
  using ControlSignature = void(CellSetIn, FieldInPoint, FieldOut mayHaveFacet, FieldOut isNear);
  using ExecutionSignature = void(CellShape, _2, _3, _4);
  using FastCells = List<CellShapeTagTetra>;

  VTKMLIKE_EXEC void operator()(auto shape, const auto& marks, UInt8& mayHaveFacet, UInt8& isNear) const
  {
    int all = 0;
    IdComponent touching = 0;
    for (IdComponent i = 0; i < marks.GetNumberOfComponents(); ++i)
    {
      all |= marks[i];
      touching += (marks[i] & OnMarks) != 0 ? 1 : 0;
    }
    isNear = touching > 0 || all == (AboveMark | BelowMark);
    mayHaveFacet = touching > 0 && touching >= DimensionOf(shape.Id);
  }
};

/// The number that a face on a volume's side has in its hexahedron.
VTKMLIKE_INLINE IdComponent NumberOfFace(const VolumeSides::Face& face)
{
  return (face.IsHigh ? IdComponent3(1, 2, 5) : IdComponent3(3, 0, 4))[face.Axis];
}

struct IsSideOnLevel : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, ExecObject, FieldOut);
  VolumeSides Sides;

  VTKMLIKE_EXEC void operator()(Id index, const PointMarks& marks, UInt8& isOn) const
  {
    const VolumeSides::Face face = Sides.Locate(index);
    isOn = 1;
    for (IdComponent i = 0; i < 4 && isOn != 0; ++i)
    {
      const Id3 corner = face.Cell + CornerOffset(FacePoint(CELL_SHAPE_HEXAHEDRON, NumberOfFace(face), i));
      isOn = (marks(Dot(corner, DenseStrides(Sides.Cells + 1))) & OnMarks) != 0;
    }
  }
};

VTKMLIKE_INLINE bool IsCellBelow(const PointMarks& marks, const AnyIds& ids)
{
  bool isBelow = false;
  bool isApart = false;
  for (IdComponent i = 0; i < ids.Count; ++i)
  {
    const UInt8 mark = marks(ids[i]);
    isBelow = isBelow || (mark & BelowMark) != 0;
    isApart = isApart || mark == 0;
  }
  return isBelow && !isApart;
}

/// Its items are cells, or if there are `Sides`, their faces.
struct ListFacets : WorkletMapField
{
  using ControlSignature =
    void(FieldIn, WholeCellSetIn<>, AsPoint<WholeArrayIn>, ExecObject, WholeArrayIn, CellsOut);
  VolumeSides Sides;

  /// Writes the ring of `size` points if they lie on one surface. A collapsed cell repeats some, and those
  /// are left out.
  VTKMLIKE_INLINE static bool Offer(Id cell,
                                    IdComponent dimension,
                                    IdComponent size,
                                    const auto& at,
                                    const PointMarks& marks,
                                    exec::CellWriter& writer)
  {
    const auto isNew = [&](IdComponent i)
    { return dimension == 2 ? at(i) != at((i + 1) % size) : i == 0 || at(i) != at(i - 1); };
    int shared = OnMarks;
    IdComponent count = 0;
    for (IdComponent i = 0; i < size; ++i)
    {
      shared &= marks(at(i));
      count += isNew(i) ? 1 : 0;
    }
    if (shared != 0 && count > dimension)
    {
      const UInt8 shapes[] = { CELL_SHAPE_VERTEX, CELL_SHAPE_POLY_LINE, CELL_SHAPE_POLYGON };
      writer.Begin(shapes[dimension], cell);
      for (IdComponent i = 0; i < size; ++i)
      {
        if (isNew(i))
        {
          writer.Add(at(i));
        }
      }
    }
    return shared != 0;
  }

  VTKMLIKE_EXEC void operator()(Id item,
                                const AnyCells& cells,
                                const AnyPoints& points,
                                const PointMarks& marks,
                                const Classes& classes,
                                exec::CellWriter& writer) const
  {
    const IdComponent only = Sides.Cells[0] > 0 ? NumberOfFace(Sides.Locate(item)) : -1;
    const Id cell = only >= 0 ? Dot(Sides.Locate(item).Cell, DenseStrides(Sides.Cells)) : item;
    const UInt8 shape = cells.GetCellShape(cell).Id;
    const AnyIds ids = cells.GetIndices(cell);
    const IdComponent dimension = DimensionOf(shape);
    const auto own = [&](IdComponent i) { return ids[i]; };
    if (IsHidden(classes, cell) || (dimension < 3 && Offer(cell, dimension, ids.Count, own, marks, writer)))
    {
      return;
    }
    // A solid's faces wind outwards, and a flat cell is on the left of its edges.
    const bool isBelow = IsCellBelow(marks, ids);
    const bool turns = dimension == 3 ? isBelow == (SignedVolume(shape, points, ids) < 0) : isBelow;
    const IdComponent sides =
      dimension == 3 ? CountFaces(shape) : (dimension == 2 ? ids.Count : 2 * dimension);
    for (IdComponent side = Max(only, 0); side < (only >= 0 ? only + 1 : sides); ++side)
    {
      const IdComponent size = dimension == 3 ? CountFacePoints(shape, side) : dimension;
      const auto at = [&](IdComponent i)
      {
        i = turns ? size - 1 - i : i;
        return ids[dimension == 3 ? FacePoint(shape, side, i)
                                  : (dimension == 2 ? (side + i) % ids.Count : side * (ids.Count - 1))];
      };
      Offer(cell, dimension - 1, size, at, marks, writer);
    }
  }
};

struct KeyOfFacet : OneForm<WorkletVisitCellsWithPoints>
{
  using ControlSignature = void(
    CellSetIn facets, AsVector<FieldInPoint>, FieldInCell source, WholeCellSetIn<>, ExecObject, FieldOut);
  using ExecutionSignature = _6(CellShape, _2, _3, _4, _5);

  VTKMLIKE_EXEC Id operator()(CellShapeTagGeneric shape,
                              const auto& corners,
                              Id cell,
                              const AnyCells& cells,
                              const PointMarks& marks) const
  {
    // A sum, so that the order of the points does not matter.
    UInt64 sum = 0;
    for (IdComponent i = 0; i < corners.GetNumberOfComponents(); ++i)
    {
      // Adding zero makes -0 into 0.
      const Vec3f_64 point = corners[i] + 0.0;
      UInt64 hash = 1;
      for (IdComponent axis = 0; axis < 3; ++axis)
      {
        hash = MixBits(hash ^ __builtin_bit_cast(UInt64, point[axis]));
      }
      sum += hash;
    }
    const bool isWhole = DimensionOf(cells.GetCellShape(cell).Id) == DimensionOf(shape.Id);
    return static_cast<Id>(sum >> 3 << 2) +
      (isWhole ? 2 : (IsCellBelow(marks, cells.GetIndices(cell)) ? 0 : 1));
  }
};

/// It is given a facet's place among the different keys, which are in order.
struct IsChosenFacet : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, WholeArrayIn, FieldOut);
  int LowestRank;

  VTKMLIKE_EXEC void operator()(Id place, const auto& keys, UInt8& isChosen) const
  {
    isChosen =
      (keys.Get(place) & 3) >= LowestRank && (place == 0 || keys.Get(place - 1) >> 2 != keys.Get(place) >> 2);
  }
};

struct SplitFacet : WorkletVisitCellsWithPoints
{
  using ControlSignature = void(CellSetIn, FieldInCell source, CellsOut);
  using ExecutionSignature = void(CellShape, PointIndices, _2, _3);
  bool Flips;

  VTKMLIKE_EXEC void operator()(CellShapeTagGeneric shape,
                                const AnyIds& ids,
                                Id source,
                                exec::CellWriter& writer) const
  {
    const IdComponent dimension = DimensionOf(shape.Id);
    for (IdComponent i = dimension; i < ids.Count; ++i)
    {
      writer.Begin(SimplexShape(dimension), source);
      if (dimension == 2)
      {
        writer.Add(ids[0]);
      }
      for (IdComponent k = Min(dimension, 1); k >= 0; --k)
      {
        writer.Add(ids[i - (Flips && dimension == 2 ? 1 - k : k)]);
      }
    }
  }
};

Facets ListAndKey(const CutInput& input,
                  const ArrayHandle<Id>& listed,
                  const VolumeSides& sides,
                  const Marking& marks)
{
  if (listed.GetNumberOfValues() == 0)
  {
    // With braces, GCC 12 would destroy the inner members twice if a later one's constructor threw.
    return Facets();
  }
  const Id points = input.Cells.GetNumberOfPoints();
  const MadeCells found = MakeCells(points, CELL_SHAPE_EMPTY, ListFacets{ {}, sides }, listed, input.Cells,
                                    input.Coordinates, marks, input.Classes);
  const auto keys =
    Compute<Id>(KeyOfFacet{}, found.Over(points), input.Coordinates, found.Sources, input.Cells, marks);
  return { found, keys };
}

} // namespace

Facets FindFacets(CutInput& input, const ArrayHandle<UInt8>& marks)
{
  const ArrayHandle<UInt8> mayHaveFacet;
  input.Near = FindWhere(LookAtMarks{}, input.Cells, marks, mayHaveFacet);
  return ListAndKey(input, FindFlagged(mayHaveFacet), { 0 }, { {}, marks });
}

Facets FindOpenFacets(CutInput& input)
{
  if (!IsVolume(input.Cells) || input.Classes.GetNumberOfValues() > 0)
  {
    return FindFacets(input, Compute<UInt8>(MarkPoint{ {}, input.Level }, input.Values));
  }
  const Marking marks{ {}, {}, input.Values, input.Level };
  const VolumeSides sides{ input.Cells.GetData().GetCellDimensions() };
  return ListAndKey(input, FindWhere(IsSideOnLevel{ {}, sides }, ArrayHandleIndex(sides.Count()), marks),
                    sides, marks);
}

Cut ChooseFacets(const CutInput& input, const Facets& facets, const ArrayHandle<Id>& foreign, int lowestRank)
{
  IdArray places = Concatenate({ facets.Keys, foreign }).AsArrayHandle<ArrayHandle<Id>>();
  const ArrayHandle<Id> keys = NumberKeys(places);
  places.Allocate(facets.Keys.GetNumberOfValues(), CopyFlag::On);
  const ArrayHandle<Id> chosen = FindWhere(IsChosenFacet{ {}, lowestRank }, places, keys);
  const cont::CellSet cells = SelectCells(facets.Cells.Over(0), chosen);
  const Id points = input.Cells.GetNumberOfPoints();
  Cut cut;
  cut.Cells = MakeCells(points, SimplexOfAll(FindDimensions(cells), 0), SplitFacet{ {}, input.Flips }, cells,
                        Pick(facets.Cells.Sources, chosen));
  cut.Kept = DropUnusedPoints(cut.Cells.Data.Connectivity, points);
  const auto picked = PickPoints(cut, CountUp(cut.CountPoints()));
  return { cut.Cells, picked };
}

} // namespace vtkmlike::filter::internal
