#include "FieldMaps.h"
#include "Ghosts.h"
#include <vtkmlike/filter/MapFieldMergeAverage.h>
#include <vtkmlike/filter/MapFieldPermutation.h>

#include <algorithm>
#include <limits>

namespace vtkmlike::filter::internal
{

namespace
{

template <typename T>
VTKMLIKE_INLINE void Store(char* address, Float64 value)
{
  if constexpr (std::is_integral_v<T>)
  {
    constexpr T highest = std::numeric_limits<T>::max();
    constexpr T lowest = std::numeric_limits<T>::lowest();
    const Float64 rounded = IsNan(value) ? 0 : Round(value);
    *reinterpret_cast<T*>(address) = rounded >= static_cast<Float64>(highest)
      ? highest
      : (rounded <= static_cast<Float64>(lowest) ? lowest : static_cast<T>(rounded));
  }
  else
  {
    *reinterpret_cast<T*>(address) = static_cast<T>(value);
  }
}

VTKMLIKE_EXEC __attribute__((noinline)) void StoreInteger(char* address, Float64 value, ScalarType type)
{
  switch (type)
  {
    case ScalarType::Int8:
      return Store<Int8>(address, value);
    case ScalarType::UInt8:
      return Store<UInt8>(address, value);
    case ScalarType::Int16:
      return Store<Int16>(address, value);
    case ScalarType::UInt16:
      return Store<UInt16>(address, value);
    case ScalarType::Int32:
      return Store<Int32>(address, value);
    case ScalarType::UInt32:
      return Store<UInt32>(address, value);
    case ScalarType::Int64:
      return Store<Int64>(address, value);
    default:
      return Store<UInt64>(address, value);
  }
}

/// One number of the output.
struct Slot
{
  char* Address;
  Id Size;
  const AnyScalars& In;

  VTKMLIKE_INLINE void Set(Float64 value) const
  {
    In.Type == ScalarType::Float32 ? Store<Float32>(Address, value)
                                   : (In.Type == ScalarType::Float64 ? Store<Float64>(Address, value)
                                                                     : StoreInteger(Address, value, In.Type));
  }

  /// Bit for bit.
  VTKMLIKE_INLINE void Copy(Id index) const
  {
    const auto copy = [&](auto zero)
    { *reinterpret_cast<decltype(zero)*>(Address) = In.GetAs<decltype(zero)>(index); };
    Size == 4 ? copy(UInt32{}) : (Size == 8 ? copy(UInt64{}) : (Size == 1 ? copy(UInt8{}) : copy(UInt16{})));
  }
};

/// Calls `rule(index, slot)` for a few components at a time.
template <typename Rule>
struct ApplyRule
{
  static constexpr Id Batch = 4;

  Rule Fill;
  AnyScalars In[Batch];
  Id Count;
  char* Out;
  Id Size;
  Id Stride;

  VTKMLIKE_EXEC void operator()(Id index) const
  {
    for (Id i = 0; i < Count; ++i)
    {
      Fill(index, Slot{ Out + index * Stride + i * Size, Size, In[i] });
    }
  }
};

template <typename Rule>
UnknownArrayHandle Apply(Launch& launch, const UnknownArrayHandle& field, Id count, const Rule& rule)
{
  const std::vector<AnyScalars> components = ReadComponents(launch, field);
  const UnknownArrayHandle result = field.NewInstanceBasic();
  const Id size = SizeOf(field.GetErased().Scalar);
  auto* const out = static_cast<char*>(WriteValues(launch, result, count));
  for (Id first = 0; first < std::ssize(components) && count > 0; first += ApplyRule<Rule>::Batch)
  {
    ApplyRule<Rule> apply{ rule,
                           {},
                           Min<Id>(std::ssize(components) - first, +ApplyRule<Rule>::Batch),
                           out + first * size,
                           size,
                           size * std::ssize(components) };
    std::copy_n(components.begin() + first, apply.Count, apply.In);
    ForEach(launch, count, apply);
  }
  return result;
}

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
  const EdgePoint* Edges;
  Id Count;
  AnyCells Cells;
  Id Points;

