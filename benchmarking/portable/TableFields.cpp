// The filters that keep the cells, and add a field or sum one up.
#include "Table.h"

#include <vtkmlike/VectorAnalysis.h>
#include <vtkmlike/filter/connected_components/CellSetConnectivity.h>
#include <vtkmlike/filter/connected_components/ImageConnectivity.h>
#include <vtkmlike/filter/density_estimate/Entropy.h>
#include <vtkmlike/filter/density_estimate/NDHistogram.h>
#include <vtkmlike/filter/density_estimate/ParticleDensityCloudInCell.h>
#include <vtkmlike/filter/density_estimate/ParticleDensityNearestGridPoint.h>
#include <vtkmlike/filter/field_transform/CompositeVectors.h>
#include <vtkmlike/filter/field_transform/CylindricalCoordinateTransform.h>
#include <vtkmlike/filter/field_transform/FieldToColors.h>
#include <vtkmlike/filter/field_transform/GenerateIds.h>
#include <vtkmlike/filter/field_transform/LogValues.h>
#include <vtkmlike/filter/field_transform/PointElevation.h>
#include <vtkmlike/filter/field_transform/PointTransform.h>
#include <vtkmlike/filter/field_transform/SphericalCoordinateTransform.h>
#include <vtkmlike/filter/field_transform/Warp.h>
#include <vtkmlike/filter/image_processing/ImageDifference.h>
#include <vtkmlike/filter/image_processing/ImageMedian.h>
#include <vtkmlike/filter/mesh_info/GhostCellClassify.h>
#include <vtkmlike/filter/mesh_info/MeshQuality.h>
#include <vtkmlike/filter/vector_analysis/CrossProduct.h>
#include <vtkmlike/filter/vector_analysis/DotProduct.h>

#include <algorithm>

