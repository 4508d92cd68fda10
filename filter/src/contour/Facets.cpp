#include "Facets.h"
#include "../Join.h"
#include <vtkmlike/CellClassification.h>

#include <cstring>

namespace vtkmlike::filter::internal
{

namespace
{

struct IsNearSurface
{
  AnyCells Cells;
  const UInt8* Marks;

  VTKMLIKE_EXEC UInt8 operator()(Id cell) const
  {
    const auto isNear = [&](UInt8, const AnyIds& ids)
    {
      int marks = 0;
      for (IdComponent i = 0; i < ids.Count; ++i)
      {
        marks |= Marks[ids[i]];
      }
      return (marks & OnMarks) != 0 || marks == (AboveMark | BelowMark);
    };
    return Favoring<CELL_SHAPE_TETRA>(Cells.GetCellShape(cell).Id, Cells.GetIndices(cell), isNear);
  }
};

/// The faces on the six sides of a structured volume.
struct OuterFaces
{
  Id3 Cells;
  PointMarks Marks;

  VTKMLIKE_INLINE Id CountAcross(IdComponent axis) const
  {
    return Cells[(axis + 1) % 3] * Cells[(axis + 2) % 3];
  }
  Id Count() const { return 2 * (CountAcross(0) + CountAcross(1) + CountAcross(2)); }

  /// Its cell's place, and its number in that cell.
  VTKMLIKE_INLINE IdComponent Locate(Id index, Id3& place) const
  {
    IdComponent axis = 0;
    for (; index >= 2 * CountAcross(axis); ++axis)
    {
      index -= 2 * CountAcross(axis);
    }
    const Id3 on = Unflatten(index, Cells[(axis + 1) % 3], Cells[(axis + 2) % 3]);
    place[(axis + 1) % 3] = on[0];
    place[(axis + 2) % 3] = on[1];
    place[axis] = on[2] * (Cells[axis] - 1);
    const IdComponent3 faces = on[2] == 0 ? IdComponent3(3, 0, 4) : IdComponent3(1, 2, 5);
    return faces[axis];
  }

