#include "Integrate.h"
#include "../GridAxes.h"
#include "../volume/Addresses.h"
#include "CornerShares.h"
#include <vtkmlike/cont/Ghosts.h>
#include <vtkmlike/cont/internal/algorithm/Reduce.h>

#include <algorithm>

namespace vtkmlike::filter::internal
{

namespace
{

/// One component of a field.
struct Integrand
{
  AnyScalars Values;
  bool IsOfCells = false;
  /// Which of a share's four numbers it is multiplied by.
  IdComponent Part = 3;
};

/// The integrands that one pass over the cells takes. Each of its items leaves its own sums.
struct IntegrandBatch
{
  static constexpr IdComponent Most = 8;

  Integrand Integrands[Most];
  IdComponent Count = 0;
  Id Items = 0;
  /// The items' moments, then the sums of their first four integrands, and then of the rest.
  Vec4f_64* Sums = nullptr;

  VTKMLIKE_INLINE void Store(Id item, const Vec4f_64& moments, const Vec<Float64, Most>& sums) const
  {
    Sums[item] = moments;
    for (IdComponent first = 0; first < Count; first += 4)
    {
      Sums[(first / 4 + 1) * Items + item] = { sums[first], sums[first + 1], sums[first + 2],
                                               sums[first + 3] };
    }
  }
};

/// Gives each cell's dimension, or -1 if it is left out.
struct CountedCells
{
  AnyCells Cells;
  /// It may be null.
  const UInt8* Classes;

  VTKMLIKE_EXEC IdComponent operator()(Id cell) const
  {
    return Classes != nullptr && Classes[cell] != CellClassification::Normal
      ? -1
      : DimensionOf(Cells.GetCellShape(cell).Id);
  }
};

/// An item takes a few cells that are a warp apart, so that a GPU's neighbouring threads read neighbouring
/// cells.
struct SumOverCells
{
  static constexpr Id Each = 8;
  static constexpr Id Apart = 32;

  IntegrandBatch Batch;
  CountedCells Counted;
  AnyPoints Points;
  IdComponent Dimension;

  Id CountItems() const { return DivideUp(Counted.Cells.Count, Each * Apart) * Apart; }

  VTKMLIKE_INLINE void AddCell(Id cell,
                               UInt8 shape,
                               const AnyIds& ids,
                               Vec4f_64& moments,
                               Vec<Float64, IntegrandBatch::Most>& sums) const
  {
    const CellPoints corners(Points, ids);
    const CornerShares shares(shape, corners);
    VTKMLIKE_UNROLL
    for (IdComponent corner = 0; corner < ids.Count; ++corner)
    {
      const Vec4f_64 share = shares.Get(corner);
      const Vec3f_64 place = corners[corner];
      const Id point = ids[corner];
      moments += Vec4f_64(place[0], place[1], place[2], 1) * share[3];
      for (IdComponent i = 0; i < Batch.Count; ++i)
      {
        const Integrand& integrand = Batch.Integrands[i];
        sums[i] += share[integrand.Part] * integrand.Values.Get(integrand.IsOfCells ? cell : point);
      }
    }
  }

  VTKMLIKE_INLINE void operator()(Id item) const
  {
    Vec4f_64 moments(0);
    Vec<Float64, IntegrandBatch::Most> sums(0);
    const Id first = item / Apart * Each * Apart + item % Apart;
    for (Id cell = first; cell < Min(first + Each * Apart, Counted.Cells.Count); cell += Apart)
    {
      if (Counted(cell) == Dimension)
      {
        const auto add = [&](UInt8 shape, const AnyIds& ids) { AddCell(cell, shape, ids, moments, sums); };
        Favoring<CELL_SHAPE_TETRA>(
          Counted.Cells.GetCellShape(cell).Id, Counted.Cells.GetIndices(cell),
          [&](UInt8 shape, const AnyIds& ids)
          { shape == CELL_SHAPE_TETRA ? add(shape, ids) : Favoring<CELL_SHAPE_TRIANGLE>(shape, ids, add); });
      }
    }
    Batch.Store(item, moments, sums);
  }
};

/// In a volume of boxes, a point's share of all its cells is a product of widths, so each value is read once.
/// An item takes a run of cells along y, at one point along x and z.
struct SumOverBoxes
{
  static constexpr Id Each = 32;

