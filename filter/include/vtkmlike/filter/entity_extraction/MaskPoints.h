#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::entity_extraction
{

/// A vertex for every nth point, from the first on. Hidden points get none, and cell fields are dropped. It
/// does not run on several ranks.
class VTKMLIKE_EXPORT MaskPoints : public Filter
{
public:
  /// The step from one chosen point to the next. By default, 1. Execute throws ErrorFilterExecution if it is
  /// less.
  void SetStride(Id value) { Stride = value; }
  Id GetStride() const { return Stride; }

  /// Whether the points that get no vertex are dropped. On by default.
  void SetCompactPoints(bool value) { CompactPoints = value; }
  bool GetCompactPoints() const { return CompactPoints; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;

  Id Stride = 1;
  bool CompactPoints = true;
};

} // namespace vtkmlike::filter::entity_extraction
