// A clip from one bit a point. Each new point belongs to a site, which is a point of the grid with a
// neighbour ahead of it on the other side, and is numbered by counting bits. So points are merged with no
// sort.
//
// Corners are numbered i + 2j + 4k. A site's point 0 is itself, 1 to 6 are on the way to those corners, 7 is
// its cell's centre, and 8 + c is between corner c and the centre.
#include "../cut/ClipCell.h"
#include "../cut/Weld.h"
#include "Expand.h"
#include "PointBits.h"
#include "Volume.h"

#include <algorithm>

namespace vtkmlike::filter::internal
{

namespace
{

constexpr int Center = 7;

/// One point of a piece.
struct CasePoint
{
  /// Its number among the points of its site.
  UInt8 Number : 4;
  /// Which corner of the cell that site is.
  UInt8 Corner : 4;
};

/// The pieces of a crossed cell.
struct ClipCase
{
  UInt8 CellCount;
  UInt8 IdCount;
  UInt8 Shapes[12];
  /// Where each one's points start.
  UInt8 Starts[12];
  CasePoint Points[72];
};

/// Applies the rule to a grid of one cell. Bit c of `pattern` says that corner c is kept, and bit 8 the
/// centre.
ClipCase MakeCase(int pattern)
{
  constexpr Id numbers[] = { 0, 1, 2, 3, 4, 5, 6, 7 };
  UInt8 isKept[8];
  for (int corner = 0; corner < 8; ++corner)
  {
    isKept[corner] = pattern >> corner & 1;
  }
  const Float32 value = pattern >> 8 != 0 ? 1 : -1;
  const ClipRule<false> rule{ .Cells = { 1, 3, Id3(2), CELL_SHAPE_HEXAHEDRON, 8 },
                              .Sides = { isKept, 8, {} },
                              .Numbers = { numbers, 8, {} },
                              .Name = { 9 },
                              .Values = { { reinterpret_cast<const char*>(&value) }, {}, 8 },
                              .Level = 0,
                              .Points = 8,
                              .KeepsBelow = false };

  ClipCase result{};
  Id offsets[12];
  Id ids[72];
  exec::CellWriter writer{
    .EndCell = 12, .EndId = 72, .Ids = ids, .Shapes = result.Shapes, .Offsets = offsets
  };
  if (pattern % 256 != 0 && pattern % 256 != 255)
  {
    rule.Clip(0, writer);
  }
  result.CellCount = static_cast<UInt8>(writer.Cell);
  result.IdCount = static_cast<UInt8>(writer.Next);
  for (Id i = 0; i < writer.Cell; ++i)
  {
    result.Starts[i] = static_cast<UInt8>(offsets[i]);
  }
  for (Id i = 0; i < writer.Next; ++i)
  {
    const Id from = ids[i] >= 0 ? ids[i] : ~ids[i] / 9;
    const Id to = ids[i] >= 0 ? ids[i] : ~ids[i] % 9;
    result.Points[i].Corner = to < 8 ? from & 7 : 0;
    result.Points[i].Number = (to < 8 ? to - from : (from < 8 ? 8 + from : Center)) & 15;
  }
  return result;
}

const ArrayHandle<ClipCase>& GetCases()
{
  static const auto* const cases = []
  {
    std::vector<ClipCase> all(512);
    for (int pattern = 0; ClipCase & one : all)
    {
      one = MakeCase(pattern++);
    }
    return new ArrayHandle<ClipCase>(cont::make_ArrayHandleMove(std::move(all)));
  }();
  return *cases;
}

struct Site
{
  Id Place;
  /// Which of its points 1 to 15 there are.
  UInt16 Points;
  /// 0 if it has no cell.
  UInt16 Case;
};

/// What is counted in each word.
enum Counted
{
  KeptPoints,
  WholeCells,
  Sites
};

struct Volume
{
  PointBits Bits;
  /// All ones if the points that are not marked are those that are kept.
  UInt32 Flip;
  /// Which of each word's points are sites.
  UInt32* SiteBits;
  WordStarts Tallies[3] = {};

  VTKMLIKE_INLINE UInt32 GetKept(Id word, const PointBits::Position& at) const
  {
    return (Bits.Words[word] ^ Flip) & (Bits.GetInner(at) << 1 | 1);
  }

  VTKMLIKE_INLINE UInt32 GetWhole(const PointBits::Corners& corners) const
  {
    return Flip != 0 ? corners.Exist & ~corners.Any() : corners.All();
  }

