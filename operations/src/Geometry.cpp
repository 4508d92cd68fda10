// The operations that reshape cells, or move points.
#include "Shared.h"
#include "Table.h"

#include <vtkmlike/Matrix.h>
#include <vtkmlike/filter/field_transform/CylindricalCoordinateTransform.h>
#include <vtkmlike/filter/field_transform/PointTransform.h>
#include <vtkmlike/filter/field_transform/SphericalCoordinateTransform.h>
#include <vtkmlike/filter/geometry_refinement/Shrink.h>
#include <vtkmlike/filter/geometry_refinement/SplitSharpEdges.h>
#include <vtkmlike/filter/geometry_refinement/Tetrahedralize.h>
#include <vtkmlike/filter/geometry_refinement/Triangulate.h>
#include <vtkmlike/filter/geometry_refinement/Tube.h>
#include <vtkmlike/filter/geometry_refinement/VertexClustering.h>
#include <vtkmlike/filter/vector_analysis/SurfaceNormals.h>

namespace vtkmlike::operations
{
namespace
{

namespace refinement = filter::geometry_refinement;
namespace transforms = filter::field_transform;

using Affine = Matrix<Float64, 4, 4>;

void RunShrink(Work& work, const Arguments& given)
{
  refinement::Shrink shrink;
  shrink.SetShrinkFactor(given.GetReal("factor"));
  work.Extract(shrink);
}

void RunTube(Work& work, const Arguments& given)
{
  refinement::Tube tube;
  tube.SetRadius(given.GetReal("radius"));
  tube.SetNumberOfSides(given.GetInteger("sides"));
  tube.SetCapping(given.GetFlag("caps"));
  work.Extract(tube);
}

void RunClusterVertices(Work& work, const Arguments& given)
{
  RefuseSolids(work, "cluster_vertices");
  refinement::VertexClustering cluster;
  cluster.SetNumberOfDivisions(GetCounts(given, "divisions"));
  work.Extract(cluster);
}

void RunComputeNormals(Work& work, const Arguments& given)
{
  // A mesher often lists the outer faces beside the solids, and those faces can have normals.
  RefuseSolids(work, "computing normals", true);
  RemoveFields(work, cont::Field::Role::Normals);
  filter::vector_analysis::SurfaceNormals normals;
  normals.SetPointNormalsName(work.NameNewField("normals", Association::Points));
  normals.SetCellNormalsName(work.NameNewField("normals", Association::Cells));
  normals.SetConsistency(given.GetFlag("consistent"));
  normals.SetGenerateCellNormals(true);
  normals.SetAutoOrientNormals(given.GetFlag("outward"));
  if (given.Has("feature-angle"))
  {
    normals.SetGeneratePointNormals(false);
    work.Apply(normals);
    refinement::SplitSharpEdges split;
    split.SetActiveField(normals.GetCellNormalsName(), Association::Cells);
    split.SetFeatureAngle(given.GetReal("feature-angle"));
    work.Apply(split);
    // The parts are open now, so only their winding says which way is out.
    normals.SetGeneratePointNormals(true);
    normals.SetAutoOrientNormals(false);
  }
  normals.SetFlipNormals(given.GetFlag("flip"));
  work.Extract(normals);
}

void MovePoints(Work& work, transforms::AbstractTransform& transform)
{
  transform.SetOutputFieldName(work.GetPiece().GetCoordinateSystemName());
  work.Apply(transform);
}

/// Moves the points by `map`, and the active vectors by `linear`, which is that map without its shift.
/// Normals turn with a rotation, and are dropped for any other map.
void MoveBy(Work& work,
            transforms::PointTransform map,
            const transforms::PointTransform& linear,
            bool isRotation)
{
  if (!isRotation)
  {
    RemoveFields(work, cont::Field::Role::Normals);
  }
  MovePoints(work, map);
  cont::DataSet piece = work.GetPiece();
  for (cont::Field field : ListFields(piece))
  {
    if ((field.HasRole(cont::Field::Role::Normals) || field.HasRole(cont::Field::Role::Vectors)) &&
        CountComponents(field) == 3)
    {
      map = linear;
      map.SetUseCoordinateSystemAsField(false);
      map.SetChangeCoordinateSystem(false);
      map.SetActiveField(field.GetName(), field.GetAssociation());
      map.SetOutputFieldName(field.GetName());
      field.SetData(map.Execute(piece).GetField(field.GetName(), field.GetAssociation()).GetData());
      piece.AddField(field);
    }
  }
  work.Data = work.Data->WithFields(piece);
}

void RunTranslate(Work& work, const Arguments& given)
{
  transforms::PointTransform shift;
  shift.SetTranslation(given.GetVector("by"));
  MovePoints(work, shift);
}

void RunRotate(Work& work, const Arguments& given)
{
  transforms::PointTransform turn;
  turn.SetRotation(given.GetReal("angle"), given.GetVector("axis"));
  MoveBy(work, turn, turn, true);
}

void RunScale(Work& work, const Arguments& given)
{
  const std::vector<Float64> factors = given.GetReals("factor");
  RequireUsage(factors.size() == 1 || factors.size() == 3,
               given.Spell("factor") + " needs one number, or three.");
  transforms::PointTransform scale;
  scale.SetScale(factors.front(), factors[factors.size() / 2], factors.back());
  MoveBy(work, scale, scale, false);
}

void RunTransform(Work& work, const Arguments& given)
{
  const std::vector<Float64> numbers = given.GetReals("matrix");
  RequireUsage(numbers.size() == 16 &&
                 Vec4f_64(numbers[12], numbers[13], numbers[14], numbers[15]) == Vec4f_64(0, 0, 0, 1),
               given.Spell("matrix") + " needs four rows of four numbers, of which the last is 0, 0, 0, 1.");
  Affine whole;
  Affine unshifted;
  for (IdComponent i = 0; i < 16; ++i)
  {
    whole[i / 4][i % 4] = numbers[static_cast<std::size_t>(i)];
    unshifted[i / 4][i % 4] = i % 4 < 3 ? whole[i / 4][i % 4] : 0;
  }
  transforms::PointTransform map;
  transforms::PointTransform linear;
  map.SetTransform(whole);
  linear.SetTransform(unshifted);
  MoveBy(work, map, linear, false);
}

template <typename Transform, void (Transform::*Reverse)()>
void RunChangeSystem(Work& work, const Arguments& given)
{
  Transform transform;
  if (given.GetFlag("inverse"))
  {
    (transform.*Reverse)();
  }
  RemoveFields(work, cont::Field::Role::Normals);
  MovePoints(work, transform);
}

void DescribeMoves(Table& table)
{
  using Cylindrical = transforms::CylindricalCoordinateTransform;
  using Spherical = transforms::SphericalCoordinateTransform;
  const Options inverse{ Option("inverse", Kind::Flag, "Convert such coordinates back to x, y and z") };
  table.push_back({ .Name = "translate",
                    .Summary = "Shift the points",
                    .Accepts = { Option("by", Kind::Point, "The vector to add to each point").Required() },
                    .Gives = Output::SameCells,
                    .Run = RunTranslate });
  table.push_back({ .Name = "rotate",
                    .Summary = "Turn the points, the normals and the active vectors about the origin",
                    .Accepts = { Option("axis", Kind::Direction,
                                        "The axis; seen from its tip, the points turn anticlockwise")
                                   .Required(),
                                 Option("angle", Kind::Real, "The angle, in degrees").Required() },
                    .Gives = Output::SameCells,
                    .Run = RunRotate });
  table.push_back(
    { .Name = "scale",
      .Summary = "Stretch the points and the active vectors about the origin, and drop the normals",
      .Accepts = { Option("factor", Kind::Numbers,
                          "One factor, or one for each axis; a mirroring one turns the cells inside out")
                     .Required() },
      .Gives = Output::SameCells,
      .Run = RunScale });
  table.push_back(
    { .Name = "transform",
      .Summary = "Apply an affine map to the points and the active vectors, and drop the normals",
      .Accepts = { Option("matrix", Kind::Numbers,
                          "A 4 x 4 matrix, row by row, that multiplies the column (x, y, z, 1)")
                     .Required() },
      .Gives = Output::SameCells,
      .Run = RunTransform });
  table.push_back({ .Name = "to-cylindrical",
                    .Summary = "Replace each point by its distance from the z axis, its azimuth and its z",
                    .Details = "The angle is in radians. The normals are dropped.",
                    .Accepts = inverse,
                    .Gives = Output::SameCells,
                    .Run = RunChangeSystem<Cylindrical, &Cylindrical::SetCylindricalToCartesian> });
  table.push_back({ .Name = "to-spherical",
                    .Summary = "Replace each point by its radius, its angle from the z axis and its azimuth",
                    .Details = "The angles are in radians. The normals are dropped.",
                    .Accepts = inverse,
                    .Gives = Output::SameCells,
                    .Run = RunChangeSystem<Spherical, &Spherical::SetSphericalToCartesian> });
}

} // namespace

void DescribeGeometry(Table& table)
{
  table.push_back({ .Name = "triangulate",
                    .Summary = "Cut the flat cells into triangles, and drop the others",
                    .Run = ExtractBy<refinement::Triangulate> });
  table.push_back({ .Name = "tetrahedralize",
                    .Summary = "Cut the solids into tetrahedra, and drop the other cells",
                    .Run = ExtractBy<refinement::Tetrahedralize> });
  table.push_back(
    { .Name = "shrink",
      .Summary = "Draw each cell in towards its centre",
      .Accepts = { Option("factor", Kind::Real, "A cell's new size as a fraction of its old one")
                     .Within(0, 1)
                     .Or("0.5") },
      .Run = RunShrink });
  table.push_back(
    { .Name = "tube",
      .Summary = "Put a tube of triangles round each line",
      .Accepts = { Option("radius", Kind::Real, "The tube's radius, in the units of the coordinates")
                     .Positive()
                     .Required(),
                   Option("sides", Kind::Integer, "The number of sides round the tube")
                     .Within(3, 65536)
                     .Or("20"),
                   Option("caps", Kind::Flag, "Leave the ends open").OnByDefault() },
      .Gives = Output::Surface,
      .Run = RunTube });
  table.push_back(
    { .Name = "cluster-vertices",
      .Summary = "Make a surface coarser, with one point for each bin of a grid",
      .Details = "It is faster than `decimate`, but does not keep the topology.",
      .Accepts = { Option("divisions", Kind::Numbers, "The number of bins along all axes, or along each")
                     .Within(1, 0x1p20)
                     .Or("256") },
      .Gives = Output::Surface,
      .Run = RunClusterVertices });
  table.push_back(
    { .Name = "compute-normals",
      .Summary = "Give a surface's points and cells the field 'normals', in place of any normals that it has",
      .Examples = { "part.stl mended.stl --outward" },
      .Accepts = { Option("feature-angle", Kind::Real,
                          "Split the edges that bend by more degrees than this, so that they look sharp "
                          "(default: none)")
                     .Within(0, 180),
                   Option("consistent", Kind::Flag, "Do not rewind cells to agree with their neighbours")
                     .OnByDefault(),
                   Option("outward", Kind::Flag,
                          "Make the normals and the cells face away from what the surface encloses"),
                   Option("flip", Kind::Flag, "Reverse the normals") },
      .RunsOnRanksIf = "--no-consistent is given, and --outward is not",
      .Run = RunComputeNormals });
  DescribeMoves(table);
}

} // namespace vtkmlike::operations
