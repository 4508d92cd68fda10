#include "model/CellDetails.h"

#include "Limits.h"
#include "model/CellTypes.h"
#include "stream/Text.h"

#include <algorithm>

namespace vtkmlike::io::internal
{

bool IsVersionBefore(std::string_view version, Id major, Id minor)
{
  const std::size_t dot = std::min(version.find('.'), version.size());
  const std::string_view rest = version.substr(std::min(dot + 1, version.size()));
  return std::pair(Parse<Id>(Trim(version.substr(0, dot))).value_or(0), Parse<Id>(Trim(rest)).value_or(0)) <
    std::pair(major, minor);
}

bool HasPolyhedra(const CellList& cells)
{
  const UInt8* const types = DataOf(cells.Types);
  return std::find(types, types + cells.Count(), cell_type::Polyhedron) != types + cells.Count();
}

void UnpackFaces(
  const CellList& cells, const Ids& stream, IdPointer ends, CellDetails& details, const std::string& place)
{
  const UInt8* const types = DataOf(cells.Types);
  const IdPointer numbers = DataOf(stream);
  const Id size = stream.GetNumberOfValues();
  const Id count = cells.Count();
  const MutableIdPointer lists = Allocate(details.FacesOfCells.Offsets, count + 1, size);
  const MutableIdPointer starts = Allocate(details.Faces.Offsets, size + 1, size);
  const MutableIdPointer ids = Allocate(details.Faces.Connectivity, size, LimitOf(stream));
  lists.Set(0, 0);
  starts.Set(0, 0);
  Id faces = 0;
  for (Id cell = 0, at = 0; cell < count; ++cell)
  {
    const Id end = ends[cell];
    if (types[cell] == cell_type::Polyhedron)
    {
      const auto require = [&](bool isRight)
      {
        if (!isRight)
        {
          Fail(place,
               { "cell ", cell,
                 " is a polyhedron, but the counts in its list of faces do not add up to the list's size." });
        }
      };
      const auto takeCount = [&]
      {
        require(at < end && numbers[at] >= 0 && numbers[at] < end - at);
        return numbers[at++];
      };
      for (Id left = takeCount(); left > 0; --left, ++faces)
      {
        const Id points = takeCount();
        CopyIds(numbers + at, points, ids + starts[faces]);
        starts.Set(faces + 1, starts[faces] + points);
        at += points;
      }
      require(at == end);
    }
    at = std::max(at, end);
    lists.Set(cell + 1, faces);
  }
  details.Faces.Connectivity.Allocate(starts[faces], CopyFlag::On);
  details.Faces.Offsets.Allocate(faces + 1, CopyFlag::On);
  const MutableIdPointer own = Allocate(details.FacesOfCells.Connectivity, faces, faces);
  for (Id face = 0; face < faces; ++face)
  {
    own.Set(face, face);
  }
}

void CheckFaces(const CellDetails& details, Id points, const std::string& place)
{
  const IdPointer ids = DataOf(details.Faces.Connectivity);
  const IdPointer starts = DataOf(details.Faces.Offsets);
  const IdPointer lists = DataOf(details.FacesOfCells.Offsets);
  const IdPointer numbers = DataOf(details.FacesOfCells.Connectivity);
  const Id faces = details.Faces.Count();
  std::vector<UInt8> uses(ToSize(faces));
  for (Id cell = 0, cells = details.FacesOfCells.Count(); cell < cells; ++cell)
  {
    for (Id at = lists[cell]; at < lists[cell + 1]; ++at)
    {
      const Id face = numbers[at];
      if (face < 0 || face >= faces)
      {
        Fail(place,
             { "cell ", cell, " uses face ", face, ", but there are ", faces, " faces, numbered from 0." });
      }
      if (++uses[ToSize(face)] > limits::UsesOfFace)
      {
        Fail(place,
             { "face ", face, " is used more often than the limit of ", limits::UsesOfFace, " times." });
      }
      CheckPointIds(cell, ids + starts[face], starts[face + 1] - starts[face], points, place);
    }
  }
}

} // namespace vtkmlike::io::internal