  VTKMLIKE_INLINE Id NumberKept(Id place) const
  {
    return Tallies[KeptPoints][place >> 5] + PointBits::CountBefore(Bits.Words[place >> 5] ^ Flip, place);
  }
};

struct CountPartsInWord : Volume
{
  VTKMLIKE_INLINE Vec<int, 3> operator()(Id word) const
  {
    const PointBits::Position at = Bits.Locate(word);
    const PointBits::Corners corners = Bits.GetCorners(word, at);
    UInt32 sites = 0;
    for (const UInt64 row : corners.Rows)
    {
      sites |= static_cast<UInt32>(corners.Rows[0] ^ row) |
        (static_cast<UInt32>(corners.Rows[0] ^ row >> 1) & Bits.GetInner(at));
    }
    SiteBits[word] = sites;
    return { CountSetBits(GetKept(word, at)), CountSetBits(GetWhole(corners)), CountSetBits(sites) };
  }
};

/// A volume with its field, and room for a description of each site.
struct Sited : Volume
{
  AnyScalars Values;
  Float64 Level;
  const ClipCase* Cases;
  Site* Described;

  /// Of the cell whose first corner is this point. It has the bits of MeanAt.
  VTKMLIKE_INLINE Float64 MeanInCell(Id point) const
  {
    const AnyIds ids{ {}, nullptr, 8, point, DenseStrides(Bits.Points) };
    const auto add = [&](const auto& get)
    {
      return 0.0 + get(ids[0]) + get(ids[1]) + get(ids[2]) + get(ids[3]) + get(ids[4]) + get(ids[5]) +
        get(ids[6]) + get(ids[7]);
    };
    return Values.WithType(add) / 8;
  }
};

/// The context is a word, and an entry a site's bit.
struct DescribeSite : Sited
{
  using Context = Id;

  UInt8* PointCounts;
  UInt8* CellCounts;
  UInt8* IdCounts;
  WordStarts Starts = Tallies[Sites];

  VTKMLIKE_INLINE void List(Id word, Id& context, const auto& add) const
  {
    context = word;
    ForEachBit(SiteBits[word], add);
  }

  VTKMLIKE_INLINE void Make(Id word, UInt32 bit, const auto& store) const
  {
    const PointBits::Position at = Bits.Locate(word);
    const UInt32 kept = (Bits.GetCorners(word, at).GetCase(bit) ^ Flip) & 255;
    const UInt32 corners = ((Bits.GetInner(at) >> bit & 1) != 0 ? 0xFFU : 0x55U) &
      (at[1] < Bits.Last[1] ? 0xFFU : 0x33U) & (at[2] < Bits.Last[2] ? 0xFFU : 0x0FU);
    UInt32 points = ((kept & 1) != 0 ? ~kept : kept) & corners & 0x7F;
    UInt32 pattern = 0;
    if (corners == 0xFF)
    {
      const Float64 mean = MeanInCell(Bits.GetFirstPoint(at) + bit);
      const bool isCenterKept = (mean >= Level) != (Flip != 0);
      pattern = kept | (isCenterKept ? 256U : 0U);
      points |= isCenterKept ? 1U << Center | (kept ^ 255) << 8 : kept << 8;
    }
    store(Described, { 32 * word + bit, static_cast<UInt16>(points), static_cast<UInt16>(pattern) });
    store(PointCounts, static_cast<UInt8>(CountSetBits(points)));
    store(CellCounts, Cases[pattern].CellCount);
    store(IdCounts, Cases[pattern].IdCount);
  }
};

/// The context is a word's first point, and an entry a point's bit.
struct KeepPoint : Volume
{
  using Context = Id;

  Id* Points;
  WordStarts Starts = Tallies[KeptPoints];

  VTKMLIKE_INLINE void List(Id word, Id& context, const auto& add) const
  {
    const PointBits::Position at = Bits.Locate(word);
    context = Bits.GetFirstPoint(at);
    ForEachBit(GetKept(word, at), add);
  }

  VTKMLIKE_INLINE void Make(Id first, UInt32 bit, const auto& store) const { store(Points, first + bit); }
};

/// The context is a word, and an entry a cell's bit.
struct KeepCell : Volume
{
  using Context = Id;

  exec::CellWriter Out;
  WordStarts Starts = Tallies[WholeCells];

