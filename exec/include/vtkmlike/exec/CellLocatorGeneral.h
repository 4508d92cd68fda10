#pragma once

#include <vtkmlike/exec/internal/CellSearch.h>

namespace vtkmlike::exec
{

/// Finds the cell that holds a point. It is what a worklet gets for a cont::CellLocatorGeneral.
class CellLocatorGeneral
{
public:
  /// Keep one between nearby queries: that cell is tried first, and so wins if the point is on its border.
  struct LastCell
  {
    Id Cell = -1;
  };

  /// A point on a border belongs to one of its cells, the same on every device. It may be outside a cell by a
  /// millionth of that cell's size. On failure `cell` is -1.
  template <typename W, typename P>
  VTKMLIKE_EXEC ErrorCode
  FindCell(const Vec<W, 3>& point, Id& cell, Vec<P, 3>& parametric, LastCell& last) const
  {
    Vec3f_64 within;
    last.Cell = cell = Search.Find(point, within, last.Cell);
    parametric = within;
    return cell >= 0 ? ErrorCode::Success : ErrorCode::CellNotFound;
  }

  /// The same, with no cell to try first.
  template <typename W, typename P>
  VTKMLIKE_EXEC ErrorCode FindCell(const Vec<W, 3>& point, Id& cell, Vec<P, 3>& parametric) const
  {
    LastCell none;
    return FindCell(point, cell, parametric, none);
  }

  /// For the library's use.
  explicit CellLocatorGeneral(const internal::CellSearch& search = {})
    : Search(search)
  {
  }
  const internal::CellSearch& GetSearch() const { return Search; }

private:
  internal::CellSearch Search;
};

} // namespace vtkmlike::exec
