// The command line: its grammar, its help and its exit statuses.
#include "Arguments.h"
#include "Options.h"
#include "Text.h"
#include "Values.h"
#include "mpi/Ranks.h"

#include <vtkmlike/io/FileFormats.h>

namespace vtkmlike::cli
{
namespace
{

constexpr int Failed = 1;
constexpr int Misused = 2;
constexpr Id MaxSeedSteps = 200'000'000;

class Grammar
{
public:
  explicit Grammar(Options& options)
    : O(options)
  {
    Root.set_version_flag("--version", "vtkmlike " VTKMLIKE_VERSION);
    Root.require_subcommand(0, 1);
    Root.get_formatter()->column_width(32);
    Root.footer("Examples:\n"
                "  vtkmlike info head.nrrd\n"
                "  vtkmlike contour head.nrrd skin.vtp --value 500\n"
                "  vtkmlike render skin.vtp skin.png\n\n"
                "It reads legacy and XML VTK files, NRRD, MetaImage, NIfTI, BOV, STL, PLY and OBJ:\n  " +
                io::ListExtensions(io::FileFormat::Read) + "\nEach subcommand has its own --help.");
    AddCommon(Root);

    AddCommand(Command::Devices, "devices", "List the devices, fastest first", { "--json" });
    AddInput(AddCommand(Command::Info, "info", "Describe a file's mesh and fields", { "head.nrrd" }));
    AddFiles(AddCommand(Command::Convert, "convert", "Write a file in another format",
                        { "head.nrrd head.vti --compress", "skin.vtp skin.stl" }),
             AnyData);
    AddContour();
    AddCuts();
    AddThreshold();
    AddGradient();
    AddHistogram();
    AddStreamlines();
    AddRender();
  }

  /// Fills the options. Returns an exit status if there is nothing left to run.
  std::optional<int> Parse(int argc, char* argv[])
  try
  {
    Root.parse(argc, argv);
    if (Root.get_subcommands().empty())
    {
      std::fputs(Root.help().c_str(), stderr);
      return Misused;
    }
    return std::nullopt;
  }
  catch (const CLI::Success& request)
  {
    return Root.exit(request);
  }
  catch (const CLI::ParseError& error)
  {
    const std::string command =
      Root.get_subcommands().empty() ? "" : Root.get_subcommands()[0]->get_name() + " ";
    std::fprintf(stderr, "vtkmlike: %s\nSee vtkmlike %s--help.\n", Printable(Explain(error)).c_str(),
                 command.c_str());
    return Misused;
  }

private:
  /// A word that comes before any subcommand was meant to be one.
  std::string Explain(const CLI::ParseError& error)
  {
    const Words unknown = Root.remaining();
    if (unknown.empty() || unknown[0].starts_with('-'))
    {
      return error.what();
    }
    Words names;
    for (const CLI::App* const app : Root.get_subcommands([](CLI::App*) { return true; }))
    {
      names.push_back(app->get_name());
    }
    return "unknown subcommand " + Quote(unknown[0]) + ". The subcommands are " + Join(names, " and ") + ".";
  }

  void AddCommon(CLI::App& app)
  {
    for (CLI::Option* option :
         { Add(app, "--device", "NAME",
               "cuda, tbb, openmp or serial (default: whichever should finish first)",
               [&](Word v) {
                 O.Device = ParseWord(v, { "cuda", "tbb", "openmp", "serial" });
               }),
           Add(app, "--threads", "N", "Threads for tbb and openmp (default: one a core)",
               [&](Word v) { O.Threads = static_cast<int>(ParseInteger(v, 1, 4096)); }),
           AddFlag(app, "--json", "Report as one JSON object", O.Json),
           AddFlag(app, "--timings", "Also report each stage's time", O.Timings) })
    {
      option->group("Common options");
    }
  }

  CLI::App& AddCommand(Command action, Word name, Word help, const Words& examples)
  {
    CLI::App& app = *Root.add_subcommand(name, help);
    std::string footer = "Examples:";
    for (Word example : examples)
    {
      footer.append("\n  vtkmlike ").append(name).append(" ").append(example);
    }
    app.footer(footer);
    app.preparse_callback([this, action, name](std::size_t)
                          { std::tie(O.Action, O.ActionName) = std::tie(action, name); });
    AddCommon(app);
    return app;
  }

