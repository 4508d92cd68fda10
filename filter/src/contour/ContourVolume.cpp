// A contour from one bit a point. An edge's point is numbered by its word's offset plus a count of bits, so
// points are merged with no sort or hash.
#include "../Expand.h"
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
  /// For each word, a byte for each axis: how many of the word's points are on edges along earlier axes.
  UInt32* Earlier = nullptr;

  /// Which of the edges along each axis from a word's points are crossed.
  VTKMLIKE_INLINE Vec3ui_32 GetCrossings(const PointBits::Corners& corners, const Id3& at) const
  {
    const UInt64 own = corners.Rows[0];
    return { static_cast<UInt32>(own ^ own >> 1) & Bits.GetInner(at[0]),
             static_cast<UInt32>(own ^ corners.Rows[1]), static_cast<UInt32>(own ^ corners.Rows[2]) };
  }
};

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
    Earlier[word] = static_cast<UInt32>(alongX << 8 | flat << 16);
    Counts[word] = static_cast<UInt8>(flat + CountSetBits(crossed[2]));
    Counts[Bits.GetCount() + word] = static_cast<UInt8>(triangles);
  }
};

/// An entry is four times the edge's first point, plus its axis. Either output may be null.
struct PlacePoint : Volume
{
  static constexpr int Parts = 1;

  Id3 Strides;
  AnyScalars Values;
  Float64 Level;
  AnyPoints Grid;
  EdgePoint* Points;
  AnyReals Coordinates;

  template <typename Add>
  VTKMLIKE_INLINE void List(Id word, const Add& add) const
  {
    const Id3 at = Bits.Locate(word);
    const Vec3ui_32 crossed = GetCrossings(Bits.GetCorners(word, at), at);
    const Id first = Bits.GetFirstPoint(at);
    VTKMLIKE_UNROLL
    for (IdComponent axis = 0; axis < 3; ++axis)
    {
      ForEachBit(crossed[axis],
                 [&](int bit)
                 {
                   Values.Prefetch(first + bit);
                   Values.Prefetch(first + bit + Strides[axis]);
                   add(4 * (first + bit) + axis);
                 });
    }
  }

  VTKMLIKE_INLINE void Make(Id index, Id entry, int) const
  {
    const Id along = entry & 3;
    const Id2 ends{
      entry >> 2, (entry >> 2) + Id{ along == 0 } + Id{ along == 1 } * Strides[1] + (along >> 1) * Strides[2]
    };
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

/// How to get from a cell to one of its edges.
struct alignas(16) EdgeStep
{
  /// From the cell's place to that of the edge's first point.
  Id Places;
  /// From that point's word to the other end's, in the high bytes, and in the low one the axis.
  Id WordsAndAxis;
};

struct MakeStep
{
  PointBits Bits;

  VTKMLIKE_EXEC EdgeStep operator()(Id edge) const
  {
    const Id axis = edge >> 3;
    return { Bits.GetCorner(0, static_cast<int>(edge & 7)), Bits.GetCorner(0, 1 << axis) / 32 * 256 + axis };
  }
};

/// An entry is, from the high bits down: the cell's place, 9 bits for its case, and 4 for where the triangle
/// starts in that. A part is a corner.
struct JoinTriangle : Volume
{
  static constexpr int Parts = 3;

  const UInt8* IsMirrored;
  const EdgeStep* Steps;
  Id* Ids;
  /// It may be null.
  Id* Sources;

  template <typename Add>
  VTKMLIKE_INLINE void List(Id word, const Add& add) const
  {
    const PointBits::Corners corners = Bits.GetCorners(word, Bits.Locate(word));
    const Id first = word << 18 | Id{ *IsMirrored } << 12;
    ForEachBit(corners.Any() & ~corners.All(),
               [&](int bit)
               {
                 const UInt32 pattern = corners.GetCase(bit);
                 const Id entry = first | bit << 13 | pattern << 4;
                 for (int i = 0, count = Cases[pattern].Count; i < count; ++i)
                 {
                   add(entry | 3 * i);
                 }
               });
  }

  VTKMLIKE_INLINE void Make(Id triangle, Id entry, int corner) const
  {
    const EdgeStep step = Steps[reinterpret_cast<const UInt8*>(Cases)[(entry & 0x1FFF) + 1 + corner]];
    const Id place = (entry >> 13) + step.Places;
    const Id word = place >> 5;
    const int axis = static_cast<int>(step.WordsAndAxis & 3);
    const UInt32 across = Bits.Words[word + (step.WordsAndAxis >> 8)] >> int{ axis == 0 };
    Ids[3 * triangle + corner] = Starts[word] +
      (reinterpret_cast<const UInt8*>(Earlier + word)[axis] +
       PointBits::CountBefore(Bits.Words[word] ^ across, place));
    if (Sources != nullptr && corner == 0)
    {
      Sources[triangle] = Bits.GetFirstCell(Bits.Locate(entry >> 18)) + (entry >> 13 & 31);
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
  volume.Earlier = Scratch<UInt32>(launch, words);
  ForEach(launch, words, CountInWord{ volume, Write(launch, counts, 2 * words) });
  const UInt8* const isMirrored = FindHandedness(launch, input.Cells, input.Coordinates);
  const EdgeStep* const steps = Read(launch, Tabulate(launch, 24, MakeStep{ volume.Bits }));
  const Id total = ToOffsets(launch, counts, starts);
  volume.Starts = Read(launch, starts);
  const Id edges = FetchId(launch, volume.Starts + words);
  const Id triangles = total - edges;

  Cut cut;
  const ArrayHandle<Id> ids;
  Expand(launch, words, volume.Starts,
         PlacePoint{
           volume, DenseStrides(points), input.Values, input.Level, ReadPoints(launch, input.Coordinates),
           needs.Edges ? Write(launch, cut.Points, edges) : nullptr,
           needs.Coordinates ? WriteReals(launch, cut.Coordinates, edges, 3, IsDouble(input.Coordinates))
                             : AnyReals{} });
  Expand(launch, words, volume.Starts + words,
         JoinTriangle{ volume, isMirrored, steps, Write(launch, ids, 3 * triangles),
                       needs.Sources ? Write(launch, cut.Cells.Sources, triangles) : nullptr });
  cut.Cells.Data = SingleTypeData(0, CELL_SHAPE_TRIANGLE, 3, ids);
  return cut;
}

} // namespace vtkmlike::filter::internal
