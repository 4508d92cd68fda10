// A contour from one bit a point. An edge's point is numbered by its word's offset plus a count of bits, so
// points are merged with no sort or hash. A word's points are those along x, then y, then z.
#include "../GridAxes.h"
#include "../cut/Cases.h"
#include "Expand.h"
#include "PointBits.h"
#include "Volume.h"

namespace vtkmlike::filter::internal
{

namespace
{

/// Which of the edges along each axis from a word's points are crossed.
VTKMLIKE_INLINE Vec3ui_32 GetCrossings(const PointBits::Corners& corners, UInt32 inner)
{
  const UInt64 own = corners.Rows[0];
  return { static_cast<UInt32>(own ^ own >> 1) & inner, static_cast<UInt32>(own ^ corners.Rows[1]),
           static_cast<UInt32>(own ^ corners.Rows[2]) };
}

/// Gives a word's numbers of points and of triangles.
struct CountInWord
{
  PointBits Bits;
  const GridCase* Cases;
  /// How many of each word's points come before those along y, and in the high byte those along z.
  UInt16* Earlier;

  VTKMLIKE_INLINE Vec<int, 2> operator()(Id word) const
  {
    const PointBits::Position at = Bits.Locate(word);
    const PointBits::Corners corners = Bits.GetCorners(word, at);
    const Vec3ui_32 crossed = GetCrossings(corners, Bits.GetInner(at));
    int triangles = 0;
    ForEachBit(corners.Any() & ~corners.All(),
               [&](UInt32 bit) { triangles += Cases[corners.GetCase(bit)].GetCount(); });
    const int alongX = CountSetBits(crossed[0]);
    const int flat = alongX + CountSetBits(crossed[1]);
    Earlier[word] = static_cast<UInt16>(alongX | flat << 8);
    return { flat + CountSetBits(crossed[2]), triangles };
  }
};

/// An entry is 32 times the edge's axis, plus the bit of its first point. Either output may be null.
struct PlacePoint
{
  /// The word's first point.
  struct Context
  {
    Id Point;
    UInt32 Place[3];
  };

  WordStarts Starts;
  PointBits Bits;
  Id3 Strides;
  AnyScalars Values;
  Float64 Level;
  AnyPoints Grid;
  EdgePoint* Points;
  AnyReals Coordinates;

  VTKMLIKE_INLINE void List(Id word, Context& context, const auto& add) const
  {
    const PointBits::Position at = Bits.Locate(word);
    const Vec3ui_32 crossed = GetCrossings(Bits.GetCorners(word, at), Bits.GetInner(at));
    const Id first = Bits.GetFirstPoint(at);
    context = { first, { 32 * at[0], at[1], at[2] } };
    VTKMLIKE_UNROLL
    for (IdComponent axis = 0; axis < 3; ++axis)
    {
      ForEachBit(crossed[axis],
                 [&](UInt32 bit)
                 {
                   Values.Prefetch(first + bit);
                   Values.Prefetch(first + bit + Strides[axis]);
                   add(static_cast<UInt32>(32 * axis) + bit);
                 });
    }
  }

  VTKMLIKE_INLINE void Make(const Context& context, UInt32 entry, const auto& store) const
  {
    const auto along = static_cast<IdComponent>(entry / 32);
    const Id from = context.Point + entry % 32;
    const Id to = from + Strides[along];
    const Vec2f_64 ends = Values.GetBoth(from, to);
    const Float64 weight = WeightOf(Level, ends[0], ends[1]);
    if (Points != nullptr)
    {
      store(Points, { from, to, weight });
    }
    if (Coordinates.Data != nullptr)
    {
      const auto coordinate = [&](IdComponent axis)
      {
        const UInt32 place = context.Place[axis] + (axis == 0 ? entry % 32 : 0);
        const Float64 start = Grid.GetAlong(axis, place);
        return start + weight * (Grid.GetAlong(axis, place + UInt32{ axis == along }) - start);
      };
      const auto inTurnedImage = [&]
      {
        const Id3 place = Grid.First + Id3(context.Place[0] + entry % 32, context.Place[1], context.Place[2]);
        const Vec3f_64 start = Grid.Locate(place);
        return start + weight * (Grid.Locate(place + Id3(along == 0, along == 1, along == 2)) - start);
      };
      const Vec3f_64 point = Grid.HasAxes() ? GenerateVec<Float64, 3>(coordinate) : inTurnedImage();
      Coordinates.IsDouble ? store(static_cast<Vec3f_64*>(Coordinates.Data), point)
                           : store(static_cast<Vec3f_32*>(Coordinates.Data), point);
    }
  }
};

/// An entry is 32 times the triangle's three edges, as a GridCase has them, plus the bit of its cell.
struct JoinTriangle
{
  /// All that numbers the points of a word's cells, so that a corner reads nothing else.
  struct alignas(16) Context
  {
    /// For each of a GridCase's lines: its first point, and which of its edges have one.
    Id Firsts[8];
    UInt32 Crossed[8];
    /// For the lines along y and z: how much later the first point of the next word's is.
    UInt8 Onward[4];
    Id FirstCell;
  };

