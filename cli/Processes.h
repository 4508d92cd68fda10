#pragma once

#include "Facts.h"

#include <vtkmlike/io/BlockReader.h>
#include <vtkmlike/io/SeriesWriter.h>

namespace vtkmlike::cli
{

/// One of a picture's layers.
struct SubjectLayer
{
  SubjectPointer Data;
  rendering::Look Shown;
};

using LayerSource = std::function<std::vector<SubjectLayer>(Id frame)>;

/// An output that takes one step after another, and the place of any old file at Commit.
struct StepSink
{
  std::function<void(const Subject& step, Float64 time)> Add;
  std::function<void()> Commit;
};

/// Those that run the command: this class is one process, and one derived from it all ranks. The functions
/// are then collective. They take only subjects that come from Read.
class Processes
{
public:
  virtual ~Processes() = default;

  virtual SubjectPointer Read(const io::BlockReader& blocks, const io::ReadOptions& how) const
  {
    return std::make_shared<Subject>(blocks.ReadJoined(how));
  }
  virtual void Write(const Subject& data, const std::string& path, const io::WriteOptions& how) const
  {
    io::WriteDataSet(data.Piece, path, how);
  }
  virtual StepSink StartSeries(const std::string& path, const io::WriteOptions& how) const
  {
    const auto writer = std::make_shared<io::SeriesWriter>(path, how, io::SeriesMode::Replace);
    return { [=](const Subject& step, Float64 time) { writer->Add(step.Piece, time); },
             [=] { writer->Commit(); } };
  }
  /// The work may go on beside the caller's, which must then only read the data.
  virtual std::future<MeshFacts> StartDescribing(const SubjectPointer& data) const
  {
    return DescribeAside(data->Piece);
  }
  /// As rendering::RenderSeries.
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
  /// Whether this is the rank that writes what all have.
  virtual bool IsFirst() const { return true; }
  /// Runs work that may fail on some ranks only.
  virtual void Together(const std::function<void()>& work) const { work(); }
};

} // namespace vtkmlike::cli
