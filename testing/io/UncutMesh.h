// Files of cells that the readers must cut, and a check that the parts tile them.
#pragma once

#include "Files.h"

#include <vtkmlike/VectorAnalysis.h>
#include <vtkmlike/internal/CellShapeTable.h>

#include <map>
#include <set>
#include <sstream>

namespace testing
{

using IdRing = std::vector<Id>;

/// A mesh that becomes a legacy file, with the linear point field "f".
class UncutMesh
{
public:
  /// Points at the same position are one.
  Id At(const Vec3f_64& point)
  {
    const auto [entry, isNew] = Numbers.emplace(point, std::ssize(Points));
    if (isNew)
    {
      Points.push_back(point);
    }
    return entry->second;
  }

  void Add(int type, const IdRing& ids) { Cells.emplace_back(type, ids); }

  void AddPolyhedron(const std::vector<IdRing>& faces)
  {
    IdRing stream{ std::ssize(faces) };
    for (const IdRing& face : faces)
    {
      stream.push_back(std::ssize(face));
      stream.insert(stream.end(), face.begin(), face.end());
    }
    Add(42, stream);
  }

  static Float64 FieldAt(const Vec3f_64& point) { return Dot(point, Vec3f_64(1, -2, 3)); }

  std::string Spell() const
  {
    std::ostringstream text;
    text.precision(17);
    text << "UNSTRUCTURED_GRID\nPOINTS " << Points.size() << " double\n";
    std::ranges::for_each(Points,
                          [&](const Vec3f_64& p) { text << p[0] << ' ' << p[1] << ' ' << p[2] << '\n'; });
    std::size_t size = 0;
    std::ranges::for_each(Cells, [&](const auto& cell) { size += cell.second.size() + 1; });
    text << "CELLS " << Cells.size() << ' ' << size;
    for (const auto& cell : Cells)
    {
      text << '\n' << cell.second.size();
      std::ranges::for_each(cell.second, [&](Id id) { text << ' ' << id; });
    }
    text << "\nCELL_TYPES " << Cells.size() << '\n';
    std::ranges::for_each(Cells, [&](const auto& cell) { text << cell.first << '\n'; });
    text << "POINT_DATA " << Points.size() << "\nSCALARS f double\nLOOKUP_TABLE default\n";
    std::ranges::for_each(Points, [&](const Vec3f_64& point) { text << FieldAt(point) << '\n'; });
    return LegacyFile("ASCII", text.str());
  }

  std::vector<Vec3f_64> Points;

private:
  std::map<Vec3f_64, Id> Numbers;
  std::vector<std::pair<int, IdRing>> Cells;
};

/// Solids that are all the right way out, and whose faces cancel but for a given surface, tile its inside.
struct Tiling
{
  explicit Tiling(const cont::DataSet& data)
  {
    using namespace vtkmlike::internal;
    const auto points = data.GetCoordinateSystem().GetDataAsMultiplexer().ReadPortal();
    std::map<std::set<Id>, Float64> outer;
    for (Id cell = 0; cell < data.GetNumberOfCells(); ++cell)
    {
      const UInt8 shape = data.GetCellSet().GetCellShape(cell);
      Id ids[8] = {};
      data.GetCellSet().GetCellPointIds(cell, ids);
      Float64 volume = 0;
      for (IdComponent face = 0; face < CountFaces(shape); ++face)
      {
        std::set<Id> key;
        Vec3f_64 corners[4];
        for (IdComponent corner = 0; corner < 4; ++corner)
        {
          corners[corner] = points.Get(*key.insert(ids[FacePoint(shape, face, corner)]).first);
        }
        const Vec3f_64 area = Cross(corners[2] - corners[0], corners[3] - corners[1]) / 2.0;
        volume += Dot(corners[0] + corners[1] + corners[2] + corners[3], area) / 12;
        if (outer.erase(key) == 0)
        {
          outer[key] = Magnitude(area);
        }
      }
      Volume += volume;
      Least = std::min(Least, volume);
    }
    std::ranges::for_each(outer, [&](const auto& face) { Area += face.second; });
    OuterFaces = std::ssize(outer);
    const auto values = data.GetField("f").GetData().AsArrayHandle<cont::ArrayHandle<Float64>>().ReadPortal();
    for (Id point = 0; point < data.GetNumberOfPoints(); ++point)
    {
      FieldError = std::max(FieldError, std::abs(values.Get(point) - UncutMesh::FieldAt(points.Get(point))));
    }
  }

  void Check(Float64 volume, Float64 area) const
  {
    CHECK(Least > 1e-12);
    CHECK(std::abs(Volume - volume) < 1e-9 * volume);
    CHECK(std::abs(Area - area) < 1e-9 * area);
    CHECK(FieldError < 1e-12);
  }

  Float64 Volume = 0;
  Float64 Least = 1;
  Float64 Area = 0;
  Id OuterFaces = 0;
  Float64 FieldError = 0;
};

inline std::vector<IdRing> FacesOfBox(UncutMesh& mesh, const Id3& low)
{
  std::vector<IdRing> faces(6);
  for (IdComponent face = 0; face < 6; ++face)
  {
    for (const int corner : { 0, 1, 3, 2 })
    {
      Id3 place = low;
      place[face / 2] += face % 2;
      place[(face / 2 + 1) % 3] += corner % 2;
      place[(face / 2 + 2) % 3] += corner / 2;
      faces[static_cast<std::size_t>(face)].push_back(mesh.At(Vec3f_64(place)));
    }
  }
  return faces;
}

/// Adds the union of unit cubes as one polyhedron, whose faces are wound either way. Returns its area.
inline Float64 AddCubes(UncutMesh& mesh, const std::vector<Id3>& cubes)
{
  std::map<std::set<Id>, IdRing> outer;
  for (const Id3& cube : cubes)
  {
    for (const IdRing& face : FacesOfBox(mesh, cube))
    {
      if (const std::set<Id> key(face.begin(), face.end()); outer.erase(key) == 0)
      {
        outer[key] = face;
      }
    }
  }
  std::vector<IdRing> faces;
  std::ranges::for_each(outer, [&](const auto& entry) { faces.push_back(entry.second); });
  mesh.AddPolyhedron(faces);
  return static_cast<Float64>(faces.size());
}

inline void AddUnitHexahedron(UncutMesh& mesh, const Id3& low)
{
  const std::vector<IdRing> faces = FacesOfBox(mesh, low);
  IdRing ids = faces[4];
  ids.insert(ids.end(), faces[5].begin(), faces[5].end());
  mesh.Add(12, ids);
}

} // namespace testing
