#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::image_processing
{

/// The median of a scalar point field, in its own type, over a square in a structured grid's first two
/// directions. Past a face the nearest point counts again. NaN and hidden points are left out, and of two
/// middle values the higher is taken. A hidden point keeps its value.
class VTKMLIKE_EXPORT ImageMedian : public Filter
{
public:
  /// The new field is named "median".
  ImageMedian() { SetDefaultOutputFieldName("median"); }

  /// Takes the median over squares of 3 x 3 points. This is the default.
  void Perform3x3() { Radius = 1; }
  /// Takes the median over squares of 5 x 5 points.
  void Perform5x5() { Radius = 2; }

  Splitting GetSplitting() const override { return { Splitting::Fields, Radius }; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;

  IdComponent Radius = 1;
};

} // namespace vtkmlike::filter::image_processing
