#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::field_transform
{

/// Makes one field whose components are the active fields, which are scalars of one association. It has their
/// type, or doubles if their types differ.
class VTKMLIKE_EXPORT CompositeVectors : public Filter
{
public:
  /// The new field is named "CompositedField".
  CompositeVectors() { SetDefaultOutputFieldName("CompositedField"); }

  /// Makes these the active fields, in place of all others.
  void SetFieldNameList(const std::vector<std::string>& names, Association association = Association::Any);
  /// How many active fields there are before the first without a name.
  IdComponent GetNumberOfFields() const;

  Splitting GetSplitting() const override { return { Splitting::Fields }; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;
};

} // namespace vtkmlike::filter::field_transform
