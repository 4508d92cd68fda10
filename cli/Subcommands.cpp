#include "Subcommands.h"

#include "OutputFormats.h"

#include <vtkmlike/io/FileFormats.h>

#include <algorithm>

namespace vtkmlike::cli
{
namespace
{

void FinishRender(Request& request, const Arguments& picture)
{
  std::vector<std::string>& paths = request.Layers[0].Paths;
  RequireUsage(paths.size() > 1, "render needs IN and OUT.");
  request.InputPath = paths.front();
  request.OutputPath = paths.back();
  paths.pop_back();
  RequireUsage(ToLower(request.OutputPath).ends_with(".png"),
               "OUT needs a name that ends in .png, but got " + Quote(request.OutputPath) + ".");
  // How many frames a series gives is known only once it is opened.
  const bool isCounted = std::ranges::none_of(
    paths,
    [](const std::string& path) { return io::FindFileFormat(path, io::FileFormat::Series) != nullptr; });
  for (LayerRequest& layer : request.Layers)
  {
    layer.Shown = MakeLook(layer.Given);
    RequireUsage(
      !request.AreFrames || !isCounted || layer.Paths.size() == 1 || layer.Paths.size() == paths.size(),
      "With --series, --add needs one file or " + std::to_string(paths.size()) + ", one for each frame.");
  }
  request.Picture = MakeRenderOptions(picture);
}

} // namespace

std::vector<Subcommand> ListSubcommands()
{
  std::vector<Subcommand> all{
    { Action::Devices, "devices", "List the devices, fastest first", { "--json" } },
    { Action::Info, "info", "Describe a file's mesh and fields", { "head.nrrd" } },
    { Action::Convert,
      "convert",
      "Write a file in another format",
      { "head.nrrd head.vti --compress", "skin.vtp skin.stl" } }
  };
  for (const Operation& operation : GetOperations())
  {
    if (!operation.Examples.empty())
    {
      all.push_back({ Action::Operate, operation.Name, operation.Summary, operation.Examples, &operation });
    }
  }
  all.push_back(
    { Action::Render,
      "render",
      "Draw surfaces, lines and volumes",
      { "skin.vtp skin.png --view -y", "lines.vtp lines.png --field velocity --title \"speed (m/s)\"",
        "chest.mha chest.png --as volume", "skin.vtp both.png --opacity 0.3 --add bone.vtp --color f0e6d2",
        "flow.pvd frame.png", "step1.vtp step2.vtp step3.vtp frame.png --series" } });
  return all;
}

OwnOptions::OwnOptions()
  : Common{ Option(
              "device", Kind::Word, "cuda, tbb, openmp or serial (default: whichever should finish first)")
              .Among({ "cuda", "tbb", "openmp", "serial" })
              .ShownAs("NAME"),
            Option("threads", Kind::Integer, "Threads for tbb and openmp (default: one a core)")
              .Within(1, 4096),
            Option("json", Kind::Flag, "Report as one JSON object"),
            Option("timings", Kind::Flag, "Also report each stage's time") }
  , Writing{ Option("ascii", Kind::Flag, "Write numbers as text"),
             Option("compress", Kind::Flag, "Deflate the arrays of an XML file").Excludes({ "ascii" }) }
  , Time(Option("time", Kind::Real, "Use only this step of a series").ShownAs("T").Among({ "first", "last" }))
  , Block(Option("block", Kind::Text, "Use only this block or group, and not all joined")
            .ShownAs("NAME")
            .Repeated())
  , Frames(
      "series", Kind::Flag, "The files are frames: write OUT_0000.png and so on, with one camera and range")
  , All(Common + Writing + Options{ Time, Block, Frames })
{
}

void FinishRequest(Request& request, const Arguments& own, const Arguments& picture)
{
  request.Device = own.GetText("device");
  request.Threads = own.Has("threads") ? static_cast<int>(own.GetInteger("threads")) : 0;
  request.Json = own.GetFlag("json");
  request.Timings = own.GetFlag("timings");
  request.Ascii = own.GetFlag("ascii");
  request.Compress = own.GetFlag("compress");
  request.Blocks = own.GetTexts("block");
  request.AreFrames = own.GetFlag("series");
  if (own.Has("time"))
  {
    const std::string word = own.GetText("time");
    request.Time =
      word.empty() ? own.GetReal("time") : (word == "first" ? NegativeInfinity64() : Infinity64());
  }
  if (request.Does == Action::Render)
  {
    FinishRender(request, picture);
    return;
  }
  const OutputFormats formats(request);
  RequireUsage((request.OutputPath.empty() && !formats.HasMeshes()) || formats.Include(request.OutputPath),
               "OUT needs a name that ends in " + formats.List() + ", but got " + Quote(request.OutputPath) +
                 ".");
  if (request.Chosen != nullptr)
  {
    request.Chosen->Check(*request.Given);
  }
}

} // namespace vtkmlike::cli
