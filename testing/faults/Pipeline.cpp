#include "Pipeline.h"

#include "filter/EveryFilter.h"

#include <vtkmlike/filter/contour/Contour.h>
#include <vtkmlike/filter/entity_extraction/Threshold.h>
#include <vtkmlike/filter/mesh_info/CellMeasures.h>
#include <vtkmlike/filter/vector_analysis/SurfaceNormals.h>

namespace testing
{

DataSet MakePipelineInput(MeshKind kind, Id side)
{
  return WithCellIds(WithField(MakeBox(kind, Id3(side)), Linear));
}

DataSet RunPipeline(const DataSet& input)
{
  const auto threshold = Make<filter::entity_extraction::Threshold>();
  threshold->SetThresholdBetween(2, 2.5);
  const auto contour = Make<filter::contour::Contour>();
  contour->SetIsoValue(2.25);
  const DataSet surface = contour->Execute(threshold->Execute(RunKernels(input)));
  return filter::mesh_info::CellMeasures().Execute(
    filter::vector_analysis::SurfaceNormals().Execute(surface));
}

Id2 BytesHeldEverywhere()
{
  return { cont::GetMemoryUsage(cont::DeviceAdapterTagSerial{}).BytesHeld,
           cont::GetMemoryUsage(cont::DeviceAdapterTagCuda{}).BytesHeld };
}

} // namespace testing
