#pragma once

#include <vtkmlike/cont/CoordinateSystem.h>
#include <vtkmlike/cont/FieldList.h>
#include <vtkmlike/cont/GridPlace.h>
#include <vtkmlike/cont/UnknownCellSet.h>

namespace vtkmlike::cont
{

/// A mesh with data on it: a cell set, the coordinates of its points, and named fields. Filters, readers and
/// writers take and give data sets.
///
///     using namespace vtkmlike;
///     cont::DataSet data = cont::DataSetBuilderUniform::Create(Id2{ 3, 2 });  // 6 points, 2 cells
///     data.AddPointField("height", std::vector<float>{ 0, 1, 2, 3, 4, 5 });
///     data.AddCellField("material", cont::make_ArrayHandle<Int32>({ 7, 9 }));
///     cont::ArrayHandle<float> height;
///     data.GetPointField("height").GetData().AsArrayHandle(height);
///
/// The easiest way to make one is with DataSetBuilderUniform, DataSetBuilderRectilinear,
/// DataSetBuilderCurvilinear or DataSetBuilderExplicit. The members that list and look up fields come from
/// FieldList. Coordinates count as point fields too.
///
/// A copy of a data set has its own list of fields, but shares the arrays. Whatever is added must agree in
/// size with what is there, or ErrorBadValue names the field. An empty array may be added and filled later.
class VTKMLIKE_EXPORT DataSet : public FieldList
{
public:
  /// Adds a field, whose array it shares, in place of any with the same name and association. Throws
  /// ErrorBadValue if the field has no array, the wrong size, or the association Any.
  void AddField(const Field& field);

  /// Adds a field that shares `data`.
  void AddField(const std::string& name, Field::Association association, const UnknownArrayHandle& data)
  {
    AddField({ name, association, data });
  }

  /// Adds a field with one value for each point, which shares `data`.
  void AddPointField(const std::string& name, const UnknownArrayHandle& data)
  {
    AddField(make_FieldPoint(name, data));
  }

  /// Adds a field with one value for each cell, which shares `data`.
  void AddCellField(const std::string& name, const UnknownArrayHandle& data)
  {
    AddField(make_FieldCell(name, data));
  }

  /// Adds a point field with a copy of a vector's values.
  template <typename T>
  void AddPointField(const std::string& name, const std::vector<T>& values)
  {
    AddPointField(name, make_ArrayHandle(values, CopyFlag::On));
  }

  /// Adds a cell field with a copy of a vector's values.
  template <typename T>
  void AddCellField(const std::string& name, const std::vector<T>& values)
  {
    AddCellField(name, make_ArrayHandle(values, CopyFlag::On));
  }

  /// Adds a point field with a copy of the `count` values at an address.
  template <typename T>
  void AddPointField(const std::string& name, const T* values, Id count)
  {
    AddPointField(name, make_ArrayHandle(values, count, CopyFlag::On));
  }

  /// Adds a cell field with a copy of the `count` values at an address.
  template <typename T>
  void AddCellField(const std::string& name, const T* values, Id count)
  {
    AddCellField(name, make_ArrayHandle(values, count, CopyFlag::On));
  }

  /// Removes a field, if there is one. If it held coordinates, that coordinate system goes too.
  void RemoveField(const std::string& name, Field::Association association);

  /// Whether there is a point field, or coordinates, of this name.
  bool HasPointField(const std::string& name) const { return HasField(name, Field::Association::Points); }
  bool HasCellField(const std::string& name) const { return HasField(name, Field::Association::Cells); }
  /// The point field of this name. The reference is valid until the data set changes. If there is none, it
  /// throws ErrorBadValue, listing the fields that there are.
  const Field& GetPointField(const std::string& name) const
  {
    return GetField(name, Field::Association::Points);
  }

  /// The cell field of this name, by the same rules as GetPointField.
  const Field& GetCellField(const std::string& name) const
  {
    return GetField(name, Field::Association::Cells);
  }

  /// Adds coordinates, which are also a point field, and returns their index among the coordinate systems.
  /// Filters and writers use the first unless told otherwise.
  IdComponent AddCoordinateSystem(const CoordinateSystem& coordinates);

  /// Adds coordinates that share `data`, and returns their index.
  IdComponent AddCoordinateSystem(const std::string& name, const UnknownArrayHandle& data)
  {
    return AddCoordinateSystem(CoordinateSystem(name, data));
  }

  /// Makes the existing point field of this name a coordinate system, and returns its index.
  IdComponent AddCoordinateSystem(const std::string& name)
  {
    return AddCoordinateSystem(CoordinateSystem(GetPointField(name)));
  }

