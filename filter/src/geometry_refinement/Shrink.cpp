#include "../Ghosts.h"
#include "../Reals.h"
#include <vtkmlike/filter/geometry_refinement/Shrink.h>

namespace vtkmlike::filter::geometry_refinement
{

using namespace filter::internal;

namespace
{

struct ShrinkCell : OneForm<WorkletVisitCellsWithPoints>
{
  using ControlSignature = void(CellSetIn, AsPoint<FieldInPoint>, WholeArrayIn offsets, WholeArrayOut);
  using ExecutionSignature = void(InputIndex, PointCount, _2, _3, _4);
  using FastCells = List<CellShapeTagTetra, CellShapeTagTriangle>;
  Float64 Factor;

  template <typename Corners, typename Offsets, typename Points>
  VTKMLIKE_EXEC void operator()(
    Id cell, IdComponent count, const Corners& corners, const Offsets& offsets, const Points& points) const
  {
    Vec3f_64 sum(0);
    for (IdComponent i = 0; i < count; ++i)
    {
      sum += corners[i];
    }
    const Vec3f_64 pull = sum * ((1 - Factor) / Max(count, 1));
    const Id start = offsets.GetNumberOfValues() > 0 ? offsets.Get(cell) : cell * count;
    for (IdComponent i = 0; i < count; ++i)
    {
      points.Set(start + i, typename Points::ValueType(pull + Factor * corners[i]));
    }
  }
};

} // namespace

DataSet Shrink::DoExecute(const DataSet& input)
{
  const UnknownArrayHandle coordinates = GetCoordinates(input);
  const MapFields maps{ FindCellsWithout(input, CellClassification::Hidden) };
  MadeCells cells{ ListCells(input.GetCellSet(), coordinates, maps.Cells), ArrayHandle<Id>() };
  const ArrayHandle<Id> origins = cells.Data.Connectivity.AsWide();
  const Id count = origins.GetNumberOfValues();
  const UnknownArrayHandle moved =
    MakePoints(IsDouble(coordinates), count,
               [&](const auto& points)
               {
                 Invoke(ShrinkCell{ {}, ShrinkFactor }, cells.Over(input.GetNumberOfPoints()), coordinates,
                        cells.Data.Offsets, points);
               });

  cells.Data.Connectivity = IdArray::UpTo(count);
  cells.Data.Connectivity.Allocate(count);
  Invoke(Append{ {}, 0 }, ArrayHandleIndex(count), cells.Data.Connectivity);
  const cont::CoordinateSystem system(input.GetCoordinateSystemName(GetActiveCoordinateSystemIndex()), moved);
  const MapCopies copies{ origins, maps };
  return CreateResultCoordinateSystem(input, cells.Over(count), system, copies);
}

} // namespace vtkmlike::filter::geometry_refinement
