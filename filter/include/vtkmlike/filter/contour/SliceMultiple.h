#pragma once

#include <vtkmlike/filter/contour/Slice.h>

namespace vtkmlike::filter::contour
{

/// The slices by several implicit functions, one after another in one data set. All options apply to each.
class VTKMLIKE_EXPORT SliceMultiple : public Slice
{
public:
  /// Adds a shape to cut by. Execute throws ErrorFilterExecution if none was added.
  void AddImplicitFunction(const ImplicitFunctionGeneral& function) { Functions.push_back(function); }
  /// Returns a function, counting from 0 in the order in which they were added. Throws ErrorBadValue if there
  /// is no such function.
  const ImplicitFunctionGeneral& GetImplicitFunction(Id index) const;

private:
  using Slice::SetImplicitFunction;

  cont::DataSet DoExecute(const cont::DataSet& input) override;
  cont::PartitionedDataSet DoExecutePartitions(const cont::PartitionedDataSet& input) override;

  std::vector<ImplicitFunctionGeneral> Functions;
};

} // namespace vtkmlike::filter::contour
