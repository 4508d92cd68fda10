#include "Cut.h"
#include "Normals.h"
#include <vtkmlike/cont/ArrayHandlePermutation.h>
#include <vtkmlike/cont/internal/algorithm/Reduce.h>
#include <vtkmlike/filter/contour/Contour.h>
#include <vtkmlike/filter/contour/Slice.h>
#include <vtkmlike/filter/internal/Blocks.h>

namespace vtkmlike::filter::contour
{

using namespace filter::internal;

namespace
{

struct DimensionOfCell
{
  AnyCells Cells;

  VTKMLIKE_EXEC IdComponent operator()(Id cell) const { return DimensionOf(Cells.GetCellShape(cell).Id); }
};

IdComponent FindDimension(Launch& launch, const cont::CellSet& cells)
{
  if (cells.GetData().Layout != CellData::Kind::Explicit)
  {
    return DimensionOf(cells.GetData().Shape);
  }
  const IdComponent highest = Reduce(
    launch,
    cont::make_ArrayHandleImplicit(DimensionOfCell{ ReadCells(launch, cells) }, cells.GetNumberOfCells()), -1,
    Maximum{});
  return highest < 0 ? 3 : highest;
}

struct AddOffset
{
  Id Offset;

  VTKMLIKE_EXEC Id operator()(Id id) const { return id + Offset; }
};

template <typename T, typename Function = Identity>
void Append(Launch& launch,
            const ArrayHandle<T>& all,
            const ArrayHandle<T>& more,
            const Function& function = {})
{
  const Id size = all.GetNumberOfValues();
  all.Allocate(size + more.GetNumberOfValues(), CopyFlag::On);
  Map(launch, function, cont::make_ArrayHandleView(all, size, more.GetNumberOfValues()), more);
}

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

/// Replaces the normals that were found by one-sided differences at a seam. `describe(slab)` gives a
/// CutInput.
void MendNormals(Launch& launch,
                 const Id3& points,
                 const ArrayHandle<EdgePoint>& edges,
                 const ArrayHandle<Vec3f_32>& normals,
                 const auto& describe)
{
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

} // namespace

void AbstractContour::SetIsoValue(Id index, Float64 value)
{
  if (index == GetNumberOfIsoValues())
  {
    IsoValues.push_back(value);
  }
  GetIsoValue(index);
  IsoValues[static_cast<std::size_t>(index)] = value;
}

void AbstractContour::SetNumberOfIsoValues(Id count)
{
  IsoValues.resize(static_cast<std::size_t>(CountBytes(count, 1)));
}

Float64 AbstractContour::GetIsoValue(Id index) const
{
  if (index < 0 || index >= GetNumberOfIsoValues())
  {
    ThrowBadValue("There is no iso value {} among {}.", { index, GetNumberOfIsoValues() });
  }
  return IsoValues[static_cast<std::size_t>(index)];
}

DataSet AbstractContour::Extract(Launch& launch, const DataSet& input, const AnyScalars& values)
{
  if (IsoValues.empty())
  {
    throw cont::ErrorFilterExecution("A contour needs SetIsoValue.");
  }
  const cont::UnknownCellSet& cells = input.GetCellSet();
  const UnknownArrayHandle coordinates = GetCoordinates(input);
  const IdComponent dimension = FindDimension(launch, cells);
  const bool hasNormals = GenerateNormals && dimension == 3;
  const std::string& name = input.GetCoordinateSystemName(GetActiveCoordinateSystemIndex());

  // A grid's one surface gets its coordinates as it is made. Most of its maps are then often not needed.
  const bool isDirect = IsoValues.size() == 1 && MergeDuplicatePoints && IsVolume(cells) &&
    IsAxisAligned(cells, coordinates) && IsPassed(input, input.GetPointField(name));
  Needs needs{ PassesCellField(*this, input), !isDirect || hasNormals, isDirect };
  for (IdComponent index = 0; index < input.GetNumberOfFields(); ++index)
  {
    const cont::Field& field = input.GetField(index);
    needs.Edges |= field.IsPointField() && IsPassed(input, field) && field.GetName() != name;
  }

  Cut all;
  for (const Float64& level : IsoValues)
  {
    const CutInput one{ cells, coordinates, values, level };
    const Cut cut =
      IsVolume(cells) ? ContourVolume(launch, one, needs) : ContourCells(launch, one, dimension);
    if (&level == IsoValues.data())
    {
      all = cut;
      continue;
    }
    Append(launch, all.Cells.Data.Connectivity, cut.Cells.Data.Connectivity,
           AddOffset{ all.Points.GetNumberOfValues() });
    Append(launch, all.Cells.Sources, cut.Cells.Sources, AddOffset{ 0 });
    Append(launch, all.Points, cut.Points);
    all.Cells.Data.CellCount += cut.Cells.Data.CellCount;
  }
  if (!MergeDuplicatePoints)
  {
    const ArrayHandle<EdgePoint> each;
    Copy(launch, make_ArrayHandlePermutation(all.Cells.Data.Connectivity, all.Points), each);
    all.Points = each;
    all.Cells.Data.Connectivity = Tabulate(launch, each.GetNumberOfValues(), Identity{});
  }

  const MapFields maps{ launch, all.Cells.Sources, {}, all.Points };
  DataSet result = isDirect
    ? CreateResultCoordinateSystem(input, all.Cells.Over(all.Coordinates.GetNumberOfValues()),
                                   { name, all.Coordinates }, maps)
    : CreateResult(input, all.Cells.Over(all.Points.GetNumberOfValues()), maps);
  if (hasNormals)
  {
    const ArrayHandle<Vec3f_32> normals = FindNormals(launch, { cells, coordinates, values, 0 }, all.Points);
    const auto describe = [&](const DataSet& slab) -> CutInput
    {
      const auto* const slice = dynamic_cast<const Slice*>(this);
      return { slab.GetCellSet(), GetCoordinates(slab),
               slice != nullptr
                 ? Evaluate(launch, slice->GetImplicitFunction(), GetCoordinates(slab))
                 : ReadComponents(launch, RequireField(slab, Association::Points, 1).GetData())[0],
               0 };
    };
    if (Seams != nullptr && !Seams->empty())
    {
      MendNormals(launch, cells.GetData().Points, all.Points, normals, describe);
    }
    result.AddPointField(NormalArrayName, normals);
  }
  return result;
}

DataSet Contour::DoExecute(const DataSet& input)
{
  FilterLaunch launch("Contour");
  return Extract(launch, input,
                 ReadComponents(launch, RequireField(input, Association::Points, 1).GetData())[0]);
}

DataSet Slice::DoExecute(const DataSet& input)
{
  FilterLaunch launch("Slice");
  return Extract(launch, input, Evaluate(launch, ImplicitFunction, GetCoordinates(input)));
}

} // namespace vtkmlike::filter::contour

namespace vtkmlike::filter::internal
{

ScopedSeams::ScopedSeams(const std::vector<Seam>& seams)
{
  contour::Seams = &seams;
}

ScopedSeams::~ScopedSeams()
{
  contour::Seams = nullptr;
}

} // namespace vtkmlike::filter::internal
