#include "Outputs.h"

#include <vtkmlike/filter/geometry_refinement/Triangulate.h>
#include <vtkmlike/internal/CellShapeTable.h>
#include <vtkmlike/io/CsvWriter.h>
#include <vtkmlike/io/FileFormats.h>

namespace vtkmlike::cli
{
namespace
{

cont::Field MakeColumn(const std::string& name, std::vector<Float64> values)
{
  return cont::make_FieldMove(name, cont::Field::Association::Points, std::move(values));
}

/// Adds a row for each point. The field named `mask` is 0 at the points that have no values.
void AddSamples(io::CsvWriter& writer,
                const cont::DataSet& data,
                const std::optional<Float64>& time,
                const std::string& mask)
{
  std::vector<cont::Field> columns;
  if (time)
  {
    columns.push_back(
      MakeColumn("time", std::vector(static_cast<std::size_t>(data.GetNumberOfPoints()), *time)));
  }
  columns.push_back(cont::make_FieldPoint("", data.GetCoordinateSystem().GetData()));
  columns.back().SetComponentNames({ "x", "y", "z" });
  const Id maskAt = std::ssize(columns);
  columns.push_back(data.GetPointField(mask));
  for (const cont::Field& field : ListFields(data))
  {
    if (field.IsPointField() && field.GetName() != mask)
    {
      columns.push_back(field);
    }
  }
  writer.Add(columns, maskAt);
}

StepSink OpenTable(const Request& request, bool isSeries, Report& report, const Processes& processes)
{
  std::shared_ptr<io::CsvWriter> writer;
  const auto warn = [&report](const std::string& message) { report.Warn(message); };
  processes.OnFirst([&] { writer = std::make_shared<io::CsvWriter>(request.OutputPath, warn); });

  StepSink sink;
  if (request.Gives(Output::Samples))
  {
    sink.Add = [=, &report](const Subject& step, Float64 time)
    {
      AddSamples(*writer, step.Piece, isSeries ? std::optional(time) : std::nullopt,
                 std::get<std::string>(report.Find("mask")->Is));
    };
    sink.Commit = [=] { writer->Commit(); };
    return sink;
  }
  sink.Commit = [=, &report, &processes]
  {
    std::vector<cont::Field> columns;
    for (const Column& column : report.ListColumns())
    {
      columns.push_back(MakeColumn(column.Name, column.Values));
    }
    processes.OnFirst(
      [&]
      {
        writer->Add(columns);
        writer->Commit();
      });
  };
  return sink;
}

Id CountFlatCells(const cont::DataSet& data)
{
  cont::Token token;
  const auto cells = data.GetCellSet().PrepareForInput(
    cont::DeviceAdapterTagSerial{}, TopologyElementTagCell{}, TopologyElementTagPoint{}, token);
  Id count = 0;
  for (Id cell = 0; cell < cells.GetNumberOfElements(); ++cell)
  {
    count += vtkmlike::internal::DimensionOf(cells.GetCellShape(cell).Id) == 2 ? 1 : 0;
  }
  return count;
}

} // namespace

StepSink OpenOutput(const Request& request, bool isSeries, Report& report, const Processes& processes)
{
  const std::string& path = request.OutputPath;
  if (IsCsv(path))
  {
    return OpenTable(request, isSeries, report, processes);
  }
  const io::WriteOptions how{ request.Ascii ? io::FileType::ASCII : io::FileType::BINARY, request.Compress,
                              [&report](const std::string& message) { report.Warn(message); } };
  if (io::FindFileFormat(path, io::FileFormat::Series) != nullptr)
  {
    return processes.StartSeries(path, how);
  }
  StepSink sink;
  if (!path.empty())
  {
    sink.Add = [=, &processes](const Subject& data, Float64) { processes.Write(data, path, how); };
  }
  return sink;
}

void FitToOutput(SubjectPointer& result, const Request& request, Record& notes)
{
  if (!request.Gives(Output::Surface) ||
      io::FindStepFormat(request.OutputPath, io::FileFormat::OnlySurfaces) == nullptr ||
      result->Piece.GetCellSet().IsType<cont::CellSetSingleType<>>())
  {
    return;
  }
  const Id flat = CountFlatCells(result->Piece);
  if (const Id others = result->CountCells() - flat; flat > 0 && others > 0)
  {
    notes.Warn("The result also has lines or vertices, " + std::to_string(others) +
               " in all, which this format leaves out. A .vtp file keeps them.");
    Arguments none = *request.Given;
    Work work(result, none, notes);
    filter::geometry_refinement::Triangulate triangulate;
    work.Apply(triangulate);
    work.DropUnusedPoints();
    result = work.Data;
  }
}

} // namespace vtkmlike::cli
