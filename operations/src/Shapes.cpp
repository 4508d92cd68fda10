// The options that give a plane, a sphere or a box.
#include "Table.h"

namespace vtkmlike::operations
{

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

} // namespace vtkmlike::operations
