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
/// A list of figures, in the order in which they were added.
struct Figures : std::vector<Figure>
{
};

/// A named value that an operation chose or measured. A number that is not finite stands for none.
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
  /// Whether the command's text report leaves it out, so that only JSON and Python have it.
  bool IsLong = false;
};

/// The figures and warnings that an operation reports, beside any mesh that it gives.
class VTKMLIKE_EXPORT Record
{
public:
  /// Adds a figure, or replaces the one with that key. Keys are in lower case with underscores.
  void Add(const Figure& figure);
  void Add(const std::string& key, const Figure::Content& content);
  /// As Add, for a figure that is Figure::IsLong.
  void AddLong(const std::string& key, const Figure::Content& content);
  /// As Add, for a list of three numbers.
  void AddVector(const std::string& key, const Vec3f_64& vector);

  /// Adds a warning of one or more sentences, unless it has the same already.
  void Warn(const std::string& message);

  /// The figure with that key, or null.
  const Figure* Find(const std::string& key) const;
  const Figures& GetFigures() const { return Entries; }
  const std::vector<std::string>& GetWarnings() const { return Warnings; }

private:
  Figures Entries;
  std::vector<std::string> Warnings;
  std::set<std::string> Warned;
};

} // namespace vtkmlike::operations
