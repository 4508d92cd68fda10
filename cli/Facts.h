// Measures data for the report.
#pragma once

#include "Report.h"

#include <vtkmlike/cont/DataSet.h>

namespace vtkmlike::cli
{

/// Leaves out the points and cells whose class is not Normal. Coordinates are not listed among the fields.
MeshFacts Describe(const cont::DataSet& data,
                   const cont::ArrayHandle<UInt8>& pointClasses,
                   const cont::ArrayHandle<UInt8>& cellClasses);
/// The same, by its ghost marks.
MeshFacts Describe(const cont::DataSet& data);

/// "point", "cell" or "whole".
std::string NameAssociation(const cont::Field& field);
/// As the report gives them. Empty if there are no points.
Bounds FindBounds(const cont::DataSet& data);
/// Of the finite numbers of a field of `data`, as the report gives it.
Range FindRange(const cont::DataSet& data, const cont::Field& field);
/// All fields but the coordinates.
std::vector<cont::Field> ListFields(const cont::DataSet& data);

} // namespace vtkmlike::cli
