#include <vtkmlike/worklet/internal/FieldPlan.h>

#include <vtkmlike/cont/ErrorBadType.h>
#include <vtkmlike/exec/internal/AnyField.h>

#include <algorithm>
#include <string>

namespace vtkmlike::worklet::internal
{

namespace
{

/// An input is copied side by side only if it has at most this many values for each item.
constexpr Id DenseValues = 4;

/// The argument that decides the call's type: the first field that is read, or else the first array.
const AnyArgument* FindLead(std::span<const AnyArgument> arguments)
{
  auto lead =
    std::ranges::find_if(arguments,
                         [](const AnyArgument& one)
                         { return one.Array.IsValid() && !one.IsOutput && one.Kind != FieldKind::Points; });
  if (lead == arguments.end())
  {
    lead = std::ranges::find_if(arguments, [](const AnyArgument& one) { return one.Array.IsValid(); });
  }
  return lead != arguments.end() ? &*lead : nullptr;
}

/// What is wrong with an argument that needs `width` components, or nothing.
std::string FindFault(const AnyArgument& argument, IdComponent width)
{
  if (!argument.Array.IsValid())
  {
    return argument.IsOutput ? "" : "holds no array.";
  }
  if (argument.IsOutput && argument.Array.GetErased().GetInterleaved() == nullptr)
  {
    return "is an output, so it must be empty or hold a stored array.";
  }
  // An output may keep only the first numbers of each value.
  const IdComponent has = argument.Array.GetNumberOfComponentsFlat();
  const bool mayHaveFewer =
    argument.Kind == FieldKind::Fixed && (argument.IsOutput || (width == 3 && has == 2));
  return has == width || (has < width && mayHaveFewer)
    ? ""
    : "has " + std::to_string(has) + " components, but needs " + std::to_string(width) + ".";
}

bool IsWorthPacking(const cont::UnknownArrayHandle& array, Id items)
{
  exec::internal::AnyPoints grid;
  array.GetErased().GetAsPoints(grid);
  return grid.Layout == exec::internal::AnyPoints::Kind::Explicit &&
    array.GetNumberOfValues() / DenseValues <= items;
}

/// The array's values as a contiguous array. GetPlaces already makes one of values that are computed or
/// irregularly spaced, which then need no second copy.
cont::UnknownArrayHandle Pack(cont::DeviceAdapterId device, const cont::UnknownArrayHandle& array)
{
  const cont::internal::ErasedArray& erased = array.GetErased();
  if (erased.Components == 1)
  {
    const cont::internal::ComponentPlace place = erased.GetPlaces(device)[0];
    const Id size = erased.GetValueBytes();
    if (place.Offset == 0 && place.Stride == size &&
        place.Memory.GetNumberOfBytes() == size * array.GetNumberOfValues())
    {
      return { place.Memory, erased.Scalar, 1 };
    }
  }
  return cont::internal::Convert(device, array, array.NewInstanceBasic(), true);
}

} // namespace

FieldPlan PlanFields(cont::DeviceAdapterId device,
                     const char* worklet,
                     std::span<AnyArgument> arguments,
                     UInt32 fastTypes,
                     Id items)
{
  FieldPlan plan;
  const auto shared = std::ranges::find_if(
    arguments,
    [](const AnyArgument& one) { return one.Kind == FieldKind::Components && one.Array.IsValid(); });
  plan.Components = shared != arguments.end() ? shared->Array.GetNumberOfComponentsFlat() : 1;
  const AnyArgument* const lead = FindLead(arguments);
  const ScalarType given = lead != nullptr ? lead->Array.GetErased().Scalar : ScalarType::Float32;
  const ScalarType real = given == ScalarType::Float64 ? given : ScalarType::Float32;
  const ScalarType type = lead != nullptr && lead->Kind == FieldKind::Points ? real : given;

  bool isFast =
    (fastTypes >> static_cast<int>(type) & 1) != 0 && (plan.Components == 1 || plan.Components == 3);
  for (int position = 1; AnyArgument & argument : arguments)
  {
    const bool isShared = argument.Kind == FieldKind::Components;
    const IdComponent width = isShared ? plan.Components : argument.Width;
    if (const std::string fault = argument.Kind != FieldKind::None ? FindFault(argument, width) : "";
        !fault.empty())
    {
      throw cont::ErrorBadType(worklet + (": argument " + std::to_string(position)) + " " + fault);
    }
    ++position;
    if (argument.Kind != FieldKind::None && argument.IsWanted && !argument.Array.IsValid())
    {
      argument.Array = { {},
                         isShared && shared != arguments.end() ? shared->Array.GetErased().Scalar : real,
                         width };
    }
    if ((isShared || argument.Kind == FieldKind::Fixed) && !argument.IsOptional)
    {
      const cont::internal::ErasedArray& array = argument.Array.GetErased();
      const ScalarType needed = argument.IsOutput && !isShared ? real : type;
      isFast = isFast && array.Scalar == needed && array.Components == width &&
        (width == 1 || needed == real) &&
        (array.GetInterleaved() != nullptr || IsWorthPacking(argument.Array, items));
    }
  }
  if (!isFast)
  {
    return plan;
  }
  plan.Type = type;
  for (AnyArgument& argument : arguments)
  {
    if (argument.Kind != FieldKind::Points && argument.Array.IsValid() &&
        argument.Array.GetErased().GetInterleaved() == nullptr)
    {
      argument.Array = Pack(device, argument.Array);
    }
  }
  return plan;
}

} // namespace vtkmlike::worklet::internal
