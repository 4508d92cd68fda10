#include "Halos.h"

#include <vtkmlike/cont/ArrayHandleCounting.h>
#include <vtkmlike/worklet/AnyFields.h>
#include <vtkmlike/worklet/Lambda.h>
#include <vtkmlike/worklet/WorkletCellNeighborhood.h>

namespace testing
{

/// Constant offsets, and one that is known only at run time and may be longer than the grid.
struct LookAround : worklet::WorkletPointNeighborhood
{
  using ControlSignature = void(CellSetIn, FieldInNeighborhood, FieldOut);
  using ExecutionSignature = _3(_2);
  IdComponent3 Far{};

  template <typename Field>
  VTKMLIKE_EXEC UInt32 operator()(const Field& u) const
  {
    return u.Get(-1, 0, 0) + 3 * u.Get(1, 1, 0) + 5 * u.Get(0, -1, 1) + 7 * u.Get(2, -2, -1) +
      11 * u.Get(Far[0], Far[1], Far[2]);
  }
};

/// As VTK-m's programs spell the parameter.
struct LeftOfCell : worklet::WorkletCellNeighborhood
{
  using ControlSignature = void(CellSetIn, FieldInNeighborhood, FieldOut);
  using ExecutionSignature = _3(_2);

  template <typename Portal>
  VTKMLIKE_EXEC Id operator()(const exec::FieldNeighborhood<Portal>& u) const
  {
    return u.Get(-1, 0, 0);
  }
};

struct LeftOfAny : worklet::WorkletPointNeighborhood
{
  using ControlSignature = void(CellSetIn, worklet::AsScalar<FieldInNeighborhood>, FieldOut);
  using ExecutionSignature = _3(_2);

  template <typename Field>
  VTKMLIKE_EXEC double operator()(const Field& u) const
  {
    return u.Get(-1, 0, 0);
  }
};

template <IdComponent Rank>
cont::CellSetStructured<Rank> PointsOf(const Id3& extents)
{
  cont::CellSetStructured<Rank> cells;
  cells.SetPointDimensions(exec::internal::FromId3<Rank>(extents));
  return cells;
}

template <IdComponent Rank, bool IsFlat = false, typename Halo>
void CheckHalo(const Id3& extents, const Halo& halo, Id ghosts, const IdComponent3& far)
{
  const auto faces = exec::internal::FacesOf<UInt32>(halo);
  CAPTURE(extents, far, Spell(faces));
  const auto plain = PlainGrid<UInt32>::Make(extents, Rank, ghosts, 1);
  const LookAround look{ {}, far };
  const ArrayHandle<UInt32> result;
  if constexpr (IsFlat)
  {
    cont::Invoker{}(look, PointsOf<Rank>(extents), worklet::WithHalo(ToArray(plain.Values), halo), result);
  }
  else
  {
    cont::Invoker{}(look, PointsOf<Rank>(extents),
                    worklet::WithHalo(plain.GetInner(plain.ToOwner<Rank>()), halo), result);
  }
  CHECK_VALUES(result,
               Tabulate(ReduceProduct(extents),
                        [&](Id index) {
                          return look(PlainNeighborhood<UInt32>{ &plain, &faces, plain.GetPoint(index) });
                        }));
}

TEST_CASE("A neighbourhood sees its halo, on each face and at any distance")
{
  Random random(5);
  for (Id round = 0; round < 60; ++round)
  {
    // The first is large enough for a GPU's columns.
    const Id3 n =
      round == 0 ? Id3(97, 75, 83) : Id3(1 + random.Below(20), 1 + random.Below(6), 1 + random.Below(6));
    const IdComponent3 far = Id3(random.Below(50), random.Below(15), random.Below(15)) - Id3(25, 7, 7);
    const auto layers = static_cast<IdComponent>(random.Below(3));
    CheckHalo<3>(n, MakeRandomHalo<UInt32>(random, layers), layers + 1, far);
    CheckHalo<2>({ n[0], n[1] * n[2], 1 }, MakeRandomHalo<UInt32>(random, layers), layers, far);
    if (round < 10)
    {
      CheckHalo<3, true>(n, worklet::HaloPeriodic{}, 0, far);
      CheckHalo<3, true>(n, worklet::HaloConstant{ 9U }, 0, far);
      CheckHalo<3>(n, worklet::HaloMirror{}, 0, far);
      CheckHalo<3>(n, worklet::HaloGhosts{ 2 }, 2, far);
    }
  }
}

ArrayHandle<Id> RightByLambda(const ArrayHandle<Id>& values)
{
  using namespace worklet;
  const ArrayHandle<Id> result;
  cont::Invoker{}([] VTKMLIKE_EXEC(const NeighborhoodOf<ArrayHandle<Id>, HaloMirror>& u, Id& right)
                  { right = u.Get(1, 0, 0); },
                  Over(PointsOf<1>({ 3, 1, 1 })), Around(WithHalo(values, HaloMirror{})), Out(result));
  return result;
}

TEST_CASE("Cells, computed arrays, fields of any type and lambdas take halos too")
{
  const ArrayHandle<Id> left;
  cont::Invoker{}(LeftOfCell{}, PointsOf<2>({ 4, 2, 1 }),
                  worklet::WithHalo(cont::make_ArrayHandleCounting<Id>(10, 1, 3), worklet::HaloPeriodic{}),
                  left);
  CHECK_VALUES(left, { 12, 10, 11 });
  CHECK_VALUES(RightByLambda(left), { 10, 11, 10 });

  const ArrayHandle<double> reals;
  for (const cont::UnknownArrayHandle& field :
       { cont::UnknownArrayHandle(left), cont::UnknownArrayHandle(ToArray<float>({ 12, 10, 11 })) })
  {
    cont::Invoker{}(LeftOfAny{}, PointsOf<1>({ 3, 1, 1 }),
                    worklet::WithHalo(field, worklet::HaloConstant{ 0.5 }), reals);
    CHECK_VALUES(reals, { 0.5, 12, 10 });
  }
}

TEST_CASE("Ghosts that are missing, or that the launch writes, are refused")
{
  using worklet::HaloGhosts;
  using worklet::WithHalo;
  const cont::Cube<UInt32> owner(Id3(6, 6, 12));
  const auto inner = owner.GetBox(Id3(1), Id3(4));
  CHECK_ERROR(ErrorBadValue, "asks for 2 and 2 ghost layers along axis 0, but its grid has 1 and 1",
              WithHalo(inner, HaloGhosts{ 2 }));
  CHECK_ERROR(ErrorBadValue, "but its grid has 0 and 0", WithHalo(owner, HaloGhosts{}));
  CHECK_ERROR(ErrorBadValue, "this array is none",
              WithHalo(ArrayHandle<UInt32>(), worklet::HaloFaces<UInt32>{ HaloGhosts{} }));
  const auto look = [&](const Id3& extents, const Id3& start)
  {
    cont::Invoker{}(LookAround{}, PointsOf<3>(extents), WithHalo(inner, HaloGhosts{}),
                    owner.GetBox(start, extents));
  };
  CHECK_ERROR(ErrorBadValue, "has 4 x 4 x 4 points, but the input domain has 4 x 4 x 5",
              look({ 4, 4, 5 }, { 1, 1, 6 }));
  CHECK_ERROR(ErrorBadValue, "overlaps", look(Id3(4), { 1, 1, 5 }));
  owner.Fill(1);
  look(Id3(4), { 1, 1, 6 });
  CHECK_VALUES(owner.GetBox({ 1, 1, 6 }, Id3(4)), List<UInt32>(64, 27));
}

} // namespace testing
