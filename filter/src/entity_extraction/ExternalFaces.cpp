#include "../BuildCells.h"
#include "../FieldMaps.h"
#include "../GridAxes.h"
#include <vtkmlike/Atomic.h>
#include <vtkmlike/cont/internal/algorithm/RadixSort.h>
#include <vtkmlike/exec/CellFace.h>
#include <vtkmlike/filter/entity_extraction/ExternalFaces.h>

namespace vtkmlike::filter::entity_extraction
{

using namespace filter::internal;

namespace
{

/// A face is known by 8 times its cell, plus its number there. Its name is the same in all cells that have
/// it.
struct Faces
{
  AnyCells Cells;

  VTKMLIKE_INLINE static Id3 NameOf(IdComponent face, UInt8 shape, const AnyIds& ids)
  {
    Id3 name;
    exec::CellFaceCanonicalId(face, shape, ids, name);
    return name;
  }

  VTKMLIKE_INLINE Id3 NameOf(Id face) const
  {
    const auto find = [face](UInt8 shape, const AnyIds& ids)
    { return NameOf(static_cast<IdComponent>(face & 7), shape, ids); };
    return Favoring<CELL_SHAPE_TETRA>(Cells.GetCellShape(face >> 3).Id, Cells.GetIndices(face >> 3), find);
  }

  /// Of a name's two higher ids. Each of their bits changes half of its bits.
  VTKMLIKE_INLINE static UInt64 HashOf(const Vec3ui_64& name)
  {
    UInt64 hash = (name[1] + 1) * 0x9E3779B97F4A7C15ULL + name[2];
    hash = (hash ^ hash >> 32) * 0xC2B2AE3D27D4EB4FULL;
    hash = (hash ^ hash >> 29) * 0xBF58476D1CE4E5B9ULL;
    return hash ^ hash >> 32;
  }
};

struct Remainders : Faces
{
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
        name[0] == lowest ? atLowest ^= HashOf(name)
                          : AtomicXor(Remains + name[0], HashOf(name), MemoryOrder::Relaxed);
      }
      AtomicXor(Remains + lowest, atLowest, MemoryOrder::Relaxed);
    };
    if (const UInt8 shape = Cells.GetCellShape(cell).Id; CountFaces(shape) > 0)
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

/// Counts a suspect's faces that have not cancelled, and once they have their places, lists them.
struct ListFaces : Remainders
{
  const Id* Suspects;
  const Id* Starts = nullptr;
  UInt32* Keys = nullptr;
  Id* Listed = nullptr;

  VTKMLIKE_EXEC UInt8 operator()(Id item) const
  {
    const Id cell = Suspects[item];
    UInt8 count = 0;
    for (Id face = 8 * cell; face < 8 * cell + CountFaces(Cells.GetCellShape(cell).Id); ++face)
    {
      const Id3 name = NameOf(face);
      if (Remains[name[0]] != 0 && Starts != nullptr)
      {
        // The high bits follow the lowest id, so that faces which are compared are near each other in memory.
        Keys[Starts[item] + count] = static_cast<UInt32>(name[0]) << 8 | static_cast<UInt8>(HashOf(name));
        Listed[Starts[item] + count] = face;
      }
      count += Remains[name[0]] != 0;
    }
    return count;
  }
};

/// Links each face to the next that is the same, which only it does.
struct FindTwin : Faces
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
      name = other == entry + 1 ? NameOf(Listed[entry]) : name;
      if (NameOf(Listed[other]) == name)
      {
        return HasEarlier[other] = 1;
      }
    }
    return 0;
  }
};

struct MarkAlone
{
  const Id* Listed;
  const UInt8* HasEarlier;
  const UInt8* HasLater;
  UInt32* Marks;

  VTKMLIKE_EXEC void operator()(Id entry) const
  {
    if ((HasEarlier[entry] | HasLater[entry]) == 0)
    {
      AtomicOr(Marks + (Listed[entry] >> 3), 1U << (Listed[entry] & 7), MemoryOrder::Relaxed);
    }
  }
};

struct WriteMarked : Faces
{
  AnyPoints Points;
  const Id* Suspects;
  /// A bit for each outer face of each cell.
  const UInt32* Marks;

  VTKMLIKE_EXEC void operator()(Id item, CellWriter& writer) const
  {
    const Id cell = Suspects[item];
    const UInt8 shape = Cells.GetCellShape(cell).Id;
    if (CountFaces(shape) == 0)
    {
      return writer.Keep(Cells, cell);
    }
    const AnyIds ids = Cells.GetIndices(cell);
    const bool isMirrored = !writer.IsCounting() && SignedVolume(shape, Points, ids) < 0;
    for (UInt32 faces = Marks[cell]; faces != 0; faces &= faces - 1)
    {
      const IdComponent face = FindFirstSetBit(faces) - 1;
      const IdComponent size = CountFacePoints(shape, face);
      writer.Begin(vtkmlike::internal::PolygonShape(size), cell);
      for (IdComponent i = 0; i < size; ++i)
      {
        writer.Add(ids[FacePoint(shape, face, isMirrored ? size - 1 - i : i)]);
      }
    }
  }
};

