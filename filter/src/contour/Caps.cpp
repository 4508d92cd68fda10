#include "Caps.h"
#include "../Join.h"
#include "../entity_extraction/Faces.h"
#include "../vector_analysis/PointNormals.h"
#include <vtkmlike/CellClassification.h>
#include <vtkmlike/cont/ArrayHandlePermutation.h>
#include <vtkmlike/filter/entity_extraction/ExternalFaces.h>
#include <vtkmlike/internal/FirstWhere.h>

namespace vtkmlike::filter::internal
{

namespace
{

struct HideCellWithNan : OneForm<WorkletVisitCellsWithPoints>
{
  using ControlSignature = void(CellSetIn, AsScalar<FieldInPoint>, WholeArrayIn classes, FieldOut);
  using ExecutionSignature = _4(InputIndex, _2, _3);

  VTKMLIKE_EXEC UInt8 operator()(Id cell, const auto& values, const auto& classes) const
  {
    UInt8 kind = classes.GetNumberOfValues() > 0 ? classes.Get(cell) : UInt8{ 0 };
    for (IdComponent i = 0; i < values.GetNumberOfComponents(); ++i)
    {
      kind = IsNan(values[i]) ? UInt8{ CellClassification::Hidden } : kind;
    }
    return kind;
  }
};

/// Names the caps' points so that the crossings sort before the mesh's own points.
struct CapNames : EdgeNames
{
  VTKMLIKE_INLINE Id OfPoint(Id point) const { return Ends * Ends + point; }
};

/// Cuts a face by the rule of the contour's cases, so that the two meet edge to edge.
struct CapFace : OneForm<WorkletVisitCellsWithPoints>
{
  using ControlSignature = void(CellSetIn, FieldInCell source, AsScalar<WholeArrayIn>, CellsOut);
  using ExecutionSignature = void(PointIndices, _2, _3, _4);
  CapNames Name;
  Float64 Level;
  bool EnclosesAbove;
  bool IsReversed;

  VTKMLIKE_EXEC void operator()(const AnyIds& ids,
                                Id source,
                                const auto& values,
                                exec::CellWriter& writer) const
  {
    int inside = 0;
    IdComponent start = 0;
    for (IdComponent i = 0; i < ids.Count; ++i)
    {
      const bool isInside = (values.Get(ids[i]) >= Level) == EnclosesAbove;
      inside |= int{ isInside } << i;
      start = isInside ? start : i;
    }

    // From a corner that is outside, so that the outline starts with a crossing if it has one.
    Id outline[6] = {};
    int size = 0;
    for (IdComponent step = 0; inside != 0 && step < ids.Count; ++step)
    {
      const IdComponent from = (start + step) % ids.Count;
      const IdComponent to = (from + 1) % ids.Count;
      if ((inside >> from & 1) != (inside >> to & 1))
      {
        outline[size++] = Name(ids[from], ids[to]);
      }
      if ((inside >> to & 1) != 0)
      {
        outline[size++] = Name.OfPoint(ids[to]);
      }
    }

    // Of the ways to fill it, these have the largest triangles when crossings are near the corners.
    const auto add = [&](int a, int b, int c)
    {
      writer.Make(CELL_SHAPE_TRIANGLE, source, outline[a], outline[IsReversed ? c : b],
                  outline[IsReversed ? b : c]);
    };
    if (size >= 3)
    {
      add(0, 1, 2);
    }
    if (size >= 5)
    {
      add(size - 3, size - 2, size - 1);
    }
    if (size == 4 || size == 5)
    {
      add(0, 2, size - 1);
    }
    // Two opposite corners that are above are each cut off alone, so two that are below are joined.
    if (size == 6 && !EnclosesAbove)
    {
      add(0, 2, 3);
      add(0, 3, 5);
    }
  }
};

/// Tells the caps the number of a contour's point, if they have it too.
struct NoteRimPoint : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, WholeArrayIn names, WholeArrayInOut numbers);
  using ExecutionSignature = void(WorkIndex, _1, _2, _3);
  CapNames Name;
  Id Crossings;

  VTKMLIKE_EXEC void operator()(Id number,
                                const EdgePoint& edge,
                                const auto& names,
                                const auto& numbers) const
  {
    const Id name = Name(edge.From, edge.To);
    const Id place = vtkmlike::internal::FirstWhere(Crossings, [&](Id i) { return names.Get(i) >= name; });
    if (place < Crossings && names.Get(place) == name)
    {
      numbers.Set(place, number);
    }
  }
};

struct AppendCapPoint : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn name, FieldIn number, WholeArrayInOut points);
  Id FirstName;

  VTKMLIKE_EXEC void operator()(Id name, Id number, const auto& points) const
  {
    if (name >= FirstName)
    {
      points.Set(number, { name - FirstName, name - FirstName, 0 });
    }
  }
};

struct PlaceOffEnds : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, AsPoint<WholeArrayIn>, AsVector<FieldOut>);
  /// The most of an edge that is given up for the sake of floats. Beyond it they cannot hold the mesh.
  Float64 MostMargin;

  VTKMLIKE_EXEC void operator()(const EdgePoint& edge, const auto& points, Vec3f_64& place) const
  {
    place = points.Get(edge.From);
    if (edge.From != edge.To)
    {
      const Vec3f_64 along = points.Get(edge.To) - place;
      const Float64 rounding = 0x1p-21 * RoughLength(place) / RoughLength(along);
      const Float64 margin = rounding > 0x1p-10 && rounding <= MostMargin ? rounding : 0x1p-10;
      place += Clamp(edge.Weight, margin, 1 - margin) * along;
    }
  }
};

