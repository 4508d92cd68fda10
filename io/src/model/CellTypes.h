// VTK's numbers for the cells that files have and cell sets do not.
#pragma once

#include <vtkmlike/Types.h>

#include <string>

namespace vtkmlike::io::internal
{

namespace cell_type
{

inline constexpr UInt8 PolyVertex = 2;
inline constexpr UInt8 Strip = 6;
inline constexpr UInt8 Pixel = 8;
inline constexpr UInt8 Voxel = 11;
inline constexpr UInt8 PentagonalPrism = 15;
inline constexpr UInt8 HexagonalPrism = 16;
inline constexpr UInt8 CubicLine = 35;
inline constexpr UInt8 QuadraticPolygon = 36;
inline constexpr UInt8 Polyhedron = 42;
inline constexpr UInt8 LagrangeCurve = 68;
inline constexpr UInt8 LagrangeTriangle = 69;
inline constexpr UInt8 LagrangeQuad = 70;
inline constexpr UInt8 LagrangeTetrahedron = 71;
inline constexpr UInt8 LagrangeHexahedron = 72;
inline constexpr UInt8 LagrangeWedge = 73;
inline constexpr UInt8 LagrangePyramid = 74;

} // namespace cell_type

/// Whether it is a quadratic, cubic or Lagrange cell.
inline bool IsCurved(UInt8 type)
{
  return (type >= 21 && type <= 37) ||
    (type >= cell_type::LagrangeCurve && type <= cell_type::LagrangePyramid);
}

inline bool MustBeCut(UInt8 type)
{
  return IsCurved(type) || type == cell_type::PentagonalPrism || type == cell_type::HexagonalPrism ||
    type == cell_type::Polyhedron;
}

/// A type for messages: NameCellType gives "quadratic edge", and NumberCellType "21 (quadratic edge)".
std::string NameCellType(Id type);
std::string NumberCellType(Id type);

/// What follows "cell 7" in the message about one that has too many or too few points.
std::string DescribeWrongSize(UInt8 type, Id size);

} // namespace vtkmlike::io::internal
