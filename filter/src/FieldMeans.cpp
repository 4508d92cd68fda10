// The maps that blend many values: means over incident elements, and samples within cells.
#include "FieldMaps.h"
#include "FieldRules.h"
#include "Ghosts.h"
#include <vtkmlike/filter/MapFieldMergeAverage.h>

namespace vtkmlike::filter::internal
{

namespace
{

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
