#pragma once

#include <vtkmlike/exec/Team.h>
#include <vtkmlike/worklet/WorkletMapField.h>

namespace vtkmlike::worklet
{

/// The default `Scratch` of a WorkletTeam, for a team that needs no shared memory.
struct NoScratch
{
};

/// The base of a worklet in which a team of GPU threads works together on each value of an array. It has the
/// tags of WorkletMapField.
///
/// A team has `Size` members, which is 32, 64, 128 or 256. They share one `Scratch`, a trivially copyable
/// type of at most 32,768 bytes. Every member receives the item's fields, and must give its outputs the same
/// values. exec::Team has the loops that divide the work, and their rules.
///
/// ```cpp
/// struct RowSum : worklet::WorkletTeam<64>
/// {
///   using ControlSignature = void(FieldIn row, WholeArrayIn values, FieldOut sum);
///   using ExecutionSignature = _3(Team, _1, _2);
///
///   template <typename Portal>
///   VTKMLIKE_EXEC float operator()(const TeamType& team, Id row, const Portal& all) const
///   {
///     return team.Sum(1000, [&](Id column) { return all.Get(1000 * row + column); });
///   }
/// };
///
/// cont::Invoker{}(RowSum{}, cont::ArrayHandleIndex(rows), values, sums);
/// ```
template <IdComponent Size, typename Scratch = NoScratch>
class WorkletTeam : public WorkletMapField
{
public:
  /// The type of what the placeholder Team gives.
  using TeamType = exec::Team<Size, Scratch>;

  /// In an ExecutionSignature: the item's team, which the worklet takes as `const TeamType&`.
  struct Team
  {
    /// For the library's use.
    VTKMLIKE_INLINE static TeamType Select(const auto&, const exec::internal::ThreadIndices&) { return {}; }
  };

  /// For the library's use.
  static constexpr IdComponent TeamSize = Size;
  /// For the library's use.
  static constexpr bool IsLarge = true;
};

} // namespace vtkmlike::worklet
