#include "Cases.h"

#include <vtkmlike/CellShape.h>
#include <vtkmlike/VectorAnalysis.h>
#include <vtkmlike/cont/CellSetStructured.h>
#include <vtkmlike/cont/DataSetBuilderCurvilinear.h>
#include <vtkmlike/cont/DataSetBuilderExplicit.h>
#include <vtkmlike/cont/DataSetBuilderRectilinear.h>
#include <vtkmlike/cont/DataSetBuilderUniform.h>

#include <random>
#include <stdexcept>

namespace differential
{

namespace
{

/// In [-0.5, 0.5). The standard fixes the engine's numbers, but not those of its distributions.
float Noise(std::mt19937& random)
{
  return static_cast<float>(random() >> 8) / 16777216.0F - 0.5F;
}

Vec3f NoiseVector(std::mt19937& random)
{
  return { Noise(random), Noise(random), Noise(random) };
}

/// Five points along x and y, and `layers` along z, each moved a little.
std::vector<Vec3f> Lattice(int layers, std::mt19937& random)
{
  std::vector<Vec3f> points;
  for (int index = 0; index < 25 * layers; ++index)
  {
    const Id3 place(index % 5, index / 5 % 5, index / 25);
    points.push_back(Vec3f(place) * 0.25F + NoiseVector(random) * 0.06F);
  }
  return points;
}

struct Piece
{
  UInt8 Shape;
  std::vector<Id> Corners;
};
using Pieces = std::vector<Piece>;

/// Fills the boxes of a lattice with pieces, whose corners count from the box's lowest point. The layers
/// along x take turns among `layers`.
DataSet Fill(const std::vector<Vec3f>& points, const std::vector<Pieces>& layers)
{
  std::vector<UInt8> shapes;
  std::vector<IdComponent> counts;
  std::vector<Id> corners;
  for (std::size_t box = 0; box < (points.size() == 25 ? 16U : 64U); ++box)
  {
    for (const Piece& piece : layers[box % 4 % layers.size()])
    {
      shapes.push_back(piece.Shape);
      counts.push_back(static_cast<IdComponent>(piece.Corners.size()));
      for (const Id corner : piece.Corners)
      {
        corners.push_back(corner + static_cast<Id>(box % 4 + box / 4 % 4 * 5 + box / 16 * 25));
      }
    }
  }
  return cont::DataSetBuilderExplicit::Create(points, shapes, counts, corners);
}

DataSet MakeMesh(const std::string& name, std::mt19937& random)
{
  const Pieces hexahedron{ { CELL_SHAPE_HEXAHEDRON, { 0, 1, 6, 5, 25, 26, 31, 30 } } };
  const Pieces wedges{ { CELL_SHAPE_WEDGE, { 0, 1, 6, 25, 26, 31 } },
                       { CELL_SHAPE_WEDGE, { 0, 6, 5, 25, 31, 30 } } };
  const Pieces pyramids{ { CELL_SHAPE_PYRAMID, { 0, 1, 6, 5, 31 } },
                         { CELL_SHAPE_PYRAMID, { 0, 5, 30, 25, 31 } },
                         { CELL_SHAPE_PYRAMID, { 0, 25, 26, 1, 31 } } };
  const Pieces tetrahedra{ { CELL_SHAPE_TETRA, { 0, 1, 6, 31 } },   { CELL_SHAPE_TETRA, { 0, 6, 5, 31 } },
                           { CELL_SHAPE_TETRA, { 0, 5, 30, 31 } },  { CELL_SHAPE_TETRA, { 0, 30, 25, 31 } },
                           { CELL_SHAPE_TETRA, { 0, 25, 26, 31 } }, { CELL_SHAPE_TETRA, { 0, 26, 1, 31 } } };
  const Pieces quadrilateral{ { CELL_SHAPE_QUAD, { 0, 1, 6, 5 } } };
  const Pieces polygon{ { CELL_SHAPE_POLYGON, { 0, 1, 6, 5 } } };
  const Pieces triangles{ { CELL_SHAPE_TRIANGLE, { 0, 1, 6 } }, { CELL_SHAPE_TRIANGLE, { 0, 6, 5 } } };
  const Pieces line{ { CELL_SHAPE_LINE, { 0, 6 } } };
  const Pieces path{ { CELL_SHAPE_POLY_LINE, { 0, 1, 7, 8, 9 } } };
  const Pieces none;

  if (name == "grid" || name == "ghosted")
  {
    return cont::DataSetBuilderUniform::Create(Id3(6, 5, 4), Vec3f(-0.125F, 0, 0),
                                               Vec3f(0.25F, 0.25F, 0.375F));
  }
  if (name == "piece")
  {
    DataSet piece = MakeMesh("grid", random);
    auto cells = piece.GetCellSet().AsCellSet<cont::CellSetStructured<3>>();
    cells.SetGlobalPointDimensions(Id3(40, 50, 60));
    cells.SetGlobalPointIndexStart(Id3(1, 2, 30));
    piece.SetCellSet(cells);
    return piece;
  }
  if (name == "image")
  {
    return cont::DataSetBuilderUniform::Create(Id2(9, 7), Vec2f(0, 0), Vec2f(0.125F, 0.1875F));
  }
  if (name == "rectilinear")
  {
    const std::vector<float> axis{ 0, 0.15F, 0.45F, 0.65F, 1 };
    return cont::DataSetBuilderRectilinear::Create(axis, axis, axis);
  }
  if (name == "curvilinear")
  {
    return cont::DataSetBuilderCurvilinear::Create(cont::make_ArrayHandleMove(Lattice(5, random)),
                                                   Id3(5, 5, 5));
  }
  if (name == "tetrahedra" || name == "unlike")
  {
    return Fill(Lattice(5, random), { tetrahedra });
  }
  if (name == "solids")
  {
    return Fill(Lattice(5, random), { hexahedron, wedges, pyramids, tetrahedra });
  }
  if (name == "mixed")
  {
    return Fill(Lattice(5, random), { hexahedron, none, triangles, line });
  }
  if (name == "triangles")
  {
    return Fill(Lattice(1, random), { triangles });
  }
  if (name == "strips")
  {
    return Fill(Lattice(1, random), { triangles, none });
  }
  if (name == "surface")
  {
    return Fill(Lattice(1, random), { quadrilateral, triangles, polygon });
  }
  if (name == "paths")
  {
    return Fill(Lattice(1, random), { path, none, none, none });
  }
  if (name == "probes")
  {
    return cont::DataSetBuilderUniform::Create(Id3(4, 4, 4), Vec3f(0.11F, 0.16F, 0.21F), Vec3f(0.36F));
  }
  if (name == "cracked")
  {
    // Two triangles that meet at repeated points, one that nearly meets them, and one that has collapsed.
    const std::vector<Vec3f> points{ { 0, 0, 0 }, { 1, 0, 0 },      { 1, 1, 0 }, { 0, 0, 0 },     { 1, 1, 0 },
                                     { 0, 1, 0 }, { 1.002F, 0, 0 }, { 2, 0, 1 }, { 1.002F, 1, 0 } };
    return cont::DataSetBuilderExplicit::Create(points, CellShapeTagTriangle{}, 3,
                                                std::vector<Id>{ 0, 1, 2, 3, 4, 5, 6, 7, 8, 0, 3, 5 });
  }
  if (name == "shell")
  {
    // An octahedron whose faces point inwards, but for the last.
    const std::vector<Vec3f> points{ { 1, 0, 0 },  { 0, 2, 0 }, { -1, 0, 0 },
                                     { 0, -1, 0 }, { 0, 0, 1 }, { 0, 0, -3 } };
    return cont::DataSetBuilderExplicit::Create(
      points, CellShapeTagTriangle{}, 3,
      std::vector<Id>{ 1, 0, 4, 2, 1, 4, 3, 2, 4, 0, 3, 4, 0, 1, 5, 1, 2, 5, 2, 3, 5, 0, 3, 5 });
  }
  throw std::invalid_argument("There is no input " + name + ".");
}

/// The reals f and d are slopes plus noise. Of the flows, u swirls and sink leads inwards. The cells'
/// `facing` is a unit vector near the z axis.
DataSet WithFields(DataSet data, std::mt19937& random)
{
  std::vector<float> f;
  std::vector<double> d;
  std::vector<Int32> n;
  std::vector<Vec3f> u;
  std::vector<Vec3f> v;
  std::vector<Vec3f> sink;
  std::vector<Vec4f> rgba;
  std::vector<Vec4f> bgra;
  const auto points = data.GetCoordinateSystem().GetDataAsMultiplexer();
  const auto portal = points.ReadPortal();
  const float speed = 1 + Noise(random) / 2;
  for (Id index = 0; index < data.GetNumberOfPoints(); ++index)
  {
    const Vec3f point(portal.Get(index));
    f.push_back(0.5F * point[0] + 0.3F * point[1] + 0.25F * point[2] + 0.05F * Noise(random));
    d.push_back(0.2 + 0.6 * point[1] + 0.1 * Noise(random));
    n.push_back(static_cast<Int32>(random() % 3 * 10));
    u.push_back(Vec3f(0.5F - point[1], point[0] - 0.5F, 0.2F * point[0] * point[2]) * speed);
    v.push_back(NoiseVector(random) + Vec3f(0.5F));
    rgba.emplace_back(v.back()[0], v.back()[1], v.back()[2], 1.0F);
    bgra.emplace_back(v.back()[2], v.back()[1], v.back()[0], 1.0F);
    sink.emplace_back(0.5F - point[0], (0.5F - point[1]) * (1 + point[0]), -0.3F * point[2]);
  }
  data.AddPointField("f", f);
  data.AddPointField("d", d);
  data.AddPointField("n", n);
  data.AddPointField("u", u);
  data.AddPointField("v", v);
  data.AddPointField("sink", sink);
  data.AddPointField("rgba", rgba);
  data.AddPointField("bgra", bgra);

  std::vector<float> c;
  std::vector<Int32> k;
  std::vector<UInt8> marks;
  std::vector<Vec3f> cv;
  std::vector<Vec3f> facing;
  for (Int32 index = 0; index < data.GetNumberOfCells(); ++index)
  {
    c.push_back(Noise(random) + 0.5F);
    k.push_back(index);
    marks.push_back(static_cast<UInt8>(index % 3));
    cv.push_back(NoiseVector(random));
    facing.push_back(Normal(cv.back() + Vec3f(0, 0, 1)));
  }
  data.AddCellField("c", c);
  data.AddCellField("k", k);
  data.AddCellField("marks", marks);
  data.AddCellField("cv", cv);
  data.AddCellField("facing", facing);
  data.AddField(cont::make_Field("whole", cont::Field::Association::WholeDataSet, &speed, 1, CopyFlag::On));
  return data;
}

} // namespace

PartitionedDataSet MakeInput(const std::string& name, unsigned seed)
{
  std::mt19937 random(1);
  PartitionedDataSet input;
  if (name == "blocks")
  {
    for (const float x : { 0.0F, 0.5F })
    {
      random.seed(seed);
      input.AppendPartition(
        WithFields(cont::DataSetBuilderUniform::Create(Id3(3, 5, 5), Vec3f(x, 0, 0), Vec3f(0.25F)), random));
    }
    return input;
  }

  DataSet data = MakeMesh(name, random);
  random.seed(seed);
  data = WithFields(data, random);
  if (name == "ghosted")
  {
    // The first layer along x holds duplicates, and the last has VTK's bit for exterior cells.
    std::vector<UInt8> marks(60);
    for (std::size_t row = 0; row < marks.size(); row += 5)
    {
      marks[row] = 1;
      marks[row + 4] = 16;
    }
    data.SetGhostCellField(cont::make_ArrayHandle(marks, CopyFlag::On));
  }
  input.AppendPartition(data);
  if (name == "unlike")
  {
    // A partition that has none of the first one's fields.
    input.AppendPartition(MakeMesh("triangles", random));
  }
  return input;
}

} // namespace differential
