#include "Voxels.h"

namespace vtkmlike::rendering::internal
{
namespace
{

constexpr Int32 MostClearance = 8;

VTKMLIKE_EXEC Vec3i_32 ToBlock(Id index, const Vec3i_32& blocks)
{
  return exec::internal::Unflatten(index, blocks[0], blocks[1]);
}

struct TestBlock : MapOnce
{
  using ControlSignature = void(FieldIn, ExecObject, WholeArrayIn visibleBefore, FieldOut);
  using ExecutionSignature = _4(_1, _2, _3);

  Vec3i_32 Blocks;

  VTKMLIKE_EXEC UInt8 operator()(Id index, const Voxels& voxels, const Portal<Int32>& visibleBefore) const
  {
    const Vec3i_32 first = ToBlock(index, Blocks) * +BlockSide;
    const Vec3i_32 last = Min(first + (+BlockSide), voxels.Size - 1);
    Float32 low = Infinity32();
    Float32 high = NegativeInfinity32();
    // The slack allows for the rounding of an interpolated value.
    const auto isVisible = [&]
    {
      const Float32 slack = 1e-6F * Greater(Abs(low), Abs(high));
      return low <= high &&
        (slack == Infinity32() ||
         visibleBefore.Get(Tones::ToIndex(voxels.ToTone(high + slack)) + 1) >
           visibleBefore.Get(Tones::ToIndex(voxels.ToTone(low - slack))));
    };
    for (Int32 k = first[2]; k <= last[2]; ++k)
    {
      voxels.Visit(
        [&](const auto* values)
        {
          for (Int32 j = first[1]; j <= last[1]; ++j)
          {
            const auto* const row = values + voxels.ToIndex({ first[0], j, k });
            // Each row has its own extremes, so that the host need not wait for the last row's.
            Vec2f_32 ends(Infinity32(), NegativeInfinity32());
            VTKMLIKE_UNROLL
            for (Int32 i = 0; i <= BlockSide; ++i)
            {
              const Float32 value = Voxels::Load(row + Min(i, last[0] - first[0]));
              ends = { Lesser(value, ends[0]), Greater(value, ends[1]) };
            }
            low = Lesser(ends[0], low);
            high = Greater(ends[1], high);
          }
          return 0;
        });
      if (isVisible())
      {
        return 0;
      }
    }
    return MostClearance;
  }
};

/// One axis of a distance transform.
struct SpreadClearance : MapOnce
{
  using ControlSignature = void(FieldIn, WholeArrayIn, FieldOut);
  using ExecutionSignature = _3(WorkIndex, _1, _2);

  Id Stride;
  Id Count;

  VTKMLIKE_EXEC UInt8 operator()(Id index, UInt8 own, const Portal<UInt8>& all) const
  {
    const Id place = index / Stride % Count;
    Int32 least = own;
    for (Int32 step = 1; step < least; ++step)
    {
      const Int32 before = place >= step ? all.Get(index - step * Stride) : least;
      const Int32 after = place + step < Count ? all.Get(index + step * Stride) : least;
      least = Min(least, Max(step, Min(before, after)));
    }
    return static_cast<UInt8>(least);
  }
};

} // namespace

VoxelObject::VoxelObject(const Grid& grid, const Coloring& coloring)
  : Values(grid.Values)
  , Size(grid.Points - (grid.AreValuesAtPoints ? 0 : 1))
{
  const Float64 scale = (Tones::Steps - 1) / coloring.Values.Length();
  const bool isReadable = Values.IsType<ArrayHandle<Float32>>() || Values.IsType<ArrayHandle<Int16>>() ||
    Values.IsType<ArrayHandle<UInt16>>() || Values.IsType<ArrayHandle<UInt8>>();
  if (isReadable && coloring.Scale == Coloring::Linear && Range(1e-30, 1e30).Contains(scale))
  {
    Low = static_cast<Float32>(coloring.Values.Min);
    Scale = static_cast<Float32>(scale);
    First = static_cast<Float32>(Tones::First + (Low - coloring.Values.Min) * scale);
  }
  else
  {
    Values = FindTones(Values, coloring);
  }
}

ArrayHandle<UInt8> FindClearance(const VoxelObject& voxels,
                                 const Vec3i_32& blocks,
                                 const std::vector<Swatch>& palette)
{
  std::vector<Int32> visibleBefore(1, 0);
  for (const Swatch& swatch : palette)
  {
    visibleBefore.push_back(visibleBefore.back() + (swatch.Opacity > 0 ? 1 : 0));
  }
  ArrayHandle<UInt8> clearance;
  Invoke(TestBlock{ {}, blocks }, ArrayHandleIndex(ReduceProduct(Id3(blocks))), voxels,
         cont::make_ArrayHandleMove(std::move(visibleBefore)), clearance);
  Id stride = 1;
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    const ArrayHandle<UInt8> spread;
    Invoke(SpreadClearance{ {}, stride, blocks[axis] }, clearance, clearance, spread);
    clearance = spread;
    stride *= blocks[axis];
  }
  return clearance;
}

} // namespace vtkmlike::rendering::internal
