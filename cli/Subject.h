#pragma once

#include "Facts.h"

#include <vtkmlike/filter/Filter.h>
#include <vtkmlike/io/BlockReader.h>
#include <vtkmlike/io/SeriesWriter.h>

namespace vtkmlike::cli
{

class Subject;

/// One of a picture's layers. Its data are of the class that draws it.
struct SubjectLayer
{
  const Subject* Data;
  rendering::Look Shown;
};

using LayerSource = std::function<std::vector<SubjectLayer>(Id frame)>;

/// A series that is being written, and takes the place of any old one at Commit.
struct StepSink
{
  std::function<void(const Subject& step, Float64 time)> Add;
  std::function<void()> Commit;
};

/// The data that a subcommand works on. This class holds all of them, and one derived from it a rank's piece.
/// The virtual functions are then collective, and speak of all pieces.
class Subject
{
public:
  explicit Subject(cont::DataSet piece)
    : Piece(std::move(piece))
  {
  }
  virtual ~Subject() = default;

  virtual std::unique_ptr<Subject> Apply(filter::Filter& filter) const
  {
    return std::make_unique<Subject>(filter.Execute(Piece));
  }
  virtual cont::DataSet Reduce(filter::Reduction& filter) const { return filter.Execute(Piece); }
  virtual Id CountPoints() const { return Piece.GetNumberOfPoints(); }
  virtual Id CountCells() const { return Piece.GetNumberOfCells(); }
  virtual Bounds GetBounds() const { return FindBounds(Piece); }
  virtual Range GetRange(const cont::Field& field) const { return FindRange(Piece, field); }
  /// Of all its components.
  virtual Range GetFiniteRange(const cont::Field& field) const { return FindRange(Piece, field); }
  virtual MeshFacts GetFacts() const { return Describe(Piece); }
  virtual void Write(const std::string& path, const io::WriteOptions& how) const
  {
    io::WriteDataSet(Piece, path, how);
  }
  /// Draws other subjects of its class, as rendering::RenderSeries does.
  virtual void Draw(Id frames,
                    const LayerSource& source,
                    const rendering::FrameSink& sink,
                    const rendering::RenderOptions& how) const
  {
    const auto pieces = [&](Id frame)
    {
      std::vector<rendering::Layer> layers;
      for (const SubjectLayer& layer : source(frame))
      {
        layers.push_back({ layer.Data->Piece, layer.Shown });
      }
      return layers;
    };
    rendering::RenderSeries(frames, pieces, sink, how);
  }
  /// Gives another subject of its class.
  virtual std::unique_ptr<Subject> Read(const io::BlockReader& blocks, const io::ReadOptions& how) const
  {
    return std::make_unique<Subject>(blocks.ReadJoined(how));
  }
  /// The steps are to be subjects of its class.
  virtual StepSink StartSeries(const std::string& path, const io::WriteOptions& how) const
  {
    const auto writer = std::make_shared<io::SeriesWriter>(path, how, io::SeriesMode::Replace);
    return { [=](const Subject& step, Float64 time) { writer->Add(step.Piece, time); },
             [=] { writer->Commit(); } };
  }
  /// Whether this is the rank that writes what all have.
  virtual bool IsFirst() const { return true; }
  /// Runs work that may fail on some ranks only.
  virtual void Together(const std::function<void()>& work) const { work(); }

  const cont::DataSet Piece;
};

/// For the subcommands that are one filter: sets it up, reports what it chose, and runs it. A histogram goes
/// to the report. A mesh is returned, without unused points.
std::unique_ptr<Subject> RunFilter(std::unique_ptr<Subject> data, const Options& options, Report& report);

/// Reads, filters, writes and describes. Each stage adds its time and its warnings to the report. `ranks`
/// has no data, and is of the class that is to hold them.
void Process(const Options& options, Report& report, const Subject& ranks);

/// Runs work whose errors are about a file, and names that in them unless `path` is empty.
void NameInErrors(const std::string& path, const Options& options, const std::function<void()>& work);

} // namespace vtkmlike::cli
