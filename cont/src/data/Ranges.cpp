// The ranges of arrays of unknown type.
#include <vtkmlike/cont/ArrayRangeCompute.h>

namespace vtkmlike::cont::internal
{

namespace
{

/// Gives NaN, which no range holds, where there is a mask and it is 0.
struct ReadKept
{
  AnyScalars From;
  const UInt8* Mask;

  VTKMLIKE_EXEC Float64 operator()(Id index) const
  {
    return Mask == nullptr || Mask[index] != 0 ? From.Get(index) : Nan64();
  }
};

/// The same for the lengths of vectors.
struct ReadKeptLength
{
  const AnyScalars* Components;
  IdComponent Count;
  const UInt8* Mask;

  VTKMLIKE_EXEC Float64 operator()(Id index) const
  {
    const auto get = [&](IdComponent i) { return Components[i].Get(index); };
    return Mask == nullptr || Mask[index] != 0 ? exec::internal::MeasureLength(Count, get) : Nan64();
  }
};

const UInt8* ReadMask(Launch& launch, const ArrayHandle<UInt8>& mask, Id count)
{
  if (mask.GetNumberOfValues() == 0)
  {
    return nullptr;
  }
  if (mask.GetNumberOfValues() != count)
  {
    ThrowMismatch(launch, "the array", count, "the mask", mask.GetNumberOfValues());
  }
  return ToRead(launch, mask).GetArray();
}

/// The least and the greatest of some values. It has a constructor so that no value converts to it.
template <typename T>
struct Ends
{
  T Least;
  T Greatest;

  Ends() = default;
  VTKMLIKE_INLINE Ends(T least, T greatest)
    : Least(least)
    , Greatest(greatest)
  {
  }
};

template <typename T>
struct FindEnds
{
  RangeSample<false> Sample;

  VTKMLIKE_INLINE Ends<T> operator()(T value) const
  {
    const T kept = Sample(value)[0];
    return { kept, kept };
  }

  VTKMLIKE_INLINE Ends<T> operator()(const Ends<T>& a, const Ends<T>& b) const
  {
    return { Min(a.Least, b.Least), Max(a.Greatest, b.Greatest) };
  }
};

Range FindRange(Launch& launch, const ReadKept& read, Id count, bool finiteOnly)
{
  Range range;
  const auto compareInOwnType = [&]<typename T>(const T* data)
  {
    const auto ends =
      ReducePortal<Ends<T>>(launch, Addressed<T>{ data }, count, FindEnds<T>{ { finiteOnly } });
    range.Include(Range(ends.Least, ends.Greatest));
  };
  if (read.Mask == nullptr && count > 0 && WithPackedValues(read.From, compareInOwnType))
  {
    return range;
  }
  return ComputeRanges<false>(launch, make_ArrayHandleImplicit(read, count), finiteOnly).front();
}

} // namespace

std::vector<Range> ComputeRanges(Launch& launch,
                                 const UnknownArrayHandle& array,
                                 bool finiteOnly,
                                 const ArrayHandle<UInt8>& mask)
{
  const Id count = array.GetNumberOfValues();
  const UInt8* const kept = ReadMask(launch, mask, count);
  AnyPoints grid;
  array.GetErased().GetAsPoints(grid);
  const bool isGrid = grid.Layout != AnyPoints::Kind::Explicit && count > 0 && kept == nullptr;
  std::vector<Range> ranges;
  // Stored points are read once, and not once for each component.
  if (kept == nullptr && array.IsType<ArrayHandle<Vec3f_32>>())
  {
    return ComputeRanges<false>(launch, array.AsArrayHandle<ArrayHandle<Vec3f_32>>(), finiteOnly);
  }
  if (kept == nullptr && array.IsType<ArrayHandle<Vec3f_64>>())
  {
    return ComputeRanges<false>(launch, array.AsArrayHandle<ArrayHandle<Vec3f_64>>(), finiteOnly);
  }
  if (isGrid && grid.Layout != AnyPoints::Kind::Rectilinear)
  {
    ranges.resize(3);
    for (IdComponent corner = 0; corner < 8; ++corner)
    {
      const Vec3f_64 point = grid.GetAt(exec::internal::CornerOffset(corner) * (grid.Dimensions - 1));
      for (IdComponent axis = 0; axis < 3; ++axis)
      {
        ranges[static_cast<std::size_t>(axis)].Include(point[axis]);
      }
    }
    return ranges;
  }
  grid = isGrid ? ReadPoints(launch, array) : grid;
  for (const AnyScalars& component :
       isGrid ? std::vector<AnyScalars>(grid.Axes, grid.Axes + 3) : ReadComponents(launch, array))
  {
    const Id length = isGrid ? grid.Dimensions[static_cast<IdComponent>(ranges.size())] : count;
    ranges.push_back(FindRange(launch, { component, kept }, length, finiteOnly));
  }
  return ranges;
}

Range ComputeMagnitudeRange(Launch& launch,
                            const UnknownArrayHandle& array,
                            bool finiteOnly,
                            const ArrayHandle<UInt8>& mask)
{
  const Id count = array.GetNumberOfValues();
  const UInt8* const kept = ReadMask(launch, mask, count);
  const ArrayHandle<AnyScalars> components = make_ArrayHandleMove(ReadComponents(launch, array));
  const ReadKeptLength read{ ToRead(launch, components).GetArray(),
                             static_cast<IdComponent>(components.GetNumberOfValues()), kept };
  return ComputeRanges<false>(launch, make_ArrayHandleImplicit(read, count), finiteOnly).front();
}

} // namespace vtkmlike::cont::internal
