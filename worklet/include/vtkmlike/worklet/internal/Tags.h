// The ControlSignature tags that several kinds of worklet share. cont/internal/Arguments.h says what a tag
// has.
#pragma once

#include <vtkmlike/cont/ExecutionObjectBase.h>
#include <vtkmlike/cont/internal/Arguments.h>
#include <vtkmlike/exec/internal/Fetch.h>

namespace vtkmlike::cont
{

class CellSet;

} // namespace vtkmlike::cont

namespace vtkmlike::worklet::internal
{

using cont::internal::ArgumentContext;
using cont::internal::ArgumentUse;

/// What the tags for arrays have in common.
template <bool IsField, bool IsRead, bool IsWritten>
struct ArrayTag
{
  static constexpr ArgumentUse Use{ IsField, IsRead, IsWritten };

  template <typename Argument>
  static constexpr bool Accepts()
  {
    constexpr bool isArray = cont::internal::Array<Argument>;
    constexpr bool fitsUse = !isArray || !IsWritten || cont::internal::WritableArray<Argument>;
    static_assert(isArray,
                  "A field or whole-array argument must be an ArrayHandle; make one with make_ArrayHandle.");
    static_assert(fitsUse, "An output needs an array that can be written; this one is computed.");
    constexpr bool losesHalo = IsField && requires { typename Argument::Inner; };
    static_assert(!losesHalo, "Only a FieldInNeighborhood argument can have a halo.");
    return isArray && fitsUse && !losesHalo;
  }

protected:
  /// In a launch over a grid, a grid argument is addressed by (i, j, k), so its shape must fit as well.
  template <typename Array>
  static void RequireSize(const Array& array, Id needed, const ArgumentContext& context)
  {
    if constexpr (cont::internal::GridArray<Array>)
    {
      if (exec::internal::GridLayout layout; context.Grid != nullptr && context.IsInStep &&
          !array.GetStorage().FindLayoutAs(*context.Grid, layout))
      {
        context.ThrowWrongExtents(array.GetStorage().GetExtents());
      }
    }
    if (array.GetNumberOfValues() != needed)
    {
      context.ThrowWrongSize(array.GetNumberOfValues(), needed);
    }
  }

  /// The array's portal. That of a grid gets the launch's extents, which may differ from its own by axes of
  /// extent 1.
  template <typename Array, typename Portal>
  static Portal Shaped([[maybe_unused]] const Array& array,
                       Portal portal,
                       [[maybe_unused]] const ArgumentContext& context)
  {
    if constexpr (cont::internal::GridArray<Array>)
    {
      if (exec::internal::GridLayout layout;
          context.Grid != nullptr && array.GetStorage().FindLayoutAs(*context.Grid, layout))
      {
        portal.SetLayout(layout);
      }
    }
    return portal;
  }
};

struct FieldIn : ArrayTag<true, true, false>
{
  static constexpr const char* Name = "FieldIn";

  static void Check(const auto& array, const ArgumentContext& context)
  {
    RequireSize(array, context.InputCount, context);
  }

  template <typename Array>
  static auto Prepare(const Array& array, const ArgumentContext& context)
  {
    const auto portal = array.PrepareForInput(context.GetDevice(), context.GetToken());
    return exec::internal::FetchField<typename Array::ReadPortalType, true, false>{ Shaped(array, portal,
                                                                                           context) };
  }
};

struct FieldInOut : ArrayTag<true, true, true>
{
  static constexpr const char* Name = "FieldInOut";

  static void Check(const auto& array, const ArgumentContext& context)
  {
    RequireSize(array, context.OutputCount, context);
  }

  template <typename Array>
  static auto Prepare(const Array& array, const ArgumentContext& context)
  {
    const auto portal = array.PrepareForInPlace(context.GetDevice(), context.GetToken());
    return exec::internal::FetchField<typename Array::WritePortalType, true, true>{ Shaped(array, portal,
                                                                                           context) };
  }
};

struct FieldOut : ArrayTag<true, false, true>
{
  static constexpr const char* Name = "FieldOut";

  template <typename Array>
  static void Check(const Array& array, const ArgumentContext& context)
  {
    const bool isShaped = cont::internal::GridArray<Array> && context.Grid != nullptr && context.IsInStep;
    if (!TakesExtents(array, context) && (isShaped || !array.GetStorage().CanHold(context.OutputCount)))
    {
      RequireSize(array, context.OutputCount, context);
    }
  }

