#include "cut/Cutter.h"

#include "Limits.h"
#include "model/CellTypes.h"

namespace vtkmlike::io::internal::cut
{

namespace
{

Ids FindDegrees(const Piece& piece, const std::string& name)
{
  for (const cont::Field& field : piece.GetFields(Association::Cells))
  {
    if (field.GetName() == name && field.GetData().GetNumberOfComponentsFlat() == 3)
    {
      return ToIds(field.GetData());
    }
  }
  return Ids::UpTo(0);
}

Nodes CopyNodes(IdPointer ids, Id begin, Id end)
{
  Nodes nodes(ToSize(end - begin));
  for (Id at = begin; at < end; ++at)
  {
    nodes[ToSize(at - begin)] = ToSize(ids[at]);
  }
  return nodes;
}

Nodes NodesOf(const Part& part)
{
  return { part.GetNodes().begin(), part.GetNodes().end() };
}

Nodes MiddlesOf(const Rim& rim)
{
  return { rim[0], rim[2], rim[4], rim[6] };
}

bool RepeatsNode(const Part& part)
{
  return std::ranges::any_of(part.GetNodes(),
                             [&](Node node) { return std::ranges::count(part.GetNodes(), node) > 1; });
}

/// Leaves out the simplices that a collapsed edge has flattened.
void Append(Parts& to, const Parts& parts, std::span<const Node> nodes)
{
  for (const Part& local : parts)
  {
    const Part part = Renumber(local, nodes);
    if ((part.Shape != CELL_SHAPE_TRIANGLE && part.Shape != CELL_SHAPE_TETRA) || !RepeatsNode(part))
    {
      to.push_back(part);
    }
  }
}

Parts ListSides(const Nodes& bottom, const Nodes& top)
{
  Parts sides;
  for (std::size_t at = 0; at < bottom.size(); ++at)
  {
    const std::size_t next = (at + 1) % bottom.size();
    sides.push_back(MakeQuad(bottom[at], bottom[next], top[next], top[at]));
  }
  return sides;
}

} // namespace

Cutter::Cutter(const Piece& piece, const CellDetails& details)
  : Mesh(piece)
  , Details(details)
  , Types(DataOf(piece.Cells.Types))
  , Offsets(DataOf(piece.Cells.Offsets))
  , Connectivity(DataOf(piece.Cells.Connectivity))
  , Sources(piece.Origins.Sources.GetNumberOfValues() > 0 ? DataOf(piece.Origins.Sources) : nullptr)
  , Points(PointsOf(piece))
  , Degrees(FindDegrees(piece, details.DegreesName))
  , DegreeValues(DataOf(Degrees))
  , Added(piece)
{
  FindSeams();
}

void Cutter::Refuse(Id cell, Phrases cause) const
{
  Fail(Mesh.Source, { "cell ", Sources != nullptr ? Sources[cell] : cell, Join(cause) });
}

void Cutter::RefuseSize(Id cell, const std::string& more) const
{
  Refuse(cell, { DescribeWrongSize(Types[cell], Offsets[cell + 1] - Offsets[cell]), more, "." });
}

Nodes Cutter::GetNodes(Id cell) const
{
  return CopyNodes(Connectivity, Offsets[cell], Offsets[cell + 1]);
}

Nodes Cutter::GetOutline(Id cell) const
{
  const Nodes nodes = GetNodes(cell);
  if (nodes.size() < 6 || nodes.size() % 2 != 0)
  {
    RefuseSize(cell);
  }
  Nodes outline(nodes.size());
  for (std::size_t at = 0; at < nodes.size(); ++at)
  {
    outline[at] = nodes[at / 2 + at % 2 * nodes.size() / 2];
  }
  return outline;
}

const Pattern* Cutter::FindPattern(Id cell)
{
  const UInt8 type = Types[cell];
  if (!IsCurved(type) || type == cell_type::QuadraticPolygon)
  {
    return nullptr;
  }
  const Id size = Offsets[cell + 1] - Offsets[cell];
  const bool hasDegrees = TakesDegrees(type) && Degrees.GetNumberOfValues() > 0;
  const Id3 degrees =
    hasDegrees ? Id3(DegreeValues[3 * cell], DegreeValues[3 * cell + 1], DegreeValues[3 * cell + 2]) : Id3(0);
  const std::array<Id, 5> key{ type, size, degrees[0], degrees[1], degrees[2] };
  if (const auto known = Patterns.find(key); known != Patterns.end())
  {
    return &known->second;
  }
  const std::optional<Layout> layout =
    FindLayout(type, size, hasDegrees ? std::optional(degrees) : std::nullopt, Details.IsBeforeVtk9);
  if (!layout)
  {
    RefuseSize(cell, hasDegrees ? Join({ " with the degrees ", Vec3f_64(degrees) }) : "");
  }
  return &Patterns.emplace(key, MakePattern(*layout)).first->second;
}

UInt8 Cutter::FindStraightType(Id cell)
{
  const Pattern* const pattern = FindPattern(cell);
  const bool isLinear =
    pattern != nullptr && Offsets[cell + 1] - Offsets[cell] == vtkmlike::internal::PointsOf(pattern->Shape);
  return isLinear ? pattern->Shape : Types[cell];
}

std::vector<Nodes> Cutter::ListGivenFaces(Id cell) const
{
  const Id source = Sources != nullptr ? Sources[cell] : cell;
  const IdPointer lists = DataOf(Details.FacesOfCells.Offsets);
  const IdPointer numbers = DataOf(Details.FacesOfCells.Connectivity);
  const IdPointer starts = DataOf(Details.Faces.Offsets);
  const IdPointer ids = DataOf(Details.Faces.Connectivity);
  std::vector<Nodes> faces;
  Id uses = 0;
  for (Id at = lists[source]; at < lists[source + 1]; ++at)
  {
    const Id face = numbers[at];
    uses += starts[face + 1] - starts[face];
    if (uses > limits::PolyhedronCorners)
    {
      Refuse(cell,
             { " has faces with more corners in all than the limit of ", limits::PolyhedronCorners, "." });
    }
    faces.push_back(CopyNodes(ids, starts[face], starts[face + 1]));
  }
  return faces;
}

std::vector<Nodes> Cutter::ListFaces(Id cell)
{
  const UInt8 type = FindStraightType(cell);
  std::vector<Nodes> faces;
  if (type == cell_type::Polyhedron)
  {
    faces = ListGivenFaces(cell);
  }
  else if (type == cell_type::PentagonalPrism || type == cell_type::HexagonalPrism)
  {
    const Id sides = type == cell_type::PentagonalPrism ? 5 : 6;
    if (Offsets[cell + 1] - Offsets[cell] != 2 * sides)
    {
      RefuseSize(cell);
    }
    faces.push_back(CopyNodes(Connectivity + Offsets[cell], 0, sides));
    faces.push_back(CopyNodes(Connectivity + Offsets[cell], sides, 2 * sides));
    std::ranges::transform(ListSides(faces[0], faces[1]), std::back_inserter(faces), NodesOf);
  }
  else if (vtkmlike::internal::DimensionOf(type) == 3)
  {
    std::ranges::transform(ListFacets(Renumber(MakeWhole(type), GetNodes(cell))), std::back_inserter(faces),
                           NodesOf);
  }
  for (Nodes& ring : faces)
  {
    ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
    ring.resize(ring.size() - (ring.size() > 1 && ring.front() == ring.back() ? 1 : 0));
  }
  std::erase_if(faces, [](const Nodes& ring) { return ring.size() < 3; });
  return faces;
}

void Cutter::FindSeams()
{
  const Id cells = Mesh.CountCells();
  const auto isCurvedSolid = [&](Id cell)
  {
    return IsCurved(FindStraightType(cell)) && Types[cell] != cell_type::QuadraticPolygon &&
      !FindPattern(cell)->Faces.empty();
  };
  Id first = 0;
  while (first < cells && !isCurvedSolid(first))
  {
    ++first;
  }
  std::vector<bool> isShared;
  for (Id cell = 0; cell < cells && first < cells; ++cell)
  {
    for (const Nodes& ring : ListFaces(cell))
    {
      isShared.resize(ToSize(Mesh.CountPoints()));
      std::ranges::for_each(ring, [&](Node node) { isShared[node] = true; });
    }
  }
  IsTrial = true;
  for (Id cell = first; cell < cells && !isShared.empty(); ++cell)
  {
    const Nodes nodes = isCurvedSolid(cell) ? GetNodes(cell) : Nodes();
    if (std::ranges::any_of(nodes, [&](Node node) { return isShared[node]; }))
    {
      Result.clear();
      CutCurved(*FindPattern(cell), nodes);
      Curved.Add(*FindPattern(cell), nodes, Result, isShared);
    }
  }
  IsTrial = false;
}

bool Cutter::StaysQuad(const Nodes& ring)
{
  if (!HasDent(Points, ring))
  {
    return true;
  }
  if (!DentedQuads)
  {
    std::set<FacetKey> quads;
    for (Id cell = 0, cells = Mesh.CountCells(); cell < cells; ++cell)
    {
      for (const Nodes& face : Types[cell] != cell_type::Polyhedron ? ListFaces(cell) : std::vector<Nodes>())
      {
        if (face.size() == 4 && HasDent(Points, face))
        {
          quads.insert(KeyOf(face));
        }
      }
    }
    DentedQuads = std::move(quads);
  }
  return DentedQuads->contains(KeyOf(ring));
}

void Cutter::Fill(Body body, Parts facets)
{
  Nodes nodes;
  for (const Part& facet : facets)
  {
    nodes.insert(nodes.end(), facet.GetNodes().begin(), facet.GetNodes().end());
  }
  if (nodes.empty())
  {
    return;
  }
  std::ranges::sort(nodes);
  nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
  for (Part& facet : facets)
  {
    for (Node& node : facet.GetNodes())
    {
      node = ToSize(std::ranges::lower_bound(nodes, node) - nodes.begin());
    }
  }
  Positions corners(nodes.size());
  std::ranges::transform(nodes, corners.begin(), [&](Node node) { return PositionOf(Points, node); });
  const Filling filling = FillBody(body, std::move(corners), std::move(facets));
  Nodes all = nodes;
  for (const std::vector<Float64>& weights : filling.NewPoints)
  {
    all.push_back(IsTrial ? ToSize(Mesh.CountPoints()) + all.size()
                          : Added.Add(nodes, weights, IsInDuplicate));
  }
  Append(Result, filling.Solids, all);
  HasFolds = HasFolds || filling.IsFolded;
  IsPastLimit = IsPastLimit || filling.IsPastLimit;
}

void Cutter::CutPrism(Body body, const Nodes& bottom, const Nodes& top, const Parts& floor, const Parts& roof)
{
  if (std::ranges::equal(floor, roof, {}, &Part::Points, &Part::Points))
  {
    for (const Part& triangle : floor)
    {
      Result.push_back(MakePrism(Renumber(triangle, bottom), Renumber(triangle, top)));
    }
    return;
  }
  Parts facets;
  Append(facets, floor, bottom);
  std::ranges::transform(facets, facets.begin(), Reverse);
  Append(facets, roof, top);
  std::ranges::copy(ListSides(bottom, top), std::back_inserter(facets));
  Fill(body, facets);
}

void Cutter::CutCurved(const Pattern& pattern, const Nodes& nodes)
{
  Append(Result, pattern.Fixed, nodes);
  std::vector<Rim> rims = pattern.Rims;
  for (Rim& rim : rims)
  {
    std::ranges::for_each(rim, [&](Node& node) { node = nodes[node]; });
  }
  if (!pattern.Waist.empty())
  {
    Nodes waist = pattern.Waist;
    std::ranges::for_each(waist, [&](Node& node) { node = nodes[node]; });
    const Parts floor = CutMiddle(Points, rims[0]);
    CutPrism(Body::Core, MiddlesOf(rims[0]), waist, floor, floor);
    CutPrism(Body::Core, waist, MiddlesOf(rims[1]), floor, CutMiddle(Points, rims[1]));
    return;
  }
  Parts core;
  Append(core, pattern.Core, nodes);
  for (const Rim& rim : rims)
  {
    // A face that has collapsed to an edge has no facets.
    if (rim[0] != rim[4] && rim[2] != rim[6])
    {
      Append(pattern.Core.empty() ? Result : core, CutMiddle(Points, rim), MiddlesOf(rim));
    }
  }
  Fill(Body::Core, std::move(core));
}

void Cutter::CutPolyhedron(Id cell, const std::vector<Nodes>& faces)
{
  Parts facets;
  for (const Nodes& face : faces)
  {
    const Nodes ring = Curved.Refine(face);
    const Parts* const given = Curved.FindFacets(face);
    Borrowed += given != nullptr ? std::ssize(*given) : std::ssize(ring) - std::ssize(face);
    if (Borrowed > limits::SeamGrowth * Offsets[Mesh.CountCells()])
    {
      Refuse(
        cell,
        { " is one of so many on the same curved edges that the mesh would grow by more than the limit of ",
          limits::SeamGrowth, " times." });
    }
    if (given != nullptr)
    {
      facets.insert(facets.end(), given->begin(), given->end());
    }
    else if (ring.size() == 3)
    {
      facets.push_back(MakeTriangle(ring[0], ring[1], ring[2]));
    }
    else if (ring.size() == 4 && face.size() == 4 && StaysQuad(ring))
    {
      facets.push_back(MakeQuad(ring[0], ring[1], ring[2], ring[3]));
    }
    else
    {
      Append(facets, CutPolygon(Points, ring), ring);
    }
  }
  if (facets.empty() || !WindAlike(facets))
  {
    Refuse(cell,
           { " is of type ", NumberCellType(Types[cell]), ", but its faces do not form a closed surface." });
  }
  Fill(Body::Polyhedron, std::move(facets));
}

const Parts* Cutter::Cut(Id cell, bool isDuplicate)
{
  Result.clear();
  HasFolds = false;
  IsInDuplicate = isDuplicate;
  const UInt8 type = Types[cell];
  if (!MustBeCut(type) && Curved.IsEmpty())
  {
    return nullptr;
  }
  const std::vector<Nodes> faces = ListFaces(cell);
  const bool isOnSeam = !Curved.IsEmpty() &&
    std::ranges::any_of(faces, [&](const Nodes& ring) { return Curved.Refine(ring).size() > ring.size(); });
  const bool isPrism = type == cell_type::PentagonalPrism || type == cell_type::HexagonalPrism;
  const auto isWholePrism = [&]
  {
    const std::size_t sides = type == cell_type::PentagonalPrism ? 5 : 6;
    return faces.size() == sides + 2 && faces[0].size() == sides && faces[1].size() == sides;
  };
  if (isPrism && !isOnSeam && isWholePrism())
  {
    CutPrism(Body::Polyhedron, faces[0], faces[1], CutPolygon(Points, faces[0]),
             CutPolygon(Points, faces[1]));
  }
  else if (isOnSeam || isPrism || type == cell_type::Polyhedron)
  {
    CutPolyhedron(cell, faces);
  }
  else if (const Pattern* const pattern = FindPattern(cell))
  {
    CutCurved(*pattern, GetNodes(cell));
  }
  else
  {
    return nullptr;
  }
  if (IsPastLimit)
  {
    Refuse(cell,
           { " is a polyhedron of ", Id{ std::ssize(faces) },
             " faces that is not star-shaped, and the search for a way to cut it into tetrahedra has reached "
             "its limit. Split it into simpler cells, and check that its faces do not cross." });
  }
  // A cell that has collapsed altogether still has its values.
  Result.resize(std::max(Result.size(), std::size_t{ 1 }));
  return &Result;
}

} // namespace vtkmlike::io::internal::cut
