#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter
{

/// The base of a filter that combines two fields of one association, value by value.
class VTKMLIKE_EXPORT BinaryFilter : public Filter
{
public:
  /// The first of the two fields, which is active field 0.
  void SetPrimaryField(const std::string& name, Association association = Association::Any)
  {
    SetActiveField(0, name, association);
  }
  const std::string& GetPrimaryFieldName() const { return GetActiveFieldName(0); }
  Association GetPrimaryFieldAssociation() const { return GetActiveFieldAssociation(0); }
  /// The second field, which is active field 1. It needs the association and the number of components of the
  /// first.
  void SetSecondaryField(const std::string& name, Association association = Association::Any)
  {
    SetActiveField(1, name, association);
  }
  const std::string& GetSecondaryFieldName() const { return GetActiveFieldName(1); }
  Association GetSecondaryFieldAssociation() const { return GetActiveFieldAssociation(1); }

  /// Whether coordinates take the place of the primary field. Off by default.
  void SetUseCoordinateSystemAsPrimaryField(bool use) { SetUseCoordinateSystemAsField(use); }
  bool GetUseCoordinateSystemAsPrimaryField() const { return GetUseCoordinateSystemAsField(); }
  /// The index of the coordinate system that is then used. By default, 0.
  void SetPrimaryCoordinateSystem(Id index) { SetActiveCoordinateSystem(index); }
  Id GetPrimaryCoordinateSystemIndex() const { return GetActiveCoordinateSystemIndex(); }
  /// Whether coordinates take the place of the secondary field. Off by default.
  void SetUseCoordinateSystemAsSecondaryField(bool use) { SetUseCoordinateSystemAsField(1, use); }
  bool GetUseCoordinateSystemAsSecondaryField() const { return GetUseCoordinateSystemAsField(1); }
  /// The index of the coordinate system that is then used. By default, 0.
  void SetSecondaryCoordinateSystem(Id index) { SetActiveCoordinateSystem(1, index); }
  Id GetSecondaryCoordinateSystemIndex() const { return GetActiveCoordinateSystemIndex(1); }

protected:
  BinaryFilter() { SetActiveField(1, ""); }

  /// The secondary field. Throws ErrorFilterExecution unless it has the association, length and number of
  /// components of `primary`.
  const cont::Field& RequireSecondary(const cont::DataSet& input, const cont::Field& primary) const;
};

} // namespace vtkmlike::filter
