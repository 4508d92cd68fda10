#include "../FieldMaps.h"
#include "../Ghosts.h"
#include "../GridAxes.h"
#include "Faces.h"

namespace vtkmlike::filter::internal
{

namespace
{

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

/// A bit for each face of a volume's shown cell that has no shown cell beyond it.
struct MarkExposed
{
  Id3 Counts;
  const UInt8* Classes;
  UInt8* Marks;

  VTKMLIKE_EXEC void operator()(const Id3& place) const
  {
    const Id3 strides = DenseStrides(Counts);
    const Id cell = Dot(place, strides);
    const auto isOpen = [&](IdComponent axis, Id step)
    {
      return int{ place[axis] == (step < 0 ? 0 : Counts[axis] - 1) ||
                  IsHidden(Classes, cell + step * strides[axis]) };
    };
    const int marks = isOpen(1, -1) | isOpen(0, 1) << 1 | isOpen(1, 1) << 2 | isOpen(0, -1) << 3 |
      isOpen(2, -1) << 4 | isOpen(2, 1) << 5;
    Marks[cell] = static_cast<UInt8>(IsHidden(Classes, cell) ? 0 : marks);
  }
};

struct WidenMarks
{
  const UInt8* Marks;
  const Id* Cells;

  VTKMLIKE_EXEC UInt32 operator()(Id item) const { return Marks[Cells[item]]; }
};

/// Of a volume with hidden cells.
NewCells FindExposed(Launch& launch,
                     const cont::CellSet& cells,
                     const UnknownArrayHandle& coordinates,
                     const UInt8* classes)
{
  const Id3 counts = cells.GetData().Points - 1;
  const ArrayHandle<UInt8> marks;
  ForEachInGrid(launch, counts,
                MarkExposed{ counts, classes, Write(launch, marks, cells.GetNumberOfCells()) });
  const ArrayHandle<Id> exposed = FindFlagged(launch, marks);
  const Id items = exposed.GetNumberOfValues();
  const auto wide = Tabulate(launch, items, WidenMarks{ Read(launch, marks), Read(launch, exposed) });
  return BuildCells(launch, items,
                    WriteMarked{ ReadCells(launch, cells), ReadPoints(launch, coordinates),
                                 Read(launch, exposed), Read(launch, wide) },
                    CELL_SHAPE_QUAD);
}

struct QuadHasArea
{
  AnyCells Solids;
  AnyPoints Points;
  const Id* Sources;
  IdPointer Ids;
  Float64 Noise;

  VTKMLIKE_EXEC UInt8 operator()(Id quad) const
  {
    const IdPointer ids = Ids + 4 * quad;
    return HasArea(Solids, Points, Sources[quad], { ids[0], ids[1], ids[2], ids[3] }, Noise);
  }
};

} // namespace

NewCells FindVolumeFaces(const DataSet& input, const UnknownArrayHandle& coordinates, bool needsSources)
{
  FilterLaunch launch("ExternalFaces");
  const cont::UnknownCellSet& cells = input.GetCellSet();
  const AnyPoints points = ReadPoints(launch, coordinates);
  const bool mayPinch =
    points.Layout == AnyPoints::Kind::Explicit || points.Layout == AnyPoints::Kind::Rectilinear;
  const UInt8* const classes = ReadHidden(launch, input);
  NewCells faces = classes != nullptr ? FindExposed(launch, cells, coordinates, classes)
                                      : FindSides(launch, cells, coordinates, needsSources || mayPinch);
  if (mayPinch)
  {
    const QuadHasArea hasArea{ ReadCells(launch, cells), points, Read(launch, faces.Sources),
                               Read(launch, faces.Data.Connectivity), NoiseOf(coordinates) };
    const ArrayHandle<Id> kept = FindFlagged(launch, Tabulate(launch, faces.Data.CellCount, hasArea));
    if (kept.GetNumberOfValues() < faces.Data.CellCount)
    {
      faces = { CopyCells(launch, faces.Over(cells.GetNumberOfPoints()), kept).Data,
                Gather(launch, faces.Sources, kept).AsArrayHandle<ArrayHandle<Id>>() };
    }
  }
  return faces;
}

} // namespace vtkmlike::filter::internal
