// What only a VTKMLIKE_CHECKED build catches.
#include "Worklets.h"

#include <vtkmlike/worklet/WorkletPointNeighborhood.h>

namespace testing
{

namespace
{

struct Shift : worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, WholeArrayIn, WholeArrayOut);

  VTKMLIKE_EXEC void operator()(Id index, const auto& in, const auto& out) const
  {
    out.Set(index, in.Get(index + 1));
  }
};

struct ReachRight : worklet::WorkletPointNeighborhood
{
  using ControlSignature = void(CellSetIn, FieldInNeighborhood, FieldOut);

  VTKMLIKE_EXEC void operator()(const auto&, const auto& in, Id& out) const
  {
    out = in.GetUnchecked(1, 0, 0);
  }
};

} // namespace

TEST_CASE("An index outside an array is reported with the array's size")
{
  const cont::Invoker invoke;
  const auto five = ToArray(Iota(5));
  CHECK_ERROR(ErrorBadValue, "Index 5 is outside an array of 5 values", five.ReadPortal().Get(5));
  CHECK_ERROR(ErrorBadValue, "Index -1 is outside", five.WritePortal().Set(-1, 0));
  CHECK_ERROR(ErrorExecution, "Shift: Index 5 is outside an array of 5",
              invoke(Shift{}, cont::ArrayHandleIndex(5), five, ToArray(Iota(5))));
  CHECK_ERROR(ErrorExecution, "Shift: Index 3 is outside an array of 3",
              invoke(Shift{}, cont::ArrayHandleIndex(4), five, ToArray(Iota(3))));
  CHECK_ERROR(ErrorExecution, "Index 2 is outside an array of 2",
              invoke(Shift{}, cont::ArrayHandleIndex(2), cont::ArrayHandleIndex(2), ToArray(Iota(3))));
  CHECK_VALUES(five, Iota(5));
}

TEST_CASE("An unchecked neighbour outside the grid is reported")
{
  cont::CellSetStructured<2> grid;
  grid.SetPointDimensions({ 3, 2 });
  CHECK_ERROR(ErrorExecution, "ReachRight: Index -1",
              cont::Invoker{}(ReachRight{}, grid, ToArray(Iota(6)), ArrayHandle<Id>()));
}

TEST_CASE("A host portal that outlived a reallocation, a device write or its array is caught")
{
  auto array = ToArray(Iota(5));
  auto portal = array.ReadPortal();
  SeenByDevice(array);
  CHECK(portal.Get(4) == 4);
  array.Allocate(500, CopyFlag::On);
  CHECK_ERROR(ErrorBadValue, "stale", portal.Get(0));

  array.Fill(0);
  portal = array.ReadPortal();
  cont::Invoker{}(Increment{}, array);
  CHECK_ERROR(ErrorBadValue, "stale", portal.Get(0));

  portal = array.ReadPortal();
  array = {};
  CHECK_ERROR(ErrorBadValue, "stale", portal.Get(0));
}

} // namespace testing
