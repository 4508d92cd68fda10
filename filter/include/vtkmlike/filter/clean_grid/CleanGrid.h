#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::clean_grid
{

/// Makes any mesh an unstructured one with no unused or repeated points, and no hidden or collapsed cells.
/// Points keep their order. Merged ones get the mean of their values, and the lowest of their ids and ghost
/// marks.
class VTKMLIKE_EXPORT CleanGrid : public Filter
{
public:
  /// Whether unused points are dropped. By default they are.
  void SetCompactPointFields(bool value) { CompactPointFields = value; }
  bool GetCompactPointFields() const { return CompactPointFields; }

  /// Whether points within the tolerance become one. By default they do.
  void SetMergePoints(bool value) { MergePoints = value; }
  bool GetMergePoints() const { return MergePoints; }

  /// Points in one bin of this size are merged; with 0, only equal ones. By default it is 1e-6, and bins are
  /// made smaller wherever they would flatten a thin cell. A tolerance that is set, or is absolute, holds
  /// everywhere. Execute throws ErrorFilterExecution if it is negative or NaN.
  void SetTolerance(Float64 value)
  {
    Tolerance = value;
    IsToleranceChosen = true;
  }
  Float64 GetTolerance() const { return Tolerance; }

  /// Whether the tolerance is a length. By default it is a fraction of the bounds' diagonal.
  void SetToleranceIsAbsolute(bool value) { ToleranceIsAbsolute = value; }
  bool GetToleranceIsAbsolute() const { return ToleranceIsAbsolute; }

  /// Whether points are sorted into bins only once, as by default. If off, bins of twice the size are tried
  /// in eight positions, so that no border between bins keeps close points apart.
  void SetFastMerge(bool value) { FastMerge = value; }
  bool GetFastMerge() const { return FastMerge; }

  /// Whether cells with too few different points for their dimension are dropped. By default they are.
  void SetRemoveDegenerateCells(bool value) { RemoveDegenerateCells = value; }
  bool GetRemoveDegenerateCells() const { return RemoveDegenerateCells; }

  /// Points cannot be merged between ranks.
  Splitting GetSplitting() const override { return { MergePoints ? Splitting::Refused : Splitting::Cells }; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;

  bool CompactPointFields = true;
  bool MergePoints = true;
  Float64 Tolerance = 1e-6;
  bool IsToleranceChosen = false;
  bool ToleranceIsAbsolute = false;
  bool FastMerge = true;
  bool RemoveDegenerateCells = true;
};

} // namespace vtkmlike::filter::clean_grid