  void AddInput(CLI::App& app)
  {
    Add(app, "IN", "FILE", "The file to read", [&](Word v) { O.Input = v; })->required();
    AddTime(app);
    AddBlock(app);
  }

  void AddTime(CLI::App& app)
  {
    Add(app, "--time", "T|first|last", "Use only this step of a series",
        [&](Word v)
        {
          const std::string word = ToLower(v);
          O.Time = word == "first" ? NegativeInfinity64()
            : word == "last"       ? Infinity64()
                                   : ParseNumbers(v, 1)[0];
        });
  }

  CLI::Option* AddBlock(CLI::App& app)
  {
    return Add(app, "--block", "NAME", "Use only this block or group; may be repeated (default: all, joined)",
               [&](Word v) { O.Blocks.push_back(v); })
      ->take_all();
  }

  void AddOutput(CLI::App& app, const std::string& choices, const std::function<bool(Word)>& isKnown)
  {
    Add(app, "OUT", "FILE", "The file to write: " + choices,
        [this, choices, isKnown](Word v)
        {
          if (!isKnown(v))
          {
            Refuse(v, "a name that ends in " + choices);
          }
          O.Output = v;
        })
      ->required();
  }

  void AddFiles(CLI::App& app, unsigned traits, unsigned without = 0)
  {
    AddInput(app);
    AddOutput(app, io::ListExtensions(traits, without) + "; for a series, .pvd or one of those and .series",
              [=](Word v)
              {
                return io::FindStepFormat(v, traits, without) != nullptr ||
                  (ToLower(v).ends_with(".pvd") && io::FindStepFormat(v) == nullptr);
              });
    CLI::Option* const ascii = AddFlag(app, "--ascii", "Write numbers as text", O.Ascii);
    AddFlag(app, "--compress", "Deflate the arrays of an XML file", O.Compress)->excludes(ascii);
  }

  /// Returns the options that it adds.
  std::vector<CLI::Option*> AddField(CLI::App& app, bool needsScalars)
  {
    std::vector<CLI::Option*> added{
      Add(app, "--field", "NAME", "The field (default: the file's active one, or the only one that suits)",
          [&](Word v) { O.Field.Name = v; }),
      Add(app, "--association", "point|cell", "Which, if a point and a cell field share the name",
          [&](Word v) {
            O.Field.Association = ParseWord(v, { "point", "cell" });
          })
    };
    if (needsScalars)
    {
      added.push_back(Add(app, "--component", "N", "A vector's component, from 0 (default: its magnitude)",
                          [&](Word v)
                          { O.Field.Component = static_cast<IdComponent>(ParseInteger(v, 0, 1'000'000)); }));
    }
    return added;
  }

  /// Adds PREFIXsphere and PREFIXbox, of which one may be given. Returns them.
  std::vector<CLI::Option*> AddSolids(CLI::App& app, Word prefix, Word help)
  {
    CLI::Option* const sphere =
      Add(app, prefix + "sphere", "X,Y,Z,RADIUS", help + " a sphere",
          [&](Word v)
          {
            const std::vector<Float64> numbers = ParseNumbers(v, 4);
            Require(numbers[3] > 0, "A sphere's radius must be above 0, but is " + ToText(numbers[3]) + ".");
            O.Shape.Ball = Sphere({ numbers[0], numbers[1], numbers[2] }, numbers[3]);
          });
    return { sphere,
             Add(app, prefix + "box", "X0,X1,Y0,Y1,Z0,Z1", help + " a box",
                 [&](Word v) { O.Shape.Block = ParseBox(v); })
               ->excludes(sphere) };
  }

