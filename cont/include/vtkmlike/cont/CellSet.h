#pragma once

#include <vtkmlike/TopologyElementTag.h>
#include <vtkmlike/cont/IdArray.h>
#include <vtkmlike/exec/internal/Connectivity.h>

namespace vtkmlike::cont
{

namespace internal
{

class Launch;
struct CellData;

} // namespace internal

/// The base of the cell sets, which say which points each cell has. They differ only in how they are filled,
/// so any of them can be copied as a CellSet. Copies share their arrays, but filling one again leaves the
/// others as they are.
class VTKMLIKE_EXPORT CellSet
{
public:
  /// No cells and no points.
  CellSet();
  CellSet(const CellSet& other) noexcept;
  CellSet& operator=(const CellSet& other) noexcept;
  ~CellSet();

  /// The points include those that no cell uses.
  Id GetNumberOfCells() const;
  Id GetNumberOfPoints() const;

  /// One cell, on the host. `ids` needs room for all its points. They throw ErrorBadValue if there is no such
  /// cell.
  UInt8 GetCellShape(Id cell) const;
  IdComponent GetNumberOfPointsInCell(Id cell) const;
  void GetCellPointIds(Id cell, Id* ids) const;

  /// For a kernel, while `token` lasts: each cell's points, or each point's cells. The second is worked out
  /// at first use and then kept. Each result has GetNumberOfElements(), GetCellShape(i),
  /// GetNumberOfIndices(i) and GetIndices(i); its other members are for the library's use.
  exec::internal::AnyCells PrepareForInput(DeviceAdapterId device,
                                           TopologyElementTagCell,
                                           TopologyElementTagPoint,
                                           Token& token) const;
  exec::internal::AnyLinks PrepareForInput(DeviceAdapterId device,
                                           TopologyElementTagPoint,
                                           TopologyElementTagCell,
                                           Token& token) const;

  /// Frees the GPU's copies of its arrays, after bringing them to the host, and forgets each point's cells.
  void ReleaseResourcesExecution() const;

  /// For the library's use. The constructor checks nothing.
  explicit CellSet(const internal::CellData& data);
  const internal::CellData& GetData() const;

protected:
  /// The connectivity or the offsets in 64 bits. Narrow ones are copied at first use, and the copy is kept.
  const ArrayHandle<Id>& GetWideConnectivity() const;
  const ArrayHandle<Id>& GetWideOffsets() const;

private:
  struct State;
  State* Shared;
};

namespace internal
{

/// All that any cell set holds.
struct CellData
{
  enum class Kind
  {
    Structured,
    SingleType,
    Explicit
  };

  Kind Layout = Kind::Explicit;
  Id PointCount = 0;
  /// Before any selection.
  Id CellCount = 0;
  IdComponent Rank = 0;
  Id3 Points{ 0, 0, 0 };
  /// Unless it is explicit.
  UInt8 Shape = CELL_SHAPE_EMPTY;
  IdComponent PointsPerCell = 0;
  ArrayHandle<UInt8> Shapes{};
  IdArray Offsets{};
  IdArray Connectivity{};
  bool IsSelected = false;
  ArrayHandle<Id> Selection{};

  /// Of a structured grid: how many cells there are along each axis, which is 1 past its rank.
  Id3 GetCellDimensions() const { return Max(Points - Id3(1, Rank > 1, Rank > 2), Id3(0)); }
};

/// The same cells as a `Cells`, which is not checked to be their kind.
template <typename Cells>
Cells CastCells(const CellSet& cells)
{
  // An UnknownCellSet learns that it holds cells only from its constructor.
  if constexpr (std::is_constructible_v<Cells, const CellSet&>)
  {
    return Cells(cells);
  }
  else
  {
    Cells cast;
    static_cast<CellSet&>(cast) = cells;
    return cast;
  }
}

/// Checks the cells, and throws ErrorBadValue naming the first that is wrong.
VTKMLIKE_EXPORT CellSet CheckCells(const CellData& data);

} // namespace internal

} // namespace vtkmlike::cont
