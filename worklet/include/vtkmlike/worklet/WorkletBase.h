#pragma once

#include <vtkmlike/TopologyElementTag.h>
#include <vtkmlike/cont/Invoker.h>
#include <vtkmlike/exec/FunctorBase.h>
#include <vtkmlike/worklet/internal/AtomicTags.h>
#include <vtkmlike/worklet/internal/ScalarTags.h>

namespace vtkmlike::worklet
{

namespace internal
{

struct DeviceTag
{
  VTKMLIKE_INLINE static auto Select(const auto&, const auto&)
  {
    return std::conditional_t<vtkmlike::internal::intrinsic::IsOnGpu, cont::DeviceAdapterTagCuda,
                              cont::DeviceAdapterTagSerial>{};
  }
};

} // namespace internal

/// The signature words that every kind of worklet has. A kind adds its own, and GetRange(inputDomain), which
/// says what the items are.
class WorkletBase : public exec::FunctorBase
{
public:
  /// An array with one value an item, which the worklet takes by value or const reference.
  using FieldIn = internal::FieldIn;
  /// An array that is resized to one value an item. The worklet sets it through a reference; it starts as
  /// zero.
  using FieldOut = internal::FieldOut;
  /// An array with one value an item, which the worklet changes through a reference.
  using FieldInOut = internal::FieldInOut;

  /// An array of any size, given to the worklet as a portal. Outputs are not resized, and keep what is not
  /// written.
  using WholeArrayIn = internal::WholeArrayIn;
  using WholeArrayOut = internal::WholeArrayOut;
  using WholeArrayInOut = internal::WholeArrayInOut;

  /// A cont::Scalar, whose value from before the launch the worklet takes by value or const reference.
  using ScalarIn = internal::ScalarIn;
  /// A cont::Scalar that gets the items' shares combined by `Op`, with the bits of Algorithm::Reduce. The
  /// worklet sets its share through a reference; it starts as the identity of `Op`.
  template <typename Op>
  using ReduceOut = internal::ReduceOut<Op>;
  /// A cont::Scalar that gets what the first item sets.
  using ScalarOut = internal::ScalarOut;

  /// An array of any size, given to the worklet as an exec::AtomicArrayExecutionObject.
  using AtomicArrayInOut = internal::AtomicArrayInOut;

  /// A cont::BitField, given to the worklet as its portal. An output is not resized.
  using BitFieldIn = internal::BitFieldTag<false>;
  using BitFieldOut = internal::BitFieldTag<true>;
  using BitFieldInOut = internal::BitFieldTag<true>;

  /// The kinds of element, for WholeCellSetIn.
  using Cell = TopologyElementTagCell;
  using Point = TopologyElementTagPoint;
  /// A cell set, given to the worklet with GetNumberOfElements(), GetCellShape(i), GetNumberOfIndices(i) and
  /// GetIndices(i).
  template <typename Visit = Cell, typename Incident = Point>
  using WholeCellSetIn = internal::WholeCellSetIn<Visit, Incident>;

  /// A cont::ExecutionObjectBase or an implicit function, given to the worklet as what its
  /// PrepareForExecution returns.
  using ExecObject = internal::ExecObject;

  /// In an ExecutionSignature, the argument at `Position` of the ControlSignature. `_1` is `Arg<1>`.
  template <std::size_t Position>
  using Arg = exec::internal::Arg<Position>;
  using _1 = Arg<1>;
  using _2 = Arg<2>;
  using _3 = Arg<3>;
  using _4 = Arg<4>;
  using _5 = Arg<5>;
  using _6 = Arg<6>;
  using _7 = Arg<7>;
  using _8 = Arg<8>;
  using _9 = Arg<9>;
  using _10 = Arg<10>;
  using _11 = Arg<11>;
  using _12 = Arg<12>;
  using _13 = Arg<13>;
  using _14 = Arg<14>;
  using _15 = Arg<15>;
  using _16 = Arg<16>;
  using _17 = Arg<17>;
  using _18 = Arg<18>;
  using _19 = Arg<19>;
  using _20 = Arg<20>;

  /// In an ExecutionSignature: the item's number in the launch, in the input domain, and in the outputs.
  using WorkIndex = exec::internal::WorkIndex;
  using InputIndex = exec::internal::InputIndex;
  using OutputIndex = exec::internal::OutputIndex;

  /// In an ExecutionSignature: how many earlier outputs a scatter makes from the same input.
  using VisitIndex = exec::internal::VisitIndex;

  /// In an ExecutionSignature: all of those, as GetThreadIndex(), GetInputIndex(), GetOutputIndex() and
  /// GetVisitIndex().
  using ThreadIndices = exec::internal::AllIndices;

  /// In an ExecutionSignature: DeviceAdapterTagCuda on the GPU. All host devices share one compiled loop, and
  /// give DeviceAdapterTagSerial.
  using Device = internal::DeviceTag;

  /// Which input each output comes from, and which outputs are computed. A worklet may name others.
  using ScatterType = cont::internal::ScatterIdentity;
  using MaskType = cont::internal::MaskNone;

  /// The argument that decides the items. A worklet may name another.
  using InputDomain = _1;
};

} // namespace vtkmlike::worklet
