#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::geometry_refinement
{

/// Gives each cell points of its own, and moves them towards their mean. They keep their values of the
/// fields.
class VTKMLIKE_EXPORT Shrink : public Filter
{
public:
  /// A cell's new size over its old, which is brought into the range from 0 to 1. By default, 0.5.
  void SetShrinkFactor(Float64 factor) { ShrinkFactor = factor > 0 ? Min(factor, 1.0) : 0; }
  Float64 GetShrinkFactor() const { return ShrinkFactor; }

  Splitting GetSplitting() const override { return { Splitting::Cells }; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;

  Float64 ShrinkFactor = 0.5;
};

} // namespace vtkmlike::filter::geometry_refinement