  VTKMLIKE_INLINE void operator()(Id index, const Slot& slot) const
  {
    const EdgePoint& ahead = Edges[Min(index + Lookahead, Count - 1)];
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

/// The mean of those that are not hidden, or 0. It is finite if they are.
VTKMLIKE_INLINE Float64 MeanOfShown(const AnyScalars& values, const AnyIds& ids, const UInt8* classes)
{
  constexpr Float64 shrink = 0x1p-32;
  Float64 sum = 0;
  Float64 shrunk = 0;
  IdComponent count = 0;
  for (IdComponent i = 0; i < ids.Count; ++i)
  {
    if (!IsHidden(classes, ids[i]))
    {
      const Float64 value = values.Get(ids[i]);
      sum += value;
      shrunk += value * shrink;
      ++count;
    }
  }
  return IsFinite(sum) ? sum / Max(count, 1) : shrunk / count / shrink;
}

template <typename Connectivity>
struct AverageRule
{
  Connectivity Links;

  VTKMLIKE_INLINE void operator()(Id index, const Slot& slot) const
  {
    const AnyIds ids = Links.GetIndices(index);
    if (ids.Count == 1)
    {
      return slot.Copy(ids[0]);
    }
    // Only a sum of doubles can overflow.
    slot.Set(slot.In.Type == ScalarType::Float64 ? MeanOfShown(slot.In, ids, nullptr)
                                                 : CenteredScalars::Mean(slot.In, ids));
  }
};

/// The same for labels, or where some cells are hidden.
template <typename Connectivity>
struct MarkedAverageRule
{
  Connectivity Links;
  /// The classes of the elements that get the results, and of those that lend their values. Either may be
  /// null.
  const UInt8* Takers;
  const UInt8* Lenders;
  bool IsLabel;
  /// The first component, by which labels are compared.
  AnyScalars Order;

  VTKMLIKE_INLINE void operator()(Id index, const Slot& slot) const
  {
    if (IsHidden(Takers, index))
    {
      return slot.Set(0);
    }
    const AnyIds ids = Links.GetIndices(index);
    if (!IsLabel)
    {
      return slot.Set(MeanOfShown(slot.In, ids, Lenders));
    }
    Id lowest = -1;
    for (IdComponent i = 0; i < ids.Count; ++i)
    {
      if (!IsHidden(Lenders, ids[i]) && (lowest < 0 || Order.Get(ids[i]) < Order.Get(lowest)))
      {
        lowest = ids[i];
      }
    }
    lowest >= 0 ? slot.Copy(lowest) : slot.Set(0);
  }
};

template <typename Connectivity>
UnknownArrayHandle AverageOver(Launch& launch,
                               const cont::Field& field,
                               const Connectivity& links,
                               const UInt8* takers,
                               const UInt8* lenders)
{
  if (takers == nullptr && lenders == nullptr && !field.IsLabel())
  {
    return Apply(launch, field.GetData(), links.Count, AverageRule<Connectivity>{ links });
  }
  const AnyScalars order = field.IsLabel() ? ReadComponents(launch, field.GetData())[0] : AnyScalars{};
  return Apply(launch, field.GetData(), links.Count,
               MarkedAverageRule<Connectivity>{ links, takers, lenders, field.IsLabel(), order });
}

struct SampleRule
{
  AnyCells Cells;
  const Id* Found;
  const Vec3f_64* Places;
  Float64 Invalid;

  VTKMLIKE_INLINE void operator()(Id index, const Slot& slot) const
  {
    if (Found[index] < 0)
    {
      return slot.Set(Invalid);
    }
    const auto sample = [&](UInt8 shape, const AnyIds& ids)
    {
      const AtPoints<AnyScalars> values{ slot.In, ids };
      return values[0] +
        ShapeFunctions<Float64>(shape, ids.Count, Places[index]).SumFromFirst<Float64>(values)[0];
    };
    const Id cell = Found[index];
    const AnyIds ids = Cells.GetIndices(cell);
    slot.Set(Cells.Rank == 3 ? sample(CELL_SHAPE_HEXAHEDRON, AnyIds{ {}, nullptr, 8, ids.First, ids.Steps })
                             : Favoring<CELL_SHAPE_TETRA>(Cells.GetCellShape(cell).Id, ids, sample));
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
                               bool isLabel)
{
  const Id count = edges.GetNumberOfValues();
  const InterpolateRule rule{ Read(launch, edges), count, cells, field.GetNumberOfValues() };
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

UnknownArrayHandle Average(Launch& launch,
                           const cont::Field& field,
                           const AnyCells& cells,
                           const UInt8* classes)
{
  return AverageOver(launch, field, cells, classes, nullptr);
}

UnknownArrayHandle Average(Launch& launch,
                           const cont::Field& field,
                           const AnyLinks& links,
                           const UInt8* classes)
{
  return AverageOver(launch, field, links, nullptr, classes);
}

UnknownArrayHandle Sample(Launch& launch,
                          const UnknownArrayHandle& field,
                          const AnyCells& cells,
                          const ArrayHandle<Id>& found,
                          const ArrayHandle<Vec3f_64>& places,
                          Float64 invalid)
{
  return Apply(launch, field, found.GetNumberOfValues(),
               SampleRule{ cells, Read(launch, found), Read(launch, places), invalid });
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

bool PassesCellField(const Filter& filter, const DataSet& input)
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
                           Interpolate(phase, field.GetData(), *Edges, Centers, field.IsLabel()));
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

cont::Field MergeAverage(cont::DeviceAdapterId device,
                         const cont::Field& field,
                         const ArrayHandle<Id>& offsets,
                         const ArrayHandle<Id>& order)
{
  Step launch(device, "MapFieldMergeAverage");
  RequireOneLength(launch, "the key array", order, "the field", field);
  const AnyLinks groups{ offsets.GetNumberOfValues() - 1, Read(launch, offsets), Read(launch, order) };
  cont::Field result = field;
  result.SetData(Average(launch, field, groups));
  return result;
}

} // namespace vtkmlike::filter::internal
