#pragma once

#include <vtkmlike/filter/ExactNumber.h>
#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::contour
{

/// Keeps the part of a mesh where a scalar point field is at least a value, and cuts the cells that cross it.
/// The two halves add up to the whole, but for hidden cells and those with NaN at a corner, which are in
/// neither.
class VTKMLIKE_EXPORT ClipWithField : public Filter
{
public:
  /// The least value that is kept, compared in the field's type. By default, 0.
  void SetClipValue(const ExactNumber& value) { ClipValue = value; }
  Float64 GetClipValue() const { return ClipValue.GetNearest(); }

  /// Keeps the other part. Off by default.
  void SetInvertClip(bool value) { InvertClip = value; }
  bool GetInvertClip() const { return InvertClip; }

  Splitting GetSplitting() const override { return { Splitting::Cells }; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;

  ExactNumber ClipValue = 0;
  bool InvertClip = false;
};

} // namespace vtkmlike::filter::contour
