#pragma once

#include <vtkmlike/exec/Team.h>
#include <vtkmlike/worklet/WorkletMapField.h>

namespace vtkmlike::worklet
{

/// The scratch of a team that needs none.
struct NoScratch
{
};

/// A map in which each item is run by a team of `Size` members, who share a `Scratch`. Every member gets the
/// item's fields, and must give its outputs the same values.
template <IdComponent Size, typename Scratch = NoScratch>
class WorkletTeam : public WorkletMapField
{
public:
  using TeamType = exec::Team<Size, Scratch>;

  /// In an ExecutionSignature: the item's team, which the worklet takes as `const TeamType&`.
  struct Team
  {
    VTKMLIKE_INLINE static TeamType Select(const auto&, const exec::internal::ThreadIndices&) { return {}; }
  };

  /// For the library's use.
  static constexpr IdComponent TeamSize = Size;
  static constexpr bool IsLarge = true;
};

} // namespace vtkmlike::worklet
