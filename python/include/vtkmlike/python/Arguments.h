// Turns a Job into the arguments of a worklet that was compiled at run time.
//
// An import of each array would cost more than a small launch does, and its end waits for the GPU. So the
// Python module checks the arrays and brings them to the device, and the fetches are made from bare
// addresses.
#pragma once

#include <vtkmlike/cont/Invoker.h>
#include <vtkmlike/exec/internal/FetchScalar.h>
#include <vtkmlike/exec/internal/FetchWithHalo.h>
#include <vtkmlike/python/Job.h>
#include <vtkmlike/python/Portals.h>

namespace vtkmlike::python
{

using cont::internal::ArgumentContext;

/// Argument `Index` of a job.
struct Given
{
  const Job& Owner;
  std::size_t Index;

  const ArgumentLayout& GetLayout() const { return Owner.Layout.Arguments[Index]; }

  template <typename T>
  T* GetAddress() const
  {
    return static_cast<T*>(Owner.Addresses[Index]);
  }

  template <typename T>
  T GetNumber() const
  {
    return Read<T>(Owner.Addresses[Index]);
  }

  template <IdComponent Rank>
  Vec<Id, Rank> GetExtents() const
  {
    return Read<Vec<Id, Rank>>(GetLayout().Extents.data());
  }

  template <IdComponent Rank>
  Vec<Id, Rank> GetStrides() const
  {
    return Read<Vec<Id, Rank>>(GetLayout().Strides.data());
  }

  template <typename T, typename Halo>
  Halo GetHalo() const
  {
    const std::vector<ArgumentLayout::Face>& faces = GetLayout().Faces;
    Halo halo{};
    if constexpr (exec::internal::HasFaces<Halo>)
    {
      std::size_t next = 0;
      for (auto* face : { &halo.X.Low, &halo.X.High, &halo.Y.Low, &halo.Y.High, &halo.Z.Low, &halo.Z.High })
      {
        face->Kind = faces[next].Kind;
        face->Value = Read<T>(faces[next++].Value.data());
      }
    }
    else if constexpr (requires { halo.Value; })
    {
      halo.Value = Read<T>(faces[0].Value.data());
    }
    return halo;
  }

private:
  template <typename T>
  static T Read(const void* bytes)
  {
    T value;
    __builtin_memcpy(static_cast<void*>(&value), bytes, sizeof(T));
    return value;
  }
};

/// What the tags below have in common. Each takes a Given.
struct GivenTag
{
  static constexpr const char* Name = "a Python argument";
  static constexpr cont::internal::ArgumentUse Use{};

  template <typename>
  static constexpr bool Accepts()
  {
    return true;
  }
};

// The layouts that a field may have. Each makes the portal for an argument.

template <typename Element>
struct Dense
{
  static exec::internal::ArrayPortalBasic<Element> Make(const Given& given, const ArgumentContext& context)
  {
    return { given.GetAddress<Element>(), context.InputCount,
             cont::internal::MakeGuard({ context.GetDevice(), &context.GetToken() }) };
  }
};

template <typename Element, bool IsPacked>
struct Pitched
{
  static PortalPitched<Element, IsPacked> Make(const Given& given, const ArgumentContext&)
  {
    return { given.GetAddress<Element>(), given.GetExtents<3>(), given.GetStrides<3>() };
  }
};

template <typename Element, IdComponent Rank>
struct Strided
{
  static PortalStrided<Element, Rank> Make(const Given& given, const ArgumentContext&)
  {
    return { given.GetAddress<Element>(), given.GetExtents<Rank>(), given.GetStrides<Rank>() };
  }
};

template <typename Layout, bool IsRead, bool IsWritten>
struct FieldTag : GivenTag
{
  static auto Prepare(const Given& given, const ArgumentContext& context)
  {
    const auto portal = Layout::Make(given, context);
    return exec::internal::FetchField<std::remove_const_t<decltype(portal)>, IsRead, IsWritten>{ portal };
  }
};

template <typename Layout, typename Halo>
struct NearTag : GivenTag
{
  static auto Prepare(const Given& given, const ArgumentContext& context)
  {
    using namespace exec::internal;
    using Portal = decltype(Layout::Make(given, context));
    const Portal portal = Layout::Make(given, context);
    if constexpr (std::is_same_v<Halo, exec::HaloClamp>)
    {
      return FetchNeighborhood<Portal>{ portal };
    }
    else
    {
      const HaloPortal<Portal, Halo> near{ portal, given.GetHalo<typename Portal::ValueType, Halo>() };
      return FetchWithHalo<HaloPortal<Portal, Halo>>{ near, Id3(0), *context.Grid };
    }
  }
};

template <typename Element, IdComponent Rank>
struct RawTag : GivenTag
{
  static auto Prepare(const Given& given, const ArgumentContext& context)
  {
    const RawArray<Element, Rank> array{
      Strided<Element, Rank>::Make(given, context), ReduceProduct(given.GetExtents<Rank>()),
      cont::internal::MakeReporter({ context.GetDevice(), &context.GetToken() })
    };
    return exec::internal::FetchWholeArray<RawArray<Element, Rank>>{ array };
  }
};

/// An array of one value, which all items read.
template <typename T>
struct SingleTag : GivenTag
{
  static exec::internal::FetchScalar<T> Prepare(const Given& given, const ArgumentContext&)
  {
    return { given.GetAddress<const T>() };
  }
};

template <typename T, typename Op>
struct ShareTag : GivenTag
{
  static exec::internal::FetchShare<T, Op> Prepare(const Given& given, const ArgumentContext&)
  {
    return { given.GetAddress<T>() };
  }
};

/// What a worklet's base class would give it, without the names that could hide those of the user's text.
/// The items are a grid's points, or with a `Rank` of 0 are in a row.
template <IdComponent Rank>
struct WorkletDefaults
{
  using InputDomain = exec::internal::Arg<1>;
  using ScatterType = cont::internal::ScatterIdentity;
  using MaskType = cont::internal::MaskNone;

  static auto GetRange(const Given& any)
  {
    const Id3& extents = any.Owner.Layout.Extents;
    if constexpr (Rank == 0)
    {
      return cont::internal::LinearRange{ extents[0] };
    }
    else
    {
      return cont::internal::GridRange<Rank>{ extents };
    }
  }
};

} // namespace vtkmlike::python
