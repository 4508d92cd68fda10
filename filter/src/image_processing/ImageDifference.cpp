#include "../Images.h"
#include "../Reals.h"
#include <vtkmlike/filter/image_processing/ImageDifference.h>

namespace vtkmlike::filter::image_processing
{

using namespace filter::internal;

namespace
{

struct PixelWindow
{
  Id3 Points;
  Id Radius;

  /// Calls `visit` with each pixel near `point` that is not hidden, with k fastest, until it returns false. A
  /// hidden pixel has none.
  VTKMLIKE_INLINE void Visit(Id point, const Classes& classes, const auto& visit) const
  {
    const Id3 own = Unflatten(point, Points[0], Points[1]);
    const Id3 first = Max(own - Radius, Id3(0));
    const Id3 size = Min(own + Radius, Points - 1) - first + 1;
    const Id count = IsHiddenPoint(classes, point) ? 0 : ReduceProduct(size);
    for (Id index = 0; index < count; ++index)
    {
      const Id3 step = Unflatten(index, size[2], size[1]);
      const Id other = Dot(first + Id3(step[2], step[1], step[0]), DenseStrides(Points));
      if (!IsHiddenPoint(classes, other) && !visit(other))
      {
        return;
      }
    }
  }
};

struct BlurPixel : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, As<Vec4f_64, WholeArrayIn>, WholeArrayIn classes, FieldOut);
  PixelWindow Window;

  VTKMLIKE_EXEC void operator()(Id point, const auto& image, const Classes& classes, Vec4f_64& mean) const
  {
    Float64 count = 0;
    Window.Visit(point, classes,
                 [&](Id other)
                 {
                   mean += image.Get(other);
                   ++count;
                   return true;
                 });
    mean = mean / Max(count, 1.0);
  }
};

struct ComparePixel : OneForm<WorkletMapField>
{
  using ControlSignature = void(As<Vec4f_64, FieldIn>,
                                As<Vec4f_64, WholeArrayIn>,
                                WholeArrayIn classes,
                                As<Vec4f_64, FieldOut>,
                                RealOut,
                                FieldOut);
  using ExecutionSignature = void(WorkIndex, _1, _2, _3, _4, _5, _6);
  PixelWindow Window;
  Float64 Threshold;

  VTKMLIKE_EXEC void operator()(Id point,
                                const Vec4f_64& pixel,
                                const auto& image,
                                const Classes& classes,
                                Vec4f_64& difference,
                                Float64& length,
                                UInt8& isWrong) const
  {
    bool isFirst = true;
    Window.Visit(point, classes,
                 [&](Id other)
                 {
                   const Vec4f_64 gap = Abs(pixel - image.Get(other));
                   if (const Float64 size = Sqrt(Dot(gap, gap)); isFirst || size < length || IsNan(length))
                   {
                     difference = gap;
                     length = size;
                   }
                   isFirst = false;
                   return !(length < Threshold);
                 });
    isWrong = !(length <= Threshold) &&
      (classes.GetNumberOfValues() == 0 || classes.Get(point) == PointClassification::Normal);
  }
};

} // namespace

DataSet ImageDifference::DoExecute(const DataSet& input)
{
  if (Min(AverageRadius, PixelShiftRadius) < 0 || Max(AverageRadius, PixelShiftRadius) > 100)
  {
    throw cont::ErrorFilterExecution("An image difference needs radii from 0 to 100, not " +
                                     std::to_string(AverageRadius) + " and " +
                                     std::to_string(PixelShiftRadius) + ".");
  }
  const cont::Field& field = RequireField(input, Association::Points, 4);
  UnknownArrayHandle primary = field.GetData();
  UnknownArrayHandle secondary = RequireSecondary(input, field).GetData();
  UnknownArrayHandle differences = NewReals(IsDouble(primary) || IsDouble(secondary), 4);
  UnknownArrayHandle lengths = NewReals(IsDouble(differences), 1);
  const Id3 points = RequireGrid(input);
  const ArrayHandle<UInt8> classes = cont::ClassifyPoints(input);
  if (AverageRadius > 0)
  {
    const BlurPixel blur{ {}, { points, AverageRadius } };
    const ArrayHandleIndex all(field.GetNumberOfValues());
    primary = Compute<Vec4f_64>(blur, all, primary, classes);
    secondary = Compute<Vec4f_64>(blur, all, secondary, classes);
  }
  const ComparePixel compare{ {}, { points, PixelShiftRadius }, PixelDiffThreshold };
  const Id wrong = FindWhere(compare, secondary, primary, classes, differences, lengths).GetNumberOfValues();
  const Id counted = classes.GetNumberOfValues() > 0
    ? FindFlagged(FlagBits(classes, 255, true)).GetNumberOfValues()
    : field.GetNumberOfValues();
  IsWithinThreshold = static_cast<Float64>(wrong) <= AllowedPixelErrorRatio * static_cast<Float64>(counted);
  Failures += IsWithinThreshold ? 0 : 1;

  DataSet result = CreateResultFieldPoint(input, GetOutputFieldName(), differences);
  AddNewField(result, cont::make_FieldPoint(ThresholdFieldName, lengths));
  return result;
}

cont::PartitionedDataSet ImageDifference::DoExecutePartitions(const cont::PartitionedDataSet& input)
{
  const Id before = Failures;
  cont::PartitionedDataSet result = Filter::DoExecutePartitions(input);
  IsWithinThreshold = Failures == before;
  return result;
}

} // namespace vtkmlike::filter::image_processing
