#include <vtkmlike/cont/internal/Region.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <numeric>
#include <string_view>

namespace vtkmlike::cont::internal
{
namespace
{

Id FloorDivide(Id a, Id b)
{
  return a / b - (a % b < 0 ? 1 : 0);
}

Id Lowest(const Region& region)
{
  return region.Offset + std::min(region.Stride * (region.Count - 1), Id{ 0 });
}

Id Highest(const Region& region)
{
  return region.Offset + std::max(region.Stride * (region.Count - 1), Id{ 0 }) + region.Width;
}

/// The whole numbers n for which an item of `b`, moved by n * step bytes, touches the matching item of `a`.
struct Shifts
{
  Id First;
  Id Last;

  Shifts(const Region& a, const Region& b, Id step)
    : First(FloorDivide(a.Offset - b.Offset - b.Width, step) + 1)
    , Last(FloorDivide(a.Offset - b.Offset + a.Width - 1, step))
  {
  }
};

} // namespace

UInt64 HashBytes(UInt64 seed, const void* bytes, std::size_t count)
{
  // An odd multiplier, so that the order of the parts matters.
  return seed * 0x9E3779B97F4A7C15ULL +
    std::hash<std::string_view>{}({ static_cast<const char*>(bytes), count });
}

UInt64 NewSerial()
{
  static std::atomic<UInt64> last{ 0 };
  return ++last;
}

Region Select(Region region, Id start, Id step, Id span, Id count)
{
  if (region.Order != 0)
  {
    const bool keepsOrder = start == 0 && step == 1 && span == 1;
    region.Order = keepsOrder ? region.Order : Hash(region.Order, Id3{ start, step, span }) | 1U;
    region.Count = count > 0 ? region.Count : 0;
    return region;
  }
  const Id spread = (span - 1) * region.Stride;
  region.Offset += start * region.Stride + std::min(spread, Id{ 0 });
  region.Width += std::abs(spread);
  region.Stride *= count > 1 ? step : 1;
  region.Count = count;
  return region;
}

Overlap FindOverlap(const Region& a, const Region& other)
{
  Region b = other;
  for (IdComponent axis = 0; *a.Memory == *b.Memory && a.Box != nullptr && b.Box != nullptr && axis < 3;
       ++axis)
  {
    const Id gap = b.Box->Start[axis] - a.Box->Start[axis];
    if (gap >= a.Box->Extents[axis] || -gap >= b.Box->Extents[axis])
    {
      return Overlap::None;
    }
  }
  if (*a.Memory != *b.Memory)
  {
    // Different buffers can still borrow the same memory.
    const auto addressA = reinterpret_cast<std::intptr_t>(a.Memory->GetAddress());
    const auto addressB = reinterpret_cast<std::intptr_t>(b.Memory->GetAddress());
    if (addressA == 0 || addressB == 0)
    {
      return Overlap::None;
    }
    b.Offset += addressB - addressA;
  }
  if (a.Count == 0 || b.Count == 0 || Highest(a) <= Lowest(b) || Highest(b) <= Lowest(a))
  {
    return Overlap::None;
  }
  if (a.Order == 0 && b.Order == 0 && a.Count == 1 && b.Count == 1)
  {
    return Overlap::ElementForElement;
  }

  // Apart from the regions' offsets, the distance between any two items is a multiple of this step.
  const Id step = std::gcd(a.Stride, b.Stride);
  const Shifts shifts(a, b, std::max(step, Id{ 1 }));
  if (shifts.First > shifts.Last)
  {
    return Overlap::None;
  }
  const bool isInStep = a.Order == b.Order && a.Stride == b.Stride && step > 0;
  return isInStep && shifts.First == 0 && shifts.Last == 0 ? Overlap::ElementForElement : Overlap::Other;
}

void Separate(const Region& input, const Region& output, Overlap allowed)
{
  // An output that is resized can reach any part of its buffer.
  const bool isWhole = output.Count * output.Width == output.Memory->GetNumberOfBytes();
  const bool coversInput = isWhole && *input.Memory == *output.Memory && input.Count != output.Count;
  const Overlap overlap = coversInput ? Overlap::Other : FindOverlap(input, output);
  if (output.TakesWrites && input.Count > 0 && overlap > allowed)
  {
    const Buffer own;
    const bool isOnCuda = input.Memory->IsValidOn(DeviceAdapterTagCuda{});
    Token token;
    own.Prepare(Access::Overwrite,
                { isOnCuda ? DeviceAdapterId(DeviceAdapterTagCuda{}) : DeviceAdapterTagSerial{}, &token },
                input.Memory->GetNumberOfBytes());
    const PitchedRange touched{ Lowest(input), Highest(input) - Lowest(input) };
    own.CopyPitchedFrom(*input.Memory, touched, touched, touched.Pitch, 1);
    own.GetGrid() = input.Memory->GetGrid();
    const_cast<Buffer&>(*input.Memory) = own;
  }
}

} // namespace vtkmlike::cont::internal