namespace benchmarking
{

namespace
{

using namespace vtkmlike::filter;

using Expected = std::function<double(const Vec3f_64& place, double value, int component)>;

/// Checks the field "out", or with no name the first coordinates, against the input's place and the first
/// number of "f" there.
auto Gives(int components, double tolerance, const Expected& expected, const std::string& name = "out")
{
  return [=](const Outcome& o)
  {
    const Numbers values = ReadNumbers(o.Input.GetField("f"));
    const cont::Field field = name.empty() ? o.Output.GetCoordinateSystem() : o.Output.GetField(name);
    const Numbers results = ReadNumbers(field);
    return HoldsAt(o.Input, field.IsCellField(),
                   [&](Id index, const Vec3f_64& place)
                   {
                     bool isNear = true;
                     for (int c = 0; c < components; ++c)
                     {
                       isNear = isNear &&
                         std::abs(results(index, c) - expected(place, values(index, 0), c)) <= tolerance;
                     }
                     return isNear;
                   });
  };
}

Vec3f_64 VectorOf(double value)
{
  return value * Vec3f_64(ComponentWeights[0], ComponentWeights[1], ComponentWeights[2]);
}

double SumOf(const cont::Field& field)
{
  const Numbers numbers = ReadNumbers(field);
  double sum = 0;
  for (Id index = 0; index < field.GetNumberOfValues(); ++index)
  {
    sum += numbers(index, 0);
  }
  return sum;
}

template <typename Filter>
void OfCoordinates(Filter& filter)
{
  filter.SetUseCoordinateSystemAsField(true);
}

template <typename Filter>
void WithCoordinates(Filter& filter)
{
  filter.SetUseCoordinateSystemAsSecondaryField(true);
}

void AddTransforms()
{
  using namespace field_transform;
  const auto add = [](const char* name, const std::vector<Type>& types, int read, const auto& run,
                      const auto& isCorrect) {
    AddRow(Grid(), { name, types, Content::AtPoints, read, run, isCorrect });
  };
  const std::vector<Type> vectors{ Type::Vec3 };
  const int both = ReadsFields | ReadsPoints;
  add("composite", Scalars, ReadsFields,
      Make<CompositeVectors>(
        [](auto& f) {
          f.SetFieldNameList({ "f", "f", "f" });
        }),
      Gives(3, 0, [](auto&, double value, int) { return value; }));
  add("cylindrical", OneType, ReadsPoints, Make<CylindricalCoordinateTransform>(OfCoordinates),
      Gives(
        1, 1e-3, [](auto& p, double, int) { return std::hypot(p[0], p[1]); }, ""));
  add("spherical", OneType, ReadsPoints, Make<SphericalCoordinateTransform>(OfCoordinates),
      Gives(
        1, 1e-3, [](auto& p, double, int) { return vtkmlike::Magnitude(p); }, ""));
  add("colors", Scalars, ReadsFields,
      Make<FieldToColors>(
        [](auto& f)
        {
          f.SetColorTable(cont::ColorTable(vtkmlike::Range(-1.5 * Amplitude, 1.5 * Amplitude), Vec3f_32(0),
                                           Vec3f_32(1), vtkmlike::ColorSpace::RGB));
        }),
      Gives(3, 2, [](auto&, double value, int) { return 255 * (value / (3 * Amplitude) + 0.5); }));
  add("ids", OneType, 0, Make<GenerateIds>(),
      [](const Outcome& o)
      {
        const Numbers points = ReadNumbers(o.Output.GetField("pointids"));
        const Numbers cells = ReadNumbers(o.Output.GetField("cellids"));
        return ShareOf(o.Input.GetNumberOfCells(),
                       [&](Id i) {
                         return points(i, 0) == static_cast<double>(i) && cells(i, 0) == points(i, 0);
                       }) == 1;
      });
  add("log", Scalars, ReadsFields, Make<LogValues>([](auto& f) { f.SetMinValue(1); }),
      Gives(1, 1e-4, [](auto&, double value, int) { return std::log(std::max(value, 1.0)); }));
  add("elevation", OneType, ReadsPoints,
      Make<PointElevation>(
        [](auto& f)
        {
          OfCoordinates(f);
          f.SetHighPoint(0, 0, 32);
        }),
      Gives(1, 1e-4, [](auto& p, double, int) { return p[2] / 32; }));
  add("transform", OneType, ReadsPoints,
      Make<PointTransform>(
        [](auto& f)
        {
          OfCoordinates(f);
          f.SetRotation(120, 1, 1, 1);
        }),
      Gives(3, 1e-3, [](auto& p, double, int c) { return p[(c + 2) % 3]; }));
  add("warp", vectors, both,
      Make<Warp>(
        [](auto& f)
        {
          OfCoordinates(f);
          f.SetDirectionField("f");
        }),
      Gives(3, 1e-2, [](auto& p, double value, int c) { return (p + VectorOf(value))[c]; }));
  add("cross_product", vectors, both, Make<vector_analysis::CrossProduct>(WithCoordinates),
      Gives(3, 0.1, [](auto& p, double value, int c) { return vtkmlike::Cross(VectorOf(value), p)[c]; }));
  add("dot_product", vectors, both, Make<vector_analysis::DotProduct>(WithCoordinates),
      Gives(1, 0.1, [](auto& p, double value, int) { return vtkmlike::Dot(VectorOf(value), p); }));
  add("ghost_cell_classify", OneType, 0, Make<mesh_info::GhostCellClassify>(),
      [](const Outcome& o)
      { return SumOf(o.Output.GetGhostCellField()) == std::pow(255, 3) - std::pow(253, 3); });
  AddRow(Tetrahedra(),
         { "mesh_quality", OneType, Content::AtCells, ReadsCells | ReadsPoints,
           Make<mesh_info::MeshQuality>([](auto& f) { f.SetMetric(mesh_info::CellMetric::Jacobian); }),
           [](const Outcome& o)
           { return std::abs(SumOf(o.Output.GetField("jacobian")) / (6 * Volume) - 1) < 1e-3; } });
}

DataSet CountPairs(const DataSet& input)
{
  density_estimate::NDHistogram filter;
  filter.AddFieldAndBin("f", 10);
  filter.AddFieldAndBin("g", 30);
  return filter.Execute(input);
}

template <typename Filter>
void AddDensity(const char* name)
{
  const auto count = [](Filter& filter)
  {
    filter.SetOutputFieldName("density");
    filter.SetOrigin(Vec3f_32(-0.1F));
    filter.SetSpacing(Vec3f_32(0.26F));
    filter.SetDimension(Id3(100));
    filter.SetComputeNumberDensity(true);
    filter.SetDivideByVolume(false);
  };
  AddRow(Surface(),
         { name, OneType, Content::AtPoints, ReadsPoints, Make<Filter>(count),
           [](const Outcome& o)
           {
             return std::abs(SumOf(o.Output.GetField("density")) /
                               static_cast<double>(o.Input.GetNumberOfPoints()) -
                             1) < 1e-3;
           } });
}

void AddEstimates()
{
  using namespace density_estimate;
  AddRow(Grid(),
         { "entropy", Scalars, Content::AtPoints, ReadsFields,
           Make<Entropy>([](auto& f) { f.SetOutputFieldName("entropy"); }),
           [](const Outcome& o)
           {
             const Numbers values = ReadNumbers(o.Input.GetField("f"));
             double bits = 0;
             for (int bin = 0; bin < 10; ++bin)
             {
               const double share =
                 ShareOf(o.Input.GetNumberOfPoints(),
                         [&](Id i) { return std::floor(values(i, 0) / (0.3 * Amplitude)) == bin - 5; });
               bits -= share * std::log2(share);
             }
             return std::abs(SumOf(o.Output.GetField("entropy")) - bits) < 0.02;
           } });
  AddRow(Grid(),
         { "nd_histogram", Scalars, Content::AtPoints, ReadsFields, CountPairs,
           [](const Outcome& o) {
             return SumOf(o.Output.GetField("Frequency")) == static_cast<double>(o.Input.GetNumberOfPoints());
           } },
         [](DataSet& data) { data.AddPointField("g", data.GetField("f").GetData()); });
  AddDensity<ParticleDensityNearestGridPoint>("density_nearest");
  AddDensity<ParticleDensityCloudInCell>("density_cloud");
}

/// Replaces "f" by what `convert` makes of each of its values.
template <typename T>
auto Converting(T (*convert)(double))
{
  return [convert](DataSet& data)
  {
    const Numbers values = ReadNumbers(data.GetField("f"));
    std::vector<T> converted(static_cast<std::size_t>(data.GetNumberOfPoints()));
    for (std::size_t i = 0; i < converted.size(); ++i)
    {
      converted[i] = convert(values(static_cast<Id>(i), 0));
    }
    data.AddPointField("f", cont::make_ArrayHandleMove(std::move(converted)));
  };
}

/// Whether points, or cells, have the number of the next one wherever `areJoined(index)`.
bool NumbersAlike(const cont::Field& field, const std::function<bool(Id)>& areJoined)
{
  const Numbers numbers = ReadNumbers(field);
  return ShareOf(field.GetNumberOfValues() - 1,
                 [&](Id i) { return !areJoined(i) || numbers(i, 0) == numbers(i + 1, 0); }) == 1;
}

bool HasRegions(const Outcome& o)
{
  const Numbers values = ReadNumbers(o.Input.GetField("f"));
  const Numbers numbers = ReadNumbers(o.Output.GetField("out"));
  const auto areEqual = [&](Id i) { return values(i, 0) == values(i + 1, 0); };
  return NumbersAlike(o.Output.GetField("out"),
                      [&](Id i) { return (i + 1) % o.On.Lattice[0] != 0 && areEqual(i); }) &&
    ShareOf(o.Input.GetNumberOfPoints() - 1,
            [&](Id i) { return areEqual(i) || numbers(i, 0) != numbers(i + 1, 0); }) == 1;
}

bool HasPieces(const Outcome& o)
{
  return NumbersAlike(
    o.Output.GetField("component"),
    [&](Id cell)
    {
      const std::vector<Id> own = PointsOfCell(o.Input, cell);
      const std::vector<Id> next = PointsOfCell(o.Input, cell + 1);
      return std::count_if(own.begin(), own.end(),
                           [&](Id point) { return std::count(next.begin(), next.end(), point) > 0; }) >= 2;
    });
}

void AddImages()
{
  using namespace connected_components;
  using namespace image_processing;
  AddRow(Sheet(),
         { "median", Scalars, Content::AtPoints, ReadsFields, Make<ImageMedian>(),
           Gives(1, 20, [](auto&, double value, int) { return value; }) });
  AddRow(Sheet(),
         { "difference", OneType, Content::AtPoints, ReadsFields,
           Make<ImageDifference>([](auto& f) { f.SetSecondaryField("g"); }),
           Gives(4, 1e-3, [](auto&, double value, int) { return std::abs(value); }) },
         [](DataSet& data)
         {
           Converting<vtkmlike::Vec4f_32>(
             [](double value) { return vtkmlike::Vec4f_32(static_cast<float>(value / Amplitude)); })(data);
           data.AddPointField("g",
                              std::vector<vtkmlike::Vec4f_32>(
                                static_cast<std::size_t>(data.GetNumberOfPoints()), vtkmlike::Vec4f_32(0)));
         });
  AddRow(
    LargeGrid(),
    { "image_connectivity", OneType, Content::AtPoints, ReadsFields, Make<ImageConnectivity>(), HasRegions },
    Converting<float>([](double value) { return value > 1.2 * Amplitude ? 1.0F : 0.0F; }));
  AddRow(Surface(),
         { "cell_connectivity", OneType, Content::AtPoints, ReadsCells,
           Make<CellSetConnectivity>([](auto& f) { f.SetOutputFieldName("component"); }), HasPieces });
}

const bool AreFieldsAdded = (AddTransforms(), AddEstimates(), AddImages(), true);

} // namespace

} // namespace benchmarking
