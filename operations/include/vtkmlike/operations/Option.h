#pragma once

#include <vtkmlike/Range.h>
#include <vtkmlike/internal/Attributes.h>

#include <string>
#include <vector>

namespace vtkmlike::operations
{

/// What an option's value is. Numbers are finite, and as text they have commas between them.
enum class Kind
{
  /// On or off. The command spells one that is on by default as --no-NAME.
  Flag,
  /// One number within the limits.
  Integer,
  Real,
  /// One number, or a list of one or more, with all the digits of a 64-bit integer.
  Number,
  Numbers,
  /// Two such numbers, the first below the second.
  Interval,
  /// One of the words, in any letter case.
  Word,
  Text,
  /// A field's name.
  Field,
  /// X,Y,Z.
  Point,
  /// X,Y,Z or an axis such as "-y". It becomes a unit vector.
  Direction,
  /// Two points.
  Segment,
  /// Each axis' minimum and then its maximum.
  Box,
  /// A centre and a radius.
  Sphere,
  /// Two whole numbers within the limits; as text, WIDTHxHEIGHT.
  Size,
  /// Red, green and blue from 0 to 1; as text, RRGGBB, "white" or "black".
  Color,
  /// Another data set. The command reads it from a file.
  DataSet
};

/// One option, as every front end offers it. The functions return a changed copy, so they can be chained:
///
///     Option("bins", Kind::Integer, "How many bins").Within(1, 1e6).Or("20")
struct VTKMLIKE_EXPORT Option
{
  Option(std::string name, Kind kind, std::string help);

  Option Within(Float64 lowest, Float64 highest) const;
  /// Within any limits above 0.
  Option Positive() const { return Within(1e-300, 1e300); }
  Option Among(const std::vector<std::string>& words) const;
  Option Or(const std::string& defaultValue) const;
  Option OnByDefault() const { return Or("on"); }
  Option ShownAs(const std::string& form) const;
  Option Required() const;
  Option Repeated() const;
  Option Excludes(const std::vector<std::string>& names) const;
  Option Needs(const std::string& name) const;

  /// In lower case with hyphens, as in "all-points".
  std::string Name;
  Kind Is;
  /// A phrase without a full stop, which names other options as the command does. It tells of a default only
  /// if `Default` is empty. A flag's says what happens if it is not left as it is by default.
  std::string Help;
  /// What stands for the value in the command's help, such as "X,Y,Z". Each kind has a usual one.
  std::string Form;
  /// As text, or "on" for a flag. Empty if there is none, or if it follows from the data.
  std::string Default;
  /// Of each number.
  Range Limits;
  /// The choices of a Word. A kind with numbers takes one of these in their place, such as "auto".
  std::vector<std::string> Words;
  bool IsRequired = false;
  /// Whether it takes any number of values.
  bool IsRepeated = false;
  /// The options that may not be given with it, and those that must.
  std::vector<std::string> Excluded;
  std::vector<std::string> Needed;
};

using Options = std::vector<Option>;

inline Options operator+(Options first, const Options& second)
{
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// As on a command line: "--bins", or "--no-normals".
VTKMLIKE_EXPORT std::string SpellWithDashes(const Option& option);

} // namespace vtkmlike::operations
