// What the summaries of fields and of meshes share: summing on the host, in tiles.
#pragma once

#include "../Worklets.h"
#include <vtkmlike/internal/DivideUp.h>

#include <vector>

namespace vtkmlike::filter::internal
{

/// Tiles have one size and are added in order, so the number of threads changes no bit.
inline constexpr Id SummaryTile = 1 << 14;

/// The address of the ghost classes of `count` points or cells, or null if the array is empty.
inline const UInt8* ReadClasses(cont::internal::Launch& launch, const ArrayHandle<UInt8>& classes, Id count)
{
  if (classes.GetNumberOfValues() != 0 && classes.GetNumberOfValues() != count)
  {
    ThrowMismatch(launch, "the classes", classes.GetNumberOfValues(), "what they classify", count);
  }
  return classes.GetNumberOfValues() > 0 ? ToRead(launch, classes).GetArray() : nullptr;
}

/// Joins `summarize(begin, end)` of each tile.
template <typename Summary, typename Function>
Summary SumTiles(cont::internal::Launch& launch, Id count, const Function& summarize)
{
  std::vector<Summary> parts(static_cast<std::size_t>(vtkmlike::internal::DivideUp(count, SummaryTile)));
  launch.RunTiles(std::ssize(parts),
                  [&](Id tile)
                  {
                    parts[static_cast<std::size_t>(tile)] =
                      summarize(tile * SummaryTile, Min((tile + 1) * SummaryTile, count));
                  });
  Summary all;
  for (const Summary& part : parts)
  {
    all.Include(part);
  }
  return all;
}

} // namespace vtkmlike::filter::internal