  IntegrandBatch Batch;
  GridAxes::OnDevice Axes;
  AnyPoints Points;
  /// The volume of a cell whose widths are 1.
  Float64 Unit;

  VTKMLIKE_INLINE Id CountRuns() const { return DivideUp(Axes.Points[1] - 1, Each); }
  Id CountItems() const { return Axes.Points[0] * CountRuns() * Axes.Points[2]; }

  /// Of the cell that starts there, or 0 beyond the volume.
  VTKMLIKE_INLINE Float64 GetWidth(IdComponent axis, Id index) const
  {
    return index < 0 ? 0 : Abs(Axes.At(axis, Id3(index)).Width);
  }

  VTKMLIKE_INLINE void operator()(Id item) const
  {
    const Id3 start = Unflatten(item, Axes.Points[0], CountRuns()) * Id3(1, Each, 1);
    const Id count = Min(+Each, Axes.Points[1] - 1 - start[1]);
    const Float64 ofCells = GetWidth(0, start[0]) * GetWidth(2, start[2]) * Unit;
    const Float64 ofPoints = (GetWidth(0, start[0] - 1) + GetWidth(0, start[0])) *
      (GetWidth(2, start[2] - 1) + GetWidth(2, start[2])) / 4 * Unit;
    const bool hasCells = start[0] + 1 < Axes.Points[0] && start[2] + 1 < Axes.Points[2];

    Vec<Float64, IntegrandBatch::Most> sums(0);
    for (IdComponent i = 0; i < Batch.Count; ++i)
    {
      const Integrand& integrand = Batch.Integrands[i];
      const Id3 strides = DenseStrides(Axes.Points - Id{ integrand.IsOfCells });
      const Id first = Dot(start, strides);
      sums[i] = integrand.Values.WithType(
        [&](const auto& get)
        {
          Float64 sum = 0;
          Float64 before = 0;
          for (Id j = 0; j < count && (hasCells || !integrand.IsOfCells); ++j)
          {
            const Float64 width = GetWidth(1, start[1] + j);
            sum += get(first + j * strides[1]) * (integrand.IsOfCells ? width : before + width);
            before = width;
          }
          return integrand.IsOfCells ? sum * ofCells
                                     : (sum + get(first + count * strides[1]) * before) * (ofPoints / 2);
        });
    }
    const Vec3f_64 from = Points.GetAt(start);
    const Vec3f_64 to = Points.GetAt(start + Id3(0, count, 0));
    const Vec3f_64 middle = (from + to) / 2.0;
    const Float64 length = Axes.IsTurned ? static_cast<Float64>(count) : Abs(to[1] - from[1]);
    Batch.Store(item, Vec4f_64(middle[0], middle[1], middle[2], 1) * (length * ofPoints), sums);
  }
};

template <typename Summer>
struct SumItem : OneForm<WorkletMapField>
{
  using ControlSignature = void(FieldIn);
  Summer Sum;

