#include "Shared.h"

#include <vtkmlike/cont/CellSetExplicit.h>
#include <vtkmlike/cont/ErrorBadValue.h>
#include <vtkmlike/cont/internal/FieldAccess.h>

#include <algorithm>

namespace vtkmlike::operations
{
namespace
{

/// The lowest and the highest number among the shapes of the cells. It is empty if there are no cells.
Range FindShapeRange(const cont::CellSet& cells)
{
  const cont::internal::CellData& data = cells.GetData();
  if (cells.GetNumberOfCells() == 0)
  {
    return {};
  }
  if (data.Layout != cont::internal::CellData::Kind::Explicit)
  {
    return Range(data.Shape, data.Shape);
  }
  const cont::CellSet listed = data.IsSelected ? cont::internal::ToExplicit(cells) : cells;
  cont::internal::Step launch(cont::internal::ResolveLibraryDevice(cont::DeviceAdapterTagAny{}), "Range");
  return cont::internal::ComputeRanges(launch, listed.GetData().Shapes, true).at(0);
}

} // namespace

Options SolidOptions(const std::string& prefix, const std::string& help)
{
  return { Option(prefix + "sphere", Kind::Sphere, help + " a sphere"),
           Option(prefix + "box", Kind::Box, help + " a box").Excludes({ prefix + "sphere" }) };
}

Options ShapeOptions(const std::string& normalHelp, const std::string& solidHelp)
{
  Options options{ Option("normal", Kind::Direction, normalHelp),
                   Option("origin", Kind::Point, "A point of the plane (default: the data's centre)") };
  for (const Option& solid : SolidOptions("", solidHelp))
  {
    options.push_back(solid.Excludes({ "normal", "origin" }));
  }
  return options;
}

ImplicitFunctionGeneral MakeShape(Work& work, const Arguments& given)
{
  if (given.Has("sphere"))
  {
    return given.GetSphere("sphere");
  }
  if (given.Has("box"))
  {
    return Box(given.GetBox("box"));
  }
  const Vec3f_64 origin = given.Has("origin") ? given.GetVector("origin") : work.Data->GetBounds().Center();
  const Vec3f_64 normal = given.Has("normal") ? given.GetVector("normal") : Vec3f_64(0, 0, 1);
  // Empty data have no centre, so a later step chooses.
  if (IsFinite(origin[0]) && IsFinite(origin[1]) && IsFinite(origin[2]))
  {
    work.Keep("origin", Numbers{ origin[0], origin[1], origin[2] });
  }
  work.Notes.AddVector("origin", origin);
  work.Notes.AddVector("normal", normal);
  return Plane(origin, normal);
}

Options RegionOptions()
{
  return ShapeOptions("Keep the side of a plane that this normal points to", "Keep the inside of");
}

bool KeepsNegativeSide(const Arguments& given)
{
  return given.GetFlag("invert") != (given.Has("sphere") || given.Has("box"));
}

Options LimitOptions()
{
  return { Option("min", Kind::Number, "The lowest value to keep (default: no limit)"),
           Option("max", Kind::Number, "The highest value to keep (default: no limit)") };
}

void VerifyLimits(const std::string& operation, const Arguments& given)
{
  RequireUsage(given.Has("min") || given.Has("max"),
               operation + " needs " + given.Spell("min") + ", " + given.Spell("max") + " or both.");
  RequireUsage(!(GetUpperLimit(given) < GetLowerLimit(given)),
               given.Spell("min") + " is above " + given.Spell("max") + ".");
}

filter::ExactNumber GetLowerLimit(const Arguments& given)
{
  return given.Has("min") ? given.GetNumbers("min")[0] : NegativeInfinity64();
}

filter::ExactNumber GetUpperLimit(const Arguments& given)
{
  return given.Has("max") ? given.GetNumbers("max")[0] : Infinity64();
}

Options NameOption(const std::string& defaultName)
{
  return { Option("name", Kind::Text, "The new field's name").ShownAs("NAME").Or(defaultName) };
}

void NameOutput(Work& work, const Arguments& given, filter::Filter& filter, Association association)
{
  RequireUsage(!given.GetText("name").empty(), given.Spell("name") + " is empty.");
  filter.SetOutputFieldName(work.NameNewField(given.GetText("name"), association));
}

Id3 GetCounts(const Arguments& given, const std::string& name)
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

std::size_t GetWordIndex(const Arguments& given, const std::string& name)
{
  const std::vector<std::string>& words = std::ranges::find(given.GetOptions(), name, &Option::Name)->Words;
  return static_cast<std::size_t>(std::ranges::find(words, given.GetText(name)) - words.begin());
}

std::vector<Particle> ListSeeds(const Arguments& given)
{
  std::vector<Particle> seeds;
  for (const Vec3f_64& place : given.GetPoints("seed"))
  {
    seeds.emplace_back(place, std::ssize(seeds));
  }
  return seeds;
}

void RemoveFields(Work& work, cont::Field::Role role)
{
  cont::DataSet piece = work.GetPiece();
  for (const cont::Field& field : ListFields(piece))
  {
    if (field.HasRole(role))
    {
      piece.RemoveField(field.GetName(), field.GetAssociation());
    }
  }
  work.Data = work.Data->WithFields(piece);
}

void RefuseSolids(const Work& work, const std::string& operation, bool allowsMixed)
{
  Range own;
  work.Data->Together([&] { own = FindShapeRange(work.GetPiece().GetCellSet()); });
  const Range shapes = work.Data->Unite(own);
  // The shapes of solids have the highest numbers, from the tetrahedron's on.
  if (shapes.IsNonEmpty() && (allowsMixed ? shapes.Min : shapes.Max) >= static_cast<int>(CELL_SHAPE_TETRA))
  {
    throw cont::ErrorBadValue(operation +
                              " needs a surface, but the input has solid cells. First take their "
                              "outer faces with `surface`, or an isosurface with `contour`.");
  }
}

} // namespace vtkmlike::operations
