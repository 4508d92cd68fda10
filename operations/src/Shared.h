// The options and the steps that several operations have in common.
#pragma once

#include <vtkmlike/Particle.h>
#include <vtkmlike/operations/Work.h>

namespace vtkmlike::operations
{

using Association = cont::Field::Association;

/// The options PREFIXsphere and PREFIXbox, of which one may be given. Their help is `help` followed by
/// " a sphere" or " a box".
Options SolidOptions(const std::string& prefix, const std::string& help);
/// The options "sphere" and "box", or else "normal" and "origin" for a plane.
Options ShapeOptions(const std::string& normalHelp, const std::string& solidHelp);
/// The shape that ShapeOptions give. A plane is noted, and its origin is kept for later steps.
ImplicitFunctionGeneral MakeShape(Work& work, const Arguments& given);

/// The ShapeOptions of an operation that keeps one side of the shape.
Options RegionOptions();
/// Whether RegionOptions and the flag "invert" ask for the side on which the shape's function is negative,
/// which is inside a sphere or a box, and behind a plane.
bool KeepsNegativeSide(const Arguments& given);

/// The options "min" and "max", their check, and their values. One that is left out is infinite.
Options LimitOptions();
void VerifyLimits(const std::string& operation, const Arguments& given);
filter::ExactNumber GetLowerLimit(const Arguments& given);
filter::ExactNumber GetUpperLimit(const Arguments& given);

/// The option "name", and the step that gives its value to a filter's new field.
Options NameOption(const std::string& defaultName);
void NameOutput(Work& work, const Arguments& given, filter::Filter& filter, Association association);

/// The value of an option that has three whole numbers, or one for all axes. Throws ErrorUsage for others.
Id3 GetCounts(const Arguments& given, const std::string& name);

/// The position of a Word option's value among the words that the option lists.
std::size_t GetWordIndex(const Arguments& given, const std::string& name);

/// A particle at each point of the option "seed", numbered from 0.
std::vector<Particle> ListSeeds(const Arguments& given);

/// Removes the fields that have a role.
void RemoveFields(Work& work, cont::Field::Role role);

/// The check of an operation that works on surfaces. It throws ErrorBadValue if any cell is a solid, or with
/// `allowsMixed` only if all are.
void RefuseSolids(const Work& work, const std::string& operation, bool allowsMixed = false);

/// A field of a filter's summary, on the host.
template <typename T>
std::vector<T> ReadColumn(const cont::DataSet& summary, const std::string& name)
{
  const auto column = summary.GetField(name).GetData().AsArrayHandle<cont::ArrayHandle<T>>();
  const T* const first = column.ReadPortal().GetArray();
  return std::vector(first, first + column.GetNumberOfValues());
}

/// The Run of an operation that has no options, and makes cells.
template <typename Filter>
void ExtractBy(Work& work, const Arguments&)
{
  Filter filter;
  work.Extract(filter);
}

} // namespace vtkmlike::operations
