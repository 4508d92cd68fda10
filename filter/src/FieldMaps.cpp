#include "FieldMaps.h"
#include <vtkmlike/cont/RuntimeDeviceTracker.h>
#include <vtkmlike/filter/MapFieldPermutation.h>

namespace vtkmlike::filter::internal
{

namespace
{

struct CopyValue : OneForm<WorkletMapField>
{
  using ControlSignature = void(AsComponents<FieldIn>, AsComponents<FieldOut>);

  template <typename Value>
  VTKMLIKE_EXEC void operator()(const Value& value, Value& copy) const
  {
    copy = value;
  }
};

struct GatherValue : WorkletMapField
{
  using ControlSignature = void(FieldIn, AsComponents<WholeArrayIn>, AsComponents<FieldOut>);
  using FastTypes = List<Float32, Float64, UInt8, Int16, UInt16, Int32>;
  Float64 Invalid;

  template <typename Field, typename Value>
  VTKMLIKE_EXEC void operator()(Id index, const Field& field, Value& value) const
  {
    value = index >= 0 && index < field.GetNumberOfValues() ? field.Get(index) : Value(Invalid);
  }
};

struct GatherBits : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, WholeArrayIn, WholeArrayOut);
  using ExecutionSignature = void(WorkIndex, _1, _2, _3);
  Id Components;

  VTKMLIKE_EXEC void operator()(Id item, Id index, const auto& field, const auto& result) const
  {
    for (Id c = 0; index >= 0 && index < field.GetNumberOfValues() / Components && c < Components; ++c)
    {
      result.Set(item * Components + c, field.Get(index * Components + c));
    }
  }
};

struct Blend : WorkletMapField
{
  using ControlSignature = void(FieldIn index,
                                WholeArrayIn kept,
                                WholeArrayIn edges,
                                WholeCellSetIn<>,
                                AsComponents<WholeArrayIn>,
                                AsComponents<FieldOut>);
  using FastTypes = ImageTypes;
  static constexpr bool IsLarge = true;

  template <typename Kept, typename Edges, typename Field, typename Value>
  VTKMLIKE_EXEC void operator()(Id index,
                                const Kept& kept,
                                const Edges& edges,
                                const AnyCells& cells,
                                const Field& field,
                                Value& value) const
  {
    if (index < kept.GetNumberOfValues())
    {
      value = field.Get(kept.Get(index));
      return;
    }
    index -= kept.GetNumberOfValues();
    const EdgePoint ahead = edges.Get(Min(index + Lookahead, edges.GetNumberOfValues() - 1));
    field.Prefetch(Min(ahead.From, field.GetNumberOfValues() - 1));
    field.Prefetch(Min(ahead.To, field.GetNumberOfValues() - 1));
    const EdgePoint edge = edges.Get(index);
    const Value from = GetAtEnd(field, cells, edge.From);
    const Value to = edge.Weight == 0 ? from : GetAtEnd(field, cells, edge.To);
    // The ends are given exactly, even if they are infinite.
    value = FromFlat<Value>(
      [&](IdComponent c)
      {
        const Float64 a = FlatComponent(from, c);
        const Float64 b = FlatComponent(to, c);
        return edge.Weight == 0 || edge.Weight == 1 || a == b ? b : a + edge.Weight * (b - a);
      });
  }
};

/// The input's point that is nearest to a new one. Unless it `Rounds`, that is -1 if they are not in one
/// place.
struct FindNearerEnd : OneForm<WorkletMapField>
{
  using ControlSignature =
    void(FieldIn index, WholeArrayIn kept, WholeArrayIn edges, WholeCellSetIn<>, FieldOut);
  Id Points;
  bool Rounds;

  VTKMLIKE_EXEC void operator()(
    Id index, const auto& kept, const auto& edges, const AnyCells& cells, Id& point) const
  {
    const EdgePoint edge = GetListed(kept, edges, index);
    const Id end = edge.Weight > 0.5 && edge.To < Points ? edge.To : edge.From;
    const bool isThere = end < Points && edge.Weight == (end == edge.From ? 0 : 1);
    point = Rounds || isThere ? (end < Points ? end : cells.GetIndices(end - Points)[0]) : -1;
  }
};

struct SampleCell : WorkletMapField
{
  using ControlSignature =
    void(FieldIn cell, FieldIn place, WholeCellSetIn<>, AsComponents<WholeArrayIn>, AsComponents<FieldOut>);
  static constexpr bool IsLarge = true;
  Float64 Invalid;

  template <typename Field, typename Value>
  VTKMLIKE_EXEC void operator()(
    Id cell, const Vec3f_64& place, const AnyCells& cells, const Field& field, Value& value) const
  {
    if (cell < 0)
    {
      value = Value(Invalid);
      return;
    }
    const auto sample = [&](UInt8 shape, const AnyIds& ids)
    {
      const AtPoints<Field> values{ field, ids };
      return values[0] + ShapeFunctions<Float64>(shape, ids.Count, place).SumFromFirst<Value>(values)[0];
    };
    const AnyIds ids = cells.GetIndices(cell);
    value = cells.Rank == 3 ? sample(CELL_SHAPE_HEXAHEDRON, AnyIds{ {}, nullptr, 8, ids.First, ids.Steps })
                            : Favoring<CELL_SHAPE_TETRA>(cells.GetCellShape(cell).Id, ids, sample);
  }
};

ArrayHandle<UInt64> AsBits(const UnknownArrayHandle& stored)
{
  return ArrayHandle<UInt64>({ *stored.GetErased().GetInterleaved() });
}

} // namespace

