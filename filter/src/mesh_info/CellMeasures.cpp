#include "../Corners.h"
#include "../Ghosts.h"
#include "../GridAxes.h"
#include "../Reals.h"
#include <vtkmlike/filter/mesh_info/CellMeasures.h>

namespace vtkmlike::filter::mesh_info
{

using namespace filter::internal;

namespace
{

struct MeasureCell : WorkletVisitCellsWithPoints
{
  using ControlSignature = void(CellSetIn, AsPoint<FieldInPoint>, RealOut);
  using ExecutionSignature = _3(CellShape, _2);
  using FastTypes = List<>;
  using FastCells = List<CellShapeTagTetra, CellShapeTagTriangle>;

  /// Bit d is for cells of dimension d.
  int Wanted;
  /// Whether the cells are those of a left-handed volume, and so all seem inside out.
  bool IsMirrored;

  template <typename Shape, typename Corners>
  VTKMLIKE_EXEC Float64 operator()(Shape shape, const Corners& corners) const
  {
    const IdComponent dimension = DimensionOf(shape.Id);
    if (dimension <= 0 || (Wanted >> dimension & 1) == 0)
    {
      return 0;
    }
    if (dimension == 3)
    {
      const Float64 volume = SignedVolume(shape.Id, corners);
      return IsMirrored ? 0 - volume : volume;
    }
    Float64 length = 0;
    for (IdComponent i = 1; dimension == 1 && i < corners.GetNumberOfComponents(); ++i)
    {
      length += Norm(corners[i] - corners[i - 1]);
    }
    return dimension == 1 ? length : Norm(DoubleArea(corners)) / 2;
  }
};

struct MeasureBox : WorkletVisitCellsWithPoints
{
  using ControlSignature = void(CellSetIn, ExecObject, RealOut);
  using ExecutionSignature = _3(PointIndices, _2);

  /// Of a cell whose widths are 1.
  Float64 Unit;

  VTKMLIKE_EXEC Float64 operator()(const GridCorners<3>& box, const GridAxes::OnDevice& axes) const
  {
    return Abs(axes.At(0, box.Cell).Width * axes.At(1, box.Cell).Width * axes.At(2, box.Cell).Width * Unit);
  }
};

} // namespace

DataSet CellMeasures::DoExecute(const DataSet& input)
{
  const cont::UnknownCellSet& cells = input.GetCellSet();
  const UnknownArrayHandle coordinates = RequireField(input, Association::Points, 3).GetData();
  const int wanted = 2 * static_cast<int>(Measure);
  UnknownArrayHandle measures = NewReals(IsDouble(coordinates), 1);
  if (const std::optional<GridAxes> axes = FindAxes(cells, coordinates); axes && (wanted >> 3 & 1) != 0)
  {
    const auto& dual = axes->Frame.ToIndices;
    const Float64 unit = axes->Frame.IsTurned ? 1 / Dot(Cross(dual[0], dual[1]), dual[2]) : 1;
    Invoke(MeasureBox{ {}, unit }, AsVolume(cells), *axes, measures);
  }
  else
  {
    Invoke(MeasureCell{ {}, wanted, IsMirroredVolume(cells, coordinates) }, cells, coordinates, measures);
  }
  ClearHidden(FindHidden(input), measures);
  return CreateResultFieldCell(input, GetOutputFieldName(), measures);
}

} // namespace vtkmlike::filter::mesh_info
