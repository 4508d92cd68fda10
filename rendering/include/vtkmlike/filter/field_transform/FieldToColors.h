#pragma once

#include <vtkmlike/cont/ColorTable.h>
#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::field_transform
{

/// Turns a field into colours, as bytes, by a colour table.
///
/// It cuts the table's range into equal bins, one for each of some evenly spaced samples of the table, and
/// gives each value its bin's sample. The new field has the role Colors, and by default the active field's
/// name followed by "_colors". Like the table, the filter is in the library `vtkmlike::rendering`.
class VTKMLIKE_EXPORT FieldToColors : public Filter
{
public:
  /// What is looked up in the table: a scalar, a vector's length, or one of its components.
  enum class InputMode
  {
    Scalar,
    Magnitude,
    Component
  };

  /// Whether the colours have three bytes, or a fourth for the opacity.
  enum class OutputMode
  {
    RGB,
    RGBA
  };

  explicit FieldToColors(const cont::ColorTable& table = cont::ColorTable())
    : Table(table)
  {
  }

  /// The table, whose range is used as it is. By default Viridis, from 0 to 1. Execute throws
  /// ErrorFilterExecution if it has no points.
  void SetColorTable(const cont::ColorTable& table) { Table = table; }
  const cont::ColorTable& GetColorTable() const { return Table; }

  /// What is looked up. By default a scalar, so the field must have one component.
  void SetMappingMode(InputMode mode) { Input = mode; }
  void SetMappingToScalar() { Input = InputMode::Scalar; }
  void SetMappingToMagnitude() { Input = InputMode::Magnitude; }
  void SetMappingToComponent() { Input = InputMode::Component; }
  InputMode GetMappingMode() const { return Input; }
  bool IsMappingScalar() const { return Input == InputMode::Scalar; }
  bool IsMappingMagnitude() const { return Input == InputMode::Magnitude; }
  bool IsMappingComponent() const { return Input == InputMode::Component; }

  /// The component that InputMode::Component looks up. By default 0, the first.
  void SetMappingComponent(IdComponent component) { Component = component; }
  IdComponent GetMappingComponent() const { return Component; }

  /// Whether the colours have an opacity. By default they have.
  void SetOutputMode(OutputMode mode) { Output = mode; }
  void SetOutputToRGB() { Output = OutputMode::RGB; }
  void SetOutputToRGBA() { Output = OutputMode::RGBA; }
  OutputMode GetOutputMode() const { return Output; }
  bool IsOutputRGB() const { return Output == OutputMode::RGB; }
  bool IsOutputRGBA() const { return Output == OutputMode::RGBA; }

  /// The number of bins. By default, 256. Execute throws ErrorFilterExecution unless it is from 2 to 2^24.
  void SetNumberOfSamplingPoints(Int32 count) { Samples = count; }
  Int32 GetNumberOfSamplingPoints() const { return Samples; }

  Splitting GetSplitting() const override { return { Splitting::Fields }; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;

  cont::ColorTable Table;
  InputMode Input = InputMode::Scalar;
  OutputMode Output = OutputMode::RGBA;
  IdComponent Component = 0;
  Int32 Samples = 256;
};

} // namespace vtkmlike::filter::field_transform