  template <typename Array>
  static auto Prepare(const Array& array, const ArgumentContext& context)
  {
    using Fetch = exec::internal::FetchField<typename Array::WritePortalType, false, true>;
    if constexpr (cont::internal::GridArray<Array>)
    {
      if (TakesExtents(array, context))
      {
        return Fetch{ array.GetStorage().PrepareForOutput(*context.Grid,
                                                          { context.GetDevice(), &context.GetToken() }) };
      }
    }
    if (context.IsMasked)
    {
      array.Allocate(context.OutputCount, CopyFlag::On);
      return Fetch{ Shaped(array, array.PrepareForInPlace(context.GetDevice(), context.GetToken()),
                           context) };
    }
    return Fetch{ Shaped(
      array, array.PrepareForOutput(context.OutputCount, context.GetDevice(), context.GetToken()), context) };
  }

private:
  /// Whether the output is a grid that will be given the extents of the launch.
  template <typename Array>
  static bool TakesExtents([[maybe_unused]] const Array& array,
                           [[maybe_unused]] const ArgumentContext& context)
  {
    if constexpr (cont::internal::GridArray<Array>)
    {
      exec::internal::GridLayout layout;
      return context.Grid != nullptr && context.IsInStep && array.GetStorage().CanTake(*context.Grid) &&
        (array.GetNumberOfValues() == 0 || !array.GetStorage().FindLayoutAs(*context.Grid, layout));
    }
    else
    {
      return false;
    }
  }
};

struct WholeArrayIn : ArrayTag<false, true, false>
{
  static constexpr const char* Name = "WholeArrayIn";

  template <typename Array>
  static auto Prepare(const Array& array, const ArgumentContext& context)
  {
    return exec::internal::FetchWholeArray<typename Array::ReadPortalType>{ array.PrepareForInput(
      context.GetDevice(), context.GetToken()) };
  }
};

struct WholeArrayInOut : ArrayTag<false, true, true>
{
  static constexpr const char* Name = "WholeArrayInOut";

  template <typename Array>
  static auto Prepare(const Array& array, const ArgumentContext& context)
  {
    return exec::internal::FetchWholeArray<typename Array::WritePortalType>{ array.PrepareForInPlace(
      context.GetDevice(), context.GetToken()) };
  }
};

/// Prepared in place, so that what the worklet leaves unwritten survives.
struct WholeArrayOut : WholeArrayInOut
{
  static constexpr const char* Name = "WholeArrayOut";
};

/// What the tags for cell sets have in common.
struct CellSetTag
{
  static constexpr ArgumentUse Use{};

  template <typename Argument>
  static constexpr bool Accepts()
  {
    static_assert(std::is_base_of_v<cont::CellSet, Argument>,
                  "A CellSetIn or WholeCellSetIn argument must be a cell set.");
    return std::is_base_of_v<cont::CellSet, Argument>;
  }
};

template <typename Visit, typename Incident>
struct WholeCellSetIn : CellSetTag
{
  static constexpr const char* Name = "WholeCellSetIn";

  static auto Prepare(const auto& cells, const ArgumentContext& context)
  {
    const auto links = cells.PrepareForInput(context.GetDevice(), Visit{}, Incident{}, context.GetToken());
    return exec::internal::FetchObject<decltype(links)>{ links };
  }
};

struct ExecObject
{
  static constexpr const char* Name = "ExecObject";
  static constexpr ArgumentUse Use{};

  template <typename Argument>
  static constexpr bool Accepts()
  {
    constexpr bool isObject = cont::internal::ExecutionObject<Argument>;
    static_assert(isObject, "An ExecObject argument must have PrepareForExecution(device, token).");
    return isObject;
  }

  static auto Prepare(auto& object, const ArgumentContext& context)
  {
    using Prepared =
      std::remove_cvref_t<decltype(object.PrepareForExecution(context.GetDevice(), context.GetToken()))>;
    return exec::internal::FetchObject<Prepared>{ object.PrepareForExecution(context.GetDevice(),
                                                                             context.GetToken()) };
  }
};

} // namespace vtkmlike::worklet::internal
