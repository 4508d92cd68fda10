#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::field_transform
{

/// Adds each point's and each cell's index as fields, by which they can be traced through later filters. Each
/// partition counts from 0, so it does not run on several ranks.
class VTKMLIKE_EXPORT GenerateIds : public Filter
{
public:
  /// The name of the points' ids. By default, "pointids". It replaces a field of that name.
  void SetPointFieldName(const std::string& value) { PointFieldName = value; }
  const std::string& GetPointFieldName() const { return PointFieldName; }
  /// The name of the cells' ids. By default, "cellids". It replaces a field of that name.
  void SetCellFieldName(const std::string& value) { CellFieldName = value; }
  const std::string& GetCellFieldName() const { return CellFieldName; }

  /// Whether the points get ids. On by default.
  void SetGeneratePointIds(bool value) { GeneratePointIds = value; }
  bool GetGeneratePointIds() const { return GeneratePointIds; }
  /// Whether the cells get ids. On by default.
  void SetGenerateCellIds(bool value) { GenerateCellIds = value; }
  bool GetGenerateCellIds() const { return GenerateCellIds; }

  /// Whether the ids are floats, which are exact up to 2^24. By default they are of type Id.
  void SetUseFloat(bool value) { UseFloat = value; }
  bool GetUseFloat() const { return UseFloat; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;

  std::string PointFieldName = "pointids";
  std::string CellFieldName = "cellids";
  bool GeneratePointIds = true;
  bool GenerateCellIds = true;
  bool UseFloat = false;
};

} // namespace vtkmlike::filter::field_transform
