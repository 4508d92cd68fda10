// A model is a data set with only what is drawn of it, under the names below, and with classes in the place
// of its ghost marks.
#pragma once

#include "Survey.h"

#include <vtkmlike/rendering/internal/Peers.h>

namespace vtkmlike::rendering::internal
{

inline constexpr const char* PointsName = "points";
/// One component, at the points or in the cells.
inline constexpr const char* ValuesName = "values";
/// The field that those are the magnitude or a component of.
inline constexpr const char* VectorsName = "vectors";
inline constexpr const char* NormalsName = "normals";

/// Whether a field is a surface's normals, going by its form and its role or name.
bool IsNormals(const cont::Field& field);

/// `field` is a point or cell field of `data`, or null. A data set without coordinates or points gives an
/// empty model.
DataSet MakeModel(const DataSet& data,
                  const cont::Field* field,
                  const std::optional<IdComponent>& component,
                  bool keepsVectors = false);

/// Which of the model's values belong to duplicate or hidden points or cells.
Omissions FindOmittedValues(const DataSet& model);

/// The box round the model's finite points, without the duplicate and hidden ones.
Bounds FindModelBounds(const DataSet& model);

/// Whether some of the cells may be solid.
bool MayHaveSolids(const cont::UnknownCellSet& cells);

/// A threshold of labels at points keeps a rim of cells whose outer points have the neighbours' labels. If
/// the model is such a mesh, this gives each cell the label that it was kept for.
void LabelCellsOfRim(DataSet& model, const Labels& labels, Peers& peers);

} // namespace vtkmlike::rendering::internal
