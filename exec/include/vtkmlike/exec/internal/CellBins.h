// Two levels of bins over a mesh's cells. Each coarse bin is cut into as many fine bins as suit the cells
// there.
//
// An entry in a fine bin stands for a cell in the block of 2 x 2 x 2 fine bins that starts at that one, and a
// search looks in the eight bins whose blocks hold its point. So most cells have only one entry, where a list
// of all the cells that touch each bin would have five or more.
#pragma once

#include <vtkmlike/exec/internal/ArrayPortalBasic.h>
#include <vtkmlike/exec/internal/Bins.h>
#include <vtkmlike/exec/internal/IdPointer.h>

namespace vtkmlike::exec::internal
{

/// A box within a block of fine bins, in one word. It is measured in *ticks*, of which a fine bin has 16
/// along an axis. Six fields of five bits give the ticks that lie before the box and after it along each
/// axis.
struct PackedBox
{
  static constexpr int TickBits = 4;
  static constexpr Int32 TicksPerBin = 1 << TickBits;
  static constexpr Int32 LastTick = 2 * TicksPerBin - 1;

  /// Both corners are from 0 to LastTick.
  VTKMLIKE_INLINE static UInt32 Pack(const Vec3i_32& low, const Vec3i_32& high)
  {
    const auto join = [](const Vec3i_32& ticks) { return ticks[0] | ticks[1] << 5 | ticks[2] << 10; };
    return static_cast<UInt32>(join(low) | join(+LastTick - high) << 15);
  }

  /// Whether the box `outer` holds the box `inner`. It does if no field of `outer` exceeds that of `inner`,
  /// which is when subtracting them borrows from no next field.
  VTKMLIKE_INLINE static bool Encloses(UInt32 outer, UInt32 inner)
  {
    constexpr UInt32 bitsAfterFields = 0x42108420;
    return ((inner ^ outer ^ (inner - outer)) & bitsAfterFields) == 0;
  }
};

struct CellBins
{
  /// A *place* is a position in fixed point, with this many binary digits for a coarse bin. Only ToPlace
  /// rounds. All else is in integers, so the build and the search cannot disagree.
  static constexpr int PlaceBits = 16;
  /// The most along one axis, so that a place fits in 32 bits.
  static constexpr Id MostCoarseBins = (1 << 15) - 1;

  Bins Coarse;
  /// For each coarse bin: how many fine bins it has along an axis, and the index of its first.
  ArrayPortalBasic<const UInt8> Parts;
  ArrayPortalBasic<const Id> FirstFine;
  /// For each fine bin, where its entries start. They are in no fixed order.
  ArrayPortalBasic<const Id> Starts;
  /// For each entry, its cell and the PackedBox round that.
  ArrayPortalIds<const char> Listed;
  ArrayPortalBasic<const UInt32> Boxes;

  VTKMLIKE_INLINE Vec3i_32 ToPlace(const Vec3f_64& point) const
  {
    constexpr Id unit = Id{ 1 } << PlaceBits;
    return Vec3i_32(Bins{ Coarse.Origin, Coarse.Scale * Float64{ unit }, Coarse.Counts * unit }.Find(point));
  }

  VTKMLIKE_INLINE static Vec3i_32 ToCoarse(const Vec3i_32& place)
  {
    return { place[0] >> PlaceBits, place[1] >> PlaceBits, place[2] >> PlaceBits };
  }

  /// The fine bins along each axis of a coarse bin. An axis with no length is not cut.
  VTKMLIKE_INLINE Vec3i_32 CountFine(Int32 parts) const
  {
    return { Coarse.Scale[0] > 0 ? parts : 1, Coarse.Scale[1] > 0 ? parts : 1,
             Coarse.Scale[2] > 0 ? parts : 1 };
  }

  /// The nearest tick to a place, in a coarse bin that has `fine` bins.
  VTKMLIKE_INLINE static Vec3i_32 ToTicks(const Vec3i_32& place, const Vec3i_32& coarse, const Vec3i_32& fine)
  {
    return vtkmlike::internal::GenerateVec<Int32, 3>(
      [&](IdComponent axis)
      {
        const Int32 within = Clamp(place[axis] - (coarse[axis] << PlaceBits), 0, (1 << PlaceBits) - 1);
        return within * fine[axis] >> (PlaceBits - PackedBox::TickBits);
      });
  }

