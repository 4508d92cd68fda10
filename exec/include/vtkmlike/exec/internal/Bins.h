#pragma once

#include <vtkmlike/VectorAnalysis.h>
#include <vtkmlike/exec/internal/GridHints.h>

namespace vtkmlike::exec::internal
{

/// The nearest whole number from 0 to `last` that is not above `value`. NaN gives 0.
VTKMLIKE_INLINE Id FloorWithin(Float64 value, Id last)
{
  const Float64 above = value > 0 ? value : 0;
  return static_cast<Id>(above < static_cast<Float64>(last) ? above : static_cast<Float64>(last));
}

/// A box cut into equal bins.
struct Bins
{
  Vec3f_64 Origin{ 0, 0, 0 };
  /// Bins for each unit of length.
  Vec3f_64 Scale{ 0, 0, 0 };
  Id3 Counts{ 1, 1, 1 };

  /// The nearest bin.
  VTKMLIKE_INLINE Id3 Find(const Vec3f_64& point) const
  {
    return vtkmlike::internal::GenerateVec<Id, 3>(
      [&](IdComponent axis)
      { return FloorWithin((point[axis] - Origin[axis]) * Scale[axis], Counts[axis] - 1); });
  }
  VTKMLIKE_INLINE Id Flatten(const Id3& bin) const { return Dot(bin, DenseStrides(Counts)); }

  /// One bin, cut into `parts` along each axis that has any length.
  VTKMLIKE_INLINE Bins Refine(const Id3& bin, Id parts) const
  {
    Bins inner{ Origin, Scale * static_cast<Float64>(parts), Id3(1) };
    for (IdComponent axis = 0; axis < 3; ++axis)
    {
      if (Scale[axis] > 0)
      {
        inner.Origin[axis] += static_cast<Float64>(bin[axis]) / Scale[axis];
        inner.Counts[axis] = parts;
      }
    }
    return inner;
  }
};

/// Two levels of bins, each fine one with a list of the cells whose boxes touch it.
struct CellBins
{
  Bins Coarse;
  /// For each coarse bin, its parts along an axis and its first fine bin.
  const UInt8* Parts = nullptr;
  const Id* FirstFine = nullptr;
  /// For each fine bin, where its cells start in Listed.
  const Id* Starts = nullptr;
  const Id* Listed = nullptr;

  /// The first cell in the point's bin for which `accepts(cell)`, or -1.
  template <typename Accepts>
  VTKMLIKE_INLINE Id Find(const Vec3f_64& point, const Accepts& accepts) const
  {
    const Id3 coarse = Coarse.Find(point);
    const Bins fine = Coarse.Refine(coarse, Parts[Coarse.Flatten(coarse)]);
    const Id bin = FirstFine[Coarse.Flatten(coarse)] + fine.Flatten(fine.Find(point));
    for (Id entry = Starts[bin]; entry < Starts[bin + 1]; ++entry)
    {
      if (accepts(Listed[entry]))
      {
        return Listed[entry];
      }
    }
    return -1;
  }
};

} // namespace vtkmlike::exec::internal
