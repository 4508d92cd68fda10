#pragma once

#include <vtkmlike/cont/ArrayHandleView.h>
#include <vtkmlike/worklet/internal/IndexMap.h>

namespace vtkmlike::worklet
{

/// A scatter that gives each input as many outputs as an array of counts says. The worklet runs once for each
/// output, and an input's outputs are consecutive.
///
/// ```cpp
/// struct Repeat : worklet::WorkletMapField
/// {
///   using ControlSignature = void(FieldIn, FieldOut);
///   using ExecutionSignature = _2(_1, VisitIndex);
///   using ScatterType = worklet::ScatterCounting;
///   VTKMLIKE_EXEC float operator()(float value, IdComponent visit) const { return value + float(visit); }
/// };
///
/// // The values {10, 20, 30} with the counts {2, 0, 1} give {10, 11, 30}.
/// cont::Invoker{}(Repeat{}, worklet::ScatterCounting(counts), values, repeated);
/// ```
class ScatterCounting
  : public cont::internal::ScatterBase
  , public internal::IndexMap
{
public:
  /// Reads the counts now, on `device`. Throws ErrorBadValue for a count that is negative or above 2^31, and
  /// a launch throws it unless there is one count for each input. VTK-m's last argument has no effect, since
  /// GetInputToOutputMap always works.
  template <typename = cont::internal::ThisBuild>
  explicit ScatterCounting(const cont::UnknownArrayHandle& counts,
                           cont::DeviceAdapterId device = cont::DeviceAdapterTagAny{},
                           bool = false)
  {
    Starts = Repeat(cont::internal::ResolveLibraryDevice(device), counts, false);
  }

  template <typename = cont::internal::ThisBuild>
  ScatterCounting(const cont::UnknownArrayHandle& counts, bool)
    : ScatterCounting(counts)
  {
  }

  using OutputToInputMapType = cont::ArrayHandle<Id>;
  using VisitArrayType = cont::ArrayHandle<IdComponent>;

  /// How many outputs there are. Throws ErrorBadValue unless `inputs` is the number of counts.
  Id GetOutputRange(Id inputs) const { return GetCount(inputs); }
  Id GetOutputRange(const Id3& inputs) const { return GetCount(ReduceProduct(inputs)); }
  /// For each output, the index of its input.
  const OutputToInputMapType& GetOutputToInputMap(const Id3& /*inputs*/ = {}) const { return Indices; }
  /// For each output, which of its input's outputs it is.
  const VisitArrayType& GetVisitArray(const Id3& /*inputs*/ = {}) const { return Visits; }

  /// For each input, the index of its first output.
  cont::ArrayHandleView<cont::ArrayHandle<Id>> GetInputToOutputMap() const
  {
    return { Starts, 0, Starts.GetNumberOfValues() - 1 };
  }

private:
  cont::ArrayHandle<Id> Starts;
};

} // namespace vtkmlike::worklet
