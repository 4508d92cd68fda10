#include <vtkmlike/filter/mesh_info/Summary.h>

#include "../Corners.h"
#include "../Norm.h"
#include "SummaryTiles.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace vtkmlike::filter::mesh_info
{

using namespace cont::internal;
using namespace filter::internal;

namespace
{

/// Two hashes of a place. Places, not ids, tell whether edges meet, since pieces and STL files repeat points.
Vec<UInt64, 2> HashPlace(const Vec3f_64& place)
{
  const auto spread = [&](IdComponent axis, UInt64 factor)
  {
    // Adding zero turns -0 into 0. Round numbers differ only in their high bits, so those are folded down.
    const auto bits = std::bit_cast<UInt64>(place[axis] + 0.0);
    return (bits ^ bits >> 32) * factor;
  };
  const UInt64 hash = MixBits(spread(0, 0x9E3779B97F4A7C15ULL) + spread(1, 0xD6E8FEB86659FD93ULL) +
                              spread(2, 0x94D049BB133111EBULL));
  return { hash, std::rotl(hash, 29) };
}

template <typename Points>
struct ScaledCorners
{
  const Points& Corners;
  Float64 Scale;

  IdComponent GetNumberOfComponents() const { return Corners.GetNumberOfComponents(); }
  Vec3f_64 operator[](IdComponent index) const { return Corners[index] * Scale; }
};

/// The sums over some cells, of their points times `Scale`.
struct CellSums
{
  Float64 Scale;
  Vec3f_64 Apex{ 0, 0, 0 };
  Float64 Length = 0;
  Float64 Area = 0;
  Float64 Volume = 0;
  Float64 Cones = 0;
  Vec3f_64 Facing{ 0, 0, 0 };
  UInt64 Rim = 0;
  Id Faces = 0;

  template <typename Points>
  void Add(UInt8 shape, const Points& points)
  {
    const IdComponent count = points.GetNumberOfComponents();
    Vec3f_64 zeroIfFinite(0);
    for (IdComponent i = 0; i < count; ++i)
    {
      zeroIfFinite += points[i] * 0.0;
    }
    const IdComponent dimension = ReduceSum(zeroIfFinite) == 0 ? DimensionOf(shape) : 0;
    const ScaledCorners<Points> corners{ points, Scale };
    for (IdComponent i = 1; dimension == 1 && i < count; ++i)
    {
      Length += Norm(corners[i] - corners[i - 1]);
    }
    if (dimension == 2)
    {
      AddFace(corners);
    }
    if (dimension == 3)
    {
      Volume += SignedVolume(shape, corners);
    }
  }

  /// The same for a shape that is known, whose corners then stay in registers.
  template <UInt8 Shape>
  VTKMLIKE_FLATTEN void Add(const AnyPoints& points, const AnyIds& ids)
  {
    constexpr IdComponent count = vtkmlike::internal::PointsOf(Shape);
    Add(
      Shape,
      points.WithType([&](const auto& get)
                      { return GenerateVec<Vec3f_64, count>([&](IdComponent i) { return get(ids[i]); }); }));
  }

  void Add(UInt8 shape, const AnyPoints& points, const AnyIds& ids)
  {
    switch (shape)
    {
      case CELL_SHAPE_TRIANGLE:
        return Add<CELL_SHAPE_TRIANGLE>(points, ids);
      case CELL_SHAPE_QUAD:
        return Add<CELL_SHAPE_QUAD>(points, ids);
      case CELL_SHAPE_TETRA:
        return Add<CELL_SHAPE_TETRA>(points, ids);
      case CELL_SHAPE_HEXAHEDRON:
        return Add<CELL_SHAPE_HEXAHEDRON>(points, ids);
      default:
        return Add(shape, CellPoints(points, ids));
    }
  }

  void AddFace(const auto& corners)
  {
    const IdComponent count = corners.GetNumberOfComponents();
    if (Faces++ == 0)
    {
      Apex = corners.Corners[0];
    }
    const Vec3f_64 facing = DoubleArea(corners) * 0.5;
    Vec3f_64 sum(0);
    Vec<UInt64, 2> before = HashPlace(corners.Corners[count - 1]);
    for (IdComponent i = 0; i < count; ++i)
    {
      sum += corners[i] - Apex * Scale;
      const Vec<UInt64, 2> hash = HashPlace(corners.Corners[i]);
      Rim += before[0] * hash[1] - hash[0] * before[1];
      before = hash;
    }
    Area += Norm(facing);
    Facing += facing;
    Cones += Dot(sum, facing) / (3.0 * count);
  }
};

} // namespace

struct MeshSumming
{
  /// `visit(use)` calls `use(shape, ids)` for each cell.
  template <typename Visit>
  static MeshSummary OfCells(const AnyPoints& points, const Visit& visit)
  {
    const auto sum = [&](Float64 scale)
    {
      CellSums sums{ scale };
      visit([&](UInt8 shape, const AnyIds& ids) { sums.Add(shape, points, ids); });
      return sums;
    };
    // A sum that overflows is taken from a second pass, over a smaller copy.
    constexpr Float64 shrink = 0x1p-32;
    const CellSums plain = sum(1);
    const bool fits =
      IsFinite(plain.Length + plain.Area + plain.Volume + plain.Cones + ReduceSum(plain.Facing));
    const CellSums small = fits ? plain : sum(shrink);
    const auto choose = [](Float64 first, Float64 second, int dimension) -> long double
    { return IsFinite(first) ? first : second / std::pow(static_cast<long double>(shrink), dimension); };

    MeshSummary summary;
    summary.Length = choose(plain.Length, small.Length, 1);
    summary.Area = choose(plain.Area, small.Area, 2);
    summary.Volume = choose(plain.Volume, small.Volume, 3);
    summary.Apex = plain.Apex;
    summary.Cones = choose(plain.Cones, small.Cones, 3);
    for (IdComponent axis = 0; axis < 3; ++axis)
    {
      summary.Facing[axis] = choose(plain.Facing[axis], small.Facing[axis], 2);
    }
    summary.Rim = plain.Rim;
    summary.Faces = plain.Faces;
    return summary;
  }
};

std::optional<long double> MeshSummary::GetEnclosedVolume() const
{
  return Faces > 0 && Rim == 0 ? std::optional(Cones) : std::nullopt;
}

void MeshSummary::Include(const MeshSummary& other)
{
  Points += other.Points;
  Cells += other.Cells;
  std::ranges::transform(Shapes, other.Shapes, Shapes, std::plus());
  Extent.Include(other.Extent);
  Length += other.Length;
  Area += other.Area;
  Volume += other.Volume;

  Apex = Faces > 0 ? Apex : other.Apex;
  Cones += other.Cones;
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    Cones += (static_cast<long double>(other.Apex[axis]) - Apex[axis]) * other.Facing[axis] / 3;
    Facing[axis] += other.Facing[axis];
  }
  Rim += other.Rim;
  Faces += other.Faces;
}