struct FaceHigherValues : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, FieldInOut capNormal, FieldOut isCrossing);
  bool Flips;

  VTKMLIKE_EXEC void operator()(const EdgePoint& edge, Vec3f_32& normal, UInt8& isCrossing) const
  {
    normal = Flips ? 0.0F - normal : normal;
    isCrossing = edge.From != edge.To;
  }
};

struct BisectWithCap : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn gradient, FieldInOut capNormal);

  VTKMLIKE_EXEC void operator()(const Vec3f_32& gradient, Vec3f_32& normal) const
  {
    const Vec3f_64 sum = Vec3f_64(gradient) + Vec3f_64(normal);
    normal = normal != Vec3f_32(0) && MagnitudeSquared(sum) > 1e-6 ? Vec3f_32(UnitOrZero(sum)) : gradient;
  }
};

struct TakeExactValue : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, AsScalar<WholeArrayIn>, FieldOut);
  Float64 Level;

  VTKMLIKE_EXEC void operator()(const EdgePoint& edge, const auto& values, Float64& value) const
  {
    value = edge.From != edge.To ? Level : values.Get(edge.From);
  }
};

} // namespace

MadeCells FindOuterFaces(const CutInput& input, bool hasNan)
{
  DataSet solids;
  solids.SetCellSet(input.Cells);
  const ArrayHandle<UInt8> classes =
    hasNan ? Compute<UInt8>(HideCellWithNan{}, input.Cells, input.Values, input.Classes) : input.Classes;
  if (classes.GetNumberOfValues() > 0)
  {
    solids.SetGhostCellField(classes);
  }
  // A volume has far more cells than faces, so its cells are not numbered.
  if (IsVolume(input.Cells))
  {
    return FindVolumeFaces(solids, input.Coordinates, true);
  }
  solids.AddCoordinateSystem(cont::CoordinateSystem("points", input.Coordinates));
  solids.AddCellField("source", CountUp(solids.GetNumberOfCells()));
  entity_extraction::ExternalFaces external;
  external.SetPassPolyData(false);
  external.SetCompactPoints(false);
  const DataSet faces = external.Execute(solids);
  return { faces.GetCellSet().GetData(),
           faces.GetCellField("source").GetData().AsArrayHandle<ArrayHandle<Id>>() };
}

Id AddCaps(const CutInput& input, const MadeCells& faces, bool enclosesAbove, Cut& cut)
{
  const CapNames name{ EdgeNames::For(input.Cells.GetNumberOfPoints()) };
  const CapFace cap{ {}, name, input.Level, enclosesAbove, enclosesAbove != input.Flips };
  MadeCells caps =
    MakeCells(AnyNumber, CELL_SHAPE_TRIANGLE, cap, faces.Over(name.Ends), faces.Sources, input.Values);
  const ArrayHandle<Id> names = NumberKeys(caps.Data.Connectivity);
  const Id crossings = FindBelow(names, name.OfPoint(0)).GetNumberOfValues();
  const Id first = cut.Points.GetNumberOfValues() - crossings;
  const Id points = first + names.GetNumberOfValues();
  const ArrayHandle<Id> numbers = CountUp(names.GetNumberOfValues(), first);
  Invoke(NoteRimPoint{ {}, name, crossings }, cut.Points, names, numbers);
  cut.Points.Allocate(points, CopyFlag::On);
  Invoke(AppendCapPoint{ {}, name.OfPoint(0) }, names, numbers, cut.Points);
  Renumber(caps.Data.Connectivity, numbers, points);

  std::vector<cont::CellSet> parts;
  std::vector<UnknownArrayHandle> sources;
  for (const MadeCells* const part : { &cut.Cells, &caps })
  {
    parts.push_back(part->Over(points));
    sources.emplace_back(part->Sources);
  }
  cut.Cells.Data = JoinCells(parts, true);
  cut.Cells.Sources = Concatenate(sources).AsArrayHandle<ArrayHandle<Id>>();
  return caps.Data.CellCount;
}

UnknownArrayHandle PlaceApart(const UnknownArrayHandle& coordinates, const ArrayHandle<EdgePoint>& points)
{
  UnknownArrayHandle placed;
  Invoke(PlaceOffEnds{ {}, IsDouble(coordinates) ? 1.0 / 16 : 0.5 }, points, coordinates, placed);
  return placed;
}

ArrayHandle<Vec3f_32> FindCappedNormals(const CutInput& input,
                                        const Cut& cut,
                                        Id caps,
                                        const UnknownArrayHandle& placed)
{
  ArrayHandle<Vec3f_32> normals = FindPointNormals(
    SelectCells(cut.Cells.Over(cut.CountPoints()), CountUp(caps, cut.Cells.Data.CellCount - caps)), placed);
  const ArrayHandle<Id> crossings = FindWhere(FaceHigherValues{ {}, input.Flips }, cut.Points, normals);
  Invoke(BisectWithCap{}, FindNormals(input, PickPoints(cut, crossings)),
         make_ArrayHandlePermutation(crossings, normals));
  return normals;
}

ArrayHandle<Float64> FindExactValues(const UnknownArrayHandle& field,
                                     const ArrayHandle<EdgePoint>& points,
                                     Float64 level)
{
  return Compute<Float64>(TakeExactValue{ {}, level }, points, field);
}

} // namespace vtkmlike::filter::internal
