#pragma once

#include <vtkmlike/ImplicitFunction.h>
#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::entity_extraction
{

/// A vertex for each point on one side of an implicit function. Hidden points get none, and cell fields are
/// dropped. It does not run on several ranks.
class VTKMLIKE_EXPORT ExtractPoints : public Filter
{
public:
  /// The shape whose inside or outside is kept. By default, the plane z = 0.
  void SetImplicitFunction(const ImplicitFunctionGeneral& value) { ImplicitFunction = value; }
  const ImplicitFunctionGeneral& GetImplicitFunction() const { return ImplicitFunction; }

  /// Whether the points that get a vertex are those where the function is zero or negative, as they are by
  /// default.
  void SetExtractInside(bool value) { ExtractInside = value; }
  bool GetExtractInside() const { return ExtractInside; }
  void ExtractInsideOn() { ExtractInside = true; }
  void ExtractInsideOff() { ExtractInside = false; }

  /// Whether the points that get no vertex are dropped. Off by default.
  void SetCompactPoints(bool value) { CompactPoints = value; }
  bool GetCompactPoints() const { return CompactPoints; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;

  ImplicitFunctionGeneral ImplicitFunction;
  bool ExtractInside = true;
  bool CompactPoints = false;
};

} // namespace vtkmlike::filter::entity_extraction
