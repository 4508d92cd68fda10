#pragma once

#include <vtkmlike/cont/UnknownCellSet.h>
#include <vtkmlike/exec/CellWriter.h>
#include <vtkmlike/worklet/internal/Dispatcher.h>

namespace vtkmlike::worklet
{

namespace internal
{

/// The fetch of CellsOut. The first run stores in `Cells` and `Ids` how many cells and point ids each item
/// makes. In the second run those arrays say where each item's start.
struct FetchCells
{
  static constexpr bool IsRead = false;
  static constexpr bool IsMutable = true;
  static constexpr bool IsRegular = false;
  static constexpr bool IsLarge = true;
  using ValueType = exec::CellWriter;

  exec::CellWriter Start;
  bool IsCounting;
  Id* Cells;
  /// Null for cells of a single type, which have `Size` points each.
  Id* Ids;
  Id Size;
  exec::internal::ErrorMessageBuffer Errors;

  VTKMLIKE_INLINE exec::CellWriter Load(const exec::internal::ThreadIndices& at) const
  {
    exec::CellWriter writer = Start;
    if (!IsCounting)
    {
      writer.Cell = Cells[at.Output];
      writer.EndCell = Cells[at.Output + 1];
      writer.Next = Ids != nullptr ? Ids[at.Output] : writer.Cell * Size;
      writer.EndId = Ids != nullptr ? Ids[at.Output + 1] : writer.EndCell * Size;
    }
    return writer;
  }

  VTKMLIKE_INLINE void Store(const exec::internal::ThreadIndices& at, const exec::CellWriter& writer) const
  {
    if (IsCounting)
    {
      Cells[at.Output] = writer.Cell;
    }
    if (IsCounting && Ids != nullptr)
    {
      Ids[at.Output] = writer.Next;
    }
    if (Ids == nullptr && writer.Next != writer.Cell * Size)
    {
      Errors.RaiseError("A cell was given more or fewer points than the shape of the NewCells has.");
    }
    if (!IsCounting && (writer.Cell != writer.EndCell || writer.Next != writer.EndId))
    {
      Errors.RaiseError("An item made other cells than it did when they were counted.");
    }
  }
};

/// Cells over `points` points whose arrays have room on the launch's device, and are yet to be written.
VTKMLIKE_EXPORT cont::internal::CellData AllocateCells(
  Launch& launch, Id points, Id cells, Id ids, UInt8 shape);

} // namespace internal

/// The argument for a CellsOut tag, which collects the cells that the worklet makes, in the order of its
/// items.
class VTKMLIKE_EXPORT NewCells
{
public:
  /// For cells over `points` points. If a shape is given, all cells have it, which saves time and memory.
  /// Throws ErrorBadValue if that shape has no fixed number of points.
  explicit NewCells(Id points, UInt8 shape = CELL_SHAPE_EMPTY);

  /// The cells that the last launch made. Their ids have 32 bits where they fit. Throws ErrorBadValue if a
  /// cell is not valid.
  cont::UnknownCellSet GetCellSet() const;

  /// For each new cell, the `source` that the worklet gave to its exec::CellWriter.
  const cont::ArrayHandle<Id>& GetSources() const { return Sources; }

  /// For the library's use: the cells, unchecked, and the steps of a call.
  const cont::internal::CellData& GetData() const { return Data; }
  internal::FetchCells Prepare(const cont::internal::ArgumentContext& context);
  void StartCounting() { IsCounting = true; }
  bool FinishCounting(cont::DeviceAdapterId device);

private:
  UInt8 Shape;
  bool IsCounting = true;
  /// How many cells and point ids each item makes, and after counting, where each item's start.
  cont::ArrayHandle<Id> CellTallies;
  cont::ArrayHandle<Id> IdTallies;
  cont::internal::CellData Data;
  cont::ArrayHandle<Id> Sources;
};

/// A tag by which each item makes any number of cells. The caller passes a NewCells, and the worklet receives
/// an `exec::CellWriter&`.
///
/// The worklet runs twice, first only to count the cells, and must make the same cells both times.
///
/// ```cpp
/// struct VertexIfPositive : worklet::WorkletMapField
/// {
///   using ControlSignature = void(FieldIn, worklet::CellsOut);
///   using ExecutionSignature = void(InputIndex, _1, _2);
///
///   VTKMLIKE_EXEC void operator()(Id point, float value, exec::CellWriter& writer) const
///   {
///     if (value > 0)
///     {
///       writer.Make(CELL_SHAPE_VERTEX, point, point);
///     }
///   }
/// };
///
/// worklet::NewCells vertices(pointValues.GetNumberOfValues(), CELL_SHAPE_VERTEX);
/// cont::Invoker{}(VertexIfPositive{}, pointValues, vertices);
/// ```
struct CellsOut
{
  /// For the library's use.
  static constexpr const char* Name = "CellsOut";
  static constexpr cont::internal::ArgumentUse Use{ false, false, true };
  static constexpr bool IsDispatched = true;
  static constexpr bool CountsFirst = true;

  template <typename Argument>
  static constexpr bool Accepts()
  {
    static_assert(std::is_same_v<Argument, NewCells>, "A CellsOut argument must be a worklet::NewCells.");
    return std::is_same_v<Argument, NewCells>;
  }

  static internal::FetchCells Prepare(NewCells& cells, const cont::internal::ArgumentContext& context)
  {
    return cells.Prepare(context);
  }
};

} // namespace vtkmlike::worklet
