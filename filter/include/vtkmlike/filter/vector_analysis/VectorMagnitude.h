#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::vector_analysis
{

/// The length of each value of a field. The results are doubles if the field is.
class VTKMLIKE_EXPORT VectorMagnitude : public Filter
{
public:
  /// The result is the field "magnitude", with the active field's association.
  VectorMagnitude() { SetDefaultOutputFieldName("magnitude"); }

  Splitting GetSplitting() const override { return { Splitting::Fields }; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;
};

} // namespace vtkmlike::filter::vector_analysis
