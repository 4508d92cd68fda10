// Ways to place the seeds of the flow filters. The seeds' ids count from 0.
#pragma once

#include <vtkmlike/ImplicitFunction.h>
#include <vtkmlike/Particle.h>
#include <vtkmlike/cont/DataSet.h>

namespace vtkmlike::filter::flow
{

/// Places seeds evenly along a line, from one end to the other. A single seed is in the middle. The ids count
/// from 0.
VTKMLIKE_EXPORT std::vector<Particle> SeedAlong(const Vec3f_64& from, const Vec3f_64& to, Id count);

/// Spreads seeds evenly through a box. The ids count from 0.
VTKMLIKE_EXPORT std::vector<Particle> SeedWithin(const Bounds& box, Id count);
/// Spreads seeds evenly through a ball. The ids count from 0.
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

/// Places seeds in a data set's cells, with more where the flow is faster. Each cell's share goes by the
/// square of its lowest speed, and is none if that is below 2% of the fastest cell's. If all speeds are zero,
/// the shares are equal. Cells that are duplicates, hidden or have a speed that is not finite get none, so
/// there may be no seeds. Throws ErrorBadValue unless `velocity` has two or three components for each point
/// or each cell.
inline cont::ArrayHandle<Particle> SeedWhereFast(const cont::DataSet& data,
                                                 const cont::Field& velocity,
                                                 Id count)
{
  return internal::SeedWhereFast(cont::internal::ResolveLibraryDevice(cont::DeviceAdapterTagAny{}), data,
                                 velocity, count);
}

} // namespace VTKMLIKE_BUILD

} // namespace vtkmlike::filter::flow
