// Several steps of an iterated stencil in one launch. Window.h and StencilDriver.h define the words used
// here.
#pragma once

#include <vtkmlike/cont/internal/Widely.h>
#include <vtkmlike/worklet/cuda/internal/RunMarch.h>
#include <vtkmlike/worklet/internal/Window.h>

#include <span>

namespace vtkmlike::worklet::internal
{

/// A slot, which is a state or a field, with its type erased for RunInCache.
struct CacheSlot
{
  struct Face
  {
    HaloKind Kind;
    const void* Value;
  };

  Id ValueBytes;
  bool IsAround;
  PassBlock In;
  PassBlock Out;
  Face Faces[3][2];
};

/// Where one step reads or writes a slot's values for a rectangle of one plane.
struct PlaneMemory
{
  /// The rectangle's first point, in the first plane of a ring of planes.
  std::byte* Start;
  Id RowBytes;
  Id PlaneBytes;
  UInt32 Current;
  UInt32 Ring;
};

/// One step over a rectangle of one plane.
struct PlaneStep
{
  /// One for each slot, and one for each output.
  const PlaneMemory* In;
  const PlaneMemory* Out;
  /// In the pass's axes. All the points lie within the grid.
  Id3 First;
  Id Width;
  Id Height;
};

/// Runs a pass on a host device, in tiles that stay in the cache from the first step to the last.
VTKMLIKE_EXPORT void RunInCache(cont::internal::Launch& launch,
                                const PassPlan& plan,
                                IdComponent rank,
                                std::span<const CacheSlot> slots,
                                std::size_t states,
                                std::size_t outputs,
                                cont::internal::FunctionRef<const PlaneStep&> step);

/// The window (Window.h) on a host thread's scratch, around one point of a PlaneStep.
struct PlaneWindow
{
  const PlaneMemory* Slots;
  IdComponent Radius;
  Id Column;
  Id Row;

  template <typename Fetch>
  VTKMLIKE_INLINE typename Fetch::Value Get(const IdComponent3& offset) const
  {
    // An offset beyond the radius is reported by the ReachCheck. Until then it must stay within the scratch.
    const auto limit = [this](IdComponent size)
    { return exec::internal::SizeOf(size) > 1 ? Min(Max(size, -Radius), Radius) : size; };
    const PlaneMemory& memory = Slots[Fetch::Slot];
    const UInt32 moved = memory.Current + static_cast<UInt32>(limit(offset[2]));
    // Unsigned, so whichever of the two is outside the ring is the larger.
    const UInt32 plane = Min(moved, offset[2] < 0 ? moved + memory.Ring : moved - memory.Ring);
    const std::byte* const row =
      memory.Start + plane * memory.PlaneBytes + (Row + limit(offset[1])) * memory.RowBytes;
    return reinterpret_cast<const typename Fetch::Value*>(row)[Column + limit(offset[0])];
  }
};

/// The input domain of a pass of several steps.
template <IdComponent Rank, std::size_t Slots, std::size_t States, std::size_t Outputs, typename Shape>
struct PassRange
{
  using Indices = WindowIndices<PlaneWindow>;

  PassPlan Plan;
  PassOutcome& Outcome;

  Id GetCount() const { return ReduceProduct(Plan.End - Plan.First); }
  static const Id3* GetGrid() { return nullptr; }
};

inline namespace VTKMLIKE_BUILD
{

/// Runs the worklet for a PlaneStep. Returns the longest offset that it read, as NoteReach keeps it.
template <IdComponent Rank, std::size_t Slots, std::size_t Outputs, typename Call>
UInt32 RunPlane(const Call& shared, const PassPlan& plan, const PlaneStep& step)
{
  // Private copies live in registers. The caller's would be reloaded after every store.
  const exec::internal::LocalTask<Call> call = shared;
  const PlaneStep own = step;
  const Id3 whole = ToPassAxes<Rank>(plan.Whole);
  const IdComponent radius = plan.Radius;
  PlaneMemory in[Slots];
  PlaneMemory out[Outputs];
  __builtin_memcpy(in, step.In, sizeof(in));
  __builtin_memcpy(out, step.Out, sizeof(out));

  UInt32 reach = 0;
  const auto run = [&](Id column, Id row)
  {
    const Id3 point = ToPassAxes<Rank>(own.First + Id3(column, row, 0));
    const WindowIndices<PlaneWindow> at{ ThreadIndicesGrid({ point, whole }),
                                         { in, radius, column, row },
                                         &reach };
    auto item = call.Load(at);
    call.Compute(item, at);
    ForEachWindow(call.Arguments,
                  [&]<typename Fetch>(const Fetch&)
                  {
                    if constexpr (Fetch::IsOutput)
                    {
                      const PlaneMemory& memory = out[Fetch::Slot];
                      reinterpret_cast<typename Fetch::Value*>(memory.Start + row * memory.RowBytes)[column] =
                        vtkmlike::internal::At<Fetch::From>(item).Held;
                    }
                  });
  };
  // Whole vectors of the widest kind, since at -O2 GCC vectorises only loops that leave no remainder.
  const Id count = own.Width & -8;
  for (Id row = 0; row < own.Height; ++row)
  {
    exec::internal::RunItems<Call>(count, [&](Id column) { run(column, row); });
    for (Id column = 0; column < (own.Width & 7); ++column)
    {
      run(count + column, row);
    }
  }
  return reach;
}

template <typename Call,
          IdComponent Rank,
          std::size_t Slots,
          std::size_t States,
          std::size_t Outputs,
          typename Shape>
void RunCall(cont::internal::Launch& launch,
             Call call,
             const PassRange<Rank, Slots, States, Outputs, Shape>& range)
{
  const ReachCheck check{ range.Plan.Radius,
                          cont::internal::MakeReporter({ launch.GetDevice(), &launch.GetToken() }) };
  if (launch.IsOnCuda())
  {
    if constexpr (Shape::Levels > 1)
    {
      call.Functor.SetErrorMessageBuffer(launch.GetErrorBuffer());
      cuda::internal::RunMarch<Rank, Shape>(launch, call, range.Plan, check, range.Outcome);
    }
    return;
  }
  launch.Perform(
    [made = exec::internal::TaskStrided1D<Call>(std::move(call)), plan = range.Plan,
     check](cont::internal::Launch& now)
    {
      const Call ready = cont::internal::Ready(now, made).Call;
      CacheSlot slots[Slots];
      ForEachWindow(
        ready.Arguments,
        [&]<typename Fetch>(const Fetch& fetch)
        {
          const auto face = [](const auto& typed) { return CacheSlot::Face{ typed.Kind, &typed.Value }; };
          const auto& [x, y, z] = fetch.Halo;
          slots[Fetch::Slot] = {
            sizeof(typename Fetch::Value),
            Fetch::IsAround,
            fetch.In,
            fetch.Out,
            { { face(x.Low), face(x.High) }, { face(y.Low), face(y.High) }, { face(z.Low), face(z.High) } }
          };
        });
      RunInCache(now, plan, Rank, slots, States, Outputs,
                 [&](const PlaneStep& step)
                 {
                   UInt32 reach = 0;
                   cont::internal::RunWidely([&]
                                             { reach = RunPlane<Rank, Slots, Outputs>(ready, plan, step); });
                   check(reach);
                 });
    });
}

} // namespace VTKMLIKE_BUILD
} // namespace vtkmlike::worklet::internal
