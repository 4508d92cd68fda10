#include <vtkmlike/operations/Record.h>

#include <algorithm>

namespace vtkmlike::operations
{

void Record::Add(const Figure& figure)
{
  const auto found = std::ranges::find(Entries, figure.Key, &Figure::Key);
  (found != Entries.end() ? *found : Entries.emplace_back()) = figure;
}

void Record::Add(const std::string& key, const Figure::Content& content)
{
  const Figure figure{ key, content, false };
  Add(figure);
}

void Record::AddLong(const std::string& key, const Figure::Content& content)
{
  const Figure figure{ key, content, true };
  Add(figure);
}

void Record::AddVector(const std::string& key, const Vec3f_64& vector)
{
  // Adding zero turns -0 into 0.
  Add(key, std::vector{ vector[0] + 0.0, vector[1] + 0.0, vector[2] + 0.0 });
}

void Record::Warn(const std::string& message)
{
  if (Warned.insert(message).second)
  {
    Warnings.push_back(message);
  }
}

const Figure* Record::Find(const std::string& key) const
{
  const auto found = std::ranges::find(Entries, key, &Figure::Key);
  return found != Entries.end() ? &*found : nullptr;
}

} // namespace vtkmlike::operations
