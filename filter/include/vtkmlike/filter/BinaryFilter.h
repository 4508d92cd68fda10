#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter
{

/// The base of a filter that combines two fields of one association, value by value.
class VTKMLIKE_EXPORT BinaryFilter : public Filter
{
public:
  /// They are active fields 0 and 1.
  void SetPrimaryField(const std::string& name, Association association = Association::Any)
  {
    SetActiveField(0, name, association);
  }
  const std::string& GetPrimaryFieldName() const { return GetActiveFieldName(0); }
  Association GetPrimaryFieldAssociation() const { return GetActiveFieldAssociation(0); }
  void SetSecondaryField(const std::string& name, Association association = Association::Any)
  {
    SetActiveField(1, name, association);
  }
  const std::string& GetSecondaryFieldName() const { return GetActiveFieldName(1); }
  Association GetSecondaryFieldAssociation() const { return GetActiveFieldAssociation(1); }

  /// Takes coordinates in place of either. By default those are the first.
  void SetUseCoordinateSystemAsPrimaryField(bool use) { SetUseCoordinateSystemAsField(use); }
  bool GetUseCoordinateSystemAsPrimaryField() const { return GetUseCoordinateSystemAsField(); }
  void SetPrimaryCoordinateSystem(Id index) { SetActiveCoordinateSystem(index); }
  Id GetPrimaryCoordinateSystemIndex() const { return GetActiveCoordinateSystemIndex(); }
  void SetUseCoordinateSystemAsSecondaryField(bool use) { SetUseCoordinateSystemAsField(1, use); }
  bool GetUseCoordinateSystemAsSecondaryField() const { return GetUseCoordinateSystemAsField(1); }
  void SetSecondaryCoordinateSystem(Id index) { SetActiveCoordinateSystem(1, index); }
  Id GetSecondaryCoordinateSystemIndex() const { return GetActiveCoordinateSystemIndex(1); }

protected:
  BinaryFilter() { SetActiveField(1, ""); }

  /// The secondary field. Throws ErrorFilterExecution unless it has the association, length and number of
  /// components of `primary`.
  const cont::Field& RequireSecondary(const cont::DataSet& input, const cont::Field& primary) const;
};

} // namespace vtkmlike::filter
