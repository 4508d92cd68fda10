#include "FieldMeans.h"
#include "FieldMaps.h"
#include "Ghosts.h"
#include <vtkmlike/cont/RuntimeDeviceTracker.h>
#include <vtkmlike/filter/MapFieldMergeAverage.h>

namespace vtkmlike::filter::internal
{

namespace
{

/// The mean over the incident elements, without hidden ones if `HasHidden`. It is finite if the values are.
template <typename Kind, bool HasHidden = false>
struct Mean : Kind
{
  using ControlSignature = void(typename Kind::CellSetIn,
                                AsComponents<typename Kind::FieldInIncident>,
                                typename Kind::WholeArrayIn,
                                AsComponents<typename Kind::FieldOut>);
  using ExecutionSignature = void(typename Kind::IncidentElementIndices, Arg<2>, Arg<3>, Arg<4>);
  using FastTypes = std::conditional_t<HasHidden, List<>, ImageTypes>;

  template <typename Ids, typename Values, typename Value>
  VTKMLIKE_EXEC void operator()(const Ids& ids,
                                const Values& values,
                                const Classes& lenders,
                                Value& mean) const
  {
    const auto average = [&](Float64 scale)
    {
      Value sum(0);
      IdComponent count = 0;
      IdComponent i = 0;
      // Four at a time, or a GPU's cache loses a thread's ids between one read and the next.
      for (; !HasHidden && i + 4 <= ids.GetNumberOfComponents(); i += 4, count += 4)
      {
        const Vec<Value, 4> four(values[i], values[i + 1], values[i + 2], values[i + 3]);
        sum = sum + four[0] * scale + four[1] * scale + four[2] * scale + four[3] * scale;
      }
      for (; i < ids.GetNumberOfComponents(); ++i)
      {
        if (!HasHidden || !IsHidden(lenders, ids[i]))
        {
          sum += values[i] * scale;
          ++count;
        }
      }
      return sum / static_cast<Float64>(Max(count, 1)) / scale;
    };
    mean = average(1);
    if (!IsFinite(Dot(mean, Value(1)))) [[unlikely]]
    {
      const Value shrunk = average(0x1p-32);
      mean = FromFlat<Value>([&](IdComponent c)
                             { return FlatComponent(IsFinite(FlatComponent(mean, c)) ? mean : shrunk, c); });
    }
  }
};

struct MeanOfPoints : Mean<WorkletVisitCellsWithPoints>
{
  using FastCells = List<CellShapeTagTetra>;
};

/// Finds the *lender*, whose value is copied in place of a mean: the incident element with the lowest label,
/// or -1. With `WantsOnly` there is a lender only if just one element is incident.
template <typename Kind>
struct FindLender : OneForm<Kind>
{
  using ControlSignature = void(typename Kind::CellSetIn,
                                AsScalar<typename Kind::FieldInIncident>,
                                typename Kind::WholeArrayIn,
                                typename Kind::FieldOut);
  using ExecutionSignature = void(typename Kind::IncidentElementIndices, Arg<2>, Arg<3>, Arg<4>);
  bool WantsOnly;

  VTKMLIKE_EXEC void operator()(const AnyIds& ids,
                                const auto& labels,
                                const Classes& lenders,
                                Id& lender) const
  {
    IdComponent lowest = -1;
    for (IdComponent i = 0; i < ids.Count && (!WantsOnly || ids.Count == 1); ++i)
    {
      if (!IsHidden(lenders, ids[i]) && (lowest < 0 || labels[i] < labels[lowest]))
      {
        lowest = i;
      }
    }
    lender = lowest >= 0 ? ids[lowest] : -1;
  }
};

template <typename Kind, typename Blend>
UnknownArrayHandle Average(const cont::Field& field,
                           const cont::CellSet& cells,
                           const ArrayHandle<UInt8>& lenders)
{
  const UnknownArrayHandle& values = field.GetData();
  const auto findLenders = [&] {
    return Compute<Id>(FindLender<Kind>{ {}, !field.IsLabel() }, cells, GetComponent(values, 0), lenders);
  };
  if (field.IsLabel())
  {
    return Gather(values, findLenders());
  }
  UnknownArrayHandle means;
  Invoke(Blend{}, cells, values, lenders, means);
  if (HasWideIntegers(values))
  {
    CopyExactly(values, findLenders(), means);
  }
  return means;
}

} // namespace

UnknownArrayHandle AverageInCells(const cont::Field& field, const cont::CellSet& cells)
{
  return Average<WorkletVisitCellsWithPoints, MeanOfPoints>(field, cells, {});
}

UnknownArrayHandle AverageAtPoints(const cont::Field& field,
                                   const cont::CellSet& cells,
                                   const ArrayHandle<UInt8>& classes)
{
  using Kind = WorkletVisitPointsWithCells;
  return (classes.GetNumberOfValues() > 0 ? Average<Kind, Mean<Kind, true>>
                                          : Average<Kind, Mean<Kind>>)(field, cells, classes);
}

UnknownArrayHandle AverageInGroups(const cont::Field& field,
                                   const ArrayHandle<Id>& offsets,
                                   const ArrayHandle<Id>& members)
{
  // Each group is taken as a cell of no shape.
  return AverageInCells(field,
                        cont::CellSet({ .PointCount = field.GetNumberOfValues(),
                                        .CellCount = offsets.GetNumberOfValues() - 1,
                                        .Offsets = offsets,
                                        .Connectivity = members }));
}

cont::Field MergeAverage(cont::DeviceAdapterId device,
                         const cont::Field& field,
                         const ArrayHandle<Id>& offsets,
                         const ArrayHandle<Id>& order)
{
  const cont::ScopedRuntimeDeviceTracker scope(device);
  RequireOneLength(cont::internal::Step(device, "MapFieldMergeAverage"), "the key array", order, "the field",
                   field);
  cont::Field result = field;
  result.SetData(AverageInGroups(field, offsets, order));
  return result;
}

} // namespace vtkmlike::filter::internal