/// Writes two opposite sides of a volume. The steps go across, up, and from the first side to the second.
struct WriteSides
{
  Id3 Counts;
  Id3 PointSteps;
  Id3 CellSteps;
  const UInt8* IsMirrored;
  Id4* Quads;
  /// It may be null.
  Id* Sources;

  VTKMLIKE_EXEC void operator()(const Id3& place) const
  {
    const Id item = Dot(place, DenseStrides(Counts));
    const Id first = Dot(place, PointSteps);
    const bool isForward = place[2] != *IsMirrored;
    Quads[item] = { first, first + (isForward ? PointSteps[0] : PointSteps[1]),
                    first + PointSteps[0] + PointSteps[1],
                    first + (isForward ? PointSteps[1] : PointSteps[0]) };
    if (Sources != nullptr)
    {
      Sources[item] = Dot(place, CellSteps);
    }
  }
};

NewCells FindSides(Launch& launch,
                   const cont::CellSet& cells,
                   const UnknownArrayHandle& coordinates,
                   bool needsSources)
{
  const Id3 n = cells.GetData().Points - 1;
  const Id count = 2 * (n[0] * n[1] + n[0] * n[2] + n[1] * n[2]);
  const ArrayHandle<Id> ids;
  const ArrayHandle<Id> sources;
  WriteSides write{ Id3(0),
                    Id3(0),
                    Id3(0),
                    FindHandedness(launch, cells, coordinates),
                    reinterpret_cast<Id4*>(Write(launch, ids, 4 * count)),
                    needsSources ? Write(launch, sources, count) : nullptr };
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    const auto turned = [axis](const Id3& steps, Id depth)
    { return Id3(steps[(axis + 1) % 3], steps[(axis + 2) % 3], steps[axis] * depth); };
    write.Counts = { turned(n, 0)[0], turned(n, 0)[1], 2 };
    write.PointSteps = turned(DenseStrides(n + 1), n[axis]);
    write.CellSteps = turned(DenseStrides(n), n[axis] - 1);
    ForEachInGrid(launch, write.Counts, write);
    write.Quads += ReduceProduct(write.Counts);
    write.Sources += needsSources ? ReduceProduct(write.Counts) : 0;
  }
  return { SingleTypeData(0, CELL_SHAPE_QUAD, 4, ids), sources };
}

NewCells FindUnshared(Launch& launch,
                      const cont::CellSet& cells,
                      const UnknownArrayHandle& coordinates,
                      bool keepsFlat)
{
  const Faces faces{ ReadCells(launch, cells) };
  const Remainders remainders{ faces, Zeros<UInt64>(launch, cells.GetNumberOfPoints()) };
  ForEach(launch, faces.Cells.Count, CancelTwins{ remainders });
  const ArrayHandle<Id> suspects =
    FindFlagged(launch, Tabulate(launch, faces.Cells.Count, IsSuspect{ remainders, keepsFlat }));
  const Id items = suspects.GetNumberOfValues();

  ListFaces list{ remainders, Read(launch, suspects) };
  const ArrayHandle<Id> starts;
  const Id count = ToOffsets(launch, Tabulate(launch, items, list), starts);
  list.Starts = Read(launch, starts);
  list.Keys = Scratch<UInt32>(launch, count);
  list.Listed = Scratch<Id>(launch, count);
  ForEach(launch, items, list);
  RadixSort(launch, count, list.Keys, false, list.Listed, sizeof(Id));

  auto* const hasEarlier = Zeros<UInt8>(launch, count);
  auto* const marks = Zeros<UInt32>(launch, faces.Cells.Count);
  const auto hasLater = Tabulate(launch, count, FindTwin{ faces, count, list.Keys, list.Listed, hasEarlier });
  ForEach(launch, count, MarkAlone{ list.Listed, hasEarlier, Read(launch, hasLater), marks });
  return BuildCells(launch, items,
                    WriteMarked{ faces, ReadPoints(launch, coordinates), list.Suspects, marks });
}

} // namespace

DataSet ExternalFaces::DoExecute(const DataSet& input)
{
  FilterLaunch launch("ExternalFaces");
  const cont::UnknownCellSet& cells = input.GetCellSet();
  const NewCells faces = IsVolume(cells)
    ? FindSides(launch, cells, GetCoordinates(input), PassesCellField(*this, input))
    : FindUnshared(launch, cells, GetCoordinates(input), PassPolyData);
  MapFields maps{ launch, faces.Sources };
  if (CompactPoints)
  {
    maps.Points = DropUnusedPoints(launch, faces.Data.Connectivity, input.GetNumberOfPoints());
  }
  return CreateResult(
    input, faces.Over(maps.Points ? maps.Points->GetNumberOfValues() : input.GetNumberOfPoints()), maps);
}

} // namespace vtkmlike::filter::entity_extraction
