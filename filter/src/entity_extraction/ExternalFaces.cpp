#include "../FieldMaps.h"
#include "../Ghosts.h"
#include "Faces.h"
#include <vtkmlike/exec/CellFace.h>
#include <vtkmlike/filter/entity_extraction/ExternalFaces.h>

namespace vtkmlike::filter::entity_extraction
{

using namespace filter::internal;

namespace
{

/// A face's name is the same in all cells that have it.
VTKMLIKE_INLINE Id3 NameOf(IdComponent face, UInt8 shape, const auto& ids)
{
  Id3 name;
  exec::CellFaceCanonicalId(face, shape, ids, name);
  return name;
}

/// Whether the face has fewer than three different points.
VTKMLIKE_INLINE bool IsCollapsed(const Id3& name)
{
  return name[2] == Id{ ~UInt64{ 0 } >> 1 };
}

/// A hash of the two higher ids in a face's name.
VTKMLIKE_INLINE UInt64 HashOf(const Vec3ui_64& name)
{
  return MixBits((name[1] + 1) * 0x9E3779B97F4A7C15ULL + name[2]);
}

/// XORs each face's hash into the *remainder* of its lowest point. Inner faces cancel, so only the few points
/// that stay non-zero need their faces compared. The chance that different faces cancel is one in 2^64.
struct CancelTwins : WorkletVisitCellsWithPoints
{
  using ControlSignature = void(CellSetIn, WholeArrayIn classes, AtomicArrayInOut remainders);
  using ExecutionSignature = void(InputIndex, CellShape, PointIndices, _2, _3);
  using FastCells = List<CellShapeTagTetra>;

  VTKMLIKE_EXEC void operator()(
    Id cell, auto shape, const auto& ids, const Classes& classes, const auto& remainders) const
  {
    if (CountFaces(shape.Id) == 0 || IsHidden(classes, cell))
    {
      return;
    }
    // Three faces or more meet at the cell's lowest point, and share one atomic operation.
    Id lowest = ids[0];
    for (IdComponent i = 1; i < ids.GetNumberOfComponents(); ++i)
    {
      lowest = Min(lowest, ids[i]);
    }
    UInt64 atLowest = 0;
    for (IdComponent face = 0; face < CountFaces(shape.Id); ++face)
    {
      const Id3 name = NameOf(face, shape.Id, ids);
      if (!IsCollapsed(name) && name[0] != lowest)
      {
        remainders.Xor(name[0], HashOf(name), Relaxed);
      }
      atLowest ^= !IsCollapsed(name) && name[0] == lowest ? HashOf(name) : 0;
    }
    remainders.Xor(lowest, atLowest, Relaxed);
  }
};

/// A *suspect* is a cell that may have an outer face, or is one to keep as it is.
struct IsSuspect : WorkletVisitCellsWithPoints
{
  using ControlSignature = void(CellSetIn, WholeArrayIn classes, FieldInPoint remainders, FieldOut);
  using ExecutionSignature = _4(InputIndex, CellShape, _2, _3);
  using FastCells = List<CellShapeTagTetra>;
  bool KeepsFlat;

  VTKMLIKE_EXEC bool operator()(Id cell, auto shape, const Classes& classes, const auto& remainders) const
  {
    UInt64 any = 0;
    for (IdComponent i = 0; i < remainders.GetNumberOfComponents(); ++i)
    {
      any |= remainders[i];
    }
    return !IsHidden(classes, cell) && (CountFaces(shape.Id) == 0 ? KeepsFlat : any != 0);
  }
};

/// A suspect's face is known by this many times the suspect's number, plus the face's number in its cell.
constexpr Id FaceSlots = 8;

/// Counts a suspect's faces that have not cancelled, and once they have their places, lists them.
struct ListFaces : WorkletVisitCellsWithPoints
{
  using ControlSignature = void(CellSetIn suspects,
                                WholeArrayIn remainders,
                                WholeArrayIn starts,
                                WholeArrayOut keys,
                                WholeArrayOut faces,
                                FieldOut count);
  using ExecutionSignature = _6(InputIndex, CellShape, PointIndices, _2, _3, _4, _5);
  using FastCells = List<CellShapeTagTetra>;

  VTKMLIKE_EXEC int operator()(Id suspect,
                               auto shape,
                               const auto& ids,
                               const auto& remainders,
                               const auto& starts,
                               const auto& keys,
                               const auto& faces) const
  {
    Id3 names[6];
    int twins = 0;
    for (IdComponent face = 0; face < CountFaces(shape.Id); ++face)
    {
      // A cell that has collapsed flat has one face twice, and covers nothing.
      names[face] = NameOf(face, shape.Id, ids);
      for (IdComponent other = 0; other < face; ++other)
      {
        twins |= names[other] == names[face] ? 1 << other | 1 << face : 0;
      }
    }
    int count = 0;
    for (IdComponent face = 0; face < CountFaces(shape.Id); ++face)
    {
      if ((twins >> face & 1) == 0 && !IsCollapsed(names[face]) && remainders.Get(names[face][0]) != 0)
      {
        if (starts.GetNumberOfValues() > 0)
        {
          keys.Set(starts.Get(suspect) + count, KeyOf(names[face]));
          faces.Set(starts.Get(suspect) + count, FaceSlots * suspect + face);
        }
        ++count;
      }
    }
    return count;
  }

