#include "FieldMaps.h"
#include "FieldRules.h"
#include <vtkmlike/filter/MapFieldPermutation.h>

namespace vtkmlike::filter::internal
{

namespace
{

/// Coordinates of a grid are computed where they are needed, and not first all written out.
bool IsComputed(const UnknownArrayHandle& field)
{
  AnyPoints points;
  field.GetErased().GetAsPoints(points);
  return points.Layout != AnyPoints::Kind::Explicit && field.GetErased().Scalar >= ScalarType::Float32;
}

struct GatherRule
{
  const Id* Indices;
  Id Limit;
  Float64 Invalid;

  VTKMLIKE_INLINE bool Has(Id index) const { return Indices[index] >= 0 && Indices[index] < Limit; }
  VTKMLIKE_INLINE void operator()(Id index, const Slot& slot) const
  {
    Has(index) ? slot.Copy(Indices[index]) : slot.Set(Invalid);
  }
};

struct GatherPoints : GatherRule
{
  AnyPoints In;
  AnyReals Out;

  VTKMLIKE_EXEC void operator()(Id index) const
  {
    Out.Set(index, Has(index) ? In.Get(Indices[index]) : Vec3f_64(Invalid));
  }
};

struct InterpolateRule
{
  PointList Edges;
  Id Count;
  AnyCells Cells;
  Id Points;

  VTKMLIKE_INLINE void operator()(Id index, const Slot& slot) const
  {
    if (index < Edges.KeptCount)
    {
      return slot.Copy(Edges.Kept[index]);
    }
    const EdgePoint ahead = Edges[Min(index + Lookahead, Count - 1)];
    slot.In.Prefetch(Min(ahead.From, Points - 1));
    slot.In.Prefetch(Min(ahead.To, Points - 1));
    const EdgePoint edge = Edges[index];
    if (edge.Weight == 0 && edge.From < Points)
    {
      return slot.Copy(edge.From);
    }
    const CenteredScalars values{ slot.In, Cells, Points };
    const Float64 from = values.Get(edge.From);
    const Float64 to = values.Get(edge.To);
    slot.Set(edge.Weight == 1 || from == to ? to : from + edge.Weight * (to - from));
  }
};

struct NearerEndRule : InterpolateRule
{
  VTKMLIKE_INLINE void operator()(Id index, const Slot& slot) const
  {
    const EdgePoint edge = Edges[index];
    const Id end = edge.Weight > 0.5 && edge.To < Points ? edge.To : edge.From;
    slot.Copy(end < Points ? end : Cells.GetIndices(end - Points)[0]);
  }
};

struct InterpolatePoints : InterpolateRule
{
  AnyPoints In;
  AnyReals Out;

  VTKMLIKE_INLINE Vec3f_64 Get(Id end) const
  {
    if (end < Points)
    {
      return In.Get(end);
    }
    const AnyIds ids = Cells.GetIndices(end - Points);
    Vec3f_64 sum(0);
    for (IdComponent i = 0; i < ids.Count; ++i)
    {
      sum += In.Get(ids[i]);
    }
    return sum / ids.Count;
  }

