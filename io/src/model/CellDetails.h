#pragma once

#include "model/Cells.h"

namespace vtkmlike::io::internal
{

/// What a file says of its curved cells and polyhedra, beside their types and points.
struct CellDetails
{
  /// The polyhedra's faces, and for each cell the numbers of its own. Neither list has types.
  // With braces, GCC 12 would destroy their members twice if a later initialiser threw.
  CellList Faces = CellList();
  CellList FacesOfCells = CellList();
  /// The cell field that gives a Lagrange cell's degree along each axis.
  std::string DegreesName = "HigherOrderDegrees";
  /// Whether the file's version is from before VTK 9, which changed the order of a Lagrange hexahedron's
  /// nodes.
  bool IsBeforeVtk9 = false;
};

/// Whether a version such as "4.2" comes before this one. As in VTK, one that is missing does.
bool IsVersionBefore(std::string_view version, Id major, Id minor);

bool HasPolyhedra(const CellList& cells);

/// Takes the faces from a stream, in which a polyhedron is its number of faces, and each face its size and
/// its points. `ends` says where each cell's part of it ends; for other cells that may be -1. Throws ErrorIO.
void UnpackFaces(
  const CellList& cells, const Ids& stream, IdPointer ends, CellDetails& details, const std::string& place);

/// Throws ErrorIO unless all faces and their points exist.
void CheckFaces(const CellDetails& details, Id points, const std::string& place);

} // namespace vtkmlike::io::internal
