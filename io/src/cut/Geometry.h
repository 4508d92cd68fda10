// The geometry of a closed surface of facets, whose points are of about unit size.
#pragma once

#include "cut/Part.h"

namespace vtkmlike::io::internal::cut
{

/// A facet's plane. A warped quad's is the one from which its pyramids' volumes follow.
struct FacetPlane
{
  FacetPlane(const Positions& points, const Part& facet);

  /// How far the point is on the inner side. A facet without area is in nobody's way, and gives infinity.
  Float64 DepthOf(const Vec3f_64& point) const;

  Vec3f_64 Center{ 0, 0, 0 };
  /// A unit vector that points outwards, or zero.
  Vec3f_64 Normal{ 0, 0, 0 };
  Float64 Area = 0;
};

/// Negative if the facets face inwards.
Float64 FindVolume(const Positions& points, const Parts& facets);

/// The least depth of the point behind the facets. Where it is positive, the cones from there fill the solid.
Float64 FindClearance(const Positions& points, const Parts& facets, const Vec3f_64& point);

/// A point whose clearance is near the greatest.
Vec3f_64 FindDeepPoint(const Positions& points, const Parts& facets);

/// Positive weights that add up to 1, favour the nearer points, and give `target` as their mean. It must lie
/// inside the points' convex hull. These are the coordinates of maximum entropy.
std::vector<Float64> FindWeights(const Positions& points, const Vec3f_64& target);

} // namespace vtkmlike::io::internal::cut
