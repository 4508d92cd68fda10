#include "PlaceSet.h"

#include <bit>

namespace vtkmlike::filter::internal
{

namespace
{

/// Enters a point's place in a hash table, whose size is a power of two and whose free slots hold 0.
struct EnterPlace : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn point, AsVector<WholeArrayIn>, AtomicArrayInOut table);

  VTKMLIKE_EXEC void operator()(Id point, const auto& coordinates, const auto& table) const
  {
    const UInt64 hash = HashPlace(coordinates.Get(point));
    const auto last = static_cast<UInt64>(table.GetNumberOfValues() - 1);
    UInt64 slot = hash;
    for (UInt64 held = 0;
         !table.CompareExchange(static_cast<Id>(slot & last), &held, hash, Relaxed) && held != hash; held = 0)
    {
      ++slot;
    }
  }
};

struct IsEntered : WorkletMapField
{
  using ControlSignature = void(AsVector<FieldIn>, WholeArrayIn table, FieldOut);
  using ExecutionSignature = _3(_1, _2);

  VTKMLIKE_EXEC bool operator()(const Vec3f_64& place, const auto& table) const
  {
    const UInt64 hash = HashPlace(place);
    const auto last = static_cast<UInt64>(table.GetNumberOfValues() - 1);
    for (UInt64 slot = hash;; ++slot)
    {
      if (const UInt64 held = table.Get(static_cast<Id>(slot & last)); held == 0 || held == hash)
      {
        return held == hash;
      }
    }
  }
};

} // namespace

PlaceSet::PlaceSet(const std::vector<Part>& parts)
{
  Id count = 0;
  for (const Part& part : parts)
  {
    count += part.Points.GetNumberOfValues();
  }
  Table.AllocateAndFill(static_cast<Id>(std::bit_ceil(static_cast<UInt64>(4 * count))), 0);
  for (const Part& part : parts)
  {
    Invoke(EnterPlace{}, part.Points, part.Coordinates, Table);
  }
}

ArrayHandle<UInt8> PlaceSet::FlagPoints(const UnknownArrayHandle& coordinates) const
{
  return Compute<UInt8>(IsEntered{}, coordinates, Table);
}

} // namespace vtkmlike::filter::internal
