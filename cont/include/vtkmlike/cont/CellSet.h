#pragma once

#include <vtkmlike/TopologyElementTag.h>
#include <vtkmlike/cont/IdArray.h>
#include <vtkmlike/exec/internal/Connectivity.h>

#include <memory>

namespace vtkmlike::cont
{

namespace internal
{

class Launch;
struct CellData;

} // namespace internal

/// The base of the cell sets, which give each cell's shape and the ids of its points. Where the points are is
/// a separate matter, held by a CoordinateSystem.
///
/// Make a CellSetStructured, CellSetSingleType, CellSetExplicit or CellSetPermutation, or let a builder such
/// as DataSetBuilderExplicit make one. They differ only in how they are filled, so any of them can be copied
/// as a CellSet, and passed for a worklet's `CellSetIn`.
///
/// Copies share their arrays. As in VTK-m, filling a CellSetExplicit or a CellSetSingleType also fills its
/// copies, including those in data sets.
class VTKMLIKE_EXPORT CellSet
{
public:
  /// No cells and no points.
  CellSet();
  CellSet(const CellSet& other) noexcept;
  CellSet& operator=(const CellSet& other) noexcept;
  ~CellSet();

  /// How many cells there are.
  Id GetNumberOfCells() const;

  /// How many points there are, including those that no cell uses.
  Id GetNumberOfPoints() const;

  /// Always -1, which is VTK-m's way to say that faces are not counted.
  Id GetNumberOfFaces() const { return -1; }

  /// Always -1, since edges are not counted.
  Id GetNumberOfEdges() const { return -1; }

  /// One cell's shape, such as CELL_SHAPE_TRIANGLE, for host code. Throws ErrorBadValue if there is no such
  /// cell.
  UInt8 GetCellShape(Id cell) const;

  /// How many points one cell has, for host code. Throws ErrorBadValue if there is no such cell.
  IdComponent GetNumberOfPointsInCell(Id cell) const;

  /// Writes one cell's point ids to `ids`, which needs room for all of them. Throws ErrorBadValue if there is
  /// no such cell.
  void GetCellPointIds(Id cell, Id* ids) const;

  /// Gives code on `device` each cell's points, while `token` lasts. The result has `GetNumberOfElements()`,
  /// `GetCellShape(i)`, `GetNumberOfIndices(i)` and `GetIndices(i)`; its other members are for the library's
  /// use.
  exec::internal::AnyCells PrepareForInput(DeviceAdapterId device,
                                           TopologyElementTagCell,
                                           TopologyElementTagPoint,
                                           Token& token) const;

  /// Gives code on `device` each point's cells, through the same four members. They are worked out at first
  /// use, and then kept.
  exec::internal::AnyLinks PrepareForInput(DeviceAdapterId device,
                                           TopologyElementTagPoint,
                                           TopologyElementTagCell,
                                           Token& token) const;

  /// Frees the GPU's copies of the arrays, after bringing them to the host. It also drops the kept lists of
  /// each point's cells.
  void ReleaseResourcesExecution() const;

  /// An empty cell set of the same kind.
  std::shared_ptr<CellSet> NewInstance() const;

  /// Makes this cell set an independent copy of `source`. Throws ErrorBadType unless that is of the same
  /// kind.
  void DeepCopy(const CellSet* source);

  /// Prints the kind and size, and a line for each array.
  void PrintSummary(std::ostream& out) const;

  /// For the library's use. The constructor checks nothing.
  explicit CellSet(const internal::CellData& data);
  const internal::CellData& GetData() const;

protected:
  /// Gives this cell set, and all its copies, the cells of another.
  void Refill(const CellSet& cells);

  /// The connectivity in 64 bits. If it is stored in 32, it is copied at first use, and the copy is kept.
  const ArrayHandle<Id>& GetWideConnectivity() const;

  /// The offsets in 64 bits, by the same rule.
  const ArrayHandle<Id>& GetWideOffsets() const;

  /// This cell set if it is explicit. Otherwise its cells as an explicit one, which is made at first use and
  /// kept.
  const CellSet& GetListed() const;

  /// Each point's cells, of a cell set that is not a structured grid.
  struct Links
  {
    ArrayHandle<Id> Offsets;
    IdArray Cells;
  };
  Links GetLinks() const;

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
  /// How many cells there are before Selection is applied.
  Id CellCount = 0;
  /// The dimensions of a structured grid, and its points along each axis. Rank is 0 for other cells.
  IdComponent Rank = 0;
  Id3 Points{ 0, 0, 0 };
  /// The shape and size of all cells, unless the layout is Explicit.
  UInt8 Shape = CELL_SHAPE_EMPTY;
  IdComponent PointsPerCell = 0;
  ArrayHandle<UInt8> Shapes{};
  IdArray Offsets{};
  IdArray Connectivity{};
  /// Whether this is a CellSetPermutation, whose cells are those that Selection lists.
  bool IsSelected = false;
  ArrayHandle<Id> Selection{};
  /// Of a structured grid: the points of the whole that it is a part of, and its first point there.
  Id3 WholePoints{ 0, 0, 0 };
  Id3 Start{ 0, 0, 0 };

  /// Of a structured grid: how many cells there are along each axis, which is 1 past its rank.
  Id3 GetCellDimensions() const { return Max(Points - Id3(1, Rank > 1, Rank > 2), Id3(0)); }
};

/// The same cells as the class `Cells`. Nothing checks that they are of that kind.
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

/// Such as "CellSetStructured<3>".
VTKMLIKE_EXPORT std::string NameKind(const CellData& data);

/// Checks the cells, and throws ErrorBadValue naming the first that is wrong.
VTKMLIKE_EXPORT CellSet CheckCells(const CellData& data);

} // namespace internal

} // namespace vtkmlike::cont