UnknownArrayHandle ToStored(const UnknownArrayHandle& field)
{
  if (field.GetErased().GetInterleaved() != nullptr || HasWideIntegers(field))
  {
    return cont::internal::Convert(Invoke.GetDevice(), field, field.NewInstanceBasic(), true);
  }
  UnknownArrayHandle stored;
  Invoke(CopyValue{}, field, stored);
  return stored;
}

UnknownArrayHandle StoreAs(ScalarType type, const UnknownArrayHandle& values)
{
  const UnknownArrayHandle target(cont::internal::Buffer(), type, values.GetNumberOfComponentsFlat());
  return cont::internal::Convert(Invoke.GetDevice(), values, target, true);
}

UnknownArrayHandle FlattenComponents(const UnknownArrayHandle& field)
{
  const UnknownArrayHandle stored = ToStored(field);
  return { *stored.GetErased().GetInterleaved(), stored.GetErased().Scalar, 1 };
}

Bounds FindFiniteBounds(const UnknownArrayHandle& points)
{
  const std::vector<Range> ranges = FindFiniteRanges(points);
  return { ranges[0], ranges[1], ranges[2] };
}

UnknownArrayHandle GetComponent(const UnknownArrayHandle& field, IdComponent component)
{
  if (field.GetNumberOfComponentsFlat() == 1 && field.GetErased().GetInterleaved() != nullptr)
  {
    return field;
  }
  return WithScalar(field.GetErased().Scalar,
                    [&]<typename T>(T) { return UnknownArrayHandle(field.ExtractComponent<T>(component)); });
}

bool HasWideIntegers(const UnknownArrayHandle& field)
{
  return field.IsBaseComponentType<Int64>() || field.IsBaseComponentType<UInt64>();
}

void CopyExactly(const UnknownArrayHandle& field,
                 const ArrayHandle<Id>& indices,
                 const UnknownArrayHandle& result)
{
  Invoke(GatherBits{ {}, field.GetNumberOfComponentsFlat() }, indices, AsBits(ToStored(field)),
         AsBits(result));
}

UnknownArrayHandle Gather(const UnknownArrayHandle& field, const ArrayHandle<Id>& indices, Float64 invalid)
{
  UnknownArrayHandle result = field.NewInstanceBasic();
  if (!HasWideIntegers(field))
  {
    Invoke(GatherValue{ {}, invalid }, indices, field, result);
    return result;
  }
  AsBits(result).AllocateAndFill(indices.GetNumberOfValues() * field.GetNumberOfComponentsFlat(),
                                 field.IsBaseComponentType<Int64>()
                                   ? static_cast<UInt64>(Nearest<Int64>(invalid))
                                   : Nearest<UInt64>(invalid));
  CopyExactly(field, indices, result);
  return result;
}

UnknownArrayHandle Interpolate(const UnknownArrayHandle& field,
                               const ArrayHandle<EdgePoint>& edges,
                               const cont::CellSet& cells,
                               bool isLabel,
                               const ArrayHandle<Id>& kept)
{
  const ArrayHandleIndex all(kept.GetNumberOfValues() + edges.GetNumberOfValues());
  const FindNearerEnd nearer{ {}, field.GetNumberOfValues(), isLabel };
  if (isLabel)
  {
    return Gather(field, Compute<Id>(nearer, all, kept, edges, cells));
  }
  UnknownArrayHandle result;
  Invoke(Blend{}, all, kept, edges, cells, field, result);
  if (HasWideIntegers(field))
  {
    CopyExactly(field, Compute<Id>(nearer, all, kept, edges, cells), result);
  }
  return result;
}

UnknownArrayHandle Sample(const UnknownArrayHandle& field,
                          const cont::CellSet& cells,
                          const ArrayHandle<Id>& found,
                          const ArrayHandle<Vec3f_64>& places,
                          Float64 invalid)
{
  UnknownArrayHandle result;
  Invoke(SampleCell{ {}, invalid }, found, places, cells, field, result);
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
  result.SetRole(Role::Labels, field.HasRole(Role::Labels));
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

void MapFields::operator()(DataSet& result, const cont::Field& field) const
{
  if (field.IsPointField() && Edges)
  {
    return AddInterpolated(result, field,
                           Interpolate(field.GetData(), *Edges, Centers, field.IsLabel(), Kept));
  }
  const std::optional<ArrayHandle<Id>>& indices = field.IsCellField() ? Cells : Points;
  cont::Field mapped = field;
  if ((field.IsCellField() || field.IsPointField()) && indices)
  {
    mapped.SetData(Gather(field.GetData(), *indices));
  }
  result.AddField(mapped);
}

void CopyCoordinateNames(const DataSet& input, DataSet& result)
{
  for (IdComponent index = 0; index < input.GetNumberOfCoordinateSystems(); ++index)
  {
    if (result.HasPointField(input.GetCoordinateSystemName(index)))
    {
      result.AddCoordinateSystem(input.GetCoordinateSystemName(index));
    }
  }
}

DataSet MapAll(const DataSet& input, const cont::CellSet& cells, const MapFields& maps)
{
  DataSet result;
  result.SetCellSet(cells);
  for (IdComponent index = 0; index < input.GetNumberOfFields(); ++index)
  {
    maps(result, input.GetField(index));
  }
  CopyCoordinateNames(input, result);
  return result;
}

cont::Field Permute(cont::DeviceAdapterId device,
                    const cont::Field& field,
                    const ArrayHandle<Id>& indices,
                    Float64 invalid)
{
  const cont::ScopedRuntimeDeviceTracker scope(device);
  cont::Field result = field;
  result.SetData(Gather(field.GetData(), indices, invalid));
  return result;
}

} // namespace vtkmlike::filter::internal
