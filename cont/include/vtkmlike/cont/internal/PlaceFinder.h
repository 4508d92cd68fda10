#pragma once

#include <vtkmlike/VecTraits.h>
#include <vtkmlike/cont/ArrayHandleCartesianProduct.h>
#include <vtkmlike/cont/ArrayHandleCast.h>
#include <vtkmlike/cont/ArrayHandleCompositeVector.h>
#include <vtkmlike/cont/ArrayHandleConcatenate.h>
#include <vtkmlike/cont/ArrayHandleConstant.h>
#include <vtkmlike/cont/ArrayHandleCounting.h>
#include <vtkmlike/cont/ArrayHandleExtractComponent.h>
#include <vtkmlike/cont/ArrayHandleGroupVec.h>
#include <vtkmlike/cont/ArrayHandleIndex.h>
#include <vtkmlike/cont/ArrayHandlePermutation.h>
#include <vtkmlike/cont/ArrayHandleReverse.h>
#include <vtkmlike/cont/ArrayHandleStride.h>
#include <vtkmlike/cont/ArrayHandleUniformPointCoordinates.h>
#include <vtkmlike/cont/ArrayHandleView.h>
#include <vtkmlike/cont/internal/ComponentPlace.h>
#include <vtkmlike/cont/internal/RunCall.h>

namespace vtkmlike::cont::internal
{

template <typename T>
using ScalarOf = typename VecTraits<T>::BaseComponentType;

/// A number, or Vecs of numbers.
template <typename T>
concept FieldValue = std::is_arithmetic_v<ScalarOf<T>> && sizeof(ScalarOf<T>) <= 8 && !std::is_pointer_v<T> &&
  !requires { T::IsVariableVec; };

template <typename Portal>
struct ComputePick
{
  Portal Values;
  Picks::Portal Indices;
  typename Portal::ValueType* Results;

