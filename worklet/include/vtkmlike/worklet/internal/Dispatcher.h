// Chooses among a worklet's compiled forms, for a call that has fields of any type or cells of any kind. It
// puts a typed array or cell set in the place of each such argument, and then makes an ordinary call.
//
// A worklet may name:
//   FastTypes   a List of the types of number that it is compiled for. One type serves a whole call.
//   FastCells   a List of CellShapeTags, for meshes that have only that shape, and of CellSetStructured.
#pragma once

#include <vtkmlike/List.h>
#include <vtkmlike/cont/Invoker.h>
#include <vtkmlike/worklet/Halo.h>
#include <vtkmlike/worklet/internal/AnyArrays.h>
#include <vtkmlike/worklet/internal/FieldPlan.h>
#include <vtkmlike/worklet/internal/Topology.h>

#include <optional>

namespace vtkmlike::worklet::internal
{

template <typename Tag>
constexpr FieldKind KindOf()
{
  if constexpr (requires { Tag::Is; })
  {
    return Tag::Is;
  }
  return FieldKind::None;
}

template <typename Argument>
concept OptionalOutput = std::is_same_v<Argument, std::optional<cont::UnknownArrayHandle>>;

/// Whether the argument suits its tag. If not, a static_assert says why.
template <typename Tag, typename Argument>
constexpr bool IsAnyField()
{
  constexpr bool isOutput = KindOf<Tag>() != FieldKind::None && Tag::Use.IsWritten;
  constexpr bool isInput = KindOf<Tag>() != FieldKind::None && Tag::Use.IsRead;
  constexpr bool outputFits =
    !isOutput || OptionalOutput<Argument> || std::is_same_v<Argument, cont::UnknownArrayHandle>;
  constexpr bool inputFits = !isInput || std::is_constructible_v<cont::UnknownArrayHandle, Argument&>;
  static_assert(
    outputFits,
    "An output of any type must be an UnknownArrayHandle that is not const, or a std::optional of one.");
  static_assert(
    inputFits,
    "An input of any type must be an UnknownArrayHandle or an ArrayHandle; for a Field, pass GetData().");
  return outputFits && inputFits;
}

template <typename Tag, typename Argument>
AnyArgument Describe([[maybe_unused]] Argument& argument)
{
  AnyArgument described{ KindOf<Tag>(), Tag::Use.IsWritten, OptionalOutput<Argument> };
  if constexpr (KindOf<Tag>() != FieldKind::None)
  {
    described.Width = FlatSize<typename Tag::Value>;
    if constexpr (OptionalOutput<Argument>)
    {
      described.IsWanted = argument.has_value();
      described.Array = argument.value_or(cont::UnknownArrayHandle());
    }
    else
    {
      described.Array = argument;
    }
  }
  return described;
}

/// The argument of the ordinary call. `T` is the fast type, or void; `Width` components from `first` on are
/// taken of those whose kind is Components.
template <typename Tag, typename T, IdComponent Width, typename Argument>
decltype(auto) Resolve([[maybe_unused]] Argument& argument,
                       [[maybe_unused]] const AnyArgument& described,
                       [[maybe_unused]] IdComponent first,
                       [[maybe_unused]] cont::DeviceAdapterId device)
{
  constexpr FieldKind kind = KindOf<Tag>();
  if constexpr (kind == FieldKind::None)
  {
    return (argument);
  }
  else if constexpr (requires { typename Argument::Inner; })
  {
    const typename Argument::Inner& inner = argument;
    return WithHalo(Resolve<Tag, T, Width>(inner, described, first, device), argument.Outside);
  }
  else
  {
    using Group = std::conditional_t<Width == 1, Float64, Vec<Float64, Width>>;
    using Doubles = std::conditional_t<kind == FieldKind::Components, Group,
                                       exec::internal::WithNumbers<typename Tag::Value, Float64>>;
    first = kind == FieldKind::Components ? first : 0;
    if constexpr (!std::is_void_v<T> && kind != FieldKind::Points && !OptionalOutput<Argument>)
    {
      using Real = std::conditional_t<std::is_same_v<T, Float64>, Float64, Float32>;
      using Number = std::conditional_t<kind == FieldKind::Fixed && Tag::Use.IsWritten, Real, T>;
      return described.Array.AsArrayHandle<cont::ArrayHandle<exec::internal::WithNumbers<Doubles, Number>>>();
    }
    else if constexpr (Tag::Use.IsWritten)
    {
      return cont::ArrayHandle<Doubles, StorageTagAny<true>>(
        { { described.Array, first, FlatSize<Doubles> } });
    }
    else
    {
      return cont::ArrayHandle<Doubles, StorageTagAny<false>>(
        { { described.Array, first, FlatSize<Doubles>, device } });
    }
  }
}

/// Calls `use` with the cells as one of a worklet's FastCells, and returns whether they are that.
template <UInt8 Shape>
bool TryAs(CellShapeTag<Shape>*, const cont::CellSet& cells, const auto& use)
{
  const bool fits =
    cells.GetData().Layout == cont::internal::CellData::Kind::SingleType && cells.GetData().Shape == Shape;
  if (fits)
  {
    use(CellsOfShape<Shape>{ cells });
  }
  return fits;
}

template <IdComponent Rank>
bool TryAs(cont::CellSetStructured<Rank>*, const cont::CellSet& cells, const auto& use)
{
  const bool fits = cells.GetData().Rank == Rank && !cells.GetData().IsSelected;
  if (fits)
  {
    use(cont::internal::CastCells<cont::CellSetStructured<Rank>>(cells));
  }
  return fits;
}

template <typename... Kinds>
void WithFastCells(List<Kinds...>, const cont::CellSet& cells, const auto& use)
{
  if (!(TryAs(static_cast<Kinds*>(nullptr), cells, use) || ...))
  {
    use(cells);
  }
}

} // namespace vtkmlike::worklet::internal

