#include <vtkmlike/operations/Arguments.h>

#include "Values.h"

#include <vtkmlike/VectorAnalysis.h>
#include <vtkmlike/operations/Text.h>

#include <algorithm>

namespace vtkmlike::operations
{

Arguments::Arguments(const Options& options, Speller speller)
  : Known(&options)
  , Spelling(speller)
{
}

const Option& Arguments::Find(const std::string& name) const
{
  const auto found = std::ranges::find(*Known, name, &Option::Name);
  if (found == Known->end())
  {
    throw ErrorUsage("There is no option " + Quote(name) + ".");
  }
  return *found;
}

std::string Arguments::Spell(const std::string& name) const
{
  return Spelling(Find(name));
}

Arguments::Stored Arguments::Convert(const Option& option, const Value& value) const
{
  const std::string name = Spelling(option);
  RequireUsage((option.Is == Kind::Flag) == std::holds_alternative<bool>(value),
               name + (option.Is == Kind::Flag ? " is on or off, and takes no value." : " needs a value."));
  RequireUsage((option.Is == Kind::DataSet) == std::holds_alternative<cont::DataSet>(value),
               name + (option.Is == Kind::DataSet ? " needs a data set." : " takes no data set."));
  Stored stored;
  if (option.Is == Kind::DataSet)
  {
    stored.Data = std::get<cont::DataSet>(value);
  }
  if (option.Is == Kind::Flag || option.Is == Kind::DataSet)
  {
    return stored;
  }

  const auto* const text = std::get_if<std::string>(&value);
  if (text != nullptr || option.Is == Kind::Word || option.Is == Kind::Text || option.Is == Kind::Field)
  {
    const std::string given = text != nullptr ? *text : WriteNumbers(std::get<Numbers>(value));
    const auto word = std::ranges::find(option.Words, ToLower(given), ToLower);
    if (word != option.Words.end() || option.Is == Kind::Text || option.Is == Kind::Field)
    {
      stored.Texts.push_back(word != option.Words.end() ? *word : given);
      return stored;
    }
    if (option.Is == Kind::Word)
    {
      Refuse(name, Join(option.Words, " or "), given);
    }
  }

  stored.Values = text != nullptr ? ReadValue(option.Is, *text) : std::get<Numbers>(value);
  const Id size = std::ssize(stored.Values);
  const auto each = static_cast<Id>(option.IsRepeated && text == nullptr ? CountNumbers(option.Is) : 0);
  Id start = 0;
  do
  {
    const Id end = each > 0 ? Min(start + each, size) : size;
    const Numbers one(stored.Values.begin() + start, stored.Values.begin() + end);
    if (const std::string lack = FindLack(option, one); !lack.empty())
    {
      Refuse(name, option.Words.empty() ? lack : lack + ", or " + Join(option.Words, " or "),
             text != nullptr ? *text : WriteNumbers(one));
    }
    start = end;
  } while (start < size);
  return stored;
}

void Arguments::Set(const std::string& name, const Value& value)
{
  const Option& option = Find(name);
  Given[name] = Convert(option, value);
  if (option.Is == Kind::Flag && std::get<bool>(value) != option.Default.empty())
  {
    Given.erase(name);
  }
}

void Arguments::Add(const std::string& name, const Value& value)
{
  const Option& option = Find(name);
  if (!option.IsRepeated || !Has(name))
  {
    Set(name, value);
    return;
  }
  const Stored more = Convert(option, value);
  Stored& all = Given[name];
  const bool hasNumbers = option.Is == Kind::Numbers || CountNumbers(option.Is) > 0;
  if (hasNumbers && !(all.Texts.empty() && more.Texts.empty()))
  {
    throw ErrorUsage(Spelling(option) + " " + (all.Texts.empty() ? more : all).Texts[0] +
                     " cannot be combined with other values.");
  }
  all.Values.insert(all.Values.end(), more.Values.begin(), more.Values.end());
  all.Texts.insert(all.Texts.end(), more.Texts.begin(), more.Texts.end());
}

void Arguments::Check() const
{
  for (const Option& option : *Known)
  {
    if (!Has(option.Name))
    {
      RequireUsage(!option.IsRequired, Spelling(option) + " is required.");
      continue;
    }
    for (const std::string& other : option.Excluded)
    {
      RequireUsage(!Has(other), Spelling(option) + " excludes " + Spell(other) + ".");
    }
    for (const std::string& other : option.Needed)
    {
      RequireUsage(Has(other), Spelling(option) + " requires " + Spell(other) + ".");
    }
  }
}

Arguments::Stored Arguments::Get(const std::string& name) const
{
  const Option& option = Find(name);
  if (Has(name))
  {
    return Given.at(name);
  }
  Stored none;
  return option.Default.empty() ? none : Convert(option, option.Default);
}

std::vector<Float64> Arguments::Require(const std::string& name, std::size_t count) const
{
  std::vector<Float64> reals = GetReals(name);
  RequireUsage(reals.size() >= count, Spell(name) + " is required.");
  return reals;
}

bool Arguments::GetFlag(const std::string& name) const
{
  return Has(name) == Find(name).Default.empty();
}

Id Arguments::GetInteger(const std::string& name) const
{
  return static_cast<Id>(GetReal(name));
}

Float64 Arguments::GetReal(const std::string& name) const
{
  return Require(name, 1)[0];
}

Numbers Arguments::GetNumbers(const std::string& name) const
{
  return Get(name).Values;
}

std::vector<Float64> Arguments::GetReals(const std::string& name) const
{
  const Numbers numbers = GetNumbers(name);
  std::vector<Float64> nearest(numbers.size());
  std::ranges::transform(numbers, nearest.begin(), &filter::ExactNumber::GetNearest);
  return nearest;
}

std::string Arguments::GetText(const std::string& name) const
{
  const std::vector<std::string> texts = GetTexts(name);
  return texts.empty() ? "" : texts[0];
}

std::vector<std::string> Arguments::GetTexts(const std::string& name) const
{
  return Get(name).Texts;
}

Vec3f_64 Arguments::GetVector(const std::string& name) const
{
  const std::vector<Float64> reals = Require(name, 3);
  const Vec3f_64 vector(reals[0], reals[1], reals[2]);
  // Dividing by the largest component first keeps the squares from overflowing.
  return Find(name).Is == Kind::Direction
    ? Normal(vector / Max(Max(Abs(vector[0]), Abs(vector[1])), Abs(vector[2])))
    : vector;
}

std::vector<Vec3f_64> Arguments::GetPoints(const std::string& name) const
{
  const std::vector<Float64> reals = GetReals(name);
  std::vector<Vec3f_64> points;
  for (std::size_t at = 0; at + 2 < reals.size(); at += 3)
  {
    points.emplace_back(reals[at], reals[at + 1], reals[at + 2]);
  }
  return points;
}

Bounds Arguments::GetBox(const std::string& name) const
{
  return Bounds(Require(name, 6).data());
}

Sphere Arguments::GetSphere(const std::string& name) const
{
  return Sphere(GetVector(name), Require(name, 4)[3]);
}

const cont::DataSet& Arguments::GetDataSet(const std::string& name) const
{
  RequireUsage(Has(name) && Given.at(name).Data, Spell(name) + " is required.");
  return *Given.at(name).Data;
}

} // namespace vtkmlike::operations
