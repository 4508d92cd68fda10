#include "Geometry.h"

#include "Ranks.h"

#include <vtkmlike/Math.h>
#include <vtkmlike/cont/ErrorBadValue.h>
#include <vtkmlike/io/internal/VolumeLayout.h>

#include <algorithm>

namespace vtkmlike::mpi::internal
{

namespace
{

using exec::internal::AnyPoints;

/// How far a piece may be from its place, as a share of the largest coordinate. It allows for pieces that
/// worked out their positions in floats.
constexpr Float64 Tolerance = 1e-6;

template <typename T>
cont::UnknownArrayHandle MakeProduct(const Block& block, const auto& position)
{
  const cont::ArrayHandle<T> axes[3];
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    axes[axis].Allocate(block.Extents[axis]);
    const auto portal = axes[axis].WritePortal();
    for (Id index = 0; index < block.Extents[axis]; ++index)
    {
      portal.Set(index, static_cast<T>(position(axis, block.Start[axis] + index)));
    }
  }
  return cont::make_ArrayHandleCartesianProduct(axes[0], axes[1], axes[2]);
}

AnyPoints AsPoints(const cont::UnknownArrayHandle& coordinates)
{
  AnyPoints points;
  coordinates.GetErased().GetAsPoints(points);
  return points;
}

/// Calls `use(axis, index in the whole, position)`.
void ForEachTick(const PlacedShape& piece, const auto& use)
{
  for (IdComponent axis = 0; axis < std::ssize(piece.Shape.Axes); ++axis)
  {
    const auto doubles =
      cont::internal::Convert(cont::DeviceAdapterTagSerial{}, piece.Shape.Axes[ToSize(axis)],
                              cont::ArrayHandle<Float64>(), true)
        .AsArrayHandle<cont::ArrayHandle<Float64>>();
    const auto positions = doubles.ReadPortal();
    for (Id index = 0; index < piece.Box.Extents[axis]; ++index)
    {
      use(axis, ToSize(piece.Box.Start[axis] + index), positions.Get(index));
    }
  }
}

[[noreturn]] void Refuse(const PlacedShape& piece, const char* reason)
{
  throw cont::ErrorBadValue("The coordinates of the piece that starts at " + SpellIndex(piece.Box.Start) +
                            reason);
}

void RequireInPlace(const Geometry& geometry, const Id3& whole, const PlacedShape& piece)
{
  bool fits = true;
  for (IdComponent axis = -1; geometry.Place && axis < 3; ++axis)
  {
    const Id3 corner = Id3(axis == 0, axis == 1, axis == 2) * (piece.Box.Extents - 1);
    const Float64 size = Sqrt(Max(Dot(geometry.Place->Origin, geometry.Place->Origin),
                                  Dot(geometry.Place->Locate(whole), geometry.Place->Locate(whole))));
    const Vec3f_64 gap = piece.Shape.Place->Locate(corner) - geometry.Place->Locate(piece.Box.Start + corner);
    fits = fits && Sqrt(Dot(gap, gap)) <= Tolerance * size;
  }
  ForEachTick(piece,
              [&](IdComponent axis, std::size_t index, Float64 position)
              {
                const std::vector<Float64>& ticks = geometry.Axes[axis];
                fits =
                  fits && Abs(position - ticks[index]) <= Tolerance * Max(Abs(ticks[0]), Abs(ticks.back()));
              });
  if (!fits)
  {
    Refuse(piece, " are not where the other pieces put those points.");
  }
}

} // namespace

