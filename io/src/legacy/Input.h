#pragma once

#include "Limits.h"
#include "model/Cells.h"
#include "stream/Cursor.h"

namespace vtkmlike::io::internal
{

/// The words, counts and arrays that a legacy file is made of. Keywords are text even where arrays are not.
class LegacyInput : public Cursor
{
public:
  /// Reads the lines before DATASET.
  LegacyInput(InputFile& file, Id start);

  bool IsText() const { return !HasBinaryArrays; }

  /// `what` completes "the file ends before ...".
  std::string RequireWord(const std::string& what);
  Id ReadInteger(const std::string& what, Id least = 0, Id most = limits::Count);
  /// With a `third`, that number may be left out.
  Vec3f_64 ReadVector(const std::string& what, std::optional<Float64> third = {});
  std::string ReadType(const std::string& what);

  /// Reads and decodes a name that is followed by so many counts and a type, or else by one count. Throws
  /// ErrorIO if its line shows that it has a space.
  std::string ReadName(const std::string& what, std::size_t counts, bool hasType = true);

  /// Whether no number comes next.
  bool IsAtKeyword();
  /// Whether the number of components follows the type of SCALARS.
  bool HasCountOfScalars();

  const std::string& GetVersion() const { return Version; }
  const std::string& GetTitle() const { return Title; }
  /// Those of the latest array.
  const std::vector<std::string>& GetComponentNames() const { return ComponentNames; }

  /// The array that follows, and any metadata after it. One of strings is skipped with a warning.
  std::optional<Array> ReadArray(const std::string& label, const std::string& type, Id components, Id count);

  /// Reads the name of a type of numbers, and then the array.
  Array ReadTypedNumbers(const std::string& label, Id components, Id count);

  /// What follows the keyword of a list of cells, in the form from before version 5 or after. It has no
  /// types.
  CellList ReadCells(const std::string& keyword);

private:
  Array ReadValues(const ArrayShape& shape);
  void SkipStrings(const ArrayShape& shape, bool areLines);
  void ReadMetadata(Id components);
  void ReadComponentNames(Id components);
  /// The first few of the coming words.
  std::vector<std::string_view> PeekWords(bool isOneLine = false);

  std::string Version;
  std::string Title;
  std::vector<std::string> ComponentNames;
  bool HasBinaryArrays = false;
};

} // namespace vtkmlike::io::internal
