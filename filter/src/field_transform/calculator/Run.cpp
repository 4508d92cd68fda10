#include "cuda/Interpreter.h"

#include <algorithm>

namespace vtkmlike::filter::internal::calculator
{

namespace
{

/// Components that lie side by side are one stream. Values that are far apart are none, since most of the
/// memory between them is not read.
void NoteStream(Job& job, const AnyScalars& source)
{
  const auto address = [](const char* data) { return reinterpret_cast<std::intptr_t>(data); };
  const bool isKnown = std::any_of(
    job.Streams, job.Streams + job.StreamCount,
    [&](const Stream& stream) { return Abs(address(stream.Data) - address(source.Data)) < stream.Stride; });
  if (!isKnown && source.Stride > 0 && source.Stride <= 128 && job.StreamCount < Job::MaxStreams)
  {
    job.Streams[job.StreamCount++] = { source.Data, source.Stride };
  }
}

/// Moves the arrays that the instructions read to the launch's device.
void BindSources(cont::internal::Launch& launch, Program& program, Job& job)
{
  std::vector<std::vector<AnyScalars>> sources(program.Arrays.size());
  for (std::size_t step = 0; step < program.Instructions.size(); ++step)
  {
    Instruction& instruction = program.Instructions[step];
    const Input& input = program.Inputs[step];
    const auto array = static_cast<std::size_t>(input.Array);
    if (instruction.Head.Does == Operation::Gather)
    {
      instruction.Source = ReadPoints(launch, program.Arrays[array]).Axes[input.Component];
    }
    else if (instruction.Head.Does == Operation::Load)
    {
      if (sources[array].empty())
      {
        sources[array] = ReadComponents(launch, program.Arrays[array]);
      }
      instruction.Source = sources[array][static_cast<std::size_t>(input.Component)];
      NoteStream(job, instruction.Source);
    }
  }
}

} // namespace

UnknownArrayHandle Run(Program program, Id count, bool givesDoubles)
{
  UnknownArrayHandle result;
  cont::internal::Step launch(Invoke.GetDevice(), "Calculator");
  Job job;
  job.Result = WriteReals(launch, result, count, program.Components, givesDoubles);
  if (count == 0)
  {
    return result;
  }
  job.Length = static_cast<IdComponent>(program.Instructions.size());
  job.Registers = program.Registers;
  job.Components = program.Components;
  job.Count = count;
  BindSources(launch, program, job);
  const auto instructions = cont::make_ArrayHandleMove(std::move(program.Instructions));
  job.Instructions = ToRead(launch, instructions).GetArray();
  if (launch.IsOnCuda())
  {
    RunOnGpu(launch, job);
  }
  else
  {
    RunOnHost(launch, job);
  }
  return result;
}

} // namespace vtkmlike::filter::internal::calculator
