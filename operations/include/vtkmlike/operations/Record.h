#pragma once

#include <vtkmlike/Types.h>
#include <vtkmlike/internal/Attributes.h>

#include <set>
#include <string>
#include <variant>
#include <vector>

namespace vtkmlike::operations
{

struct Figure;
/// Named values, in their order.
struct Figures : std::vector<Figure>
{
};

/// Something that an operation chose or measured. A number that is not finite stands for none.
struct Figure
{
  using Content = std::variant<std::string,
                               Id,
                               Float64,
                               std::vector<std::string>,
                               std::vector<Id>,
                               std::vector<Float64>,
                               Figures>;

  std::string Key;
  Content Is;
  /// Whether it is only for programs, as a long list is.
  bool IsLong = false;
};

/// What an operation tells its user, beside any mesh that it gives.
class VTKMLIKE_EXPORT Record
{
public:
  /// They replace any earlier figure with that key, which is in lower case with underscores.
  void Add(const Figure& figure);
  void Add(const std::string& key, const Figure::Content& content);
  void AddLong(const std::string& key, const Figure::Content& content);
  void AddVector(const std::string& key, const Vec3f_64& vector);

  /// Adds a sentence or a few, unless it has them already.
  void Warn(const std::string& message);

  /// Null if there is none.
  const Figure* Find(const std::string& key) const;
  const Figures& GetFigures() const { return Entries; }
  const std::vector<std::string>& GetWarnings() const { return Warnings; }

private:
  Figures Entries;
  std::vector<std::string> Warnings;
  std::set<std::string> Warned;
};

} // namespace vtkmlike::operations
