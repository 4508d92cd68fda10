#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::field_transform
{

/// The base of the filters that move points. They work on the active coordinates, or after
/// SetUseCoordinateSystemAsField(false) on an active field of three components. The cells and all other
/// fields stay as they are, also vectors and normals. Points of doubles give doubles, and those of any other
/// type floats.
class VTKMLIKE_EXPORT AbstractTransform : public Filter
{
public:
  Splitting GetSplitting() const override { return { Splitting::Fields }; }

protected:
  AbstractTransform() { SetUseCoordinateSystemAsField(true); }

  /// The input with one more field, which may become its first coordinates.
  cont::DataSet CreateMoved(const cont::DataSet& input, const cont::Field& moved, bool asCoordinates) const;
};

} // namespace vtkmlike::filter::field_transform
