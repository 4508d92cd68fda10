// Runs the snippets of the page on series.
#include "Testing.h"

#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/io/SeriesReader.h>
#include <vtkmlike/io/SeriesWriter.h>

#include <fstream>

namespace testing
{

namespace
{

cont::DataSet Advance(Float64 time)
{
  return cont::DataSetBuilderUniform::Create(static_cast<Id>(time));
}

} // namespace

TEST_CASE("The manual's series")
{
  io::WriteDataSet(Advance(7), "walls.vti");
  std::ofstream("flow.pvd")
    << "<VTKFile type='Collection'><Collection>"
       "<DataSet timestep='2.5' group='walls' file='walls.vti'/></Collection></VTKFile>";
  const Float64 start = 3;
  const Float64 end = 5;
  const Float64 interval = 1;
#include <series.2.cpp>
  CHECK(writer.GetTimes().size() == 3);
#include <series.1.cpp>
  CHECK(series.GetTimes() == std::vector<Float64>{ 2.5, 3, 4 });
  CHECK(last.GetNumberOfPoints() == 4);
  CHECK(walls.GetNumberOfPoints() == 7);
  for (const char* const name : { "walls.vti", "flow.pvd", "flow_000001.vti", "flow_000002.vti" })
  {
    CHECK(std::remove(name) == 0);
  }
}

} // namespace testing