  /// Returns the options that it adds.
  std::vector<CLI::Option*> AddShapes(CLI::App& app, Word normalHelp, Word solidHelp)
  {
    CLI::Option* const normal =
      Add(app, "--normal", "AXIS|X,Y,Z", normalHelp, [&](Word v) { O.Shape.Normal = ParseDirection(v); });
    CLI::Option* const origin =
      Add(app, "--origin", "X,Y,Z", "A point of the plane (default: the data's centre)",
          [&](Word v) { O.Shape.Origin = ParsePoint(v); });
    const std::vector<CLI::Option*> solids = AddSolids(app, "--", solidHelp);
    return { normal, origin, solids[0]->excludes(normal, origin), solids[1]->excludes(normal, origin) };
  }

  void AddContour()
  {
    CLI::App& app =
      AddCommand(Command::Contour, "contour", "Find the surface where a field has a value",
                 { "chest.mha lungs.vtp --value -500", "flow.vtu shells.vtp --field pressure --value 1,2,4",
                   "flow.pvd shells.pvd --value 2" });
    AddFiles(app, Meshes);
    AddField(app, true);
    CLI::Option* const value =
      Add(app, "--value", "V[,V...]|auto", "The values; auto picks one by Otsu's method",
          [&](Word v)
          {
            if (v != "auto")
            {
              std::ranges::copy(ParseExactNumbers(v, 0), std::back_inserter(O.Values));
            }
          })
        ->required()
        ->take_all();
    AddFlag(app, "--no-normals", "Leave out the surface's normals", O.NoNormals);
    AddFlag(app, "--flip", "Face the higher values, not the lower", O.Flip);
    app.callback(
      [value]
      {
        const Words& given = value->results();
        Require(given.size() == 1 || std::count(given.begin(), given.end(), "auto") == 0,
                "--value auto cannot be combined with other values.");
      });
  }

  void AddCuts()
  {
    CLI::App& slice =
      AddCommand(Command::Slice, "slice", "Find where a plane, a sphere or a box meets a mesh",
                 { "head.nrrd middle.vtp --normal x", "flow.vtu shell.vtp --sphere 0,0,0,2.5" });
    AddFiles(slice, Meshes);
    AddShapes(slice, "The plane's normal (default: z)", "Cut along");

    CLI::App& clip = AddCommand(Command::Clip, "clip", "Cut away part of a mesh, by a field or a shape",
                                { "head.nrrd bone.vtu --value 1150", "skin.vtp half.vtp --normal -y" });
    AddFiles(clip, Meshes);
    CLI::Option* const value = Add(clip, "--value", "V", "Keep where the field is at least this",
                                   [&](Word v) { O.Values = ParseExactNumbers(v, 1); });
    for (CLI::Option* option : AddField(clip, true))
    {
      option->needs(value);
    }
    for (CLI::Option* option :
         AddShapes(clip, "Keep the side of a plane that this points to", "Keep what is in"))
    {
      option->excludes(value);
    }
    AddFlag(clip, "--invert", "Keep the other part", O.Invert);
    clip.callback(
      [this, &clip]
      {
        Require(!O.Values.empty() || O.Shape.Ball || O.Shape.Block || clip.count("--normal") > 0,
                "clip needs --value, --normal, --sphere or --box.");
      });
  }

  void AddThreshold()
  {
    CLI::App& app =
      AddCommand(Command::Threshold, "threshold", "Keep the whole cells whose values are in a range",
                 { "head.nrrd bone.vtu --min 1150", "flow.vtu slow.vtu --field velocity --max 0.1" });
    AddFiles(app, Meshes);
    AddField(app, true);
    Add(app, "--min", "V", "The lowest value to keep",
        [&](Word v) { O.Lowest = ParseExactNumbers(v, 1)[0]; });
    Add(app, "--max", "V", "The highest value to keep",
        [&](Word v) { O.Highest = ParseExactNumbers(v, 1)[0]; });
    AddFlag(app, "--all-points", "Need all of a cell's points in range, not just one", O.AllPoints);
    AddFlag(app, "--invert", "Keep the other cells", O.Invert);
    app.callback(
      [this]
      {
        Require(IsFinite(O.Lowest.GetNearest()) || IsFinite(O.Highest.GetNearest()),
                "threshold needs --min, --max or both.");
        Require(!(O.Highest < O.Lowest), "--min is above --max.");
      });
  }