  VTKMLIKE_EXEC void operator()(Id i) const { Results[i] = Values.Get(Indices.Get(i)); }
};

inline namespace VTKMLIKE_BUILD
{

/// Finds where an array's components are, by passing the wanted values down through its mappings to the
/// memory under them. What must be computed is computed for those values alone, by the library's kernels if
/// the mapping is one of the library's. Only a mapping with the caller's code in it needs a kernel here.
class PlaceFinder
{
public:
  using Places = std::vector<ComponentPlace>;

  DeviceAdapterId Device;

  /// The places of the wanted components of the picked values. There must be at least one pick.
  template <typename T, typename Tag>
  Places Find(const ArrayHandle<T, Tag>& array, ComponentRange wanted, const Picks& picks) const
  {
    const auto& storage = array.GetStorage();
    if constexpr (std::is_same_v<Tag, StorageTagBasic>)
    {
      return Each(wanted, [&](IdComponent c) { return StepsOn<T>().Pick(PlaceIn(array, c), picks); });
    }
    else if constexpr (std::is_base_of_v<GridStorage, typename ArrayHandle<T, Tag>::StorageType>)
    {
      return StepsOn<T>().Pick(storage, Width<T>, wanted, picks);
    }
    else if constexpr (requires { this->Unpack<T>(storage.Map, storage.Arrays, wanted, picks); })
    {
      // It throws if the sources no longer fit the mapping.
      array.GetNumberOfValues();
      return Unpack<T>(storage.Map, storage.Arrays, wanted, picks);
    }
    else
    {
      return Find(Compute(array, picks), wanted, Picks{ picks.Count });
    }
  }

private:
  template <typename T>
  static constexpr IdComponent Width = vtkmlike::internal::FlatSize<T>;

  template <typename T>
  PlaceSteps StepsOn() const
  {
    return { Device, ScalarTypeOf<ScalarOf<T>> };
  }

  template <typename T>
  static ComponentPlace PlaceIn(const ArrayHandle<T>& array, IdComponent component)
  {
    return { array.GetStorage().Memory, component * Id{ sizeof(ScalarOf<T>) }, sizeof(T) };
  }

  static Places Each(ComponentRange wanted, const auto& find)
  {
    Places places;
    for (IdComponent component = wanted.First; component < wanted.End; ++component)
    {
      places.push_back(find(component));
    }
    return places;
  }

  ComponentPlace FindOne(const auto& array, IdComponent component, const Picks& picks) const
  {
    return Find(array, { component, component + 1 }, picks).front();
  }

  /// Evaluates the picked values with a kernel in the calling file. If nvcc did not compile that file, the
  /// kernel runs on the host.
  template <typename T, typename Tag>
  ArrayHandle<T> Compute(const ArrayHandle<T, Tag>& array, const Picks& picks) const
  {
    const bool canRun = vtkmlike::internal::HasCudaKernels || Device != DeviceAdapterTagCuda{};
    Launch launch(canRun ? Device : GetHostDevice(), "A derived field");
    ArrayHandle<T> results;
    using Kernel = ComputePick<typename ArrayHandle<T, Tag>::ReadPortalType>;
    const Kernel kernel{
      array.PrepareForInput(launch.GetDevice(), launch.GetToken()), picks.Prepare(launch),
      results.PrepareForOutput(picks.Count, launch.GetDevice(), launch.GetToken()).GetArray()
    };
    RunCall(launch, exec::internal::FunctorCall<Kernel>{ kernel }, LinearRange{ picks.Count });
    launch.Finish();
    return results;
  }

  // Each overload of Follow does what Find does for one kind of mapping, given its sources. `T` is the
  // mapping's value type.

  template <typename T, typename Mapping>
    requires std::is_same_v<Mapping, ViewMapping> || std::is_same_v<Mapping, ReverseMapping>
  Places Follow(const Mapping& map, ComponentRange wanted, const Picks& picks, const auto& source) const
  {
    const SourceItems items = map.GetSourceItems(source.GetNumberOfValues());
    return Find(source, wanted, picks.InSource(items.Start, items.Step));
  }

  template <typename T>
  Places Follow(const StrideMapping& map, ComponentRange wanted, const Picks& picks, const auto& source) const
  {
    // `i / Divisor % Modulo` is the j coordinate of index i in a grid of Divisor x Modulo points.
    const GridLayout layout{ map.Offset,
                             { map.Divisor, map.Modulo > 0 ? map.Modulo : map.Count, 1 },
                             { 0, map.Stride, 0 } };
    return map.Modulo == 0 && map.Divisor == 1
      ? Find(source, wanted, picks.InSource(map.Offset, map.Count > 1 ? map.Stride : 1))
      : Each(wanted, [&](IdComponent c) { return StepsOn<T>().Pick(PlaceIn(source, c), layout, picks); });
  }

  template <typename T>
  Places Follow(const ComponentMapping& map,
                ComponentRange wanted,
                const Picks& picks,
                const auto& source) const
  {
    const IdComponent before = map.Component * Width<T>;
    return Find(source, { before + wanted.First, before + wanted.End }, picks);
  }

  template <typename T>
  Places Follow(const CompositeMapping&,
                ComponentRange wanted,
                const Picks& picks,
                const auto&... sources) const
  {
    return ByMember<typename T::ComponentType>(
      wanted,
      [&](IdComponent member, ComponentRange part)
      {
        Places places;
        IdComponent position = 0;
        ((position++ == member ? void(places = Find(sources, part, picks)) : void()), ...);
        return places;
      });
  }

  template <typename T, IdComponent Size>
  Places Follow(const GroupMapping<Size>&,
                ComponentRange wanted,
                const Picks& picks,
                const auto& source) const
  {
    return ByMember<typename T::ComponentType>(wanted,
                                               [&](IdComponent member, ComponentRange part)
                                               { return Find(source, part, picks.InSource(member, Size)); });
  }

  template <typename T, typename Source, typename From = typename Source::ValueType>
    requires(Width<From> == Width<T> && !std::is_same_v<ScalarOf<T>, bool>)
  Places Follow(const CastMapping<T>&, ComponentRange wanted, const Picks& picks, const Source& source) const
  {
    Places places = Find(source, wanted, picks);
    for (ComponentPlace& place : places)
    {
      place = StepsOn<T>().Cast(place, ScalarTypeOf<ScalarOf<From>>, picks.Count);
    }
    return places;
  }

  template <typename T, typename Indices>
    requires std::is_integral_v<typename Indices::ValueType>
  Places Follow(const PermutationMapping&,
                ComponentRange wanted,
                const Picks& picks,
                const Indices& indices,
                const auto& values) const
  {
    const PlaceSteps steps = StepsOn<typename Indices::ValueType>();
    return Find(values, wanted,
                steps.List(FindOne(indices, 0, picks), picks.Count, values.GetNumberOfValues()));
  }

  template <typename T>
  Places Follow(const ConcatenateMapping&,
                ComponentRange wanted,
                const Picks& picks,
                const auto& first,
                const auto& second) const
  {
    const Id2 sizes(first.GetNumberOfValues(), second.GetNumberOfValues());
    // A list may name any value, so both sources are joined whole.
    const Picks span = picks.List ? Picks{ sizes[0] + sizes[1] } : picks;
    const bool startsInFirst = span.Start < sizes[0];
    const Id room = startsInFirst ? sizes[0] - 1 - span.Start : span.Start - sizes[0];
    const bool nearsBorder = startsInFirst ? span.Step > 0 : span.Step < 0;
    const Id head = nearsBorder ? Min(room / Max(span.Step, -span.Step) + 1, span.Count) : span.Count;
    const auto find = [&](Id begin, Id end)
    {
      const Picks run{ end - begin, span.Start + span.Step * begin, span.Step };
      return run.Start < sizes[0] ? Find(first, wanted, run)
                                  : Find(second, wanted, run.InSource(-sizes[0], 1));
    };
    Places places = find(0, head);
    const Places tails = head < span.Count ? find(head, span.Count) : Places();
    for (std::size_t i = 0; i < places.size(); ++i)
    {
      places[i] =
        tails.empty() ? places[i] : StepsOn<T>().Join(places[i], tails[i], { head, span.Count - head });
      places[i] = picks.List ? StepsOn<T>().Pick(places[i], picks) : places[i];
    }
    return places;
  }

  template <typename T>
  Places Follow(const ConstantMapping<T>& map, ComponentRange wanted, const Picks& picks) const
  {
    const ArrayHandle<T> value;
    value.AllocateAndFill(1, map.Value);
    return Find(value, wanted, { picks.Count, 0, 0 });
  }

  template <typename T>
    requires(!std::is_same_v<ScalarOf<T>, bool>)
  Places Follow(const CountingMapping<T>& map, ComponentRange wanted, const Picks& picks) const
  {
    return Each(wanted,
                [&](IdComponent c)
                {
                  const ScalarOf<T> start = vtkmlike::internal::FlatComponent(map.Start, c);
                  const ScalarOf<T> step = vtkmlike::internal::FlatComponent(map.Step, c);
                  return StepsOn<T>().Count(&start, &step, picks);
                });
  }

  template <typename T>
  Places Follow(const IndexMapping& map, ComponentRange wanted, const Picks& picks) const
  {
    return Follow<T>(CountingMapping<T>{ 0, 1, map.Count }, wanted, picks);
  }

  template <typename T, typename Scalar>
  Places Follow(const UniformMapping<Scalar>& map, ComponentRange wanted, const Picks& picks) const
  {
    const auto axis = [&](IdComponent i)
    { return ArrayHandleCounting<Scalar>(map.Origin[i], map.Spacing[i], map.Dimensions[i]); };
    return Follow<T>(CartesianMapping{}, wanted, picks, axis(0), axis(1), axis(2));
  }

  template <typename T, typename... Axes>
    requires(std::is_same_v<typename Axes::ValueType, ScalarOf<T>> && ...)
  Places Follow(const CartesianMapping&, ComponentRange wanted, const Picks& picks, const Axes&... axes) const
  {
    const Id3 extents(axes.GetNumberOfValues()...);
    return Each(
      wanted,
      [&](IdComponent c)
      {
        const Places ticks = Follow<T>(CompositeMapping{}, { c, c + 1 }, Picks{ extents[c] }, axes...);
        return StepsOn<T>().Pick(ticks.front(), { 0, extents, { c == 0, c == 1, c == 2 } }, picks);
      });
  }

  /// For a Vec of `Member`: what `find(member, part)` gives for the wanted part of each member, in turn.
  template <typename Member>
  static Places ByMember(ComponentRange wanted, const auto& find)
  {
    Places places;
    for (IdComponent member = wanted.First / Width<Member>; member * Width<Member> < wanted.End; ++member)
    {
      const IdComponent before = member * Width<Member>;
      const Places part = find(
        member, ComponentRange{ Max(wanted.First - before, 0), Min(wanted.End - before, +Width<Member>) });
      places.insert(places.end(), part.begin(), part.end());
    }
    return places;
  }

  /// Calls Follow with the sources unpacked. It takes part in overload resolution only if a Follow takes the
  /// mapping.
  template <typename T, typename Mapping, std::size_t... Is, typename... Sources>
  auto Unpack(const Mapping& map,
              const vtkmlike::internal::TupleOf<std::index_sequence<Is...>, Sources...>& sources,
              ComponentRange wanted,
              const Picks& picks) const -> decltype(this->Follow<T>(map, wanted, picks, At<Is>(sources)...))
    requires(FieldValue<typename Sources::ValueType> && ...)
  {
    return Follow<T>(map, wanted, picks, At<Is>(sources)...);
  }
};

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::cont::internal
