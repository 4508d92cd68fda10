#pragma once

#include <vtkmlike/worklet/internal/Topology.h>

namespace vtkmlike::worklet
{

/// What WorkletVisitCellsWithPoints and WorkletVisitPointsWithCells share. The worklet runs once for each
/// element of the kind `Visit`, and sees the *incident* elements of the other kind: a cell's points, or the
/// cells that use a point.
template <typename Visit, typename Incident>
class WorkletMapTopology : public WorkletBase
{
public:
  using VisitTopologyType = Visit;
  using IncidentTopologyType = Incident;

  /// The caller passes any cell set, which is the input domain. The worklet receives nothing of use, so leave
  /// it out of the ExecutionSignature.
  using CellSetIn = internal::TopologyIn;

  /// The caller passes an array with one value for each visited element. The worklet receives its element's
  /// value.
  using FieldInVisit = FieldIn;

  /// The caller passes an array with one value for each element of the other kind. The worklet receives the
  /// values of the incident elements, in an object that has `GetNumberOfComponents()` and `[]` like a Vec.
  using FieldInIncident = internal::IncidentTag<true, false>;

  /// In an ExecutionSignature: how many elements are incident, as an IdComponent.
  using IncidentElementCount = exec::internal::IncidentCount;
  /// In an ExecutionSignature: the ids of the incident elements, in an object that is used like a Vec.
  using IncidentElementIndices = exec::internal::IncidentIndices;

  /// For the library's use.
  static internal::TopologyRange<Visit, Incident> GetRange(const cont::CellSet& domain)
  {
    return internal::TopologyRange<Visit, Incident>{ domain };
  }
};

/// The base of a worklet that runs once for each cell of a mesh, and sees that cell's points. It also has the
/// tags of WorkletBase.
///
/// ```cpp
/// struct CellMaximum : worklet::WorkletVisitCellsWithPoints
/// {
///   using ControlSignature = void(CellSetIn, FieldInPoint, FieldOutCell);
///   using ExecutionSignature = _3(PointCount, _2);
///
///   template <typename Values>
///   VTKMLIKE_EXEC float operator()(IdComponent count, const Values& values) const
///   {
///     float largest = NegativeInfinity32();
///     for (IdComponent i = 0; i < count; ++i)
///     {
///       largest = Max(largest, values[i]);
///     }
///     return largest;
///   }
/// };
///
/// cont::Invoker{}(CellMaximum{}, cells, pointValues, cellValues);
/// ```
class WorkletVisitCellsWithPoints : public WorkletMapTopology<TopologyElementTagCell, TopologyElementTagPoint>
{
public:
  /// The caller passes an array with one value for each point. The worklet receives the values at the cell's
  /// points, in an object that is used like a Vec.
  using FieldInPoint = FieldInIncident;
  /// The caller passes an array with one value for each cell. The worklet receives its cell's value.
  using FieldInCell = FieldIn;
  /// The caller passes an array, which is resized to one value for each cell. The worklet receives a
  /// reference to its cell's value, which starts as zero.
  using FieldOutCell = FieldOut;
  /// The caller passes an array with one value for each cell. The worklet receives a reference to its cell's
  /// value.
  using FieldInOutCell = FieldInOut;

  /// In an ExecutionSignature: the cell's shape, which the worklet can always take as a CellShapeTagGeneric.
  /// Where the shape is known at compile time, it is a CellShapeTag.
  using CellShape = exec::internal::CellShape;
  /// In an ExecutionSignature: how many points the cell has, as an IdComponent.
  using PointCount = IncidentElementCount;
  /// In an ExecutionSignature: the ids of the cell's points, in an object that is used like a Vec.
  using PointIndices = IncidentElementIndices;

  /// For the library's use.
  using WorkletMapTopology::GetRange;

  /// For the library's use.
  template <IdComponent Rank>
  static internal::GridCellRange<Rank> GetRange(const cont::CellSetStructured<Rank>& domain)
  {
    return internal::GridCellRange<Rank>{ { domain.GetData().Points } };
  }

  /// For the library's use.
  template <UInt8 Shape>
  static internal::PackedCellRange<Shape> GetRange(const internal::CellsOfShape<Shape>& domain)
  {
    return { { domain } };
  }

  /// For the library's use. The range is empty unless the cells are those of a grid of three dimensions.
  template <typename Domain>
    requires std::is_same_v<Domain, cont::UnknownCellSet>
  static internal::GridCellRange<3> GetFastRange(const Domain& domain)
  {
    return internal::GridCellRange<3>{
      { domain.template IsType<cont::CellSetStructured<3>>() ? domain.GetData().Points : Id3(0) }
    };
  }
};

/// The base of a worklet that runs once for each point of a mesh, and sees the cells that use that point. It
/// also has the tags of WorkletBase.
///
/// ```cpp
/// struct SumAround : worklet::WorkletVisitPointsWithCells
/// {
///   using ControlSignature = void(CellSetIn, FieldInCell, FieldOutPoint);
///   using ExecutionSignature = void(CellCount, _2, _3);
///
///   template <typename Values>
///   VTKMLIKE_EXEC void operator()(IdComponent count, const Values& values, float& sum) const
///   {
///     for (IdComponent i = 0; i < count; ++i)
///     {
///       sum += values[i];
///     }
///   }
/// };
///
/// cont::Invoker{}(SumAround{}, cells, cellValues, pointValues);
/// ```
class WorkletVisitPointsWithCells : public WorkletMapTopology<TopologyElementTagPoint, TopologyElementTagCell>
{
public:
  /// The caller passes an array with one value for each cell. The worklet receives the values of the cells
  /// that use the point, in an object that is used like a Vec.
  using FieldInCell = FieldInIncident;
  /// The caller passes an array with one value for each point. The worklet receives its point's value.
  using FieldInPoint = FieldIn;
  /// The caller passes an array, which is resized to one value for each point. The worklet receives a
  /// reference to its point's value, which starts as zero.
  using FieldOutPoint = FieldOut;
  /// The caller passes an array with one value for each point. The worklet receives a reference to its
  /// point's value.
  using FieldInOutPoint = FieldInOut;

  /// In an ExecutionSignature: how many cells use the point, as an IdComponent. It may be 0.
  using CellCount = IncidentElementCount;
  /// In an ExecutionSignature: the ids of the cells that use the point, in an object that is used like a Vec.
  using CellIndices = IncidentElementIndices;
};

} // namespace vtkmlike::worklet
