#include "../FieldMaps.h"
#include "../Ghosts.h"
#include "Faces.h"
#include <vtkmlike/Atomic.h>
#include <vtkmlike/cont/internal/algorithm/RadixSort.h>
#include <vtkmlike/exec/CellFace.h>
#include <vtkmlike/filter/entity_extraction/ExternalFaces.h>

namespace vtkmlike::filter::entity_extraction
{

using namespace filter::internal;

namespace
{

/// A face's name is the same in all cells that have it.
struct Faces
{
  AnyCells Cells;

  VTKMLIKE_INLINE static Id3 NameOf(IdComponent face, UInt8 shape, const AnyIds& ids)
  {
    Id3 name;
    exec::CellFaceCanonicalId(face, shape, ids, name);
    return name;
  }

  /// Whether the face has fewer than three different points.
  VTKMLIKE_INLINE static bool IsCollapsed(const Id3& name) { return name[2] == Id{ ~UInt64{ 0 } >> 1 }; }

  /// Of a name's two higher ids. Each of their bits changes half of its bits.
  VTKMLIKE_INLINE static UInt64 HashOf(const Vec3ui_64& name)
  {
    return MixBits((name[1] + 1) * 0x9E3779B97F4A7C15ULL + name[2]);
  }
};

struct Remainders : Faces
{
  const UInt8* Classes;
  /// For each point, the XOR of the hashes of the faces whose lowest point it is.
  UInt64* Remains;
};

/// XORs each face's hash into its lowest point. Inner faces cancel, so only the few points that stay non-zero
/// need their faces compared. The chance that different faces cancel is one in 2^64.
struct CancelTwins : Remainders
{
  VTKMLIKE_EXEC void operator()(Id cell) const
  {
    const auto cancel = [this](UInt8 shape, const AnyIds& ids)
    {
      // Three faces or more meet at the cell's lowest point, and share one atomic operation.
      Id lowest = ids[0];
      for (IdComponent i = 1; i < ids.Count; ++i)
      {
        lowest = Min(lowest, ids[i]);
      }
      UInt64 atLowest = 0;
      for (IdComponent face = 0; face < CountFaces(shape); ++face)
      {
        const Id3 name = NameOf(face, shape, ids);
        if (!IsCollapsed(name))
        {
          name[0] == lowest ? atLowest ^= HashOf(name)
                            : AtomicXor(Remains + name[0], HashOf(name), MemoryOrder::Relaxed);
        }
      }
      AtomicXor(Remains + lowest, atLowest, MemoryOrder::Relaxed);
    };
    if (const UInt8 shape = Cells.GetCellShape(cell).Id; CountFaces(shape) > 0 && !IsHidden(Classes, cell))
    {
      Favoring<CELL_SHAPE_TETRA>(shape, Cells.GetIndices(cell), cancel);
    }
  }
};

/// Whether a cell may have an outer face, or is one to keep as it is.
struct IsSuspect : Remainders
{
  bool KeepsFlat;

  VTKMLIKE_EXEC UInt8 operator()(Id cell) const
  {
    if (IsHidden(Classes, cell))
    {
      return 0;
    }
    if (CountFaces(Cells.GetCellShape(cell).Id) == 0)
    {
      return KeepsFlat;
    }
    const AnyIds ids = Cells.GetIndices(cell);
    UInt64 any = 0;
    for (IdComponent i = 0; i < ids.Count; ++i)
    {
      any |= Remains[ids[i]];
    }
    return any != 0;
  }
};

/// A suspect's face is known by 8 times the suspect's number, plus the face's number in its cell.
struct SuspectFaces : Remainders
{
  const Id* Suspects;

  VTKMLIKE_INLINE Id3 NameOfListed(Id face) const
  {
    const auto find = [face](UInt8 shape, const AnyIds& ids)
    { return NameOf(static_cast<IdComponent>(face & 7), shape, ids); };
    const Id cell = Suspects[face >> 3];
    return Favoring<CELL_SHAPE_TETRA>(Cells.GetCellShape(cell).Id, Cells.GetIndices(cell), find);
  }
};

/// Counts a suspect's faces that have not cancelled, and once they have their places, lists them.
struct ListFaces : SuspectFaces
{
  const Id* Starts = nullptr;
  UInt32* Keys = nullptr;
  Id* Listed = nullptr;

  VTKMLIKE_EXEC UInt8 operator()(Id item) const
  {
    const auto list = [&](UInt8 shape, const AnyIds& ids)
    {
      Id3 names[6];
      int twins = 0;
      for (IdComponent face = 0; face < CountFaces(shape); ++face)
      {
        // A cell that has collapsed flat has one face twice, and covers nothing.
        names[face] = NameOf(face, shape, ids);
        for (IdComponent other = 0; other < face; ++other)
        {
          twins |= names[other] == names[face] ? 1 << other | 1 << face : 0;
        }
      }
      UInt8 count = 0;
      for (IdComponent face = 0; face < CountFaces(shape); ++face)
      {
        if ((twins >> face & 1) == 0 && !IsCollapsed(names[face]) && Remains[names[face][0]] != 0)
        {
          if (Starts != nullptr)
          {
            Keys[Starts[item] + count] = KeyOf(names[face]);
            Listed[Starts[item] + count] = 8 * item + face;
          }
          ++count;
        }
      }
      return count;
    };
    return Favoring<CELL_SHAPE_TETRA>(Cells.GetCellShape(Suspects[item]).Id, Cells.GetIndices(Suspects[item]),
                                      list);
  }

