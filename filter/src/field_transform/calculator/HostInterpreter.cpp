// Each instruction is a vectorised loop over a tile, whose registers stay in the level 1 cache.
#include "Program.h"
#include <vtkmlike/cont/internal/Widely.h>

#include <algorithm>
#include <memory>

namespace vtkmlike::filter::internal::calculator
{

namespace
{

constexpr Id HostTile = 256;
/// The loops take this many items at a time. A constant is held that often, and so is read as a register is.
constexpr Id Batch = 32;

struct alignas(64) Numbers
{
  Float64 Values[Batch];
};

struct Operand
{
  const Numbers* Batches;
  /// 1, or 0 for a constant.
  Id Step;
};

/// The target may be one of the operands.
template <typename Function>
void Map(const Operand (&operands)[3], Id batches, Numbers* target, const Function& function)
{
  Operand a = operands[0];
  Operand b = operands[1];
  Operand c = operands[2];
  for (Id batch = 0; batch < batches; ++batch)
  {
    VTKMLIKE_INDEPENDENT
    for (Id i = 0; i < Batch; ++i)
    {
      target[batch].Values[i] = function(a.Batches->Values[i], b.Batches->Values[i], c.Batches->Values[i]);
    }
    a.Batches += a.Step;
    b.Batches += b.Step;
    c.Batches += c.Step;
  }
}

bool HasHugeAngle(const Numbers* angles, Id batches)
{
  Id huge = 0;
  for (Id batch = 0; batch < batches; ++batch)
  {
    for (const Float64 angle : angles[batch].Values)
    {
      huge |= elementary::IsHugeAngle(angle) ? 1 : 0;
    }
  }
  return huge != 0;
}

/// Sets `count` items to `get(index)`, and the rest of their last batch to the last of them. So all
/// operations see numbers that are valid for them.
template <typename Get>
void Fill(Numbers* target, Id count, const Get& get)
{
  for (Id batch = 0; batch < count / Batch; ++batch)
  {
    VTKMLIKE_INDEPENDENT
    for (Id i = 0; i < Batch; ++i)
    {
      target[batch].Values[i] = get(batch * Batch + i);
    }
  }
  for (Id i = 0; i < Batch && count % Batch != 0; ++i)
  {
    target[count / Batch].Values[i] = get(std::min(count / Batch * Batch + i, count - 1));
  }
}

template <typename T>
void LoadTile(const AnyScalars& source, Id first, Id count, Numbers* target)
{
  const char* const data = source.Data + first * source.Stride;
  const auto load = [&](auto stride)
  {
    Fill(target, count,
         [&](Id i) { return static_cast<Float64>(*reinterpret_cast<const T*>(data + i * stride)); });
  };
  if (source.Stride == sizeof(T))
  {
    load(std::integral_constant<Id, sizeof(T)>{});
  }
  else if (std::is_floating_point_v<T> && source.Stride == 3 * sizeof(T))
  {
    load(std::integral_constant<Id, 3 * sizeof(T)>{});
  }
  else
  {
    load(source.Stride);
  }
}

/// `components` is a constant where that lets the loop vectorise.
template <typename Real, typename Count>
void StoreTile(const Numbers* registers, Count components, Id count, Real* result)
{
  for (Id done = 0; done < count; done += Batch, ++registers)
  {
    const Id items = std::min(count - done, Batch);
    VTKMLIKE_INDEPENDENT
    for (Id i = 0; i < items; ++i)
    {
      for (Id component = 0; component < components; ++component)
      {
        result[(done + i) * components + component] =
          static_cast<Real>(registers[component * (HostTile / Batch)].Values[i]);
      }
    }
  }
}

/// One thread's registers.
class HostInterpreter
{
public:
  /// `constants` has the instructions' immediate operands, in order.
  HostInterpreter(const Job& job, const Numbers* constants)
    : Work(job)
    , Constants(constants)
    , Memory(new Numbers[static_cast<std::size_t>((job.Registers + 1) * (HostTile / Batch))])
  {
  }

