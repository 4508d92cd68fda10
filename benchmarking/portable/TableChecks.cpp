// The tests check the filters in full. These checks compare samples with the function that the input was made
// from, and allow for the mesh's spacing.
#include "Table.h"

#include <vtkmlike/VectorAnalysis.h>
#include <vtkmlike/filter/mesh_info/CellMeasures.h>

namespace benchmarking
{

namespace
{

constexpr Id Samples = 20000;

Id Pick(Id sample, Id count)
{
  return sample == 0 ? count - 1 : static_cast<Id>(Noise<UInt32>(sample, 7)) % count;
}

template <typename T>
Numbers ReadAs(const cont::UnknownArrayHandle& array)
{
  std::vector<cont::ArrayHandleStride<T>> components;
  std::vector<typename cont::ArrayHandleStride<T>::ReadPortalType> portals;
  for (int component = 0; component < array.GetNumberOfComponentsFlat(); ++component)
  {
    components.push_back(array.ExtractComponent<T>(component));
    portals.push_back(components.back().ReadPortal());
  }
  // The arrays are captured to keep the portals valid.
  return [components, portals](Id index, int component)
  { return static_cast<double>(portals.at(static_cast<std::size_t>(component)).Get(index)); };
}

int ComponentsOf(const DataSet& input)
{
  return input.GetField("f").GetData().GetNumberOfComponentsFlat();
}

double SlopeAt(const Vec3f_64& place, int axis, int component)
{
  Vec3f_64 step(0);
  step[axis] = 1e-4;
  return (GyroidAt(place + step, component) - GyroidAt(place - step, component)) / 2e-4;
}

} // namespace

bool HoldsAt(const DataSet& data, bool isForCells, const std::function<bool(Id, const Vec3f_64&)>& test)
{
  const auto coordinates = data.GetCoordinateSystem().GetDataAsMultiplexer();
  const auto points = coordinates.ReadPortal();
  const Id count = isForCells ? data.GetNumberOfCells() : data.GetNumberOfPoints();
  bool holds = count > 0;
  for (Id sample = 0; holds && sample < Samples / 10; ++sample)
  {
    const Id index = Pick(sample, count);
    const std::vector<Id> ids = isForCells ? PointsOfCell(data, index) : std::vector<Id>{ index };
    Vec3f_64 sum(0);
    for (const Id point : ids)
    {
      sum = sum + Vec3f_64(points.Get(point));
    }
    holds = test(index, sum / static_cast<double>(ids.size()));
  }
  return holds;
}

bool IsNear(const Outcome& outcome,
            const cont::Field& field,
            int components,
            double tolerance,
            const std::function<double(const Vec3f_64&, int)>& expected)
{
  const Numbers numbers = ReadNumbers(field);
  return field.GetData().GetNumberOfComponentsFlat() == components &&
    HoldsAt(outcome.Output, field.IsCellField(),
            [&](Id index, const Vec3f_64& place)
            {
              bool isNear = true;
              for (int component = 0; component < components; ++component)
              {
                isNear =
                  isNear && std::abs(numbers(index, component) - expected(place, component)) <= tolerance;
              }
              return isNear;
            });
}

Numbers ReadNumbers(const cont::Field& field)
{
  const cont::UnknownArrayHandle& array = field.GetData();
  if (array.IsBaseComponentType<double>())
  {
    return ReadAs<double>(array);
  }
  if (array.IsBaseComponentType<vtkmlike::Int16>())
  {
    return ReadAs<vtkmlike::Int16>(array);
  }
  if (array.IsBaseComponentType<UInt8>())
  {
    return ReadAs<UInt8>(array);
  }
  return array.IsBaseComponentType<Id>() ? ReadAs<Id>(array) : ReadAs<float>(array);
}

std::vector<Id> PointsOfCell(const DataSet& data, Id cell)
{
  std::vector<Id> ids(static_cast<std::size_t>(data.GetCellSet().GetNumberOfPointsInCell(cell)));
  data.GetCellSet().GetCellPointIds(cell, ids.data());
  return ids;
}

double ShareOf(Id count, const std::function<bool(Id)>& test)
{
  double passed = 0;
  for (Id sample = 0; sample < Samples; ++sample)
  {
    passed += test(Pick(sample, count)) ? 1 : 0;
  }
  return passed / Samples;
}

bool HasGyroid(const Outcome& outcome, const cont::Field& field)
{
  // A cell's value stands for a place up to a spacing away. Interpolating between points is of second order.
  const double h = outcome.On.GetSpacing();
  const double error = outcome.Input.GetField("f").IsCellField() ? 1.5 * h : h * h;
  return IsNear(outcome, field, ComponentsOf(outcome.Input), Amplitude * error + 2, GyroidAt);
}

bool HasGradient(const Outcome& outcome, const cont::Field& field)
{
  const int components = ComponentsOf(outcome.Input);
  return IsNear(outcome, field, 3 * components, 1.5 * Amplitude * outcome.On.GetSpacing(),
                [&](const Vec3f_64& place, int number)
                { return SlopeAt(place, number / components, number % components); });
}

bool HasMagnitude(const Outcome& outcome, const cont::Field& field)
{
  const int components = ComponentsOf(outcome.Input);
  return IsNear(outcome, field, 1, 1,
                [&](const Vec3f_64& place, int)
                {
                  double length = 0;
                  for (int component = 0; component < components; ++component)
                  {
                    length = std::hypot(length, GyroidAt(place, component));
                  }
                  return length;
                });
}

bool HasNormals(const Outcome& outcome, const cont::Field& field)
{
  const Numbers numbers = ReadNumbers(field);
  return HoldsAt(outcome.Output, false,
                 [&](Id point, const Vec3f_64& place)
                 {
                   const Vec3f_64 normal(numbers(point, 0), numbers(point, 1), numbers(point, 2));
                   const Vec3f_64 slope(SlopeAt(place, 0, 0), SlopeAt(place, 1, 0), SlopeAt(place, 2, 0));
                   return std::abs(vtkmlike::Magnitude(normal) - 1) < 1e-3 &&
                     std::abs(vtkmlike::Dot(normal, slope)) > 0.9 * vtkmlike::Magnitude(slope);
                 });
}

bool Covers(const Outcome& outcome, double measure, const std::function<bool(const Vec3f_64&)>& isAllowed)
{
  if (!HoldsAt(outcome.Output, true, [&](Id, const Vec3f_64& place) { return isAllowed(place); }))
  {
    return false;
  }
  vtkmlike::filter::mesh_info::CellMeasures filter;
  const Numbers measures = ReadNumbers(filter.Execute(outcome.Output).GetCellField("measure"));
  const Id cells = outcome.Output.GetNumberOfCells();
  double sum = 0;
  for (Id sample = 0; sample < Samples; ++sample)
  {
    sum += std::abs(measures(Pick(sample, cells), 0));
  }
  return std::abs(sum / Samples * static_cast<double>(cells) / measure - 1) < 0.04;
}

} // namespace benchmarking