cont::UnknownArrayHandle Geometry::MakePoints(const Id3& whole, const Block& block) const
{
  if (!Place)
  {
    const auto tick = [&](IdComponent axis, Id index) { return Axes[axis][ToSize(index)]; };
    return AreAxesFloats ? MakeProduct<Float32>(block, tick) : MakeProduct<Float64>(block, tick);
  }
  const cont::UnknownArrayHandle all = io::internal::MakeGridPoints(*Place, { Id3(0), whole });
  const AnyPoints grid = AsPoints(all);
  if (grid.Layout != AnyPoints::Kind::Uniform)
  {
    return io::internal::MakeGridPoints(*Place, { block.Start, block.Extents });
  }
  const Vec3f_64 origin = grid.Origin + grid.Spacing * Vec3f_64(block.Start);
  if (all.IsBaseComponentType<Float32>())
  {
    return cont::ArrayHandleUniformPointCoordinatesOf<Float32>(block.Extents, origin, grid.Spacing);
  }
  return cont::ArrayHandleUniformPointCoordinatesOf<Float64>(block.Extents, origin, grid.Spacing);
}

cont::UnknownArrayHandle Geometry::MakeExactPoints(const Id3& whole, const Block& block) const
{
  const cont::UnknownArrayHandle all = MakePoints(whole, Place ? Block{ Id3(0), whole } : block);
  const AnyPoints grid = AsPoints(all);
  if (!Place || block.Start == Id3(0) || all.IsBaseComponentType<Float32>())
  {
    return MakePoints(whole, block);
  }
  if (grid.Layout == AnyPoints::Kind::Uniform)
  {
    return MakeProduct<Float64>(block,
                                [&](IdComponent axis, Id index) { return grid.GetAlong(axis, index); });
  }
  return cont::ArrayHandleImagePointCoordinates(block.Extents, *Place, block.Start);
}

Geometry JoinGeometry(MPI_Comm communicator, const Id3& whole, const std::vector<PlacedShape>& own)
{
  struct Kind
  {
    bool IsImage = false;
    bool HasAxes = false;
    bool AreAxesFloats = false;
    io::internal::Placement Place{};
  };
  const auto kindOf = [](const io::internal::GridShape& shape) -> Kind
  {
    return { shape.Place.has_value(), !shape.Axes.empty(),
             !shape.Axes.empty() && shape.Axes[0].IsBaseComponentType<Float32>(),
             shape.Place.value_or(io::internal::Placement{}) };
  };
  const auto first =
    std::find_if(own.begin(), own.end(), [](const PlacedShape& piece) { return piece.Box.Start == Id3(0); });
  Kind kind = first != own.end() ? kindOf(first->Shape) : Kind{};
  Broadcast(communicator, FindFirst(communicator, first != own.end()), &kind, sizeof(kind));

  Geometry geometry{ .Place = kind.IsImage ? std::optional(kind.Place) : std::nullopt,
                     .AreAxesFloats = kind.AreAxesFloats };
  const auto addOwn = [&]
  {
    for (IdComponent axis = 0; kind.HasAxes && axis < 3; ++axis)
    {
      geometry.Axes[axis].assign(ToSize(whole[axis]), NegativeInfinity64());
    }
    for (const PlacedShape& piece : own)
    {
      const Kind other = kindOf(piece.Shape);
      if (other.IsImage != kind.IsImage || other.HasAxes != kind.HasAxes ||
          other.AreAxesFloats != kind.AreAxesFloats)
      {
        Refuse(piece, " are of another kind or type than those of the first piece.");
      }
      ForEachTick(piece,
                  [&](IdComponent axis, std::size_t index, Float64 position)
                  { geometry.Axes[axis][index] = position; });
    }
  };
  RunTogether(communicator, addOwn);
  for (std::vector<Float64>& ticks : geometry.Axes)
  {
    for (Id done = 0; done < std::ssize(ticks); done += MessageBytes)
    {
      Check(MPI_Allreduce(MPI_IN_PLACE, ticks.data() + done,
                          static_cast<int>(Min(std::ssize(ticks) - done, +MessageBytes)), MPI_DOUBLE, MPI_MAX,
                          communicator));
    }
  }
  RunTogether(communicator,
              [&]
              {
                for (const PlacedShape& piece : own)
                {
                  RequireInPlace(geometry, whole, piece);
                }
              });
  return geometry;
}

} // namespace vtkmlike::mpi::internal