  VTKMLIKE_INLINE static Vec3i_32 ToFine(const Vec3i_32& ticks)
  {
    constexpr int bits = PackedBox::TickBits;
    return { ticks[0] >> bits, ticks[1] >> bits, ticks[2] >> bits };
  }

  /// The lowest of the cells whose boxes hold the point for which `accepts(cell)`, or -1. After one is
  /// accepted, only lower ones are tried.
  template <typename Accepts>
  VTKMLIKE_INLINE Id Find(const Vec3f_64& point, const Accepts& accepts) const
  {
    // The cells are collected before any is tried, so that the threads of a warp try theirs together.
    constexpr int room = 32;
    Id near[room];
    int count = 0;
    Id best = -1;
    const auto tryNear = [&]
    {
      while (count > 0)
      {
        int lowest = 0;
        Id cell = near[0];
        for (int i = 1; i < count; ++i)
        {
          lowest = near[i] < cell ? i : lowest;
          cell = Min(near[i], cell);
        }
        near[lowest] = near[--count];
        if ((best < 0 || cell < best) && accepts(cell))
        {
          best = cell;
          count = 0;
        }
      }
    };
    ForEachEntryAt(point,
                   [&](Id entry)
                   {
                     near[count++] = Listed.Get(entry);
                     if (count == room)
                     {
                       tryNear();
                     }
                   });
    tryNear();
    return best;
  }

private:
  /// The entries of two bins that are neighbours along x, and the point as a PackedBox in the block of each.
  struct Row
  {
    Id Start;
    Id Middle;
    Id End;
    UInt32 InFirst;
    UInt32 InSecond;
  };

  template <typename Visit>
  VTKMLIKE_INLINE void ForEachEntryAt(const Vec3f_64& point, const Visit& visit) const
  {
    const Vec3i_32 place = ToPlace(point);
    const Vec3i_32 coarse = ToCoarse(place);
    const Vec3i_32 fine = CountFine(Parts.Get(Coarse.Flatten(coarse)));
    const Id firstBin = FirstFine.Get(Coarse.Flatten(coarse));
    const Vec3i_32 ticks = ToTicks(place, coarse, fine);
    const Vec3i_32 own = ToFine(ticks);

    // With no branch, all these loads are under way at once. A row outside the coarse bin is left empty.
    Row rows[4];
    VTKMLIKE_UNROLL
    for (int row = 0; row < 4; ++row)
    {
      const Vec3i_32 wanted = own - Vec3i_32(0, row & 1, row >> 1);
      const Vec3i_32 at = Max(wanted, Vec3i_32(0));
      const Id bin = firstBin + (at[0] + fine[0] * (at[1] + fine[1] * at[2]));
      const Vec3i_32 inSecond = ticks - at * +PackedBox::TicksPerBin;
      const Vec3i_32 inFirst = inSecond + Vec3i_32(+PackedBox::TicksPerBin, 0, 0);
      const Id start = bin - (at[0] > 0 ? 1 : 0);
      rows[row] = { Starts.Get(start), Starts.Get(bin), Starts.Get(at == wanted ? bin + 1 : start),
                    PackedBox::Pack(inFirst, inFirst), PackedBox::Pack(inSecond, inSecond) };
    }
    for (const Row& row : rows)
    {
      for (Id first = row.Start; first < row.End; first += 32)
      {
        const int count = static_cast<int>(Min(row.End - first, Id{ 32 }));
        const int middle = static_cast<int>(row.Middle - first);
        UInt32 hits = 0;
        for (int i = 0; i < count; ++i)
        {
          hits |= UInt32{ PackedBox::Encloses(Boxes.Get(first + i), i < middle ? row.InFirst : row.InSecond) }
            << i;
        }
        for (; hits != 0; hits &= hits - 1)
        {
          visit(first + FindFirstSetBit(hits) - 1);
        }
      }
    }
  }
};

} // namespace vtkmlike::exec::internal
