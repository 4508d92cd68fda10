#include <vtkmlike/cont/ErrorBadAllocation.h>
#include <vtkmlike/cont/internal/GridPoints.h>
#include <vtkmlike/cont/internal/GridStorage.h>
#include <vtkmlike/cont/internal/Throw.h>
#include <vtkmlike/internal/DivideUp.h>

#include <numeric>

namespace vtkmlike::cont::internal
{

namespace
{

constexpr Id RowAlignment = 64;

[[noreturn]] void ThrowOutside(const GridCut& cut, const Id3& grid)
{
  ThrowBadValue(
    "A view of {} x {} x {} points from ({}, {}, {}) does not lie within its grid of {} x {} x {}.",
    { cut.Extents[0], cut.Extents[1], cut.Extents[2], cut.Start[0], cut.Start[1], cut.Start[2], grid[0],
      grid[1], grid[2] });
}

/// Copies between two different buffers, in as few pitched copies as the layouts allow.
void CopyBox(const Buffer& target, GridLayout to, const Buffer& source, GridLayout from, Id valueBytes)
{
  // Loops from the innermost out. The first is over the bytes of a value, and each absorbs those that
  // continue it.
  struct Loop
  {
    Id Count;
    Id From;
    Id To;
  };
  Loop loops[4] = { { valueBytes, 1, 1 }, { 1, 0, 0 }, { 1, 0, 0 }, { 1, 0, 0 } };
  Loop* last = loops;
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    const Loop next{ to.Extents[axis], from.Strides[axis] * valueBytes, to.Strides[axis] * valueBytes };
    if (next.Count == 1 || (next.From == last->Count * last->From && next.To == last->Count * last->To))
    {
      last->Count *= next.Count;
    }
    else
    {
      *++last = next;
    }
  }
  const auto [width, rows, planes, rest] = loops;
  for (Id piece = 0; piece < planes.Count * rest.Count; ++piece)
  {
    const Id plane = piece % planes.Count;
    const Id outer = piece / planes.Count;
    target.CopyPitchedFrom(source,
                           { from.Offset * valueBytes + plane * planes.From + outer * rest.From,
                             rows.Count > 1 ? rows.From : width.Count },
                           { to.Offset * valueBytes + plane * planes.To + outer * rest.To,
                             rows.Count > 1 ? rows.To : width.Count },
                           width.Count, rows.Count);
  }
}

} // namespace

GridStorage::GridStorage(Id valueBytes, IdComponent rank)
  : ValueBytes(valueBytes)
  , Rank(rank)
{
  Memory.GetGrid() = LayOut(GetEmptyExtents());
}

GridStorage::GridStorage(const Buffer& imported, const GridLayout& layout, Id valueBytes, IdComponent rank)
  : Memory(imported)
  , ValueBytes(valueBytes)
  , Rank(rank)
  , IsCut(true)
  , Cut(GridCut::Box(Id3(0), layout.Extents))
{
  Memory.GetGrid() = layout;
}

GridLayout GridStorage::LayOut(const Id3& extents) const
{
  CountGridPoints(extents);
  const Id unit = Rank > 1 ? RowAlignment / std::gcd(RowAlignment, ValueBytes) : 1;
  const Id pitch = CountBytes(vtkmlike::internal::DivideUp(extents[0], unit), static_cast<std::size_t>(unit));
  return { 0, extents, { 1, pitch, CountBytes(pitch, static_cast<std::size_t>(extents[1])) } };
}

Id GridStorage::CountBytesFor(const Id3& extents) const
{
  return CountBytes(CountBytes(LayOut(extents).Strides[2], static_cast<std::size_t>(extents[2])),
                    static_cast<std::size_t>(ValueBytes));
}

GridLayout GridStorage::GetLayout() const
{
  const GridLayout& owner = Memory.GetGrid();
  if (IsCut && !Cut.Fits(owner.Extents))
  {
    ThrowOutside(Cut, owner.Extents);
  }
  return IsCut ? owner.Cut(Cut) : owner;
}

GridStorage GridStorage::MakeView(const GridCut& cut, IdComponent rank) const
{
  const Id3 extents = GetExtents();
  if (!cut.Fits(extents))
  {
    if (cut.Extents == Id3(-1))
    {
      ThrowBadValue("A grid of {} dimensions has no such axis, nor a view of negative extents.", { Rank });
    }
    ThrowOutside(cut, extents);
  }
  const GridCut outer = IsCut ? Cut : GridCut::Box(Id3(0), extents);
  GridStorage view = *this;
  view.Rank = rank;
  view.IsCut = true;
  view.Cut = { outer.Start, {}, cut.Arrange(outer.Axes) };
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    view.Cut.Start[outer.Axes[axis]] += cut.Start[axis];
    view.Cut.Extents[outer.Axes[axis]] = cut.Extents[axis];
  }
  return view;
}

