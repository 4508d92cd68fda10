#include "Picture.h"

#include "Devices.h"
#include "Fields.h"
#include "Source.h"
#include "Stages.h"
#include "Text.h"

#include <vtkmlike/io/Files.h>

namespace vtkmlike::cli
{
namespace
{

using rendering::Style;

/// What one layer shows in one frame.
struct Shot
{
  std::shared_ptr<const Source> From;
  Id Step = 0;

  bool operator==(const Shot&) const = default;
};

/// One layer: a shot for each frame, or one for all.
struct Track
{
  std::vector<Shot> Shots;
  FieldChoice Field;
  rendering::Look Shown;
  bool IsFieldChosen = false;
  /// The one that was read last.
  Shot Loaded{};
  std::unique_ptr<Subject> Data{};
};

/// Empty unless the shots are several steps of one series.
std::vector<Float64> TimesOf(const Track& track)
{
  const bool isOneSeries = track.Shots.size() > 1 && track.Shots.front().From == track.Shots.back().From;
  return isOneSeries ? track.Shots[0].From->GetTimes() : std::vector<Float64>();
}

/// The first track that has several shots gives the frames. If it is a series, any other series follows its
/// times.
const Track& AlignTracks(std::vector<Track>& tracks, Report& report)
{
  const auto moving = std::ranges::find_if(tracks, [](const Track& track) { return track.Shots.size() > 1; });
  const Track& leader = moving != tracks.end() ? *moving : tracks[0];
  const std::vector<Float64> times = TimesOf(leader);
  for (Track& track : tracks)
  {
    const std::shared_ptr<const Source> source = track.Shots[0].From;
    if (!times.empty() && !TimesOf(track).empty())
    {
      track.Shots.clear();
      for (const Float64 time : times)
      {
        track.Shots.push_back({ source, source->FindStep(time, report) });
      }
    }
    if (track.Shots.size() > 1 && track.Shots.size() != leader.Shots.size())
    {
      throw io::ErrorIO(source->GetPath() + ": this layer has " + std::to_string(track.Shots.size()) +
                        " frames, but an earlier one has " + std::to_string(leader.Shots.size()) + ".");
    }
  }
  return leader;
}

std::vector<Track> ListTracks(const Options& options, Report& report)
{
  std::vector<Track> tracks;
  bool hasSeries = false;
  for (const InputChoice& input : options.Inputs)
  {
    for (std::size_t i = 0; i < input.Paths.size(); ++i)
    {
      if (i == 0 || !options.IsSeries)
      {
        tracks.push_back({ {}, input.Field, input.Shown });
      }
      const auto source = std::make_shared<const Source>(input.Paths[i], input.Blocks, options.Time, report);
      hasSeries = hasSeries || source->GetTime(0);
      for (const Id step : source->GetSteps())
      {
        tracks.back().Shots.push_back({ source, step });
      }
    }
  }
  if (options.Time && !hasSeries)
  {
    RefuseTime(options.Input);
  }
  return tracks;
}

std::vector<std::string> NumberFrames(const std::string& output, std::size_t frames)
{
  std::vector<std::string> paths(frames, output);
  const std::size_t digits = Max(std::to_string(frames - 1).size(), std::size_t{ 4 });
  for (std::size_t frame = 0; frame < frames; ++frame)
  {
    const std::string number = std::to_string(frame);
    paths[frame].insert(output.rfind('.'),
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
void SettleField(Track& track, bool hasFrames, Report& report)
{
  rendering::Look& look = track.Shown;
  if (track.IsFieldChosen || look.As == Style::Outline || (look.Plain && look.As != Style::Volume))
  {
    return;
  }
  Report own;
  const bool isBlank = track.Data->CountPoints() == 0;
  const std::optional<cont::Field> field = isBlank ? std::nullopt : ChooseColoring(track, own);
  track.IsFieldChosen = field || !hasFrames || !own.Warnings.empty();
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

void DrawPictures(const Options& options, Report& report, const Subject& ranks)
{
  std::vector<Track> tracks;
  const Track* leader = nullptr;
  ranks.Together(
    [&]
    {
      tracks = ListTracks(options, report);
      leader = &AlignTracks(tracks, report);
    });
  const bool hasFrames = options.IsSeries || leader->Shots.size() > 1;
  const std::vector<std::string> outputs =
    hasFrames ? NumberFrames(options.Output, leader->Shots.size()) : std::vector(1, options.Output);
  std::vector<std::string> inputs;
  for (const InputChoice& input : options.Inputs)
  {
    std::ranges::copy(input.Paths, std::back_inserter(inputs));
  }

  const auto load = [&](Id frame, const std::function<void(double)>& progress)
  {
    for (Track& track : tracks)
    {
      if (const Shot& shot = track.Shots[track.Shots.size() > 1 ? static_cast<std::size_t>(frame) : 0];
          shot != track.Loaded)
      {
        track.Data.reset();
        std::optional<io::BlockReader> blocks;
        ranks.Together([&] { blocks = shot.From->Open(shot.Step, report); });
        track.Data = ranks.Read(*blocks, report.BeginRead(shot.From->GetPath(), shot.Step, progress));
        track.Loaded = shot;
      }
    }
  };
  RunStage("read", report, [&](ProgressBar& bar) { load(0, [&](double done) { bar.SetFraction(done); }); });
  report.Add("input", options.Input);
  if (inputs.size() > 1)
  {
    report.Add("inputs", inputs);
  }
  if (const std::vector<Float64> times = TimesOf(*leader); !times.empty())
  {
    report.Add("times", times);
  }
  else if (const Shot& shot = leader->Shots[0]; !hasFrames && shot.From->GetTime(shot.Step))
  {
    report.Add("time", *shot.From->GetTime(shot.Step));
  }
  ranks.Together(
    [&]
    {
      io::RequireInputsSpared(inputs, outputs);
      ReconsiderDevice(tracks[0].Data->Piece, std::ssize(outputs), options, report);
    });

  const auto source = [&](Id frame)
  {
    load(frame, {});
    std::vector<SubjectLayer> layers;
    for (Track& track : tracks)
    {
      NameInErrors(inputs.size() > 1 ? track.Loaded.From->GetPath() : "", options,
                   [&] { SettleField(track, hasFrames, report); });
      layers.push_back({ track.Data.get(), track.Shown });
    }
    return layers;
  };
  rendering::Picture last;
  const auto save = [&](std::size_t frame) { ranks.IsFirst() ? last.SaveAs(outputs[frame]) : void(); };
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
                 [&] { ranks.Draw(std::ssize(outputs), source, sink, options.Picture); });
  };
  RunStage(options.ActionName, report, draw);
  ReportPicture(last, report);
  RunStage("write", report, [&](ProgressBar&) { ranks.Together([&] { save(outputs.size() - 1); }); });
  report.Add("output", outputs[0]);
  if (hasFrames)
  {
    report.Add("outputs", outputs);
  }
}

} // namespace vtkmlike::cli
