#pragma once

#include <vtkmlike/ImplicitFunction.h>
#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::entity_extraction
{

/// The whole cells on one side of an implicit function. A point on its surface is on both sides. All points
/// are kept.
class VTKMLIKE_EXPORT ExtractGeometry : public Filter
{
public:
  /// The shape whose inside or outside is kept. By default, the plane z = 0.
  void SetImplicitFunction(const ImplicitFunctionGeneral& value) { ImplicitFunction = value; }
  const ImplicitFunctionGeneral& GetImplicitFunction() const { return ImplicitFunction; }

  /// Whether the cells that are kept are those where the function is negative, as they are by default.
  void SetExtractInside(bool value) { ExtractInside = value; }
  bool GetExtractInside() const { return ExtractInside; }
  void ExtractInsideOn() { ExtractInside = true; }
  void ExtractInsideOff() { ExtractInside = false; }

  /// Whether the cells with points on both sides are kept too. Off by default.
  void SetExtractBoundaryCells(bool value) { ExtractBoundaryCells = value; }
  bool GetExtractBoundaryCells() const { return ExtractBoundaryCells; }
  void ExtractBoundaryCellsOn() { ExtractBoundaryCells = true; }
  void ExtractBoundaryCellsOff() { ExtractBoundaryCells = false; }

  /// Whether only the cells with points on both sides are kept, whatever the other options say. Off by
  /// default.
  void SetExtractOnlyBoundaryCells(bool value) { ExtractOnlyBoundaryCells = value; }
  bool GetExtractOnlyBoundaryCells() const { return ExtractOnlyBoundaryCells; }
  void ExtractOnlyBoundaryCellsOn() { ExtractOnlyBoundaryCells = true; }
  void ExtractOnlyBoundaryCellsOff() { ExtractOnlyBoundaryCells = false; }

  Splitting GetSplitting() const override { return { Splitting::Cells }; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;

  ImplicitFunctionGeneral ImplicitFunction;
  bool ExtractInside = true;
  bool ExtractBoundaryCells = false;
  bool ExtractOnlyBoundaryCells = false;
};

} // namespace vtkmlike::filter::entity_extraction
