// A cell is kept by a threshold if one of its points has a wanted label. So no cell is filled by another
// label, and if one label was wanted, every cell has it.
#include "../Worklets.h"
#include "Model.h"

#include <vtkmlike/cont/Algorithm.h>
#include <vtkmlike/cont/Ghosts.h>
#include <vtkmlike/internal/CellShapeTable.h>
#include <vtkmlike/worklet/WorkletMapTopology.h>

namespace vtkmlike::rendering::internal
{
namespace
{

/// Sets of labels, with a bit for each.
struct LabelUse
{
  UInt32 InEvery = ~0U;
  UInt32 InSome = 0;
  UInt32 Filling = 0;
  /// Not 0 if a cell is not solid.
  UInt32 Flat = 0;

  VTKMLIKE_EXEC void Include(const LabelUse& other)
  {
    *this = { InEvery & other.InEvery, InSome | other.InSome, Filling | other.Filling, Flat | other.Flat };
  }
};

struct JoinUses
{
  VTKMLIKE_EXEC LabelUse operator()(LabelUse first, const LabelUse& second) const
  {
    first.Include(second);
    return first;
  }
};

struct FindLabelUse : worklet::WorkletVisitCellsWithPoints
{
  using ControlSignature = void(CellSetIn, AsScalar<FieldInPoint>, WholeArrayIn, FieldOut);
  using ExecutionSignature = _4(WorkIndex, CellShape, _2, _3);
  using FastTypes = List<>;
  static constexpr bool IsLarge = true;

  Labels Known;

  template <typename Shape, typename Values>
  VTKMLIKE_EXEC LabelUse
  operator()(Id cell, Shape shape, const Values& values, const Portal<UInt8>& omitted) const
  {
    if (IsOmitted(omitted, cell))
    {
      return {};
    }
    UInt32 bits = 0;
    for (IdComponent i = 0; i < values.GetNumberOfComponents(); ++i)
    {
      const Int32 at = Known.Find(values[i]);
      bits |= at < Known.Count && Known.Values[at] == values[i] ? 1U << at : 0;
    }
    return { bits, bits, CountSetBits(bits) == 1 ? bits : 0,
             vtkmlike::internal::DimensionOf(shape.Id) < 3 ? 1U : 0U };
  }
};

struct ChooseLabel : MapOnce
{
  using ControlSignature = void(FieldIn, FieldOut);
  using ExecutionSignature = _2(_1);

  Labels Known;
  UInt32 Wanted;

  VTKMLIKE_EXEC Float64 operator()(const LabelUse& cell) const
  {
    const UInt32 bits = (cell.InSome & Wanted) != 0 ? cell.InSome & Wanted : cell.InSome;
    Float64 label = Nan64();
    for (Int32 at = 0; at < Known.Count; ++at)
    {
      label = (bits >> at & 1) != 0 ? Known.Values[at] : label;
    }
    return label;
  }
};

} // namespace

void LabelCellsOfRim(DataSet& model, const Labels& labels, Peers& peers)
{
  const cont::UnknownCellSet cells = model.GetCellSet();
  const bool mayBeRim =
    model.HasPointField(ValuesName) && MayHaveSolids(cells) && !cells.IsType<cont::CellSetStructured<3>>();
  ArrayHandle<LabelUse> uses;
  LabelUse own;
  own.Flat = cells.GetNumberOfCells() > 0 ? 1 : 0;
  if (mayBeRim)
  {
    Invoke(FindLabelUse{ {}, labels }, cells, model.GetPointField(ValuesName).GetData(),
           cont::ClassifyCells(model), uses);
    own = cont::Algorithm::Reduce(uses, LabelUse{}, JoinUses{});
  }
  const LabelUse all = peers.Combine(own);
  if (mayBeRim && all.Flat == 0 && all.Filling != all.InSome)
  {
    const UInt32 sure = all.InEvery & all.Filling;
    ArrayHandle<Float64> chosen;
    Invoke(ChooseLabel{ {}, labels, sure != 0 ? sure : (all.InEvery != 0 ? all.InEvery : all.Filling) }, uses,
           chosen);
    model.RemoveField(ValuesName, cont::Field::Association::Points);
    model.AddCellField(ValuesName, chosen);
  }
}

} // namespace vtkmlike::rendering::internal
