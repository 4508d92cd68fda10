#include "../Gradients.h"
#include "../Reals.h"
#include <vtkmlike/filter/vector_analysis/Gradient.h>
#include <vtkmlike/worklet/WorkletPointNeighborhood.h>

namespace vtkmlike::filter::vector_analysis
{

using namespace filter::internal;

namespace
{

using Matrix = Slopes<Vec3f_64>;

/// Turns slopes into the filter's outputs.
struct Results
{
  bool IsRowMajor;
  /// Whether the vectors have two components. Their third is then 0, and has no place in the gradient.
  bool IsFlat;
  /// Whether the divergence, the vorticity or the Q criterion is wanted.
  bool Derives = false;

  VTKMLIKE_INLINE void Set(const Slopes<Float64>& of, Vec3f_64& gradient) const { gradient = of; }

  VTKMLIKE_INLINE void Set(
    const Matrix& of, Matrix& gradient, Float64& divergence, Vec3f_64& vorticity, Float64& q) const
  {
    const Matrix byComponent({ of[0][0], of[1][0], of[2][0] }, { of[0][1], of[1][1], of[2][1] },
                             { of[0][2], of[1][2], of[2][2] });
    const Matrix flat({ of[0][0], of[0][1], of[1][0] }, { of[1][1], of[2][0], of[2][1] }, of[2]);
    gradient = IsRowMajor ? (IsFlat ? flat : of) : byComponent;
    if (!Derives)
    {
      return;
    }
    divergence = of[0][0] + of[1][1] + of[2][2];
    vorticity = { of[1][2] - of[2][1], of[2][0] - of[0][2], of[0][1] - of[1][0] };
    q = -(of[0][0] * of[0][0] + of[1][1] * of[1][1] + of[2][2] * of[2][2]) / 2 -
      (of[0][1] * of[1][0] + of[0][2] * of[2][0] + of[1][2] * of[2][1]);
  }
};

/// A ControlSignature with these inputs, and then the outputs for the kind of value.
template <typename Value, typename... Inputs>
using Taking = std::conditional_t<
  std::is_same_v<Value, Float64>,
  void(Inputs..., AsVector<WorkletMapField::FieldOut>),
  void(
    Inputs..., As<Matrix, WorkletMapField::FieldOut>, RealOut, AsVector<WorkletMapField::FieldOut>, RealOut)>;

/// The ExecutionSignature to match, where the outputs start at argument `First`.
template <typename Value, std::size_t First, typename... Inputs>
using Passing =
  std::conditional_t<std::is_same_v<Value, Float64>,
                     void(Inputs..., Arg<First>),
                     void(Inputs..., Arg<First>, Arg<First + 1>, Arg<First + 2>, Arg<First + 3>)>;

template <typename Value>
struct InBoxes : WorkletVisitCellsWithPoints
{
  using ControlSignature = Taking<Value, CellSetIn, As<Value, FieldInPoint>, ExecObject>;
  using ExecutionSignature = Passing<Value, 4, PointIndices, _2, _3>;
  using FastTypes = ImageTypes;
  Results Outputs;

  VTKMLIKE_EXEC void operator()(const GridCorners<3>& box,
                                const auto& v,
                                const GridAxes::OnDevice& axes,
                                auto&... outputs) const
  {
    const Slopes<Value> rises((v[1] - v[0]) + (v[2] - v[3]) + (v[5] - v[4]) + (v[6] - v[7]),
                              (v[3] - v[0]) + (v[2] - v[1]) + (v[7] - v[4]) + (v[6] - v[5]),
                              (v[4] - v[0]) + (v[5] - v[1]) + (v[6] - v[2]) + (v[7] - v[3]));
    const auto rate = [&](IdComponent axis)
    { return rises[axis] * (axes.At(axis, box.Cell).InverseWidth / 4); };
    Outputs.Set(AlongAxes(axes, rate), outputs...);
  }
};

/// By central differences, and one-sided ones at the faces.
template <typename Value>
struct BetweenBoxes : WorkletPointNeighborhood
{
  using ControlSignature = Taking<Value, CellSetIn, As<Value, FieldInNeighborhood>, ExecObject>;
  using ExecutionSignature = Passing<Value, 4, Boundary, _2, _3>;
  using FastTypes = ImageTypes;
  Results Outputs;

  VTKMLIKE_EXEC void operator()(const exec::BoundaryState& point,
                                const auto& v,
                                const GridAxes::OnDevice& axes,
                                auto&... outputs) const
  {
    const Slopes<Value> rises(v.Get(1, 0, 0) - v.Get(-1, 0, 0), v.Get(0, 1, 0) - v.Get(0, -1, 0),
                              v.Get(0, 0, 1) - v.Get(0, 0, -1));
    const auto rate = [&](IdComponent axis) { return rises[axis] * axes.At(axis, point.IJK).InverseSpan; };
    Outputs.Set(AlongAxes(axes, rate), outputs...);
  }
};

template <typename Value>
struct BesideHiddenBoxes : OneForm<WorkletPointNeighborhood>
{
  using ControlSignature = Taking<Value, CellSetIn, As<Value, WholeArrayIn>, ExecObject, WholeArrayIn>;
  using ExecutionSignature = Passing<Value, 5, Boundary, _2, _3, _4>;
  Results Outputs;

