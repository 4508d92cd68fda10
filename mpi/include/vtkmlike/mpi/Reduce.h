#pragma once

#include <vtkmlike/cont/internal/algorithm/Reduce.h>
#include <vtkmlike/mpi/RunTogether.h>
#include <vtkmlike/mpi/internal/Gather.h>

namespace vtkmlike::mpi
{

inline namespace VTKMLIKE_BUILD
{

/// Reduces the arrays of all ranks to one value, in the order of the ranks. For a DistributedGrid, give its
/// GetOwned(). `initial` is used once. Collective. Every rank gets the same bits, which do not depend on the
/// device, but a floating-point sum's rounding does depend on how the values are shared out.
template <cont::internal::Array In, typename T, typename Op = Sum>
T Reduce(MPI_Comm communicator, const In& input, T initial, Op op = {})
{
  static_assert(std::is_trivially_copyable_v<T>,
                "The result is sent as bytes, so it must be trivially copyable.");
  T part = initial;
  Id count = 0;
  RunTogether(communicator,
              [&]
              {
                cont::internal::Step launch(cont::internal::ResolveDevice(cont::DeviceAdapterTagAny{}),
                                            "mpi::Reduce");
                count = input.GetNumberOfValues();
                if (count > 0)
                {
                  part = cont::internal::ReducePortal<T>(launch, ToRead(launch, input), count, op);
                }
              });
  const auto all =
    internal::GatherBytes(communicator, std::as_bytes(std::span<const T>(&part, count > 0 ? 1U : 0U)));
  for (std::size_t at = 0; at < all.size(); at += sizeof(T))
  {
    __builtin_memcpy(static_cast<void*>(&part), &all[at], sizeof(T));
    initial = static_cast<T>(op(initial, part));
  }
  return initial;
}

} // namespace VTKMLIKE_BUILD
} // namespace vtkmlike::mpi
