// Pictures of all pieces. Each rank draws its own, and they are composited by depth, volumes in order. Every
// rank gets the whole picture. These are collective, and all ranks give the same looks and options.
#pragma once

#include <vtkmlike/mpi/DistributedDataSet.h>
#include <vtkmlike/rendering/Render.h>

namespace vtkmlike::mpi
{

/// One distributed data set in a picture, and how it looks.
struct Layer
{
  DistributedDataSet Data;
  rendering::Look Shown{};
};

/// Gives RenderSeries the layers of one frame. It may make collective calls.
using FrameSource = std::function<std::vector<Layer>(Id frame)>;

namespace internal
{

VTKMLIKE_EXPORT void RenderFrames(const DeviceChoice& device,
                                  MPI_Comm communicator,
                                  Id count,
                                  const FrameSource& source,
                                  const rendering::FrameSink& sink,
                                  const rendering::RenderOptions& options);

} // namespace internal

inline namespace VTKMLIKE_BUILD
{

/// Draws frames of distributed data sets, as rendering::RenderSeries does in one process. Collective. `sink`
/// runs on every rank, and must not communicate.
inline void RenderSeries(MPI_Comm communicator,
                         Id count,
                         const FrameSource& source,
                         const rendering::FrameSink& sink,
                         const rendering::RenderOptions& options = {})
{
  internal::RenderFrames(internal::ChooseLibraryDevice(), communicator, count, source, sink, options);
}

/// Draws distributed data sets in one picture, as rendering::Render does in one process.
///
/// Collective; all ranks give the same looks and options. Each draws its own pieces, and gets the whole
/// picture. Surfaces have the same pixels on any number of ranks.
inline rendering::Picture Render(MPI_Comm communicator,
                                 const std::vector<Layer>& layers,
                                 const rendering::RenderOptions& options = {})
{
  rendering::Picture result;
  RenderSeries(
    communicator, 1, [&](Id) { return layers; },
    [&](Id, const rendering::Picture& picture) { result = picture; }, options);
  return result;
}

} // namespace VTKMLIKE_BUILD
} // namespace vtkmlike::mpi
