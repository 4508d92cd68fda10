#include "Patch.h"

#include <vtkmlike/cont/internal/algorithm/Map.h>
#include <vtkmlike/exec/internal/Unflatten.h>

#include <cstring>

namespace vtkmlike::mpi::internal
{

namespace
{

/// Each item copies a run of words. The strides, between runs along each axis, are in bytes.
template <typename Word>
struct CopyRun
{
  const char* From;
  char* To;
  Id3 FromStrides;
  Id3 ToStrides;
  Id3 Runs;
  Id Words;

  VTKMLIKE_EXEC void operator()(Id index) const
  {
    const Id3 place = exec::internal::Unflatten(index, Runs[0], Runs[1]);
    const char* const from = From + Dot(place, FromStrides);
    char* const to = To + Dot(place, ToStrides);
    if (Words == 1)
    {
      *reinterpret_cast<Word*>(to) = *reinterpret_cast<const Word*>(from);
    }
    else
    {
      std::memcpy(to, from, static_cast<std::size_t>(Words) * sizeof(Word));
    }
  }
};

} // namespace

void CopyPatch(cont::internal::Launch& launch, const Patch& from, const Patch& to, Id valueBytes)
{
  using cont::internal::Access;
  const cont::internal::Destination device{ launch.GetDevice(), &launch.GetToken() };
  const char* const source = static_cast<const char*>(from.Memory.Prepare(Access::Read, device).Data) +
    from.Layout.Offset * valueBytes;
  char* const target =
    static_cast<char*>(to.Memory.Prepare(Access::ReadWrite, device).Data) + to.Layout.Offset * valueBytes;
  const auto copy = [&](auto word)
  {
    // A GPU's threads each take a word, so that their loads coalesce, and the host's each take a row.
    constexpr Id size = sizeof(word);
    const Id row = to.Layout.Extents[0] * valueBytes / size;
    const Id words = launch.IsOnCuda() ? 1 : row;
    const auto stridesOf = [&](const Patch& patch)
    { return Id3(size, patch.Layout.Strides[1] * valueBytes, patch.Layout.Strides[2] * valueBytes); };
    const Id3 runs(row / words, to.Layout.Extents[1], to.Layout.Extents[2]);
    ForEach(launch, ReduceProduct(runs),
            CopyRun<decltype(word)>{ source, target, stridesOf(from), stridesOf(to), runs, words });
  };
  const std::uintptr_t bits = reinterpret_cast<std::uintptr_t>(source) |
    reinterpret_cast<std::uintptr_t>(target) | static_cast<std::uintptr_t>(valueBytes);
  if (bits % sizeof(UInt32) == 0)
  {
    copy(UInt32{});
  }
  else
  {
    copy(UInt8{});
  }
}

void Place(const Buffer& memory, Id bytes, cont::DeviceAdapterId device)
{
  cont::internal::Step launch(device, "Allocating a block");
  memory.Prepare(cont::internal::Access::Overwrite, { device, &launch.GetToken() }, bytes);
}

char* PlaceOnHost(const Buffer& memory, Id bytes)
{
  // Not Access::Overwrite, which would count as a launch's writing, and be spoiled if a later one failed.
  memory.Resize(bytes, CopyFlag::Off);
  return static_cast<char*>(memory.Prepare(cont::internal::Access::ReadWrite, {}).Data);
}

} // namespace vtkmlike::mpi::internal
