#pragma once

#include <vtkmlike/cont/Field.h>

namespace vtkmlike::cont
{

/// The base of DataSet and PartitionedDataSet that lists and looks up their fields. Fields are in the order
/// in which they were added, and no two have the same name and association.
class VTKMLIKE_EXPORT FieldList
{
public:
  /// How many fields there are. Coordinates count as fields.
  IdComponent GetNumberOfFields() const { return static_cast<IdComponent>(Fields.size()); }

  /// The index of a field, or -1 if there is none. If several have the name, the association Any finds the
  /// point field, or else the cell field.
  Id GetFieldIndex(const std::string& name, Field::Association association = Field::Association::Any) const;

  /// Whether there is a field of this name and association.
  bool HasField(const std::string& name, Field::Association association = Field::Association::Any) const
  {
    return GetFieldIndex(name, association) >= 0;
  }

  /// The field at `index`. The reference is valid until the fields change. If there is none, it throws
  /// ErrorBadValue, listing the fields that there are.
  const Field& GetField(Id index) const;

  /// The field that GetFieldIndex finds. If there is none, it throws ErrorBadValue, listing the fields that
  /// there are.
  const Field& GetField(const std::string& name,
                        Field::Association association = Field::Association::Any) const;

  /// The field that has the role, or null. Any finds the point field, or else the cell field. The pointer is
  /// good until the fields change.
  const Field* FindField(Field::Role role, Field::Association association = Field::Association::Any) const;

  /// Returns `wish` if no field has that name and association, and otherwise the first free name of `wish_2`,
  /// `wish_3` and so on.
  std::string MakeUnusedName(const std::string& wish, Field::Association association) const;

  /// Lists the fields for a message, such as `"density" (points, Float32), "velocity" (cells, Vec<Float64,
  /// 3>)`.
  std::string DescribeFields() const;

protected:
  /// Adds a field in place of any with the same name and association. Other fields of that association lose
  /// the roles that only one may have.
  void Put(const Field& field);

  std::vector<Field> Fields;
};

} // namespace vtkmlike::cont
