// The operations that cut a mesh, or keep some of its cells.
#include "Shared.h"
#include "Table.h"

#include <vtkmlike/filter/contour/ClipWithField.h>
#include <vtkmlike/filter/contour/ClipWithImplicitFunction.h>
#include <vtkmlike/filter/contour/Contour.h>
#include <vtkmlike/filter/contour/Slice.h>
#include <vtkmlike/filter/density_estimate/OtsuValue.h>
#include <vtkmlike/filter/entity_extraction/Threshold.h>

namespace vtkmlike::operations
{
namespace
{

void RunContour(Work& work, const Arguments& given)
{
  filter::contour::Contour contour;
  const cont::Field field = work.Activate(contour, Need::PointScalars);
  if (given.GetText("value") == "auto")
  {
    filter::density_estimate::OtsuValue otsu;
    otsu.SetActiveField(field.GetName(), field.GetAssociation());
    work.Data->Reduce(otsu);
    work.Keep("value", Numbers(1, otsu.GetValue()));
  }
  work.Notes.Add("values", given.GetReals("value"));
  for (const filter::ExactNumber& value : given.GetNumbers("value"))
  {
    contour.SetIsoValue(contour.GetNumberOfIsoValues(), value);
  }
  if (!given.GetFlag("fields"))
  {
    contour.SetFieldsToPass(filter::FieldSelection::Mode::None);
  }
  contour.SetStoreIsoValues(true);
  contour.SetFlipNormals(!given.GetFlag("flip"));
  if (given.GetFlag("cap"))
  {
    using filter::contour::ContourCaps;
    contour.SetCaps(given.GetFlag("flip") ? ContourCaps::Below : ContourCaps::Above);
  }
  contour.SetGenerateNormals(given.GetFlag("normals"));
  if (given.GetFlag("normals"))
  {
    contour.SetNormalArrayName(
      work.NameNewField(contour.GetNormalArrayName(), cont::Field::Association::Points));
  }
  work.Extract(contour);
}

Operation DescribeContour()
{
  return {
    .Name = "contour",
    .Summary = "Find the surface where a field has a value",
    .Details = "A volume gives triangles, and flat data give lines. The surface faces the lower values, so "
               "that of a bright object faces outwards. It has the input's fields, and the point field "
               "'normals'. The isovalues are reported as 'values'.",
    .Examples = { "chest.mha lungs.vtp --value -500", "flow.vtu shells.vtp --field pressure --value 1,2,4",
                  "head.nrrd skull.stl --value 1150 --cap", "flow.pvd shells.pvd --value 2" },
    .Accepts = FieldOptions(Need::PointScalars) +
      Options{ Option("value", Kind::Numbers, "The isovalues; auto picks one by Otsu's method")
                 .Among({ "auto" })
                 .Required()
                 .Repeated(),
               Option("normals", Kind::Flag, "Leave out the surface's normals").OnByDefault(),
               Option("fields", Kind::Flag, "Leave out the input's fields, which is faster").OnByDefault(),
               Option("flip", Kind::Flag, "Make the surface face the higher values, not the lower"),
               Option("cap", Kind::Flag, "Close the surface where it leaves the mesh") },
    .Gives = Output::Surface,
    .Estimate =
      [](const cont::DataSet& input, const Arguments& given)
    {
      const Float64 values = Max(static_cast<Float64>(given.GetNumbers("value").size()), 1.0);
      return EstimateByCells(input, { 10 * values, 0.5 }, { 80 * values, 0.5 });
    },
    .Run = RunContour
  };
}

void RunSlice(Work& work, const Arguments& given)
{
  filter::contour::Slice slice;
  slice.SetImplicitFunction(MakeShape(work, given));
  slice.SetGenerateNormals(false);
  slice.SetGenerateScalars(false);
  work.Extract(slice);
}

Operation DescribeSlice()
{
  return { .Name = "slice",
           .Summary = "Find where a plane, a sphere or a box meets a mesh",
           .Details =
             "A volume gives a surface, and a surface gives lines. Without options, the plane is normal to z "
             "and goes through the centre of the data's bounds. A plane's cut faces along its normal.",
           .Examples = { "head.nrrd middle.vtp --normal x", "flow.vtu shell.vtp --sphere 0,0,0,2.5" },
           .Accepts = ShapeOptions("The plane's normal (default: z)", "Cut along"),
           .Gives = Output::Surface,
           .Estimate = PerCell({ 10 }, { 20 }),
           .Run = RunSlice };
}

void RunClip(Work& work, const Arguments& given)
{
  if (given.Has("value"))
  {
    filter::contour::ClipWithField clip;
    work.Activate(clip, Need::PointScalars);
    work.Notes.Add("values", given.GetReals("value"));
    clip.SetClipValue(given.GetNumbers("value")[0]);
    clip.SetInvertClip(given.GetFlag("invert"));
    work.Extract(clip);
    return;
  }
  filter::contour::ClipWithImplicitFunction clip;
  clip.SetImplicitFunction(MakeShape(work, given));
  clip.SetInvertClip(KeepsNegativeSide(given));
  work.Extract(clip);
}

void VerifyClip(const Arguments& given)
{
  RequireUsage(given.Has("value") || given.Has("normal") || given.Has("sphere") || given.Has("box"),
               "clip needs " + given.Spell("value") + ", " + given.Spell("normal") + ", " +
                 given.Spell("sphere") + " or " + given.Spell("box") + ".");
}

Operation DescribeClip()
{
  Options options{ Option("value", Kind::Number, "Keep the part where the field is at least this") };
  for (const Option& option : FieldOptions(Need::PointScalars))
  {
    options.push_back(option.Needs("value"));
  }
  for (const Option& option : RegionOptions())
  {
    options.push_back(option.Excludes({ "value" }));
  }
  options.emplace_back("invert", Kind::Flag, "Keep the other part");
  return { .Name = "clip",
           .Summary = "Cut away part of a mesh, by a field or a shape",
           .Details =
             "It keeps the part where the field is at least --value, or the side of the plane that --normal "
             "points to, or the inside of the --sphere or --box. One of those four is needed. --invert keeps "
             "the other part, which for a value or a plane is the part that PyVista keeps by default. Cells "
             "that the boundary crosses are cut, so a clip of a volume still has solid cells.",
           .Examples = { "head.nrrd bone.vtu --value 1150", "skin.vtp half.vtp --normal -y" },
           .Accepts = options,
           .Verify = VerifyClip,
           .Estimate = PerCell({ 80, 10 }, { 80, 0.5 }),
           .Run = RunClip };
}

void RunThreshold(Work& work, const Arguments& given)
{
  filter::entity_extraction::Threshold threshold;
  work.Activate(threshold, Need::Scalars);
  threshold.SetThresholdBetween(GetLowerLimit(given), GetUpperLimit(given));
  threshold.SetAllInRange(given.GetFlag("all-points"));
  threshold.SetInvert(given.GetFlag("invert"));
  work.Extract(threshold);
  work.DropUnusedPoints();
}

Operation DescribeThreshold()
{
  return {
    .Name = "threshold",
    .Summary = "Keep the whole cells whose values are in a range",
    .Details =
      "It needs --min, --max or both, and the range includes its ends. With a point field, a cell is kept if "
      "any of its points is in range. No cell is cut, and the points that no kept cell uses are dropped.",
    .Examples = { "head.nrrd bone.vtu --min 1150", "flow.vtu slow.vtu --field velocity --max 0.1" },
    .Accepts = FieldOptions(Need::Scalars) + LimitOptions() +
      Options{
        Option("all-points", Kind::Flag, "Keep a cell only if all its points are in range, not just one"),
        Option("invert", Kind::Flag, "Keep the other cells") },
    .Verify = [](const Arguments& given) { VerifyLimits("threshold", given); },
    .Estimate = PerCell({ 30, 10 }, { 40, 0.5 }),
    .Run = RunThreshold
  };
}

} // namespace

void DescribeCuts(Table& table)
{
  for (const auto describe : { DescribeContour, DescribeSlice, DescribeClip, DescribeThreshold })
  {
    table.push_back(describe());
  }
}

} // namespace vtkmlike::operations
