// What the filters' tests share.
#pragma once

#include "Meshes.h"

#include <vtkmlike/VectorAnalysis.h>
#include <vtkmlike/filter/Filter.h>

#include <functional>

namespace testing
{

using cont::DataSet;

/// Runs the filter on the device under test, and checks that Serial gives the same bits.
DataSet Apply(filter::Filter& filter, const DataSet& input);

/// `data` with the point field "f", of doubles.
DataSet WithField(DataSet data, const std::function<double(const Vec3f_64&)>& function);

/// `data` with the point field "f" of three components.
DataSet WithVectors(DataSet data, const std::function<Vec3f_64(const Vec3f_64&)>& function);

/// `data` with each cell's index as the cell field "cell".
DataSet WithCellIds(DataSet data);

/// `data` with each point's index as the point field "point".
DataSet WithPointNumbers(DataSet data);

/// `data` with about a sixth of its points or cells hidden, and a sixth marked as duplicates.
DataSet WithRandomMarks(DataSet data, cont::Field::Association association);

/// Every component of every value.
List<double> NumbersOf(const cont::Field& field);
List<Vec3f_64> VectorsOf(const cont::Field& field);

/// The values of a field whose type is Id.
List<Id> IdsIn(const cont::Field& field);

/// The signed volume of each solid, the area of each flat cell, or the length of each line, from a fan of
/// simplices.
List<double> MeasuresOf(const DataSet& data);
double MeasureOf(const DataSet& data);

/// The largest difference, which is infinite if the lengths differ or only one of a pair is NaN.
double Distance(const List<double>& a, const List<double>& b);

/// The directed edges of flat cells that are not matched by exactly one in the opposite direction.
List<Id2> UnmatchedEdges(const DataSet& surface);

/// A mesh of one cell, whose first corner is point number `first`. The other corners follow it cyclically.
DataSet MakeOneCell(UInt8 shape, const List<Vec3f_64>& corners, Id first = 0);

/// The external faces of the unit box, with `side` points along each axis.
DataSet MakeSkin(MeshKind kind, Id side);

/// Numbers connected components by flooding from each item in turn. Items with the mark `hidden` get -1.
List<double> Flood(const List<double>& marks, double hidden, const std::function<bool(Id, Id)>& touch);

inline constexpr Vec3f_64 Slope{ 2, -3, 5 };

inline double Linear(const Vec3f_64& point)
{
  return Dot(Slope, point) + 1;
}

} // namespace testing
