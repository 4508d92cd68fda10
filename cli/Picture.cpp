// The subcommand `render`: it reads the layers of each frame, draws them and writes the pictures.
#include "Devices.h"
#include "Run.h"
#include "Source.h"
#include "Stages.h"

#include <vtkmlike/io/Files.h>

namespace vtkmlike::cli
{
namespace
{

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
  const Arguments* Given;
  rendering::Look Shown;
  bool IsFieldChosen = false;
  /// The shot that was read last, and its data.
  Shot Loaded{};
  SubjectPointer Data{};
};

/// Empty unless the shots are several steps of one series.
std::vector<Float64> TimesOf(const Track& track)
{
  const bool isOneSeries = track.Shots.size() > 1 && track.Shots.front().From == track.Shots.back().From;
  return isOneSeries ? track.Shots[0].From->GetTimes() : std::vector<Float64>();
}

/// Returns the first track that has several shots, which gives the frames. If it is a series, every other
/// series gets its nearest step for each of those times.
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

std::vector<Track> ListTracks(const Request& request, Report& report)
{
  std::vector<Track> tracks;
  bool hasSeries = false;
  for (const LayerRequest& input : request.Layers)
  {
    for (std::size_t i = 0; i < input.Paths.size(); ++i)
    {
      if (i == 0 || !request.AreFrames)
      {
        tracks.push_back({ {}, &input.Given, input.Shown });
      }
      const auto source = std::make_shared<const Source>(input.Paths[i], input.Blocks, request.Time, report);
      hasSeries = hasSeries || source->GetTime(0);
      for (const Id step : source->GetSteps())
      {
        tracks.back().Shots.push_back({ source, step });
      }
    }
  }
  if (request.Time && !hasSeries)
  {
    RefuseSingleFile(request.InputPath, "--time");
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

/// Chooses the field that colours a track, at the first frame that has one to show. For earlier frames the
/// look names no field, so the renderer takes its default one.
void SettleField(Track& track, bool hasFrames, Report& report)
{
  if (track.IsFieldChosen)
  {
    return;
  }
  Record notes;
  rendering::Look look = track.Shown;
  ChooseColoring(look, *track.Data, *track.Given, notes);
  track.IsFieldChosen = look.Field != "" || !hasFrames || !notes.GetWarnings().empty();
  if (track.IsFieldChosen)
  {
    track.Shown = look;
  }
  std::ranges::for_each(notes.GetWarnings(), [&](const std::string& message) { report.Warn(message); });
  if (report.Find("field") == nullptr)
  {
    std::ranges::for_each(notes.GetFigures(), [&](const Figure& figure) { report.Add(figure); });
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
  std::ranges::for_each(picture.Warnings, [&](const std::string& message) { report.Warn(message); });
}

} // namespace

void DrawPictures(const Request& request, Report& report, const Processes& processes)
{
  std::vector<Track> tracks;
  const Track* leader = nullptr;
  processes.Together(
    [&]
    {
      tracks = ListTracks(request, report);
      leader = &AlignTracks(tracks, report);
    });
  const bool hasFrames = request.AreFrames || leader->Shots.size() > 1;
  const std::vector<std::string> outputs =
    hasFrames ? NumberFrames(request.OutputPath, leader->Shots.size()) : std::vector(1, request.OutputPath);
  std::vector<std::string> inputs;
  for (const LayerRequest& input : request.Layers)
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
        processes.Together([&] { blocks = shot.From->Open(shot.Step, report); });
        track.Data = processes.Read(*blocks, report.BeginRead(shot.From->GetPath(), shot.Step, progress));
        track.Loaded = shot;
      }
    }
  };
  RunStage("read", report, [&](ProgressBar& bar) { load(0, [&](double done) { bar.SetFraction(done); }); });
  report.Add("input", request.InputPath);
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
  processes.Together(
    [&]
    {
      io::RequireInputsSpared(inputs, outputs);
      const cont::DataSet& first = tracks[0].Data->Piece;
      ReconsiderDevice(first, EstimatePicture(first, tracks[0].Shown, request.Picture), std::ssize(outputs),
                       request, report);
    });

  const auto source = [&](Id frame)
  {
    load(frame, {});
    std::vector<SubjectLayer> layers;
    for (Track& track : tracks)
    {
      NameInErrors(inputs.size() > 1 ? track.Loaded.From->GetPath() : "", request,
                   [&] { SettleField(track, hasFrames, report); });
      layers.push_back({ track.Data, track.Shown });
    }
    return layers;
  };
  rendering::Picture last;
  const auto save = [&](std::size_t frame)
  {
    if (processes.IsFirst())
    {
      last.SaveAs(outputs[frame]);
    }
  };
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
    NameInErrors(inputs.size() > 1 ? "" : request.InputPath, request,
                 [&] { processes.Draw(std::ssize(outputs), source, sink, request.Picture); });
  };
  RunStage(request.Name, report, draw);
  ReportPicture(last, report);
  RunStage("write", report, [&](ProgressBar&) { processes.Together([&] { save(outputs.size() - 1); }); });
  report.Add("output", outputs[0]);
  if (hasFrames)
  {
    report.Add("outputs", outputs);
  }
}

} // namespace vtkmlike::cli
