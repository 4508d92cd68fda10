#pragma once

#include <vtkmlike/exec/internal/CellSearch.h>

namespace vtkmlike::exec
{

/// Finds the cell that holds a point. It is what a worklet gets for a cont::CellLocatorGeneral.
class CellLocatorGeneral
{
public:
  /// A hint to keep between nearby queries. Except in an image or a rectilinear grid, the cell that was found
  /// last is tried first, and so wins if the point is on its border.
  struct LastCell
  {
    Id Cell = -1;
  };

  /// Finds the cell that holds `point`, and the point's parametric coordinates in it. If there is none, it
  /// returns ErrorCode::CellNotFound and `cell` is -1. A point may be outside a cell by a millionth of that
  /// cell's size. One on a border belongs to one of its cells, the same on every device.
  template <typename W, typename P>
  VTKMLIKE_EXEC ErrorCode
  FindCell(const Vec<W, 3>& point, Id& cell, Vec<P, 3>& parametric, LastCell& last) const
  {
    Vec3f_64 within;
    last.Cell = cell = Search.Find(point, within, last.Cell);
    parametric = within;
    return cell >= 0 ? ErrorCode::Success : ErrorCode::CellNotFound;
  }

  /// FindCell with no cell to try first.
  template <typename W, typename P>
  VTKMLIKE_EXEC ErrorCode FindCell(const Vec<W, 3>& point, Id& cell, Vec<P, 3>& parametric) const
  {
    LastCell none;
    return FindCell(point, cell, parametric, none);
  }

  /// FindCell without the parametric coordinates.
  template <typename W>
  VTKMLIKE_EXEC ErrorCode FindCellId(const Vec<W, 3>& point, Id& cell, LastCell& last) const
  {
    Vec3f_64 parametric;
    return FindCell(point, cell, parametric, last);
  }

  template <typename W>
  VTKMLIKE_EXEC ErrorCode FindCellId(const Vec<W, 3>& point, Id& cell) const
  {
    LastCell none;
    return FindCellId(point, cell, none);
  }

  /// How many cells hold the point. In an image or a rectilinear grid that is at most one, even on a border.
  template <typename W>
  VTKMLIKE_EXEC IdComponent CountAllCells(const Vec<W, 3>& point) const
  {
    IdComponent count = 0;
    Vec3f_64 within;
    for (Id cell = -1; (cell = Search.FindAfter(cell, point, within)) >= 0;)
    {
      ++count;
    }
    return count;
  }

  /// Fills `cells`, which is like a Vec, with the cells that hold the point, in ascending order, and then
  /// with -1. It returns ErrorCode::CellNotFound if there is none.
  template <typename W>
  VTKMLIKE_EXEC ErrorCode FindAllCellIds(const Vec<W, 3>& point, auto& cells) const
  {
    return ListCells(point, cells, [](IdComponent, const Vec3f_64&) {});
  }

  /// FindAllCellIds, which also fills `parametric` with the point's parametric coordinates in each cell.
  template <typename W, typename Places>
  VTKMLIKE_EXEC ErrorCode FindAllCells(const Vec<W, 3>& point, auto& cells, Places& parametric) const
  {
    return ListCells(point, cells,
                     [&](IdComponent i, const Vec3f_64& within)
                     { parametric[i] = typename Places::ComponentType(within); });
  }

  /// For the library's use.
  explicit CellLocatorGeneral(const internal::CellSearch& search = {})
    : Search(search)
  {
  }
  /// For the library's use.
  const internal::CellSearch& GetSearch() const { return Search; }

private:
  VTKMLIKE_EXEC ErrorCode ListCells(const Vec3f_64& point, auto& cells, const auto& keep) const
  {
    Vec3f_64 within{};
    Id cell = Search.FindAfter(-1, point, within);
    const ErrorCode status = cell >= 0 ? ErrorCode::Success : ErrorCode::CellNotFound;
    for (IdComponent i = 0; i < cells.GetNumberOfComponents(); ++i)
    {
      cell = i > 0 && cell >= 0 ? Search.FindAfter(cell, point, within) : cell;
      cells[i] = cell;
      keep(i, within);
    }
    return status;
  }

  internal::CellSearch Search;
};

} // namespace vtkmlike::exec