  WordStarts Starts;
  PointBits Bits;
  const GridCase* Cases;
  WordStarts PointStarts;
  const UInt16* Earlier;
  MutableIdPointer Triangles;
  /// It may be null.
  Id* Sources;

  VTKMLIKE_INLINE Id GetFirst(Id word, UInt32 line) const
  {
    const Id owner = Bits.GetRow(word, GridCase::RowOf(line));
    return PointStarts[owner] + (Earlier[owner] << 8 >> 8 * GridCase::AxisOf(line) & 255);
  }

  VTKMLIKE_INLINE void List(Id word, Context& context, const auto& add) const
  {
    const PointBits::Position at = Bits.Locate(word);
    const PointBits::Corners corners = Bits.GetCorners(word, at);
    const UInt32 cells = corners.Any() & ~corners.All();
    VTKMLIKE_UNROLL
    for (UInt32 line = 0; line < 8; ++line)
    {
      const UInt32 row = GridCase::RowOf(line);
      const UInt32 axis = GridCase::AxisOf(line);
      context.Firsts[line] = GetFirst(word, line);
      context.Crossed[line] = static_cast<UInt32>(
        corners.Rows[row] ^ (axis == 0 ? corners.Rows[row] >> 1 : corners.Rows[row + axis]));
    }
    if (cells >> 31 != 0)
    {
      VTKMLIKE_UNROLL
      for (UInt32 line = 4; line < 8; ++line)
      {
        context.Onward[line - 4] = static_cast<UInt8>(GetFirst(word + 1, line) - context.Firsts[line]);
      }
    }
    if (Sources != nullptr)
    {
      context.FirstCell = Bits.GetFirstCell(at);
    }
    ForEachBit(cells,
               [&](UInt32 bit) {
                 Cases[corners.GetCase(bit)].ForEachTriangle([&](UInt32 edges) { add(32 * edges + bit); });
               });
  }

  VTKMLIKE_INLINE void Make(const Context& context, UInt32 entry, const auto& store) const
  {
    const auto number = [&](IdComponent corner)
    {
      const UInt32 edge = entry >> (5 + 4 * corner);
      const UInt32 line = edge & 7;
      const UInt32 place = entry % 32 + (edge >> 3 & 1);
      return context.Firsts[line] +
        (place < 32 ? PointBits::CountBefore(context.Crossed[line], place) : context.Onward[line - 4]);
    };
    if (const Id3 corners = GenerateVec<Id, 3>(number); Triangles.IsNarrow)
    {
      store(Triangles.As<Vec3i_32>(), corners);
    }
    else
    {
      store(Triangles.As<Id3>(), corners);
    }
    if (Sources != nullptr)
    {
      store(Sources, context.FirstCell + entry % 32);
    }
  }
};

} // namespace

Cut ContourVolume(const CutInput& input, const Needs& needs)
{
  const bool isTurned = IsMirroredVolume(input.Cells, input.Coordinates) != input.Flips;
  Step launch(Invoke.GetDevice(), "Contour");
  const Flag hasNan;
  const Id3 extents = input.Cells.GetData().Points;
  const AnyScalars values = ReadComponents(launch, input.Values)[0];
  const PointBits bits = MarkPoints(launch, values, extents, input.Level, Infinity64(), &hasNan);
  const CountInWord count{ bits, Read(launch, GetGridCases()), Scratch<UInt16>(launch, bits.GetCount()) };
  const auto [points, triangles] = Tally<2>(launch, bits.GetCount(), count);

  Cut cut;
  cut.HasNan = hasNan.IsRaised();
  const IdArray ids = IdArray::UpTo(points.Total);
  const JoinTriangle join{ triangles,
                           bits,
                           count.Cases + (isTurned ? 256 : 0),
                           points,
                           count.Earlier,
                           ToWrite(launch, ids, 3 * triangles.Total).GetPointer(),
                           needs.Sources || cut.HasNan ? Write(launch, cut.Cells.Sources, triangles.Total)
                                                       : nullptr };
  const PlacePoint place{ points,
                          bits,
                          DenseStrides(extents),
                          values,
                          input.Level,
                          ReadPoints(launch, input.Coordinates),
                          needs.Edges ? Write(launch, cut.Points, points.Total) : nullptr,
                          needs.Coordinates ? WriteReals(launch, cut.Coordinates, points.Total, 3,
                                                         IsDouble(input.Coordinates))
                                            : AnyReals{} };
  Expand(launch, join, place);
  cut.Cells.Data = cont::internal::SingleTypeData(0, CELL_SHAPE_TRIANGLE, 3, ids);
  return cut;
}

} // namespace vtkmlike::filter::internal
