#include "Work.h"

#include "filter/EveryFilter.h"

#include <vtkmlike/filter/contour/Contour.h>
#include <vtkmlike/filter/density_estimate/OtsuValue.h>
#include <vtkmlike/filter/entity_extraction/ExtractStructured.h>
#include <vtkmlike/filter/entity_extraction/GhostCellRemove.h>
#include <vtkmlike/filter/entity_extraction/Threshold.h>
#include <vtkmlike/filter/flow/ParticleAdvection.h>
#include <vtkmlike/filter/flow/Seeds.h>
#include <vtkmlike/filter/mesh_info/CellMeasures.h>
#include <vtkmlike/filter/mesh_info/MeshQualityArea.h>
#include <vtkmlike/filter/mesh_info/MeshQualityVolume.h>
#include <vtkmlike/filter/mesh_info/Summary.h>
#include <vtkmlike/filter/resampling/Probe.h>
#include <vtkmlike/filter/vector_analysis/SurfaceNormals.h>
#include <vtkmlike/filter/vector_analysis/VectorComponent.h>
#include <vtkmlike/source/Oscillator.h>
#include <vtkmlike/source/PerlinNoise.h>
#include <vtkmlike/source/Tangle.h>
#include <vtkmlike/source/Wavelet.h>

namespace testing
{

namespace
{

template <typename Source>
DataSet RunCube(const DataSet&)
{
  Source cube;
  cube.SetPointDimensions(Id3(2));
  return cube.Execute();
}

DataSet RunWavelet(const DataSet&)
{
  source::Wavelet wavelet;
  wavelet.SetExtent(Id3(0), Id3(1));
  return wavelet.Execute();
}

Work ExecuteFilter(const std::shared_ptr<filter::Filter>& filter)
{
  return [filter](const DataSet& input) { return filter->Execute(input); };
}

DataSet RemoveGhosts(const DataSet& input)
{
  return filter::entity_extraction::GhostCellRemove().Execute(
    WithRandomMarks(input, cont::Field::Association::Cells));
}

DataSet AdvectFromFastCells(const DataSet& input)
{
  filter::flow::ParticleAdvection advection;
  advection.SetUseCoordinateSystemAsField(true);
  advection.SetNumberOfSteps(2);
  advection.SetSeeds(filter::flow::SeedWhereFast(input, input.GetCoordinateSystem(), 2));
  return advection.Execute(input);
}

DataSet RunSummaries(const DataSet& input)
{
  using namespace filter::mesh_info;
  const std::vector<Float64> figures{ static_cast<Float64>(Summarize(input).Volume),
                                      static_cast<Float64>(Summarize(input, input.GetField("f")).GetSum()),
                                      MeshQualityArea().ComputeTotalArea(input),
                                      MeshQualityVolume().ComputeTotalVolume(input) };
  DataSet result;
  result.AddPointField("figures", figures);
  return result;
}

} // namespace

DataSet MakeWorkInput(MeshKind kind, Id side)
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

List<Work> ListSources()
{
  return { RunCube<source::Oscillator>, RunCube<source::PerlinNoise>, RunCube<source::Tangle>, RunWavelet };
}

List<Work> ListFilters(bool isGrid)
{
  auto filters = AllFiltersFor(isGrid);
  const auto probe = std::make_shared<filter::resampling::Probe>();
  probe->SetGeometry(MakeBox(isGrid ? MeshKind::Uniform : MeshKind::Mixed, Id3(2)));
  filters.insert(filters.end(),
                 { probe, Make<filter::density_estimate::OtsuValue>(),
                   Make<filter::vector_analysis::VectorComponent>("coords") });
  if (isGrid)
  {
    const auto everyOther = Make<filter::entity_extraction::ExtractStructured>();
    everyOther->SetSampleRate(Id3(2));
    filters.push_back(everyOther);
  }
  List<Work> works = Tabulate(filters.Size(), [&](Id index) { return ExecuteFilter(filters[index]); });
  works.insert(works.end(), { RemoveGhosts, AdvectFromFastCells, RunSummaries });
  return works;
}

Id2 BytesHeldEverywhere()
{
  return { cont::GetMemoryUsage(cont::DeviceAdapterTagSerial{}).BytesHeld,
           cont::GetMemoryUsage(cont::DeviceAdapterTagCuda{}).BytesHeld };
}

} // namespace testing
