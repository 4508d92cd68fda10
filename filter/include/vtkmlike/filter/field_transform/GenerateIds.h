#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::field_transform
{

/// Adds each point's and each cell's index as fields, by which they can be traced through later filters. Each
/// partition counts from 0, so it does not run on several ranks.
class VTKMLIKE_EXPORT GenerateIds : public Filter
{
public:
  /// By default "pointids" and "cellids". They replace fields of those names.
  void SetPointFieldName(const std::string& value) { PointFieldName = value; }
  const std::string& GetPointFieldName() const { return PointFieldName; }
  void SetCellFieldName(const std::string& value) { CellFieldName = value; }
  const std::string& GetCellFieldName() const { return CellFieldName; }

  /// By default both are made.
  void SetGeneratePointIds(bool value) { GeneratePointIds = value; }
  bool GetGeneratePointIds() const { return GeneratePointIds; }
  void SetGenerateCellIds(bool value) { GenerateCellIds = value; }
  bool GetGenerateCellIds() const { return GenerateCellIds; }

  /// Whether they are floats, which are exact up to 2^24. By default they are Ids.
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
