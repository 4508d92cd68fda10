#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::vector_analysis
{

/// One component of a field, in its own type. The values are not copied.
class VTKMLIKE_EXPORT VectorComponent : public Filter
{
public:
  /// The result is the field "component", with the active field's association.
  VectorComponent() { SetDefaultOutputFieldName("component"); }

  /// The index of the component. By default, 0. Execute throws ErrorFilterExecution if the field lacks it.
  void SetComponent(IdComponent value) { Component = value; }
  IdComponent GetComponent() const { return Component; }

  Splitting GetSplitting() const override { return { Splitting::Fields }; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;

  IdComponent Component = 0;
};

} // namespace vtkmlike::filter::vector_analysis