  void AddGradient()
  {
    CLI::App& app =
      AddCommand(Command::Gradient, "gradient", "Add a field's derivatives to a mesh",
                 { "head.nrrd edges.vti", "flow.vtu eddies.vtu --field velocity --vorticity --q-criterion" });
    AddFiles(app, AnyData);
    AddField(app, false);
    Add(app, "--name", "NAME", "The new field's name (default: gradient)", [&](Word v) { O.ResultName = v; });
    AddFlag(app, "--at-cells", "Evaluate at the cells' centres, not at the points", O.AtCells);
    AddFlag(app, "--divergence", "Also add a vector field's divergence", O.Divergence);
    AddFlag(app, "--vorticity", "Also add its vorticity", O.Vorticity);
    AddFlag(app, "--q-criterion", "Also add its Q-criterion", O.QCriterion);
    app.callback([this] { Require(!O.ResultName.empty(), "--name is empty."); });
  }

  void AddHistogram()
  {
    CLI::App& app = AddCommand(Command::Histogram, "histogram", "Count a field's values in equal bins",
                               { "head.nrrd", "chest.mha --bins 100 --range -1000,1000 --json" });
    AddInput(app);
    AddField(app, true);
    Add(app, "--bins", "N", "How many bins (default: 20)",
        [&](Word v) { O.Bins = ParseInteger(v, 1, 1'000'000); });
    Add(app, "--range", "MIN,MAX", "What the bins span (default: the finite values)",
        [&](Word v)
        {
          O.Binned = ParseExactNumbers(v, 2);
          Require(O.Binned[0] < O.Binned[1],
                  "--range needs a minimum below its maximum, but got " + Quote(v) + ".");
        });
  }

  void AddStreamlines()
  {
    CLI::App& app = AddCommand(
      Command::Streamlines, "streamlines", "Follow a vector field from seeds",
      { "flow.vtu lines.vtp", "flow.vtu lines.vtp --seed-sphere 0,0,1,0.5 --seeds 50 --direction forward" });
    AddFiles(app, Meshes, io::FileFormat::OnlySurfaces | io::FileFormat::Index);
    AddField(app, false);
    FlowChoice& flow = O.Flow;
    CLI::Option* const count =
      Add(app, "--seeds", "N", "How many seeds (default: 200, where the flow is fast)",
          [&](Word v) { flow.SeedCount = ParseInteger(v, 1, 10'000'000); });
    const std::vector<CLI::Option*> solids = AddSolids(app, "--seed-", "Spread them through");
    CLI::Option* const line = Add(app, "--seed-line", "X,Y,Z,X,Y,Z", "Spread them from one point to another",
                                  [&](Word v)
                                  {
                                    const std::vector<Float64> n = ParseNumbers(v, 6);
                                    flow.SeedLine = { { n[0], n[1], n[2] }, { n[3], n[4], n[5] } };
                                  })
                                ->excludes(solids[0], solids[1]);
    Add(app, "--seed", "X,Y,Z", "One seed; may be repeated",
        [&](Word v) { flow.Seeds.push_back(ParsePoint(v)); })
      ->take_all()
      ->excludes(count, solids[0], solids[1], line);
    Add(app, "--direction", "WAY", "forward, backward or both (default)",
        [&](Word v) {
          flow.Direction = ParseWord(v, { "forward", "backward", "both" });
        });
    Add(app, "--step-size", "TIME", "One step (default: each suits its cell)",
        [&](Word v) {
          flow.StepSize = ParseNumber(v, { 1e-300, 1e300 });
        });
    Add(app, "--steps", "N", "The most steps each way",
        [&](Word v) { flow.Steps = ParseInteger(v, 1, MaxSeedSteps); });
    Add(app, "--max-length", "LENGTH", "Each way (default: 10 diagonals of the mesh, or none with --steps)",
        [&](Word v) {
          flow.Length = ParseNumber(v, { 1e-300, 1e300 });
        });
    app.callback(
      [&flow]
      {
        flow.SeedCount = flow.Seeds.empty() ? flow.SeedCount : std::ssize(flow.Seeds);
        Require(flow.SeedCount * flow.Steps.value_or(1) <= MaxSeedSteps,
                "--seeds times --steps is past the limit of " + std::to_string(MaxSeedSteps) + ".");
      });
  }

