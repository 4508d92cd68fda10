#pragma once

#include "cut/Facets.h"
#include "cut/Fill.h"
#include "cut/NewPoints.h"
#include "cut/Seams.h"
#include "model/CellDetails.h"

#include <set>

namespace vtkmlike::io::internal::cut
{

/// Cuts the cells of one piece, one at a time.
class Cutter
{
public:
  Cutter(const Piece& piece, const CellDetails& details);

  /// The cell's parts, which last until the next call, or null if it stays as it is. Throws ErrorIO if the
  /// cell is not what its type says.
  const Parts* Cut(Id cell, bool isDuplicate);

  /// The outline of a quadratic polygon, which stays one cell.
  Nodes GetOutline(Id cell) const;

  /// Whether the parts from the latest Cut overlap.
  bool IsFolded() const { return HasFolds; }
  const NewPoints& GetNewPoints() const { return Added; }

private:
  [[noreturn]] void Refuse(Id cell, Phrases cause) const;
  [[noreturn]] void RefuseSize(Id cell, const std::string& more = "") const;
  Nodes GetNodes(Id cell) const;

  /// Null unless the cell is a quadratic or a Lagrange cell.
  const Pattern* FindPattern(Id cell);
  /// The shape of a linear cell or one of degree 1, and otherwise the type.
  UInt8 FindStraightType(Id cell);
  /// The rings round the faces of a solid with straight edges; none for other cells.
  std::vector<Nodes> ListFaces(Id cell);
  std::vector<Nodes> ListGivenFaces(Id cell) const;
  void FindSeams();
  /// Whether a face stays a quad: if it is convex, or a linear solid has it.
  bool StaysQuad(const Nodes& ring);

  void CutCurved(const Pattern& pattern, const Nodes& nodes);
  void CutPolyhedron(Id cell, const std::vector<Nodes>& faces);
  /// The solid between two rings, whose triangles are given as places in them.
  void CutPrism(Body body, const Nodes& bottom, const Nodes& top, const Parts& floor, const Parts& roof);
  void Fill(Body body, Parts facets);

  const Piece& Mesh;
  const CellDetails& Details;
  const UInt8* Types;
  IdPointer Offsets;
  IdPointer Connectivity;
  const Id* Sources;
  MeshPoints Points;
  /// The degrees of Lagrange cells, three for each cell. It is empty if the file gives none.
  Ids Degrees;
  const IdPointer DegreeValues;

  /// The patterns so far, by the type, the number of nodes and the degrees.
  std::map<std::array<Id, 5>, Pattern> Patterns;
  Seams Curved;
  /// How many nodes and facets linear solids have taken over from `Curved`.
  Id Borrowed = 0;
  /// The concave quads of linear solids. They are looked for when first needed.
  std::optional<std::set<FacetKey>> DentedQuads;
  NewPoints Added;

  Parts Result;
  bool HasFolds = false;
  bool IsPastLimit = false;
  bool IsInDuplicate = false;
  /// While seams are looked for, only the facets matter, and no point is added.
  bool IsTrial = false;
};

} // namespace vtkmlike::io::internal::cut
