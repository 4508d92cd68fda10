#include <vtkmlike/cont/ArrayHandleBasic.h>
#include <vtkmlike/worklet/internal/AnyArrays.h>

namespace vtkmlike::worklet::internal
{

using namespace cont::internal;
using exec::internal::AnyPoints;
using exec::internal::AnyScalars;

namespace
{

/// A component that is 0 in every type, at every index.
ComponentPlace GetZeros()
{
  // The vector is moved in, since a graph that is being recorded would capture a copy.
  static const auto* const zero =
    new cont::ArrayHandle<UInt64>(cont::make_ArrayHandleMove(std::vector<UInt64>(1)));
  return { zero->GetStorage().Memory, 0, 0 };
}

} // namespace

AnyInput::AnyInput(const cont::UnknownArrayHandle& array,
                   IdComponent first,
                   IdComponent width,
                   cont::DeviceAdapterId device)
  : Count(array.GetNumberOfValues())
  , Type(array.GetErased().Scalar)
  , IsInterleaved(array.GetErased().GetInterleaved() != nullptr && array.GetNumberOfComponentsFlat() == width)
{
  const ErasedArray& erased = array.GetErased();
  if (width == 3)
  {
    Places = erased.GetAsPoints(Grid);
  }
  if (Grid.Layout == AnyPoints::Kind::Explicit)
  {
    Places = erased.FindPlaces(device, { first, Min(first + width, erased.Components) });
  }
  while (std::ssize(Places) < width)
  {
    Places.push_back(GetZeros());
  }
}

void AnyInput::GetRegions(Region* regions) const
{
  const bool isAxis = Grid.Layout != AnyPoints::Kind::Explicit;
  for (IdComponent i = 0; const ComponentPlace& place : Places)
  {
    const Id count = place.Stride == 0 ? Min(Count, Id{ 1 }) : (isAxis ? Grid.Dimensions[i] : Count);
    regions[i++] = { &place.Memory, place.Offset,     place.Stride, SizeOf(Type),
                     count,         UInt64{ isAxis }, false,        nullptr };
  }
}

PortalGuard AnyInput::Prepare(const Destination& destination, AnyScalars* parts) const
{
  PortalGuard guard;
  for (const ComponentPlace& place : Places)
  {
    const Lease lease = place.Memory.Prepare(Access::Read, destination);
    *parts++ = { static_cast<const char*>(lease.Data) + place.Offset, place.Stride, Type };
    guard = lease.Guard;
  }
  return guard;
}

PortalGuard AnyInput::Prepare(const Destination& destination, AnyPoints* points) const
{
  *points = Grid;
  const PortalGuard guard = Prepare(destination, points->Axes);
  if (IsInterleaved)
  {
    points->NoteInterleaved();
  }
  return guard;
}

AnyOutput::AnyOutput(const cont::UnknownArrayHandle& array, IdComponent first, IdComponent width)
  : Components(array.GetNumberOfComponentsFlat())
  , First(first)
  , Width(array.IsValid() ? Min(width, Components - first) : 0)
{
  if (array.IsValid())
  {
    Memory = *array.GetErased().GetInterleaved();
    Type = array.GetErased().Scalar;
    Size = SizeOf(Type);
  }
}

void AnyOutput::Allocate(Id count, CopyFlag preserve) const
{
  Memory.Resize(Width > 0 ? CountBytes(count, static_cast<std::size_t>(Components * Size)) : 0, preserve);
}

void AnyOutput::GetRegions(Region* region) const
{
  *region = { &Memory, First * Size, Components * Size, Width * Size, GetNumberOfValues(), 0, true, nullptr };
}

Lease AnyOutput::Take(const Destination& destination, std::optional<Id> count) const
{
  if (Width == 0)
  {
    return {};
  }
  Lease lease = count && First == 0
    ? Memory.Prepare(Access::Overwrite, destination,
                     CountBytes(*count, static_cast<std::size_t>(Components * Size)))
    : Memory.Prepare(Access::ReadWrite, destination);
  lease.Data = lease.Bytes > 0 ? static_cast<char*>(lease.Data) + First * Size : nullptr;
  return lease;
}

} // namespace vtkmlike::worklet::internal
