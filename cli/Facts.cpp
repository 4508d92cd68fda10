#include "Facts.h"

#include <vtkmlike/cont/RuntimeDeviceInformation.h>
#include <vtkmlike/cont/RuntimeDeviceTracker.h>

namespace vtkmlike::cli
{

using filter::mesh_info::Summarize;

namespace
{

FieldFacts DescribeField(const cont::Field& field, const cont::ArrayHandle<UInt8>& classes)
{
  const cont::UnknownArrayHandle& values = field.GetData();
  FieldFacts facts{ .Name = field.GetName(),
                    .Association = NameAssociation(field),
                    .Type = values.GetBaseComponentTypeName(),
                    .Components = values.GetNumberOfComponentsFlat(),
                    .Values = {},
                    .ComponentNames = field.GetComponentNames() };
  facts.ComponentNames.resize(static_cast<std::size_t>(facts.Components));
  for (IdComponent component = 0; component < facts.Components; ++component)
  {
    const auto extract = [&](auto zero)
    { return cont::UnknownArrayHandle(values.ExtractComponent<decltype(zero)>(component)); };
    cont::Field part = field;
    if (facts.Components > 1 && values.GetNumberOfValues() > 0)
    {
      part.SetData(exec::internal::WithScalar(values.GetErased().Scalar, extract));
    }
    facts.Values.Include(facts.ByComponent.emplace_back(Summarize(part, classes)));
  }
  return facts;
}

} // namespace

MeshFacts Describe(const cont::DataSet& data,
                   const cont::ArrayHandle<UInt8>& pointClasses,
                   const cont::ArrayHandle<UInt8>& cellClasses)
{
  MeshFacts facts{ Summarize(data, pointClasses, cellClasses) };
  facts.GhostPoints = data.GetNumberOfPoints() - facts.Totals.Points;
  facts.GhostCells = data.GetNumberOfCells() - facts.Totals.Cells;
  const auto& cells = data.GetCellSet().GetData();
  for (IdComponent axis = 0; axis < cells.Rank && !cells.IsSelected; ++axis)
  {
    facts.Dimensions.push_back(cells.Points[axis]);
  }
  facts.AnatomicalSpace = data.GetGridPlace() ? data.GetGridPlace()->AnatomicalSpace : "";

  const cont::ArrayHandle<UInt8> none;
  for (const cont::Field& field : ListFields(data))
  {
    // The range of the ghost marks includes the ghosts, or it would always be zero.
    const bool isWhole = field.HasRole(cont::Field::Role::Ghosts) || field.IsWholeDataSetField();
    facts.Fields.push_back(
      DescribeField(field, isWhole ? none : (field.IsPointField() ? pointClasses : cellClasses)));
  }
  return facts;
}

std::future<MeshFacts> DescribeAside(const cont::DataSet& data)
{
  const cont::DeviceAdapterId host = cont::internal::GetHostDevice();
  const auto describe = [data, host]
  {
    // Each thread has its own choice of device.
    const cont::ScopedRuntimeDeviceTracker device(host);
    return Describe(data, cont::ClassifyPoints(data), cont::ClassifyCells(data));
  };
  // With both policies, std::async defers the work only if it cannot start a thread.
  return std::async(cont::GetNumberOfThreads(host) > 1 ? std::launch::async | std::launch::deferred
                                                       : std::launch::deferred,
                    describe);
}

} // namespace vtkmlike::cli
