#include "Worklets.h"

#include <vtkmlike/worklet/WorkletPointNeighborhood.h>

#include <algorithm>

namespace testing
{

namespace
{

/// A sum in which each offset has its own weight. Some offsets pass the host's margin and the GPU's column.
template <typename Field>
VTKMLIKE_EXEC UInt32 Mix(const Field& u, IdComponent reach)
{
  UInt32 sum = 0;
  for (IdComponent n = 0; n < 27; ++n)
  {
    sum = sum * 31 + static_cast<UInt32>(u.Get(n % 3 - 1, n / 3 % 3 - 1, n / 9 - 1));
  }
  return sum +
    static_cast<UInt32>(u.Get(4, -9, 9) * 3 + u.Get(-5, 9, -9) * 5 + u.Get(reach, -reach, reach) * 7);
}

struct MixNeighbors : worklet::WorkletPointNeighborhood
{
  using ControlSignature = void(CellSetIn, FieldInNeighborhood, FieldOut);
  using ExecutionSignature = _3(_2);
  IdComponent Reach = 0;

  template <typename Field>
  VTKMLIKE_EXEC UInt32 operator()(const Field& u) const
  {
    return Mix(u, Reach);
  }
};

template <typename Value>
struct PlainNeighbors
{
  Value At;
  Id3 Extents;
  Id Index;

  VTKMLIKE_EXEC auto Get(Id i, Id j, Id k) const
  {
    const Id x = std::clamp(Index % Extents[0] + i, Id{ 0 }, Extents[0] - 1);
    const Id y = std::clamp(Index / Extents[0] % Extents[1] + j, Id{ 0 }, Extents[1] - 1);
    const Id z = std::clamp(Index / Extents[0] / Extents[1] + k, Id{ 0 }, Extents[2] - 1);
    return At.Get(x + Extents[0] * (y + Extents[1] * z));
  }
};

template <IdComponent Rank, typename Array>
ArrayHandle<UInt32> MixOnDevice(const cont::internal::GridIndex<Rank>& dimensions,
                                const Array& values,
                                IdComponent reach)
{
  cont::CellSetStructured<Rank> grid;
  grid.SetPointDimensions(dimensions);
  MixNeighbors worklet;
  worklet.Reach = reach;
  ArrayHandle<UInt32> out;
  cont::Invoker{}(worklet, grid, values, out);
  return out;
}

template <IdComponent Rank>
void CheckMix(const cont::internal::GridIndex<Rank>& dimensions, IdComponent reach = 2)
{
  const Id3 extents = cont::internal::ToId3(dimensions);
  CAPTURE(extents, reach);
  const auto values = ToArray(RandomValues<UInt16>(ReduceProduct(extents)));
  const auto out = MixOnDevice<Rank>(dimensions, values, reach);
  const auto portal = values.ReadPortal();
  CHECK_VALUES(out,
               Tabulate(ReduceProduct(extents),
                        [&](Id index) {
                          return Mix(PlainNeighbors<decltype(portal)>{ portal, extents, index }, reach);
                        }));
}

struct DescribePlace : worklet::WorkletPointNeighborhood
{
  using ControlSignature = void(CellSetIn, FieldInNeighborhood, FieldIn, FieldOut);
  using ExecutionSignature = _4(_2, _3, Boundary, WorkIndex);

