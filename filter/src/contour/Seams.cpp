#include "Seams.h"
#include "Normals.h"
#include <vtkmlike/filter/internal/Blocks.h>

namespace vtkmlike::filter::internal
{

namespace
{

thread_local const std::vector<Seam>* Seams = nullptr;

/// Whether an edge of a grid may have an end on one of its faces.
struct IsNearFace
{
  const EdgePoint* Edges;
  Id3 Points;

  VTKMLIKE_EXEC UInt8 operator()(Id index) const
  {
    const Id3 place = Unflatten(Edges[index].From, Points[0], Points[1]);
    const Id3 room = Min(place, Points - 2 - place);
    return Min(Min(room[0], room[1]), room[2]) <= 0;
  }
};

/// Names an edge by the points of a seam's slab. One with no end on the seam gets the same id for both.
struct EdgeInSlab
{
  const EdgePoint* Edges;
  const Id* Chosen;
  Id3 Points;
  IdComponent Axis;
  Id Layer;
  Id3 Start;
  Id3 Strides;

  VTKMLIKE_EXEC EdgePoint operator()(Id index) const
  {
    const EdgePoint edge = Edges[Chosen[index]];
    const Id3 from = Unflatten(edge.From, Points[0], Points[1]);
    const Id3 to = Unflatten(edge.To, Points[0], Points[1]);
    const bool touches = from[Axis] == Layer || to[Axis] == Layer;
    return { touches ? Dot(from - Start, Strides) : 0, touches ? Dot(to - Start, Strides) : 0, edge.Weight };
  }
};

struct ReplaceNormal
{
  const EdgePoint* Edges;
  const Id* Chosen;
  const Vec3f_32* Better;
  Vec3f_32* Normals;

  VTKMLIKE_EXEC void operator()(Id index) const
  {
    if (Edges[index].From != Edges[index].To)
    {
      Normals[Chosen[index]] = Better[index];
    }
  }
};

} // namespace

void MendNormals(Launch& launch,
                 const Id3& points,
                 const ArrayHandle<EdgePoint>& edges,
                 const ArrayHandle<Vec3f_32>& normals,
                 const std::function<CutInput(const DataSet&)>& describe)
{
  if (Seams == nullptr || Seams->empty())
  {
    return;
  }
  const EdgePoint* const all = Read(launch, edges);
  const ArrayHandle<Id> chosen =
    FindFlagged(launch, Tabulate(launch, edges.GetNumberOfValues(), IsNearFace{ all, points }));
  const Id count = chosen.GetNumberOfValues();
  for (const Seam& seam : *Seams)
  {
    const CutInput slab = describe(seam.Slab);
    const ArrayHandle<EdgePoint> moved =
      Tabulate(launch, count,
               EdgeInSlab{ all, Read(launch, chosen), points, seam.Axis, seam.Layer, seam.Start,
                           DenseStrides(slab.Cells.GetData().Points) });
    ForEach(launch, count,
            ReplaceNormal{ Read(launch, moved), Read(launch, chosen),
                           Read(launch, FindNormals(launch, slab, moved)),
                           ToUpdate(launch, normals).GetArray() });
  }
}

ScopedSeams::ScopedSeams(const std::vector<Seam>& seams)
{
  Seams = &seams;
}

ScopedSeams::~ScopedSeams()
{
  Seams = nullptr;
}

} // namespace vtkmlike::filter::internal
