// CUB's own calls, with 32-bit counts and their storage allocated beforehand.
#include "Check.h"
#include "Pointers.h"
#include "portable/AlgorithmProblems.h"
#include "portable/FilterProblems.h"

#include <cub/device/device_histogram.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>

#include <numeric>

namespace benchmarking
{

namespace
{

/// Calls `algorithm(storage, bytes, result)`, where `result` is in mapped memory, and returns that.
template <typename T, typename Algorithm>
T Run(Algorithm algorithm)
{
  static const ArrayHandle<UInt8> storage;
  static T* result = nullptr;
  if (result == nullptr)
  {
    Check(cudaHostAlloc(&result, sizeof(T), cudaHostAllocMapped));
  }
  std::size_t bytes = 0;
  Check(algorithm(nullptr, bytes, result));
  Check(algorithm(ForWriting(storage, static_cast<Id>(bytes)), bytes, result));
  Finish();
  return *result;
}

void Sum(SumProblem& p)
{
  p.Sum = Run<float>(
    [&](void* storage, std::size_t& bytes, float* sum)
    { return cub::DeviceReduce::Sum(storage, bytes, ForReading(p.In), sum, static_cast<int>(p.Items)); });
}

void Scan(ScanProblem& p)
{
  Run<int>(
    [&](void* storage, std::size_t& bytes, int*)
    {
      return cub::DeviceScan::ExclusiveSum(storage, bytes, ForReading(p.In), ForWriting(p.Out, p.Items),
                                           static_cast<int>(p.Items));
    });
}

void Keep(KeepProblem& p)
{
  float* const out = ForWriting(p.Out, p.Items);
  const int kept = Run<int>(
    [&](void* storage, std::size_t& bytes, int* count)
    {
      return cub::DeviceSelect::If(storage, bytes, ForReading(p.In), out, count, static_cast<int>(p.Items),
                                   IsLow{});
    });
  p.Out.Allocate(kept, vtkmlike::CopyFlag::On);
}

void Sort(SortProblem& p)
{
  static const ArrayHandle<UInt32> spare;
  cub::DoubleBuffer<UInt32> keys(ForWriting(p.Out, p.Items), ForWriting(spare, p.Items));
  Check(cudaMemcpyAsync(keys.Current(), ForReading(p.In), static_cast<std::size_t>(p.Items) * sizeof(UInt32),
                        cudaMemcpyDeviceToDevice));
  Run<int>([&](void* storage, std::size_t& bytes, int*)
           { return cub::DeviceRadixSort::SortKeys(storage, bytes, keys, static_cast<int>(p.Items)); });
}

struct HistogramProblem
{
  static constexpr const char* Name = "histogram";
  ArrayHandle<float> In = MakeGyroid(Id3(512)).GetField("f").GetData().AsArrayHandle<ArrayHandle<float>>();
  ArrayHandle<int> Bins;
  Id Items = In.GetNumberOfValues();

  bool IsCorrect() const
  {
    // CUB leaves out the few values that rounding puts at the range's end.
    const auto bins = Bins.ReadPortal();
    return std::accumulate(bins.GetArray(), bins.GetArray() + 256, Id{ 0 }) > Items - 1000;
  }
};

void Histogram(HistogramProblem& p)
{
  Run<int>(
    [&](void* storage, std::size_t& bytes, int*)
    {
      return cub::DeviceHistogram::HistogramEven(storage, bytes, ForReading(p.In), ForWriting(p.Bins, 256),
                                                 257, -1.5F, 1.5F, static_cast<int>(p.Items));
    });
}

const bool Added[] = { Add<HistogramProblem>("cub", Histogram), Add<SumProblem>("cub", Sum),
                       Add<ScanProblem>("cub", Scan), Add<KeepProblem>("cub", Keep),
                       Add<SortProblem>("cub", Sort) };

} // namespace

} // namespace benchmarking
