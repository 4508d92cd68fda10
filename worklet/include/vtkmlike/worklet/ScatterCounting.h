#pragma once

#include <vtkmlike/cont/ArrayHandleView.h>
#include <vtkmlike/worklet/internal/IndexMap.h>

namespace vtkmlike::worklet
{

/// As many outputs in a row for each input as an array of integers says.
class ScatterCounting
  : public cont::internal::ScatterBase
  , public internal::IndexMap
{
public:
  /// Throws ErrorBadValue for a count that is negative or past 2^31. The last argument has no effect.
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

  /// How many outputs so many inputs give; each one's input; and which of that input's outputs it is.
  Id GetOutputRange(Id inputs) const { return GetCount(inputs); }
  Id GetOutputRange(const Id3& inputs) const { return GetCount(ReduceProduct(inputs)); }
  const OutputToInputMapType& GetOutputToInputMap(const Id3& /*inputs*/ = {}) const { return Indices; }
  const VisitArrayType& GetVisitArray(const Id3& /*inputs*/ = {}) const { return Visits; }

  /// Each input's first output.
  cont::ArrayHandleView<cont::ArrayHandle<Id>> GetInputToOutputMap() const
  {
    return { Starts, 0, Starts.GetNumberOfValues() - 1 };
  }

private:
  cont::ArrayHandle<Id> Starts;
};

} // namespace vtkmlike::worklet
