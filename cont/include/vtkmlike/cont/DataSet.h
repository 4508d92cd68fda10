#pragma once

#include <vtkmlike/cont/CoordinateSystem.h>
#include <vtkmlike/cont/FieldList.h>
#include <vtkmlike/cont/GridPlace.h>
#include <vtkmlike/cont/UnknownCellSet.h>

namespace vtkmlike::cont
{

/// Cells, the coordinates of their points, and named fields. Coordinates are point fields too. Copies share
/// their arrays.
///
/// Whatever is added must agree in size with what is there, or ErrorBadValue names the field. An empty array
/// may be added and filled later.
class VTKMLIKE_EXPORT DataSet : public FieldList
{
public:
  /// They share the array, and replace a field of the same name and association. They throw ErrorBadValue for
  /// no array, or the association Any.
  void AddField(const Field& field);
  void AddField(const std::string& name, Field::Association association, const UnknownArrayHandle& data)
  {
    AddField({ name, association, data });
  }
  void AddPointField(const std::string& name, const UnknownArrayHandle& data)
  {
    AddField(make_FieldPoint(name, data));
  }
  void AddCellField(const std::string& name, const UnknownArrayHandle& data)
  {
    AddField(make_FieldCell(name, data));
  }

  /// These copy the values.
  template <typename T>
  void AddPointField(const std::string& name, const std::vector<T>& values)
  {
    AddPointField(name, make_ArrayHandle(values, CopyFlag::On));
  }

  template <typename T>
  void AddCellField(const std::string& name, const std::vector<T>& values)
  {
    AddCellField(name, make_ArrayHandle(values, CopyFlag::On));
  }

  template <typename T>
  void AddPointField(const std::string& name, const T* values, Id count)
  {
    AddPointField(name, make_ArrayHandle(values, count, CopyFlag::On));
  }

  template <typename T>
  void AddCellField(const std::string& name, const T* values, Id count)
  {
    AddCellField(name, make_ArrayHandle(values, count, CopyFlag::On));
  }

  /// Does nothing if there is no such field. Removed coordinates are no longer a coordinate system.
  void RemoveField(const std::string& name, Field::Association association);

  /// Coordinates count as point fields.
  bool HasPointField(const std::string& name) const { return HasField(name, Field::Association::Points); }
  bool HasCellField(const std::string& name) const { return HasField(name, Field::Association::Cells); }
  /// They throw ErrorBadValue if there is none, listing the fields that there are. The reference is good
  /// until the data set changes.
  const Field& GetPointField(const std::string& name) const
  {
    return GetField(name, Field::Association::Points);
  }
  const Field& GetCellField(const std::string& name) const
  {
    return GetField(name, Field::Association::Cells);
  }

  /// Adds the field, or takes the point field of that name, as coordinates. Returns their index.
  IdComponent AddCoordinateSystem(const CoordinateSystem& coordinates);
  IdComponent AddCoordinateSystem(const std::string& name, const UnknownArrayHandle& data)
  {
    return AddCoordinateSystem(CoordinateSystem(name, data));
  }
  IdComponent AddCoordinateSystem(const std::string& name)
  {
    return AddCoordinateSystem(CoordinateSystem(GetPointField(name)));
  }

  /// They are numbered from 0, in the order in which they were added.
  IdComponent GetNumberOfCoordinateSystems() const
  {
    return static_cast<IdComponent>(CoordinateNames.size());
  }
  /// -1 if there is none.
  IdComponent GetCoordinateSystemIndex(const std::string& name) const;
  bool HasCoordinateSystem(const std::string& name) const { return GetCoordinateSystemIndex(name) >= 0; }

  /// They throw ErrorBadValue if there is no such one.
  const std::string& GetCoordinateSystemName(Id index = 0) const;
  CoordinateSystem GetCoordinateSystem(Id index = 0) const
  {
    return GetPointField(GetCoordinateSystemName(index));
  }
  CoordinateSystem GetCoordinateSystem(const std::string& name) const;

  /// Shares the cells' arrays. The fields that are there must fit them.
  void SetCellSet(const UnknownCellSet& cells);
  const UnknownCellSet& GetCellSet() const { return Cells; }

  /// Zero without a cell set.
  Id GetNumberOfCells() const { return Cells.GetNumberOfCells(); }
  /// Without a cell set, the length of the point fields.
  Id GetNumberOfPoints() const;

  /// The cell field with the role Ghosts. GetGhostCellField throws ErrorBadValue if there is none; the name
  /// is then "vtkGhostType".
  bool HasGhostCellField() const
  {
    return FindField(Field::Role::Ghosts, Field::Association::Cells) != nullptr;
  }
  std::string GetGhostCellFieldName() const;
  const Field& GetGhostCellField() const { return GetCellField(GetGhostCellFieldName()); }

  /// They give that role to a cell field that is there, or add one with it. They throw ErrorBadValue unless
  /// it is a cell field of one component.
  void SetGhostCellFieldName(const std::string& name) { SetGhostCellField(GetCellField(name)); }
  void SetGhostCellField(const std::string& name) { SetGhostCellFieldName(name); }
  void SetGhostCellField(const Field& field);
  void SetGhostCellField(const UnknownArrayHandle& marks)
  {
    SetGhostCellField(GetGhostCellFieldName(), marks);
  }
  void SetGhostCellField(const std::string& name, const UnknownArrayHandle& marks)
  {
    SetGhostCellField(make_FieldCell(name, marks));
  }

  /// The simulation's time is the one number in the whole data set's field of this name, as in VTK.
  static constexpr const char* TimeName = "TimeValue";
  std::optional<Float64> GetTime() const;
  void SetTime(Float64 time);

  /// A structured grid's place in its whole, if that is known. It is forgotten when the cells become another
  /// grid, and its Image when the first coordinates are replaced. The setter throws ErrorBadValue unless the
  /// place has the grid's points and lies in its whole.
  const std::optional<GridPlace>& GetGridPlace() const { return Place; }
  void SetGridPlace(const std::optional<GridPlace>& place);

  /// Takes the cells, coordinates and place of `source` in place of its own. Its other fields stay, and must
  /// fit.
  void CopyStructure(const DataSet& source);

  /// Drops the cells, the coordinates and all fields. Copies keep theirs.
  void Clear() { *this = {}; }

  /// Its cell set and its fields, a few lines for each.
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
