// The worklets of one round of collapses. Every point *offers* the cheapest of the edges that it owns, and
// the cheapest share of those offers become candidates. Then, in a few passes, each candidate claims its two
// ends, and goes ahead if no end or neighbour of an end has a higher claim. So no two collapses of a pass
// touch one triangle, and nothing depends on the order of the threads.
#pragma once

#include "CollapsingMesh.h"
#include <vtkmlike/LowerBound.h>

namespace vtkmlike::filter::internal
{

/// Renews the survey of a point if the last round changed its triangles.
struct SurveyPoint : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, ExecObject, WholeArrayIn pinned);
  bool PinsBorders;

  VTKMLIKE_EXEC void operator()(Id index, const CollapsingMesh::OnDevice& mesh, const auto& pinned) const
  {
    const auto point = static_cast<Int32>(index);
    const auto hasChanged = [&](Int32 other) { return mesh.Changes.Get(other) + 1 == mesh.Round; };
    if (!hasChanged(point) && !mesh.AnyNeighbor(point, hasChanged))
    {
      return;
    }
    const Star star = mesh.GetStar(point);
    const Vec3f_64 origin = mesh.Places.Get(point);
    Quadric<Float64> error{};
    for (int i = 0; star.Fits && i < star.Corners; ++i)
    {
      const RingCorner corner = mesh.Corners.Get(star.Corner[i]);
      const Vec3f_64 ahead = mesh.GetOffset(corner.Ahead, origin);
      const Vec3f_64 behind = mesh.GetOffset(corner.Behind, origin);
      const Vec3f_64 normal = Cross(ahead, behind);
      const Float64 area = Magnitude(normal);
      const Float64 inverse = area > 0 ? 1 / area : 0;
      error.AddPlane(normal, inverse);
      // A plane that stands on a border edge holds the border's shape.
      for (int side = 0; star.Borders != 0 && side < 2; ++side)
      {
        if (star.IsBorder(side == 0 ? corner.Ahead : corner.Behind))
        {
          error.AddPlane(Cross(side == 0 ? ahead : behind, normal), 2 * inverse * inverse);
        }
      }
    }
    const int borders = CountSetBits(star.Borders);
    const bool isPinned = (pinned.GetNumberOfValues() > 0 && pinned.Get(point) != 0) ||
      (borders != 0 && (borders != 2 || PinsBorders));
    const Mobility kind = isPinned ? Mobility::Pinned : (borders == 0 ? Mobility::Free : Mobility::OnBorder);
    mesh.Surveys.Set(
      point,
      { error.As<Float32>(), mesh.Round, star.Fits && IsFinite(error.GetTrace()) ? kind : Mobility::Frozen });
    mesh.Offers.Set(point, { EdgeOffer::Outdated, NoCost, 0 });
  }
};

struct MakeOffer : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, ExecObject);

  VTKMLIKE_EXEC void operator()(Id index, const CollapsingMesh::OnDevice& mesh) const
  {
    const auto point = static_cast<Int32>(index);
    const EdgeOffer old = mesh.Offers.Get(point);
    if (old.Partner == Absent || (old.Partner >= 0 && mesh.Surveys.Get(old.Partner).Round != mesh.Round))
    {
      return;
    }
    EdgeOffer offer{ Absent, NoCost, old.Floor };
    const PointSurvey own = mesh.Surveys.Get(point);
    const Star star(own.Kind != Mobility::Frozen ? mesh.Firsts.Get(point) : Absent, mesh.Corners,
                    mesh.Regions);
    for (int i = 0; i < star.Neighbors; ++i)
    {
      const Int32 partner = star.Neighbor[i];
      const PointSurvey other = mesh.Surveys.Get(partner);
      const Mobility freer = own.Kind < other.Kind ? own.Kind : other.Kind;
      const bool isAllowed = other.Kind != Mobility::Frozen &&
        (freer == Mobility::Free || (freer == Mobility::OnBorder && (star.Borders >> i & 1) != 0));
      if (isAllowed && (own.Round != other.Round ? own.Round > other.Round : point < partner))
      {
        const MergedEnds merged = mesh.Merge(point, partner);
        const auto rounded = static_cast<Float32>(Min(merged.GetCost(merged.Best), 1e38));
        const auto hash = static_cast<UInt32>(MixBits(static_cast<UInt64>(index << 32 | partner)));
        const UInt32 cost = (__builtin_bit_cast(UInt32, rounded) & 0x7FFFF000) | (hash & 0xFFF);
        if (cost >= old.Floor && cost < offer.Cost)
        {
          offer = { partner, cost, old.Floor };
        }
      }
    }
    mesh.Offers.Set(point, offer);
  }
};

