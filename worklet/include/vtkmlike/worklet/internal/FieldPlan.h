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

/// Which tag of AnyFields.h an argument has.
enum class FieldKind : UInt8
{
  /// None of them: an ordinary argument.
  None,
  /// As, AsScalar or AsVector.
  Fixed,
  /// AsPoint.
  Points,
  /// AsComponents.
  Components
};

/// One argument of a call, as PlanFields sees it.
struct AnyArgument
{
  FieldKind Kind = FieldKind::None;
  bool IsOutput = false;
  /// Whether it is a std::optional, and whether that has a value.
  bool IsOptional = false;
  bool IsWanted = true;
  /// The numbers in a value, unless the kind is Components.
  IdComponent Width = 0;
  cont::UnknownArrayHandle Array{};
};

struct FieldPlan
{
  /// The type that all the inputs have, if it is one of the worklet's FastTypes. Otherwise the worklet reads
  /// them through a branch on their type.
  std::optional<ScalarType> Type;
  /// The number of components in each argument whose kind is Components.
  IdComponent Components = 1;
};

/// Checks the arguments, and gives each output an array. Inputs of a fast type whose values are not
/// contiguous are replaced by contiguous copies, unless there are too few `items` for that to pay. Bit t of
/// `fastTypes` is for ScalarType t.
VTKMLIKE_EXPORT FieldPlan PlanFields(cont::DeviceAdapterId device,
                                     const char* worklet,
                                     std::span<AnyArgument> arguments,
                                     UInt32 fastTypes,
                                     Id items);

} // namespace vtkmlike::worklet::internal
