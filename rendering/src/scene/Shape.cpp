#include "Shape.h"

#include "../Worklets.h"
#include "Seams.h"

#include <vtkmlike/cont/Ghosts.h>
#include <vtkmlike/cont/internal/FieldAccess.h>
#include <vtkmlike/exec/CellEdge.h>
#include <vtkmlike/filter/MapFieldPermutation.h>
#include <vtkmlike/filter/field_conversion/CellAverage.h>
#include <vtkmlike/filter/field_conversion/PointAverage.h>
#include <vtkmlike/filter/geometry_refinement/Triangulate.h>
#include <vtkmlike/worklet/CellsOut.h>
#include <vtkmlike/worklet/WorkletMapTopology.h>
#include <vtkmlike/worklet/internal/Lists.h>

namespace vtkmlike::rendering::internal
{
namespace
{

struct MarkPrimitive : MapOnce
{
  using ControlSignature = void(
    FieldIn, WholeArrayIn ids, AsPoint<WholeArrayIn>, WholeArrayIn omitted, WholeArrayInOut unused, FieldOut);
  using ExecutionSignature = _6(_1, _2, _3, _4, _5);

  IdComponent Corners;

  template <typename Ids, typename Points, typename Unused>
  VTKMLIKE_EXEC UInt8 operator()(
    Id index, const Ids& ids, const Points& points, const Portal<UInt8>& omitted, const Unused& unused) const
  {
    const Id first = index * Corners;
    const Id3 own =
      Corners == 1 ? Id3(index) : Id3(ids.Get(first), ids.Get(first + 1), ids.Get(first + Corners - 1));
    // Zero times a number that is not finite is NaN.
    const Vec3f_64 zeros = points.Get(own[0]) * 0.0 + points.Get(own[1]) * 0.0 + points.Get(own[2]) * 0.0;
    if (IsOmitted(omitted, index) || ReduceSum(zeros) != 0)
    {
      return 1;
    }
    unused.Set(own[0], 0);
    unused.Set(own[1], 0);
    unused.Set(own[2], 0);
    return 0;
  }
};

/// The segments of lines, and a vertex as a segment of no length; perhaps also other cells' edges.
struct ListSegments : worklet::WorkletVisitCellsWithPoints
{
  using ControlSignature = void(CellSetIn, WholeArrayIn, worklet::CellsOut);
  using ExecutionSignature = void(InputIndex, CellShape, PointIndices, _2, _3);
  static constexpr bool IsLarge = true;

  bool ListsEdges;
  bool ListsLines;

  template <typename CellShape, typename Ids>
  VTKMLIKE_EXEC void operator()(
    Id cell, CellShape shape, const Ids& ids, const Portal<UInt8>& omitted, exec::CellWriter& writer) const
  {
    const IdComponent count = ids.GetNumberOfComponents();
    const IdComponent dimension = vtkmlike::internal::DimensionOf(shape.Id);
    if (IsOmitted(omitted, cell) || count == 0 || !(dimension > 1 ? ListsEdges : ListsLines))
    {
      return;
    }
    IdComponent edges = dimension == 0 ? count : count + dimension - 2;
    if (dimension == 3)
    {
      exec::CellEdgeNumberOfEdges(count, shape, edges);
    }
    for (IdComponent edge = 0; edge < edges; ++edge)
    {
      IdComponent2 ends(edge, dimension == 0 ? edge : (edge + 1) % count);
      if (dimension == 3)
      {
        exec::CellEdgeLocalIndex(count, 0, edge, shape, ends[0]);
        exec::CellEdgeLocalIndex(count, 1, edge, shape, ends[1]);
      }
      writer.Make(CELL_SHAPE_LINE, cell, ids[ends[0]], ids[ends[1]]);
    }
  }
};

struct FindScale : MapOnce
{
  using ControlSignature = void(AsScalar<FieldIn>, FieldOut);
  using ExecutionSignature = _2(_1);

  Range Values;
  Float64 Change;