  /// How many coordinate systems there are. They are numbered from 0, in the order in which they were added.
  IdComponent GetNumberOfCoordinateSystems() const
  {
    return static_cast<IdComponent>(CoordinateNames.size());
  }
  /// The index of the coordinate system of this name, or -1 if there is none.
  IdComponent GetCoordinateSystemIndex(const std::string& name) const;
  bool HasCoordinateSystem(const std::string& name) const { return GetCoordinateSystemIndex(name) >= 0; }

  /// The name of a coordinate system. Throws ErrorBadValue if there is no such one.
  const std::string& GetCoordinateSystemName(Id index = 0) const;

  /// A coordinate system, by default the first. Throws ErrorBadValue if there is no such one.
  CoordinateSystem GetCoordinateSystem(Id index = 0) const
  {
    return GetPointField(GetCoordinateSystemName(index));
  }

  /// The coordinate system of this name. Throws ErrorBadValue if there is none.
  CoordinateSystem GetCoordinateSystem(const std::string& name) const;

  /// Sets the cells, whose arrays it shares. Throws ErrorBadValue if a field that is there does not fit them.
  void SetCellSet(const UnknownCellSet& cells);
  const UnknownCellSet& GetCellSet() const { return Cells; }

  /// How many cells there are; zero without a cell set.
  Id GetNumberOfCells() const { return Cells.GetNumberOfCells(); }
  /// How many points there are. Without a cell set, it is the length of the point fields.
  Id GetNumberOfPoints() const;

  /// Whether a cell field has the role Ghosts. Such a field marks the cells that are hidden, or are
  /// duplicates of another piece's, with the bits of CellClassification.
  bool HasGhostCellField() const
  {
    return FindField(Field::Role::Ghosts, Field::Association::Cells) != nullptr;
  }

  /// The name of the cells' ghost marks, or "vtkGhostType" if there are none.
  std::string GetGhostCellFieldName() const;

  /// The cells' ghost marks. Throws ErrorBadValue if there are none.
  const Field& GetGhostCellField() const { return GetCellField(GetGhostCellFieldName()); }

  /// Makes an existing cell field the ghost marks. Throws ErrorBadValue unless there is one of this name,
  /// with one component.
  void SetGhostCellFieldName(const std::string& name) { SetGhostCellField(GetCellField(name)); }

  /// Another name for SetGhostCellFieldName.
  void SetGhostCellField(const std::string& name) { SetGhostCellFieldName(name); }

  /// Adds a field as the ghost marks. Throws ErrorBadValue unless it is a cell field of one component.
  void SetGhostCellField(const Field& field);

  /// Adds or replaces the ghost marks, under the name that GetGhostCellFieldName gives.
  void SetGhostCellField(const UnknownArrayHandle& marks)
  {
    SetGhostCellField(GetGhostCellFieldName(), marks);
  }

  /// Adds ghost marks under this name.
  void SetGhostCellField(const std::string& name, const UnknownArrayHandle& marks)
  {
    SetGhostCellField(make_FieldCell(name, marks));
  }

  /// The name of the whole data set's field that holds the simulation's time, as in VTK.
  static constexpr const char* TimeName = "TimeValue";

  /// The simulation's time, or nothing unless the field TimeName holds exactly one number.
  std::optional<Float64> GetTime() const;

  /// Sets the simulation's time, which is kept in the field TimeName.
  void SetTime(Float64 time);

  /// Where a structured grid lies in the whole grid that it is a part of, if that is known.
  const std::optional<GridPlace>& GetGridPlace() const { return Place; }

  /// Sets or clears the grid's place. Throws ErrorBadValue unless the place has the grid's points and lies
  /// within its whole. The place is dropped when the cells become another grid, and its Image when the first
  /// coordinates are replaced.
  void SetGridPlace(const std::optional<GridPlace>& place);

  /// Replaces the cells, coordinates and grid place with those of `source`. The other fields stay, and must
  /// fit the new cells.
  void CopyStructure(const DataSet& source);

  /// Drops the cells, the coordinates and all fields. Copies keep theirs.
  void Clear() { *this = {}; }

  /// Prints the cell set and the fields, a few lines for each.
  void PrintSummary(std::ostream& out) const;

  /// Throws ErrorBadValue if a field is still empty, or no longer has the right size. Filters and writers
  /// call it.
  void CheckSizes() const;

private:
  void RequireSize(const Field& field, const UnknownCellSet& cells) const;

  UnknownCellSet Cells;
  std::vector<std::string> CoordinateNames;
  std::optional<GridPlace> Place;
};

} // namespace vtkmlike::cont
