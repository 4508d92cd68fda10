#pragma once

#include <vtkmlike/filter/BinaryFilter.h>

namespace vtkmlike::filter::vector_analysis
{

/// The dot product of two fields of as many components. It has doubles if either has, and otherwise floats.
class VTKMLIKE_EXPORT DotProduct : public BinaryFilter
{
public:
  /// The new field is named "dotproduct".
  DotProduct() { SetDefaultOutputFieldName("dotproduct"); }

  Splitting GetSplitting() const override { return { Splitting::Fields }; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;
};

} // namespace vtkmlike::filter::vector_analysis
