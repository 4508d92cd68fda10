// The one schedule of steps over shrinking boxes, for a whole grid, a tile or a rank's block.
#include <vtkmlike/worklet/internal/StencilDriver.h>

#include <vtkmlike/cont/RuntimeDeviceInformation.h>
#include <vtkmlike/cont/internal/Devices.h>

#include <algorithm>
#include <bit>
#include <chrono>

namespace vtkmlike::worklet::internal
{

namespace
{

using cont::DeviceAdapterId;

/// The most points by which a host's tiles may reach past their results.
constexpr Id MostHostReach = 64;

/// Whether a pass of several steps is faster than single steps depends on how much the worklet computes,
/// which only running it shows. So for each kind of job, a thread's first passes alternate with single steps,
/// and are timed.
class Trial
{
public:
  static Trial& Find(const StencilScheme& scheme,
                     DeviceAdapterId device,
                     const StencilBlocks& now,
                     const Id3& extents)
  {
    static constinit thread_local Trial recent[32];
    static constinit thread_local std::size_t oldest = 0;
    using cont::internal::Hash;
    UInt64 key = Hash(Hash(Hash(0, scheme.Name), device.GetValue()), scheme.Options.Radius);
    key = Hash(Hash(key, cont::GetNumberOfThreads(device)), now.front().Values.GetValueBytes());
    for (IdComponent axis = 0; axis < 3; ++axis)
    {
      key = Hash(key, std::bit_width(static_cast<UInt64>(extents[axis])));
    }
    Trial* const found = std::ranges::find(recent, key, &Trial::Key);
    if (found != std::end(recent))
    {
      return *found;
    }
    Trial& trial = recent[oldest++ % std::size(recent)] = {};
    trial.Key = key;
    return trial;
  }

  /// Each way is run twice, since its first run may also load code and touch new memory.
  bool IsOpen() const { return Runs < 4; }
  bool WantsPass() const { return Runs % 2 == 0; }

  /// Records a timed run. A GPU's pass is taken to cost the same for any number of steps, and a host's in
  /// proportion to its steps plus one.
  void Note(bool isOnGpu, Id steps, Float64 secondsPerPoint)
  {
    Float64& best = WantsPass() ? Pass : Step;
    const Float64 time =
      secondsPerPoint / static_cast<Float64>(WantsPass() ? CountUnits(isOnGpu, steps) : steps);
    best = Runs++ < 2 ? time : std::min(best, time);
  }

  bool Pays(bool isOnGpu, Id steps) const
  {
    return !IsOpen() &&
      Pass * static_cast<Float64>(CountUnits(isOnGpu, steps)) < Step * static_cast<Float64>(steps);
  }

private:
  static Id CountUnits(bool isOnGpu, Id steps) { return isOnGpu ? 1 : steps + 1; }

  UInt64 Key = 0;
  int Runs = 0;
  Float64 Pass = 0;
  Float64 Step = 0;
};

/// The most steps that one pass can take over these blocks.
Id FindDepth(const StencilScheme& scheme, bool isOnGpu, std::initializer_list<const StencilBlocks*> all)
{
  const IdComponent rank = (*all.begin())->front().Values.GetRank();
  for (const StencilBlocks* blocks : all)
  {
    for (const StencilBlock& block : *blocks)
    {
      // A GPU's kernel counts within a plane in 32 bits, and has a limit on its blocks across.
      const auto [offset, extents, strides] = block.Values.GetLayout();
      const Id longest =
        Max(Max(Max(extents[0] * block.Values.GetValueBytes(), scheme.Whole[0]), scheme.Whole[rank - 1]),
            rank == 3 ? strides[1] * extents[1] * block.Values.GetValueBytes() / 4 : 0);
      if (rank == 1 || strides[0] != 1 || strides[1] < 0 ||
          (isOnGpu && (longest >= Id{ 1 } << 30 || (rank == 3 && extents[1] >= Id{ 1 } << 20))))
      {
        return 1;
      }
    }
  }
  // The GPU's kernel needs two points along each axis, since it reads the mirrored point without a test.
  if (isOnGpu && Min(Min(scheme.Whole[0], scheme.Whole[1]), scheme.Whole[rank - 1]) < 2)
  {
    return 1;
  }
  const Id radius = scheme.Options.Radius;
  const Id most = isOnGpu ? (radius == 1 ? scheme.GpuDepth : 1) : MostHostReach / radius;
  const Id usual = isOnGpu ? most : (rank == 2 ? 16 : 4) / radius;
  return Max(Min(most, scheme.Options.StepsPerPass > 0 ? scheme.Options.StepsPerPass : usual), Id{ 1 });
}

/// Takes a box through the steps that are `Left`.
struct Stepper
{
  const StencilScheme& Scheme;
  DeviceAdapterId Device;
  StencilBlocks& Now;
  StencilBlocks& Next;
  const StencilBlocks& Fields;
  Id3 First;
  Id3 Extents;
  Id Left;

