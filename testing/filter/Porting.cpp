// What a program written for VTK-m counts on in the filters' base class.
#include "Filters.h"

#include <vtkmlike/filter/MapFieldPermutation.h>

namespace testing
{

namespace
{

using Owner = cont::Field::Association;
using Passing = filter::FieldSelection::Mode;

void PassAsItIs(DataSet& result, const cont::Field& field)
{
  result.AddField(field);
}

/// Makes public the protected members that the base class offers to a user's filter.
struct OpenFilter : filter::Filter
{
  using Filter::CastAndCallScalarField;
  using Filter::CastAndCallVecField;
  using Filter::CreateResult;
  using Filter::CreateResultCoordinateSystem;
  using Filter::GetFieldFromDataSet;

  /// Adds the field "device", which holds the number of the device that the filter ran on.
  DataSet DoExecute(const DataSet& input) override
  {
    const int device = cont::internal::ResolveLibraryDevice(cont::DeviceAdapterTagAny{}).GetValue();
    return CreateResultField(input, "device", Owner::WholeDataSet, ToArray<int>({ device }));
  }
};

} // namespace

TEST_CASE("A field that is added to a selection of none is passed, and to one of all is left out")
{
  filter::FieldSelection only(Passing::None);
  filter::FieldSelection except(Passing::All);
  only.AddField("a");
  except.AddField("a");
  CHECK((only.IsFieldSelected("a") && !only.IsFieldSelected("b") && only.GetMode() == Passing::Select));
  CHECK(
    (!except.IsFieldSelected("a") && except.IsFieldSelected("b") && except.GetMode() == Passing::Exclude));
  CHECK((except.HasField("a", Owner::Cells) && !except.HasField("b")));

  only.AddField("a", Owner::Cells, Passing::Exclude);
  only.SetMode(Passing::Exclude);
  CHECK((only.IsFieldSelected("a", Owner::Points) && !only.IsFieldSelected("a", Owner::Cells)));
  CHECK((only.IsFieldSelected("b") && only.GetFieldMode("a") == Passing::Select));
  only.SetMode(Passing::None);
  except.ClearFields();
  CHECK(
    (only.GetFieldMode("a") == Passing::None && !only.IsFieldSelected("a") && except.IsFieldSelected("a")));
}

TEST_CASE("Every form of SetFieldsToPass selects the fields that it names")
{
  const DataSet data = WithCellIds(WithField(MakeBox(MeshKind::Uniform, Id3(2)), Linear));
  OpenFilter open;
  const auto passed = [&]
  {
    const DataSet result = open.Execute(data);
    return std::string(result.HasField("f") ? "f" : "") + (result.HasField("cell") ? "c" : "");
  };
  open.SetFieldsToPass({});
  CHECK(passed().empty());
  open.SetFieldsToPass(std::string("f"));
  CHECK(passed() == "f");
  open.SetFieldsToPass("f", Passing::Exclude);
  CHECK(passed() == "c");
  open.SetFieldsToPass("f", Owner::Cells, Passing::Exclude);
  CHECK(passed() == "fc");
  open.SetFieldsToPass({ "cell", Owner::Cells });
  CHECK(passed() == "c");
  open.SetFieldsToPass({ { "f", Owner::Points }, { "cell", Owner::Points } });
  CHECK(passed() == "f");
  open.SetFieldsToPass({ std::pair<std::string, Owner>("f", Owner::Any) }, Passing::Exclude);
  CHECK(passed() == "c");
  open.SetFieldsToPass({ Pair<std::string, Owner>("f", Owner::Any) });
  CHECK(passed() == "f");
  open.SetFieldsToPass({ "f", "cell" });
  CHECK(passed() == "fc");
  open.SetFieldsToPass(filter::FieldSelection("f"), Passing::None);
  CHECK(passed().empty());
}

TEST_CASE("A user's filter has numbered coordinates, every form of result, and the invoker's device")
{
  DataSet data = WithField(MakeBox(MeshKind::Uniform, Id3(2)), Linear);
  const auto others = ToArray(List<Vec3f_32>(8, Vec3f_32(7)));
  data.AddCoordinateSystem("others", others);
  OpenFilter open;
  open.SetActiveField("f");
  open.SetUseCoordinateSystemAsField(2, true);
  open.SetActiveCoordinateSystem(2, 1);
  CHECK((open.GetNumberOfActiveFields() == 3 && !open.GetUseCoordinateSystemAsField()));
  CHECK((open.GetFieldFromDataSet(data).GetName() == "f" &&
         open.GetFieldFromDataSet(2, data).GetName() == "others"));
  CHECK_ERROR(ErrorBadValue, "no -1", open.SetActiveCoordinateSystem(-1, 0));

  const DataSet moved = open.CreateResultCoordinateSystem(data, data.GetCellSet(), "new", others, PassAsItIs);
  CHECK((moved.GetCoordinateSystemName() == "new" && moved.HasField("f")));
  auto onlyFirst = [count = 0](DataSet& result, const cont::Field& field) mutable
  { result.AddField(count++ == 0 ? field : result.GetField(0)); };
  CHECK(open.CreateResult(data, data.GetCellSet(), onlyFirst).GetNumberOfFields() == 1);
  cont::PartitionedDataSet parts(data);
  parts.AddGlobalField("kept", ToArray<int>({ 1 }));
  parts.AddGlobalField("lost", ToArray<int>({ 2 }));
  open.SetFieldsToPass("kept");
  const cont::PartitionedDataSet twice = open.CreateResult(parts, cont::PartitionedDataSet({ data, data }));
  CHECK((twice.GetNumberOfPartitions() == 2 && twice.HasField("kept") && !twice.HasField("lost")));

  double sum = 0;
  open.CastAndCallScalarField(ToArray<int>({ 3 }),
                              [&](const auto& array) { sum += array.ReadPortal().Get(0); });
  open.CastAndCallVecField<3>(others, [&](const auto& array) { sum += array.ReadPortal().Get(0)[1]; });
  CHECK(sum == 10);
  CHECK_ERROR(ErrorFilterExecution, "The array holds",
              open.CastAndCallScalarField(others, [](const auto&) {}));
  cont::CoordinateSystem picked;
  filter::MapFieldPermutation(data.GetCoordinateSystem(), ToArray<Id>({ 7 }), picked);
  CHECK(NumbersOf(picked) == List<double>(3, 1));

  CHECK(NumbersOf(open.Execute(data).GetField("device"))[0] == Device().GetValue());
  const cont::DeviceAdapterId serial = cont::DeviceAdapterTagSerial{};
  open.SetInvoker(cont::Invoker(serial));
  CHECK(NumbersOf(open.Execute(data).GetField("device"))[0] == serial.GetValue());
}

} // namespace testing