  VTKMLIKE_EXEC void operator()(const exec::BoundaryState& point,
                                const auto& values,
                                const GridAxes::OnDevice& axes,
                                const Classes& classes,
                                auto&... outputs) const
  {
    Outputs.Set(FromSides(axes, values, point.IJK, FindShownSides(classes, point.IJK, axes.Points - 1)),
                outputs...);
  }
};

template <typename Value>
struct InCells : WorkletVisitCellsWithPoints
{
  using ControlSignature =
    Taking<Value, CellSetIn, As<Value, FieldInPoint>, AsPoint<FieldInPoint>, WholeArrayIn>;
  using ExecutionSignature = Passing<Value, 5, InputIndex, CellShape, _2, _3, _4>;
  using FastTypes = List<>;
  using FastCells = List<CellShapeTagTetra>;

  Results Outputs;
  /// Whether an unsound cell says so, or has slopes of 0.
  bool MarksUnsound;

  VTKMLIKE_EXEC void operator()(Id cell,
                                auto shape,
                                const auto& values,
                                const auto& corners,
                                const Classes& classes,
                                auto&... outputs) const
  {
    const Slopes<Value> slopes =
      IsHidden(classes, cell) ? Unsound<Value>() : InCell(shape.Id, corners, values);
    Outputs.Set(MarksUnsound || IsSound(slopes) ? slopes : Slopes<Value>(Value(0)), outputs...);
  }
};

template <typename Value>
struct FromCells : WorkletVisitPointsWithCells
{
  using ControlSignature = Taking<Value, CellSetIn, As<Slopes<Value>, WholeArrayIn>, WholeCellSetIn<>>;
  using ExecutionSignature = Passing<Value, 4, CellIndices, _2, _3>;
  Results Outputs;

  VTKMLIKE_EXEC void operator()(const AnyIds& around,
                                const auto& slopes,
                                const AnyCells& cells,
                                auto&... outputs) const
  {
    Outputs.Set(MeanAround<Value>(around, cells, [&](Id cell) { return slopes.Get(cell); }), outputs...);
  }
};

template <typename Value>
struct AtAnyPoint : OneForm<WorkletMapField>
{
  using ControlSignature = Taking<Value,
                                  FieldIn,
                                  As<Value, WholeArrayIn>,
                                  AsPoint<WholeArrayIn>,
                                  WholeCellSetIn<>,
                                  WholeCellSetIn<Point, Cell>,
                                  WholeArrayIn,
                                  WholeArrayIn,
                                  WholeArrayIn>;
  Results Outputs;

  VTKMLIKE_EXEC void operator()(Id point,
                                const auto& values,
                                const auto& points,
                                const AnyCells& cells,
                                const AnyLinks& links,
                                const Classes& classes,
                                const auto& keys,
                                const auto& corners,
                                auto&... outputs) const
  {
    const LargeCorners large{ keys, corners };
    Outputs.Set(PointSlopes<Value>{ cells, links, points, values, classes, &large }.At(point), outputs...);
  }
};

/// Counts the corners of a large cell, and once they have their places, lists them for LargeCorners.
struct ListLargeCorners : OneForm<WorkletVisitCellsWithPoints>
{
  using ControlSignature =
    void(CellSetIn, WholeArrayIn starts, WholeArrayOut keys, WholeArrayOut corners, FieldOut count);
  using ExecutionSignature = _5(InputIndex, PointIndices, _2, _3, _4);
  Id Cells;

  VTKMLIKE_EXEC Id
  operator()(Id cell, const AnyIds& ids, const auto& starts, const auto& keys, const auto& corners) const
  {
    const IdComponent count = ids.Count > MostSmallCorners ? ids.Count : 0;
    for (IdComponent i = 0; i < count && starts.GetNumberOfValues() > 0; ++i)
    {
      keys.Set(starts.Get(cell) + i, ids[i] * Cells + cell);
      corners.Set(starts.Get(cell) + i, i);
    }
    return count;
  }
};

void FindLargeCorners(const cont::CellSet& cells, const ArrayHandle<Id>& keys, const ArrayHandle<Id>& corners)
{
  if (cells.GetData().Layout != CellData::Kind::Explicit && cells.GetData().PointsPerCell <= MostSmallCorners)
  {
    return;
  }
  const ListLargeCorners list{ {}, cells.GetNumberOfCells() };
  const ArrayHandle<Id> starts;
  if (const Id count = ToOffsets(Compute<Id>(list, cells, starts, keys, corners), starts); count > 0)
  {
    keys.Allocate(count);
    corners.Allocate(count);
    Compute<Id>(list, cells, starts, keys, corners);
    SortByKey(keys, corners);
  }
}

/// Whether all are simplices of one kind, whose slopes are the same at every corner.
bool AreSimplices(const CellData& cells)
{
  return cells.Rank == 0 && cells.Layout != CellData::Kind::Explicit &&
    cells.PointsPerCell == DimensionOf(cells.Shape) + 1;
}

/// The filter's input, which chooses the worklets.
struct Mesh
{
  const cont::UnknownCellSet& Cells;
  UnknownArrayHandle Coordinates;
  UnknownArrayHandle Values;
  ArrayHandle<UInt8> Hidden;
  std::optional<GridAxes> Axes = FindAxes(Cells, Coordinates);