  /// The options for one group of inputs. They are taken as they are met, so each applies to the files before
  /// it.
  void AddLook(CLI::App& app)
  {
    using rendering::Style;
    std::vector<CLI::Option*> added = AddField(app, true);
    added.insert(
      added.end(),
      { AddBlock(app),
        Add(app, "--as", "STYLE", "surface (default), volume, wireframe, points or outline",
            [&](Word v)
            {
              const std::map<std::string, Style> styles{ { "surface", Style::Surface },
                                                         { "volume", Style::Volume },
                                                         { "wireframe", Style::Wireframe },
                                                         { "points", Style::Points },
                                                         { "outline", Style::Outline } };
              Shown.As = styles.at(ParseWord(v, { "surface", "volume", "wireframe", "points", "outline" }));
            }),
        Add(app, "--colormap", "NAME",
            "sequential (default), diverging, heat, gray, viridis, categorical, ...",
            [&](Word v) { SetColorMap(v); }),
        Add(app, "--range", "MIN,MAX", "The values at its ends (default: those drawn)",
            [&](Word v) { Shown.Values = ParseRange(v); }),
        AddFlag(app, "--log", "Spread the colours logarithmically", IsLogarithmic),
        Add(app, "--color", "RRGGBB", "Use one colour, and no field",
            [&](Word v) { Shown.Plain = ParseColor(v); }),
        Add(app, "--title", "TEXT", "The legend's label (default: the field's name)",
            [&](Word v) { Shown.Title = v; }),
        Add(app, "--opacity", "[V:]A,...",
            "From 0 to 1. Several are spread over the range, or stand at the values V",
            [&](Word v) { SetOpacities(v); }),
        AddFlag(app, "--edges", "Show the cells' edges on a surface", Shown.Edges),
        app.add_flag_callback(
          "--no-shading", [&] { Shown.Shading = false; }, "Do not light it"),
        Add(app, "--line-width", "PIXELS", "Of lines and dots (default: 1/240 of the shorter side)",
            [&](Word v) {
              Shown.LineWidth = ParseNumber(v, { 0.5, 200 });
            }),
        Add(app, "--step", "LENGTH", "Between a volume's samples (default: half a cell)",
            [&](Word v) {
              Shown.SampleDistance = ParseNumber(v, { 1e-300, 1e300 });
            }) });
    for (CLI::Option* option : added)
    {
      option->trigger_on_parse()->group("Options for IN, or for the --add before them");
    }
  }

  void SetOpacities(Word text)
  {
    std::string list = text;
    std::ranges::replace(list, ':', ',');
    const std::vector<Float64> numbers = ParseNumbers(list, 0);
    const bool hasValues = list != text;
    std::string marks;
    std::ranges::copy_if(text + ",", std::back_inserter(marks),
                         [](char letter) { return letter == ':' || letter == ','; });
    Shown.Opacity.clear();
    Shown.OpacityAt.clear();
    bool isValid = !hasValues || numbers.size() >= 4;
    for (std::size_t i = 0; i < numbers.size(); ++i)
    {
      const bool isValue = hasValues && i % 2 == 0;
      isValid = isValid && marks[i] == (isValue ? ':' : ',') &&
        (isValue ? i == 0 || numbers[i] > numbers[i - 2] : Range(0, 1).Contains(numbers[i]));
      (isValue ? Shown.OpacityAt : Shown.Opacity).push_back(numbers[i]);
    }
    if (!isValid)
    {
      Refuse(text, "opacities from 0 to 1, or two or more pairs VALUE:OPACITY in ascending order");
    }
  }

  void SetColorMap(Word name)
  {
    IsCategorical = ToLower(name) == "categorical";
    Shown.Colors.reset();
    if (!IsCategorical && !Shown.Colors.emplace().LoadPreset(name))
    {
      const std::set<std::string> presets = cont::ColorTable::GetPresets();
      Refuse(name, ToLower(Join({ presets.begin(), presets.end() })) + " or categorical");
    }
  }

