#include "cut/Geometry.h"

#include <cmath>

namespace vtkmlike::io::internal::cut
{

namespace
{

/// The logarithm of a sum of exponentials of linear functions. It is convex, and a smooth form of their
/// maximum.
class SoftMaximum
{
public:
  void Add(const Vec3f_64& slope, Float64 offset) { Terms.push_back({ slope, offset }); }

  /// Each term's share of the sum, at the point that Minimize returned.
  const std::vector<Float64>& GetShares() const { return Shares; }

  /// By Newton's method, with steps that are damped while the gradient is large.
  Vec3f_64 Minimize(Vec3f_64 at, Float64 tolerance)
  {
    Float64 value = Evaluate(at);
    for (int round = 0; round < 100; ++round)
    {
      Vec3f_64 gradient(0);
      for (std::size_t i = 0; i < Terms.size(); ++i)
      {
        gradient = gradient + Terms[i].Slope * Shares[i];
      }
      if (!(Magnitude(gradient) > tolerance))
      {
        break;
      }
      Vec3f_64 step = FindStep(gradient);
      Float64 next = Evaluate(at - step);
      for (int halving = 0; halving < 20 && !(next <= value + 1e-12); ++halving)
      {
        step = step * 0.5;
        next = Evaluate(at - step);
      }
      at = at - step;
      value = next;
    }
    return at;
  }

private:
  Float64 Evaluate(const Vec3f_64& at)
  {
    Shares.resize(Terms.size());
    Float64 most = -Infinity64();
    for (std::size_t i = 0; i < Terms.size(); ++i)
    {
      Shares[i] = Dot(Terms[i].Slope, at) + Terms[i].Offset;
      most = std::max(most, Shares[i]);
    }
    Float64 sum = 0;
    for (Float64& share : Shares)
    {
      share = std::exp(share - most);
      sum += share;
    }
    for (Float64& share : Shares)
    {
      share /= sum;
    }
    return most + std::log(sum);
  }

  Vec3f_64 FindStep(const Vec3f_64& gradient) const
  {
    Vec3f_64 rows[3];
    for (IdComponent axis = 0; axis < 3; ++axis)
    {
      rows[axis] = Vec3f_64(0);
      rows[axis][axis] = 0.01 * Magnitude(gradient);
      for (std::size_t i = 0; i < Terms.size(); ++i)
      {
        const Vec3f_64 spread = Terms[i].Slope - gradient;
        rows[axis] = rows[axis] + spread * (spread[axis] * Shares[i]);
      }
    }
    const Vec3f_64 first = Cross(rows[1], rows[2]);
    return (first * gradient[0] + Cross(rows[2], rows[0]) * gradient[1] +
            Cross(rows[0], rows[1]) * gradient[2]) /
      Dot(rows[0], first);
  }

  struct Term
  {
    Vec3f_64 Slope;
    Float64 Offset;
  };

  std::vector<Term> Terms;
  std::vector<Float64> Shares;
};

} // namespace

FacetPlane::FacetPlane(const Positions& points, const Part& facet)
{
  const std::span<const Node> nodes = facet.GetNodes();
  for (const Node node : nodes)
  {
    Center = Center + points[node] / static_cast<Float64>(nodes.size());
  }
  const Vec3f_64 twice = Cross(points[nodes[2]] - points[nodes[0]], points[nodes.back()] - points[nodes[1]]);
  if (const Float64 length = Magnitude(twice); length > 1e-13)
  {
    Normal = twice / length;
    Area = length / 2;
  }
}

Float64 FacetPlane::DepthOf(const Vec3f_64& point) const
{
  return Area > 0 ? Dot(Center - point, Normal) : Infinity64();
}

Float64 FindVolume(const Positions& points, const Parts& facets)
{
  Float64 volume = 0;
  for (const Part& facet : facets)
  {
    const FacetPlane plane(points, facet);
    volume += Dot(plane.Center, plane.Normal) * plane.Area / 3;
  }
  return volume;
}

Float64 FindClearance(const Positions& points, const Parts& facets, const Vec3f_64& point)
{
  Float64 least = Infinity64();
  for (const Part& facet : facets)
  {
    const Float64 depth = FacetPlane(points, facet).DepthOf(point);
    least = std::isnan(depth) ? -Infinity64() : std::min(least, depth);
  }
  return least;
}

Vec3f_64 FindDeepPoint(const Positions& points, const Parts& facets)
{
  Vec3f_64 point = FacetPlane(points, facets[0]).Center;
  for (int level = 0; level < 7; ++level)
  {
    const Float64 sharpness = std::ldexp(4.0, 3 * level);
    SoftMaximum heights;
    for (const Part& facet : facets)
    {
      if (const FacetPlane plane(points, facet); plane.Area > 0)
      {
        heights.Add(plane.Normal, -sharpness * Dot(plane.Normal, plane.Center));
      }
    }
    point = heights.Minimize(point * sharpness, 1e-4) / sharpness;
    // The soft maximum is within the logarithm of the number of terms of the true one.
    const Float64 clearance = sharpness * FindClearance(points, facets, point);
    if (clearance > 1 || clearance < -2 * std::log(static_cast<Float64>(facets.size())))
    {
      break;
    }
  }
  return point;
}

std::vector<Float64> FindWeights(const Positions& points, const Vec3f_64& target)
{
  SoftMaximum entropy;
  for (const Vec3f_64& point : points)
  {
    entropy.Add(point - target, -std::log(MagnitudeSquared(point - target) + 1e-12));
  }
  entropy.Minimize(Vec3f_64(0), 1e-13);
  return entropy.GetShares();
}

} // namespace vtkmlike::io::internal::cut
