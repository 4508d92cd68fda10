#pragma once

#include <vtkmlike/Types.h>
#include <vtkmlike/io/ErrorIO.h>

#include <string>
#include <vector>

namespace vtkmlike::io::internal
{

/// Whether the extension is that of an index: .pvti, .pvtr, .pvts, .pvtu or .pvtp.
VTKMLIKE_EXPORT bool IsIndex(const std::string& path);

/// Whether there is a file, a folder or a link of this name. A link that leads nowhere counts too.
bool IsNameTaken(const std::string& path);

/// The letters that set a name apart from those that were taken: nothing for 0, and then "b", "c" and so on.
std::string SpellVariant(Id variant);

/// Whether `stem` is the prefix, at least so many digits, and any such letters.
bool IsNumbered(const std::string& stem, const std::string& prefix, std::size_t digits);

/// The names of the pieces under an index that is being written: out_7.vtp for piece 7 of out.pvtp, or, where
/// any such name is taken, out_7b.vtp, out_7c.vtp and so on. Each of those series of names has a number.
class VTKMLIKE_EXPORT PieceNames
{
public:
  explicit PieceNames(const std::string& index);

  std::string Get(Id piece, Id series) const;
  std::string Locate(const std::string& name) const { return Folder + name; }

  /// The names that go when the index is replaced: those of this form that the present index lists.
  std::vector<std::string> ListOld() const;

  /// The first series in which no file has any of the names, nor the present index lists one.
  Id FindFreeSeries(Id pieces) const;

private:
  std::string Index;
  std::string Folder;
  std::string Prefix;
  std::string Extension;
};

} // namespace vtkmlike::io::internal
