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
  /// The bits of the marks, such as CellClassification's, whose cells go. The default, all, means Ghost,
  /// Blanked and Hidden, since VTK sets the others on cells that hold data.
  void SetTypesToRemove(UInt8 types) { Types = types; }
  void SetTypesToRemoveToAll() { Types = AllTypes; }
  UInt8 GetTypesToRemove() const { return Types; }
  bool AreAllTypesRemoved() const { return Types == AllTypes; }

  /// Whether the marks are the data set's ghost marks, as they are by default. Otherwise they are the active
  /// cell field, of which every bit counts.
  void SetUseGhostCellsAsField(bool use) { UseGhostCellsAsField = use; }
  bool GetUseGhostCellsAsField() const { return UseGhostCellsAsField; }

  /// Whether the result lacks the cells' ghost marks. By default it has them.
  void SetRemoveGhostField(bool remove) { RemoveGhostField = remove; }
  bool GetRemoveGhostField() const { return RemoveGhostField; }

  Splitting GetSplitting() const override { return { Splitting::Cells }; }

private:
  static constexpr UInt8 AllTypes = 255;

  cont::DataSet DoExecute(const cont::DataSet& input) override;
  std::optional<cont::ArrayHandle<Id>> FindKept(const cont::DataSet& input) const;
  cont::DataSet Keep(const cont::DataSet& input, const cont::ArrayHandle<Id>& kept) const;

  UInt8 Types = AllTypes;
  bool UseGhostCellsAsField = true;
  bool RemoveGhostField = false;
};

} // namespace vtkmlike::filter::entity_extraction
