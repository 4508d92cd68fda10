// The table of operations, from which generate.py writes the methods, and the one call that runs them.
#include "Options.h"

#include <vtkmlike/operations/Pictures.h>
#include <vtkmlike/operations/Text.h>

#include <algorithm>

namespace vtkmlike::python
{
namespace
{

using operations::Operation;
using operations::Option;

std::string SpellAsKeyword(const Option& option)
{
  // Python reserves "as", so such an option is called by what stands for its value.
  std::string name = option.Name == "as" ? operations::ToLower(option.Form) : option.Name;
  std::ranges::replace(name, '-', '_');
  return name;
}

filter::ExactNumber ToExactNumber(nb::handle number)
{
  if (nb::isinstance<nb::int_>(number))
  {
    if (Int64 whole = 0; nb::try_cast(number, whole))
    {
      return whole;
    }
    if (UInt64 whole = 0; nb::try_cast(number, whole))
    {
      return whole;
    }
  }
  return static_cast<Float64>(nb::float_(number));
}

nb::dict ToDictionary(const operations::Figures& figures)
{
  nb::dict dictionary;
  for (const operations::Figure& figure : figures)
  {
    const auto convert = []<typename Content>(const Content& content) -> nb::object
    {
      if constexpr (std::is_same_v<Content, operations::Figures>)
      {
        return ToDictionary(content);
      }
      else
      {
        return nb::cast(content);
      }
    };
    dictionary[nb::cast(figure.Key)] = std::visit(convert, figure.Is);
  }
  return dictionary;
}

/// Filters that move points keep the old ones as further coordinates, which Python has no name for.
DataSet WithOneCoordinateSystem(DataSet data)
{
  while (data.GetNumberOfCoordinateSystems() > 1)
  {
    const std::string name = data.GetCoordinateSystemName(1);
    data.RemoveField(name, Field::Association::Points);
  }
  return data;
}

/// For an operation on a series, `read(step)` gives the data set at each of the times.
nb::tuple RunOperation(const Place& place,
                       const nb::list& warnings,
                       const std::string& name,
                       const DataSet& input,
                       const nb::dict& options,
                       const std::vector<Float64>& times,
                       const nb::object& read)
{
  const Operation& operation = operations::GetOperation(name);
  operations::Arguments given = ToArguments(operation.Accepts, options);
  const auto toSubject = [&](const DataSet& data)
  {
    ForgetHostCopies(place, data);
    return std::make_shared<const operations::Subject>(data);
  };
  operations::Series steps;
  steps.Times = times;
  steps.Read = [&](Id step)
  {
    DataSet data;
    {
      const WithPython locked;
      data = nb::cast<DataSet>(read(step));
    }
    return toSubject(data);
  };

  operations::Record notes;
  DataSet result;
  {
    const Call call(place);
    for (const Option& option : operation.Accepts)
    {
      if (option.Is == operations::Kind::DataSet && given.Has(option.Name))
      {
        ForgetHostCopies(place, given.GetDataSet(option.Name));
      }
    }
    result = WithOneCoordinateSystem(
      operation.Execute(toSubject(input), given, notes, times.empty() ? nullptr : &steps)->Piece);
  }
  warnings.attr("extend")(notes.GetWarnings());
  return nb::make_tuple(std::move(result), ToDictionary(notes.GetFigures()));
}

const char* NameKind(operations::Kind kind)
{
  using enum operations::Kind;
  switch (kind)
  {
    case Flag:
      return "flag";
    case Integer:
      return "integer";
    case Real:
    case Number:
      return "number";
    case Word:
    case Text:
    case Field:
      return "text";
    case DataSet:
      return "data set";
    case Point:
      return "point";
    case Direction:
    case Color:
      return "numbers or text";
    case Numbers:
      return "number or numbers";
    default:
      return "numbers";
  }
}

const char* NameOutput(operations::Output output)
{
  using enum operations::Output;
  if (output == Figures || output == Row)
  {
    return "figures";
  }
  if (output == Surface || output == Lines)
  {
    return "surface";
  }
  return output == Samples ? "samples" : "mesh";
}

nb::list DescribeOptions(const operations::Options& options)
{
  nb::list described;
  for (const Option& option : options)
  {
    described.append(nb::make_tuple(option.Name, SpellAsKeyword(option), NameKind(option.Is), option.Help,
                                    option.Form, option.Default, option.Words, option.IsRequired,
                                    option.IsRepeated));
  }
  return described;
}

/// For each operation: its name, its text in paragraphs, whether it takes a series, what it gives, and its
/// options.
nb::list DescribeOperations()
{
  nb::list described;
  for (const Operation& operation : operations::GetOperations())
  {
    described.append(nb::make_tuple(operation.Name, operation.Summary + ".\n\n" + operation.Details,
                                    operation.Takes == operations::Input::Series, NameOutput(operation.Gives),
                                    DescribeOptions(operation.Accepts)));
  }
  return described;
}

} // namespace

operations::Arguments ToArguments(const operations::Options& options, const nb::dict& given)
{
  operations::Arguments arguments(options, SpellAsKeyword);
  for (const auto& [key, value] : given)
  {
    const auto name = nb::cast<std::string>(key);
    if (nb::isinstance<nb::bool_>(value))
    {
      arguments.Set(name, nb::cast<bool>(value));
    }
    else if (nb::isinstance<DataSet>(value))
    {
      arguments.Set(name, nb::cast<DataSet>(value));
    }
    else if (nb::len(value) > 0 && nb::isinstance<nb::str>(value[0]))
    {
      for (const nb::handle text : value)
      {
        arguments.Add(name, nb::cast<std::string>(text));
      }
    }
    else
    {
      operations::Numbers numbers;
      for (const nb::handle number : value)
      {
        numbers.push_back(ToExactNumber(number));
      }
      arguments.Set(name, numbers);
    }
  }
  return arguments;
}

void BindFilters(nb::module_& scope)
{
  scope.def("run", &RunOperation);
  scope.def("describe_operations", &DescribeOperations);
  scope.def("describe_look", [] { return DescribeOptions(operations::GetLookOptions()); });
  scope.def("describe_picture", [] { return DescribeOptions(operations::GetPictureOptions()); });
}

} // namespace vtkmlike::python
