#pragma once

#include <vtkmlike/cont/Field.h>

namespace vtkmlike::cont
{

/// The fields of a data set, in the order in which they were added. No two have the same name and
/// association.
class VTKMLIKE_EXPORT FieldList
{
public:
  /// Coordinates count as fields.
  IdComponent GetNumberOfFields() const { return static_cast<IdComponent>(Fields.size()); }

  /// The field's index, or -1. Of fields that share a name, Any finds the point field, or else the cell
  /// field.
  Id GetFieldIndex(const std::string& name, Field::Association association = Field::Association::Any) const;
  bool HasField(const std::string& name, Field::Association association = Field::Association::Any) const
  {
    return GetFieldIndex(name, association) >= 0;
  }

  /// They throw ErrorBadValue, listing the fields that there are.
  const Field& GetField(Id index) const;
  const Field& GetField(const std::string& name,
                        Field::Association association = Field::Association::Any) const;

  /// The field that has the role, or null. Any finds the point field, or else the cell field. The pointer is
  /// good until the fields change.
  const Field* FindField(Field::Role role, Field::Association association = Field::Association::Any) const;

  /// `wish`, or if a field has that name and association, the first that none has of `wish_2`, `wish_3`, ...
  std::string MakeUnusedName(const std::string& wish, Field::Association association) const;

  /// Such as `"density" (points, Float32), "velocity" (cells, Vec<Float64, 3>)`.
  std::string DescribeFields() const;

protected:
  /// Replaces one of the same name and association, and takes its roles from any other.
  void Put(const Field& field);

  std::vector<Field> Fields;
};

} // namespace vtkmlike::cont