  /// Keys follow the lowest id, so that faces which are compared are near each other in memory. They scatter
  /// as widely as the face's ids do, so that few are equal however many faces meet at a point.
  VTKMLIKE_INLINE static UInt32 KeyOf(const Vec3ui_64& name)
  {
    return static_cast<UInt32>((name[0] << 8) + ((HashOf(name) >> 32) * (256 + name[2] - name[0]) >> 32));
  }
};

/// Links each face to the next that is the same, which only it does.
struct FindTwin : SuspectFaces
{
  Id Count;
  const UInt32* Keys;
  const Id* Listed;
  UInt8* HasEarlier;

  /// Returns whether there is one.
  VTKMLIKE_EXEC UInt8 operator()(Id entry) const
  {
    Id3 name(-1);
    for (Id other = entry + 1; other < Count && Keys[other] == Keys[entry]; ++other)
    {
      name = other == entry + 1 ? NameOfListed(Listed[entry]) : name;
      if (NameOfListed(Listed[other]) == name)
      {
        return HasEarlier[other] = 1;
      }
    }
    return 0;
  }
};

struct MarkAlone : SuspectFaces
{
  AnyPoints Points;
  Float64 Noise;
  const Id* Listed;
  const UInt8* HasEarlier;
  const UInt8* HasLater;
  UInt32* Marks;

  VTKMLIKE_EXEC void operator()(Id entry) const
  {
    if ((HasEarlier[entry] | HasLater[entry]) != 0)
    {
      return;
    }
    const Id item = Listed[entry] >> 3;
    const auto face = static_cast<IdComponent>(Listed[entry] & 7);
    const AnyIds ids = Cells.GetIndices(Suspects[item]);
    const auto at = [&](IdComponent corner) { return ids[FacePoint(CELL_SHAPE_HEXAHEDRON, face, corner)]; };
    // Hexahedra on a grid's axis have faces of no area. In other shapes those are a clip's slivers, which
    // close its surface.
    if (Cells.GetCellShape(Suspects[item]).Id != CELL_SHAPE_HEXAHEDRON ||
        HasArea(Cells, Points, Suspects[item], { at(0), at(1), at(2), at(3) }, Noise))
    {
      AtomicOr(Marks + item, 1U << face, MemoryOrder::Relaxed);
    }
  }
};

/// Sets the bits of the suspects' outer faces.
void MarkOuter(const SuspectFaces& faces, Id items, const AnyPoints& points, Float64 noise, UInt32* marks)
{
  FilterLaunch launch("ExternalFaces");
  ListFaces list{ faces };
  const ArrayHandle<Id> starts;
  const Id count = ToOffsets(launch, Tabulate(launch, items, list), starts);
  list.Starts = Read(launch, starts);
  list.Keys = Scratch<UInt32>(launch, count);
  list.Listed = Scratch<Id>(launch, count);
  ForEach(launch, items, list);
  RadixSort(launch, count, list.Keys, false, list.Listed, sizeof(Id));

  auto* const hasEarlier = Zeros<UInt8>(launch, count);
  const auto hasLater = Tabulate(launch, count, FindTwin{ faces, count, list.Keys, list.Listed, hasEarlier });
  ForEach(launch, count,
          MarkAlone{ faces, points, noise, list.Listed, hasEarlier, Read(launch, hasLater), marks });
}

NewCells FindUnshared(const DataSet& input, const UnknownArrayHandle& coordinates, bool keepsFlat)
{
  FilterLaunch launch("ExternalFaces");
  const Faces faces{ ReadCells(launch, input.GetCellSet()) };
  const Remainders remainders{ faces, ReadHidden(launch, input),
                               Zeros<UInt64>(launch, input.GetNumberOfPoints()) };
  ForEach(launch, faces.Cells.Count, CancelTwins{ remainders });
  const ArrayHandle<Id> suspects =
    FindFlagged(launch, Tabulate(launch, faces.Cells.Count, IsSuspect{ remainders, keepsFlat }));
  const Id items = suspects.GetNumberOfValues();
  const AnyPoints points = ReadPoints(launch, coordinates);
  auto* const marks = Zeros<UInt32>(launch, items);
  MarkOuter({ remainders, Read(launch, suspects) }, items, points, NoiseOf(coordinates), marks);
  return BuildCells(launch, items, WriteMarked{ faces.Cells, points, Read(launch, suspects), marks });
}

} // namespace

DataSet ExternalFaces::DoExecute(const DataSet& input)
{
  const NewCells faces = IsVolume(input.GetCellSet())
    ? FindVolumeFaces(input, GetCoordinates(input), NeedsSources(*this, input))
    : FindUnshared(input, GetCoordinates(input), PassPolyData);
  FilterLaunch launch("ExternalFaces");
  MapFields maps{ launch, faces.Sources };
  if (CompactPoints)
  {
    maps.Points = DropUnusedPoints(launch, faces.Data.Connectivity, input.GetNumberOfPoints());
  }
  return CreateResult(
    input, faces.Over(maps.Points ? maps.Points->GetNumberOfValues() : input.GetNumberOfPoints()), maps);
}

} // namespace vtkmlike::filter::entity_extraction
