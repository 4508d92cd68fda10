#pragma once

#include <vtkmlike/filter/contour/AbstractContour.h>

namespace vtkmlike::filter::contour
{

/// Where a scalar point field takes each of some values. A sample equal to a value is above it, and NaN is
/// below.
class VTKMLIKE_EXPORT Contour : public AbstractContour
{
public:
  /// Whether the contoured field holds the iso values themselves, as doubles. By default it is interpolated
  /// as any other, in its own type, so an integer may be off by 1. Ids and marks stay interpolated, and so do
  /// 64-bit integers if a value is 2^53 or more in size.
  void SetStoreIsoValues(bool value) { StoreIsoValues = value; }
  bool GetStoreIsoValues() const { return StoreIsoValues; }

  Splitting GetSplitting() const override
  {
    return { Splitting::Cells, GetGenerateNormals() ? 1 : 0, !HasFastNormals() };
  }

private:
  cont::DataSet CutCells(const cont::DataSet& mesh) const override;

  bool StoreIsoValues = false;
};

} // namespace vtkmlike::filter::contour
