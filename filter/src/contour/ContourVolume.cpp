// A contour from one bit a point. An edge's point is numbered by its word's offset plus a count of bits, so
// points are merged with no sort or hash.
#include "../GridAxes.h"
#include "../PointBits.h"
#include "Cases.h"
#include "Cut.h"

namespace vtkmlike::filter::internal
{

namespace
{

struct Volume
{
  PointBits Bits;
  const ContourCase* Cases;
  /// Where each word's points start, and after all those, where its triangles do, counted on from the points.
  const Id* Starts = nullptr;
  /// For each word, how many of its points are on edges along x, and in the high byte along x or y.
  UInt16* Earlier = nullptr;

  /// Which of the edges along each axis from a word's points are crossed.
  VTKMLIKE_INLINE Vec3ui_32 GetCrossings(const PointBits::Corners& corners, const Id3& at) const
  {
    const UInt64 own = corners.Rows[0];
    return { static_cast<UInt32>(own ^ own >> 1) & Bits.GetInner(at[0]),
             static_cast<UInt32>(own ^ corners.Rows[1]), static_cast<UInt32>(own ^ corners.Rows[2]) };
  }
};

template <typename Visit>
VTKMLIKE_INLINE void ForEachBit(UInt32 bits, const Visit& visit)
{
  for (; bits != 0; bits &= bits - 1)
  {
    visit(FindFirstSetBit(bits) - 1);
  }
}

struct CountInWord : Volume
{
  UInt8* Counts;

  VTKMLIKE_EXEC void operator()(Id word) const
  {
    const Id3 at = Bits.Locate(word);
    const PointBits::Corners corners = Bits.GetCorners(word, at);
    const Vec3ui_32 crossed = GetCrossings(corners, at);
    int triangles = 0;
    ForEachBit(corners.Any() & ~corners.All(),
               [&](int bit) { triangles += Cases[corners.GetCase(bit)].Count; });
    const int alongX = CountSetBits(crossed[0]);
    const int flat = alongX + CountSetBits(crossed[1]);
    Earlier[word] = static_cast<UInt16>(alongX | flat << 8);
    Counts[word] = static_cast<UInt8>(flat + CountSetBits(crossed[2]));
    Counts[Bits.GetCount() + word] = static_cast<UInt8>(triangles);
  }
};

/// Only lists what is to be made, so that the real work has one item an output, evenly spread and coalesced.
struct ListInWord : Volume
{
  /// Four times the edge's first point, plus its axis.
  Id* Edges;
  /// From the high bits down: the word, 5 bits for the cell in it, 8 for its case, and 3 for the triangle in
  /// that.
  Id* Triangles;

  VTKMLIKE_EXEC void operator()(Id word) const
  {
    const Id* const triangles = Starts + Bits.GetCount();
    if (Starts[word] == Starts[word + 1] && triangles[word] == triangles[word + 1])
    {
      return;
    }
    const Id3 at = Bits.Locate(word);
    const PointBits::Corners corners = Bits.GetCorners(word, at);
    const Vec3ui_32 crossed = GetCrossings(corners, at);
    const Id first = Bits.GetFirstPoint(at);
    Id* edge = Edges + Starts[word];
    Id* triangle = Triangles + (triangles[word] - triangles[0]);
    VTKMLIKE_UNROLL
    for (IdComponent axis = 0; axis < 3; ++axis)
    {
      ForEachBit(crossed[axis], [&](int bit) { *edge++ = 4 * (first + bit) + axis; });
    }
    ForEachBit(corners.Any() & ~corners.All(),
               [&](int bit)
               {
                 const UInt32 pattern = corners.GetCase(bit);
                 const Id entry = word << 16 | bit << 11 | pattern << 3;
                 for (int i = 0, count = Cases[pattern].Count; i < count; ++i)
                 {
                   *triangle++ = entry + i;
                 }
               });
  }
};

/// Either output may be null.
struct PlacePoint
{
  const Id* Edges;
  Id Count;
  Id3 Strides;
  AnyScalars Values;
  Float64 Level;
  AnyPoints Grid;
  EdgePoint* Points;
  AnyReals Coordinates;

  VTKMLIKE_INLINE Id2 GetEnds(Id index) const
  {
    const Id axis = Edges[index] & 3;
    return { Edges[index] >> 2,
             (Edges[index] >> 2) + Id{ axis == 0 } + Id{ axis == 1 } * Strides[1] +
               (axis >> 1) * Strides[2] };
  }

