#include "../Images.h"
#include "../Labels.h"
#include "../Reals.h"
#include <vtkmlike/filter/image_processing/ImageMedian.h>
#include <vtkmlike/worklet/WorkletPointNeighborhood.h>

namespace vtkmlike::filter::image_processing
{

using namespace filter::internal;

namespace
{

/// Selects without a branch, so that the values stay in registers and a host loop is vectorised. Of just over
/// half of the window, the least and the greatest cannot be the median, so both make way for the next value.
template <IdComponent Radius>
struct FindMedian : WorkletPointNeighborhood
{
  using ControlSignature = void(CellSetIn, FieldInNeighborhood, FieldOut);
  using ExecutionSignature = _3(_2);
  static constexpr bool IsLarge = Radius > 1;
  static constexpr bool IsComputeBound = true;
  static constexpr IdComponent Side = 2 * Radius + 1;
  static constexpr IdComponent Kept = Side * Side / 2 + 2;

  template <typename Real>
  VTKMLIKE_INLINE static void Order(Real& low, Real& high)
  {
    const Real least = low < high ? low : high;
    high = high < low ? low : high;
    low = least;
  }

  /// Of the first `Count` values, moves the least to the front and the greatest to the back. The `Is` count
  /// their pairs. Then the next value takes the front, and the back is left behind.
  template <IdComponent Count, typename Real, typename Read, IdComponent... Is>
  VTKMLIKE_INLINE static Real Select(Real* values,
                                     const Read& read,
                                     std::integer_sequence<IdComponent, Is...>)
  {
    (Order(values[Is], values[Count - 1 - Is]), ...);
    constexpr IdComponent half = (Count + 1) / 2;
    ((Is + 1 < half ? Order(values[0], values[Is + 1]) : void()), ...);
    ((Is + 1 < half ? Order(values[Count - 2 - Is], values[Count - 1]) : void()), ...);
    if constexpr (Count == 3)
    {
      return values[1];
    }
    else
    {
      values[0] = read(2 * Kept - Count);
      return Select<Count - 1>(values, read, std::make_integer_sequence<IdComponent, (Count - 1) / 2>{});
    }
  }

  template <typename Read, IdComponent... Is>
  VTKMLIKE_INLINE static auto Select(const Read& read, std::integer_sequence<IdComponent, Is...>)
  {
    decltype(read(0)) values[] = { read(Is)... };
    return Select<Kept>(values, read, std::make_integer_sequence<IdComponent, Kept / 2>{});
  }

  template <typename Image>
  VTKMLIKE_EXEC auto operator()(const Image& image) const
  {
    using Real = typename Image::ValueType;
    // NaNs become the highest and the lowest value by turns, which leaves the median of the others.
    Real filler = std::numeric_limits<Real>::infinity();
    Real found = 0;
    const auto read = [&](IdComponent i)
    {
      const Real value = image.Get(i % Side - Radius, i / Side - Radius, 0);
      const Real used = value == value ? value : filler;
      filler = value == value ? filler : -filler;
      found = value == value ? 1 : found;
      return used;
    };
    const Real median = Select(read, std::make_integer_sequence<IdComponent, Kept>{});
    return found > 0 ? median : std::numeric_limits<Real>::quiet_NaN();
  }
};

/// Gives the hidden points their values from a field, or if that is empty, NaN.
struct ReplaceHidden : OneForm<WorkletMapField>
{
  using ControlSignature = void(AsScalar<FieldIn>, WholeArrayIn classes, AsScalar<WholeArrayIn>, RealOut);
  using ExecutionSignature = _4(WorkIndex, _1, _2, _3);

  VTKMLIKE_EXEC Float64 operator()(Id point, Float64 value, const Classes& classes, const auto& others) const
  {
    if (!IsHiddenPoint(classes, point))
    {
      return value;
    }
    return others.GetNumberOfValues() > 0 ? others.Get(point) : Nan64();
  }
};

template <typename Real>
UnknownArrayHandle FindMedians(const DataSet& input, const UnknownArrayHandle& values, IdComponent radius)
{
  const ArrayHandle<UInt8> classes = cont::ClassifyPoints(input);
  const bool hasMarks = classes.GetNumberOfValues() > 0;
  UnknownArrayHandle reals = ArrayHandle<Real>();
  if (hasMarks)
  {
    Invoke(ReplaceHidden{}, values, classes, NewReals(false, 1), reals);
  }
  const auto image = ViewAs<Real>(hasMarks ? reals : StoreAs(ScalarTypeOf<Real>, values));
  // The planes are filtered apart, so any grid is one of three dimensions.
  cont::CellSetStructured<3> grid;
  grid.SetPointDimensions(RequireGrid(input));
  const UnknownArrayHandle medians =
    radius == 1 ? Compute<Real>(FindMedian<1>{}, grid, image) : Compute<Real>(FindMedian<2>{}, grid, image);
  // The double nearest to a 64-bit integer may be past that type's range, so it cannot simply be cast back.
  if (!hasMarks && !HasWideIntegers(values))
  {
    return StoreAs(values.GetErased().Scalar, medians);
  }
  UnknownArrayHandle result = values.NewInstanceBasic();
  Invoke(ReplaceHidden{}, medians, classes, values, result);
  return result;
}

} // namespace

DataSet ImageMedian::DoExecute(const DataSet& input)
{
  const auto findMedians = [&](const UnknownArrayHandle& values)
  {
    return FitsFloats(values.GetErased().Scalar) ? FindMedians<Float32>(input, values, Radius)
                                                 : FindMedians<Float64>(input, values, Radius);
  };
  const cont::Field& field = RequireField(input, Association::Points, 1);
  return CreateResultField(input, ChooseAmongValues(field, GetOutputFieldName(), findMedians));
}

} // namespace vtkmlike::filter::image_processing
