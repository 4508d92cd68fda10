#include "surface/Faces.h"

#include <vtkmlike/VectorAnalysis.h>

#include <algorithm>
#include <numeric>

namespace vtkmlike::io::internal
{

namespace
{

/// Cuts off one corner after another. It takes only a corner that is convex and holds no other, unless a
/// whole round finds none, which happens when the polygon crosses itself or has no area.
void ClipEars(const exec::internal::AnyPoints& points,
              const Id* ids,
              Id count,
              cont::internal::FunctionRef<const Id*> use)
{
  const auto at = [&](Id corner) { return points.Get(ids[corner]); };
  Vec3f_64 normal(0);
  std::vector<Id2> links;
  for (Id corner = 0; corner < count; ++corner)
  {
    links.emplace_back((corner + count - 1) % count, (corner + 1) % count);
    normal = normal + Cross(at(corner) - at(0), at(links.back()[1]) - at(0));
  }
  const auto turn = [&](Id a, Id b, Id c) { return Dot(Cross(at(b) - at(a), at(c) - at(a)), normal); };
  const auto isConvex = [&](Id corner)
  { return turn(links[ToSize(corner)][0], corner, links[ToSize(corner)][1]) > 0; };

  // Only these can lie in an ear, so a convex polygon takes linear time.
  std::vector<Id> dents(ToSize(count));
  std::iota(dents.begin(), dents.end(), 0);
  std::erase_if(dents, isConvex);
  bool isTangled = false;
  for (Id corner = 1, left = count, misses = 0; left >= 3;)
  {
    const Id before = links[ToSize(corner)][0];
    const Id after = links[ToSize(corner)][1];
    const auto isInside = [&](Id other)
    {
      return turn(before, corner, other) >= 0 && turn(corner, after, other) >= 0 &&
        turn(after, before, other) >= 0 && at(other) != at(before) && at(other) != at(corner) &&
        at(other) != at(after);
    };
    isTangled = isTangled || ++misses > left;
    if (isTangled || (isConvex(corner) && std::none_of(dents.begin(), dents.end(), isInside)))
    {
      const Id triangle[] = { ids[before], ids[corner], ids[after] };
      use(triangle);
      links[ToSize(before)][1] = after;
      links[ToSize(after)][0] = before;
      --left;
      misses = 0;
    }
    corner = after;
  }
}

} // namespace

exec::internal::AnyPoints PointsOf(const Piece& piece)
{
  exec::internal::AnyPoints points;
  const ScalarType type = TypeOf(piece.Points);
  for (Id axis = 0; axis < 3 && piece.CountPoints() > 0; ++axis)
  {
    points.Axes[axis] = { BytesOf(piece.Points).data() + axis * SizeOf(type), 3 * SizeOf(type), type };
  }
  return points;
}

Id CountFaces(const Piece& piece, Id most)
{
  const UInt8* const types = DataOf(piece.Cells.Types);
  const Id* const offsets = DataOf(piece.Cells.Offsets);
  Id faces = 0;
  for (Id cell = 0, cells = piece.CountCells(); cell < cells; ++cell)
  {
    const Id size = offsets[cell + 1] - offsets[cell];
    if (SectionOf(types[cell]) == Section::Lines)
    {
      Fail(piece.Source,
           { "this format holds only surfaces, but the data have lines. Write a .vtp or .vtk file." });
    }
    faces += size < 3 ? 0 : (size > most ? size - 2 : 1);
  }
  return faces;
}

void ForEachFace(const Piece& piece, Id most, cont::internal::FunctionRef<Id, const Id*, Id> use)
{
  const exec::internal::AnyPoints points = PointsOf(piece);
  const Id* const offsets = DataOf(piece.Cells.Offsets);
  const Id* const ids = DataOf(piece.Cells.Connectivity);
  for (Id cell = 0, cells = piece.CountCells(); cell < cells; ++cell)
  {
    const Id size = offsets[cell + 1] - offsets[cell];
    if (size > most)
    {
      ClipEars(points, ids + offsets[cell], size, [&](const Id* triangle) { use(cell, triangle, 3); });
    }
    else if (size >= 3)
    {
      use(cell, ids + offsets[cell], size);
    }
  }
}

void WarnOfLoss(const Piece& piece, const std::vector<cont::Field>& fields, const Reporter& reporter)
{
  std::string names;
  for (const cont::Field& field : fields)
  {
    names += (names.empty() ? "" : ", ") + Quote(field.GetName());
  }
  if (!names.empty())
  {
    reporter.Warn(piece.Source, { "this format cannot hold these fields, which are left out: ", names, "." });
  }
}

} // namespace vtkmlike::io::internal
