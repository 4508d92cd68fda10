#include "Cases.h"

#include <vtkmlike/cont/CellSetStructured.h>

#include <cmath>
#include <iomanip>
#include <iostream>

namespace differential
{

namespace
{

using std::cout;

/// Calls `print(index)` for each item of a JSON list.
void PrintList(Id count, const std::function<void(Id)>& print)
{
  cout << '[';
  for (Id index = 0; index < count; ++index)
  {
    cout << (index > 0 ? "," : "");
    print(index);
  }
  cout << ']';
}

/// As Python's reader of JSON takes it.
void PrintNumber(double number)
{
  if (std::isfinite(number))
  {
    cout << std::setprecision(17) << number;
  }
  else
  {
    cout << (std::isnan(number) ? "NaN" : number < 0 ? "-Infinity" : "Infinity");
  }
}

template <typename T>
bool PrintIfMadeOf(const char* type, const cont::UnknownArrayHandle& array)
{
  if (!array.IsBaseComponentType<T>())
  {
    return false;
  }
  cout << R"(,"type":)" << std::quoted(type) << R"(,"components":)";
  PrintList(array.GetNumberOfComponentsFlat(),
            [&](Id index)
            {
              const auto component = array.ExtractComponent<T>(static_cast<IdComponent>(index));
              const auto portal = component.ReadPortal();
              PrintList(portal.GetNumberOfValues(),
                        [&](Id i) { PrintNumber(static_cast<double>(portal.Get(i))); });
            });
  return true;
}

void PrintField(const cont::Field& field)
{
  const char* association = field.IsPointField() ? "points"
    : field.IsCellField()                        ? "cells"
    : field.IsPartitionsField()                  ? "partitions"
    : field.IsGlobalField()                      ? "global"
                                                 : "whole";
  cout << R"({"name":)" << std::quoted(field.GetName()) << R"(,"association":)" << std::quoted(association);
  const cont::UnknownArrayHandle& array = field.GetData();
  if (!(PrintIfMadeOf<Float32>("Float32", array) || PrintIfMadeOf<Float64>("Float64", array) ||
        PrintIfMadeOf<UInt8>("UInt8", array) || PrintIfMadeOf<Int32>("Int32", array) ||
        PrintIfMadeOf<Int64>("Int64", array)))
  {
    cout << R"(,"type":"other","components":[])";
  }
  cout << '}';
}

template <typename Data>
void PrintFields(const Data& data)
{
  cout << R"("fields":)";
  PrintList(data.GetNumberOfFields(), [&](Id i) { PrintField(data.GetField(static_cast<IdComponent>(i))); });
}

/// Its shape, and then its points.
void PrintCell(const cont::UnknownCellSet& cells, Id cell)
{
  std::vector<Id> numbers(static_cast<std::size_t>(cells.GetNumberOfPointsInCell(cell)) + 1);
  numbers[0] = cells.GetCellShape(cell);
  cells.GetCellPointIds(cell, numbers.data() + 1);
  PrintList(static_cast<Id>(numbers.size()), [&](Id i) { cout << numbers[static_cast<std::size_t>(i)]; });
}

template <IdComponent Axes>
void PrintIfStructured(const cont::UnknownCellSet& cells)
{
  if (cells.IsValid() && cells.IsType<cont::CellSetStructured<Axes>>())
  {
    const auto grid = cells.AsCellSet<cont::CellSetStructured<Axes>>();
    const Vec<Id, Axes> size(grid.GetPointDimensions());
    const Vec<Id, Axes> start(grid.GetGlobalPointIndexStart());
    const Vec<Id, Axes> whole(grid.GetGlobalPointDimensions());
    for (IdComponent axis = 0; axis < Axes; ++axis)
    {
      cout << size[axis] << " from " << start[axis] << " of " << whole[axis] << ';';
    }
  }
}

void PrintPartition(const DataSet& data)
{
  const cont::UnknownCellSet& cells = data.GetCellSet();
  cout << R"({"structure":")";
  PrintIfStructured<1>(cells);
  PrintIfStructured<2>(cells);
  PrintIfStructured<3>(cells);
  cout << R"(","ghosts":)" << std::quoted(data.HasGhostCellField() ? data.GetGhostCellFieldName() : "");
  cout << R"(,"coordinates":)";
  PrintList(data.GetNumberOfCoordinateSystems(),
            [&](Id i) { cout << std::quoted(data.GetCoordinateSystem(i).GetName()); });
  cout << R"(,"cells":)";
  PrintList(data.GetNumberOfCells(), [&](Id cell) { PrintCell(cells, cell); });
  cout << ',';
  PrintFields(data);
  cout << '}';
}

} // namespace

void Print(const PartitionedDataSet& result)
{
  PrintFields(result);
  cout << R"(,"partitions":)";
  PrintList(result.GetNumberOfPartitions(), [&](Id i) { PrintPartition(result.GetPartition(i)); });
}

} // namespace differential