  VTKMLIKE_INLINE void List(Id word, Id& context, const auto& add) const
  {
    context = word;
    ForEachBit(GetWhole(Bits.GetCorners(word, Bits.Locate(word))), add);
  }

  VTKMLIKE_INLINE void Make(Id word, UInt32 bit, const auto& store) const
  {
    StoreHexahedron(store, Out.Ids,
                    [&](UInt32 row) { return NumberKept(32 * Bits.GetRow(word, row) + bit); });
    if (Out.Sources != nullptr)
    {
      store(Out.Sources, Bits.GetFirstCell(Bits.Locate(word)) + bit);
    }
    store(Out.Shapes, CELL_SHAPE_HEXAHEDRON);
    if (Out.Offsets.IsNarrow)
    {
      store(Out.Offsets.As<Int32>(), static_cast<Int32>(8 * store.GetIndex()));
    }
    else
    {
      store(Out.Offsets.As<Id>(), 8 * store.GetIndex());
    }
  }
};

/// Writes a site's points and its cell's pieces, after those that are kept as they were. `Lanes` items share
/// a site. On a GPU that is several, so that neighbouring threads write neighbouring memory.
template <int Lanes>
struct CutSite : Sited
{
  const Id* PointStarts;
  const Id* CellStarts;
  const Id* IdStarts;
  EdgePoint* Points;
  exec::CellWriter Out;

  VTKMLIKE_EXEC void operator()(Id item) const
  {
    const Id index = item / Lanes;
    const auto lane = static_cast<int>(item % Lanes);
    const Site site = Described[index];
    const PointBits::Position at = Bits.Locate(site.Place >> 5);
    const Id cell = Bits.GetFirstCell(at) + (site.Place & 31);
    PlacePoints(site, lane, Bits.GetFirstPoint(at) + (site.Place & 31), cell, Points + PointStarts[index]);

    const ClipCase& pieces = Cases[site.Case];
    const Id firstId = Out.Next + IdStarts[index];
    for (int i = lane, count = pieces.CellCount; i < count; i += Lanes)
    {
      exec::CellWriter writer = Out;
      writer.Cell += CellStarts[index] + i;
      writer.Next = firstId + pieces.Starts[i];
      writer.Begin(pieces.Shapes[i], cell);
    }
    if (site.Case != 0)
    {
      WriteIds(site, lane, pieces, Out.Ids + firstId);
    }
  }

  VTKMLIKE_INLINE void PlacePoints(const Site& site, int lane, Id point, Id cell, EdgePoint* points) const
  {
    const Id center = ReduceProduct(Bits.Points) + cell;
    const Float64 mean = site.Case != 0 ? MeanInCell(point) : 0;
    ForEachBit(site.Points & 0xFFFFU / ((1U << Lanes) - 1) << lane,
               [&](UInt32 number)
               {
                 const UInt32 c = number % 8;
                 const Id corner = point + Dot(Id3(c & 1, c >> 1 & 1, c >> 2), DenseStrides(Bits.Points));
                 EdgePoint edge{ center, center, 0 };
                 if (number != Center)
                 {
                   const bool isOnEdge = number < Center;
                   const Vec2f_64 ends = Values.GetBoth(isOnEdge ? point : corner, corner);
                   edge = { isOnEdge ? point : corner, isOnEdge ? corner : center,
                            WeightOf(Level, ends[0], isOnEdge ? ends[1] : mean) };
                 }
                 points[PointBits::CountBefore(site.Points, number)] = edge;
               });
  }

  /// The numbers of the points that a corner of a cell owns.
  struct Owned
  {
    Id Own;
    Id FirstNew;
    UInt32 New;
  };

  VTKMLIKE_INLINE Owned FindOwned(const Site& site, UInt32 corner) const
  {
    const Id place = Bits.GetCorner(site.Place, corner);
    const UInt32 sites = SiteBits[place >> 5];
    const bool isSite = (sites >> (place & 31) & 1) != 0;
    const Id other = isSite ? Tallies[Sites][place >> 5] + PointBits::CountBefore(sites, place) : 0;
    return { NumberKept(place), Tallies[KeptPoints].Total + PointStarts[other], Described[other].Points };
  }

