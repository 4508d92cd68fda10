// Entropy, joint histograms, and the densities of particles.
#include "Filters.h"

#include <vtkmlike/filter/density_estimate/Entropy.h>
#include <vtkmlike/filter/density_estimate/NDHistogram.h>
#include <vtkmlike/filter/density_estimate/ParticleDensityCloudInCell.h>
#include <vtkmlike/filter/density_estimate/ParticleDensityNearestGridPoint.h>

#include <algorithm>
#include <map>

namespace testing
{

TEST_CASE("Entropy is that of the counted values")
{
  DataSet data = WithRandomMarks(MakeBox(MeshKind::Mixed, Id3(5)), cont::Field::Association::Cells);
  const auto marks = NumbersOf(data.GetGhostCellField());
  Random random(3);
  const auto values = Tabulate(marks.Size(), [&](Id) { return random.Below(4); });
  data.AddCellField("kind", values);
  double counts[4] = {};
  for (Id i = 0; i < marks.Size(); ++i)
  {
    counts[values[i]] += marks[i] == 0 ? 1 : 0;
  }
  const double total = counts[0] + counts[1] + counts[2] + counts[3];
  double expected = 0;
  for (const double count : counts)
  {
    expected += count / total * std::log2(total / count);
  }
  filter::density_estimate::Entropy entropy;
  entropy.SetActiveField("kind");
  CHECK(Distance(NumbersOf(entropy.Execute(data).GetField("entropy")), { expected }) < 1e-14);
  entropy.SetNumberOfBins(1);
  CHECK(NumbersOf(Apply(entropy, data).GetField("entropy")) == List<double>{ 0 });
}

TEST_CASE("A joint histogram lists the combinations of bins that occur, in order")
{
  DataSet data =
    WithRandomMarks(WithCellIds(MakeBox(MeshKind::Uniform, Id3(7))), cont::Field::Association::Points);
  const auto marks = NumbersOf(data.GetPointField("vtkGhostType"));
  Random random(4);
  const auto whole = Tabulate(marks.Size(), [&](Id) { return static_cast<Int16>(random.Below(7) - 3); });
  const auto real = Tabulate(
    marks.Size(), [&](Id i) { return i % 50 == 7 ? Nan32() : static_cast<float>(random.Below(5)) / 4; });
  data.AddPointField("whole", whole);
  data.AddPointField("real", real);
  data.AddPointField("flat", List<double>(marks.size(), 2));
  for (const Id bins : { Id{ 2 }, Id{ 4369 }, Id{ 4370 }, Id{ 1 } << 40 })
  {
    std::map<List<double>, double> counts;
    for (Id i = 0; i < marks.Size(); ++i)
    {
      if (marks[i] == 0 && !IsNan(real[i]))
      {
        const auto many = static_cast<double>(bins);
        ++counts[{ Min(Floor((whole[i] + 3) / 2.0), 2.0), 0, Min(Floor(real[i] * many), many - 1) }];
      }
    }
    filter::density_estimate::NDHistogram histogram;
    histogram.AddFieldAndBin("whole", 3);
    histogram.AddFieldAndBin("flat", 5);
    histogram.AddFieldAndBin("real", bins);
    const DataSet table = Apply(histogram, data);
    List<List<double>> columns(4);
    for (const auto& [row, count] : counts)
    {
      for (Id column = 0; column < 4; ++column)
      {
        columns[column].push_back(column < 3 ? row[column] : count);
      }
    }
    for (Id column = 0; const char* name : { "whole", "flat", "real", "Frequency" })
    {
      CHECK(NumbersOf(table.GetField(name)) == columns[column++]);
    }
    CHECK((histogram.GetDataRange(0) == Range(-3, 3) && histogram.GetBinDelta(0) == 2));
    CHECK_ERROR(ErrorBadValue, "no field 3", histogram.GetBinDelta(3));
    histogram.AddFieldAndBin("cell", bins);
    CHECK_ERROR(ErrorFilterExecution,
                std::string(bins < 5000 ? "\"cell\" is not a scalar with the association" : "at most 2^62"),
                histogram.Execute(data));
  }
}

TEST_CASE("Particles give their mass to the nearest cell, or to the corners by their distance")
{
  using namespace filter::density_estimate;
  const Id3 cells(3, 4, 2);
  const Vec3f_64 origin(-0.75, -1, -0.5);
  const Vec3f_64 spacing(0.5, 0.5, 0.75);
  auto places = RandomValues<Vec3f_64>(500);
  const auto masses = RandomValues<double>(500, 2);
  DataSet data;
  data.AddPointField("mass", masses);
  data = WithRandomMarks(data, cont::Field::Association::Points);
  const auto marks = NumbersOf(data.GetField("vtkGhostType"));
  for (Id i = 0; i < 4; ++i)
  {
    places[i] = origin + spacing * Vec3f_64(cells);
    places[4 + i] = Vec3f_64(0, Nan64(), 0);
  }
  data.AddCoordinateSystem("xyz", ToArray(places));

  for (const bool isPlain : { false, true })
  {
    List<double> inCells(24, 0);
    List<double> atPoints(60, 0);
    for (Id i = 0; i < places.Size(); ++i)
    {
      const Vec3f_64 t = (places[i] - origin) / spacing;
      if (marks[i] != 0 || IsNan(t[1]) || Clamp(t, Vec3f_64(0), Vec3f_64(cells)) != t)
      {
        continue;
      }
      const double mass = isPlain ? 1 : masses[i] / (0.5 * 0.5 * 0.75);
      const Id3 cell = Min(Id3(t), cells - 1);
      inCells[Dot(cell, Id3(1, 3, 12))] += mass;
      for (Id corner = 0; corner < 8; ++corner)
      {
        const Id3 step(corner % 2, corner / 2 % 2, corner / 4);
        double weight = 1;
        for (IdComponent axis = 0; axis < 3; ++axis)
        {
          const double within = t[axis] - static_cast<double>(cell[axis]);
          weight *= step[axis] == 1 ? within : 1 - within;
        }
        atPoints[Dot(cell + step, Id3(1, 4, 20))] += weight * mass;
      }
    }
    const auto deposit = [&](ParticleDensityBase&& density)
    {
      density.SetActiveField("mass");
      density.SetComputeNumberDensity(isPlain);
      density.SetDivideByVolume(!isPlain);
      density.SetDimension(cells);
      density.SetBounds({ origin, origin + spacing * Vec3f_64(cells) });
      DataSet result = Apply(density, data);
      CHECK(result.GetCoordinateSystem().GetBounds() == density.GetBounds());
      density.SetSpacing({ 1, 0, 1 });
      CHECK_ERROR(ErrorFilterExecution, "which axis 1 lacks", density.Execute(data));
      return result;
    };
    CHECK(Distance(NumbersOf(deposit(ParticleDensityNearestGridPoint()).GetCellField("density")), inCells) <
          1e-12);
    CHECK(Distance(NumbersOf(deposit(ParticleDensityCloudInCell()).GetPointField("density")), atPoints) <
          (isPlain ? 1e-5 : 1e-12));
  }
}

TEST_CASE("A density is right in each cell, however much the masses differ between cells")
{
  const List<double> sizes{ 1e300, 1, -3e-7, 1e-300, 5e-324, 0, Infinity64(), Nan64() };
  Random random(5);
  List<Vec3f_64> places;
  List<double> masses;
  List<long double> sums(sizes.size(), 0);
  for (Id particle = 0; particle < 4000; ++particle)
  {
    const Id cell = random.Below(sizes.Size());
    places.emplace_back(static_cast<double>(cell) + 0.5, 0.5, 0.5);
    masses.push_back(sizes[cell] * (2 + random.Next<double>()));
    sums[cell] += masses.back();
  }
  const auto deposit = [&]
  {
    DataSet data;
    data.AddCoordinateSystem("xyz", ToArray(places));
    data.AddPointField("mass", masses);
    filter::density_estimate::ParticleDensityNearestGridPoint density;
    density.SetActiveField("mass");
    density.SetDimension({ sizes.Size(), 1, 1 });
    return NumbersOf(Apply(density, data).GetCellField("density"));
  };
  const List<double> found = deposit();
  for (Id cell = 0; cell < 6; ++cell)
  {
    const auto expected = static_cast<double>(sums[cell]);
    CHECK(Abs(found[cell] - expected) <= 1e-15 * Abs(expected));
  }
  CHECK((found[6] == Infinity64() && IsNan(found[7])));

  std::ranges::reverse(places);
  std::ranges::reverse(masses);
  const List<double> reversed = deposit();
  CHECK(std::equal(found.begin(), found.end() - 1, reversed.begin()));
}

} // namespace testing