  /// Runs one pass. Returns the number of points in its box, or 0 if the device declined.
  Id Run(Id steps, bool isForced)
  {
    // The box grows by what the later steps read, as far as there is anything to compute.
    const Id reach = Min(Left - steps, Id{ 1 } << 31) * Scheme.Options.Radius;
    Id3 first = First;
    Id3 end = First + Extents;
    for (IdComponent axis = 0; axis < 3; ++axis)
    {
      const Id low = Scheme.Periodic[axis] ? Now.front().Start[axis] : 0;
      const Id high =
        Scheme.Periodic[axis] ? low + Now.front().Values.GetExtents()[axis] : Scheme.Whole[axis];
      first[axis] = Max(first[axis] - reach, low);
      end[axis] = Min(end[axis] + reach, high);
    }
    PassOutcome outcome{ isForced };
    Scheme.Run(Scheme, { Device, Now, Next, Fields, first, end - first, steps, &outcome });
    if (outcome.IsDeclined)
    {
      return 0;
    }
    if (steps == 1)
    {
      Rotate(Scheme.Outputs, Now, Next);
    }
    else
    {
      Now.swap(Next);
    }
    Left -= steps;
    return ReduceProduct(end - first);
  }

  /// Takes `steps` steps, in one pass or else singly. Returns what the last Run did.
  Id Take(Id steps, bool isOnePass)
  {
    Id points = isOnePass ? Run(steps, Scheme.Options.StepsPerPass > 0) : 0;
    for (Id step = 0; !isOnePass && step < steps; ++step)
    {
      points = Run(1, true);
    }
    return points;
  }
};

} // namespace

StencilBlock StencilBlock::Cut(const Id3& first, const Id3& extents) const
{
  // The whole block is not made a view, since a view must be brought to the device even if all of it is to be
  // overwritten.
  if (first == Start && extents == Values.GetExtents())
  {
    return *this;
  }
  return { Values.MakeView(cont::internal::GridCut::Box(first - Start, extents), Values.GetRank()), first };
}

void Rotate(std::size_t outputs, StencilBlocks& now, StencilBlocks& next)
{
  const auto count = static_cast<std::ptrdiff_t>(outputs);
  std::rotate(now.begin(), now.end() - count, now.end());
  std::swap_ranges(now.begin(), now.begin() + count, next.begin());
}

void Advance(const StencilScheme& scheme,
             DeviceAdapterId device,
             StencilBlocks& now,
             StencilBlocks& next,
             const StencilBlocks& fields,
             const Id3& first,
             const Id3& extents,
             Id steps)
{
  using Clock = std::chrono::steady_clock;
  const bool isOnGpu = device == cont::DeviceAdapterTagCuda{};
  Stepper stepper{ scheme, device, now, next, fields, first, extents, steps };
  Id depth = steps > 1 ? FindDepth(scheme, isOnGpu, { &now, &next, &fields }) : 1;
  const bool isChosen = depth > 1 && scheme.Options.StepsPerPass == 0;
  Trial* const trial = isChosen ? &Trial::Find(scheme, device, now, extents) : nullptr;
  const bool mayTime = isChosen && !cont::internal::IsRecording(device);
  while (depth > 1 && stepper.Left > 1)
  {
    const Id count = Min(depth, stepper.Left);
    const bool isTimed = mayTime && trial->IsOpen();
    const bool isOnePass = trial == nullptr || (isTimed ? trial->WantsPass() : trial->Pays(isOnGpu, count));
    if (isTimed)
    {
      cont::internal::Synchronize(device);
    }
    const Clock::time_point start = Clock::now();
    const Id points = stepper.Take(count, isOnePass);
    if (points == 0)
    {
      depth = 1;
    }
    else if (isTimed)
    {
      cont::internal::Synchronize(device);
      trial->Note(isOnGpu, count,
                  std::chrono::duration<Float64>(Clock::now() - start).count() /
                    static_cast<Float64>(points));
    }
  }
  stepper.Take(stepper.Left, false);
}

void HandBack(std::size_t outputs,
              const StencilBlocks& own,
              StencilBlocks& now,
              StencilBlocks& next,
              cont::internal::FunctionRef<const StencilBlock&, const StencilBlock&> copy)
{
  const auto isSame = [](const StencilBlock& a, const StencilBlock& b)
  { return a.Values.GetIdentity() == b.Values.GetIdentity(); };
  const auto isOwn = [&](const StencilBlock& block)
  { return std::ranges::any_of(own, [&](const StencilBlock& other) { return isSame(block, other); }); };
  const auto move = [&](const StencilBlock& from, const StencilBlock& to)
  {
    if (from.Values.IsView() || to.Values.IsView())
    {
      copy(from, to);
    }
    else
    {
      to.Values.Memory.MoveFrom(from.Values.Memory);
    }
  };
  // A state that is in the block of another time level first makes way.
  for (std::size_t state = 0; state < own.size(); ++state)
  {
    for (std::size_t spare = state % outputs;
         spare < own.size() && isOwn(now[state]) && !isSame(now[state], own[state]); spare += outputs)
    {
      if (!isOwn(next[spare]))
      {
        move(now[state], next[spare]);
        std::swap(now[state], next[spare]);
      }
    }
  }
  for (std::size_t state = 0; state < own.size(); ++state)
  {
    if (!isSame(now[state], own[state]))
    {
      move(now[state], own[state]);
    }
  }
}

} // namespace vtkmlike::worklet::internal
