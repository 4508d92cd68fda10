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

/// An output that is given one step after another. It replaces any old file only at Commit.
struct StepSink
{
  std::function<void(const Subject& step, Float64 time)> Add;
  std::function<void()> Commit;
};

/// The processes that run the command. This class stands for a single one. mpi/Ranks.cpp derives one for all
/// MPI ranks, whose functions are collective and take only subjects that stem from its Read.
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
  /// Starts to measure the data for the report. Until the result is taken, the caller may only read them.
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
  /// Whether this is the rank that writes the tables and pictures.
  virtual bool IsFirst() const { return true; }
  /// Runs work that may fail on only some ranks. If it throws on any, this throws on all.
  virtual void Together(const std::function<void()>& work) const { work(); }
  /// Runs work on the first rank alone. If it throws, this throws on all.
  void OnFirst(const std::function<void()>& work) const
  {
    Together(
      [&]
      {
        if (IsFirst())
        {
          work();
        }
      });
  }
};

} // namespace vtkmlike::cli
