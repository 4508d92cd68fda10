#pragma once

#include <vtkmlike/worklet/internal/Topology.h>

namespace vtkmlike::worklet
{

/// The base of a worklet that runs once for each cell or point, with the elements of the other kind that
/// touch it.
template <typename Visit, typename Incident>
class WorkletMapTopology : public WorkletBase
{
public:
  using VisitTopologyType = Visit;
  using IncidentTopologyType = Incident;

  /// Any cell set. It is the input domain.
  using CellSetIn = internal::TopologyIn;

  /// An array with one value for each visited element.
  using FieldInVisit = FieldIn;

  /// An array with one value for each element of the other kind. The worklet gets those of the incident ones,
  /// like a Vec.
  using FieldInIncident = internal::IncidentTag<true, false>;

  /// In an ExecutionSignature: how many elements are incident, and their ids.
  using IncidentElementCount = exec::internal::IncidentCount;
  using IncidentElementIndices = exec::internal::IncidentIndices;

  /// For the library's use.
  static internal::TopologyRange<Visit, Incident> GetRange(const cont::CellSet& domain)
  {
    return internal::TopologyRange<Visit, Incident>{ domain };
  }
};

/// Runs once for each cell, with its points.
class WorkletVisitCellsWithPoints : public WorkletMapTopology<TopologyElementTagCell, TopologyElementTagPoint>
{
public:
  /// An array with one value a point. The worklet gets those of the cell's points, like a Vec.
  using FieldInPoint = FieldInIncident;
  /// Arrays with one value a cell.
  using FieldInCell = FieldIn;
  using FieldOutCell = FieldOut;
  using FieldInOutCell = FieldInOut;

  /// In an ExecutionSignature: the cell's shape tag, its number of points, and their ids.
  using CellShape = exec::internal::CellShape;
  using PointCount = IncidentElementCount;
  using PointIndices = IncidentElementIndices;

  /// For the library's use.
  using WorkletMapTopology::GetRange;

  template <IdComponent Rank>
  static internal::GridCellRange<Rank> GetRange(const cont::CellSetStructured<Rank>& domain)
  {
    return internal::GridCellRange<Rank>{ { domain.GetData().Points } };
  }

  template <UInt8 Shape>
  static internal::PackedCellRange<Shape> GetRange(const internal::CellsOfShape<Shape>& domain)
  {
    return { { domain } };
  }

  template <typename Domain>
    requires std::is_same_v<Domain, cont::UnknownCellSet>
  static internal::GridCellRange<3> GetFastRange(const Domain& domain)
  {
    return internal::GridCellRange<3>{
      { domain.template IsType<cont::CellSetStructured<3>>() ? domain.GetData().Points : Id3(0) }
    };
  }
};

/// Runs once for each point, with the cells that use it.
class WorkletVisitPointsWithCells : public WorkletMapTopology<TopologyElementTagPoint, TopologyElementTagCell>
{
public:
  /// An array with one value a cell. The worklet gets those of the point's cells, like a Vec.
  using FieldInCell = FieldInIncident;
  /// Arrays with one value a point.
  using FieldInPoint = FieldIn;
  using FieldOutPoint = FieldOut;
  using FieldInOutPoint = FieldInOut;

  /// In an ExecutionSignature: how many cells use the point, and their ids.
  using CellCount = IncidentElementCount;
  using CellIndices = IncidentElementIndices;
};

} // namespace vtkmlike::worklet