  /// Gives the last group of inputs the options since it began.
  void FinishInput()
  {
    const FieldChoice& field = O.Field;
    Require(!Shown.Plain || (!Shown.Colors && !IsCategorical), "--color excludes --colormap.");
    Require(!Shown.Plain || Shown.As == rendering::Style::Volume ||
              (!field.Name && field.Association.empty() && !field.Component && !Shown.Values.IsNonEmpty() &&
               !IsLogarithmic),
            "--color excludes --field, --association, --component, --range and --log, except for a volume.");
    Require(!IsCategorical || (!IsLogarithmic && !Shown.Values.IsNonEmpty()),
            "--colormap categorical excludes --log and --range.");
    Require(!IsLogarithmic || Shown.Values.Min > 0, "With --log, --range must start above 0.");
    if (IsCategorical || IsLogarithmic)
    {
      Shown.Scale = IsCategorical ? rendering::ColorScale::Categories : rendering::ColorScale::Logarithmic;
    }
    O.Inputs.back().Field = std::exchange(O.Field, {});
    O.Inputs.back().Blocks = std::exchange(O.Blocks, {});
    O.Inputs.back().Shown = std::exchange(Shown, {});
    IsCategorical = IsLogarithmic = false;
  }

  void AddRenderFiles(CLI::App& app)
  {
    O.Inputs.emplace_back();
    Add(app, "FILES", "IN... OUT", "The files to draw, and the .png to write",
        [&](Word v) { O.Inputs[0].Paths.push_back(v); })
      ->required()
      ->expected(1, -1)
      ->allow_extra_args();
    const CLI::callback_t add = [&](const CLI::results_t& paths)
    {
      FinishInput();
      O.Inputs.push_back({ paths, {}, {} });
      return true;
    };
    app.add_option("--add", add, "More files to draw, with their own options after them")
      ->type_name("FILE")
      ->expected(1, -1)
      ->allow_extra_args()
      ->trigger_on_parse();
    AddFlag(app, "--series", "The files are frames: write OUT_0000.png and so on, with one camera and range",
            O.IsSeries);
  }

  void AddCamera(CLI::App& app)
  {
    rendering::RenderOptions& p = O.Picture;
    CLI::Option* const view =
      Add(app, "--view", "AXIS|X,Y,Z", "The side to look from", [&](Word v) { p.View = ParseDirection(v); });
    Add(app, "--up", "AXIS|X,Y,Z", "What points up (default: z, or y when looking along z)",
        [&](Word v) { p.Up = ParseDirection(v); });
    Add(app, "--zoom", "FACTOR", "1 (default) fits the data",
        [&](Word v) {
          p.Zoom = ParseNumber(v, { 0.01, 100 });
        });
    Add(app, "--perspective", "DEGREES", "The field of view (default: a parallel projection)",
        [&](Word v) {
          p.FieldOfView = ParseNumber(v, { 1, 170 });
        });
    Add(app, "--camera", "X,Y,Z,X,Y,Z", "Stand at one point and look at another, in perspective",
        [&](Word v)
        {
          const std::vector<Float64> n = ParseNumbers(v, 6);
          p.Camera.emplace().SetPosition({ n[0], n[1], n[2] });
          p.Camera->SetLookAt({ n[3], n[4], n[5] });
          Require(p.Camera->GetPosition() != p.Camera->GetLookAt(), "--camera needs two different points.");
        })
      ->excludes(view);
  }

