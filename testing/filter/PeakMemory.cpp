// What the filters hold while they run.
#include "EveryFilter.h"
#include "Filters.h"

#include <vtkmlike/cont/MemoryUsage.h>
#include <vtkmlike/filter/contour/ClipWithImplicitFunction.h>
#include <vtkmlike/filter/contour/Contour.h>
#include <vtkmlike/filter/contour/Slice.h>
#include <vtkmlike/filter/entity_extraction/ExtractStructured.h>
#include <vtkmlike/filter/entity_extraction/GhostCellRemove.h>
#include <vtkmlike/filter/resampling/Probe.h>

#include <typeinfo>

namespace testing
{

namespace
{

/// The bound that docs/filters.md promises: a running filter holds at most this multiple of the bytes of its
/// input and output together, plus this many bytes.
constexpr double MostTimesTheData = 6;
constexpr double MostBytesBesides = 1 << 17;

/// The bytes of the stored fields and cells. Computed coordinates have none.
double BytesOf(const DataSet& data)
{
  const cont::internal::CellData& cells = data.GetCellSet().GetData();
  Id bytes = cells.Shapes.GetNumberOfValues() +
    8 * (cells.Offsets.GetNumberOfValues() + cells.Connectivity.GetNumberOfValues());
  for (IdComponent index = 0; index < data.GetNumberOfFields(); ++index)
  {
    const cont::internal::ErasedArray& array = data.GetField(index).GetData().GetErased();
    bytes += array.GetInterleaved() != nullptr ? array.GetNumberOfValues() * array.GetValueBytes() : 0;
  }
  return static_cast<double>(bytes);
}

List<std::shared_ptr<filter::Filter>> FiltersToWeigh(bool isGrid)
{
  using namespace filter;
  auto all = AllFiltersFor(isGrid);
  const auto manyValues = Make<contour::Contour>();
  manyValues->SetIsoValues(Tabulate(30, [](Id i) { return 1 + 0.1 * static_cast<double>(i); }));
  const Box box(Vec3f_64(0.21), Vec3f_64(0.43));
  const auto outside = Make<contour::ClipWithImplicitFunction>();
  outside->SetImplicitFunction(box);
  const auto inside = std::make_shared<contour::ClipWithImplicitFunction>(*outside);
  inside->SetInvertClip(true);
  const auto sides = Make<contour::Slice>();
  sides->SetImplicitFunction(box);
  const auto probe = Make<resampling::Probe>();
  probe->SetGeometry(MakeBox(MeshKind::Curvilinear, Id3(5)));
  all.insert(all.end(),
             { manyValues, outside, inside, sides, probe, Make<entity_extraction::GhostCellRemove>() });
  if (isGrid)
  {
    const auto part = Make<entity_extraction::ExtractStructured>();
    part->SetSampleRate(Id3(2));
    all.push_back(part);
  }
  return all;
}

void CheckPeaks(DataSet data, bool hasMarks)
{
  const auto points = PointsOf(data);
  data.AddPointField("f",
                     Tabulate(points.Size(), [&](Id i) { return static_cast<float>(Linear(points[i])); }));
  data.AddCellField("cell", List<float>(static_cast<std::size_t>(data.GetNumberOfCells()), 1));
  if (hasMarks)
  {
    data.AddCellField(
      "vtkGhostType",
      Tabulate(data.GetNumberOfCells(), [](Id i) { return static_cast<UInt8>(i % 97 == 5 ? 32 : 0); }));
  }
  for (int number = 0; const auto& filter : FiltersToWeigh(data.GetCellSet().GetData().Rank > 0))
  {
    const filter::Filter& named = *filter;
    CAPTURE(number++, typeid(named).name());
    // This also forgets each point's cells, which a filter may have left with the input.
    data.GetCellSet().ReleaseResourcesExecution();
    const Id before = cont::GetMemoryUsage(Device()).BytesHeld;
    cont::ResetPeakMemoryUsage(Device());
    const DataSet result = filter->Execute(data);
    const auto peak = static_cast<double>(cont::GetMemoryUsage(Device()).PeakBytesHeld - before);
    CHECK((peak - MostBytesBesides) / (BytesOf(data) + BytesOf(result)) <= MostTimesTheData);
  }
}

} // namespace

TEST_CASE("A filter's peak memory is a small multiple of its input and output, also at ten times the size")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    const bool isListed = kind == MeshKind::Mixed || kind == MeshKind::Tetrahedra;
    for (const Id size : { isListed ? 8 : 15, isListed ? 17 : 33 })
    {
      for (const bool hasMarks : { false, true })
      {
        CAPTURE(kind, size, hasMarks);
        CheckPeaks(MakeBox(kind, Id3(size)), hasMarks);
      }
    }
  }
}

TEST_CASE("No filter writes out the coordinates of a turned image")
{
  DataSet image = MakeBox(MeshKind::Uniform, Id3(33));
  const ImagePlacement place{ Vec3f_64(0),
                              Vec3f_64(1.0 / 32),
                              { { 0.96, 0.28, 0 }, { -0.28, 0.96, 0 }, { 0, 0, 1 } } };
  image.AddPointField(image.GetCoordinateSystemName(),
                      cont::ArrayHandleImagePointCoordinates(Id3(33), place));
  CheckPeaks(image, false);
}

} // namespace testing
