#pragma once

#include <vtkmlike/ImplicitFunction.h>
#include <vtkmlike/cont/DataSet.h>
#include <vtkmlike/cont/Error.h>
#include <vtkmlike/filter/ExactNumber.h>
#include <vtkmlike/operations/Option.h>

#include <map>
#include <variant>

namespace vtkmlike::operations
{

/// The error for options that are wrong whatever the data are.
class VTKMLIKE_EXPORT ErrorUsage : public cont::Error
{
public:
  using Error::Error;
};

/// The numbers of an option, which keep all the digits of 64-bit integers.
using Numbers = std::vector<filter::ExactNumber>;

/// What a front end gives for an option. Text serves for every kind but a flag and a data set, and is read as
/// on a command line. The numbers of a repeated option may be those of several values, one after another.
using Value = std::variant<bool, std::string, Numbers, cont::DataSet>;

/// The values that a user has given for a list of options. Each is checked as it is set.
class VTKMLIKE_EXPORT Arguments
{
public:
  /// Gives the name by which messages call an option.
  using Speller = std::string (*)(const Option&);

  /// Starts with no values. `options` must outlive this object.
  explicit Arguments(const Options& options, Speller speller = SpellWithDashes);

  /// Replaces any earlier value. Throws ErrorUsage, saying what the option needs, if the value does not suit.
  void Set(const std::string& name, const Value& value);
  /// As Set, but a repeated option keeps its earlier values too.
  void Add(const std::string& name, const Value& value);

  /// Throws ErrorUsage if an option is missing, or is given with one that it excludes.
  void Check() const;

  const Options& GetOptions() const { return *Known; }
  /// The name by which messages call an option, such as "--step-size" or "step_size".
  std::string Spell(const std::string& name) const;

  /// Whether it was set; for a flag, to other than its default. False if there is no such option.
  bool Has(const std::string& name) const { return Given.contains(name); }

  /// \name Values
  /// These give the option's value, or else its default. Without either, those that give a list or text give
  /// an empty one, and the others throw ErrorUsage.
  ///@{
  bool GetFlag(const std::string& name) const;
  Id GetInteger(const std::string& name) const;
  Float64 GetReal(const std::string& name) const;
  /// All the numbers of any kind. There are none if a word was given in their place.
  Numbers GetNumbers(const std::string& name) const;
  std::vector<Float64> GetReals(const std::string& name) const;
  /// Text, or a word in the letter case in which the option lists it.
  std::string GetText(const std::string& name) const;
  std::vector<std::string> GetTexts(const std::string& name) const;
  /// A point, a colour, or a direction as a unit vector.
  Vec3f_64 GetVector(const std::string& name) const;
  /// Repeated points, or a segment's two ends.
  std::vector<Vec3f_64> GetPoints(const std::string& name) const;
  Bounds GetBox(const std::string& name) const;
  Sphere GetSphere(const std::string& name) const;
  const cont::DataSet& GetDataSet(const std::string& name) const;
  ///@}

private:
  struct Stored
  {
    Numbers Values{};
    std::vector<std::string> Texts{};
    std::optional<cont::DataSet> Data{};
  };

  const Option& Find(const std::string& name) const;
  Stored Convert(const Option& option, const Value& value) const;
  Stored Get(const std::string& name) const;
  std::vector<Float64> Require(const std::string& name, std::size_t count) const;

  const Options* Known;
  Speller Spelling;
  std::map<std::string, Stored> Given;
};

/// Throws ErrorUsage with the message, unless the condition holds.
inline void RequireUsage(bool condition, const std::string& message)
{
  if (!condition)
  {
    throw ErrorUsage(message);
  }
}

} // namespace vtkmlike::operations
