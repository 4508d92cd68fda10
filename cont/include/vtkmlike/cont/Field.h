#pragma once

#include <vtkmlike/Range.h>
#include <vtkmlike/cont/UnknownArrayHandle.h>

namespace vtkmlike::cont
{

/// A named array of a data set, with an association that says whether its values belong to points, cells or
/// the whole.
///
///     using namespace vtkmlike;
///     cont::Field field = cont::make_FieldPoint("pressure", cont::make_ArrayHandle<float>({ 3, 1, 2 }));
///     field.SetRole(cont::Field::Role::Scalars);
///     const Range range = field.GetRange().ReadPortal().Get(0);  // from 1 to 3
///     cont::ArrayHandle<double> values;
///     cont::ArrayCopyShallowIfPossible(field.GetData(), values);  // from any type of number
///
/// The array is an UnknownArrayHandle, so it may hold any type of number, with any number of components.
/// Copies of a field share the array, but each has its own name and roles.
class VTKMLIKE_EXPORT Field
{
public:
  /// What each of a field's values belongs to.
  enum class Association
  {
    /// Only for looking a field up.
    Any,
    /// Any number of values about the data set as a whole, such as its time.
    WholeDataSet,
    /// One value for each point.
    Points,
    /// One value for each cell.
    Cells,
    /// One value for each partition of a PartitionedDataSet.
    Partitions,
    /// Any number of values about a PartitionedDataSet as a whole.
    Global
  };

  /// What a field means to viewers and filters. A field may have several roles. In a data set, at most one
  /// point field and one cell field have each role: adding a field takes its roles from the others. Colors
  /// and Labels are exceptions, which any number of fields may have.
  enum class Role
  {
    /// The scalars that are used where no field is named.
    Scalars,
    /// The vectors that are used where no field is named.
    Vectors,
    /// A surface's normals, for shading.
    Normals,
    /// Positions in a texture.
    TextureCoordinates,
    /// The tensors that VTK's files mark as the active ones.
    Tensors,
    /// Numbers that are unique among all pieces.
    GlobalIds,
    /// Numbers that say where a point or cell came from.
    PedigreeIds,
    /// Grey or red, green and blue, perhaps with opacity, to be shown as they are.
    Colors,
    /// Numbers that stand for classes, such as the organs of a segmented scan.
    Labels,
    /// Marks for hidden and duplicate cells or points: the bits of CellClassification or PointClassification.
    Ghosts
  };

  /// A point or cell field of this name and one component has the role Ghosts from the start.
  static constexpr const char* GhostsName = "vtkGhostType";

  /// No name, no array, and the association Any.
  Field() = default;
  /// Shares `data`. Its length is not checked until the field is added to a data set.
  Field(std::string name, Association association, const UnknownArrayHandle& data);

  const std::string& GetName() const { return Name; }
  /// Renames the field. Its roles do not change.
  void SetName(const std::string& name) { Name = name; }
  Association GetAssociation() const { return Owner; }
  bool IsPointField() const { return Owner == Association::Points; }
  bool IsCellField() const { return Owner == Association::Cells; }
  bool IsWholeDataSetField() const { return Owner == Association::WholeDataSet; }
  bool IsPartitionsField() const { return Owner == Association::Partitions; }
  bool IsGlobalField() const { return Owner == Association::Global; }

  bool HasRole(Role role) const { return (Roles & BitOf(role)) != 0; }

  /// Gives the field a role, or with `has` false, takes it away. A data set holds a copy of each field, so
  /// set the roles before adding it.
  void SetRole(Role role, bool has = true) { Roles = has ? Roles | BitOf(role) : Roles & ~BitOf(role); }
  /// Whether it holds ghost marks, ids or labels, which filters never blend.
  bool IsLabel() const
  {
    return HasRole(Role::Ghosts) || HasRole(Role::GlobalIds) || HasRole(Role::PedigreeIds) ||
      HasRole(Role::Labels);
  }

  /// The names of the components, such as "xx" and "xy".
  const std::vector<std::string>& GetComponentNames() const { return ComponentNames; }

