#include <vtkmlike/BinaryPredicates.h>
#include <vtkmlike/UnaryPredicates.h>
#include <vtkmlike/cont/internal/algorithm/Offsets.h>
#include <vtkmlike/cont/internal/algorithm/RadixSort.h>
#include <vtkmlike/cont/internal/algorithm/Scan.h>
#include <vtkmlike/cont/internal/algorithm/Search.h>
#include <vtkmlike/cont/internal/algorithm/Select.h>

namespace vtkmlike::cont::internal
{

Id ToOffsets(Launch& launch, const ArrayHandle<UInt8>& counts, const ArrayHandle<Id>& offsets)
{
  return Scan<ScanKind::Extended>(launch, counts, offsets, Sum{}, 0);
}

Id ToOffsets(Launch& launch, const ArrayHandle<Id>& counts, const ArrayHandle<Id>& offsets)
{
  return Scan<ScanKind::Extended>(launch, counts, offsets, Sum{}, 0);
}

Id3 ToOffsets(Launch& launch, const ArrayHandle<Id3>& counts, const ArrayHandle<Id3>& offsets)
{
  return Scan<ScanKind::Extended>(launch, counts, offsets, Sum{}, Id3(0));
}

ArrayHandle<Id> FindFlagged(Launch& launch, const ArrayHandle<UInt8>& flags)
{
  return Select(launch, ArrayHandleIndex(flags.GetNumberOfValues()), flags, NotZeroInitialized{});
}

ArrayHandle<Id> GroupByKey(Launch& launch, const IdArray& keys, const IdArray& values, Id limit)
{
  keys.Visit(
    [&](const auto& stored)
    {
      RadixSort(launch, keys.GetNumberOfValues(), ToUpdate(launch, stored).GetArray(), false,
                ToUpdate(launch, values).GetPointer().Bytes, values.IsNarrow() ? 4 : 8);
    });
  const ArrayHandle<Id> offsets;
  Search<false>(launch, keys, ArrayHandleIndex(limit + 1), offsets, SortLess{});
  return offsets;
}

Id2 FindExtremes(Launch& launch, const ArrayHandle<Id>& values)
{
  return ReducePortal<Id2>(launch, ToRead(launch, values), values.GetNumberOfValues(), MinAndMax<Id>{});
}

} // namespace vtkmlike::cont::internal
