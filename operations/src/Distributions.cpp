// The operations that say how values or particles are spread.
#include "Shared.h"
#include "Table.h"

#include <vtkmlike/filter/density_estimate/Entropy.h>
#include <vtkmlike/filter/density_estimate/NDHistogram.h>
#include <vtkmlike/filter/density_estimate/OtsuValue.h>
#include <vtkmlike/filter/density_estimate/ParticleDensityCloudInCell.h>
#include <vtkmlike/filter/density_estimate/ParticleDensityNearestGridPoint.h>
#include <vtkmlike/filter/density_estimate/Statistics.h>

namespace vtkmlike::operations
{
namespace
{

namespace density = filter::density_estimate;

void RunStatistics(Work& work, const Arguments& given)
{
  density::Statistics statistics;
  work.Activate(statistics, Need::Scalars);
  const cont::DataSet summary = work.Data->Reduce(statistics);
  const auto get = [&](const std::string& name) { return ReadColumn<Float64>(summary, name).at(0); };
  const std::string kind = given.GetFlag("sample") ? "Sample" : "Population";
  work.Notes.Add("count", static_cast<Id>(get("N")));
  work.Notes.Add("min", get("Min"));
  work.Notes.Add("max", get("Max"));
  work.Notes.Add("sum", get("Sum"));
  work.Notes.Add("mean", get("Mean"));
  work.Notes.Add("variance", get(kind + "Variance"));
  work.Notes.Add("std", get(kind + "Stddev"));
  work.Notes.Add("skewness", get("Skewness"));
  work.Notes.Add("kurtosis", get("Kurtosis"));
}

void RunOtsu(Work& work, const Arguments& given)
{
  density::OtsuValue otsu;
  otsu.SetNumberOfBins(given.GetInteger("bins"));
  work.Activate(otsu, Need::Scalars);
  work.Data->Reduce(otsu);
  work.Notes.Add("value", otsu.GetValue());
}

void RunEntropy(Work& work, const Arguments& given)
{
  density::Entropy entropy;
  entropy.SetNumberOfBins(given.GetInteger("bins"));
  entropy.SetFieldsToPass(filter::FieldSelection::Mode::None);
  work.Activate(entropy, Need::Scalars);
  work.Notes.Add("entropy", ReadColumn<Float64>(entropy.Execute(work.GetPiece()), "entropy").at(0));
}

void RunJointHistogram(Work& work, const Arguments& given)
{
  density::NDHistogram histogram;
  histogram.SetFieldsToPass(filter::FieldSelection::Mode::None);
  const std::vector<std::string> names = given.GetTexts("fields");
  // It is longer than any of the names, so the counts take the place of no field's bins.
  std::string countName = "counts";
  for (const std::string& name : names)
  {
    histogram.AddFieldAndBin(name, given.GetInteger("bins"));
    countName += name;
  }
  histogram.SetOutputFieldName(countName);
  const cont::DataSet table = histogram.Execute(work.GetPiece());
  Record bins;
  Record ranges;
  for (std::size_t i = 0; i < names.size(); ++i)
  {
    bins.Add(names[i], ReadColumn<Id>(table, names[i]));
    ranges.Add(names[i], std::vector{ histogram.GetDataRange(i).Min, histogram.GetDataRange(i).Max });
  }
  work.Notes.Add("ranges", ranges.GetFigures());
  work.Notes.AddLong("bins", bins.GetFigures());
  work.Notes.AddLong("counts", ReadColumn<Id>(table, countName));
}

void RunParticleDensity(Work& work, const Arguments& given)
{
  density::ParticleDensityNearestGridPoint inCells;
  density::ParticleDensityCloudInCell atPoints;
  auto& deposit = given.GetFlag("at-points") ? static_cast<density::ParticleDensityBase&>(atPoints) : inCells;
  deposit.SetComputeNumberDensity(!given.Has("mass"));
  if (given.Has("mass"))
  {
    deposit.SetActiveField(given.GetText("mass"), Association::Points);
  }
  deposit.SetDivideByVolume(given.GetFlag("per-volume"));
  deposit.SetDimension(GetCounts(given, "cells"));
  deposit.SetBounds(given.Has("box") ? given.GetBox("box") : work.Data->GetBounds());
  work.Apply(deposit);
}

} // namespace

void DescribeDistributions(Table& table)
{
  const Option bins = Option("bins", Kind::Integer, "The number of bins").Within(1, 1e6);
  table.push_back(
    { .Name = "statistics",
      .Summary = "Find a field's count, min, max, sum, mean, variance, std, skewness and kurtosis",
      .Details = "Those are the keys of the result. NaN and ghosts are left out, and a figure that is not "
                 "defined is NaN.",
      .Accepts = FieldOptions(Need::Scalars) +
        Options{ Option("sample", Kind::Flag, "Divide the variance by one less than the count") },
      .Gives = Output::Row,
      .Run = RunStatistics });
  table.push_back({ .Name = "otsu",
                    .Summary = "Find the 'value' that best parts a field into two classes, by Otsu's method",
                    .Accepts = FieldOptions(Need::Scalars) + Options{ bins.Or("256") },
                    .Gives = Output::Row,
                    .Run = RunOtsu });
  table.push_back({ .Name = "entropy",
                    .Summary = "Find the 'entropy' of a field's histogram, in bits",
                    .Accepts = FieldOptions(Need::Scalars) + Options{ bins.Or("20") },
                    .Gives = Output::Row,
                    .NeedsWhole = true,
                    .Run = RunEntropy });
  table.push_back(
    { .Name = "joint-histogram",
      .Summary = "List the combinations of several fields' 'bins' that occur, with their 'counts'",
      .Details = "'bins' has a list of bin indices for each field's name, and 'counts' a count for each "
                 "position in those lists. 'ranges' has the range that each field's bins span.",
      .Accepts = { Option("fields", Kind::Field, "The names of the fields").Repeated().Required(),
                   bins.Or("20") },
      .Gives = Output::Figures,
      .NeedsWhole = true,
      .Run = RunJointHistogram });
  table.push_back(
    { .Name = "particle-density",
      .Summary = "Spread the points' masses over an image, as its field 'density'",
      .Details =
        "By default each point's mass goes to the cell that holds it. Points outside the box count nowhere.",
      .Accepts = { Option("cells", Kind::Numbers, "The image's number of cells along all axes, or along each")
                     .Within(1, 0x1p20)
                     .Or("100"),
                   Option("box", Kind::Box, "The box that the image spans (default: the data's bounds)"),
                   Option("mass", Kind::Field, "The point field of the masses (default: 1 for each point)"),
                   Option("at-points", Kind::Flag,
                          "Share each mass among its cell's corners, by trilinear weights"),
                   Option("per-volume", Kind::Flag, "Do not divide by a cell's volume").OnByDefault() },
      .NeedsWhole = true,
      .Run = RunParticleDensity });
}

} // namespace vtkmlike::operations
