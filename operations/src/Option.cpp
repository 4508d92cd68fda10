#include <vtkmlike/operations/Option.h>

#include <limits>

namespace vtkmlike::operations
{
namespace
{

const char* GetUsualForm(Kind kind)
{
  switch (kind)
  {
    case Kind::Integer:
      return "N";
    case Kind::Real:
    case Kind::Number:
      return "V";
    case Kind::Numbers:
      return "V[,V...]";
    case Kind::Interval:
      return "MIN,MAX";
    case Kind::Text:
      return "TEXT";
    case Kind::Field:
      return "NAME";
    case Kind::Point:
      return "X,Y,Z";
    case Kind::Direction:
      return "AXIS|X,Y,Z";
    case Kind::Segment:
      return "X,Y,Z,X,Y,Z";
    case Kind::Box:
      return "X0,X1,Y0,Y1,Z0,Z1";
    case Kind::Sphere:
      return "X,Y,Z,RADIUS";
    case Kind::Size:
      return "WIDTHxHEIGHT";
    case Kind::Color:
      return "RRGGBB";
    case Kind::DataSet:
      return "FILE";
    default:
      return "";
  }
}

template <typename Member>
Option Change(Option option, Member Option::*member, const Member& value)
{
  option.*member = value;
  return option;
}

} // namespace

Option::Option(std::string name, Kind kind, std::string help)
  : Name(std::move(name))
  , Is(kind)
  , Help(std::move(help))
  , Form(GetUsualForm(kind))
{
  // A double holds every whole number up to 2^53.
  const Float64 greatest = kind == Kind::Integer ? 0x1p53 : std::numeric_limits<Float64>::max();
  Limits = Range(-greatest, greatest);
}

Option Option::Within(Float64 lowest, Float64 highest) const
{
  return Change(*this, &Option::Limits, Range(lowest, highest));
}

Option Option::Among(const std::vector<std::string>& words) const
{
  Option option = Change(*this, &Option::Words, words);
  for (const std::string& word : words)
  {
    option.Form.append(option.Form.empty() ? "" : "|").append(word);
  }
  return option;
}

Option Option::Or(const std::string& defaultValue) const
{
  return Change(*this, &Option::Default, defaultValue);
}

Option Option::ShownAs(const std::string& form) const
{
  return Change(*this, &Option::Form, form);
}

Option Option::Required() const
{
  return Change(*this, &Option::IsRequired, true);
}

Option Option::Repeated() const
{
  return Change(*this, &Option::IsRepeated, true);
}

Option Option::Excludes(const std::vector<std::string>& names) const
{
  Option option = *this;
  option.Excluded.insert(option.Excluded.end(), names.begin(), names.end());
  return option;
}

Option Option::Needs(const std::string& name) const
{
  Option option = *this;
  option.Needed.push_back(name);
  return option;
}

std::string SpellWithDashes(const Option& option)
{
  return (option.Is == Kind::Flag && !option.Default.empty() ? "--no-" : "--") + option.Name;
}

} // namespace vtkmlike::operations
