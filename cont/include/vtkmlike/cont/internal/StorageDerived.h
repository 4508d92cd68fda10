#pragma once

#include <vtkmlike/cont/ArrayHandle.h>
#include <vtkmlike/exec/internal/ArrayPortalDerived.h>

namespace vtkmlike::cont::internal
{

using vtkmlike::internal::At;
using vtkmlike::internal::Tuple;

template <typename Mapping, typename Indices, typename... Sources>
struct StorageDerivedOf;

/// A mapping over other arrays. ArrayHandleDerived.h lists what a mapping may declare. The library's own may
/// also have GetIdentity(), a hash of a state that has floats in it; and WritesPart with GetPart(), if a
/// value is one of several equal parts of a source's value.
template <typename Mapping, std::size_t... Is, typename... Sources>
struct StorageDerivedOf<Mapping, std::index_sequence<Is...>, Sources...>
{
private:
  static constexpr bool IsIndexSource(std::size_t position)
  {
    if constexpr (requires { Mapping::IndexSources; })
    {
      return position < Mapping::IndexSources;
    }
    else
    {
      return false;
    }
  }

  template <std::size_t I, typename Source>
  using PortalForWriting =
    std::conditional_t<IsIndexSource(I), typename Source::ReadPortalType, typename Source::WritePortalType>;

  static constexpr bool IsResizable = requires(const Mapping& mapping) { mapping.GetSourceSize(Id{}); };

  /// Padding differs between equal states, so only a state without any can be hashed.
  static constexpr bool IsStateKnown = std::is_empty_v<Mapping> ||
    std::has_unique_object_representations_v<Mapping> ||
    requires(const Mapping& mapping) { mapping.GetIdentity(); };

public:
  using ReadPortal = exec::internal::ArrayPortalDerived<Mapping, false, typename Sources::ReadPortalType...>;
  using ValueType =
    typename exec::internal::ArrayPortalDerived<Mapping, false, PortalForWriting<Is, Sources>...>::ValueType;

  static constexpr bool IsWritable = ((IsIndexSource(Is) || WritableArray<Sources>)&&...) &&
    requires(const Mapping& mapping,
             const ValueType& value,
             const PortalForWriting<Is, Sources>&... portals) { mapping.Set(Id{}, value, portals...); };

  using WritePortal =
    std::conditional_t<IsWritable,
                       exec::internal::ArrayPortalDerived<Mapping, true, PortalForWriting<Is, Sources>...>,
                       ReadPortal>;
  static constexpr int RegionCount = (Sources::StorageType::RegionCount + ... + 0);

  /// These have no initialisers, since a lambda that captures has no default value. ArrayHandle zeroes them.
  Mapping Map;
  Tuple<Sources...> Arrays;
  /// Identifies a mapping whose state cannot be hashed. Only copies of the array then count as the same
  /// array.
  UInt64 Serial = IsStateKnown ? 0 : NewSerial();

  Id GetNumberOfValues() const { return Map.GetNumberOfValues(At<Is>(Arrays).GetNumberOfValues()...); }

  ReadPortal PrepareForInput(const Destination& destination) const
  {
    return { Map, GetNumberOfValues(), MakeGuard(destination),
             At<Is>(Arrays).GetStorage().PrepareForInput(destination)... };
  }

  WritePortal PrepareForInPlace(const Destination& destination) const
  {
    return { Map, GetNumberOfValues(), MakeGuard(destination), PrepareSourceInPlace<Is>(destination)... };
  }

  WritePortal PrepareForOutput(Id count, const Destination& destination) const
  {
    RequireRoom(count);
    if constexpr (requires { Mapping::WritesPart; })
    {
      Allocate(count, CopyFlag::On);
      return PrepareForInPlace(destination);
    }
    else if constexpr (IsResizable)
    {
      return { Map, count, MakeGuard(destination),
               At<Is>(Arrays).GetStorage().PrepareForOutput(Map.GetSourceSize(count), destination)... };
    }
    else
    {
      return PrepareForInPlace(destination);
    }
  }