  /// Whether it is on the level.
  VTKMLIKE_EXEC UInt8 operator()(Id index) const
  {
    Id3 place(0);
    const IdComponent face = Locate(index, place);
    bool isOn = true;
    for (IdComponent i = 0; i < 4 && isOn; ++i)
    {
      const Id3 corner = place + CornerOffset(FacePoint(CELL_SHAPE_HEXAHEDRON, face, i));
      isOn = (Marks(Dot(corner, DenseStrides(Cells + 1))) & OnMarks) != 0;
    }
    return isOn;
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

/// A cell needs as many points on the surfaces as it has dimensions.
struct MayHaveFacet
{
  AnyCells Cells;
  const UInt8* Marks;
  const Id* Near;

  VTKMLIKE_EXEC UInt8 operator()(Id index) const
  {
    const AnyIds ids = Cells.GetIndices(Near[index]);
    IdComponent touching = 0;
    for (IdComponent i = 0; i < ids.Count; ++i)
    {
      touching += (Marks[ids[i]] & OnMarks) != 0 ? 1 : 0;
    }
    return touching >= DimensionOf(Cells.GetCellShape(Near[index]).Id);
  }
};

struct ListFacets
{
  AnyCells Cells;
  AnyPoints Points;
  /// Cells, or if there are Outer faces, those.
  const Id* Listed;
  Id3 Outer;
  PointMarks Marks;
  /// It may be null.
  const UInt8* Classes;

  /// Writes the ring of `size` points if they lie on one surface. A collapsed cell repeats some, and those
  /// are left out.
  template <typename PointAt>
  VTKMLIKE_INLINE bool Offer(
    Id cell, IdComponent dimension, IdComponent size, const PointAt& at, CellWriter& writer) const
  {
    const auto isNew = [&](IdComponent i)
    { return dimension == 2 ? at(i) != at((i + 1) % size) : i == 0 || at(i) != at(i - 1); };
    int shared = OnMarks;
    IdComponent count = 0;
    for (IdComponent i = 0; i < size; ++i)
    {
      shared &= Marks(at(i));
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

  VTKMLIKE_EXEC void operator()(Id item, CellWriter& writer) const
  {
    Id3 place(0);
    const IdComponent only = Outer[0] > 0 ? OuterFaces{ Outer, Marks }.Locate(Listed[item], place) : -1;
    const Id cell = only >= 0 ? Dot(place, DenseStrides(Outer)) : Listed[item];
    const UInt8 shape = Cells.GetCellShape(cell).Id;
    const AnyIds ids = Cells.GetIndices(cell);
    const IdComponent dimension = DimensionOf(shape);
    if ((Classes != nullptr && Classes[cell] == CellClassification::Hidden) ||
        (dimension < 3 &&
         Offer(
           cell, dimension, ids.Count, [&](IdComponent i) { return ids[i]; }, writer)))
    {
      return;
    }
    // A solid's faces wind outwards, and a flat cell is on the left of its edges.
    const bool isBelow = IsCellBelow(Marks, ids);
    const bool turns = dimension == 3 ? isBelow == (SignedVolume(shape, Points, ids) < 0) : isBelow;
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
      Offer(cell, dimension - 1, size, at, writer);
    }
  }
};

struct KeyOfFacet
{
  AnyCells Facets;
  const Id* Sources;
  AnyCells Cells;
  AnyPoints Points;
  PointMarks Marks;

  VTKMLIKE_EXEC Id operator()(Id facet) const
  {
    // A sum, so that the order of the points does not matter.
    UInt64 sum = 0;
    const AnyIds ids = Facets.GetIndices(facet);
    for (IdComponent i = 0; i < ids.Count; ++i)
    {
      // Adding zero makes -0 into 0.
      const Vec3f_64 point = Points.Get(ids[i]) + 0.0;
      UInt64 hash = 1;
      for (IdComponent axis = 0; axis < 3; ++axis)
      {
        UInt64 bits = 0;
        std::memcpy(&bits, &point[axis], sizeof(bits));
        hash = MixBits(hash ^ bits);
      }
      sum += hash;
    }
    const Id cell = Sources[facet];
    const bool isWhole =
      DimensionOf(Cells.GetCellShape(cell).Id) == DimensionOf(Facets.GetCellShape(facet).Id);
    return static_cast<Id>(sum >> 3 << 2) +
      (isWhole ? 2 : (IsCellBelow(Marks, Cells.GetIndices(cell)) ? 0 : 1));
  }
};

struct IsChosenFacet
{
  /// The different keys in order, and each facet's place among them.
  const Id* Keys;
  const Id* Places;
  int LowestRank;

  VTKMLIKE_EXEC UInt8 operator()(Id facet) const
  {
    const Id* const key = Keys + Places[facet];
    return (*key & 3) >= LowestRank && (key == Keys || key[-1] >> 2 != *key >> 2);
  }
};

struct SplitFacet
{
  AnyCells Facets;
  const Id* Chosen;
  const Id* Sources;
  bool Flips;

  VTKMLIKE_EXEC void operator()(Id item, CellWriter& writer) const
  {
    const Id facet = Chosen[item];
    const AnyIds ids = Facets.GetIndices(facet);
    const IdComponent dimension = DimensionOf(Facets.GetCellShape(facet).Id);
    for (IdComponent i = dimension; i < ids.Count; ++i)
    {
      writer.Begin(SimplexShape(dimension), Sources[facet]);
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

struct AtOwnPoint
{
  VTKMLIKE_EXEC EdgePoint operator()(Id point) const { return { point, point, 0 }; }
};

Facets ListAndKey(Launch& launch,
                  const CutInput& input,
                  const ArrayHandle<Id>& listed,
                  const Id3& outer,
                  const PointMarks& marks)
{
  if (listed.GetNumberOfValues() == 0)
  {
    return {};
  }
  const ListFacets list{ ReadCells(launch, input.Cells),
                         ReadPoints(launch, input.Coordinates),
                         Read(launch, listed),
                         outer,
                         marks,
                         ReadOrNull(launch, input.Classes) };
  const NewCells found = BuildCells(launch, listed.GetNumberOfValues(), list);
  return { found,
           Tabulate(launch, found.Data.CellCount,
                    KeyOfFacet{ ReadCells(launch, found.Over(0)), Read(launch, found.Sources), list.Cells,
                                list.Points, marks }) };
}

} // namespace

Facets FindFacets(CutInput& input, const ArrayHandle<UInt8>& marks)
{
  FilterLaunch launch("FindFacets");
  const IsNearSurface isNear{ ReadCells(launch, input.Cells), Read(launch, marks) };
  input.Near = FindFlagged(launch, Tabulate(launch, input.Cells.GetNumberOfCells(), isNear));
  const MayHaveFacet mayHave{ isNear.Cells, isNear.Marks, Read(launch, *input.Near) };
  const ArrayHandle<Id> listed =
    FindFlagged(launch, Tabulate(launch, input.Near->GetNumberOfValues(), mayHave));
  return ListAndKey(launch, input, Gather(launch, *input.Near, listed).AsArrayHandle<ArrayHandle<Id>>(),
                    Id3(0), { isNear.Marks });
}

Facets FindOpenFacets(CutInput& input)
{
  FilterLaunch launch("FindFacets");
  const PointMarks marks{ nullptr, input.Values, input.Level };
  if (!IsVolume(input.Cells) || input.Classes.GetNumberOfValues() > 0)
  {
    return FindFacets(input, Tabulate(launch, input.Cells.GetNumberOfPoints(), marks));
  }
  const OuterFaces outer{ input.Cells.GetData().GetCellDimensions(), marks };
  return ListAndKey(launch, input, FindFlagged(launch, Tabulate(launch, outer.Count(), outer)), outer.Cells,
                    marks);
}

Cut ChooseFacets(const CutInput& input, const Facets& facets, const ArrayHandle<Id>& foreign, int lowestRank)
{
  FilterLaunch launch("ChooseFacets");
  const auto places = Concatenate({ facets.Keys, foreign }).AsArrayHandle<ArrayHandle<Id>>();
  const ArrayHandle<Id> keys = NumberKeys(launch, places);
  const ArrayHandle<Id> chosen =
    FindFlagged(launch,
                Tabulate(launch, facets.Keys.GetNumberOfValues(),
                         IsChosenFacet{ Read(launch, keys), Read(launch, places), lowestRank }));
  const cont::CellSet cells = facets.Cells.Over(0);
  Cut cut;
  cut.Cells = BuildCells(launch, chosen.GetNumberOfValues(),
                         SplitFacet{ ReadCells(launch, cells), Read(launch, chosen),
                                     Read(launch, facets.Cells.Sources), input.Flips },
                         SimplexOfAll(FindDimensions(launch, SelectCells(launch, cells, chosen)), 0));
  Map(launch, AtOwnPoint{}, cut.Points,
      DropUnusedPoints(launch, cut.Cells.Data.Connectivity, input.Cells.GetNumberOfPoints()));
  return cut;
}

} // namespace vtkmlike::filter::internal