  template <typename Field>
  VTKMLIKE_EXEC Vec<Id3, 5> operator()(const Field& u,
                                       Id own,
                                       const exec::BoundaryState& where,
                                       Id work) const
  {
    return { where.IJK, Id3(where.MinNeighborIndices(2)), Id3(where.MaxNeighborIndices(2)),
             Id3(where.IsRadiusInBoundary(1), where.IsNeighborInXBoundary(5), where.IsRadiusInZBoundary(2)),
             Id3(own, work, where.IsNeighborInYBoundary(1) ? u.GetUnchecked(0, 1, 0) : -1) };
  }
};

} // namespace

TEST_CASE("A stencil matches a plain loop on small grids of every shape")
{
  Random random(7);
  for (int round = 0; round < 60; ++round)
  {
    CheckMix<3>({ random.Below(22), 1 + random.Below(6), 1 + random.Below(12) });
  }
  CheckMix<3>({ 9, 8, 7 }, 2147483647);
  CheckMix<3>({ 9, 8, 7 }, -2147483647);
}

TEST_CASE("A stencil matches a plain loop on large, thin and flat grids")
{
  CheckMix<3>({ 2, 131073, 1 });
  CheckMix<3>({ 83, 79, 81 });
  CheckMix<3>({ 64, 128, 64 }, 2147483647);
  CheckMix<3>({ 1, 2, 270001 });
  CheckMix<3>({ 731, 727, 1 });
  CheckMix<2>({ 731, 727 });
  CheckMix<2>({ 5, 4 });
  CheckMix<1>(530001);
  CheckMix<1>(6);
}

TEST_CASE("A point knows where it is in its grid")
{
  for (const Id3 n : { Id3(13, 3, 5), Id3(90, 70, 85) })
  {
    cont::CellSetStructured<3> grid;
    grid.SetPointDimensions(n);
    const cont::ArrayHandleIndex indices(ReduceProduct(n));
    ArrayHandle<Vec<Id3, 5>> out;
    cont::Invoker{}(DescribePlace{}, grid, indices, indices, out);
    const auto expected = [&](Id index) -> Vec<Id3, 5>
    {
      const Id3 p = GridPointOf(index, n);
      const Id3 room = n - 1 - p;
      return { p, -Min(p, Id3(2)), Min(room, Id3(2)),
               Id3(ReduceProduct(p * room) > 0, room[0] >= 5, p[2] >= 2 && room[2] >= 2),
               Id3(index, index, room[1] > 0 ? index + n[0] : -1) };
    };
    CHECK_VALUES(out, Tabulate(ReduceProduct(n), expected));
  }
}

TEST_CASE("A stencil refuses a field of the wrong size, and to write what it reads")
{
  cont::CellSetStructured<2> grid;
  grid.SetPointDimensions({ 3, 4 });
  const auto values = ToArray(RandomValues<UInt32>(12));
  CHECK_ERROR(ErrorBadValue, "argument 2 (FieldInNeighborhood) has 11 values, but the input domain has 12",
              MixOnDevice<2>({ 3, 4 }, ToArray(RandomValues<UInt16>(11)), 0));
  CHECK_ERROR(ErrorBadValue, "argument 3 (FieldOut) overlaps argument 2",
              cont::Invoker{}(MixNeighbors{}, grid, values, values));
}

TEST_CASE("A structured cell set counts its points and cells")
{
  cont::CellSetStructured<3> grid;
  CHECK(grid.GetNumberOfCells() == 0);
  grid.SetPointDimensions({ 4, 3, 2 });
  CHECK_ERROR(ErrorBadValue, "overflow", grid.SetPointDimensions(Id3(1 << 22)));
  CHECK(grid.GetNumberOfPoints() == 24);
  CHECK(grid.GetCellDimensions() == Id3(3, 2, 1));
}

TEST_CASE("A stencil passes 2^32 points, 2^31 in a plane, and CUDA's limit on blocks", "[.][large]")
{
  for (const Id3 n : { Id3(1630, 1629, 1631), Id3(50000, 43000, 1), Id3(64, 270000, 3), Id3(256, 1, 530000) })
  {
    CAPTURE(n);
    const Id size = ReduceProduct(n);
    ArrayHandle<UInt16> values;
    cont::Invoker{}(Assign{}, cont::ArrayHandleIndex(size), values);
    const auto out = MixOnDevice<3>(n, values, 2);
    const auto portal = out.ReadPortal();
    const auto source = values.ReadPortal();
    Id wrong = 0;
    for (Id i = 0; i < size; i += i < size - 20000 ? 9973 : 1)
    {
      wrong += portal.Get(i) != Mix(PlainNeighbors<decltype(source)>{ source, n, i }, 2) ? 1 : 0;
    }
    CHECK(wrong == 0);
  }
}

} // namespace testing
