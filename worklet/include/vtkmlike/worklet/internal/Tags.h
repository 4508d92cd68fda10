// The ControlSignature tags that several kinds of worklet share. cont/internal/Arguments.h says what a tag
// has.
#pragma once

#include <vtkmlike/cont/ExecutionObjectBase.h>
#include <vtkmlike/cont/internal/Arguments.h>
#include <vtkmlike/exec/internal/Fetch.h>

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
    return isArray && fitsUse;
  }

protected:
  static void RequireSize(const auto& array, Id needed, const ArgumentContext& context)
  {
    if (array.GetNumberOfValues() != needed)
    {
      context.ThrowWrongSize(array.GetNumberOfValues(), needed);
    }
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
    return exec::internal::FetchField<typename Array::ReadPortalType, true, false>{ array.PrepareForInput(
      context.GetDevice(), context.GetToken()) };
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
    return exec::internal::FetchField<typename Array::WritePortalType, true, true>{ array.PrepareForInPlace(
      context.GetDevice(), context.GetToken()) };
  }
};

struct FieldOut : ArrayTag<true, false, true>
{
  static constexpr const char* Name = "FieldOut";

  static void Check(const auto& array, const ArgumentContext& context)
  {
    if (!array.GetStorage().CanHold(context.OutputCount))
    {
      context.ThrowWrongSize(array.GetNumberOfValues(), context.OutputCount);
    }
  }

  template <typename Array>
  static auto Prepare(const Array& array, const ArgumentContext& context)
  {
    return exec::internal::FetchField<typename Array::WritePortalType, false, true>{ array.PrepareForOutput(
      context.OutputCount, context.GetDevice(), context.GetToken()) };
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

struct ExecObject
{
  static constexpr const char* Name = "ExecObject";
  static constexpr ArgumentUse Use{};

  template <typename Argument>
  static constexpr bool Accepts()
  {
    constexpr bool isObject = std::is_base_of_v<cont::ExecutionObjectBase, Argument> &&
      requires(Argument& object, cont::DeviceAdapterId device, cont::Token& token) {
        object.PrepareForExecution(device, token);
      };
    static_assert(isObject,
                  "An ExecObject argument must derive from ExecutionObjectBase and have "
                  "PrepareForExecution(device, token).");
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
