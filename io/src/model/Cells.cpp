#include "model/CellTypes.h"
#include "model/Piece.h"
#include <vtkmlike/internal/CellShapeTable.h>

#include <algorithm>

namespace vtkmlike::io::internal
{

namespace
{

using vtkmlike::internal::CanHave;
using vtkmlike::internal::HasAnySize;

/// What a cell becomes: `Count` cells of `Size` points, each starting one point after the one before.
struct Simplified
{
  UInt8 Shape;
  Id Size;
  Id Count = 1;
};

Simplified Simplify(UInt8 type, Id size)
{
  const bool isList = HasAnySize(type) || type == cell_type::Strip || type == cell_type::PolyVertex;
  if (type == cell_type::PolyVertex && size > 0)
  {
    return { CELL_SHAPE_VERTEX, 1, size };
  }
  if (isList && size < (type == CELL_SHAPE_POLY_LINE ? 2 : 3))
  {
    return { size == 0 ? CELL_SHAPE_EMPTY : (size == 1 ? CELL_SHAPE_VERTEX : CELL_SHAPE_LINE), size };
  }
  if (type == cell_type::Strip)
  {
    return { CELL_SHAPE_TRIANGLE, 3, size - 2 };
  }
  if (type == cell_type::Pixel || type == cell_type::Voxel)
  {
    return { type == cell_type::Pixel ? CELL_SHAPE_QUAD : CELL_SHAPE_HEXAHEDRON, size };
  }
  return { type, size };
}

struct Census
{
  Id Cells = 0;
  Id Uses = 0;
  bool IsChanged = false;
};

Census CheckCells(const Piece& piece)
{
  const UInt8* const types = DataOf(piece.Cells.Types);
  const IdPointer offsets = DataOf(piece.Cells.Offsets);
  const IdPointer ids = DataOf(piece.Cells.Connectivity);
  const Id points = piece.CountPoints();
  Census census;
  for (Id cell = 0, cells = piece.Cells.Count(); cell < cells; ++cell)
  {
    const Id size = offsets[cell + 1] - offsets[cell];
    const Simplified result = Simplify(types[cell], size);
    // The cutter checks the sizes of its cells. A polyhedron's points are those of its faces.
    if ((!MustBeCut(types[cell]) && !CanHave(result.Shape, result.Size)) || result.Size >> 31 != 0)
    {
      Fail(piece.Source, { "cell ", cell, DescribeWrongSize(types[cell], size), "." });
    }
    CheckPointIds(cell, ids + offsets[cell], types[cell] == cell_type::Polyhedron ? 0 : size, points,
                  piece.Source);
    census = { census.Cells + result.Count, census.Uses + result.Count * result.Size,
               census.IsChanged || result.Shape != types[cell] };
  }
  return census;
}

/// A bound on the ids once `shift` is added to them, which fits 32 bits only if they all do.
Id FindLimit(const Ids& ids, Id shift)
{
  if (!ids.IsNarrow() || shift == 0)
  {
    return LimitOf(ids);
  }
  const auto* const first = DataOf(ids).As<Int32>();
  const Id count = ids.GetNumberOfValues();
  return count > 0 ? *std::max_element(first, first + count) + shift : 0;
}

void SwapIds(MutableIdPointer ids, Id a, Id b)
{
  const Id first = ids[a];
  ids.Set(a, ids[b]);
  ids.Set(b, first);
}

} // namespace

Section SectionOf(UInt8 shape)
{
  return static_cast<Section>(std::max(vtkmlike::internal::DimensionOf(shape), 0));
}

UInt8 TypeIn(Section section, Id size)
{
  switch (section)
  {
    case Section::Vertices:
      return size == 1 ? UInt8{ CELL_SHAPE_VERTEX } : cell_type::PolyVertex;
    case Section::Lines:
      return size == 2 ? CELL_SHAPE_LINE : CELL_SHAPE_POLY_LINE;
    case Section::Polygons:
      return vtkmlike::internal::PolygonShape(static_cast<IdComponent>(std::min(size, Id{ 5 })));
    default:
      return cell_type::Strip;
  }
}

CellList MakeCells(const Ids& offsets, const Ids& connectivity, const std::string& place)
{
  CellList cells;
  cells.Offsets = offsets.GetNumberOfValues() > 0 ? offsets : cells.Offsets;
  cells.Connectivity = connectivity;
  const IdPointer starts = DataOf(cells.Offsets);
  const Id count = cells.Count();
  for (Id cell = 0; cell < count; ++cell)
  {
    if (starts[cell + 1] < starts[cell])
    {
      Fail(place,
           { "the offsets fall from ", starts[cell], " to ", starts[cell + 1], " at cell ", cell, "." });
    }
  }
  if (starts[0] != 0 || starts[count] != connectivity.GetNumberOfValues())
  {
    Fail(place,
         { "the offsets run from ", starts[0], " to ", starts[count], ", but there are ",
           connectivity.GetNumberOfValues(), " point ids." });
  }
  return cells;
}

void CheckPointIds(Id cell, IdPointer ids, Id count, Id points, const std::string& place)
{
  for (Id at = 0; at < count; ++at)
  {
    if (ids[at] < 0 || ids[at] >= points)
    {
      Fail(
        place,
        { "cell ", cell, " uses point ", ids[at], ", but there are ", points, " points, numbered from 0." });
    }
  }
}

void SetTypes(CellList& cells, const Array& types, const std::string& place)
{
  const Ids numbers = ToIds(types);
  const Id count = cells.Count();
  if (numbers.GetNumberOfValues() != count)
  {
    Fail(place, { "there are ", count, " cells, but ", numbers.GetNumberOfValues(), " cell types." });
  }
  const IdPointer from = DataOf(numbers);
  UInt8* const to = Allocate(cells.Types, count);
  for (Id cell = 0; cell < count; ++cell)
  {
    to[cell] = static_cast<UInt8>(from[cell]);
    if (to[cell] != from[cell] ||
        (!MustBeCut(to[cell]) && !vtkmlike::internal::IsShape(Simplify(to[cell], 3).Shape)))
    {
      Fail(place,
           { "cell ", cell, " is of type ", NumberCellType(from[cell]),
             ", which is not supported; linear, quadratic and Lagrange cells and polyhedra are." });
    }
  }
}

void SetTypes(CellList& cells, Section section)
{
  const IdPointer offsets = DataOf(cells.Offsets);
  UInt8* const types = Allocate(cells.Types, cells.Count());
  for (Id cell = 0, count = cells.Count(); cell < count; ++cell)
  {
    types[cell] = TypeIn(section, offsets[cell + 1] - offsets[cell]);
  }
}

CellList Concatenate(const std::vector<CellList>& lists, const std::vector<Id>& shifts)
{
  Id cells = 0;
  Id uses = 0;
  for (const CellList& list : lists)
  {
    cells += list.Count();
    uses += list.Connectivity.GetNumberOfValues();
  }
  for (std::size_t i = 0; i < lists.size(); ++i)
  {
    if (lists[i].Count() == cells && shifts[i] == 0)
    {
      return lists[i];
    }
  }

  Id largest = 0;
  for (std::size_t i = 0; i < lists.size(); ++i)
  {
    largest = std::max(largest, FindLimit(lists[i].Connectivity, shifts[i]));
  }
  CellList all;
  UInt8* types = Allocate(all.Types, cells);
  MutableIdPointer offsets = Allocate(all.Offsets, cells + 1, uses);
  MutableIdPointer ids = Allocate(all.Connectivity, uses, largest);
  offsets.Set(0, 0);
  offsets = offsets + 1;
  for (std::size_t i = 0; i < lists.size(); ++i)
  {
    const CellList& list = lists[i];
    types = std::copy_n(DataOf(list.Types), list.Count(), types);
    offsets = CopyIds(DataOf(list.Offsets) + 1, list.Count(), offsets, offsets[-1]);
    ids = CopyIds(DataOf(list.Connectivity), list.Connectivity.GetNumberOfValues(), ids, shifts[i]);
  }
  return all;
}

CellList TakeSection(const CellList& cells, Section section)
{
  const UInt8* const types = DataOf(cells.Types);
  const auto countBefore = [&](int limit)
  {
    return std::partition_point(types, types + cells.Count(),
                                [limit](UInt8 type) { return static_cast<int>(SectionOf(type)) < limit; }) -
      types;
  };
  const Id first = countBefore(static_cast<int>(section));
  const Id count = countBefore(static_cast<int>(section) + 1) - first;
  if (count == cells.Count())
  {
    return cells;
  }
  const IdPointer offsets = DataOf(cells.Offsets) + first;
  const Id uses = offsets[count] - offsets[0];
  CellList part;
  std::copy_n(types + first, count, Allocate(part.Types, count));
  CopyIds(offsets, count + 1, Allocate(part.Offsets, count + 1, uses), -offsets[0]);
  CopyIds(DataOf(cells.Connectivity) + offsets[0], uses,
          Allocate(part.Connectivity, uses, LimitOf(cells.Connectivity)));
  return part;
}

void SplitLists(Piece& piece)
{
  const Census census = CheckCells(piece);
  if (!census.IsChanged)
  {
    return;
  }
  const CellList old = std::exchange(piece.Cells, {});
  const UInt8* const oldTypes = DataOf(old.Types);
  const IdPointer oldOffsets = DataOf(old.Offsets);
  const IdPointer oldIds = DataOf(old.Connectivity);
  UInt8* types = Allocate(piece.Cells.Types, census.Cells);
  MutableIdPointer offsets = Allocate(piece.Cells.Offsets, census.Cells + 1, census.Uses);
  MutableIdPointer ids = Allocate(piece.Cells.Connectivity, census.Uses, LimitOf(old.Connectivity));
  const bool isSplit = census.Cells != old.Count();
  std::vector<Id> parents;
  offsets.Set(0, 0);
  for (Id cell = 0, cells = old.Count(); cell < cells; ++cell)
  {
    const UInt8 type = oldTypes[cell];
    const Simplified result = Simplify(type, oldOffsets[cell + 1] - oldOffsets[cell]);
    for (Id part = 0; part < result.Count; ++part, offsets = offsets + 1, ids = ids + result.Size)
    {
      *types++ = result.Shape;
      offsets.Set(1, offsets[0] + result.Size);
      CopyIds(oldIds + oldOffsets[cell] + part, result.Size, ids);
      // Every second triangle of a strip faces the other way. Pixels and voxels go by rows, not round a ring.
      if (type == cell_type::Strip && part % 2 == 1)
      {
        SwapIds(ids, 0, 1);
      }
      for (Id ring = 0; (type == cell_type::Pixel || type == cell_type::Voxel) && ring < result.Size;
           ring += 4)
      {
        SwapIds(ids, ring + 2, ring + 3);
      }
    }
    if (isSplit)
    {
      parents.insert(parents.end(), ToSize(result.Count), cell);
    }
  }
  if (isSplit)
  {
    FollowSplit(piece, std::move(parents));
  }
}

} // namespace vtkmlike::io::internal