  VTKMLIKE_EXEC Float32 operator()(Float64 value) const
  {
    const Float64 share = (value / 2 - Values.Min / 2) / (Values.Max / 2 - Values.Min / 2);
    return IsFinite(share) ? static_cast<Float32>(Max(1 + Change * (2 * Clamp(share, 0.0, 1.0) - 1), 0.0))
                           : 1.0F;
  }
};

/// A field of a model, at its points or in its cells. There is no array if it has no such field.
UnknownArrayHandle MoveField(const DataSet& model, const char* name, bool toCells)
{
  if (!model.HasField(name) || model.GetField(name).IsCellField() == toCells)
  {
    return model.HasField(name) ? model.GetField(name).GetData() : UnknownArrayHandle();
  }
  filter::field_conversion::CellAverage cells;
  filter::field_conversion::PointAverage points;
  filter::Filter& average = toCells ? static_cast<filter::Filter&>(cells) : points;
  average.SetActiveField(name);
  average.SetOutputFieldName("moved");
  return average.Execute(model).GetField("moved").GetData();
}

Shape StartShape(const DataSet& mesh, IdComponent corners)
{
  Shape shape;
  shape.Points = mesh.GetCoordinateSystem().GetData();
  shape.Corners = corners;
  shape.AreValuesAtPoints = !mesh.HasCellField(ValuesName);
  shape.Values = MoveField(mesh, ValuesName, !shape.AreValuesAtPoints);
  return shape;
}

/// Gives tubes or balls their radius, which by default is `share` of the distance between the points.
void SetSize(
  Shape& shape, const UnknownArrayHandle& values, const Method& method, const Setting& setting, Float64 share)
{
  shape.IsRadiusInPixels = method.IsSizedInPixels;
  if (method.IsSizedInPixels)
  {
    RequireLineWidth(method.LineWidth);
    shape.Radius = method.LineWidth / 2;
    return;
  }
  if (method.Size)
  {
    RequirePositive("The radius or size", *method.Size);
    shape.Radius = *method.Size;
  }
  else
  {
    const Bounds box = SurveyPoints(shape.Points, shape.Unused).Box;
    const Float64 diagonal = DiagonalOf(box) > 0 ? DiagonalOf(box) : 1;
    const auto count = static_cast<Float64>(shape.Points.GetNumberOfValues());
    const bool isFlat = Min(Min(box.X.Length(), box.Y.Length()), box.Z.Length()) == 0;
    shape.Radius = share * diagonal / Max(isFlat ? 1.4 * Sqrt(count) : 1.7 * Cbrt(count), 10.0);
  }
  if (method.IsSizedByValue && values.IsValid())
  {
    Require(IsFinite(method.Spread), "The change of size", method.Spread, "finite");
    Invoke(FindScale{ {}, setting.Values, method.Spread }, values, shape.Scales);
  }
}

/// Collective.
Shape MakeTriangles(const DataSet& flat, const Method& method, Peers& peers)
{
  Shape shape;
  const bool mayHaveFlat = flat.GetNumberOfCells() > 0 && flat.GetCellSet().GetData().Rank != 1;
  const DataSet mesh = mayHaveFlat ? filter::geometry_refinement::Triangulate().Execute(flat) : DataSet();
  if (mesh.GetNumberOfCells() > 0)
  {
    shape = StartShape(mesh, 3);
    shape.Ids = mesh.GetCellSet().GetData().Connectivity;
    MarkDrawn(shape, cont::ClassifyCells(mesh));
  }
  shape.AreNormalsAtPoints = mesh.HasPointField(NormalsName);
  if (method.IsLit && shape.AreNormalsAtPoints)
  {
    cont::ArrayCopyShallowIfPossible(mesh.GetPointField(NormalsName).GetData(), shape.Normals);
  }
  const bool needsNormals = method.IsLit && method.IsSmooth && !shape.AreNormalsAtPoints &&
    shape.GetCount() > 0 && !cont::internal::IsAxisAligned(flat.GetCellSet(), shape.Points);
  if (peers.IsTrueOnAny(needsNormals))
  {
    const Shape all = AddNeighbors(shape, peers);
    if (needsNormals)
    {
      shape.Normals = FindCornerNormals(all);
    }
  }
  return shape;
}

Shape MakeTubes(const DataSet& mesh, const Method& method, const Setting& setting)
{
  const bool listsEdges = method.Draws == Method::Edges;
  const cont::internal::CellData& cells = mesh.GetCellSet().GetData();
  const bool areFlat = cells.Layout == cont::internal::CellData::Kind::SingleType
    ? vtkmlike::internal::DimensionOf(cells.Shape) == 2
    : cells.Rank == 2;
  if (mesh.GetNumberOfCells() == 0 || (areFlat && !listsEdges))
  {
    return {};
  }
  worklet::NewCells segments(mesh.GetNumberOfPoints(), CELL_SHAPE_LINE);
  Invoke(ListSegments{ {}, listsEdges, !method.SkipsLines }, mesh.GetCellSet(), cont::ClassifyCells(mesh),
         segments);
  Shape shape = StartShape(mesh, 2);
  shape.Ids = segments.GetData().Connectivity;
  if (shape.GetCount() == 0)
  {
    return {};
  }
  if (!shape.AreValuesAtPoints)
  {
    shape.Values = PickValues(shape.Values, segments.GetSources());
  }
  MarkDrawn(shape, {});
  SetSize(shape, method.IsSizedByValue ? MoveField(mesh, ValuesName, false) : UnknownArrayHandle(), method,
          setting, 0.05);
  return shape;
}

Shape MakeBalls(const DataSet& model, const Method& method, const Setting& setting)
{
  Require(method.Stride > 0, "The stride", static_cast<Float64>(method.Stride), "at least 1");
  const bool isAtCells = method.IsAtCells;
  if (isAtCells && model.GetNumberOfCells() == 0)
  {
    return {};
  }
  const Id count = isAtCells ? model.GetNumberOfCells() : model.GetNumberOfPoints();
  const auto thin = [&](const UnknownArrayHandle& all)
  {
    const bool isWhole = method.Stride == 1 || all.GetNumberOfValues() == 0;
    return isWhole
      ? all
      : PickValues(all, worklet::internal::lists::CountUp((count - 1) / method.Stride + 1, 0, method.Stride));
  };
  Shape shape;
  shape.Corners = 1;
  shape.Points = thin(MoveField(model, PointsName, isAtCells));
  shape.Values = thin(MoveField(model, ValuesName, isAtCells));
  MarkDrawn(
    shape,
    thin(isAtCells ? cont::ClassifyCells(model) : cont::ClassifyPoints(model)).AsArrayHandle<Omissions>());
  const bool areArrows = method.Draws == Method::Glyphs && method.Glyph == GlyphType::Arrow;
  SetSize(shape, shape.Values, method, setting, areArrows ? 0.8 : 0.25);
  if (method.Draws != Method::Glyphs || method.Glyph == GlyphType::Sphere)
  {
    return shape;
  }
  return MakeGlyphs(shape, thin(MoveField(model, VectorsName, isAtCells)), method.Glyph, setting);
}

} // namespace

UnknownArrayHandle PickValues(const UnknownArrayHandle& values, const ArrayHandle<Id>& indices)
{
  cont::Field picked;
  filter::MapFieldPermutation(cont::make_FieldPoint(ValuesName, values), indices, picked);
  return picked.GetData();
}

void MarkDrawn(Shape& shape, const Omissions& primitives)
{
  shape.Unused = {};
  shape.Skipped = {};
  shape.Unused.AllocateAndFill(shape.Points.GetNumberOfValues(), 1);
  Invoke(MarkPrimitive{ {}, shape.Corners }, ArrayHandleIndex(shape.GetCount()), shape.Ids, shape.Points,
         primitives, shape.Unused, shape.Skipped);
}

std::vector<Shape> MakeShapes(const DataSet& model,
                              const Method& method,
                              Peers& peers,
                              const Setting& setting)
{
  std::vector<Shape> shapes;
  const bool drawsCells = method.Draws == Method::Surface || method.Draws == Method::Edges;
  if (drawsCells)
  {
    const DataSet mesh = method.ShowsInnerEdges ? model : FindOutside(model, peers);
    if (method.Draws == Method::Surface)
    {
      shapes.push_back(MakeTriangles(mesh, method, peers));
    }
    shapes.push_back(MakeTubes(mesh, method, setting));
  }
  if (model.GetNumberOfPoints() > 0 &&
      (!drawsCells || (method.Draws == Method::Surface && model.GetNumberOfCells() == 0)))
  {
    shapes.push_back(MakeBalls(model, method, setting));
  }
  std::erase_if(shapes, [](const Shape& shape) { return shape.GetCount() == 0; });
  return shapes;
}

Shape MakeOutline(const Bounds& box, Float64 lineWidth)
{
  std::vector<Vec3f_64> corners;
  std::vector<Int32> ids;
  for (int corner = 0; corner < 8; ++corner)
  {
    corners.push_back(CornerOf(box, corner));
    for (int bit = 1; bit < 8; bit *= 2)
    {
      if ((corner & bit) == 0)
      {
        ids.push_back(corner);
        ids.push_back(corner | bit);
      }
    }
  }
  Shape shape;
  shape.Points = cont::make_ArrayHandleMove(std::move(corners));
  shape.Corners = 2;
  shape.Ids = cont::make_ArrayHandleMove(std::move(ids));
  shape.Radius = lineWidth / 2;
  return shape;
}

} // namespace vtkmlike::rendering::internal
