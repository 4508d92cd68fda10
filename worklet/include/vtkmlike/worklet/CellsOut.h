#pragma once

#include <vtkmlike/cont/UnknownCellSet.h>
#include <vtkmlike/exec/CellWriter.h>
#include <vtkmlike/worklet/internal/Dispatcher.h>

namespace vtkmlike::worklet
{

namespace internal
{

/// While counting, it notes how many cells and ids each item made. Afterwards it gives each item that room.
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

/// The cells that a worklet makes through CellsOut, in the order of its items.
class VTKMLIKE_EXPORT NewCells
{
public:
  /// For cells over `points` points. If a shape is given, all cells have it, which saves time and memory.
  /// Throws ErrorBadValue if that shape has no fixed number of points.
  explicit NewCells(Id points, UInt8 shape = CELL_SHAPE_EMPTY);

  /// Its ids have 32 bits where they fit. Throws ErrorBadValue if a cell is not valid.
  cont::UnknownCellSet GetCellSet() const;

  /// The source that was given for each cell.
  const cont::ArrayHandle<Id>& GetSources() const { return Sources; }

  /// For the library's use: the cells, unchecked, and the steps of a call.
  const cont::internal::CellData& GetData() const { return Data; }
  internal::FetchCells Prepare(const cont::internal::ArgumentContext& context);
  void StartCounting() { IsCounting = true; }
  bool FinishCounting(cont::DeviceAdapterId device);

private:
  UInt8 Shape;
  bool IsCounting = true;
  /// Of cells and of ids: how many each item makes, and after counting, where they start.
  cont::ArrayHandle<Id> CellTallies;
  cont::ArrayHandle<Id> IdTallies;
  cont::internal::CellData Data;
  cont::ArrayHandle<Id> Sources;
};

/// A NewCells. The worklet takes an exec::CellWriter by reference, and makes any number of cells for each
/// item.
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
