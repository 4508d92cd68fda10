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
  /// One whole number within the limits.
  Integer,
  /// One real number within the limits.
  Real,
  /// One number that keeps all the digits of a 64-bit integer.
  Number,
  /// One or more such numbers.
  Numbers,
  /// Two such numbers, the first below the second.
  Interval,
  /// One of the words, in any letter case.
  Word,
  /// Any text.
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

  /// Limits each number to a range, which includes its ends.
  Option Within(Float64 lowest, Float64 highest) const;
  /// Limits each number to those above 0.
  Option Positive() const { return Within(1e-300, 1e300); }
  /// Sets the words that it takes.
  Option Among(const std::vector<std::string>& words) const;
  /// Sets its default, as text.
  Option Or(const std::string& defaultValue) const;
  /// Makes a flag on unless it is turned off.
  Option OnByDefault() const { return Or("on"); }
  /// Sets what stands for its value in the command's help.
  Option ShownAs(const std::string& form) const;
  /// Makes it an error to leave it out.
  Option Required() const;
  /// Lets it take any number of values.
  Option Repeated() const;
  /// Makes it an error to give it with any of these options.
  Option Excludes(const std::vector<std::string>& names) const;
  /// Makes it an error to give it without that option.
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
  /// The range of each of its numbers.
  Range Limits;
  /// The choices of a Word. A kind with numbers takes one of these in their place, such as "auto".
  std::vector<std::string> Words;
  bool IsRequired = false;
  /// Whether it takes any number of values.
  bool IsRepeated = false;
  /// The options that may not be given with it.
  std::vector<std::string> Excluded;
  /// The options that must be given with it.
  std::vector<std::string> Needed;
};

/// A list of options.
using Options = std::vector<Option>;

/// Joins two lists of options.
inline Options operator+(Options first, const Options& second)
{
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// An option's name as on a command line, such as "--bins" or "--no-normals".
VTKMLIKE_EXPORT std::string SpellWithDashes(const Option& option);

} // namespace vtkmlike::operations
