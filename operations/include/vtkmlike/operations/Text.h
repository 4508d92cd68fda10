// Words and numbers for people to read.
#pragma once

#include <vtkmlike/Bounds.h>
#include <vtkmlike/cont/internal/ToText.h>

#include <cctype>
#include <string>
#include <vector>

namespace vtkmlike::operations
{

using cont::internal::ToText;

/// A range as "MIN to MAX".
inline std::string ToText(const Range& range)
{
  return ToText(range.Min) + " to " + ToText(range.Max);
}

/// A box as its range along each axis, or "nothing" if it is empty.
inline std::string ToText(const Bounds& box)
{
  return box.IsNonEmpty() ? "x " + ToText(box.X) + ", y " + ToText(box.Y) + ", z " + ToText(box.Z)
                          : "nothing";
}

/// The text in double quotes.
inline std::string Quote(const std::string& text)
{
  return '"' + text + '"';
}

/// The text with its ASCII letters in lower case.
inline std::string ToLower(std::string text)
{
  for (char& letter : text)
  {
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  return text;
}

/// Joins items with commas, and with `last` before the last one: " or " gives "a, b or c".
inline std::string Join(const std::vector<std::string>& items, const std::string& last = ", ")
{
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i)
  {
    text += (i == 0 ? "" : (i + 1 == items.size() ? last : ", ")) + items[i];
  }
  return text;
}

} // namespace vtkmlike::operations