namespace vtkmlike::cont::internal
{
inline namespace VTKMLIKE_BUILD
{

template <typename Worklet, typename... Tags, std::size_t... Is>
struct Dispatcher<Worklet, void(Tags...), std::index_sequence<Is...>>
{
  using Call = Invocation<Worklet, void(Tags...), std::index_sequence<Is...>>;
  using FieldKind = worklet::internal::FieldKind;

  DeviceAdapterId Device;
  const Worklet& Work;
  const typename Call::Scatter& Scatter;
  const typename Call::Mask& Mask;

  template <typename... Arguments>
  void Run(Arguments&... arguments) const
  {
    using worklet::internal::ScalarTag;
    constexpr bool readsAgain =
      (CountsFirst<Tags> || ...) && (std::is_base_of_v<ScalarTag<false>, Tags> || ...);
    static_assert(!(std::is_base_of_v<ScalarTag<true>, Tags> || ...) ||
                    !(Has<FieldKind::Components> || readsAgain),
                  "A worklet with AsComponents, or with CellsOut and ScalarIn, runs several times, so it "
                  "cannot write a Scalar.");
    if constexpr (sizeof...(Tags) != sizeof...(Arguments))
    {
      Call::template Accepts<Arguments...>();
    }
    else if constexpr ((worklet::internal::IsAnyField<Tags, Arguments>() && ...))
    {
      if constexpr (requires { typename Worklet::FastCells; })
      {
        worklet::internal::WithFastCells(
          typename Worklet::FastCells{}, At<Call::DomainIndex>(Tuple<Arguments&...>{ { arguments }... }),
          [&](const auto& cells)
          { ChooseType(GetFastTypes(), Either<Is == Call::DomainIndex>(cells, arguments)...); });
      }
      else
      {
        ChooseType(GetFastTypes(), arguments...);
      }
    }
  }

private:
  template <FieldKind Kind>
  static constexpr bool Has = ((worklet::internal::KindOf<Tags>() == Kind) || ...);

  template <typename Tag>
  static constexpr bool IsWideInput()
  {
    if constexpr (worklet::internal::KindOf<Tag>() == FieldKind::Fixed)
    {
      return Tag::Use.IsRead && vtkmlike::internal::FlatSize<typename Tag::Value> > 1;
    }
    return false;
  }

  static auto GetFastTypes()
  {
    if constexpr (!Has<FieldKind::Fixed> && !Has<FieldKind::Components>)
    {
      return List<>{};
    }
    else if constexpr (requires { typename Worklet::FastTypes; })
    {
      return typename Worklet::FastTypes{};
    }
    else
    {
      return List<Float32, Float64>{};
    }
  }

  template <bool IsFirst>
  static auto& Either([[maybe_unused]] auto& first, [[maybe_unused]] auto& second)
  {
    if constexpr (IsFirst)
    {
      return first;
    }
    else
    {
      return second;
    }
  }

  static Id CountItems(const auto& domain)
  {
    if constexpr (requires { domain.GetNumberOfCells(); })
    {
      return Max(domain.GetNumberOfCells(), domain.GetData().IsSelected ? 0 : domain.GetNumberOfPoints());
    }
    else if constexpr (requires { domain.GetNumberOfValues(); })
    {
      return domain.GetNumberOfValues();
    }
    return 0;
  }

  template <typename... Types, typename... Arguments>
  void ChooseType(List<Types...>, Arguments&... arguments) const
  {
    using namespace worklet::internal;
    AnyArgument described[] = { Describe<Tags>(arguments)... };
    const FieldPlan plan = PlanFields(
      Device, NameOf<Worklet>(), described, ((1U << static_cast<int>(ScalarTypeOf<Types>)) | ... | 0U),
      CountItems(At<Call::DomainIndex>(Tuple<Arguments&...>{ { arguments }... })));
    // PlanFields never chooses an integer type for Vecs, so those forms are not compiled.
    const auto runFor = [&]<typename T>(T*)
    {
      constexpr bool takesVecs = !std::is_integral_v<T>;
      IdComponent first = 0;
      if constexpr (Has<FieldKind::Components> && takesVecs)
      {
        for (; first + 3 <= plan.Components; first += 3)
        {
          RunResolved(Resolve<Tags, T, 3>(arguments, described[Is], first, Device)...);
        }
      }
      if constexpr (takesVecs || !(IsWideInput<Tags>() || ...))
      {
        for (; first < plan.Components; ++first)
        {
          RunResolved(Resolve<Tags, T, 1>(arguments, described[Is], first, Device)...);
        }
      }
      return true;
    };
    if (!((plan.Type == ScalarTypeOf<Types> && runFor(static_cast<Types*>(nullptr))) || ...))
    {
      runFor(static_cast<void*>(nullptr));
    }
    (HandBack<Tags>(arguments, described[Is]), ...);
  }

  template <typename Tag>
  static void HandBack([[maybe_unused]] auto& argument,
                       [[maybe_unused]] const worklet::internal::AnyArgument& described)
  {
    if constexpr (worklet::internal::KindOf<Tag>() != FieldKind::None && Tag::Use.IsWritten)
    {
      if (described.IsWanted)
      {
        argument = described.Array;
      }
    }
  }

  template <typename Tag>
  static constexpr bool CountsFirst = requires { Tag::CountsFirst; };

  template <typename... Arguments>
  void RunResolved(Arguments&&... arguments) const
  {
    if constexpr (Call::template Accepts<std::remove_reference_t<Arguments>...>())
    {
      (StartCounting<Tags>(arguments), ...);
      Call::Run(Device, Work, Scatter, Mask, arguments...);
      if ((int{ FinishCounting<Tags>(arguments) } | ...))
      {
        Call::Run(Device, Work, Scatter, Mask, arguments...);
      }
    }
  }

  template <typename Tag>
  static void StartCounting([[maybe_unused]] auto& argument)
  {
    if constexpr (CountsFirst<Tag>)
    {
      argument.StartCounting();
    }
  }

  /// Whether the worklet must run again, to write the cells that it has counted.
  template <typename Tag>
  bool FinishCounting([[maybe_unused]] auto& argument) const
  {
    if constexpr (CountsFirst<Tag>)
    {
      return argument.FinishCounting(Device);
    }
    return false;
  }
};

} // namespace VTKMLIKE_BUILD
} // namespace vtkmlike::cont::internal