  void RunTile(Id first)
  {
    const Id count = std::min(Work.Count - first, HostTile);
    const Numbers* constant = Constants;
    const Numbers* latest = GetRegister(slot::Latest);
    for (IdComponent step = 0; step < Work.Length; ++step)
    {
      Prefetch(first + 2 * HostTile, step);
      const Instruction& instruction = Work.Instructions[step];
      Operand operands[3];
      for (int i = 0; i < 3; ++i)
      {
        const Int16 from = instruction.Head.Operands[i];
        operands[i] = { from >= 0 ? GetRegister(from) : latest, 1 };
        if (from == slot::Immediate)
        {
          operands[i] = { constant++, 0 };
        }
        else if (from == slot::Unused)
        {
          operands[i] = operands[0];
        }
      }
      Numbers* const target = GetRegister(instruction.Head.Target);
      Execute(instruction, operands, first, count, target);
      latest = target;
    }
    const Numbers* const results = Work.Components == 1 ? latest : GetRegister(0);
    if (Work.Result.IsDouble)
    {
      Store(results, count, static_cast<Float64*>(Work.Result.Data) + first * Work.Components);
    }
    else
    {
      Store(results, count, static_cast<Float32*>(Work.Result.Data) + first * Work.Components);
    }
  }

private:
  Numbers* GetRegister(Int16 number) const
  {
    return Memory.get() + (number - slot::Latest) * (HostTile / Batch);
  }

  /// Asks for one instruction's share of a later tile, so that memory is busy while the processor computes.
  void Prefetch(Id first, Id step) const
  {
    const Id begin = first + HostTile * step / Work.Length;
    const Id end = std::min(first + HostTile * (step + 1) / Work.Length, Work.Count);
    const auto prefetch = [&](const char* data, Id stride)
    {
      for (Id line = (begin * stride + 63) & ~Id{ 63 }; line < end * stride; line += 64)
      {
        vtkmlike::internal::intrinsic::PrefetchOnHost(data + line);
      }
    };
    for (int i = 0; i < Work.StreamCount; ++i)
    {
      prefetch(Work.Streams[i].Data, Work.Streams[i].Stride);
    }
    prefetch(static_cast<const char*>(Work.Result.Data), Work.Components * (Work.Result.IsDouble ? 8 : 4));
  }

  static void Execute(
    const Instruction& instruction, const Operand (&operands)[3], Id first, Id count, Numbers* target)
  {
    const Operation operation = instruction.Head.Does;
    const AnyScalars& source = instruction.Source;
    const Id batches = cont::internal::DivideUp(count, Batch);
    const auto map = [&](const auto& function) { Map(operands, batches, target, function); };
    if (operation == Operation::Load)
    {
      WithScalar(source.Type, [&]<typename T>(T) { LoadTile<T>(source, first, count, target); });
    }
    else if (operation == Operation::Index)
    {
      Fill(target, count,
           [start = static_cast<Float64>(first)](Id i) { return start + static_cast<Int32>(i); });
    }
    else if (operation == Operation::Gather)
    {
      map([&](Float64 index, Float64, Float64) { return source.Get(static_cast<Id>(index)); });
    }
    else if (!IsLong(operation))
    {
      WithShortOperation(operation, map);
    }
    else if (operation >= Operation::Sin && operation <= Operation::Tan &&
             HasHugeAngle(operands[0].Batches, batches))
    {
      map([&](Float64 a, Float64 b, Float64) { return EvaluateLong(operation, a, b); });
    }
    else
    {
      WithLongOperation<false>(operation, map);
    }
  }

  template <typename Real>
  void Store(const Numbers* results, Id count, Real* to) const
  {
    switch (Work.Components)
    {
      case 1:
        return StoreTile(results, std::integral_constant<Id, 1>{}, count, to);
      case 3:
        return StoreTile(results, std::integral_constant<Id, 3>{}, count, to);
      default:
        return StoreTile(results, Id{ Work.Components }, count, to);
    }
  }

  const Job& Work;
  const Numbers* Constants;
  std::unique_ptr<Numbers[]> Memory;
};

} // namespace

void RunOnHost(cont::internal::Launch& launch, const Job& job)
{
  std::vector<Numbers> constants;
  for (IdComponent step = 0; step < job.Length; ++step)
  {
    for (int i = 0; i < 3; ++i)
    {
      if (job.Instructions[step].Head.Operands[i] == slot::Immediate)
      {
        std::ranges::fill(constants.emplace_back().Values, job.Instructions[step].Immediates[i]);
      }
    }
  }
  // A tile weighs more under a long program, so that short inputs spread over the threads and can be aborted.
  launch.RunRanges(cont::internal::DivideUp(job.Count, HostTile), HostTile * (1 + job.Length / 16),
                   [&](Id begin, Id end)
                   {
                     HostInterpreter interpreter(job, constants.data());
                     cont::internal::RunWidely(
                       [&]
                       {
                         for (Id tile = begin; tile < end; ++tile)
                         {
                           interpreter.RunTile(tile * HostTile);
                         }
                       });
                   });
}

} // namespace vtkmlike::filter::internal::calculator
