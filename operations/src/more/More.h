// The operations in this folder have no examples, so Python offers them and the command does not.
#pragma once

#include "../Table.h"

#include <algorithm>

namespace vtkmlike::operations
{

using Association = cont::Field::Association;

/// The option "name", and the step that gives it to the filter's new field.
inline Options NameOption(const std::string& usual)
{
  return { Option("name", Kind::Text, "The new field's name").Or(usual) };
}

inline void NameOutput(Work& work, const Arguments& given, filter::Filter& filter, Association association)
{
  RequireUsage(!given.GetText("name").empty(), given.Spell("name") + " is empty.");
  filter.SetOutputFieldName(work.NameNewField(given.GetText("name"), association));
}

/// Three whole numbers, or with the kind Numbers one for all axes. Throws ErrorUsage for others.
inline Id3 GetCounts(const Arguments& given, const std::string& name)
{
  const std::vector<Float64> numbers = given.GetReals(name);
  Id3 counts;
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    const Float64 number = numbers.at(numbers.size() == 3 ? static_cast<std::size_t>(axis) : 0);
    RequireUsage((numbers.size() == 1 || numbers.size() == 3) && number == Floor(number),
                 given.Spell(name) + " needs one whole number, or three.");
    counts[axis] = static_cast<Id>(number);
  }
  return counts;
}

/// The index of a word among those that an option lists.
inline std::size_t FindWord(const Arguments& given,
                            const std::string& name,
                            const std::vector<std::string>& words)
{
  return static_cast<std::size_t>(std::ranges::find(words, given.GetText(name)) - words.begin());
}

/// The Run of an operation that has no options, and makes cells.
template <typename Filter>
void ExtractBy(Work& work, const Arguments&)
{
  Filter filter;
  work.Extract(filter);
}

} // namespace vtkmlike::operations
