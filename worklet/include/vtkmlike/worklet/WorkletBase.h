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

/// Selects WorkletBase::Device.
struct DeviceTag
{
  VTKMLIKE_INLINE static auto Select(const auto&, const auto&)
  {
    return std::conditional_t<vtkmlike::internal::intrinsic::IsOnGpu, cont::DeviceAdapterTagCuda,
                              cont::DeviceAdapterTagSerial>{};
  }
};

} // namespace internal

/// The tags and placeholders that every kind of worklet has. Derive from one of its subclasses, such as
/// WorkletMapField, which say what the worklet runs over.
///
/// A worklet is a copyable class whose const `operator()`, marked `VTKMLIKE_EXEC`, handles one *item*: a
/// value, point, cell or key. `cont::Invoker{}(worklet, arguments...)` runs it for all items, in no
/// particular order. The worklet describes the call with two function types:
///
/// - `ControlSignature` has one tag, such as FieldIn, for each argument of the invoker. The tag says what the
///   caller passes and what the worklet receives.
/// - `ExecutionSignature` lists the parameters of `operator()` by placeholders: `_1` for the first tag, `_2`
///   for the second, or WorkIndex and the like. Its return type is `void`, or the output that gets the
///   result. If it is left out, `operator()` takes each argument in turn.
///
/// A *portal* is a light view of a whole array, with `GetNumberOfValues()`, `Get(index)` and, if it may be
/// written, `Set(index, value)`. Its type depends on the array, so take it as a template parameter.
///
/// An argument of the wrong size throws cont::ErrorBadValue, as does a field output that overlaps another
/// argument, unless that is an input field and they overlap element for element.
class WorkletBase : public exec::FunctorBase
{
public:
  /// The caller passes an array with one value for each item. The worklet receives its item's value, by value
  /// or const reference.
  using FieldIn = internal::FieldIn;
  /// The caller passes an array, which is resized to one value for each output. The worklet receives a
  /// reference to its item's value, which starts as zero.
  using FieldOut = internal::FieldOut;
  /// The caller passes an array with one value for each output. The worklet receives a reference to its
  /// item's value, which it may read and change.
  using FieldInOut = internal::FieldInOut;

  /// The caller passes an array of any size. The worklet receives a portal that reads it.
  using WholeArrayIn = internal::WholeArrayIn;
  /// The caller passes an array that is already allocated. The worklet receives a portal that writes it. The
  /// array is not resized, and keeps the values that are not written. No two items may write the same value.
  using WholeArrayOut = internal::WholeArrayOut;
  /// The caller passes an array of any size. The worklet receives a portal that reads and writes it. No item
  /// may use a value that another writes; for that, see AtomicArrayInOut.
  using WholeArrayInOut = internal::WholeArrayInOut;

  /// The caller passes a cont::Scalar. The worklet receives the value that it had before the launch, by value
  /// or const reference. The host does not wait for that value.
  using ScalarIn = internal::ScalarIn;
  /// The caller passes a cont::Scalar, which gets one value from each item combined by `Op`, such as Sum or
  /// Maximum. The worklet receives a reference to its item's value, which starts as the identity of `Op`.
  ///
  /// The result has the bits that cont::Algorithm::Reduce would give. The identity of your own operator is
  /// its static `Identity()`, or else zero.
  template <typename Op>
  using ReduceOut = internal::ReduceOut<Op>;
  /// The caller passes a cont::Scalar. The worklet receives a reference to a value, and the scalar gets the
  /// one that the first item sets.
  using ScalarOut = internal::ScalarOut;

  /// The caller passes a stored array, or a view of one, of 32-bit or 64-bit integers or floats. The worklet
  /// receives an exec::AtomicArrayExecutionObject, through which all items may change any value at once.
  using AtomicArrayInOut = internal::AtomicArrayInOut;

  /// The caller passes a cont::BitField. The worklet receives a portal with `GetNumberOfBits()`,
  /// `GetBit(bit)` and `GetWord<Word>(index)`.
  using BitFieldIn = internal::BitFieldTag<false>;
  /// The caller passes a cont::BitField, which is not resized and keeps the bits that are not written. The
  /// worklet receives a portal that also has `SetBit(bit, value)` and `SetWord(index, word)`. Items whose
  /// bits share a 32-bit word must use `SetBitAtomic`, `OrBitAtomic` and the like.
  using BitFieldOut = internal::BitFieldTag<true>;
  /// The same as BitFieldOut.
  using BitFieldInOut = internal::BitFieldTag<true>;

  /// Names the cells, for WholeCellSetIn.
  using Cell = TopologyElementTagCell;
  /// Names the points, for WholeCellSetIn.
  using Point = TopologyElementTagPoint;
  /// The caller passes any cell set. The worklet receives an object that gives the points of any cell, or
  /// with `<Point, Cell>` the cells around any point.
  ///
  /// The object has `GetNumberOfElements()`, `GetCellShape(i)`, `GetNumberOfIndices(i)` and `GetIndices(i)`,
  /// whose result is used like a Vec of ids.
  template <typename Visit = Cell, typename Incident = Point>
  using WholeCellSetIn = internal::WholeCellSetIn<Visit, Incident>;

  /// The caller passes an object that has `PrepareForExecution(device, token)`: a subclass of
  /// cont::ExecutionObjectBase, a locator or an implicit function. The worklet receives what that function
  /// returns, by const reference.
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

  /// In an ExecutionSignature: the item's number in the launch, as an Id. Without a scatter or mask it equals
  /// InputIndex and OutputIndex.
  using WorkIndex = exec::internal::WorkIndex;
  /// In an ExecutionSignature: the index of the item's input, such as the id of its cell, as an Id.
  using InputIndex = exec::internal::InputIndex;
  /// In an ExecutionSignature: the index of the item's output, as an Id.
  using OutputIndex = exec::internal::OutputIndex;

  /// In an ExecutionSignature: which of its input's outputs the item is under a scatter, as an IdComponent
  /// that counts from 0.
  using VisitIndex = exec::internal::VisitIndex;

  /// In an ExecutionSignature: an object that has all four indices, as `GetThreadIndex()`, `GetInputIndex()`,
  /// `GetOutputIndex()` and `GetVisitIndex()`.
  using ThreadIndices = exec::internal::AllIndices;

  /// In an ExecutionSignature: DeviceAdapterTagCuda on the GPU. All host devices share one compiled loop, and
  /// give DeviceAdapterTagSerial.
  using Device = internal::DeviceTag;

  /// Which input each output comes from. By default each input has one output.
  ///
  /// A worklet may redefine it as ScatterUniform, ScatterCounting or ScatterPermutation. The caller then
  /// passes the scatter between the worklet and its arguments.
  using ScatterType = cont::internal::ScatterIdentity;
  /// Which outputs are computed. By default all are.
  ///
  /// A worklet may redefine it as MaskSelect or MaskIndices. The caller then passes the mask between the
  /// worklet and its arguments.
  using MaskType = cont::internal::MaskNone;

  /// The argument whose values, cells, points or keys are the items. A worklet may redefine it as another
  /// placeholder than `_1`.
  using InputDomain = _1;
};

} // namespace vtkmlike::worklet
