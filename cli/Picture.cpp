#include "Picture.h"

#include "Facts.h"
#include "Fields.h"
#include "Text.h"
#include "render/Font.h"
#include "render/Render.h"

namespace vtkmlike::cli
{
namespace
{

/// Whether a field would show anything. One that varies only by rounding does not.
bool IsWorthShowing(const cont::DataSet& data, const cont::Field& field)
{
  const Range values = FindRange(data, field);
  return !render::IsNormals(field) && values.Length() > 1e-6 * Max(Abs(values.Min), Abs(values.Max));
}

/// Unless the options ask for colours, it is no error that there is not just one field to take them from.
std::optional<cont::Field> ChooseColoring(const cont::DataSet& data, const Options& options, Report& report)
{
  if (options.IsPlain)
  {
    return std::nullopt;
  }
  FieldChoice choice = options.Field;
  if (!choice.Name)
  {
    std::vector<cont::Field> fields = ListFields(data);
    std::erase_if(fields, [&](const cont::Field& field) { return !IsWorthShowing(data, field); });
    const std::vector<cont::Field> found = FindCandidates(fields, choice, Need::PointScalars);
    if (found.size() == 1)
    {
      choice.Name = found[0].GetName();
      choice.Association = NameAssociation(found[0]);
    }
    else if (choice.Association.empty() && !choice.Component && !options.Picture.Colored.IsNonEmpty() &&
             !options.Picture.Title)
    {
      if (!found.empty())
      {
        report.Warnings.push_back("It is drawn in one colour. With --field, choose among " +
                                  NameFields(found) + ".");
      }
      return std::nullopt;
    }
  }
  return ChooseField(data, choice, Need::PointScalars, report);
}

std::string MakeTitle(const cont::Field& field, const FieldChoice& choice)
{
  if (CountComponents(field) == 1)
  {
    return field.GetName();
  }
  return field.GetName() +
    (choice.Component ? " [" + std::to_string(*choice.Component) + "]" : " (magnitude)");
}

} // namespace

render::Image DrawPicture(const cont::DataSet& data, const Options& options, Report& report)
{
  render::Settings settings = options.Picture;
  std::optional<cont::Field> scalars;
  if (const std::optional<cont::Field> field = ChooseColoring(data, options, report))
  {
    auto subject = std::make_unique<Subject>(data);
    scalars = ToScalars(subject, *field, options.Field);
    settings.Title = settings.Title.value_or(MakeTitle(*field, options.Field));
    if (!settings.NoLegend && !render::Lettering(*settings.Title).IsComplete())
    {
      report.Warnings.push_back("The legend's font lacks letters of " + Quote(*settings.Title) +
                                ". Give another --title.");
    }
  }

  render::Rendering result = render::Render(render::MakeScene(data, scalars), settings);
  report.Add("width", settings.Size[0]);
  report.Add("height", settings.Size[1]);
  report.AddVector("view", result.View);
  report.AddVector("up", result.Up);
  if (result.Colored.IsNonEmpty())
  {
    report.Add("range", std::vector{ result.Colored.Min, result.Colored.Max });
  }
  return std::move(result.Picture);
}

} // namespace vtkmlike::cli
