#include "../Corners.h"
#include "../Ghosts.h"
#include "../GridAxes.h"
#include <vtkmlike/filter/mesh_info/CellMeasures.h>

namespace vtkmlike::filter::mesh_info
{

using namespace filter::internal;

namespace
{

struct MeasureCell
{
  /// Bit d is for cells of dimension d.
  int Wanted;
  /// Null unless the cells are those of a structured volume.
  const UInt8* IsMirrored;
  AnyReals Measures;

  template <typename Corners>
  VTKMLIKE_INLINE void operator()(Id cell, UInt8 shape, const Corners& corners) const
  {
    const IdComponent dimension = DimensionOf(shape);
    Float64 measure = 0;
    if (dimension > 0 && (Wanted >> dimension & 1) != 0)
    {
      measure =
        dimension == 3 ? SignedVolume(shape, corners) : (dimension == 2 ? Norm(DoubleArea(corners)) / 2 : 0);
      measure = IsMirrored != nullptr && *IsMirrored != 0 ? 0 - measure : measure;
      for (IdComponent i = 1; dimension == 1 && i < corners.GetNumberOfComponents(); ++i)
      {
        measure += Norm(corners[i] - corners[i - 1]);
      }
    }
    Measures.Set(cell, measure);
  }
};

struct MeasureBox
{
  GridAxes Axes;
  AnyReals Measures;

  VTKMLIKE_EXEC void operator()(const Id3& place) const
  {
    Measures.Set(Dot(place, DenseStrides(Axes.Points - 1)),
                 Abs(Axes.At(0, place).Width * Axes.At(1, place).Width * Axes.At(2, place).Width));
  }
};

} // namespace

DataSet CellMeasures::DoExecute(const DataSet& input)
{
  FilterLaunch launch("CellMeasures");
  const UnknownArrayHandle coordinates = GetCoordinates(input);
  const Id count = input.GetNumberOfCells();
  const int wanted = 2 * static_cast<int>(Measure);
  UnknownArrayHandle measures;
  const AnyReals reals = WriteReals(launch, measures, count, 1, IsDouble(coordinates));
  const cont::UnknownCellSet& cells = input.GetCellSet();
  if (const GridAxes axes = FindAxes(launch, cells, coordinates);
      axes.Ticks != nullptr && (wanted >> 3 & 1) != 0)
  {
    ForEachInGrid(launch, axes.Points - 1, MeasureBox{ axes, reals });
  }
  else
  {
    const UInt8* const isMirrored =
      cells.GetData().Rank == 3 && count > 0 ? FindHandedness(launch, cells, coordinates) : nullptr;
    ForEachCell<CELL_SHAPE_TETRA>(launch, ReadCells(launch, cells), ReadPoints(launch, coordinates),
                                  MeasureCell{ wanted, isMirrored, reals });
  }
  ClearHidden(launch, ReadHidden(launch, input), reals, count);
  return CreateResultFieldCell(input, GetOutputFieldName(), measures);
}

} // namespace vtkmlike::filter::mesh_info