GridStorage GridStorage::Grow(const Id3& before, const Id3& after) const
{
  GridStorage grown = *this;
  for (IdComponent axis = 0; axis < Rank; ++axis)
  {
    const IdComponent own = IsCut ? Cut.Axes[axis] : axis;
    const Id below = Cut.Start[own];
    const Id above = IsCut ? Max(Memory.GetGrid().Extents[own] - below - Cut.Extents[own], Id{ 0 }) : 0;
    if (before[axis] < 0 || after[axis] < 0 || before[axis] > below || after[axis] > above)
    {
      ThrowBadValue(
        "A halo asks for {} and {} ghost layers along axis {}, but its grid has {} and {} around it.",
        { before[axis], after[axis], axis, below, above });
    }
    grown.Cut.Start[own] -= before[axis];
    grown.Cut.Extents[own] += before[axis] + after[axis];
  }
  return grown;
}

bool GridStorage::FindLayoutAs(const Id3& extents, GridLayout& layout) const
{
  const GridLayout own = GetLayout();
  layout = { own.Offset, extents, own.Strides };
  if (own.Extents == extents || ReduceProduct(own.Extents) != ReduceProduct(extents) ||
      ReduceProduct(extents) == 0)
  {
    return ReduceProduct(own.Extents) == ReduceProduct(extents);
  }

  // Each new axis must lie within a run of old axes that continue one another.
  IdComponent next = 0;
  Id left = 1;
  Id stride = 1;
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    for (; left % extents[axis] != 0 && next < 3; ++next)
    {
      if (own.Extents[next] > 1 && left > 1 && own.Strides[next] != stride * left)
      {
        return false;
      }
      stride = left > 1 ? stride : own.Strides[next];
      left *= own.Extents[next];
    }
    layout.Strides[axis] = stride;
    stride *= extents[axis];
    left /= extents[axis];
  }
  // A cube's portal takes its first stride to be 1.
  return Rank < 3 || layout.Strides[0] == 1 || extents[0] == 1;
}

bool GridStorage::CanTake(const Id3& extents) const
{
  return !IsCut && (Rank > 1 || extents[1] == 1) && (Rank > 2 || extents[2] == 1);
}

void GridStorage::Resize(const Id3& extents, CopyFlag preserve) const
{
  const Id3 old = GetExtents();
  if (extents == old && (IsCut || preserve == CopyFlag::On))
  {
    return;
  }
  if (!CanTake(extents))
  {
    ThrowBadValue("A view of {} x {} x {} points cannot be resized to {} x {} x {}.",
                  { old[0], old[1], old[2], extents[0], extents[1], extents[2] });
  }
  const GridLayout layout = LayOut(extents);
  const GridCut kept = GridCut::Box(Id3(0), Min(old, extents));
  if (preserve == CopyFlag::On && ReduceProduct(kept.Extents) > 0)
  {
    const Buffer resized;
    resized.Resize(CountBytesFor(extents), CopyFlag::Off);
    CopyBox(resized, layout.Cut(kept), Memory, GetLayout().Cut(kept), ValueBytes);
    Memory.MoveFrom(resized);
  }
  else
  {
    Memory.Resize(CountBytesFor(extents), CopyFlag::Off);
  }
  Memory.GetGrid() = layout;
}

Lease GridStorage::Overwrite(const Id3& extents, const Destination& destination) const
{
  if (IsCut)
  {
    return Memory.Prepare(Access::ReadWrite, destination);
  }
  const Lease lease = Memory.Prepare(Access::Overwrite, destination, CountBytesFor(extents));
  Memory.GetGrid() = LayOut(extents);
  return lease;
}

void GridStorage::Allocate(Id count, CopyFlag preserve) const
{
  if (!CanHold(count))
  {
    ThrowBadValue("A grid of {} values cannot be allocated for {}; give it extents with Resize.",
                  { GetNumberOfValues(), count });
  }
  Resize(count == GetNumberOfValues() ? GetExtents() : Id3(count, 1, 1), preserve);
}

