// What is counted and summed, and what ghost marks leave out of that.
#include "Filters.h"

#include <vtkmlike/filter/density_estimate/Histogram.h>
#include <vtkmlike/filter/density_estimate/Statistics.h>
#include <vtkmlike/filter/entity_extraction/ExternalFaces.h>
#include <vtkmlike/filter/mesh_info/Summary.h>

#include <cmath>

namespace testing
{

using filter::mesh_info::Summarize;

TEST_CASE("Pieces that mark each other's cells add up to the whole, as a plain loop finds it")
{
  for (const MeshKind kind : AllMeshKinds)
  {
    CAPTURE(kind);
    Random random(5);
    const DataSet whole = WithCellIds(MakeBox(kind, { 9, 5, 4 }));
    const Id count = whole.GetNumberOfCells();
    const List<double> measures = MeasuresOf(whole);
    // The fourth owner stands for hidden cells.
    const auto owners = Tabulate(count, [&](Id) { return static_cast<Id>(random.Below(4)); });
    double volume = 0;
    double sum = 0;
    List<double> bins(2);
    for (Id cell = 0; cell < count; ++cell)
    {
      const double counts = owners[cell] < 3 ? 1 : 0;
      volume += counts * Abs(measures[cell]);
      sum += counts * static_cast<double>(cell);
      bins[2 * cell / count] += counts;
    }

    cont::PartitionedDataSet pieces;
    filter::mesh_info::MeshSummary mesh;
    filter::mesh_info::FieldSummary ids;
    for (Id own = 0; own < 3; ++own)
    {
      DataSet piece = whole;
      piece.SetGhostCellField(ToArray(Tabulate(
        count, [&](Id cell) { return static_cast<UInt8>(owners[cell] == 3 ? 32 : owners[cell] != own); })));
      pieces.AppendPartition(piece);
      mesh.Include(Summarize(piece));
      ids.Include(Summarize(piece, piece.GetCellField("cell")));
    }
    CHECK(static_cast<double>(mesh.Cells) == bins[0] + bins[1]);
    CHECK(std::abs(mesh.Volume - volume) < 1e-12);
    CHECK(ids.GetSum() == sum);

    filter::density_estimate::Histogram histogram;
    histogram.SetActiveField("cell");
    histogram.SetNumberOfBins(2);
    histogram.SetRange(0, count);
    CHECK(NumbersOf(histogram.Execute(pieces).GetPartition(0).GetField("histogram")) == bins);
    filter::density_estimate::Statistics statistics;
    statistics.SetActiveField("cell");
    CHECK(NumbersOf(statistics.Execute(pieces).GetField("Sum"))[0] == sum);
  }
}

TEST_CASE("A closed surface of many tiles encloses its solid's volume, and an open one none")
{
  DataSet skin =
    filter::entity_extraction::ExternalFaces().Execute(MakeBox(MeshKind::Uniform, { 129, 65, 3 }, 1e6));
  const filter::mesh_info::MeshSummary summary = Summarize(skin);
  CHECK(summary.Cells > 1 << 14);
  CHECK(std::abs(summary.Area - 6) < 1e-9);
  CHECK(std::abs(summary.GetEnclosedVolume().value_or(0) - 1) < 1e-9);
  skin.SetGhostCellField(
    ToArray(Tabulate(summary.Cells, [](Id cell) { return static_cast<UInt8>(cell == 77); })));
  CHECK(!Summarize(skin).GetEnclosedVolume());
  CHECK_ERROR(ErrorBadValue, "the classes", Summarize(skin, {}, cont::make_ArrayHandle<UInt8>({ 0 })));
}

} // namespace testing
