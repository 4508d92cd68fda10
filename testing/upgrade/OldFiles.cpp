// Reads the files that an earlier release wrote, from the current folder, and compares them with the data
// sets that it was given.
#include "Meshes.h"
#include "Samples.h"
#include "io/Describe.h"

#include <vtkmlike/io/ReadDataSet.h>

namespace testing
{

namespace
{

using cont::DataSet;

/// Each component of each field as doubles, one a line. That is all that PLY keeps of a field.
std::string SpellColumns(const DataSet& data, cont::Field::Association association)
{
  std::string text;
  for (IdComponent index = 0; index < data.GetNumberOfFields(); ++index)
  {
    const cont::Field& field = data.GetField(index);
    if (field.GetAssociation() != association || field.GetName() == data.GetCoordinateSystemName())
    {
      continue;
    }
    const IdComponent components = field.GetData().GetNumberOfComponentsFlat();
    const ArrayHandle<Float64> flat;
    cont::UnknownArrayHandle grouped(flat, components);
    cont::ArrayCopy(field.GetData(), grouped);
    const List<Float64> numbers = ToList(flat);
    for (IdComponent component = 0; component < components; ++component)
    {
      const auto column =
        Tabulate(field.GetNumberOfValues(), [&](Id item) { return numbers[item * components + component]; });
      text += SpellValues(ToArray(column)) + "\n";
    }
  }
  return text;
}

void CheckFiles(const samples::Sample& sample)
{
  for (const samples::Encoding& encoding : samples::Encodings)
  {
    for (const std::string& extension : sample.Extensions)
    {
      const std::string path = PathOf(sample, encoding, extension);
      CAPTURE(path);
      std::string warnings;
      const DataSet read =
        io::ReadDataSet(path, { [&](const std::string& warning) { warnings += warning; } });
      CAPTURE(warnings);
      CHECK(warnings.empty());
      CHECK(SpellCells(read) == SpellCells(sample.Data));
      CHECK(PointsOf(read) == PointsOf(sample.Data));
      if (extension == "ply")
      {
        for (const auto association : { cont::Field::Association::Points, cont::Field::Association::Cells })
        {
          CHECK(SpellColumns(read, association) == SpellColumns(sample.Data, association));
        }
      }
      else if (extension != "stl")
      {
        CHECK(SpellFields(read) == SpellFields(sample.Data));
      }
    }
  }
}

} // namespace

TEST_CASE("Every file that an earlier release wrote opens whole")
{
  for (const samples::Sample& sample : samples::ListSamples())
  {
    CheckFiles(sample);
  }
}

TEST_CASE("Every index that an earlier release's ranks wrote opens whole")
{
  for (const samples::SplitSample& sample : samples::ListSplitSamples())
  {
    CheckFiles(sample.Whole);
  }
}

} // namespace testing
