// The part of the dispatcher (Dispatcher.h) that does not depend on the worklet's type, and so is compiled
// once.
#pragma once

#include <vtkmlike/cont/UnknownArrayHandle.h>
#include <vtkmlike/exec/internal/ScalarType.h>

#include <optional>
#include <span>

namespace vtkmlike::worklet::internal
{

using exec::internal::ScalarType;

enum class FieldKind : UInt8
{
  /// An ordinary argument.
  None,
  Fixed,
  Points,
  Components
};

/// One argument of a call, as PlanFields sees it.
struct AnyArgument
{
  FieldKind Kind = FieldKind::None;
  bool IsOutput = false;
  bool IsOptional = false;
  bool IsWanted = true;
  /// The numbers in a value, unless the kind is Components.
  IdComponent Width = 0;
  cont::UnknownArrayHandle Array{};
};

struct FieldPlan
{
  /// The type of the stored arrays that the inputs are, if the worklet is compiled for them.
  std::optional<ScalarType> Type;
  /// Of the arguments whose kind is Components.
  IdComponent Components = 1;
};

/// Checks the arguments, and gives each output an array. Inputs of a fast type that lie apart are copied side
/// by side, unless there are too few `items` for that to pay. Bit t of `fastTypes` is for ScalarType t.
VTKMLIKE_EXPORT FieldPlan PlanFields(cont::DeviceAdapterId device,
                                     const char* worklet,
                                     std::span<AnyArgument> arguments,
                                     UInt32 fastTypes,
                                     Id items);

} // namespace vtkmlike::worklet::internal
