#include "RawVolume.h"

#include "Pieces.h"

#include <vtkmlike/io/internal/Conventions.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <unistd.h>

namespace vtkmlike::mpi::internal
{

namespace
{

/// The samples of all of a volume's files, as one run of bytes. One file is open at a time.
class SampleStream
{
public:
  SampleStream(const io::internal::VolumeLayout& layout, Id bytes, const io::ReadOptions& options)
    : Parts(layout.Parts)
    , PartBytes(bytes / std::ssize(layout.Parts))
    , Options(options)
  {
  }
  SampleStream(const SampleStream&) = delete;
  SampleStream& operator=(const SampleStream&) = delete;
  ~SampleStream() { Close(); }

  void Read(Id first, Id bytes, char* to)
  {
    while (bytes > 0)
    {
      const Id within = first % PartBytes;
      Open(Parts[ToSize(first / PartBytes)]);
      const Id taken = pread(File, to, ToSize(std::min(bytes, PartBytes - within)), Current->Offset + within);
      if (taken < 0 && errno == EINTR)
      {
        continue;
      }
      Require(taken >= 0);
      if (taken == 0)
      {
        throw io::ErrorIO(Current->Path + ": the file ends inside the samples, at byte " +
                          std::to_string(Current->Offset + within) + ".");
      }
      if (within + taken == PartBytes)
      {
        WarnOfRest();
      }
      first += taken;
      bytes -= taken;
      to += taken;
    }
  }

private:
  using Part = io::internal::VolumeLayout::Part;

  void Require(bool hasWorked) const
  {
    if (!hasWorked)
    {
      const std::string reason = std::generic_category().message(errno);
      throw io::ErrorIO(Current->Path + ": cannot be read (" + reason + ").");
    }
  }

  void Open(const Part& part)
  {
    if (&part != Current)
    {
      Close();
      Current = &part;
      File = open(part.Path.c_str(), O_RDONLY | O_CLOEXEC);
      Require(File >= 0);
    }
  }

  void Close()
  {
    if (File >= 0)
    {
      close(std::exchange(File, -1));
    }
  }

  /// The formats allow more to follow, but it is also the only sign of a wrong size or type.
  void WarnOfRest() const
  {
    const Id size = lseek(File, 0, SEEK_END);
    Require(size >= 0);
    if (const Id rest = size - Current->Offset - PartBytes; rest > 0)
    {
      io::internal::Warn(Options.OnWarning,
                         Current->Path + ": the " + std::to_string(rest) +
                           " bytes after the samples are not read; are the sizes and the type right?");
    }
  }

  const std::vector<Part>& Parts;
  Id PartBytes;
  const io::ReadOptions& Options;
  const Part* Current = nullptr;
  int File = -1;
};

} // namespace

cont::UnknownArrayHandle ReadRawBlock(const io::internal::VolumeLayout& layout,
                                      const Block& block,
                                      const io::ReadOptions& options)
{
  const Id size = cont::internal::SizeOf(layout.Type);
  const Id components = layout.Components;
  const Id valueBytes = size * components;
  const Id bytes = CountOf(block) * valueBytes;
  const Buffer samples;
  char* const all = PlaceOnHost(samples, bytes);
  SampleStream stream(layout, ReduceProduct(layout.Points) * valueBytes, options);

  // The block's rows of one plane follow each other in the file if they are whole.
  const bool isInterleaved = layout.ComponentRun == 1 || components == 1;
  const Id rows = isInterleaved && block.Extents[0] == layout.Points[0] ? block.Extents[1] : 1;
  const Id length = rows * block.Extents[0];
  std::vector<char> row(isInterleaved ? 0 : ToSize(length * size));
  for (Id done = 0, percent = 0; done < CountOf(block); done += length)
  {
    const Id point = Dot(block.Start + exec::internal::Unflatten(done, block.Extents[0], block.Extents[1]),
                         exec::internal::DenseStrides(layout.Points));
    char* const to = all + done * valueBytes;
    if (isInterleaved)
    {
      stream.Read(point * valueBytes, length * valueBytes, to);
    }
    for (Id component = 0; !isInterleaved && component < components; ++component)
    {
      const Id run = layout.ComponentRun;
      stream.Read(((point / run * components + component) * run + point % run) * size, length * size,
                  row.data());
      for (Id index = 0; index < length; ++index)
      {
        std::copy_n(row.data() + index * size, size, to + index * valueBytes + component * size);
      }
    }
    if (const Id reached = 100 * done / CountOf(block); options.OnProgress && reached > percent)
    {
      options.OnProgress(static_cast<double>(percent = reached) / 100);
    }
  }
  for (Id at = 0; layout.IsBigEndian != (std::endian::native == std::endian::big) && at < bytes; at += size)
  {
    std::reverse(all + at, all + at + size);
  }
  return { samples, layout.Type, layout.Components };
}

} // namespace vtkmlike::mpi::internal
