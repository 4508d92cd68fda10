#include "Picture.h"

#include "Devices.h"
#include "Fields.h"
#include "Stages.h"
#include "Text.h"

#include <vtkmlike/io/Files.h>

namespace vtkmlike::cli
{
namespace
{

using rendering::Style;

/// One layer: a file for each frame, or one for all.
struct Track
{
  std::vector<std::string> Paths;
  FieldChoice Field;
  rendering::Look Shown;
  bool IsFieldChosen = false;
  /// The file that was read last.
  std::string Path{};
  std::unique_ptr<Subject> Data{};
};

std::vector<Track> ListTracks(const Options& options)
{
  std::vector<Track> tracks;
  for (const InputChoice& input : options.Inputs)
  {
    for (std::size_t i = 0; i < (options.IsSeries ? 1 : input.Paths.size()); ++i)
    {
      tracks.push_back(
        { options.IsSeries ? input.Paths : std::vector(1, input.Paths[i]), input.Field, input.Shown });
    }
  }
  return tracks;
}

std::vector<std::string> ListOutputs(const Options& options)
{
  std::vector<std::string> paths(options.IsSeries ? options.Inputs[0].Paths.size() : 1, options.Output);
  const std::size_t digits = Max(std::to_string(paths.size() - 1).size(), std::size_t{ 4 });
  for (std::size_t frame = 0; options.IsSeries && frame < paths.size(); ++frame)
  {
    const std::string number = std::to_string(frame);
    paths[frame].insert(options.Output.rfind('.'),
                        std::string(1, '_').append(digits - number.size(), '0').append(number));
  }
  return paths;
}

/// The fields that would show anything. One that varies only by rounding does not; but one label does, such
/// as a threshold leaves, if it is the active scalars or nothing else varies.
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
    const Range values = data.GetFiniteRange(field);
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

/// Unless the options ask for colours, it is no error that there is not just one field to take them from.
std::optional<cont::Field> ChooseColoring(const Track& track, Report& report)
{
  const rendering::Look& look = track.Shown;
  FieldChoice choice = track.Field;
  if (!choice.Name)
  {
    const std::vector<cont::Field> found =
      FindCandidates(ListWorthShowing(*track.Data), choice, Need::PointScalars);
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
        report.Warnings.push_back("It is drawn in one colour. With --field, choose among " +
                                  NameFields(found) + ".");
      }
      return std::nullopt;
    }
  }
  return ChooseField(track.Data->Piece, choice, Need::PointScalars, report);
}

/// The first frame that has a field to show decides for all. Until then the library tallies the usual one.
void SettleField(Track& track, const Options& options, Report& report)
{
  rendering::Look& look = track.Shown;
  if (track.IsFieldChosen || look.As == Style::Outline || (look.Plain && look.As != Style::Volume))
  {
    return;
  }
  Report own;
  const bool isBlank = track.Data->CountPoints() == 0;
  const std::optional<cont::Field> field = isBlank ? std::nullopt : ChooseColoring(track, own);
  track.IsFieldChosen = field || !options.IsSeries || !own.Warnings.empty();
  if (track.IsFieldChosen)
  {
    look.Field = field ? field->GetName() : "";
    look.Association = field ? field->GetAssociation() : cont::Field::Association::Any;
    look.Component = track.Field.Component;
  }
  std::ranges::copy(own.Warnings, std::back_inserter(report.Warnings));
  const auto isField = [](const auto& entry) { return entry.first == "field"; };
  if (std::ranges::none_of(report.Entries, isField))
  {
    std::ranges::copy(own.Entries, std::back_inserter(report.Entries));
  }
}

void ReportPicture(const rendering::Picture& picture, Report& report)
{
  report.Add("width", picture.Size[0]);
  report.Add("height", picture.Size[1]);
  report.AddVector("view", picture.View);
  report.AddVector("up", picture.Up);
  if (const auto range = std::ranges::find_if(picture.Ranges, &Range::IsNonEmpty);
      range != picture.Ranges.end())
  {
    report.Add("range", std::vector{ range->Min, range->Max });
  }
  std::ranges::copy(picture.Warnings, std::back_inserter(report.Warnings));
}

} // namespace

void DrawPictures(const Options& options, Report& report, const Reader& read)
{
  std::vector<Track> tracks = ListTracks(options);
  const std::vector<std::string> outputs = ListOutputs(options);
  std::vector<std::string> inputs;
  std::ranges::for_each(
    tracks, [&](const Track& track) { std::ranges::copy(track.Paths, std::back_inserter(inputs)); });

  // A series reads each file twice.
  const auto warn = [&](const std::string& message)
  {
    if (std::ranges::find(report.Warnings, message) == report.Warnings.end())
    {
      report.Warnings.push_back(message);
    }
  };
  const auto load = [&](Id frame, const std::function<void(double)>& progress)
  {
    for (Track& track : tracks)
    {
      if (const std::string& path = track.Paths[track.Paths.size() > 1 ? static_cast<std::size_t>(frame) : 0];
          path != track.Path)
      {
        track.Data.reset();
        track.Data = read(path, { warn, progress });
        track.Path = path;
      }
    }
  };
  RunStage("read", report, [&](ProgressBar& bar) { load(0, [&](double done) { bar.SetFraction(done); }); });
  report.Add("input", options.Input);
  if (inputs.size() > 1)
  {
    report.Add("inputs", inputs);
  }
  // The tracks' data come and go; this one stands for the ranks.
  const std::unique_ptr<Subject> ranks = tracks[0].Data->MakeBlank();
  ranks->Together(
    [&]
    {
      for (const std::string& output : outputs)
      {
        std::ranges::for_each(inputs,
                              [&](const std::string& input) { io::RequireInputSpared(input, output); });
      }
      ReconsiderDevice(tracks[0].Data->Piece, options, report);
    });

  const auto source = [&](Id frame)
  {
    load(frame, {});
    std::vector<SubjectLayer> layers;
    for (Track& track : tracks)
    {
      NameInErrors(inputs.size() > 1 ? track.Path : "", options,
                   [&] { SettleField(track, options, report); });
      layers.push_back({ track.Data.get(), track.Shown });
    }
    return layers;
  };
  rendering::Picture last;
  const auto save = [&](std::size_t frame) { ranks->IsFirst() ? last.SaveAs(outputs[frame]) : void(); };
  const auto draw = [&](ProgressBar& bar)
  {
    const auto sink = [&](Id frame, const rendering::Picture& picture)
    {
      if (picture.IsEmpty)
      {
        throw std::runtime_error("there is nothing to draw: no point, line or face that is finite, and "
                                 "neither hidden nor a duplicate.");
      }
      last = picture;
      if (frame + 1 < std::ssize(outputs))
      {
        save(static_cast<std::size_t>(frame));
        bar.SetFraction(static_cast<double>(frame + 1) / static_cast<double>(outputs.size()));
      }
    };
    NameInErrors(inputs.size() > 1 ? "" : options.Input, options,
                 [&] { ranks->Draw(std::ssize(outputs), source, sink, options.Picture); });
  };
  RunStage(options.ActionName, report, draw);
  ReportPicture(last, report);
  RunStage("write", report, [&](ProgressBar&) { ranks->Together([&] { save(outputs.size() - 1); }); });
  report.Add("output", outputs[0]);
  if (options.IsSeries)
  {
    report.Add("outputs", outputs);
  }
}

} // namespace vtkmlike::cli
