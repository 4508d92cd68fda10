#pragma once

#include <vtkmlike/CellClassification.h>
#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::entity_extraction
{

/// Leaves out the cells that are duplicates of another piece's, or hidden. A grid of which a box is left
/// stays a grid; any other mesh keeps all its points.
class VTKMLIKE_EXPORT GhostCellRemove : public Filter
{
public:
  /// CellClassification's Ghost, its Hidden or Blanked, or both. By default, both.
  void SetTypesToRemove(UInt8 types) { Types = types; }
  void SetTypesToRemoveToAll() { Types = AllTypes; }
  UInt8 GetTypesToRemove() const { return Types; }
  bool AreAllTypesRemoved() const { return Types == AllTypes; }

  /// Whether the result lacks the cells' marks. By default it has them.
  void SetRemoveGhostField(bool remove) { RemoveGhostField = remove; }
  bool GetRemoveGhostField() const { return RemoveGhostField; }

  Splitting GetSplitting() const override { return { Splitting::Cells }; }

private:
  static constexpr UInt8 AllTypes = 255;

  cont::DataSet DoExecute(const cont::DataSet& input) override;
  cont::DataSet Keep(const cont::DataSet& input, const cont::ArrayHandle<Id>& kept) const;

  UInt8 Types = AllTypes;
  bool RemoveGhostField = false;
};

} // namespace vtkmlike::filter::entity_extraction