void GridStorage::FillBytes(const void* value, Id begin, Id end) const
{
  const GridLayout layout = GetLayout();
  if (!IsCut && end - begin == GetNumberOfValues())
  {
    Memory.Fill(value, ValueBytes, 0, Memory.GetNumberOfBytes());
    return;
  }

  // The range is at most five boxes: part of a row, whole rows, whole planes, whole rows, part of a row.
  const Id3 dense = exec::internal::DenseStrides(layout.Extents);
  while (begin < end)
  {
    const Id3 start{ begin % dense[1], begin % dense[2] / dense[1], begin / dense[2] };
    const IdComponent axis =
      start[0] > 0 || end - begin < dense[1] ? 0 : (start[1] > 0 || end - begin < dense[2] ? 1 : 2);
    Id3 extents{ axis > 0 ? layout.Extents[0] : 1, axis > 1 ? layout.Extents[1] : 1, 1 };
    extents[axis] = Min((end - begin) / dense[axis], layout.Extents[axis] - start[axis]);
    // Every plane is copied from the same one.
    const Buffer plane;
    plane.Resize(extents[0] * extents[1] * ValueBytes, CopyFlag::Off);
    plane.Fill(value, ValueBytes, 0, plane.GetNumberOfBytes());
    for (Id k = 0; k < extents[2]; ++k)
    {
      const Id3 flat{ extents[0], extents[1], 1 };
      CopyBox(Memory, layout.Cut(GridCut::Box(start + Id3(0, 0, k), flat)), plane,
              { 0, flat, exec::internal::DenseStrides(flat) }, ValueBytes);
    }
    begin += ReduceProduct(extents);
  }
}

void GridStorage::CopyFrom(const GridStorage& source) const
{
  const Id3 to = GetExtents();
  const Id3 from = source.GetExtents();
  if (to != from)
  {
    ThrowBadValue("A grid of {} x {} x {} points cannot be copied to one of {} x {} x {}.",
                  { from[0], from[1], from[2], to[0], to[1], to[2] });
  }
  Region regions[2];
  GetRegions(regions);
  source.GetRegions(regions + 1);
  if (Memory == source.Memory ||
      (MayShareMemory(regions, regions + 2) && FindOverlap(regions[0], regions[1]) != Overlap::None))
  {
    const GridStorage between = MakeSimilar();
    between.DeepCopyFrom(source);
    CopyFrom(between);
  }
  else if (ReduceProduct(to) > 0)
  {
    CopyBox(Memory, GetLayout(), source.Memory, source.GetLayout(), ValueBytes);
  }
}

Buffer GridStorage::Flatten() const
{
  const GridLayout layout = GetLayout();
  const Id bytes = GetNumberOfValues() * ValueBytes;
  if (!IsCut && bytes == Memory.GetNumberOfBytes())
  {
    return Memory;
  }
  const Buffer flat;
  flat.Resize(bytes, CopyFlag::Off);
  if (bytes > 0)
  {
    CopyBox(flat, { 0, layout.Extents, exec::internal::DenseStrides(layout.Extents) }, Memory, layout,
            ValueBytes);
  }
  return flat;
}

void GridStorage::DeepCopyFrom(const GridStorage& source) const
{
  if (IsCut)
  {
    CopyFrom(source);
  }
  else if (source.IsCut)
  {
    const GridStorage copy = MakeSimilar();
    copy.Resize(source.GetExtents(), CopyFlag::Off);
    copy.CopyFrom(source);
    Memory.MoveFrom(copy.Memory);
    Memory.GetGrid() = copy.GetLayout();
  }
  else
  {
    Memory.DeepCopyFrom(source.Memory);
    Memory.GetGrid() = source.GetLayout();
  }
}

void GridStorage::ReleaseResources()
{
  if (IsCut)
  {
    *this = MakeSimilar();
  }
  Memory.ReleaseResources();
  Memory.GetGrid() = LayOut(GetEmptyExtents());
}

void GridStorage::GetRegions(Region* regions) const
{
  // With padding, a grid's values are not evenly spaced. So the whole buffer counts as one item, in an order
  // that only the same grid or view shares.
  *regions = Region::OfValues(Memory, Memory.GetNumberOfBytes(), GetNumberOfValues() > 0 ? 1 : 0);
  regions->Order = GetIdentity() | 1U;
  regions->Box = IsCut ? &Cut : nullptr;
}

UInt64 GridStorage::GetIdentity() const
{
  const UInt64 owner = Hash(0, Memory.GetIdentity());
  return IsCut ? Hash(Hash(Hash(owner, Cut.Start), Cut.Extents), Cut.Axes) : owner;
}

} // namespace vtkmlike::cont::internal
