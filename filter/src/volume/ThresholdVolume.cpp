#include "Expand.h"
#include "PointBits.h"
#include "Volume.h"

namespace vtkmlike::filter::internal
{

namespace
{

/// Gives a word's number of chosen cells.
struct ChooseInWord
{
  PointBits Bits;
  bool NeedsAll;
  bool IsInverted;

  VTKMLIKE_INLINE UInt32 Choose(Id word, const PointBits::Position& at) const
  {
    const PointBits::Corners corners = Bits.GetCorners(word, at);
    return (NeedsAll ? corners.All() : corners.Any()) ^ (IsInverted ? corners.Exist : 0);
  }

  VTKMLIKE_INLINE int operator()(Id word) const { return CountSetBits(Choose(word, Bits.Locate(word))); }
};

/// An entry is a cell's bit.
struct WriteChosen : ChooseInWord
{
  struct Context
  {
    Id FirstPoint;
    Id FirstCell;
  };

  WordStarts Starts;
  Id3 Strides;
  MutableIdPointer Cells;
  /// It may be null.
  Id* Sources;

  VTKMLIKE_INLINE void List(Id word, Context& context, const auto& add) const
  {
    const PointBits::Position at = Bits.Locate(word);
    context = { Bits.GetFirstPoint(at), Bits.GetFirstCell(at) };
    ForEachBit(Choose(word, at), add);
  }

  VTKMLIKE_INLINE void Make(const Context& context, UInt32 bit, const auto& store) const
  {
    StoreHexahedron(store, Cells,
                    [&](UInt32 row)
                    { return context.FirstPoint + bit + row % 2 * Strides[1] + row / 2 * Strides[2]; });
    if (Sources != nullptr)
    {
      store(Sources, context.FirstCell + bit);
    }
  }
};

} // namespace

MadeCells ThresholdVolume(const cont::CellSet& cells,
                          const UnknownArrayHandle& values,
                          const CornerTest& test,
                          bool needsSources)
{
  Step launch(Invoke.GetDevice(), "Threshold");
  const ChooseInWord choose{ MarkPoints(launch, ReadComponents(launch, values)[0], cells.GetData().Points,
                                        test.Low, test.High, nullptr),
                             test.NeedsAll, test.IsInverted };
  const auto [starts] = Tally<1>(launch, choose.Bits.GetCount(), choose);
  const IdArray ids = IdArray::UpTo(cells.GetNumberOfPoints());
  const ArrayHandle<Id> sources;
  Expand(launch,
         WriteChosen{ choose, starts, DenseStrides(choose.Bits.Points),
                      ToWrite(launch, ids, 8 * starts.Total).GetPointer(),
                      needsSources ? Write(launch, sources, starts.Total) : nullptr });
  return { cont::internal::SingleTypeData(0, CELL_SHAPE_HEXAHEDRON, 8, ids), sources };
}

} // namespace vtkmlike::filter::internal
