// Ways to place the seeds of the flow filters. The seeds' ids count from 0.
#pragma once

#include <vtkmlike/ImplicitFunction.h>
#include <vtkmlike/Particle.h>
#include <vtkmlike/cont/DataSet.h>

namespace vtkmlike::filter::flow
{

/// Evenly from one end to the other. A single seed is in the middle.
VTKMLIKE_EXPORT std::vector<Particle> SeedAlong(const Vec3f_64& from, const Vec3f_64& to, Id count);

/// Spread evenly through a box or a ball.
VTKMLIKE_EXPORT std::vector<Particle> SeedWithin(const Bounds& box, Id count);
VTKMLIKE_EXPORT std::vector<Particle> SeedWithin(const Sphere& ball, Id count);

namespace internal
{

VTKMLIKE_EXPORT cont::ArrayHandle<Particle> SeedWhereFast(cont::DeviceAdapterId device,
                                                          const cont::DataSet& data,
                                                          const cont::Field& velocity,
                                                          Id count);

} // namespace internal

inline namespace VTKMLIKE_BUILD
{

/// Gives each cell a share of the seeds by the square of its lowest speed, and none if that is below 2% of
/// the fastest cell's. If all are zero, the shares are equal. Cells that are duplicates, hidden or have a
/// speed that is not finite get none, so there may be no seeds. Throws ErrorBadValue unless `velocity` has
/// two or three components for each point or each cell.
inline cont::ArrayHandle<Particle> SeedWhereFast(const cont::DataSet& data,
                                                 const cont::Field& velocity,
                                                 Id count)
{
  return internal::SeedWhereFast(cont::internal::ResolveLibraryDevice(cont::DeviceAdapterTagAny{}), data,
                                 velocity, count);
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::filter::flow