  VTKMLIKE_EXEC void operator()(Id item) const { Sum(item); }
};

/// Fills the moments and the fields' integrals.
template <typename Summer>
void SumInBatches(Launch& launch, Summer summer, const std::vector<Integrand>& integrands, Integrals& result)
{
  IntegrandBatch& batch = summer.Batch;
  batch.Items = summer.CountItems();
  Id done = 0;
  do
  {
    batch.Count = static_cast<IdComponent>(Min(std::ssize(integrands) - done, Id{ IntegrandBatch::Most }));
    std::copy_n(integrands.begin() + done, batch.Count, batch.Integrands);
    const Id groups = 1 + DivideUp(batch.Count, 4);
    const ArrayHandle<Vec4f_64> sums;
    {
      Step pass(launch.GetDevice(), "Integrate");
      batch.Sums = Write(pass, sums, groups * batch.Items);
      Invoke(SumItem<Summer>{ {}, summer }, ArrayHandleIndex(batch.Items));
    }
    const auto addUp = [&](Id group)
    {
      return Reduce(launch, cont::make_ArrayHandleView(sums, group * batch.Items, batch.Items), Vec4f_64(0),
                    Sum{});
    };
    result.Moments = done == 0 ? addUp(0) : result.Moments;
    for (Id group = 1; group < groups; ++group)
    {
      const Vec4f_64 four = addUp(group);
      for (IdComponent i = 0; i < 4 && done < std::ssize(integrands); ++i)
      {
        result.OfFields[static_cast<std::size_t>(done++)] = four[i];
      }
    }
  } while (done < std::ssize(integrands));
}

} // namespace

Integrals Integrate(const DataSet& data,
                    Id coordinateSystem,
                    const std::vector<cont::Field>& fields,
                    bool timesNormal)
{
  Integrals result;
  for (const cont::Field& field : fields)
  {
    result.OfFields.resize(result.OfFields.size() +
                           static_cast<std::size_t>(field.GetData().GetNumberOfComponentsFlat()));
  }
  if (data.GetNumberOfCells() == 0)
  {
    return result;
  }
  const cont::UnknownCellSet& cells = data.GetCellSet();
  const UnknownArrayHandle coordinates = data.GetCoordinateSystem(coordinateSystem).GetData();
  const ArrayHandle<UInt8> classes = cont::ClassifyCells(data);
  const bool hasMarks = classes.GetNumberOfValues() > 0;
  const std::optional<GridAxes> axes = hasMarks ? std::nullopt : FindAxes(cells, coordinates);
  const bool isInsideOut = !axes && IsMirroredVolume(cells, coordinates);

  Step launch(Invoke.GetDevice(), "Integrals");
  const CountedCells counted{ cells.PrepareForInput(launch.GetDevice(), TopologyElementTagCell{}, {},
                                                    launch.GetToken()),
                              hasMarks ? Read(launch, classes) : nullptr };
  result.Dimension = hasMarks || counted.Cells.Shapes != nullptr
    ? Reduce(launch, cont::make_ArrayHandleImplicit(counted, counted.Cells.Count), -1, Maximum{})
    : DimensionOf(counted.Cells.Shape);
  if (result.Dimension < 0 || (timesNormal && result.Dimension != 2))
  {
    return result;
  }

  std::vector<Integrand> integrands;
  for (const cont::Field& field : fields)
  {
    for (IdComponent component = 0; const AnyScalars& values : ReadComponents(launch, field.GetData()))
    {
      integrands.push_back({ values, field.IsCellField(), timesNormal ? component++ : 3 });
    }
  }
  const AnyPoints points = ReadPoints(launch, coordinates);
  if (axes)
  {
    const auto& dual = axes->Frame.ToIndices;
    const Float64 unit = axes->Frame.IsTurned ? Abs(1 / Dot(Cross(dual[0], dual[1]), dual[2])) : 1;
    SumInBatches(
      launch,
      SumOverBoxes{ {}, axes->PrepareForExecution(launch.GetDevice(), launch.GetToken()), points, unit },
      integrands, result);
  }
  else
  {
    SumInBatches(launch, SumOverCells{ {}, counted, points, result.Dimension }, integrands, result);
  }
  if (isInsideOut)
  {
    result.Moments = Vec4f_64(0) - result.Moments;
    std::ranges::for_each(result.OfFields, [](Float64& integral) { integral = 0 - integral; });
  }
  return result;
}

} // namespace vtkmlike::filter::internal
