// Arrays: their import and export, and the algorithms.
#include "Binding.h"

#include <vtkmlike/cont/ArrayExchange.h>
#include <vtkmlike/cont/internal/FieldAccess.h>
#include <vtkmlike/filter/internal/AnyAlgorithms.h>

#include <nanobind/stl/variant.h>

namespace vtkmlike::python
{
namespace
{

using cont::ForeignArray;

/// The last of the extents and strides are those of the components. Strides count numbers.
UnknownArrayHandle Borrow(const Place& place,
                          std::uintptr_t address,
                          UInt8 scalar,
                          const std::vector<Id>& extents,
                          const std::vector<Id>& strides,
                          bool isReadOnly,
                          nb::handle owner)
{
  if (extents.size() < 2 || extents.size() > 4 || strides.size() != extents.size() ||
      extents.back() > std::numeric_limits<IdComponent>::max())
  {
    throw cont::ErrorBadValue("An array needs from one to three axes, and fewer than 2^31 components.");
  }
  ForeignArray memory;
  memory.Data = reinterpret_cast<void*>(address); // NOLINT(performance-no-int-to-ptr)
  memory.Space = place.GetSpace();
  memory.Scalar = static_cast<cont::ScalarType>(scalar);
  memory.Components = static_cast<IdComponent>(extents.back());
  memory.ComponentStride = strides.back();
  memory.Rank = static_cast<IdComponent>(extents.size() - 1);
  std::copy_n(extents.begin(), memory.Rank, &memory.Extents[0]);
  std::copy_n(strides.begin(), memory.Rank, &memory.Strides[0]);
  memory.IsReadOnly = isReadOnly;
  memory.Owner = Hold(owner);
  const Call call(place);
  return cont::ImportArray(memory);
}

ForeignArray Lend(const UnknownArrayHandle& array, const Place& place, bool isReadOnly)
{
  const Call call(place);
  return isReadOnly ? cont::ExportArrayReadOnly(array, place.GetSpace())
                    : cont::ExportArray(array, place.GetSpace());
}

/// A writable copy in another place's memory. The transfer is made for a second handle to the values, so the
/// array itself gains no copy that Python's writes could leave stale.
UnknownArrayHandle Move(const UnknownArrayHandle& array, const Place& from, const Place& to)
{
  const Call call(from.IsCuda() ? from : to);
  const UnknownArrayHandle alias = cont::ImportArray(cont::ExportArrayReadOnly(array, from.GetSpace()));
  ForeignArray copy = cont::ExportArrayReadOnly(alias, to.GetSpace());
  copy.IsReadOnly = false;
  return cont::ImportArray(copy);
}

UnknownArrayHandle ConvertArray(const UnknownArrayHandle& array,
                                const Place& place,
                                UInt8 scalar,
                                bool mayShare)
{
  const Call call(place);
  const UnknownArrayHandle target({}, static_cast<cont::ScalarType>(scalar), array.GetNumberOfComponents());
  return cont::internal::Convert(place.Device, array, target, mayShare);
}

std::vector<Vec2f_64> FindRanges(const UnknownArrayHandle& array, const Place& place)
{
  const Call call(place);
  cont::internal::Step launch(place.Device, "Range");
  std::vector<Vec2f_64> ranges;
  for (const Range& range : cont::internal::ComputeRanges(launch, array, false))
  {
    ranges.emplace_back(range.Min, range.Max);
  }
  return ranges;
}

template <typename Result, typename... Arguments>
void BindAlgorithm(nb::module_& scope, const char* name, Result (*algorithm)(Arguments...))
{
  scope.def(name,
            [algorithm](const Place& place, Arguments... arguments)
            {
              const Call call(place);
              return algorithm(arguments...);
            });
}

} // namespace

void BindArrays(nb::module_& scope)
{
  nb::class_<ForeignArray>(scope, "Loan")
    .def_prop_ro("address",
                 [](const ForeignArray& memory) { return reinterpret_cast<std::uintptr_t>(memory.Data); })
    .def_ro("extents", &ForeignArray::Extents)
    .def_ro("strides", &ForeignArray::Strides)
    .def_ro("component_stride", &ForeignArray::ComponentStride)
    .def_ro("read_only", &ForeignArray::IsReadOnly);

  nb::class_<UnknownArrayHandle>(scope, "Handle")
    .def_prop_ro("count", &UnknownArrayHandle::GetNumberOfValues)
    .def_prop_ro("components", &UnknownArrayHandle::GetNumberOfComponents)
    .def_prop_ro("scalar",
                 [](const UnknownArrayHandle& array) { return static_cast<int>(array.GetErased().Scalar); })
    .def_prop_ro("is_stored",
                 [](const UnknownArrayHandle& array) { return array.GetErased().FindStrided().has_value(); })
    .def("lend", &Lend)
    .def("move", &Move)
    .def("convert", &ConvertArray)
    .def("ranges", &FindRanges);
  scope.def("borrow", &Borrow);

  namespace any = filter::internal::any;
  BindAlgorithm(scope, "sum", &any::Sum);
  BindAlgorithm(scope, "find_extreme", &any::FindExtreme);
  BindAlgorithm(scope, "scan", &any::Scan);
  BindAlgorithm(scope, "sort", &any::Sort);
  BindAlgorithm(scope, "find_order", &any::FindOrder);
  BindAlgorithm(scope, "unique", &any::Unique);
  BindAlgorithm(scope, "find_nonzero", &any::FindNonzero);
  BindAlgorithm(scope, "take", &any::Take);
}

} // namespace vtkmlike::python