/// Takes one offer from each stretch of the points.
struct SampleCost : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn, WholeArrayIn offers, FieldOut);
  Id Samples;
  Id Round;

  VTKMLIKE_EXEC void operator()(Id sample, const auto& offers, UInt32& cost) const
  {
    const Id count = offers.GetNumberOfValues();
    const Id first = sample * count / Samples;
    const auto length = static_cast<UInt64>((sample + 1) * count / Samples - first);
    cost =
      offers.Get(first + static_cast<Id>(MixBits(static_cast<UInt64>(sample + Samples * Round)) % length))
        .Cost;
  }
};

/// The highest cost of a candidate.
struct ChooseCostLimit : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn mostRank, WholeArrayIn sortedSample, FieldOut);

  VTKMLIKE_EXEC void operator()(Id mostRank, const auto& sorted, UInt32& limit) const
  {
    // A larger share would take fewer rounds, but stray further from the order of the costs.
    const Id offers = LowerBound(sorted, UInt32{ NoCost });
    limit = offers > 0 ? sorted.Get(Min(offers / 4, mostRank)) : NoCost - 1;
  }
};

struct IsCheapOffer : WorkletMapField
{
  using ControlSignature = void(FieldIn, WholeArrayIn limit, FieldOut);

  VTKMLIKE_EXEC void operator()(const EdgeOffer& offer, const auto& limit, UInt8& isCheap) const
  {
    isCheap = offer.Cost <= limit.Get(0);
  }
};

struct OverCandidates : OneForm<WorkletMapField>
{
  /// Among all rounds, from 1.
  UInt64 Pass;

  /// Later passes outrank earlier ones, so claims are never cleared. Then comes the cost's power of two, and
  /// then a shuffle of the points: by the exact cost, a smooth surface would have few winners.
  VTKMLIKE_INLINE UInt64 GetClaim(Id point, const CollapsingMesh::OnDevice& mesh) const
  {
    UInt32 shuffled = static_cast<UInt32>(static_cast<UInt64>(point) + Pass) * 0x9E3779B1U;
    shuffled = (shuffled ^ shuffled >> 15) * 0x85EBCA6BU;
    return Pass << 41 | UInt64{ ~mesh.Offers.Get(point).Cost >> 23 } << 32 | shuffled;
  }
};

struct ClaimEnds : OverCandidates
{
  using ControlSignature = void(FieldIn, ExecObject, AtomicArrayInOut claims);

  VTKMLIKE_EXEC void operator()(Id point, const CollapsingMesh::OnDevice& mesh, const auto& claims) const
  {
    if (const Int32 partner = mesh.GetPartner(point); partner != Absent)
    {
      claims.Max(point, GetClaim(point, mesh), Relaxed);
      claims.Max(partner, GetClaim(point, mesh), Relaxed);
    }
  }
};

struct PlannedCollapse
{
  Vec3f_64 Place;
  Int32 Kept;
  Int32 Gone;
};

/// Gives the number of triangles that a candidate's collapse takes, which is 0 if it has to wait or is
/// refused.
struct PlanCollapse : OverCandidates
{
  using ControlSignature = void(FieldIn, ExecObject, WholeArrayIn claims, WholeArrayInOut plans, FieldOut);
  using ExecutionSignature = _5(WorkIndex, _1, _2, _3, _4);
  /// Whether places are rounded to floats, so that the tests see what the result will have.
  bool HasFloats;

