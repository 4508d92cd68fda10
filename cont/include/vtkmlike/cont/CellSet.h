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

/// The base of the cell sets, which say which points each cell has. They differ only in how they are filled,
/// so any of them can be copied as a CellSet. Copies share their arrays. As in VTK-m, filling a
/// CellSetExplicit or a CellSetSingleType fills its copies too, those in data sets among them.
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

  /// They are not counted, which VTK-m says by -1.
  Id GetNumberOfFaces() const { return -1; }
  Id GetNumberOfEdges() const { return -1; }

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

  /// An empty cell set of the same kind.
  std::shared_ptr<CellSet> NewInstance() const;

  /// Takes copies of the arrays of `source`, as a Fill would. Throws ErrorBadType unless that is of the same
  /// kind.
  void DeepCopy(const CellSet* source);

  /// Its kind and size, and a line for each of its arrays.
  void PrintSummary(std::ostream& out) const;

  /// For the library's use. The constructor checks nothing.
  explicit CellSet(const internal::CellData& data);
  const internal::CellData& GetData() const;

protected:
  /// Gives it, and all its copies, the cells of another.
  void Refill(const CellSet& cells);

  /// The connectivity or the offsets in 64 bits. Narrow ones are copied at first use, and the copy is kept.
  const ArrayHandle<Id>& GetWideConnectivity() const;
  const ArrayHandle<Id>& GetWideOffsets() const;

  /// Itself if it is explicit, and otherwise its cells as explicit ones, which are made at first use and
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
  /// Of a structured grid: the points of the whole that it is a part of, and its first point there.
  Id3 WholePoints{ 0, 0, 0 };
  Id3 Start{ 0, 0, 0 };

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

/// Such as "CellSetStructured<3>".
VTKMLIKE_EXPORT std::string NameKind(const CellData& data);

/// Checks the cells, and throws ErrorBadValue naming the first that is wrong.
VTKMLIKE_EXPORT CellSet CheckCells(const CellData& data);

} // namespace internal

} // namespace vtkmlike::cont
