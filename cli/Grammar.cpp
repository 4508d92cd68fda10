// The command line's grammar and help, which are built from descriptions of options.
#include "OutputFormats.h"
#include "Printable.h"
#include "Subcommands.h"
#include "mpi/Ranks.h"

#include <vtkmlike/io/FileFormats.h>

#include <CLI/CLI.hpp>

namespace vtkmlike::cli
{
namespace
{

using Words = std::vector<std::string>;
using Taker = std::function<void(const Option& option, const Value& value)>;

/// Breaks a paragraph into lines that fit a terminal.
std::string BreakLines(std::string text)
{
  constexpr std::size_t width = 100;
  for (std::size_t start = 0; text.size() - start > width; ++start)
  {
    start = text.rfind(' ', start + width);
    text.at(start) = '\n';
  }
  return text;
}

/// `take` gets each value that is given: text, or for a flag the opposite of its default.
CLI::Option* Declare(CLI::App& app, const Option& option, const Taker& take)
{
  if (option.Is == Kind::Flag)
  {
    return app.add_flag_callback(
      SpellWithDashes(option), [&option, take] { take(option, option.Default.empty()); }, option.Help);
  }
  const CLI::callback_t takeEach = [&option, take](const CLI::results_t& values)
  {
    std::ranges::for_each(values, [&](const std::string& value) { take(option, value); });
    return true;
  };
  const std::string help = option.Help + (option.IsRepeated ? "; may be repeated" : "") +
    (option.Default.empty() ? "" : " (default: " + option.Default + ")");
  CLI::Option* const declared = app.add_option(SpellWithDashes(option), takeEach, help);
  declared->type_name(option.Form)->required(option.IsRequired);
  return option.IsRepeated ? declared->take_all() : declared;
}

/// Declares the options, and tells the help which of them exclude or need each other.
void DeclareAll(CLI::App& app,
                const Options& options,
                const Taker& take,
                const std::string& group = "Options")
{
  std::map<std::string, CLI::Option*> declared;
  for (const Option& option : options)
  {
    declared[option.Name] = Declare(app, option, take)->group(group);
  }
  for (const Option& option : options)
  {
    for (const std::string& other : option.Excluded)
    {
      declared[option.Name]->excludes(declared.at(other));
    }
    for (const std::string& other : option.Needed)
    {
      declared[option.Name]->needs(declared.at(other));
    }
  }
}

Taker AddTo(Arguments& given)
{
  return [&given](const Option& option, const Value& value) { given.Add(option.Name, value); };
}

class Grammar
{
public:
  explicit Grammar(Request& request)
    : Asked(request)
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
    DeclareAll(Root, Own.Common, AddTo(Given), "Common options");
    for (const Subcommand& subcommand : Subcommands)
    {
      // Options are declared only for the subcommand that is given, which keeps the start quick.
      CLI::App* const app = Root.add_subcommand(subcommand.Name, subcommand.Summary);
      app->preparse_callback([this, app, &subcommand](std::size_t) { Begin(*app, subcommand); });
    }
  }

  std::optional<int> Parse(int argc, char* argv[])
  try
  {
    Root.parse(argc, argv);
    if (Root.get_subcommands().empty())
    {
      std::fputs(Root.help().c_str(), stderr);
      return Misused;
    }
    FinishRequest(Asked, Given, Picture);
    return std::nullopt;
  }
  catch (const CLI::Success& request)
  {
    return Root.exit(request);
  }
  catch (const CLI::ParseError& error)
  {
    return Complain(Explain(error));
  }
  catch (const ErrorUsage& error)
  {
    return Complain(error.what());
  }

private:
  int Complain(const std::string& message) const
  {
    PrintError(message);
    std::fprintf(stderr, "See vtkmlike %s%s--help.\n", Asked.Name.c_str(), Asked.Name.empty() ? "" : " ");
    return Misused;
  }

  /// A word that comes before any subcommand was meant to be one.
  std::string Explain(const CLI::ParseError& error) const
  {
    const Words unknown = Root.remaining();
    if (unknown.empty() || unknown[0].starts_with('-'))
    {
      return error.what();
    }
    Words names(Subcommands.size());
    std::ranges::transform(Subcommands, names.begin(), &Subcommand::Name);
    return "unknown subcommand " + Quote(unknown[0]) + ". The subcommands are " + Join(names, " and ") + ".";
  }