  void FinishRender()
  {
    FinishInput();
    std::vector<std::string>& paths = O.Inputs[0].Paths;
    Require(paths.size() > 1, "render needs IN and OUT.");
    O.Input = paths.front();
    O.Output = paths.back();
    paths.pop_back();
    Require(ToLower(O.Output).ends_with(".png"),
            "OUT needs a name that ends in .png, but got " + Quote(O.Output) + ".");
    // How many frames a series gives is known only once it is opened.
    const bool isCounted = std::ranges::none_of(
      paths, [](Word path) { return io::FindFileFormat(path, io::FileFormat::Series) != nullptr; });
    for (const InputChoice& input : O.Inputs)
    {
      Require(!O.IsSeries || !isCounted || input.Paths.size() == 1 || input.Paths.size() == paths.size(),
              "With --series, --add needs one file or " + std::to_string(paths.size()) +
                ", one for each frame.");
    }

    rendering::RenderOptions& p = O.Picture;
    p.Legend = !HasNoLegend;
    p.Axes = !HasNoAxes;
    Require(!p.View || !p.Up || Magnitude(Cross(*p.View, *p.Up)) > 1e-3, "--up is along --view.");
    if (p.Camera)
    {
      const bool isSteep = Abs(Normal(p.Camera->GetLookAt() - p.Camera->GetPosition())[2]) > 0.99;
      p.Camera->SetViewUp(p.Up.value_or(isSteep ? Vec3f_64(0, 1, 0) : Vec3f_64(0, 0, 1)));
      p.Camera->SetFieldOfView(p.FieldOfView.value_or(60));
      p.Camera->Zoom(Log2(p.Zoom) / 2);
    }
  }

  void AddRender()
  {
    CLI::App& app = AddCommand(
      Command::Render, "render", "Draw surfaces, lines and volumes",
      { "skin.vtp skin.png --view -y", "lines.vtp lines.png --field velocity --title \"speed (m/s)\"",
        "chest.mha chest.png --as volume", "skin.vtp both.png --opacity 0.3 --add bone.vtp --color f0e6d2",
        "flow.pvd frame.png", "step1.vtp step2.vtp step3.vtp frame.png --series" });
    AddRenderFiles(app);
    AddTime(app);
    AddLook(app);
    AddCamera(app);
    rendering::RenderOptions& p = O.Picture;
    Add(app, "--size", "WIDTHxHEIGHT", "In pixels (default: 1600x1200)",
        [&](Word v) { p.Size = ParseSize(v); });
    Add(app, "--samples", "N", "1, 4, 9 (default) or 16 for each pixel",
        [&](Word v) {
          p.SamplesPerPixel = std::stoi(ParseWord(v, { "1", "4", "9", "16" }));
        });
    Add(app, "--background", "RRGGBB", "Also white (default) or black",
        [&](Word v) { p.Background = ParseColor(v); });
    Add(app, "--caption", "TEXT", "At the top", [&](Word v) { p.Caption = v; });
    AddFlag(app, "--outline", "Draw the box round everything", p.Outline);
    AddFlag(app, "--ticks", "Draw that box, with a scale along each axis", p.Ticks);
    AddFlag(app, "--no-legend", "Leave out the legends", HasNoLegend);
    AddFlag(app, "--no-axes", "Leave out the axes in the corner", HasNoAxes);
    app.callback([this] { FinishRender(); });
  }

  static constexpr unsigned AnyData = io::FileFormat::Written;
  static constexpr unsigned Meshes = AnyData | io::FileFormat::Meshes;
  Options& O;
  /// What `render` has been told since its last group of inputs began.
  rendering::Look Shown;
  bool IsCategorical = false;
  bool IsLogarithmic = false;
  bool HasNoLegend = false;
  bool HasNoAxes = false;
  CLI::App Root{ "Filters, converts and draws scientific data.", "vtkmlike" };
};

} // namespace
} // namespace vtkmlike::cli

int main(int argc, char* argv[])
try
{
  vtkmlike::cli::Options options;
  if (const std::optional<int> status = vtkmlike::cli::Grammar(options).Parse(argc, argv))
  {
    return *status;
  }
  if (vtkmlike::cli::NeedsRanks(options))
  {
    return vtkmlike::cli::RunOnRanks(options, argv);
  }
  vtkmlike::cli::Run(options);
}
catch (const std::exception& error)
{
  std::fprintf(stderr, "vtkmlike: %s\n", vtkmlike::cli::Printable(error.what()).c_str());
  return vtkmlike::cli::Failed;
}
