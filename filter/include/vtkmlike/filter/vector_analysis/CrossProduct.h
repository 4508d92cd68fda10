#pragma once

#include <vtkmlike/filter/BinaryFilter.h>

namespace vtkmlike::filter::vector_analysis
{

/// The cross product of two fields of three components. It has doubles if either has, and otherwise floats.
class VTKMLIKE_EXPORT CrossProduct : public BinaryFilter
{
public:
  /// The new field is named "crossproduct".
  CrossProduct() { SetDefaultOutputFieldName("crossproduct"); }

  Splitting GetSplitting() const override { return { Splitting::Fields }; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;
};

} // namespace vtkmlike::filter::vector_analysis
