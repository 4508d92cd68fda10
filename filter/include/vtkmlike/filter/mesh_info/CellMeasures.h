#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::mesh_info
{

/// Which measures CellMeasures finds. These are flags, which can be combined with `|`.
enum class IntegrationType
{
  None = 0,
  ArcLength = 1,
  Area = 2,
  Volume = 4,
  AllMeasures = ArcLength | Area | Volume
};

/// The measures that are in either set.
constexpr IntegrationType operator|(IntegrationType a, IntegrationType b)
{
  return static_cast<IntegrationType>(static_cast<int>(a) | static_cast<int>(b));
}

/// The measures that are in both sets.
constexpr IntegrationType operator&(IntegrationType a, IntegrationType b)
{
  return static_cast<IntegrationType>(static_cast<int>(a) & static_cast<int>(b));
}

/// Each cell's length, area or volume, by its dimension, or 0 if it is hidden. The area of a polygon that is
/// not planar is that of its projection along its mean normal. A solid that is inside out has a negative
/// volume; in a structured grid, that is one whose handedness is not the grid's. The results are doubles if
/// the coordinates are. After SetUseCoordinateSystemAsField(false), the active field takes their place.
class VTKMLIKE_EXPORT CellMeasures : public Filter
{
public:
  /// The result is the cell field "measure".
  explicit CellMeasures(IntegrationType measure = IntegrationType::AllMeasures)
  {
    SetMeasure(measure);
    SetUseCoordinateSystemAsField(true);
    SetDefaultOutputFieldName("measure");
  }

  /// Another name for SetOutputFieldName.
  void SetCellMeasureName(const std::string& name) { SetOutputFieldName(name); }
  const std::string& GetCellMeasureName() const { return GetOutputFieldName(); }

  /// Which measures are found. By default, all. Cells of other dimensions get 0.
  void SetMeasure(IntegrationType value) { Measure = value; }
  void SetMeasureToArcLength() { Measure = IntegrationType::ArcLength; }
  void SetMeasureToArea() { Measure = IntegrationType::Area; }
  void SetMeasureToVolume() { Measure = IntegrationType::Volume; }
  void SetMeasureToAll() { Measure = IntegrationType::AllMeasures; }
  IntegrationType GetMeasure() const { return Measure; }

  Splitting GetSplitting() const override { return { Splitting::Fields }; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;

  IntegrationType Measure = IntegrationType::AllMeasures;
};

} // namespace vtkmlike::filter::mesh_info
