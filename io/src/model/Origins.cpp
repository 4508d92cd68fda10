#include "model/CellTypes.h"
#include "model/Piece.h"

#include <algorithm>

namespace vtkmlike::io::internal
{

namespace
{

/// Returns the end of the copy.
Id* CopySources(const CellOrigins& origins, Id cells, Id first, Id* to)
{
  const Id* const sources = origins.Sources.GetNumberOfValues() > 0 ? DataOf(origins.Sources) : nullptr;
  for (Id cell = 0; cell < cells; ++cell)
  {
    to[cell] = first + (sources != nullptr ? sources[cell] : cell);
  }
  return to + cells;
}

} // namespace

void FollowSplit(Piece& piece, std::vector<Id> parents)
{
  GatherFields(piece, Association::Cells, parents);
  cont::ArrayHandle<Id>& sources = piece.Origins.Sources;
  if (sources.GetNumberOfValues() > 0)
  {
    sources = Gather(sources, parents).AsArrayHandle<cont::ArrayHandle<Id>>();
  }
  else if (piece.Layout == Kind::Unstructured)
  {
    sources = cont::make_ArrayHandleMove(std::move(parents));
  }
}

CellOrigins JoinOrigins(const std::vector<Piece>& pieces)
{
  Id cells = 0;
  bool isAnySplit = false;
  for (const Piece& piece : pieces)
  {
    cells += piece.CountCells();
    isAnySplit = isAnySplit || piece.Origins.Sources.GetNumberOfValues() > 0;
  }
  CellOrigins all;
  Id* next = Allocate(all.Sources, isAnySplit ? cells : 0);
  for (const Piece& piece : pieces)
  {
    next = CopySources(piece.Origins, isAnySplit ? piece.CountCells() : 0, all.FileCells, next);
    all.FileCells += piece.Origins.FileCells;
    for (const auto& [type, count] : piece.Origins.Cuts)
    {
      all.Cuts[type].Cells += count.Cells;
      all.Cuts[type].Parts += count.Parts;
    }
  }
  return all;
}

void AddSourceCells(cont::DataSet& data, const CellOrigins& origins, Id first)
{
  if (origins.Cuts.empty())
  {
    return;
  }
  const auto isRoleFree = [&] { return data.FindField(Role::PedigreeIds, Association::Cells) == nullptr; };
  // The parts of a cell share its id, which so is no longer unique.
  if (const cont::Field* const global = data.FindField(Role::GlobalIds, Association::Cells))
  {
    cont::Field ids = *global;
    ids.SetRole(Role::GlobalIds, false);
    ids.SetRole(Role::PedigreeIds, isRoleFree() || ids.HasRole(Role::PedigreeIds));
    data.AddField(ids);
  }
  const Id cells = data.GetNumberOfCells();
  cont::ArrayHandle<Id> sources = origins.Sources;
  if (first != 0 || sources.GetNumberOfValues() != cells)
  {
    sources = cont::ArrayHandle<Id>();
    CopySources(origins, cells, first, Allocate(sources, cells));
  }
  cont::Field field(data.MakeUnusedName(SourceCellsName, Association::Cells), Association::Cells, sources);
  field.SetRole(Role::PedigreeIds, isRoleFree());
  data.AddField(field);
}

void ReportCuts(const CellOrigins& origins, const ReadOptions& options)
{
  for (const auto& [type, count] : origins.Cuts)
  {
    if (options.OnCut && count.Cells > 0)
    {
      const CutCells cut{ NameCellType(type), count.Cells, count.Parts };
      options.OnCut(cut);
    }
  }
}

} // namespace vtkmlike::io::internal
