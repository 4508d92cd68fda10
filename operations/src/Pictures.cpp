#include <vtkmlike/operations/Pictures.h>

#include "Shared.h"
#include "Table.h"
#include "Values.h"

#include <vtkmlike/VectorAnalysis.h>
#include <vtkmlike/operations/Text.h>

#include <algorithm>

namespace vtkmlike::operations
{
namespace
{

using rendering::Style;

/// In the order of rendering::Style.
std::vector<std::string> ListStyles()
{
  return { "surface", "volume", "wireframe", "points", "outline" };
}

rendering::Color GetColor(const Arguments& given, const std::string& name)
{
  const Vec3f_32 color(given.GetVector(name));
  return { color[0], color[1], color[2] };
}

std::optional<Float64> FindReal(const Arguments& given, const std::string& name)
{
  return given.Has(name) ? std::optional(given.GetReal(name)) : std::nullopt;
}

std::optional<Vec3f_64> FindVector(const Arguments& given, const std::string& name)
{
  return given.Has(name) ? std::optional(given.GetVector(name)) : std::nullopt;
}

/// Reads the option "opacity", which is "A,A,..." or "V:A,V:A,...".
void SetOpacities(rendering::Look& look, const Arguments& given)
{
  const std::string text = given.GetText("opacity");
  std::string list = text;
  std::ranges::replace(list, ':', ',');
  const Numbers numbers = ReadNumbers(list);
  const bool hasValues = list != text;
  // The comma or colon that follows each number.
  std::string marks;
  std::ranges::copy_if(text + ",", std::back_inserter(marks),
                       [](char letter) { return letter == ':' || letter == ','; });
  bool isValid = numbers.size() >= (hasValues ? 4U : 1U);
  for (std::size_t i = 0; i < numbers.size(); ++i)
  {
    const Float64 number = numbers[i].GetNearest();
    const bool isValue = hasValues && i % 2 == 0;
    isValid = isValid && marks[i] == (isValue ? ':' : ',') &&
      (isValue ? i == 0 || number > look.OpacityAt.back() : Range(0, 1).Contains(number));
    (isValue ? look.OpacityAt : look.Opacity).push_back(number);
  }
  if (!isValid)
  {
    Refuse(given.Spell("opacity"),
           "opacities from 0 to 1, or two or more pairs VALUE:OPACITY in ascending order", text);
  }
}

void SetColors(rendering::Look& look, const Arguments& given)
{
  const std::string name = given.GetText("colormap");
  const bool isCategorical = ToLower(name) == "categorical";
  if (given.Has("colormap") && !isCategorical && !look.Colors.emplace().LoadPreset(name))
  {
    const std::set<std::string> presets = cont::ColorTable::GetPresets();
    Refuse(given.Spell("colormap"), ToLower(Join({ presets.begin(), presets.end() })) + " or categorical",
           name);
  }
  if (const std::vector<Float64> ends = given.GetReals("range"); !ends.empty())
  {
    look.Values = Range(ends[0], ends[1]);
    if (ends[0] >= ends[1] || !IsFinite(ends[1] - ends[0]))
    {
      Refuse(given.Spell("range"), "a minimum below its maximum, by a finite amount",
             WriteNumbers(given.GetNumbers("range")));
    }
  }
  if (given.Has("color"))
  {
    look.Plain = GetColor(given, "color");
  }
  for (const char* const other : { "field", "association", "component", "range", "log" })
  {
    RequireUsage(!look.Plain || look.As == Style::Volume || !given.Has(other),
                 given.Spell("color") + " excludes " + given.Spell(other) + ", except for a volume.");
  }
  RequireUsage(!isCategorical || (!given.Has("log") && !given.Has("range")),
               given.Spell("colormap") + " categorical excludes " + given.Spell("log") + " and " +
                 given.Spell("range") + ".");
  RequireUsage(!given.Has("log") || look.Values.Min > 0,
               "With " + given.Spell("log") + ", " + given.Spell("range") + " must start above 0.");
  if (isCategorical || given.Has("log"))
  {
    look.Scale = isCategorical ? rendering::ColorScale::Categories : rendering::ColorScale::Logarithmic;
  }
}

/// The fields that could colour a picture: those that vary by more than rounding, other than normals. A field
/// of one constant label, such as a threshold leaves, also counts if it is the active scalars, or if it is
/// the only such field and nothing varies.
std::vector<cont::Field> ListWorthShowing(const Subject& data)
{
  std::vector<cont::Field> varying;
  std::vector<cont::Field> labels;
  for (const cont::Field& field : ListFields(data.Piece))
  {
    if ((!field.IsPointField() && !field.IsCellField()) ||
        (CountComponents(field) == 3 &&
         (field.HasRole(cont::Field::Role::Normals) || ToLower(field.GetName()) == "normals")))
    {
      continue;
    }
    const Range values = data.GetRange(field);
    const bool isLabel = !field.GetData().IsBaseComponentType<Float32>() &&
      !field.GetData().IsBaseComponentType<Float64>() && CountComponents(field) == 1 && values.IsNonEmpty() &&
      values.Max != 0;
    if (values.Length() > 1e-6 * Max(Abs(values.Min), Abs(values.Max)) ||
        (isLabel && field.HasRole(cont::Field::Role::Scalars)))
    {
      varying.push_back(field);
    }
    else if (isLabel)
    {
      labels.push_back(field);
    }
  }
  return varying.empty() && labels.size() == 1 ? labels : varying;
}

} // namespace

const Options& GetLookOptions()
{
  static const Options options = FieldOptions(Need::PointScalars) +
    Options{
      Option("as", Kind::Word, "How to draw it: " + Join(ListStyles(), " or "))
        .Among(ListStyles())
        .ShownAs("STYLE")
        .Or("surface"),
      Option(
        "colormap", Kind::Text,
        "The colour table: sequential (the default), diverging, heat, gray, viridis, categorical and others")
        .ShownAs("NAME"),
      Option("range", Kind::Interval,
             "The values at the ends of the colour table (default: the range that is drawn)"),
      Option("log", Kind::Flag, "Spread the colours logarithmically"),
      Option("color", Kind::Color, "Use one colour, and no field").Excludes({ "colormap" }),
      Option("title", Kind::Text, "The legend's label (default: the field's name)"),
      Option("opacity", Kind::Text,
             "From 0 to 1; several are spread over the field's range, or are each given for a value")
        .ShownAs("[V:]A,..."),
      Option("edges", Kind::Flag, "Show the cells' edges on a surface"),
      Option("shading", Kind::Flag, "Draw it without lighting").OnByDefault(),
      Option("line-width", Kind::Real,
             "The width of lines and dots in pixels (default: 1/240 of the picture's shorter side)")
        .Within(0.5, 200)
        .ShownAs("PIXELS"),
      Option("step", Kind::Real, "The distance between a volume's samples (default: half a cell)")
        .Positive()
        .ShownAs("LENGTH")
    };
  return options;
}

const Options& GetPictureOptions()
{
  static const Options options{
    Option("view", Kind::Direction, "The side to look from (default: oblique, or face on to flat data)"),
    Option("up", Kind::Direction, "The direction that points up (default: z, or y when looking along z)"),
    Option("zoom", Kind::Real, "The magnification, where 1 fits the data into the picture")
      .Within(0.01, 100)
      .ShownAs("FACTOR")
      .Or("1"),
    Option("perspective", Kind::Real, "The field of view in degrees (default: a parallel projection)")
      .Within(1, 170)
      .ShownAs("DEGREES"),
    Option("camera", Kind::Segment, "Stand at one point and look at another, in perspective")
      .Excludes({ "view" }),
    Option("size", Kind::Size, "The size of the picture in pixels").Within(1, 8192).Or("1600x1200"),
    Option("samples", Kind::Word, "The samples for each pixel, which smooth the edges (default: 9)")
      .Among({ "1", "4", "9", "16" }),
    Option("background", Kind::Color, "The colour of the background, which may also be white or black")
      .Or("white"),
    Option("caption", Kind::Text, "Text to write at the top"),
    Option("outline", Kind::Flag, "Draw the box round everything"),
    Option("ticks", Kind::Flag, "Draw that box, with a scale along each axis"),
    Option("legend", Kind::Flag, "Leave out the legends").OnByDefault(),
    Option("axes", Kind::Flag, "Leave out the axes in the corner").OnByDefault()
  };
  return options;
}

rendering::Look MakeLook(const Arguments& given)
{
  given.Check();
  rendering::Look look;
  look.As = static_cast<Style>(GetWordIndex(given, "as"));
  SetColors(look, given);
  if (given.Has("title"))
  {
    look.Title = given.GetText("title");
  }
  if (given.Has("opacity"))
  {
    SetOpacities(look, given);
  }
  if (!given.GetFlag("shading"))
  {
    look.Shading = false;
  }
  look.Edges = given.GetFlag("edges");
  look.LineWidth = FindReal(given, "line-width");
  look.SampleDistance = FindReal(given, "step");
  return look;
}

rendering::RenderOptions MakeRenderOptions(const Arguments& given)
{
  given.Check();
  rendering::RenderOptions picture;
  const std::vector<Float64> size = given.GetReals("size");
  picture.Size = Id2(static_cast<Id>(size[0]), static_cast<Id>(size[1]));
  picture.View = FindVector(given, "view");
  picture.Up = FindVector(given, "up");
  RequireUsage(!picture.View || !picture.Up || Magnitude(Cross(*picture.View, *picture.Up)) > 1e-3,
               given.Spell("up") + " is along " + given.Spell("view") + ".");
  picture.Zoom = given.GetReal("zoom");
  picture.FieldOfView = FindReal(given, "perspective");
  if (const std::vector<Vec3f_64> ends = given.GetPoints("camera"); !ends.empty())
  {
    rendering::Camera& camera = picture.Camera.emplace();
    camera.SetPosition(ends[0]);
    camera.SetLookAt(ends[1]);
    RequireUsage(camera.GetPosition() != camera.GetLookAt(),
                 given.Spell("camera") + " needs two different points.");
    const bool isSteep = Abs(Normal(camera.GetLookAt() - camera.GetPosition())[2]) > 0.99;
    camera.SetViewUp(picture.Up.value_or(isSteep ? Vec3f_64(0, 1, 0) : Vec3f_64(0, 0, 1)));
    camera.SetFieldOfView(picture.FieldOfView.value_or(60));
    camera.Zoom(Log2(picture.Zoom) / 2);
  }
  if (given.Has("samples"))
  {
    picture.SamplesPerPixel = std::stoi(given.GetText("samples"));
  }
  picture.Background = GetColor(given, "background");
  picture.Caption = given.GetText("caption");
  picture.Outline = given.GetFlag("outline");
  picture.Ticks = given.GetFlag("ticks");
  picture.Legend = given.GetFlag("legend");
  picture.Axes = given.GetFlag("axes");
  return picture;
}

void ChooseColoring(rendering::Look& look, const Subject& data, const Arguments& given, Record& notes)
{
  if (look.As == Style::Outline || (look.Plain && look.As != Style::Volume))
  {
    return;
  }
  look.Field = "";
  if (data.CountPoints() == 0)
  {
    return;
  }
  FieldChoice choice(given);
  if (!choice.Name)
  {
    const std::vector<cont::Field> found = FindCandidates(ListWorthShowing(data), choice, Need::PointScalars);
    if (found.size() == 1)
    {
      choice.Name = found[0].GetName();
      choice.Association = NameAssociation(found[0]);
    }
    else if (choice.Association.empty() && !choice.Component && !look.Values.IsNonEmpty() && !look.Title &&
             look.As != Style::Volume && look.Scale == rendering::ColorScale::Automatic)
    {
      if (!found.empty())
      {
        notes.Warn("It is drawn in one colour. With " + given.Spell("field") + ", choose among " +
                   NameFields(found) + ".");
      }
      return;
    }
  }
  const cont::Field field = ChooseField(data.Piece, choice, Need::PointScalars, given);
  look.Field = field.GetName();
  look.Association = field.GetAssociation();
  look.Component = choice.Component;
  notes.Add("field", field.GetName());
  notes.Add("association", NameAssociation(field));
}

Job EstimatePicture(const cont::DataSet& input,
                    const rendering::Look& look,
                    const rendering::RenderOptions& picture)
{
  const auto pixels = static_cast<Float64>(ReduceProduct(picture.Size));
  const Float64 steps = look.As == Style::Volume ? Max(Cbrt(CountItems(input)), 200.0) / 2 : 0;
  return { .Seconds = pixels * (0.3e-6 + steps * 20e-9) + EstimateByCells(input, { 0 }, { 100 }).Seconds };
}

} // namespace vtkmlike::operations