  bool CanHold(Id count) const
  {
    if constexpr (IsResizable)
    {
      return (At<Is>(Arrays).GetStorage().CanHold(Map.GetSourceSize(count)) && ...);
    }
    else
    {
      return count == GetNumberOfValues();
    }
  }

  void Allocate(Id count, [[maybe_unused]] CopyFlag preserve) const
  {
    RequireRoom(count);
    if constexpr (IsResizable)
    {
      (At<Is>(Arrays).Allocate(Map.GetSourceSize(count), preserve), ...);
    }
  }

  void Fill(const ValueType& value, Id begin, Id end) const
  {
    if constexpr (requires { Map.Fill(value, begin, end, At<Is>(Arrays)...); })
    {
      Map.Fill(value, begin, end, At<Is>(Arrays)...);
    }
    else
    {
      const WritePortal portal = PrepareForInPlace({});
      for (Id index = begin; index < end; ++index)
      {
        portal.Set(index, value);
      }
    }
  }

  void DeepCopyFrom(const StorageDerivedOf& source)
  {
    (At<Is>(Arrays).DeepCopyFrom(At<Is>(source.Arrays)), ...);
    Map = source.Map;
    Serial = source.Serial;
  }

  void ReleaseResources()
  {
    if constexpr (IsResizable)
    {
      (At<Is>(Arrays).ReleaseResources(), ...);
    }
    else if constexpr (std::is_default_constructible_v<StorageDerivedOf> &&
                       std::is_copy_assignable_v<StorageDerivedOf>)
    {
      *this = StorageDerivedOf();
    }
  }

  void GetRegions([[maybe_unused]] Region* regions) const
  {
    ((regions = GetSourceRegions<Is>(regions)), ...);
  }

  UInt64 GetIdentity() const
  {
    // Its address stands for the type.
    static const char type = 0;
    UInt64 identity = Hash(Serial, &type);
    if constexpr (requires { Map.GetIdentity(); })
    {
      identity = Hash(identity, Map.GetIdentity());
    }
    else if constexpr (std::has_unique_object_representations_v<Mapping>)
    {
      identity = Hash(identity, Map);
    }
    ((identity = Hash(identity, At<Is>(Arrays).GetStorage().GetIdentity())), ...);
    return identity;
  }

private:
  void RequireRoom(Id count) const
  {
    if (count < 0 || !CanHold(count))
    {
      ThrowBadValue("This derived array has {} values and cannot be resized to {}.",
                    { GetNumberOfValues(), count });
    }
  }

  template <std::size_t I>
  auto PrepareSourceInPlace(const Destination& destination) const
  {
    if constexpr (IsIndexSource(I))
    {
      return At<I>(Arrays).GetStorage().PrepareForInput(destination);
    }
    else
    {
      return At<I>(Arrays).GetStorage().PrepareForInPlace(destination);
    }
  }

  /// Writes source `I`'s regions as seen through the mapping, and returns their end.
  template <std::size_t I>
  Region* GetSourceRegions(Region* regions) const
  {
    const auto& source = At<I>(Arrays).GetStorage();
    source.GetRegions(regions);
    Region* const end = regions + source.RegionCount;
    for (Region* region = regions; region != end; ++region)
    {
      region->TakesWrites = region->TakesWrites && !IsIndexSource(I);
      if constexpr (requires { Map.GetSourceItems(Id{}); })
      {
        const auto items = Map.GetSourceItems(source.GetNumberOfValues());
        if constexpr (requires { Mapping::WritesPart; } &&
                      exec::internal::ContiguousPortal<decltype(source.PrepareForInput({}))>)
        {
          region->Width = sizeof(ValueType);
          region->Offset += Map.GetPart() * region->Width;
        }
        *region = Select(*region, items.Start, items.Step, items.Span, GetNumberOfValues());
      }
      else
      {
        region->Order = Hash(region->Order, GetIdentity()) | 1U;
      }
    }
    return end;
  }
};

template <typename Mapping, typename... Sources>
using StorageDerived = StorageDerivedOf<Mapping, std::index_sequence_for<Sources...>, Sources...>;

} // namespace vtkmlike::cont::internal
