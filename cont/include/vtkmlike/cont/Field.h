#pragma once

#include <vtkmlike/Range.h>
#include <vtkmlike/cont/UnknownArrayHandle.h>

namespace vtkmlike::cont
{

/// A named array, and what its values belong to.
class VTKMLIKE_EXPORT Field
{
public:
  /// What each of a field's values belongs to.
  enum class Association
  {
    /// Only for looking a field up.
    Any,
    WholeDataSet,
    Points,
    Cells,
    /// One value for each partition of a PartitionedDataSet.
    Partitions,
    /// All of a PartitionedDataSet.
    Global
  };

  /// What a field means to viewers and filters. A field may have several roles. In a data set, one point
  /// field and one cell field at most have each role but Colors and Labels: the last that was added with it.
  enum class Role
  {
    /// The scalars, and the vectors, that are used where no field is named.
    Scalars,
    Vectors,
    Normals,
    TextureCoordinates,
    Tensors,
    /// Numbers that are unique among all pieces.
    GlobalIds,
    /// Numbers that say where a point or cell came from.
    PedigreeIds,
    /// Grey or red, green and blue, perhaps with opacity, to be shown as they are.
    Colors,
    /// Numbers that stand for classes, such as the organs of a segmented scan.
    Labels,
    /// The bits of CellClassification or PointClassification.
    Ghosts
  };

  /// A point or cell field of this name and one component has the role Ghosts from the start.
  static constexpr const char* GhostsName = "vtkGhostType";

  /// No name, no array, and the association Any.
  Field() = default;
  /// Shares `data`. Its length is not checked until the field is added to a data set.
  Field(std::string name, Association association, const UnknownArrayHandle& data);

  const std::string& GetName() const { return Name; }
  /// The roles stay.
  void SetName(const std::string& name) { Name = name; }
  Association GetAssociation() const { return Owner; }
  bool IsPointField() const { return Owner == Association::Points; }
  bool IsCellField() const { return Owner == Association::Cells; }
  bool IsWholeDataSetField() const { return Owner == Association::WholeDataSet; }
  bool IsPartitionsField() const { return Owner == Association::Partitions; }
  bool IsGlobalField() const { return Owner == Association::Global; }

  bool HasRole(Role role) const { return (Roles & BitOf(role)) != 0; }
  void SetRole(Role role, bool has = true) { Roles = has ? Roles | BitOf(role) : Roles & ~BitOf(role); }
  /// Whether it holds ghost marks, ids or labels, which filters never blend.
  bool IsLabel() const
  {
    return HasRole(Role::Ghosts) || HasRole(Role::GlobalIds) || HasRole(Role::PedigreeIds) ||
      HasRole(Role::Labels);
  }

  /// There may be fewer names than components, and an empty one stands for none.
  const std::vector<std::string>& GetComponentNames() const { return ComponentNames; }
  void SetComponentNames(const std::vector<std::string>& names) { ComponentNames = names; }

  /// The shared array. Setting another keeps the roles and names, and does not change the field's copies.
  const UnknownArrayHandle& GetData() const { return Data; }
  void SetData(const UnknownArrayHandle& data) { Data = data; }
  /// Zero if there is no array.
  Id GetNumberOfValues() const { return Data.GetNumberOfValues(); }

  /// The array as a stored one of FloatDefault: itself, or else a copy.
  VTKMLIKE_PER_BUILD UnknownArrayHandle GetDataAsDefaultFloat() const
  {
    return internal::Convert(internal::ResolveLibraryDevice(DeviceAdapterTagAny{}), Data,
                             Data.NewInstanceFloatBasic(), true);
  }

  /// One line with its name, its association and the array's summary.
  void PrintSummary(std::ostream& out, bool isFull = false) const;

  /// One range for each component, without NaN. It is computed at each call, on the default device.
  VTKMLIKE_PER_BUILD ArrayHandle<Range> GetRange() const
  {
    return make_ArrayHandleMove(ComputeRanges(internal::ResolveLibraryDevice(DeviceAdapterTagAny{})));
  }

  /// The same, into `ranges`, which needs room for one for each component.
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

/// They copy or borrow a vector's values. A borrowed vector that is const is never written.
template <typename T>
Field make_Field(std::string name, Field::Association association, std::vector<T>& values, CopyFlag copy)
{
  return { std::move(name), association, make_ArrayHandle(values, copy) };
}

template <typename T>
Field make_Field(std::string name,
                 Field::Association association,
                 const std::vector<T>& values,
                 CopyFlag copy)
{
  return { std::move(name), association, make_ArrayHandle(values, copy) };
}

/// A temporary vector is always taken over, since borrowing it would dangle.
template <typename T>
Field make_Field(std::string name, Field::Association association, std::vector<T>&& values, CopyFlag)
{
  return { std::move(name), association, make_ArrayHandleMove(std::move(values)) };
}

/// The same for `count` values at an address.
template <typename T>
Field make_Field(std::string name, Field::Association association, T* values, Id count, CopyFlag copy)
{
  return { std::move(name), association, make_ArrayHandle(values, count, copy) };
}

/// Takes over a vector's memory.
template <typename T>
Field make_FieldMove(std::string name, Field::Association association, std::vector<T>&& values)
{
  return { std::move(name), association, make_ArrayHandleMove(std::move(values)) };
}

/// A field with one value for each point. It shares `data`.
inline Field make_FieldPoint(std::string name, const UnknownArrayHandle& data)
{
  return { std::move(name), Field::Association::Points, data };
}

/// A field with one value for each cell. It shares `data`.
inline Field make_FieldCell(std::string name, const UnknownArrayHandle& data)
{
  return { std::move(name), Field::Association::Cells, data };
}

} // namespace vtkmlike::cont