  /// Keys follow the lowest id, so that faces which are compared are near each other in memory. They scatter
  /// as widely as the face's ids do, so that few are equal however many faces meet at a point.
  VTKMLIKE_INLINE static UInt32 KeyOf(const Vec3ui_64& name)
  {
    return static_cast<UInt32>((name[0] << 8) + ((HashOf(name) >> 32) * (256 + name[2] - name[0]) >> 32));
  }
};

/// Finds the next entry that is the same face, and marks both. No two items mark the same later entry.
struct FindTwin : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn,
                                WholeCellSetIn<> suspects,
                                WholeArrayIn keys,
                                WholeArrayIn faces,
                                WholeArrayOut hasEarlier,
                                FieldOut hasLater);

  VTKMLIKE_EXEC void operator()(Id entry,
                                const AnyCells& suspects,
                                const auto& keys,
                                const auto& faces,
                                const auto& hasEarlier,
                                UInt8& hasLater) const
  {
    const auto nameOf = [&](Id face)
    {
      const auto find = [face](UInt8 shape, const AnyIds& ids)
      { return NameOf(static_cast<IdComponent>(face % FaceSlots), shape, ids); };
      return Favoring<CELL_SHAPE_TETRA>(suspects.GetCellShape(face / FaceSlots).Id,
                                        suspects.GetIndices(face / FaceSlots), find);
    };
    Id3 name(-1);
    for (Id other = entry + 1;
         hasLater == 0 && other < keys.GetNumberOfValues() && keys.Get(other) == keys.Get(entry); ++other)
    {
      name = other == entry + 1 ? nameOf(faces.Get(entry)) : name;
      if (nameOf(faces.Get(other)) == name)
      {
        hasLater = 1;
        hasEarlier.Set(other, 1);
      }
    }
  }
};

struct MarkAlone : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn face,
                                FieldIn hasEarlier,
                                FieldIn hasLater,
                                WholeCellSetIn<> suspects,
                                AsPoint<WholeArrayIn>,
                                AtomicArrayInOut marks);
  Float64 Noise;

  VTKMLIKE_EXEC void operator()(Id listed,
                                UInt8 hasEarlier,
                                UInt8 hasLater,
                                const AnyCells& suspects,
                                const AnyPoints& points,
                                const auto& marks) const
  {
    if ((hasEarlier | hasLater) != 0)
    {
      return;
    }
    const Id suspect = listed / FaceSlots;
    const auto face = static_cast<IdComponent>(listed % FaceSlots);
    const AnyIds ids = suspects.GetIndices(suspect);
    const auto at = [&](IdComponent corner) { return ids[FacePoint(CELL_SHAPE_HEXAHEDRON, face, corner)]; };
    // Hexahedra on a grid's axis have faces of no area. In other shapes those are a clip's slivers, which
    // close its surface.
    if (suspects.GetCellShape(suspect).Id != CELL_SHAPE_HEXAHEDRON ||
        HasArea(suspects, points, suspect, { at(0), at(1), at(2), at(3) }, Noise))
    {
      marks.Or(suspect, 1U << face, Relaxed);
    }
  }
};

/// A bit for each of the suspects' outer faces.
ArrayHandle<UInt32> MarkOuter(const cont::CellSet& suspects,
                              const ArrayHandle<UInt64>& remainders,
                              const UnknownArrayHandle& coordinates)
{
  const ArrayHandle<Id> starts;
  const ArrayHandle<UInt32> keys;
  const ArrayHandle<Id> faces;
  const Id count = ToOffsets(Compute<UInt8>(ListFaces{}, suspects, remainders, starts, keys, faces), starts);
  keys.Allocate(count);
  faces.Allocate(count);
  Compute<UInt8>(ListFaces{}, suspects, remainders, starts, keys, faces);
  SortByKey(keys, faces);

  const ArrayHandle<UInt8> hasEarlier;
  hasEarlier.AllocateAndFill(count, 0);
  const ArrayHandle<UInt8> hasLater =
    Compute<UInt8>(FindTwin{}, ArrayHandleIndex(count), suspects, keys, faces, hasEarlier);
  ArrayHandle<UInt32> marks;
  marks.AllocateAndFill(suspects.GetNumberOfCells(), 0);
  Invoke(MarkAlone{ {}, NoiseOf(coordinates) }, faces, hasEarlier, hasLater, suspects, coordinates, marks);
  return marks;
}

MadeCells FindUnshared(const DataSet& input, const UnknownArrayHandle& coordinates, bool keepsFlat)
{
  const cont::CellSet& cells = input.GetCellSet();
  const ArrayHandle<UInt8> classes = FindHidden(input);
  const ArrayHandle<UInt64> remainders;
  remainders.AllocateAndFill(cells.GetNumberOfPoints(), 0);
  Invoke(CancelTwins{}, cells, classes, remainders);
  const ArrayHandle<Id> suspects = FindWhere(IsSuspect{ {}, keepsFlat }, cells, classes, remainders);
  const ArrayHandle<UInt32> marks = MarkOuter(SelectCells(cells, suspects), remainders, coordinates);
  return MakeCells(cells.GetNumberOfPoints(), CELL_SHAPE_EMPTY, WriteMarked{}, suspects, marks, cells,
                   coordinates);
}

} // namespace

DataSet ExternalFaces::DoExecute(const DataSet& input)
{
  MadeCells faces = IsVolume(input.GetCellSet())
    ? FindVolumeFaces(input, GetCoordinates(input), NeedsSources(*this, input))
    : FindUnshared(input, GetCoordinates(input), PassPolyData);
  MapFields maps{ faces.Sources };
  if (CompactPoints)
  {
    maps.Points = DropUnusedPoints(faces.Data.Connectivity, input.GetNumberOfPoints());
  }
  return CreateResult(
    input, faces.Over(maps.Points ? maps.Points->GetNumberOfValues() : input.GetNumberOfPoints()), maps);
}

} // namespace vtkmlike::filter::entity_extraction
