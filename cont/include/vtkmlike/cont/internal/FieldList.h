#pragma once

#include <vtkmlike/cont/Field.h>

namespace vtkmlike::cont::internal
{

/// The fields of a data set, in the order in which they were added. No two have the same name and
/// association.
class VTKMLIKE_EXPORT FieldList
{
public:
  /// Coordinates count as fields.
  IdComponent GetNumberOfFields() const { return static_cast<IdComponent>(Fields.size()); }

  /// The first such field's index, or -1.
  Id GetFieldIndex(const std::string& name, Field::Association association = Field::Association::Any) const;
  bool HasField(const std::string& name, Field::Association association = Field::Association::Any) const
  {
    return GetFieldIndex(name, association) >= 0;
  }

  /// They throw ErrorBadValue, listing the fields that there are.
  const Field& GetField(Id index) const;
  const Field& GetField(const std::string& name,
                        Field::Association association = Field::Association::Any) const;

  /// Such as `"density" (points, Float32), "velocity" (cells, Vec<Float64, 3>)`.
  std::string DescribeFields() const;

protected:
  /// Replaces one of the same name and association.
  void Put(const Field& field);

  std::vector<Field> Fields;
};

} // namespace vtkmlike::cont::internal