  VTKMLIKE_INLINE void WriteIds(const Site& site,
                                int lane,
                                const ClipCase& pieces,
                                const MutableIdPointer& ids) const
  {
    // An item that has the site to itself looks each corner up once.
    Owned corners[8];
    for (UInt32 corner = 0; Lanes == 1 && corner < 8; ++corner)
    {
      corners[corner] = FindOwned(site, corner);
    }
    for (int i = lane, count = pieces.IdCount; i < count; i += Lanes)
    {
      const CasePoint point = pieces.Points[i];
      const Owned owned = Lanes == 1 ? corners[point.Corner] : FindOwned(site, point.Corner);
      ids.Set(i,
              (point.Number != 0 ? owned.FirstNew : owned.Own) +
                PointBits::CountBefore(owned.New, point.Number));
    }
  }
};

struct NumberInVolume
  : OneForm<WorkletMapField>
  , Volume
{
  using ControlSignature = void(FieldIn, FieldOut);
  using ExecutionSignature = _2(_1);

  VTKMLIKE_EXEC Id operator()(Id end) const
  {
    const Id3 at = Unflatten(end, Bits.Points[0], Bits.Points[1]);
    const Id place = 32 * (Bits.Across * at[1] + Bits.Plane * at[2]) + at[0];
    const bool isKept = at[2] < Bits.Points[2] && ((Bits.Words[place >> 5] ^ Flip) >> (place & 31) & 1) != 0;
    return isKept ? NumberKept(place) : -1;
  }
};

} // namespace

Cut ClipVolume(const CutInput& input, bool keepsBelow, bool needsSources)
{
  Step launch(Invoke.GetDevice(), "Clip");
  const Flag hasNan;
  const AnyScalars values = ReadComponents(launch, input.Values)[0];
  const PointBits bits =
    MarkPoints(launch, values, input.Cells.GetData().Points, input.Level, Infinity64(), &hasNan);
  const Id words = bits.GetCount();
  Volume volume{ bits, keepsBelow ? ~0U : 0U, Scratch<UInt32>(launch, words) };
  std::ranges::copy(Tally<3>(launch, words, CountPartsInWord{ volume }), volume.Tallies);
  const Id kept = volume.Tallies[KeptPoints].Total;
  const Id whole = volume.Tallies[WholeCells].Total;
  const Id sites = volume.Tallies[Sites].Total;

  const Sited sited{ volume, values, input.Level, Read(launch, GetCases()), Scratch<Site>(launch, sites) };
  const ArrayHandle<UInt8> counts[3];
  Expand(launch,
         DescribeSite{ sited, Write(launch, counts[0], sites), Write(launch, counts[1], sites),
                       Write(launch, counts[2], sites) });
  const Id* starts[3];
  Id3 inSites;
  for (IdComponent i = 0; i < 3; ++i)
  {
    const ArrayHandle<Id> offsets;
    inSites[i] = ToOffsets(launch, counts[i], offsets);
    starts[i] = Read(launch, offsets);
  }

  Cut cut;
  cut.HasNan = hasNan.IsRaised();
  EdgePoint* const points = Write(launch, cut.Points, inSites[0]);
  const CellData& made = cut.Cells.Data = worklet::internal::AllocateCells(
    launch, kept + inSites[0], whole + inSites[1], 8 * whole + inSites[2], CELL_SHAPE_EMPTY);
  exec::CellWriter writer{ .EndCell = made.CellCount,
                           .EndId = made.Connectivity.GetNumberOfValues(),
                           .Ids = ToUpdate(launch, made.Connectivity).GetPointer(),
                           .Sources = needsSources || cut.HasNan
                             ? Write(launch, cut.Cells.Sources, made.CellCount)
                             : nullptr,
                           .Shapes = ToUpdate(launch, made.Shapes).GetArray(),
                           .Offsets = ToUpdate(launch, made.Offsets).GetPointer() };
  Expand(launch, KeepPoint{ volume, Write(launch, cut.Kept, kept) }, KeepCell{ volume, writer });
  writer.Cell = whole;
  writer.Next = 8 * whole;
  if (constexpr int lanes = 8; launch.IsOnCuda())
  {
    ForEach(launch, lanes * sites, CutSite<lanes>{ sited, starts[0], starts[1], starts[2], points, writer });
  }
  else
  {
    ForEach(launch, sites, CutSite<1>{ sited, starts[0], starts[1], starts[2], points, writer });
  }
  return Weld(cut, { whole, 8 * whole },
              [&](const ArrayHandle<Id>& ends) {
                return Compute<Id>(NumberInVolume{ {}, volume }, ends);
              });
}

} // namespace vtkmlike::filter::internal
