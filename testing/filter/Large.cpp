// Volumes whose ids need more than 32 bits.
#include "Filters.h"

#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/filter/contour/ClipWithField.h>
#include <vtkmlike/filter/contour/Contour.h>
#include <vtkmlike/filter/entity_extraction/Threshold.h>

namespace testing
{

TEST_CASE("A volume of more than 2^32 points is contoured, thresholded and clipped", "[.][large]")
{
  // Only the last two planes are above the level.
  const Id3 size{ 301, 299, 48001 };
  const Id plane = size[0] * size[1];
  const Id firstAbove = plane * (size[2] - 2);
  const ArrayHandle<UInt8> values;
  values.AllocateAndFill(ReduceProduct(size), 0);
  values.Fill(4, firstAbove);
  DataSet data = cont::DataSetBuilderUniform::Create(size);
  data.AddPointField("f", values);
  const auto layer = [](double low, double high) { return Bounds({ 0, 300 }, { 0, 298 }, { low, high }); };

  filter::contour::Contour contour;
  contour.SetActiveField("f");
  contour.SetIsoValue(1);
  const DataSet sheet = contour.Execute(data);
  CHECK(sheet.GetNumberOfPoints() == plane);
  CHECK(sheet.GetCoordinateSystem().GetBounds() == layer(47998.25, 47998.25));
  CHECK(MeasureOf(sheet) == 300 * 298);

  filter::entity_extraction::Threshold threshold;
  threshold.SetActiveField("f");
  threshold.SetThresholdAbove(1);
  threshold.SetAllInRange(true);
  const auto kept = CellsOf(threshold.Execute(data).GetCellSet());
  REQUIRE(kept.Size() == 300 * 298);
  CHECK(kept.front()[0] == firstAbove);
  CHECK(kept.back()[6] == ReduceProduct(size) - 1);

  filter::contour::ClipWithField clip;
  clip.SetActiveField("f");
  clip.SetClipValue(1);
  const DataSet slab = clip.Execute(data);
  CHECK(slab.GetCoordinateSystem().GetBounds() == layer(47998.25, 48000));
  CHECK(Abs(MeasureOf(slab) / (1.75 * 300 * 298) - 1) < 1e-3);
}

} // namespace testing
