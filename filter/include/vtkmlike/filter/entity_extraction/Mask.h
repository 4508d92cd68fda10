#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::entity_extraction
{

/// Keeps every nth cell, from the first on, unless it is hidden. It does not run on several ranks.
class VTKMLIKE_EXPORT Mask : public Filter
{
public:
  /// The step from one kept cell to the next. By default, 1. Execute throws ErrorFilterExecution if it is
  /// less.
  void SetStride(Id value) { Stride = value; }
  Id GetStride() const { return Stride; }

  /// Whether the points that the kept cells do not use are dropped. Off by default.
  void SetCompactPoints(bool value) { CompactPoints = value; }
  bool GetCompactPoints() const { return CompactPoints; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;

  Id Stride = 1;
  bool CompactPoints = false;
};

} // namespace vtkmlike::filter::entity_extraction
