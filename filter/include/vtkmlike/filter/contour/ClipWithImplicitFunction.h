#pragma once

#include <vtkmlike/ImplicitFunction.h>
#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::contour
{

/// The part of a mesh that is outside an implicit function: where that is at least the offset. Planes and
/// boxes are cut exactly, and what lies in a box's sides is inside it.
class VTKMLIKE_EXPORT ClipWithImplicitFunction : public Filter
{
public:
  /// The shape to cut by. By default it is the plane z = 0, whose outside is above it.
  void SetImplicitFunction(const ImplicitFunctionGeneral& value) { ImplicitFunction = value; }
  const ImplicitFunctionGeneral& GetImplicitFunction() const { return ImplicitFunction; }

  /// The function's value on the cut. By default, 0.
  void SetOffset(Float64 value) { Offset = value; }
  Float64 GetOffset() const { return Offset; }

  /// Keeps the inside. Off by default.
  void SetInvertClip(bool value) { InvertClip = value; }
  bool GetInvertClip() const { return InvertClip; }

  Splitting GetSplitting() const override { return { Splitting::Cells }; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;

  ImplicitFunctionGeneral ImplicitFunction;
  Float64 Offset = 0;
  bool InvertClip = false;
};

} // namespace vtkmlike::filter::contour
