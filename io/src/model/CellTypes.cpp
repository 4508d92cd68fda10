#include "model/CellTypes.h"

#include "stream/Text.h"

#include <vtkmlike/internal/CellShapeTable.h>

namespace vtkmlike::io::internal
{

std::string NameCellType(Id type)
{
  constexpr std::pair<Id, const char*> others[] = { { cell_type::PolyVertex, "poly-vertex" },
                                                    { cell_type::Strip, "triangle strip" },
                                                    { cell_type::Pixel, "pixel" },
                                                    { cell_type::Voxel, "voxel" },
                                                    { cell_type::PentagonalPrism, "pentagonal prism" },
                                                    { cell_type::HexagonalPrism, "hexagonal prism" },
                                                    { 41, "convex point set" },
                                                    { cell_type::Polyhedron, "polyhedron" } };
  const char* const curved[] = { "quadratic edge",
                                 "quadratic triangle",
                                 "quadratic quad",
                                 "quadratic tetrahedron",
                                 "quadratic hexahedron",
                                 "quadratic wedge",
                                 "quadratic pyramid",
                                 "biquadratic quad",
                                 "triquadratic hexahedron",
                                 "quadratic-linear quad",
                                 "quadratic-linear wedge",
                                 "biquadratic-quadratic wedge",
                                 "biquadratic-quadratic hexahedron",
                                 "biquadratic triangle",
                                 "cubic line",
                                 "quadratic polygon",
                                 "triquadratic pyramid" };
  const char* const anyOrder[] = { "curve",      "triangle", "quad",   "tetrahedron",
                                   "hexahedron", "wedge",    "pyramid" };
  for (const auto& row : vtkmlike::internal::CellShapeTable)
  {
    if (row.Shape == type)
    {
      return row.Name;
    }
  }
  for (const auto& [number, name] : others)
  {
    if (number == type)
    {
      return name;
    }
  }
  if (type >= 21 && type <= 37)
  {
    return curved[type - 21];
  }
  if (type >= 68 && type <= 81)
  {
    return Join({ type < 75 ? "Lagrange " : "Bezier ", anyOrder[(type - 68) % 7] });
  }
  if (type >= 51 && type <= 67)
  {
    return type < 60 ? "parametric cell" : "higher-order cell";
  }
  return "unknown";
}

std::string NumberCellType(Id type)
{
  return Join({ type, " (", NameCellType(type), ")" });
}

std::string DescribeWrongSize(UInt8 type, Id size)
{
  return Join({ " has ", size, " points, which its type, ", NumberCellType(type), ", cannot have" });
}

} // namespace vtkmlike::io::internal
