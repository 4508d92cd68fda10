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

/// A face is known by 8 times its cell, plus its number there.
struct Faces
{
  AnyCells Cells;

  VTKMLIKE_INLINE Id3 NameOf(Id face) const
  {
    const auto find = [face](UInt8 shape, const AnyIds& ids)
    {
      Id3 name;
      exec::CellFaceCanonicalId(static_cast<IdComponent>(face & 7), shape, ids, name);
      return name;
    };
    return Favoring<CELL_SHAPE_TETRA>(Cells.GetCellShape(face >> 3).Id, Cells.GetIndices(face >> 3), find);
  }

  VTKMLIKE_EXEC UInt8 operator()(Id cell) const
  {
    return static_cast<UInt8>(CountFaces(Cells.GetCellShape(cell).Id));
  }
};

struct ListFaces : Faces
{
  const Id* Starts;
  UInt32* Hashes;
  Id* Listed;

  VTKMLIKE_EXEC void operator()(Id cell) const
  {
    for (Id entry = Starts[cell]; entry < Starts[cell + 1]; ++entry)
    {
      Listed[entry] = 8 * cell + entry - Starts[cell];
      // The high bits follow the lowest id, so that faces which are compared are near each other in memory.
      const Vec3ui_64 name = NameOf(Listed[entry]);
      Hashes[entry] = static_cast<UInt32>(
        name[0] << 8 | (name[1] * 0x9E3779B97F4A7C15ULL + name[2]) * 0xC2B2AE3D27D4EB4FULL >> 56);
    }
  }
};

/// Links each face to the next that is the same, which only it does.
struct FindTwin : Faces
{
  Id Count;
  const UInt32* Hashes;
  const Id* Listed;
  UInt8* HasEarlier;

  /// Returns whether there is one.
  VTKMLIKE_EXEC UInt8 operator()(Id entry) const
  {
    Id3 name(-1);
    for (Id other = entry + 1; other < Count && Hashes[other] == Hashes[entry]; ++other)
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

struct IsExposed : Faces
{
  const UInt32* Marks;
  bool KeepsFlat;

  VTKMLIKE_EXEC UInt8 operator()(Id cell) const
  {
    return Marks[cell] != 0 || (KeepsFlat && DimensionOf(Cells.GetCellShape(cell).Id) < 3);
  }
};

struct WriteMarked : Faces
{
  AnyPoints Points;
  const Id* Exposed;
  const UInt32* Marks;

  VTKMLIKE_EXEC void operator()(Id item, CellWriter& writer) const
  {
    const Id cell = Exposed[item];
    if (Marks[cell] == 0)
    {
      return writer.Keep(Cells, cell);
    }
    const UInt8 shape = Cells.GetCellShape(cell).Id;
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
  Id2 Counts;
  Id3 PointSteps;
  Id3 CellSteps;
  const UInt8* IsMirrored;
  Id4* Quads;
  Id* Sources;

  VTKMLIKE_EXEC void operator()(Id item) const
  {
    const Id3 place = Unflatten(item, Counts[0], Counts[1]);
    const Id first = Dot(place, PointSteps);
    const bool isForward = place[2] != *IsMirrored;
    Quads[item] = { first, first + (isForward ? PointSteps[0] : PointSteps[1]),
                    first + PointSteps[0] + PointSteps[1],
                    first + (isForward ? PointSteps[1] : PointSteps[0]) };
    Sources[item] = Dot(place, CellSteps);
  }
};

NewCells FindSides(Launch& launch, const cont::CellSet& cells, const UnknownArrayHandle& coordinates)
{
  const Id3 n = cells.GetData().Points - 1;
  const Id count = 2 * (n[0] * n[1] + n[0] * n[2] + n[1] * n[2]);
  const ArrayHandle<Id> ids;
  const ArrayHandle<Id> sources;
  WriteSides write{ Id2(0),
                    Id3(0),
                    Id3(0),
                    FindHandedness(launch, cells, coordinates),
                    reinterpret_cast<Id4*>(Write(launch, ids, 4 * count)),
                    Write(launch, sources, count) };
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    const auto turned = [axis](const Id3& steps, Id depth)
    { return Id3(steps[(axis + 1) % 3], steps[(axis + 2) % 3], steps[axis] * depth); };
    write.Counts = { turned(n, 0)[0], turned(n, 0)[1] };
    write.PointSteps = turned(DenseStrides(n + 1), n[axis]);
    write.CellSteps = turned(DenseStrides(n), n[axis] - 1);
    const Id quads = 2 * ReduceProduct(write.Counts);
    ForEach(launch, quads, write);
    write.Quads += quads;
    write.Sources += quads;
  }
  return { SingleTypeData(0, CELL_SHAPE_QUAD, 4, ids), sources };
}

NewCells FindUnshared(Launch& launch,
                      const cont::CellSet& cells,
                      const UnknownArrayHandle& coordinates,
                      bool keepsFlat)
{
  const Faces faces{ ReadCells(launch, cells) };
  const ArrayHandle<Id> starts;
  const Id count = ToOffsets(launch, Tabulate(launch, faces.Cells.Count, faces), starts);
  auto* const hashes = Scratch<UInt32>(launch, count);
  Id* const listed = Scratch<Id>(launch, count);
  ForEach(launch, faces.Cells.Count, ListFaces{ faces, Read(launch, starts), hashes, listed });
  RadixSort(launch, count, hashes, false, listed, sizeof(Id));

  auto* const hasEarlier = Zeros<UInt8>(launch, count);
  auto* const marks = Zeros<UInt32>(launch, faces.Cells.Count);
  ForEach(
    launch, count,
    MarkAlone{ listed, hasEarlier,
               Read(launch, Tabulate(launch, count, FindTwin{ faces, count, hashes, listed, hasEarlier })),
               marks });
  const ArrayHandle<Id> exposed =
    FindFlagged(launch, Tabulate(launch, faces.Cells.Count, IsExposed{ faces, marks, keepsFlat }));
  return BuildCells(launch, exposed.GetNumberOfValues(),
                    WriteMarked{ faces, ReadPoints(launch, coordinates), Read(launch, exposed), marks });
}

} // namespace

DataSet ExternalFaces::DoExecute(const DataSet& input)
{
  FilterLaunch launch("ExternalFaces");
  const cont::UnknownCellSet& cells = input.GetCellSet();
  const NewCells faces = IsVolume(cells) ? FindSides(launch, cells, GetCoordinates(input))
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
