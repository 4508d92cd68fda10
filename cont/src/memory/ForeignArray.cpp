#include "ForeignLayout.h"

#include <vtkmlike/cont/internal/Buffer.h>
#include <vtkmlike/cont/internal/GridPoints.h>
#include <vtkmlike/cont/internal/Throw.h>
#include <vtkmlike/exec/internal/AnyField.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>

namespace vtkmlike::cont
{

struct ForeignOwner::Shared
{
  void* Context;
  void (*Release)(void*);
  std::atomic<Id> Copies{ 1 };
};

ForeignOwner::ForeignOwner(void* context, void (*release)(void*))
{
  if (release == nullptr)
  {
    return;
  }
  try
  {
    State = new Shared{ context, release };
  }
  catch (...)
  {
    release(context);
    throw;
  }
}

ForeignOwner::ForeignOwner(const ForeignOwner& other) noexcept
  : State(other.State)
{
  if (State != nullptr)
  {
    State->Copies.fetch_add(1, std::memory_order_relaxed);
  }
}

ForeignOwner& ForeignOwner::operator=(const ForeignOwner& other) noexcept
{
  ForeignOwner copy(other);
  std::swap(State, copy.State);
  return *this;
}

ForeignOwner::~ForeignOwner()
{
  if (State != nullptr && State->Copies.fetch_sub(1, std::memory_order_acq_rel) == 1)
  {
    State->Release(State->Context);
    delete State;
  }
}

ForeignArray ForeignArray::GetBox(const Id3& start, const Id3& extents) const
{
  const internal::ForeignLayout layout(*this);
  auto cut = exec::internal::GridCut::Box(Id3(0), Id3(1));
  for (IdComponent axis = 0; axis < Rank; ++axis)
  {
    cut.Start[axis] = start[axis];
    cut.Extents[axis] = extents[axis];
  }
  if (!cut.Fits(Extents))
  {
    internal::ThrowBadValue(
      "A box of {} x {} x {} values from ({}, {}, {}) does not lie within foreign memory of {} x {} x {}.",
      { cut.Extents[0], cut.Extents[1], cut.Extents[2], cut.Start[0], cut.Start[1], cut.Start[2], Extents[0],
        Extents[1], Extents[2] });
  }
  const Id offset = exec::internal::GridLayout{ 0, Extents, layout.Strides }.Cut(cut).Offset;
  ForeignArray box = *this;
  box.Data = static_cast<char*>(Data) + offset * internal::SizeOf(Scalar);
  box.Extents = cut.Extents;
  return box;
}

ForeignArray ForeignArray::Transposed() const
{
  ForeignArray turned = *this;
  const IdComponent last = std::clamp(Rank, 1, 3) - 1;
  std::swap(turned.Extents[0], turned.Extents[last]);
  std::swap(turned.Strides[0], turned.Strides[last]);
  return turned;
}

namespace internal
{

namespace
{

/// More than any address space, and so far below 2^63 that sums of a few strides cannot overflow.
constexpr Id WidestForeignBytes = Id{ 1 } << 60;

void RequireForeignShape(const ForeignArray& memory)
{
  if (memory.Scalar > ScalarType::Float64 ||
      (memory.Space != ForeignSpace::Host && memory.Space != ForeignSpace::Cuda))
  {
    ThrowBadValue("Foreign memory has the scalar type {} and the space {}, of which one does not exist.",
                  { static_cast<Id>(memory.Scalar), static_cast<Id>(memory.Space) });
  }
  if (memory.Components < 1)
  {
    ThrowBadValue("Foreign values cannot have {} components.", { memory.Components });
  }
  const Id3& extents = memory.Extents;
  if (memory.Rank < 1 || memory.Rank > 3 || (memory.Rank < 2 && extents[1] != 1) ||
      (memory.Rank < 3 && extents[2] != 1))
  {
    ThrowBadValue("Foreign memory has rank {} and {} x {} x {} values, but the rank must be from 1 to 3, and "
                  "the extents past it 1.",
                  { memory.Rank, extents[0], extents[1], extents[2] });
  }
}

} // namespace

Id SizeOf(ScalarType scalar)
{
  return exec::internal::WithScalar(scalar, [](auto zero) { return Id{ sizeof(zero) }; });
}

ForeignArray DescribeBytes(const void* values, Id count, std::size_t valueBytes, const ForeignOwner& owner)
{
  CountBytes(count, valueBytes);
  return { .Data = const_cast<void*>(values),
           .Components = static_cast<IdComponent>(valueBytes),
           .Extents = { count, 1, 1 },
           .Strides = { static_cast<Id>(valueBytes), 0, 0 },
           .Owner = owner };
}

ForeignLayout::ForeignLayout(const ForeignArray& memory)
{
  RequireForeignShape(memory);
  const Id3& extents = memory.Extents;
  Count = CountGridPoints(extents);
  Strides[0] = Step = memory.Components;
  if (Count == 0)
  {
    return;
  }

  const Id size = SizeOf(memory.Scalar);
  ByteRuns::Loop axes[] = { { memory.Components, memory.ComponentStride },
                            { extents[0], memory.Strides[0] },
                            { extents[1], memory.Strides[1] },
                            { extents[2], memory.Strides[2] } };
  Span = 1;
  for (ByteRuns::Loop& axis : axes)
  {
    Id reach = 0;
    const Id room = WidestForeignBytes / size - Span;
    if (__builtin_mul_overflow(axis.Count - 1, axis.Step, &reach) || reach > room || reach < -room)
    {
      ThrowBadValue("Foreign memory cannot have {} items that are {} numbers apart: no memory is so large.",
                    { axis.Count, axis.Step });
    }
    Offset -= std::min(reach, Id{ 0 });
    Span += std::abs(reach);
    axis.Step = axis.Count > 1 ? std::abs(axis.Step) : 0;
  }

  ComponentStride = memory.Components > 1 ? memory.ComponentStride : 1;
  bool hasStep = false;
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    const Id continued = axis > 0 ? Strides[axis - 1] * extents[axis - 1] : memory.Components;
    Strides[axis] = extents[axis] > 1 ? memory.Strides[axis] : continued;
    IsLine = IsLine && (!hasStep || Strides[axis] == continued);
    Step = hasStep ? Step : Strides[axis];
    hasStep = hasStep || extents[axis] > 1;
  }
  IsFlat = IsLine && Step == memory.Components && ComponentStride == 1;

  // In the order of memory, each axis either continues the loop inside it or starts another.
  std::sort(std::begin(axes), std::end(axes), [](const auto& a, const auto& b) { return a.Step < b.Step; });
  ByteRuns::Loop loops[5] = { { size, 1 } };
  ByteRuns::Loop* last = loops;
  Id covered = 1;
  for (const ByteRuns::Loop& axis : axes)
  {
    if (axis.Count == 1)
    {
      continue;
    }
    MayOverlap = MayOverlap || axis.Step < covered;
    covered += (axis.Count - 1) * axis.Step;
    if (axis.Step > 0 && axis.Step * size == last->Count * last->Step)
    {
      last->Count *= axis.Count;
    }
    else
    {
      *++last = { axis.Count, axis.Step * size };
    }
  }
  Runs = { loops[0].Count, { loops[1], loops[2], loops[3], loops[4] } };
}

} // namespace internal
} // namespace vtkmlike::cont
