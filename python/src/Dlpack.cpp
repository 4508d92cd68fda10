// DLPack's capsules, with and without a version. The rules for streams and copies are in _array.py.
#include "Binding.h"

#include <nanobind/ndarray.h>

namespace vtkmlike::python
{
namespace
{

using Tensor = nb::dlpack::dltensor;
using Numbers = std::vector<std::int64_t>;

/// These two have the layouts of DLManagedTensor and DLManagedTensorVersioned.
struct PlainTensor
{
  static constexpr const char* Name = "dltensor";
  static constexpr const char* UsedName = "used_dltensor";

  Tensor Values;
  void* Context = nullptr;
  void (*Delete)(PlainTensor*) = nullptr;
};

struct VersionedTensor
{
  static constexpr const char* Name = "dltensor_versioned";
  static constexpr const char* UsedName = "used_dltensor_versioned";
  static constexpr std::uint64_t ReadOnly = 1;
  static constexpr std::uint64_t Copied = 2;

  std::uint32_t Major = 1;
  std::uint32_t Minor = 0;
  void* Context = nullptr;
  void (*Delete)(VersionedTensor*) = nullptr;
  std::uint64_t Flags = 0;
  Tensor Values;
};

/// What a tensor that is handed out points to.
template <typename Managed>
struct Offer
{
  Managed Handed;
  Numbers Shape;
  Numbers Strides;
  cont::ForeignOwner Keeper;
};

template <typename Managed>
nb::object OfferTensor(const Managed& managed,
                       const Numbers& shape,
                       const Numbers& strides,
                       nb::handle keeper)
{
  auto offer = std::make_unique<Offer<Managed>>();
  offer->Shape = shape;
  offer->Strides = strides;
  offer->Keeper = Hold(keeper);
  offer->Handed = managed;
  offer->Handed.Values.ndim = static_cast<std::int32_t>(shape.size());
  offer->Handed.Values.shape = offer->Shape.data();
  offer->Handed.Values.strides = offer->Strides.data();
  offer->Handed.Context = offer.get();
  offer->Handed.Delete = [](Managed* self) { delete static_cast<Offer<Managed>*>(self->Context); };

  // A consumer renames the capsule when it takes the tensor.
  const auto deleteIfUnused = [](PyObject* capsule)
  {
    if (PyCapsule_IsValid(capsule, Managed::Name) != 0)
    {
      auto* const unused = static_cast<Managed*>(PyCapsule_GetPointer(capsule, Managed::Name));
      unused->Delete(unused);
    }
  };
  nb::object capsule = nb::steal(PyCapsule_New(&offer->Handed, Managed::Name, deleteIfUnused));
  if (!capsule.is_valid())
  {
    throw nb::python_error();
  }
  std::ignore = offer.release();
  return capsule;
}

nb::object ToCapsule(std::uintptr_t address,
                     const Vec2i_32& device,
                     const Vec2ui_8& codeAndBits,
                     const Numbers& shape,
                     const Numbers& strides,
                     bool isVersioned,
                     bool isReadOnly,
                     bool isCopy,
                     nb::handle keeper)
{
  Tensor values;
  values.data = reinterpret_cast<void*>(address); // NOLINT(performance-no-int-to-ptr)
  values.device = { device[0], device[1] };
  values.dtype = { codeAndBits[0], codeAndBits[1], 1 };
  if (!isVersioned)
  {
    return OfferTensor(PlainTensor{ .Values = values }, shape, strides, keeper);
  }
  const std::uint64_t flags =
    (isReadOnly ? VersionedTensor::ReadOnly : 0) | (isCopy ? VersionedTensor::Copied : 0);
  return OfferTensor(VersionedTensor{ .Flags = flags, .Values = values }, shape, strides, keeper);
}

/// The result's last item owns the tensor.
template <typename Managed>
nb::tuple TakeTensor(nb::handle capsule, Managed* managed, bool isReadOnly)
{
  const nb::capsule owner(managed,
                          [](void* taken) noexcept
                          {
                            // The producer may run Python code, which a pending exception would upset.
                            const nb::error_scope pending;
                            if (auto* const self = static_cast<Managed*>(taken); self->Delete != nullptr)
                            {
                              self->Delete(self);
                            }
                          });
  PyCapsule_SetName(capsule.ptr(), Managed::UsedName);

  const Tensor& values = managed->Values;
  const Numbers shape(values.shape, values.shape + values.ndim);
  std::optional<Numbers> strides;
  if (values.strides != nullptr)
  {
    // In bytes, and modulo 2^64: CuPy divides a negative stride by an unsigned size.
    strides.emplace(values.strides, values.strides + values.ndim);
    for (std::int64_t& stride : *strides)
    {
      stride = static_cast<std::int64_t>(static_cast<std::uint64_t>(stride) * (values.dtype.bits / 8U));
    }
  }
  return nb::make_tuple(reinterpret_cast<std::uintptr_t>(values.data) + values.byte_offset,
                        nb::make_tuple(values.dtype.code, values.dtype.bits, values.dtype.lanes), shape,
                        strides, isReadOnly, owner);
}

nb::tuple FromCapsule(nb::handle capsule)
{
  if (PyCapsule_IsValid(capsule.ptr(), PlainTensor::Name) != 0)
  {
    // It cannot say whether it may be written, and JAX's may not.
    return TakeTensor(
      capsule, static_cast<PlainTensor*>(PyCapsule_GetPointer(capsule.ptr(), PlainTensor::Name)), true);
  }
  if (PyCapsule_IsValid(capsule.ptr(), VersionedTensor::Name) == 0)
  {
    throw nb::buffer_error("__dlpack__ did not return an unused DLPack capsule.");
  }
  auto* const managed =
    static_cast<VersionedTensor*>(PyCapsule_GetPointer(capsule.ptr(), VersionedTensor::Name));
  if (managed->Major != 1)
  {
    throw nb::buffer_error("The array has a version of DLPack other than 1.");
  }
  return TakeTensor(capsule, managed, (managed->Flags & VersionedTensor::ReadOnly) != 0);
}

} // namespace

void BindDlpack(nb::module_& scope)
{
  scope.def("to_capsule", &ToCapsule);
  scope.def("from_capsule", &FromCapsule);
}

} // namespace vtkmlike::python