  template <typename Value>
  void FindInCells(const Results& results, auto&... outputs) const
  {
    if (Axes)
    {
      Invoke(InBoxes<Value>{ {}, results }, AsVolume(Cells), Values, *Axes, outputs...);
    }
    else
    {
      Invoke(InCells<Value>{ {}, results, false }, Cells, Values, Coordinates, Hidden, outputs...);
    }
  }

  template <typename Value, typename... Extras>
  void FindAtPoints(const Results& results, auto& gradient, Extras&... extras) const
  {
    if (Axes && Hidden.GetNumberOfValues() == 0)
    {
      Invoke(BetweenBoxes<Value>{ {}, results }, AsVolume(Cells), Values, *Axes, gradient, extras...);
    }
    else if (Axes)
    {
      Invoke(BesideHiddenBoxes<Value>{ {}, results }, AsVolume(Cells), Values, *Axes, Hidden, gradient,
             extras...);
    }
    else if (!AreSimplices(Cells.GetData()))
    {
      const ArrayHandle<Id> keys;
      const ArrayHandle<Id> corners;
      FindLargeCorners(Cells, keys, corners);
      Invoke(AtAnyPoint<Value>{ {}, results }, ArrayHandleIndex(Cells.GetNumberOfPoints()), Values,
             Coordinates, Cells, Cells, Hidden, keys, corners, gradient, extras...);
    }
    else
    {
      std::remove_reference_t<decltype(gradient)> inCells{ UnknownArrayHandle() };
      [&](auto... unwanted)
      {
        Invoke(InCells<Value>{ {}, { true, false }, true }, Cells, Values, Coordinates, Hidden, inCells,
               unwanted...);
      }(Extras()...);
      const cont::CellSet& any = Cells;
      Invoke(FromCells<Value>{ {}, results }, any, *std::optional<UnknownArrayHandle>(inCells), any, gradient,
             extras...);
    }
  }
};

} // namespace

DataSet Gradient::DoExecute(const DataSet& input)
{
  const IdComponent width = RequireField(input, Association::Points, 0).GetData().GetNumberOfComponentsFlat();
  const bool derives = ComputeDivergence || ComputeVorticity || ComputeQCriterion;
  const bool isVector = derives || width != 1;
  const Mesh mesh{ input.GetCellSet(), GetCoordinates(input),
                   RequireField(input, Association::Points, isVector && width != 2 ? 3 : width).GetData(),
                   FindHidden(input) };
  const auto want = [&](bool isWanted, IdComponent components)
  {
    const UnknownArrayHandle array = NewReals(IsDouble(mesh.Values), components);
    return isWanted ? std::optional(array) : std::nullopt;
  };
  std::optional<UnknownArrayHandle> outputs[] = { want(ComputeGradient, 3 * width),
                                                  want(ComputeDivergence, 1), want(ComputeVorticity, 3),
                                                  want(ComputeQCriterion, 1) };
  const auto find = [&]<typename Value>(Value, auto&... wanted)
  {
    const Results results{ IsRowMajor, width == 2, derives };
    return ComputePointGradient ? mesh.FindAtPoints<Value>(results, wanted...)
                                : mesh.FindInCells<Value>(results, wanted...);
  };
  if (isVector)
  {
    find(Vec3f_64{}, outputs[0], outputs[1], outputs[2], outputs[3]);
  }
  else if (outputs[0])
  {
    find(Float64{}, *outputs[0]);
  }

  DataSet result = CreateResult(input);
  const std::string names[] = { GetOutputFieldName(), DivergenceName, VorticityName, QCriterionName };
  for (int index = 0; std::optional<UnknownArrayHandle> & output : outputs)
  {
    const std::string& name = names[index++];
    if (output)
    {
      ClearHidden(ComputePointGradient ? ArrayHandle<UInt8>() : mesh.Hidden, *output);
      AddNewField(result, { name, ComputePointGradient ? Association::Points : Association::Cells, *output });
    }
  }
  return result;
}

} // namespace vtkmlike::filter::vector_analysis