  /// Declares the options and the help of the subcommand that the command line has just named.
  void Begin(CLI::App& app, const Subcommand& subcommand)
  {
    Asked.Does = subcommand.Does;
    Asked.Name = subcommand.Name;
    Asked.Chosen = subcommand.Chosen;
    if (Asked.Chosen != nullptr && !Asked.Chosen->Details.empty())
    {
      app.description(subcommand.Summary + ".\n\n" + BreakLines(Asked.Chosen->Details) + "\n");
    }
    std::string footer = OutputFormats(Asked).Explain(CanRunOnRanks()) + "Examples:";
    for (const std::string& example : subcommand.Examples)
    {
      footer.append("\n  vtkmlike ").append(subcommand.Name).append(" ").append(example);
    }
    app.footer(footer);
    DeclareAll(app, Own.Common, AddTo(Given), "Common options");
    if (Asked.Does == Action::Render)
    {
      DeclareRender(app);
    }
    else if (Asked.Does != Action::Devices)
    {
      DeclareFiles(app);
    }
    if (Asked.Chosen != nullptr)
    {
      DeclareOperation(app);
    }
  }

  void DeclareFiles(CLI::App& app)
  {
    const bool takesSeries = Asked.Chosen != nullptr && Asked.Chosen->Takes == Input::Series;
    app.add_option("IN", Asked.InputPath, takesSeries ? "The series to read" : "The file to read")
      ->type_name("FILE")
      ->required();
    if (!takesSeries)
    {
      Declare(app, Own.Time, AddTo(Given));
    }
    Declare(app, Own.Block, AddTo(Given));

    const OutputFormats formats(Asked);
    if (formats.HasMeshes() || formats.HasTables())
    {
      app.add_option("OUT", Asked.OutputPath, "The file to write, in one of the formats below")
        ->type_name("FILE")
        ->required(formats.HasMeshes());
    }
    if (formats.HasMeshes())
    {
      DeclareAll(app, Own.Writing, AddTo(Given));
    }
  }

  void DeclareOperation(CLI::App& app)
  {
    Asked.Given.emplace(Asked.Chosen->Accepts);
    const auto take = [this](const Option& option, const Value& value)
    {
      if (option.Is == Kind::DataSet)
      {
        Asked.Files[option.Name] = std::get<std::string>(value);
        Asked.Given->Set(option.Name, cont::DataSet());
        return;
      }
      Asked.Given->Add(option.Name, value);
    };
    DeclareAll(app, Asked.Chosen->Accepts, take);
  }

  void DeclareRender(CLI::App& app)
  {
    std::vector<LayerRequest>& layers = Asked.Layers;
    layers.emplace_back();
    const CLI::callback_t takeFiles = [&](const CLI::results_t& paths)
    {
      layers[0].Paths = paths;
      return true;
    };
    app.add_option("FILES", takeFiles, "The files to draw, and the .png to write")
      ->type_name("IN... OUT")
      ->required()
      ->expected(1, -1)
      ->allow_extra_args();
    const CLI::callback_t addLayer = [&](const CLI::results_t& paths)
    {
      layers.emplace_back().Paths = paths;
      return true;
    };
    app.add_option("--add", addLayer, "More files to draw, with their own options after them")
      ->type_name("FILE")
      ->expected(1, -1)
      ->allow_extra_args()
      ->trigger_on_parse();
    Declare(app, Own.Frames, AddTo(Given));
    Declare(app, Own.Time, AddTo(Given));

    // These are taken as they are met, so each applies to the files before it.
    const auto declareOfLayer = [&](const Option& option, const Taker& take) {
      Declare(app, option, take)->trigger_on_parse()->group("Options for IN, or for the --add before them");
    };
    declareOfLayer(Own.Block,
                   [&](const Option&, const Value& value)
                   { layers.back().Blocks.push_back(std::get<std::string>(value)); });
    for (const Option& option : GetLookOptions())
    {
      declareOfLayer(
        option, [&](const Option& met, const Value& value) { layers.back().Given.Set(met.Name, value); });
    }
    DeclareAll(app, GetPictureOptions(), AddTo(Picture));
  }

  Request& Asked;
  const std::vector<Subcommand> Subcommands = ListSubcommands();
  const OwnOptions Own;
  Arguments Given{ Own.All };
  Arguments Picture{ GetPictureOptions() };
  CLI::App Root{ "Filters, converts and draws scientific data.", "vtkmlike" };
};

} // namespace

std::optional<int> ParseCommandLine(int argc, char* argv[], Request& request)
{
  return Grammar(request).Parse(argc, argv);
}

} // namespace vtkmlike::cli
