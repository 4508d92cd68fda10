// The operations that measure or sample fields.
#include "Shared.h"
#include "Table.h"

#include <vtkmlike/cont/ArrayCopy.h>
#include <vtkmlike/cont/CellSetExplicit.h>
#include <vtkmlike/filter/MapFieldPermutation.h>
#include <vtkmlike/filter/density_estimate/Histogram.h>
#include <vtkmlike/filter/mesh_info/Flux.h>
#include <vtkmlike/filter/mesh_info/IntegrateAttributes.h>
#include <vtkmlike/filter/mesh_info/Summary.h>
#include <vtkmlike/filter/resampling/Probe.h>
#include <vtkmlike/operations/Text.h>

#include <algorithm>
#include <numeric>

namespace vtkmlike::operations
{
namespace
{

void RunHistogram(Work& work, const Arguments& given)
{
  filter::density_estimate::Histogram histogram;
  work.Activate(histogram, Need::Scalars);
  histogram.SetNumberOfBins(given.GetInteger("bins"));
  if (const Numbers ends = given.GetNumbers("range"); !ends.empty())
  {
    histogram.SetRange(ends[0], ends[1]);
  }
  const cont::DataSet result = work.Data->Reduce(histogram);
  work.Notes.AddLong("edges", histogram.GetBinEdges());
  work.Notes.AddLong("counts", ReadColumn<Id>(result, "histogram"));
  work.Notes.Add("outside", ReadColumn<Id>(result, "outside")[0]);
}

Operation DescribeHistogram()
{
  return { .Name = "histogram",
           .Summary = "Count a field's values in equal bins",
           .Details = "It reports the bins' 'edges' and 'counts', and how many values are 'outside' the "
                      "range. NaN is counted nowhere.",
           .Examples = { "head.nrrd", "chest.mha --bins 100 --range -1000,1000 --json" },
           .Accepts = FieldOptions(Need::Scalars) +
             Options{ Option("bins", Kind::Integer, "The number of bins").Within(1, 1e6).Or("20"),
                      Option("range", Kind::Interval,
                             "The range that the bins span (default: that of the finite values)") },
           .Gives = Output::Figures,
           .Estimate = PerCell({ 2 }, { 2 }),
           .Run = RunHistogram };
}

/// The components of a field's first value.
std::vector<Float64> ReadFirst(const cont::Field& field)
{
  std::vector<Float64> numbers(static_cast<std::size_t>(CountComponents(field)));
  for (std::size_t at = 0; at < numbers.size(); ++at)
  {
    numbers[at] = field.GetData().ExtractComponent<Float64>(static_cast<IdComponent>(at)).ReadPortal().Get(0);
  }
  return numbers;
}

void AddNumbers(Record& notes, const std::string& key, const std::vector<Float64>& numbers)
{
  notes.Add(key, numbers.size() == 1 ? Figure::Content(numbers[0]) : Figure::Content(numbers));
}

void RunIntegrate(Work& work, const Arguments& given)
{
  filter::mesh_info::IntegrateAttributes integrate;
  std::optional<Float64> flow;
  if (given.GetFlag("flux"))
  {
    filter::mesh_info::Flux flux;
    work.Activate(flux, Need::Vectors);
    flow = ReadFirst(work.Data->Reduce(flux).GetField("Flux"))[0];
    integrate.SetFieldsToPass(flux.GetActiveFieldName(), flux.GetActiveFieldAssociation());
  }
  else if (given.Has("field") || given.Has("association"))
  {
    const cont::Field field = work.ChooseField(Need::Any);
    if (field.IsLabel())
    {
      throw cont::ErrorBadValue(Quote(field.GetName()) + " holds labels or ids, which are not integrated.");
    }
    integrate.SetFieldsToPass(field.GetName(), field.GetAssociation());
  }
  const cont::DataSet sums = work.Data->Reduce(integrate);
  std::vector<cont::Field> fields = ListFields(sums);
  std::erase_if(fields,
                [](const cont::Field& field) { return !field.IsPointField() && !field.IsCellField(); });
  // The first cell field is the measure of the cells: their volume, area, length or count.
  const auto first = std::ranges::find_if(fields, &cont::Field::IsCellField);
  const Float64 size = ReadFirst(*first)[0];
  // Without any cell there is no telling which measure is meant, unless it is that of a flux.
  if (flow || work.Data->CountCells() > 0)
  {
    work.Notes.Add(flow ? "area" : ToLower(first->GetName()), size);
  }
  fields.erase(first);
  if (flow)
  {
    work.Notes.Add("flux", *flow);
  }
  const Bounds centroid = sums.GetCoordinateSystem().GetBounds();
  work.Notes.AddVector("centroid", size != 0 ? centroid.MinCorner() : Vec3f_64(Nan64()));

  Record integrals;
  Record means;
  for (const cont::Field& field : fields)
  {
    const bool isSecond = field.IsCellField() && sums.HasPointField(field.GetName());
    const std::string key = field.GetName() + (isSecond ? " (cell)" : "");
    std::vector<Float64> numbers = ReadFirst(field);
    AddNumbers(integrals, key, numbers);
    std::ranges::for_each(numbers, [&](Float64& number) { number /= size; });
    AddNumbers(means, key, numbers);
  }
  work.Notes.Add("integrals", integrals.GetFigures());
  work.Notes.Add("means", means.GetFigures());
}

Operation DescribeIntegrate()
{
  Options options = FieldOptions(Need::Any);
  options[0].Help = "Integrate only this field (default: all, or for a flux the active vectors)";
  options.emplace_back("flux", Kind::Flag, "Find a vector field's flux through a surface");
  return { .Name = "integrate",
           .Summary = "Integrate fields over a mesh, or find a flux through a surface",
           .Details =
             "It works over the cells of the highest dimension, and reports their 'volume', 'area', 'length' "
             "or 'count', their 'centroid', and the 'integrals' and 'means' of the fields other than labels "
             "and ids. The 'flux' is positive in the direction that the surface faces.",
           .Examples = { "part.vtu", "outlet.vtp --flux --field velocity", "outlet.pvd flux.csv --flux" },
           .Accepts = options,
           .Gives = Output::Row,
           .Estimate = PerCell({ 20 }, { 60 }),
           .Run = RunIntegrate };
}

/// The points that the options list, as vertices; or those along their line, as one polyline.
cont::DataSet MakePlaces(const Arguments& given, const std::string& coordinates)
{
  std::vector<Vec3f_64> points = given.GetPoints("point");
  const std::vector<Vec3f_64> ends = given.GetPoints("line");
  const Id count = ends.empty() ? std::ssize(points) : given.GetInteger("samples");
  std::vector<Float64> distances;
  for (Id at = 0; !ends.empty() && at < count; ++at)
  {
    const Float64 share = static_cast<Float64>(at) / static_cast<Float64>(count - 1);
    // Each half is measured from its own end. Both ends are then exact, as is a coordinate that they share.
    points.push_back(share < 0.5 ? ends[0] + share * (ends[1] - ends[0])
                                 : ends[1] - (1 - share) * (ends[1] - ends[0]));
    distances.push_back(share * Magnitude(ends[1] - ends[0]));
  }
  std::vector<Id> ids(points.size());
  std::iota(ids.begin(), ids.end(), 0);
  cont::CellSetSingleType<> cells;
  cells.Fill(count, ends.empty() ? CELL_SHAPE_VERTEX : CELL_SHAPE_POLY_LINE,
             ends.empty() ? 1 : static_cast<IdComponent>(count), cont::make_ArrayHandleMove(std::move(ids)));
  cont::DataSet places;
  places.SetCellSet(cells);
  places.AddCoordinateSystem(coordinates, cont::make_ArrayHandleMove(std::move(points)));
  if (!ends.empty())
  {
    places.AddPointField("distance", distances);
  }
  return places;
}

/// A field that is 1 where a probe's field `hidden` is 0, and otherwise 0. The marks serve as indices into an
/// array of one value, so all but 0 get the value for an invalid index.
cont::Field MarkInside(const cont::Field& hidden, const std::string& name)
{
  cont::ArrayHandle<Id> indices;
  cont::ArrayCopy(hidden.GetData(), indices);
  cont::Field inside;
  filter::MapFieldPermutation(cont::make_FieldPoint(name, cont::make_ArrayHandle<UInt8>({ 1 })), indices,
                              inside, 0);
  inside.SetRole(cont::Field::Role::Labels);
  return inside;
}

void RunProbe(Work& work, const Arguments& given)
{
  const SubjectPointer input = work.Data;
  const cont::DataSet places =
    given.Has("mesh") ? given.GetDataSet("mesh") : MakePlaces(given, input->Piece.GetCoordinateSystemName());
  filter::resampling::Probe probe;
  probe.SetGeometry(places);
  if (given.Has("field") || given.Has("association"))
  {
    const cont::Field field = work.ChooseField(Need::Any);
    probe.SetFieldsToPass(field.GetName(), field.GetAssociation());
  }
  work.Apply(probe);

  // A probe's last two fields mark the points and the cells that are outside.
  const cont::DataSet& probed = work.GetPiece();
  const IdComponent sampled = probed.GetNumberOfFields() - 2;
  const cont::Field inside =
    MarkInside(probed.GetField(sampled), work.NameNewField("inside", Association::Points));
  cont::DataSet result;
  result.CopyStructure(probed);
  if (given.Has("line"))
  {
    result.AddPointField(work.NameNewField("distance", Association::Points),
                         places.GetPointField("distance").GetData());
  }
  for (IdComponent index = 0; index < sampled; ++index)
  {
    if (!probed.GetField(index).IsPointField() ||
        !probed.HasCoordinateSystem(probed.GetField(index).GetName()))
    {
      result.AddField(probed.GetField(index));
    }
  }
  result.AddField(inside);
  work.Data = std::make_shared<Subject>(result);

  const Id count = result.GetNumberOfPoints();
  const Id outside = count - static_cast<Id>(filter::mesh_info::Summarize(inside, {}).GetSum());
  work.Notes.AddLong("mask", inside.GetName());
  work.Notes.Add("outside", outside);
  if (outside > 0)
  {
    work.Notes.Warn(std::to_string(outside) + " of " + std::to_string(count) +
                    " points are outside the mesh, and have no values. The data span " +
                    ToText(input->GetBounds()) + ".");
  }
}

void VerifyProbe(const Arguments& given)
{
  RequireUsage(given.Has("line") || given.Has("point") || given.Has("mesh"),
               "probe needs " + given.Spell("line") + ", " + given.Spell("point") + " or " +
                 given.Spell("mesh") + ".");
}

Job EstimateProbe(const cont::DataSet& input, const Arguments& given)
{
  const Float64 places = given.Has("mesh")
    ? static_cast<Float64>(given.GetDataSet("mesh").GetNumberOfPoints())
    : given.GetReal("samples");
  return { .Seconds =
             EstimateByCells(input, { 0 }, { 150 }).Seconds + places * (IsGrid(input) ? 50e-9 : 500e-9) };
}

Operation DescribeProbe()
{
  Options fields = FieldOptions(Need::Any);
  fields[0].Help = "Sample only this field (default: all)";
  return {
    .Name = "probe",
    .Summary = "Sample fields along a line, at points, or on another mesh",
    .Details = "It needs --line, --point or --mesh. The samples become point fields, beside the field "
               "'inside', which is 0 at the points outside the input, and for a line the 'distance' along "
               "it. Points outside have NaN, or 0 in fields of integers.",
    .Examples = { "flow.vtu profile.csv --line 0,0,0,0,1,0", "flow.pvd history.csv --point 1,0.5,0",
                  "flow.vtu wing.vtp --mesh wing.stl" },
    .Accepts =
      Options{
        Option("line", Kind::Segment, "Sample along the line from one point to another"),
        Option("samples", Kind::Integer, "The number of samples along the line")
          .Within(2, 1e7)
          .Or("101")
          .Needs("line"),
        Option("point", Kind::Point, "Sample at this point").Repeated().Excludes({ "line" }),
        Option("mesh", Kind::DataSet, "Sample at the points of this mesh").Excludes({ "line", "point" }) } +
      fields,
    .Gives = Output::Samples,
    .NeedsWhole = true,
    .Verify = VerifyProbe,
    .Estimate = EstimateProbe,
    .Run = RunProbe
  };
}

} // namespace

void DescribeMeasures(Table& table)
{
  for (const auto describe : { DescribeProbe, DescribeIntegrate, DescribeHistogram })
  {
    table.push_back(describe());
  }
}

} // namespace vtkmlike::operations
