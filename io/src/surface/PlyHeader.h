// What a PLY file declares, and which of its properties make up each field.
#pragma once

#include "model/Piece.h"
#include "stream/Cursor.h"

#include <map>

namespace vtkmlike::io::internal
{

struct PlyProperty
{
  std::string Name;
  ScalarType Type;
  /// For a list, the type of its length.
  std::optional<ScalarType> LengthType{};
};

/// What our writer says in "comment field ELEMENT PROPERTY COUNT NAME": that so many properties, from that
/// one on, are a field.
struct PlyNote
{
  Id Count;
  std::string Name;
};

/// An element: a table with a column for each property.
struct PlyTable
{
  std::string Name;
  Id Count = 0;
  std::vector<PlyProperty> Properties{};
  /// By their first properties.
  std::map<std::string, PlyNote> Notes{};
  /// Whether a comment says that this library wrote the file.
  bool IsOurs = false;

  /// The position of the first list, or the first other property, with one of these names; or -1.
  Id Find(std::string_view names, bool isList) const;
};

struct PlyHeader
{
  bool IsText = false;
  bool IsBigEndian = false;
  std::vector<PlyTable> Tables;
};

/// Leaves the cursor at the data, and checks that they have room for every row.
PlyHeader ReadPlyHeader(Cursor& in);

struct PlyField
{
  std::string Name;
  /// The position of each component's property.
  std::vector<Id> Columns;
  std::optional<Role> Use{};
  std::vector<std::string> ComponentNames{};
};

/// Puts each property that is not a list, and not among those `taken`, in a field.
std::vector<PlyField> GroupPlyProperties(const PlyTable& table, const std::vector<Id>& taken);

} // namespace vtkmlike::io::internal
