#include "Facts.h"

#include "Host.h"

#include <vtkmlike/cont/CellSetStructured.h>
#include <vtkmlike/filter/mesh_info/CellMeasures.h>

#include <array>

namespace vtkmlike::cli
{
namespace
{

using filter::mesh_info::IntegrationType;

constexpr std::pair<UInt8, const char*> ShapeNames[] = { { CELL_SHAPE_EMPTY, "empty" },
                                                         { CELL_SHAPE_VERTEX, "vertex" },
                                                         { CELL_SHAPE_LINE, "line" },
                                                         { CELL_SHAPE_POLY_LINE, "polyline" },
                                                         { CELL_SHAPE_TRIANGLE, "triangle" },
                                                         { CELL_SHAPE_POLYGON, "polygon" },
                                                         { CELL_SHAPE_QUAD, "quad" },
                                                         { CELL_SHAPE_TETRA, "tetrahedron" },
                                                         { CELL_SHAPE_HEXAHEDRON, "hexahedron" },
                                                         { CELL_SHAPE_WEDGE, "wedge" },
                                                         { CELL_SHAPE_PYRAMID, "pyramid" } };

template <IdComponent Rank>
void AddDimensions(const cont::UnknownCellSet& cells, std::vector<Id>& dimensions)
{
  if (cells.IsType<cont::CellSetStructured<Rank>>())
  {
    const Vec<Id, Rank> extents(cells.AsCellSet<cont::CellSetStructured<Rank>>().GetPointDimensions());
    for (IdComponent axis = 0; axis < Rank; ++axis)
    {
      dimensions.push_back(extents[axis]);
    }
  }
}

/// By the shape's number.
std::array<Id, 256> CountShapes(const cont::DataSet& data, bool isGrid)
{
  cont::Token token;
  const auto cells = ReadCells(data, token);
  std::array<Id, 256> counts{};
  const Id count = data.GetNumberOfCells();
  const Id alike = isGrid ? count : 1;
  for (Id cell = 0; cell < count; cell += alike)
  {
    counts[cells.GetCellShape(cell).Id] += alike;
  }
  return counts;
}

Float64 SumMeasures(const cont::DataSet& data, IntegrationType type)
{
  filter::mesh_info::CellMeasures measures(type);
  return Describe(measures.Execute(data).GetCellField(measures.GetCellMeasureName())).Sum;
}

} // namespace

FieldFacts Describe(const cont::Field& field)
{
  const cont::UnknownArrayHandle& data = field.GetData();
  Float64 lowest = Infinity64();
  Float64 highest = NegativeInfinity64();
  Float64 sum = 0;
  Id nonFinite = 0;
  data.CastAndCallWithComponents(
    [&](const auto& components)
    {
      for (const auto& component : components)
      {
        const auto portal = component.ReadPortal();
        for (Id i = 0, count = portal.GetNumberOfValues(); i < count; ++i)
        {
          const auto value = static_cast<Float64>(portal.Get(i));
          if (!IsFinite(value))
          {
            ++nonFinite;
            continue;
          }
          lowest = value < lowest ? value : lowest;
          highest = value > highest ? value : highest;
          sum += value;
        }
      }
    });
  return { field.GetName(),
           NameAssociation(field),
           data.GetBaseComponentTypeName(),
           data.GetNumberOfComponentsFlat(),
           Range(lowest, highest),
           sum,
           nonFinite };
}

MeshFacts Describe(const cont::DataSet& data)
{
  MeshFacts facts;
  facts.Points = data.GetNumberOfPoints();
  facts.Cells = data.GetNumberOfCells();
  facts.Extent = FindBounds(data);
  AddDimensions<1>(data.GetCellSet(), facts.Dimensions);
  AddDimensions<2>(data.GetCellSet(), facts.Dimensions);
  AddDimensions<3>(data.GetCellSet(), facts.Dimensions);

  const std::array<Id, 256> counts = CountShapes(data, !facts.Dimensions.empty());
  bool hasLines = false;
  bool hasFaces = false;
  for (const auto& [shape, name] : ShapeNames)
  {
    if (counts[shape] > 0)
    {
      facts.Shapes[name] = counts[shape];
      hasLines = hasLines || internal::DimensionOf(shape) == 1;
      hasFaces = hasFaces || internal::DimensionOf(shape) == 2;
    }
  }
  facts.Length = hasLines ? SumMeasures(data, IntegrationType::ArcLength) : 0;
  facts.Area = hasFaces ? SumMeasures(data, IntegrationType::Area) : 0;

  for (const cont::Field& field : ListFields(data))
  {
    facts.Fields.push_back(Describe(field));
  }
  return facts;
}

std::string NameAssociation(const cont::Field& field)
{
  return field.IsPointField() ? "point" : (field.IsCellField() ? "cell" : "whole");
}

Bounds FindBounds(const cont::DataSet& data)
{
  return data.GetNumberOfPoints() > 0 ? data.GetCoordinateSystem().GetBounds() : Bounds();
}

std::vector<cont::Field> ListFields(const cont::DataSet& data)
{
  std::vector<cont::Field> fields;
  for (Id index = 0; index < data.GetNumberOfFields(); ++index)
  {
    const cont::Field& field = data.GetField(index);
    if (!field.IsPointField() || !data.HasCoordinateSystem(field.GetName()))
    {
      fields.push_back(field);
    }
  }
  return fields;
}

} // namespace vtkmlike::cli
