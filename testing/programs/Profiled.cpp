// Runs a known number of worklets and filters, for --vtkmlike-profile to report.
#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/cont/Initialize.h>
#include <vtkmlike/filter/field_conversion/CellAverage.h>
#include <vtkmlike/worklet/WorkletMapField.h>

#include <cstdio>

// The report leaves the unnamed namespace out of the worklet's name.
namespace sample
{
namespace
{

struct Increment : vtkmlike::worklet::WorkletMapField
{
  using ControlSignature = void(FieldInOut);
  VTKMLIKE_EXEC void operator()(float& value) const { value += 1; }
};

} // namespace
} // namespace sample

int main(int argc, char* argv[])
try
{
  using namespace vtkmlike;
  cont::Initialize(argc, argv, cont::InitializeOptions::Strict);
  const auto values = cont::make_ArrayHandle(std::vector<float>(1000, 1), CopyFlag::On);
  for (int call = 0; call < 7; ++call)
  {
    cont::Invoker{}(sample::Increment{}, values);
  }
  cont::DataSet grid = cont::DataSetBuilderUniform::Create(Id3(10));
  grid.AddPointField("f", values);
  filter::field_conversion::CellAverage average;
  average.SetActiveField("f");
  average.Execute(grid);
  return average.Execute(grid).GetCellField("f").GetRange().ReadPortal().Get(0) == Range(8, 8) ? 0 : 1;
}
catch (const std::exception& error)
{
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