MeshSummary Summarize(const DataSet& data,
                      const ArrayHandle<UInt8>& pointClasses,
                      const ArrayHandle<UInt8>& cellClasses)
{
  const Id pointCount = data.GetNumberOfPoints();
  if (pointCount == 0)
  {
    return {};
  }
  Step launch(GetHostDevice(), "Summarize");
  const UnknownArrayHandle coordinates = data.GetCoordinateSystem().GetData();
  const AnyPoints points = ReadPoints(launch, coordinates);
  const AnyCells cells =
    data.GetCellSet().PrepareForInput(launch.GetDevice(), TopologyElementTagCell{}, {}, launch.GetToken());
  const UInt8* const ofPoints = ReadClasses(launch, pointClasses, pointCount);
  const UInt8* const ofCells = ReadClasses(launch, cellClasses, cells.Count);
  const auto countNormal = [](const UInt8* classes, Id count)
  { return classes != nullptr ? std::count(classes, classes + count, UInt8{ 0 }) : count; };
  const Id countedPoints = countNormal(ofPoints, pointCount);
  const Id countedCells = countNormal(ofCells, cells.Count);
  const bool isWhole = countedPoints == pointCount && countedCells == cells.Count;

  // Any box of the cells of an image or a rectilinear grid is measured as one cell.
  const bool isGrid = cells.Rank > 0 && cells.Selection == nullptr;
  const auto withoutOnes = [](const Id3& extents)
  {
    std::vector<Id> longer{ extents[0], extents[1], extents[2] };
    std::erase(longer, 1);
    return longer;
  };
  const bool hasBoxes = isGrid && points.Layout != AnyPoints::Kind::Explicit &&
    withoutOnes(points.Dimensions) == withoutOnes(cells.Points);
  const auto summarize = [&](Id begin, Id end, const Id3& boxCells)
  {
    Id shapes[std::size(MeshSummary().Shapes)];
    Bounds extent;
    const auto visit = [&](const auto& use)
    {
      std::ranges::fill(shapes, 0);
      for (Id cell = begin, next = 0; cell < end; cell = next)
      {
        next = cell + 1;
        if (ofCells != nullptr && ofCells[cell] != 0)
        {
          continue;
        }
        AnyIds ids = cells.GetIndices(cell);
        if (hasBoxes && ofCells != nullptr)
        {
          const Id row = cells.Points[0] - 1;
          const UInt8* const last = ofCells + Min(end, (cell / row + 1) * row);
          next = std::find_if(ofCells + cell, last, [](UInt8 kind) { return kind != 0; }) - ofCells;
        }
        ids.Steps = ids.Steps * boxCells * Id3(next - cell, 1, 1);
        const UInt8 shape = cells.GetCellShape(cell).Id;
        shapes[shape] += (next - cell) * ReduceProduct(boxCells);
        use(shape, ids);
        for (IdComponent i = 0; !isWhole && i < ids.Count; ++i)
        {
          extent.Include(points.Get(ids[i]));
        }
      }
    };
    MeshSummary summary = MeshSumming::OfCells(points, visit);
    std::ranges::copy(shapes, summary.Shapes);
    summary.Extent = extent;
    return summary;
  };
  MeshSummary summary = hasBoxes && countedCells == cells.Count && cells.Count > 0
    ? summarize(0, 1, data.GetCellSet().GetData().GetCellDimensions())
    : SumTiles<MeshSummary>(launch, cells.Count,
                            [&](Id begin, Id end) { return summarize(begin, end, Id3(1)); });

  summary.Points = countedPoints;
  summary.Cells = countedCells;
  summary.Volume = isGrid ? std::abs(summary.Volume) : summary.Volume;
  if (isWhole)
  {
    const std::vector<Range> ranges = ComputeRanges(launch, coordinates, false);
    summary.Extent = { ranges[0], ranges[1], ranges[2] };
  }
  for (Id point = 0; !isWhole && cells.Count == 0 && point < pointCount; ++point)
  {
    if (ofPoints[point] == 0)
    {
      summary.Extent.Include(points.Get(point));
    }
  }
  return summary;
}

} // namespace vtkmlike::filter::mesh_info