  VTKMLIKE_EXEC void operator()(Id index) const
  {
    const Id2 ahead = GetEnds(Min(index + Lookahead, Count - 1));
    Values.Prefetch(ahead[0]);
    Values.Prefetch(ahead[1]);
    const Id2 ends = GetEnds(index);
    const Id along = Edges[index] & 3;
    const Float64 weight = WeightOf(Level, Values.Get(ends[0]), Values.Get(ends[1]));
    if (Points != nullptr)
    {
      Points[index] = { ends[0], ends[1], weight };
    }
    if (Coordinates.Data != nullptr)
    {
      const Id3 place = Unflatten(ends[0], Grid.Dimensions[0], Grid.Dimensions[1]);
      Coordinates.Set(index,
                      vtkmlike::internal::GenerateVec<Float64, 3>(
                        [&](IdComponent axis)
                        {
                          const Float64 from = Grid.GetAlong(axis, place[axis]);
                          return from +
                            weight * (Grid.GetAlong(axis, place[axis] + Id{ axis == along }) - from);
                        }));
    }
  }
};

struct JoinTriangle : Volume
{
  /// If `NeedsSources`, each entry is replaced by its cell.
  Id* Triangles;
  bool NeedsSources;
  const UInt8* IsMirrored;
  Id3* Ids;

  VTKMLIKE_EXEC void operator()(Id triangle) const
  {
    const Id entry = Triangles[triangle];
    const int bit = static_cast<int>(entry >> 11 & 31);
    const Id plane = Bits.Across * Bits.Points[1];
    const UInt8* const edges = Cases[entry >> 3 & 255].Edges + 3 * (entry & 7);
    const auto pointOn = [&](int edge)
    {
      const int column = bit + (edge & 1);
      const int axis = edge >> 3;
      const Id word = (entry >> 16) + (column >> 5) + (edge >> 1 & 1) * Bits.Across + (edge >> 2 & 1) * plane;
      const UInt32 across =
        Bits.Words[word + (axis & 1) * Bits.Across + (axis >> 1) * plane] >> int{ axis == 0 };
      return Starts[word] + (Earlier[word] << 8 >> 8 * axis & 255) +
        CountSetBits((Bits.Words[word] ^ across) & ((1U << (column & 31)) - 1));
    };
    const int first = 2 * *IsMirrored;
    Ids[triangle] = { pointOn(edges[first]), pointOn(edges[1]), pointOn(edges[2 - first]) };
    if (NeedsSources)
    {
      Triangles[triangle] = Bits.GetFirstCell(Bits.Locate(entry >> 16)) + bit;
    }
  }
};

struct CopyId
{
  const Id* From;
  Id* To;

  VTKMLIKE_EXEC void operator()(Id) const { *To = *From; }
};

/// One id from the device, as an algorithm's result comes.
Id FetchId(Launch& launch, const Id* address)
{
  if (!launch.IsOnCuda())
  {
    return *address;
  }
  auto* const result = static_cast<Id*>(launch.GetCudaResult());
  ForEach(launch, 1, CopyId{ address, result });
  launch.Wait();
  return *result;
}

} // namespace

Cut ContourVolume(Launch& launch, const CutInput& input, const Needs& needs)
{
  const Id3 points = input.Cells.GetData().Points;
  Volume volume{ MarkPoints(launch, input.Values, points, input.Level, Infinity64()),
                 Read(launch, GetContourCases()) + GridCases };
  const Id words = volume.Bits.GetCount();
  const ArrayHandle<UInt8> counts;
  const ArrayHandle<Id> starts;
  volume.Earlier = Scratch<UInt16>(launch, words);
  ForEach(launch, words, CountInWord{ volume, Write(launch, counts, 2 * words) });
  const UInt8* const isMirrored = FindHandedness(launch, input.Cells, input.Coordinates);
  const Id total = ToOffsets(launch, counts, starts);
  volume.Starts = Read(launch, starts);
  const Id edges = FetchId(launch, volume.Starts + words);
  const Id triangles = total - edges;

  Cut cut;
  const ArrayHandle<Id> ids;
  const ListInWord list{ volume, Scratch<Id>(launch, edges), Write(launch, cut.Cells.Sources, triangles) };
  ForEach(launch, edges > 0 ? words : 0, list);
  ForEach(launch, edges,
          PlacePoint{
            list.Edges, edges, DenseStrides(points), input.Values, input.Level,
            ReadPoints(launch, input.Coordinates), needs.Edges ? Write(launch, cut.Points, edges) : nullptr,
            needs.Coordinates ? WriteReals(launch, cut.Coordinates, edges, 3, IsDouble(input.Coordinates))
                              : AnyReals{} });
  ForEach(launch, triangles,
          JoinTriangle{ volume, list.Triangles, needs.Sources, isMirrored,
                        reinterpret_cast<Id3*>(Write(launch, ids, 3 * triangles)) });
  cut.Cells.Data = SingleTypeData(0, CELL_SHAPE_TRIANGLE, 3, ids);
  return cut;
}

} // namespace vtkmlike::filter::internal