  VTKMLIKE_INLINE int Plan(Int32 point,
                           Int32 partner,
                           const CollapsingMesh::OnDevice& mesh,
                           PlannedCollapse& plan) const
  {
    const Star own = mesh.GetStar(point);
    const Star other = mesh.GetStar(partner);
    const int vanishing = CountVanishing(own, other, partner, mesh.Corners);
    if (vanishing == 0)
    {
      return 0;
    }
    const Vec3f_64 origin = mesh.Places.Get(point);
    const MergedEnds merged = mesh.Merge(point, partner);
    // Calls `visit(end, a, b, vanishes)` once for each triangle at either end.
    const auto forEachTriangle = [&](const auto& visit)
    {
      for (int i = 0; i < own.Corners + other.Corners; ++i)
      {
        const bool isOwn = i < own.Corners;
        const RingCorner corner = mesh.Corners.Get(isOwn ? own.Corner[i] : other.Corner[i - own.Corners]);
        if (corner.Ahead != point && corner.Behind != point)
        {
          visit(isOwn ? Vec3f_64(0) : merged.Along, mesh.GetOffset(corner.Ahead, origin),
                mesh.GetOffset(corner.Behind, origin), corner.Ahead == partner || corner.Behind == partner);
        }
      }
    };

    // On the plane facing . y = offset, the triangles sweep as much volume outwards as inwards.
    Vec3f_64 facing(0);
    Float64 offset = 0;
    forEachTriangle(
      [&](const Vec3f_64& end, const Vec3f_64& a, const Vec3f_64& b, bool)
      {
        const Vec3f_64 normal = Cross(a - end, b - end);
        facing += normal;
        offset += Dot(normal, end);
      });
    plan.Kept = merged.KeepsSecond ? partner : point;
    plan.Gone = merged.KeepsSecond ? point : partner;
    plan.Place = mesh.Places.Get(plan.Kept);
    if (mesh.Surveys.Get(plan.Kept).Kind == Mobility::Free)
    {
      plan.Place = origin + merged.FindBestOn(facing, offset) / mesh.Scale;
      plan.Place = HasFloats ? Vec3f_64(Vec3f_32(plan.Place)) : plan.Place;
    }

    const Vec3f_64 to = (plan.Place - origin) * mesh.Scale;
    bool isSound = IsFinite(MagnitudeSquared(to));
    forEachTriangle([&](const Vec3f_64& end, const Vec3f_64& a, const Vec3f_64& b, bool vanishes)
                    { isSound = isSound && (vanishes || StaysSound(end, to, a, b, facing)); });
    return isSound ? vanishing : 0;
  }

  VTKMLIKE_EXEC int operator()(
    Id candidate, Id index, const CollapsingMesh::OnDevice& mesh, const auto& claims, const auto& plans) const
  {
    const auto point = static_cast<Int32>(index);
    const Int32 partner = mesh.GetPartner(point);
    const UInt64 claim = GetClaim(point, mesh);
    const auto outranks = [&](Int32 other) { return claims.Get(other) > claim; };
    if (partner == Absent || claims.Get(point) != claim || claims.Get(partner) != claim ||
        mesh.AnyNeighbor(point, outranks) || mesh.AnyNeighbor(partner, outranks))
    {
      return 0;
    }
    PlannedCollapse plan{};
    const int vanishing = Plan(point, partner, mesh, plan);
    plans.Set(candidate, plan);
    if (vanishing == 0)
    {
      mesh.Offers.Set(point, { EdgeOffer::Outdated, NoCost, mesh.Offers.Get(point).Cost + 1 });
    }
    return vanishing;
  }
};

/// A triangle that vanishes stays in its third point's ring, with no point ahead, since another collapse may
/// be at work on that ring too.
struct ApplyCollapse : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn vanishing,
                                WholeArrayIn vanishedBefore,
                                WholeArrayIn plans,
                                ExecObject);
  using ExecutionSignature = void(WorkIndex, _1, _2, _3, _4);
  /// How many more triangles are to go.
  Id Excess;

  VTKMLIKE_EXEC void operator()(Id candidate,
                                UInt8 vanishing,
                                const auto& before,
                                const auto& plans,
                                const CollapsingMesh::OnDevice& mesh) const
  {
    if (vanishing == 0 || before.Get(candidate) >= Excess)
    {
      return;
    }
    const PlannedCollapse plan = plans.Get(candidate);
    Int32 first = Absent;
    for (int side = 0; side < 2; ++side)
    {
      const Int32 end = side == 0 ? plan.Kept : plan.Gone;
      for (Int32 at = mesh.Firsts.Get(end); at != Absent;)
      {
        const RingCorner corner = mesh.Corners.Get(at);
        const bool vanishes = corner.Ahead == plan.Gone || corner.Behind == plan.Gone;
        for (Int32 step = 1; corner.Ahead != Absent && (vanishes || side == 1) && step < 3; ++step)
        {
          const Int32 beside = at - at % 3 + (at + step) % 3;
          RingCorner changed = mesh.Corners.Get(beside);
          changed.Behind = step == 1 ? plan.Kept : changed.Behind;
          changed.Ahead = vanishes ? Int32{ Absent } : (step == 2 ? plan.Kept : changed.Ahead);
          mesh.Corners.Set(beside, changed);
        }
        if (corner.Ahead != Absent)
        {
          mesh.Corners.Set(at, { first, vanishes ? Int32{ Absent } : corner.Ahead, corner.Behind });
          first = vanishes ? first : at;
        }
        at = corner.Next;
      }
      mesh.Changes.Set(end, mesh.Round);
      mesh.Offers.Set(end, { Absent, NoCost, 0 });
    }
    mesh.Firsts.Set(plan.Gone, Int32{ Absent });
    mesh.Firsts.Set(plan.Kept, first);
    mesh.Places.Set(plan.Kept, plan.Place);
  }
};

} // namespace vtkmlike::filter::internal
