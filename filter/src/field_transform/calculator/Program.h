// A compiled expression: instructions on numbers, which a device runs for a tile of points or cells at a
// time. A *register* holds one number for each item of the tile.
#pragma once

#include "../../Worklets.h"
#include "Operations.h"

#include <vector>

namespace vtkmlike::filter::internal::calculator
{

/// docs/calculator.md lists these.
namespace limits
{
inline constexpr std::size_t TextBytes = 65'536;
inline constexpr int Depth = 200;
/// On numbers, so that adding two vectors counts as three.
inline constexpr Id Operations = 250'000;
inline constexpr int Registers = 1'024;
} // namespace limits

/// An operand or a target is the number of a register, or one of these.
namespace slot
{
/// The value that one instruction hands to the next, which a GPU never stores.
inline constexpr Int16 Latest = -1;
inline constexpr Int16 Immediate = -2;
inline constexpr Int16 Unused = -3;
} // namespace slot

/// A GPU gets it with one load.
struct alignas(16) Code
{
  Operation Does = Operation::Copy;
  Int16 Target = slot::Latest;
  Int16 Operands[3] = { slot::Unused, slot::Unused, slot::Unused };
};

struct Instruction
{
  Code Head;
  Float64 Immediates[3] = {};
  /// For Load and Gather. It is set when the arrays have reached the device.
  AnyScalars Source;
};

/// What an instruction reads: a component of one of the program's arrays, or for Gather an axis.
struct Input
{
  IdComponent Array = -1;
  IdComponent Component = 0;
};

struct Program
{
  std::vector<Instruction> Instructions;
  /// One for each instruction.
  std::vector<Input> Inputs;
  std::vector<UnknownArrayHandle> Arrays;
  IdComponent Registers = 0;
  /// A result of one component is the last instruction's value. Any other is in the first registers.
  IdComponent Components = 1;
};

/// Memory that a program reads from start to end, which is worth prefetching.
struct Stream
{
  const char* Data = nullptr;
  /// The bytes from one item to the next.
  Id Stride = 0;
};

/// A program with its arrays on a device.
struct Job
{
  static constexpr int MaxStreams = 8;

  const Instruction* Instructions = nullptr;
  IdComponent Length = 0;
  IdComponent Registers = 0;
  IdComponent Components = 1;
  /// Of points or cells. It is at least 1.
  Id Count = 0;
  AnyReals Result;
  int StreamCount = 0;
  Stream Streams[MaxStreams];
};

/// The program's results for `count` points or cells, computed in one pass on the filter's device.
UnknownArrayHandle Run(Program program, Id count, bool givesDoubles);

void RunOnHost(cont::internal::Launch& launch, const Job& job);

} // namespace vtkmlike::filter::internal::calculator
