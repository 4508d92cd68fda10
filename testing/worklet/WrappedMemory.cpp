// Importing and exporting memory with strides.
#include "Lender.h"
#include "Worklets.h"

#include <vtkmlike/Complex.h>
#include <vtkmlike/cont/ArrayExchange.h>
#include <vtkmlike/worklet/IterateStencil.h>

#include <algorithm>

namespace testing
{

namespace
{

struct MixForeign : worklet::WorkletPointNeighborhood
{
  using ControlSignature = void(CellSetIn, FieldInNeighborhood, FieldOut, FieldIn);
  using ExecutionSignature = _3(_2, _4);

  template <typename Field>
  VTKMLIKE_EXEC UInt32 operator()(const Field& u, UInt32 source) const
  {
    return 3 * u.Get(-1, 0, 0) + 5 * u.Get(1, -1, 0) + 7 * u.Get(0, 1, -1) + 11 * u.Get(0, 0, 1) + source;
  }
};

void MixPlainly(Lender& grid, Lender& sources, Id steps)
{
  for (Id step = 0; step < steps; ++step)
  {
    grid.SetValues(Tabulate(grid.GetCount(),
                            [&](Id index)
                            {
                              const Id3 at = grid.GetPoint(index);
                              const auto u = [&](Id i, Id j, Id k) {
                                return grid.At(Max(Min(at + Id3(i, j, k), grid.Memory.Extents - 1), Id3(0)));
                              };
                              return 3 * u(-1, 0, 0) + 5 * u(1, -1, 0) + 7 * u(0, 1, -1) + 11 * u(0, 0, 1) +
                                sources.At(at);
                            }));
  }
}

template <IdComponent Rank>
void CheckForeignStencils(ForeignSpace space)
{
  for (UInt64 seed = 0; seed < 36; ++seed)
  {
    CAPTURE(space, Rank, seed);
    Random random(seed);
    Id3 extents = DrawForeignExtents(random, Rank);
    extents[Rank - 1] += 16;
    Lender values(random, space, Rank, extents, 1, Rank == 3);
    Lender sources(random, space, Rank, extents, 1, Rank == 3);
    sources.Memory.IsReadOnly = true;
    const auto grid = cont::ImportGrid<UInt32, Rank>(values.Memory);
    const auto field = cont::ImportGrid<UInt32, Rank>(sources.Memory);

    // In core, in tiles of four layers, and shared with a host device.
    Id3 tile = extents;
    tile[Rank - 1] = 4;
    worklet::StencilOptions options;
    options.MemoryLimit = seed % 3 == 1 ? 5 * grid.GetStorage().CountBytesFor(tile) : 0;
    options.HostShare = seed % 3 == 2 ? 0.4 : 0;
    for (const Id steps : { 3, 2, 1 })
    {
      const Traffic traffic;
      worklet::IterateStencil(MixForeign{}, grid, steps, worklet::HaloClamp{}, options, field);
      MixPlainly(values, sources, steps);
      CHECK(values.IsAsExpected());
      CHECK(sources.IsAsExpected());
      if (space == ForeignSpace::Cuda && seed % 3 == 0)
      {
        CHECK(traffic.Uploaded() + traffic.Downloaded() == 0);
      }
      // The copy that this leaves in the other space must not be taken for the lender's next values.
      CHECK_VALUES(SeenByDevice(grid), values.GetValues());
      CHECK_VALUES(grid, values.GetValues());
      values.Rewrite(random);
      sources.Rewrite(random);
    }
  }
}

template <IdComponent Rank>
void CheckForeignGrids(ForeignSpace space)
{
  for (UInt64 seed = 0; seed < 40; ++seed)
  {
    CAPTURE(space, Rank, seed);
    Random random(seed);
    const Id3 extents = DrawForeignExtents(random, Rank);
    Lender one(random, space, Rank, extents, 1, Rank == 3);
    Lender other(random, space, Rank, extents, 1, Rank == 3);
    const auto grid = cont::ImportGrid<UInt32, Rank>(one.Memory);
    const auto second = cont::ImportGrid<UInt32, Rank>(other.Memory);
    const auto expect = [&](const List<UInt32>& values)
    {
      one.SetValues(values);
      CHECK(cont::ExportArray(grid, space).Data == one.Memory.Data);
      CHECK(one.IsAsExpected());
    };

    // What the lender writes between the values outlasts a round trip through the other space.
    List<UInt32> values = one.GetValues();
    cont::Invoker{}(Increment{}, grid);
    grid.WritePortal().Set(0, 7);
    cont::Invoker{}(Increment{}, grid);
    if (IsOnCuda())
    {
      cont::ExportArray(grid, space == ForeignSpace::Host ? ForeignSpace::Cuda : ForeignSpace::Host);
      one.Rewrite(random);
    }
    values = Tabulate(values.Size(), [&](Id i) { return i > 0 ? values[i] + 2 : 8U; });
    expect(values);

    grid.CopyFrom(second);
    values = other.GetValues();
    expect(values);

    const Id begin = random.Below(values.Size());
    const Id end = begin + random.Below(values.Size() - begin + 1);
    grid.Fill(9, begin, end);
    std::fill(values.begin() + begin, values.begin() + end, 9);
    expect(values);

    cont::Invoker{}(Assign{}, second, grid);
    expect(other.GetValues());
    CHECK_VALUES(cont::UnknownArrayHandle(grid).ExtractComponent<UInt32>(0), other.GetValues());

    const cont::ArrayHandleGrid<UInt32, Rank> own;
    own.DeepCopyFrom(grid);
    CHECK_VALUES(own, other.GetValues());
  }
}

} // namespace

TEST_CASE("Memory with any strides is imported and exported without a copy")
{
  for (const ForeignSpace space : GetLenderSpaces())
  {
    for (UInt64 seed = 0; seed < 120; ++seed)
    {
      CAPTURE(space, seed);
      Random random(seed);
      const auto rank = static_cast<IdComponent>(1 + seed % 3);
      const auto components = static_cast<IdComponent>(1 + random.Below(3));
      Lender lender(random, space, rank, Min(DrawForeignExtents(random, rank), Id3(4)), components,
                    seed % 4 == 0);
      const cont::UnknownArrayHandle array = cont::ImportArray(lender.Memory);
      const ForeignArray exported = cont::ExportArray(array, space);
      CHECK((exported.Data == lender.Memory.Data && !exported.IsReadOnly && !exported.IsCopy));
      cont::UnknownArrayHandle copy;
      cont::ArrayCopy(array, copy);
      for (IdComponent component = 0; component < components; ++component)
      {
        CHECK_VALUES(array.ExtractComponent<UInt32>(component), lender.GetValues(component));
        CHECK_VALUES(copy.ExtractComponent<UInt32>(component), lender.GetValues(component));
        CHECK(ReadExported(exported, component) == lender.GetValues(component));
      }
      CHECK(lender.IsAsExpected());
    }
  }
}

TEST_CASE("An imported grid is written in place, and nothing between its values is")
{
  for (const ForeignSpace space : GetLenderSpaces())
  {
    CheckForeignGrids<1>(space);
    CheckForeignGrids<2>(space);
    CheckForeignGrids<3>(space);
  }
}

TEST_CASE("A stencil reads an imported grid from the lender's memory, and leaves its result there")
{
  for (const ForeignSpace space : GetLenderSpaces())
  {
    CheckForeignStencils<2>(space);
    CheckForeignStencils<3>(space);
  }
}

TEST_CASE("Boxes, C order and overlapping imports name the right values")
{
  List<UInt32> numbers = Tabulate(24, [](Id i) { return static_cast<UInt32>(i); });
  const ForeignArray all = cont::make_ForeignArray(numbers.data(), Id3(4, 3, 2));
  CHECK(cont::ImportArray<UInt32>(all).ReadPortal().GetArray() == numbers.data());
  CHECK(cont::ImportArray(all).IsType<ArrayHandle<UInt32>>());
  CHECK_VALUES((cont::ImportGrid<UInt32, 3>(all.GetBox({ 1, 1, 1 }, { 2, 2, 1 }))), { 17, 18, 21, 22 });

  const ForeignArray inCOrder = cont::make_ForeignArray(numbers.data(), Id3(2, 3, 4), { 12, 4, 1 });
  CHECK_ERROR(ErrorBadValue, "Transposed()", cont::ImportGrid<UInt32, 3>(inCOrder));
  CHECK_VALUES((cont::ImportGrid<UInt32, 3>(inCOrder.Transposed())), numbers);

  auto* const pairs = reinterpret_cast<Vec2ui_32*>(numbers.data());
  CHECK_VALUES((cont::ImportGrid<Vec2ui_32, 1>(cont::make_ForeignArray(pairs + 5, 2, -3))),
               { Vec2ui_32(10, 11), Vec2ui_32(4, 5) });

  const auto forwards = cont::ImportGrid<UInt32, 1>(cont::make_ForeignArray(numbers.data(), 4));
  forwards.CopyFrom(cont::ImportGrid<UInt32, 1>(cont::make_ForeignArray(numbers.data() + 3, 4, -1)));
  CHECK_VALUES(forwards, { 3, 2, 1, 0 });
}

TEST_CASE("Read-only and broadcast imports are never written")
{
  static constexpr UInt32 table[] = { 1, 2, 3, 4 };
  const auto fixed = cont::ImportGrid<UInt32, 2>(cont::make_ForeignArray(table, Id2(2, 2)));
  UInt32 row[] = { 5, 6 };
  const auto broadcast = cont::ImportGrid<UInt32, 2>(cont::make_ForeignArray(row, Id2(2, 2), { 1, 0 }));
  CHECK_VALUES(SeenByDevice(broadcast), { 5, 6, 5, 6 });
  const cont::Matrix<UInt32> own;
  own.DeepCopyFrom(broadcast);
  CHECK_VALUES(own, { 5, 6, 5, 6 });
  for (const auto& grid : { fixed, broadcast })
  {
    CHECK_ERROR(ErrorBadValue, "cannot be written", grid.Fill(0));
    CHECK_ERROR(ErrorBadValue, "cannot be written", cont::Invoker{}(Increment{}, grid));
    CHECK_ERROR(ErrorBadValue, "read-only",
                worklet::IterateStencil(MixForeign{}, grid, 1, worklet::HaloClamp{}, {}, own));
    CHECK(cont::ExportArray(grid, ForeignSpace::Host).IsReadOnly);
  }
  for (const ForeignSpace space : GetLenderSpaces())
  {
    const ForeignArray lent = cont::ExportArrayReadOnly(own, space);
    CHECK_ERROR(ErrorBadValue, "cannot be written", cont::ImportGrid<UInt32, 2>(lent).Fill(0));
  }
}

TEST_CASE("An owner is released once, after its last user")
{
  for (const ForeignSpace space : GetLenderSpaces())
  {
    // The release looks at the memory, so it sees whether the launch before it has ended.
    struct Watch
    {
      ForeignArray Allocation;
      int Releases = 0;
      UInt32 Seen = 0;
    } watch{ cont::ExportArray(ToArray<UInt32>({ 1, 2 }), space) };
    const auto lend = [&]
    {
      ForeignArray memory = watch.Allocation;
      memory.Owner = { &watch,
                       [](void* context)
                       {
                         auto& own = *static_cast<Watch*>(context);
                         ++own.Releases;
                         own.Seen = ReadExported(own.Allocation)[1];
                       } };
      return memory;
    };
    ForeignArray exported;
    {
      const auto array = cont::ImportArray<UInt32>(lend());
      exported = cont::ExportArrayReadOnly(array, space);
      cont::Invoker{}(Increment{}, array);
      if (space == ForeignSpace::Host)
      {
        array.SyncControlArray();
      }
    }
    CHECK(watch.Releases == 0);
    exported = {};
    CHECK(watch.Releases == 1);
    CHECK(watch.Seen == 3);
    CHECK_ERROR(ErrorBadType, "holds UInt32, but Float32", cont::ImportArray<float>(lend()));
    CHECK(watch.Releases == 2);
  }
}

TEST_CASE("Arrays, views and grids are exported in place, and outlive their handles")
{
  for (const ForeignSpace space : GetLenderSpaces())
  {
    const auto array = ToDevice<UInt32>({ 0, 1, 2, 3, 4, 5 });
    const ForeignArray whole = cont::ExportArray(array, space);
    const auto check = [&](const auto& view, Id first, const List<UInt32>& values)
    {
      const ForeignArray memory = cont::ExportArray(view, space);
      CHECK(
        (memory.Data == static_cast<UInt32*>(whole.Data) + first && !memory.IsCopy && !memory.IsReadOnly));
      CHECK(ReadExported(memory, memory.Components - 1) == values);
    };
    check(cont::make_ArrayHandleReverse(cont::make_ArrayHandleView(array, 1, 3)), 3, { 3, 2, 1 });
    check(cont::make_ArrayHandleGroupVec<2>(array), 0, { 1, 3, 5 });
    check(cont::make_ArrayHandleStride(array, 2, 3, 2), 2, { 2, 5 });
    CHECK(cont::ExportArray(cont::make_ArrayHandleStride(array, 2, 0, 2), space).IsReadOnly);

    const ForeignArray computed = cont::ExportArray(cont::ArrayHandleCounting<UInt32>(4, 2, 3), space);
    CHECK((computed.IsCopy && computed.IsReadOnly && ReadExported(computed) == List<UInt32>{ 4, 6, 8 }));

    const UInt32 written = 9;
    CHECK_VALUES(SeenByDevice(array), { 0, 1, 2, 3, 4, 5 });
    CopyRaw(static_cast<UInt32*>(cont::ExportArray(array, space).Data), &written, 1, space);
    CHECK_VALUES(array, { 9, 1, 2, 3, 4, 5 });
    array.ReleaseResources();
    ToDevice<UInt32>({ 7, 7, 7, 7, 7, 7 });
    CHECK(ReadExported(whole) == List<UInt32>{ 9, 1, 2, 3, 4, 5 });
    CHECK(cont::ImportArray(cont::ExportArray(array, space)).GetNumberOfValues() == 0);

    const cont::Cube<UInt32> cube(Id3(3, 2, 2));
    cont::Invoker{}(Assign{}, cont::ArrayHandleIndex(12), cube);
    const ForeignArray plane = cont::ExportArray(cube.GetPlane(0, 1), space);
    CHECK((plane.Rank == 2 && !plane.IsCopy && ReadExported(plane) == List<UInt32>{ 1, 4, 7, 10 }));

    const ForeignArray modes = cont::ExportArray(cont::Matrix<Complex<float>>(Id2(3, 2)), space);
    CHECK((modes.Scalar == cont::ScalarType::Float32 && modes.Components == 2 && modes.Strides[1] == 16));
  }
}

TEST_CASE("Foreign memory that does not fit is refused, with the reason")
{
  UInt32 numbers[12] = {};
  const ForeignArray good = cont::make_ForeignArray(numbers, Id2(2, 2), { 1, 3 });
  const auto with = [&](auto ForeignArray::*member, const auto& value)
  {
    ForeignArray memory = good;
    memory.*member = value;
    return memory;
  };
  CHECK_ERROR(ErrorBadValue, "null pointer", cont::ImportArray(with(&ForeignArray::Data, nullptr)));
  CHECK_ERROR(ErrorBadValue, "alignment, 4 bytes",
              cont::ImportArray(with(&ForeignArray::Data, reinterpret_cast<char*>(numbers) + 1)));
  CHECK_ERROR(ErrorBadValue, "0 components", cont::ImportArray(with(&ForeignArray::Components, 0)));
  CHECK_ERROR(ErrorBadValue, "has rank 1 and 2 x 2 x 1", cont::ImportArray(with(&ForeignArray::Rank, 1)));
  CHECK_ERROR(ErrorBadValue, "negative", cont::ImportArray(with(&ForeignArray::Extents, Id3(-2, 2, 1))));
  CHECK_ERROR(ErrorBadValue, "no memory is so large",
              cont::ImportArray(with(&ForeignArray::Strides, Id3(1, std::numeric_limits<Id>::min(), 0))));
  CHECK_ERROR(ErrorBadValue, "side by side", cont::ImportArray<UInt32>(good));
  CHECK_ERROR(ErrorBadValue, "A grid of 1 dimensions", cont::ImportGrid<UInt32, 1>(good));
  CHECK_ERROR(ErrorBadValue, "whole values",
              cont::ImportGrid<Vec2ui_32, 2>(with(&ForeignArray::Components, 2)));
  CHECK_ERROR(ErrorBadValue, "does not lie within", good.GetBox({ 1, 0, 0 }, { 2, 2, 1 }));
  CHECK_ERROR(ErrorBadValue, "cannot be resized", cont::ImportGrid<UInt32, 2>(good).Resize({ 1, 1 }));

  const cont::UnknownArrayHandle strided = cont::ImportArray(cont::make_ForeignArray(numbers, 3, 4));
  const auto column = strided.ExtractComponent<UInt32>(0);
  CHECK_ERROR(ErrorBadValue, "gaps", column.GetBasicArray().DeepCopyFrom(ToArray<UInt32>({ 1 })));
  column.GetBasicArray().ReleaseResources();
  CHECK_ERROR(ErrorBadValue, "resized or released", cont::ExportArray(strided, ForeignSpace::Host));
}

} // namespace testing