  /// Names the components; by default they have no names. There may be fewer names than components, and an
  /// empty one stands for none.
  void SetComponentNames(const std::vector<std::string>& names) { ComponentNames = names; }

  /// The array, which the field shares.
  const UnknownArrayHandle& GetData() const { return Data; }

  /// Replaces the array. The roles and names stay, and copies of the field keep the old array.
  void SetData(const UnknownArrayHandle& data) { Data = data; }
  /// The array's length, or zero if there is no array.
  Id GetNumberOfValues() const { return Data.GetNumberOfValues(); }

  /// The values as a stored array of FloatDefault components: the array itself if it is one, and otherwise a
  /// copy.
  VTKMLIKE_PER_BUILD UnknownArrayHandle GetDataAsDefaultFloat() const
  {
    return internal::Convert(internal::ResolveLibraryDevice(DeviceAdapterTagAny{}), Data,
                             Data.NewInstanceFloatBasic(), true);
  }

  /// Prints one line with the name, the association and the array's summary.
  void PrintSummary(std::ostream& out, bool isFull = false) const;

  /// The smallest and largest value of each component, leaving out NaN. It is computed at each call, on the
  /// default device.
  VTKMLIKE_PER_BUILD ArrayHandle<Range> GetRange() const
  {
    return make_ArrayHandleMove(ComputeRanges(internal::ResolveLibraryDevice(DeviceAdapterTagAny{})));
  }

  /// Writes the ranges to `ranges`, which needs room for one for each component.
  VTKMLIKE_PER_BUILD void GetRange(Range* ranges) const
  {
    for (const Range& range : ComputeRanges(internal::ResolveLibraryDevice(DeviceAdapterTagAny{})))
    {
      *ranges++ = range;
    }
  }

  /// Frees the GPU's copy of the array, after bringing the values to the host.
  void ReleaseResourcesExecution() const { Data.ReleaseResourcesExecution(); }

private:
  static unsigned BitOf(Role role) { return 1U << static_cast<unsigned>(role); }
  std::vector<Range> ComputeRanges(DeviceAdapterId device) const;

  std::string Name;
  Association Owner = Association::Any;
  unsigned Roles = 0;
  UnknownArrayHandle Data;
  std::vector<std::string> ComponentNames;
};

/// Makes a field that copies or borrows a vector's values, by the rules of make_ArrayHandle.
template <typename T>
Field make_Field(std::string name, Field::Association association, std::vector<T>& values, CopyFlag copy)
{
  return { std::move(name), association, make_ArrayHandle(values, copy) };
}

/// Copies a const vector's values, or borrows them for reading only.
template <typename T>
Field make_Field(std::string name,
                 Field::Association association,
                 const std::vector<T>& values,
                 CopyFlag copy)
{
  return { std::move(name), association, make_ArrayHandle(values, copy) };
}

/// Takes over a temporary vector, whatever the flag says, since borrowing it would dangle.
template <typename T>
Field make_Field(std::string name, Field::Association association, std::vector<T>&& values, CopyFlag)
{
  return { std::move(name), association, make_ArrayHandleMove(std::move(values)) };
}

/// Copies or borrows the `count` values at an address.
template <typename T>
Field make_Field(std::string name, Field::Association association, T* values, Id count, CopyFlag copy)
{
  return { std::move(name), association, make_ArrayHandle(values, count, copy) };
}

/// Makes a field that takes over a vector's memory.
template <typename T>
Field make_FieldMove(std::string name, Field::Association association, std::vector<T>&& values)
{
  return { std::move(name), association, make_ArrayHandleMove(std::move(values)) };
}

/// Makes a field with one value for each point, which shares `data`.
inline Field make_FieldPoint(std::string name, const UnknownArrayHandle& data)
{
  return { std::move(name), Field::Association::Points, data };
}

/// Makes a field with one value for each cell, which shares `data`.
inline Field make_FieldCell(std::string name, const UnknownArrayHandle& data)
{
  return { std::move(name), Field::Association::Cells, data };
}

} // namespace vtkmlike::cont
