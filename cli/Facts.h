// Measures data for the report.
#pragma once

#include "Report.h"

#include <vtkmlike/cont/DataSet.h>

namespace vtkmlike::cli
{

FieldFacts Describe(const cont::Field& field);
/// Coordinates are not listed among the fields.
MeshFacts Describe(const cont::DataSet& data);

/// "point", "cell" or "whole".
std::string NameAssociation(const cont::Field& field);
/// Empty if there are no points.
Bounds FindBounds(const cont::DataSet& data);
/// All fields but the coordinates.
std::vector<cont::Field> ListFields(const cont::DataSet& data);

} // namespace vtkmlike::cli