  VTKMLIKE_EXEC void operator()(Id index) const
  {
    const EdgePoint edge = Edges[index];
    const Vec3f_64 from = Get(edge.From);
    Out.Set(index, edge.Weight == 0 ? from : from + edge.Weight * (Get(edge.To) - from));
  }
};

} // namespace

UnknownArrayHandle Gather(Launch& launch,
                          const UnknownArrayHandle& field,
                          const ArrayHandle<Id>& indices,
                          Float64 invalid)
{
  const Id count = indices.GetNumberOfValues();
  const GatherRule rule{ Read(launch, indices), field.GetNumberOfValues(), invalid };
  if (!IsComputed(field))
  {
    return Apply(launch, field, count, rule);
  }
  UnknownArrayHandle result;
  ForEach(
    launch, count,
    GatherPoints{ rule, ReadPoints(launch, field), WriteReals(launch, result, count, 3, IsDouble(field)) });
  return result;
}

UnknownArrayHandle Interpolate(Launch& launch,
                               const UnknownArrayHandle& field,
                               const ArrayHandle<EdgePoint>& edges,
                               const AnyCells& cells,
                               bool isLabel,
                               const ArrayHandle<Id>& kept)
{
  const Id count = kept.GetNumberOfValues() + edges.GetNumberOfValues();
  const InterpolateRule rule{ { ReadOrNull(launch, kept), kept.GetNumberOfValues(), Read(launch, edges) },
                              count,
                              cells,
                              field.GetNumberOfValues() };
  if (isLabel)
  {
    return Apply(launch, field, count, NearerEndRule{ rule });
  }
  if (!IsComputed(field))
  {
    return Apply(launch, field, count, rule);
  }
  UnknownArrayHandle result;
  ForEach(launch, count,
          InterpolatePoints{ rule, ReadPoints(launch, field),
                             WriteReals(launch, result, count, 3, IsDouble(field)) });
  return result;
}

void AddInterpolated(DataSet& result, cont::Field field, const UnknownArrayHandle& values)
{
  using Role = cont::Field::Role;
  field.SetData(values);
  if (field.HasRole(Role::GlobalIds))
  {
    field.SetRole(Role::GlobalIds, false);
    field.SetRole(Role::PedigreeIds, result.FindField(Role::PedigreeIds, field.GetAssociation()) == nullptr);
  }
  result.AddField(field);
}

cont::Field DeriveField(const DataSet& input,
                        const cont::Field& field,
                        const std::string& name,
                        cont::Field::Association association,
                        const UnknownArrayHandle& values)
{
  using Role = cont::Field::Role;
  cont::Field result(name.empty() ? field.GetName() : name, association, values);
  result.SetComponentNames(field.GetComponentNames());
  result.SetRole(Role::Colors, field.HasRole(Role::Colors));
  for (const Role role : { Role::Scalars, Role::Vectors, Role::Normals, Role::TextureCoordinates,
                           Role::Tensors, Role::PedigreeIds })
  {
    const cont::Field* const holder = input.FindField(role, association);
    const bool has = field.HasRole(role) || (role == Role::PedigreeIds && field.HasRole(Role::GlobalIds));
    result.SetRole(role, has && (holder == nullptr || holder == &field));
  }
  return result;
}

bool NeedsSources(const Filter& filter, const DataSet& input)
{
  for (IdComponent index = 0; index < input.GetNumberOfFields(); ++index)
  {
    const cont::Field& field = input.GetField(index);
    if (field.HasRole(cont::Field::Role::Ghosts) ||
        (field.IsCellField() && filter.GetFieldsToPass().IsFieldSelected(field)))
    {
      return true;
    }
  }
  return false;
}

DataSet WithCells(const DataSet& input, const cont::CellSet& cells, const ArrayHandle<Id>& sources)
{
  FilterLaunch launch("WithCells");
  DataSet result;
  result.SetCellSet(cells);
  for (IdComponent index = 0; index < input.GetNumberOfFields(); ++index)
  {
    MapFields{ launch, sources }(result, input.GetField(index));
  }
  CopyCoordinateNames(input, result);
  return result;
}

void MapFields::operator()(DataSet& result, const cont::Field& field) const
{
  Phase phase(Owner);
  if (field.IsPointField() && Edges)
  {
    return AddInterpolated(result, field,
                           Interpolate(phase, field.GetData(), *Edges, Centers, field.IsLabel(), Kept));
  }
  const std::optional<ArrayHandle<Id>>& indices = field.IsCellField() ? Cells : Points;
  cont::Field mapped = field;
  if ((field.IsCellField() || field.IsPointField()) && indices)
  {
    mapped.SetData(Gather(phase, field.GetData(), *indices));
  }
  result.AddField(mapped);
}

cont::Field Permute(cont::DeviceAdapterId device,
                    const cont::Field& field,
                    const ArrayHandle<Id>& indices,
                    Float64 invalid)
{
  Step launch(device, "MapFieldPermutation");
  cont::Field result = field;
  result.SetData(Gather(launch, field.GetData(), indices, invalid));
  return result;
}

} // namespace vtkmlike::filter::internal
