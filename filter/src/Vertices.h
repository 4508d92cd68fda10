// Making a cloud of some of a mesh's points.
#pragma once

#include "FieldMaps.h"
#include <vtkmlike/cont/Ghosts.h>

namespace vtkmlike::filter::internal
{

/// Where the fields of the chosen points go.
enum class VertexFields
{
  AtAllPoints,
  AtChosenPoints,
  /// But for coordinates and ghost marks, which stay at all points.
  AtCells
};

/// A vertex for each of the `chosen` points, which ascend, unless it is hidden. A duplicate's vertex is
/// marked as one. `passed` has the input's cells and the fields to pass, of which those of the cells are
/// dropped.
inline DataSet MakeVertices(const DataSet& passed, Id points, ArrayHandle<Id> chosen, VertexFields place)
{
  const ArrayHandle<UInt8> classes = cont::ClassifyPoints(passed);
  const bool hasMarks = classes.GetNumberOfValues() > 0;
  if (hasMarks)
  {
    const auto own = Gather(classes, chosen).AsArrayHandle<ArrayHandle<UInt8>>();
    chosen = Pick(chosen, FindFlagged(FlagBits(own, PointClassification::Hidden, true)));
  }
  const Id count = chosen.GetNumberOfValues();
  const bool compacts = place == VertexFields::AtChosenPoints;
  DataSet result;
  result.SetCellSet(cont::CellSet(cont::internal::SingleTypeData(compacts ? count : points, CELL_SHAPE_VERTEX,
                                                                 1, compacts ? CountUp(count) : chosen)));
  for (IdComponent index = 0; index < passed.GetNumberOfFields(); ++index)
  {
    cont::Field field = passed.GetField(index);
    const bool moves = place == VertexFields::AtCells && field.IsPointField() &&
      !passed.HasCoordinateSystem(field.GetName()) && !field.HasRole(cont::Field::Role::Ghosts);
    if (field.IsPointField() && (compacts || moves) && count < points)
    {
      field.SetData(Gather(field.GetData(), chosen));
    }
    if (moves)
    {
      result.AddField(DeriveField(result, field, "", cont::Field::Association::Cells, field.GetData()));
    }
    else if (!field.IsCellField())
    {
      result.AddField(field);
    }
  }
  if (hasMarks)
  {
    result.SetGhostCellField(passed.GetGhostCellFieldName(), Gather(classes, chosen));
  }
  CopyCoordinateNames(passed, result);
  return result;
}

} // namespace vtkmlike::filter::internal
