#include "cut/CutMesh.h"

#include "cut/Cutter.h"
#include "model/CellTypes.h"
#include "model/Marks.h"

#include <vtkmlike/CellClassification.h>

namespace vtkmlike::io::internal
{

namespace
{

/// Gathers cells whose number is not known beforehand. It packs them in batches, so that most ids never
/// take 64 bits.
class PartCollector
{
public:
  void Add(UInt8 shape, std::span<const cut::Node> nodes)
  {
    Shapes.push_back(shape);
    Points.insert(Points.end(), nodes.begin(), nodes.end());
    Ends.push_back(static_cast<Id>(Points.size()));
    if (Points.size() > 1 << 20)
    {
      Pack();
    }
  }

  CellList Finish()
  {
    Pack();
    const std::vector<CellList> batches = std::exchange(Batches, {});
    return Concatenate(batches, std::vector<Id>(batches.size()));
  }

private:
  void Pack()
  {
    CellList& batch = Batches.emplace_back();
    const Id largest = Points.empty() ? 0 : *std::ranges::max_element(Points);
    std::ranges::copy(Shapes, Allocate(batch.Types, std::ssize(Shapes)));
    CopyIds(Ends.data(), std::ssize(Ends), Allocate(batch.Offsets, std::ssize(Ends), Ends.back()));
    CopyIds(Points.data(), std::ssize(Points), Allocate(batch.Connectivity, std::ssize(Points), largest));
    Shapes.clear();
    Points.clear();
    Ends.resize(1);
  }

  std::vector<UInt8> Shapes;
  std::vector<Id> Points;
  std::vector<Id> Ends{ 0 };
  std::vector<CellList> Batches;
};

void CutMesh(Piece& piece, const CellDetails& details, const Reporter& reporter)
{
  const Id cells = piece.CountCells();
  const UInt8* const types = DataOf(piece.Cells.Types);
  if (std::none_of(types, types + cells, MustBeCut))
  {
    return;
  }
  if (TypeOf(piece.Points) != ScalarType::Float32)
  {
    piece.Points = Store(piece.Points, ScalarType::Float64);
  }
  const IdPointer offsets = DataOf(piece.Cells.Offsets);
  const IdPointer ids = DataOf(piece.Cells.Connectivity);
  const cont::Field* const markField = piece.FindField(Role::Ghosts, Association::Cells);
  const auto markArray = markField != nullptr ? BytesOfMarks(*markField) : cont::ArrayHandle<UInt8>();
  const UInt8* const marks = markArray.GetNumberOfValues() == cells ? DataOf(markArray) : nullptr;

  cut::Cutter cutter(piece, details);
  PartCollector collector;
  std::vector<Id> parents;
  std::vector<Id> folded;
  cut::Nodes nodes;
  for (Id cell = 0; cell < cells; ++cell)
  {
    const UInt8 mark = marks != nullptr ? marks[cell] : UInt8{ 0 };
    const bool isDuplicate = (mark & CellClassification::Ghost) != 0;
    Id count = 1;
    if (types[cell] == cell_type::QuadraticPolygon)
    {
      collector.Add(CELL_SHAPE_POLYGON, cutter.GetOutline(cell));
    }
    else if (const cut::Parts* const parts = cutter.Cut(cell, isDuplicate))
    {
      std::ranges::for_each(*parts,
                            [&](const cut::Part& part) { collector.Add(part.Shape, part.GetNodes()); });
      count = std::ssize(*parts);
      if (cutter.IsFolded())
      {
        folded.push_back(cell);
      }
    }
    else
    {
      nodes.clear();
      for (Id at = offsets[cell]; at < offsets[cell + 1]; ++at)
      {
        nodes.push_back(ToSize(ids[at]));
      }
      collector.Add(types[cell], nodes);
      parents.push_back(cell);
      continue;
    }
    parents.insert(parents.end(), ToSize(count), cell);
    CutCount& tally = piece.Origins.Cuts[types[cell]];
    tally.Cells += isDuplicate ? 0 : 1;
    tally.Parts += isDuplicate ? 0 : count;
  }

  if (!folded.empty())
  {
    const cont::ArrayHandle<Id>& sources = piece.Origins.Sources;
    reporter.Warn(piece.Source,
                  { "some cells are so flat, bent or tangled that their parts overlap: ",
                    Id{ std::ssize(folded) }, " in all, of which the first is cell ",
                    sources.GetNumberOfValues() > 0 ? DataOf(sources)[folded[0]] : folded[0], "." });
  }
  cutter.GetNewPoints().AppendTo(piece);
  piece.Cells = collector.Finish();
  FollowSplit(piece, std::move(parents));
}

} // namespace

void SimplifyCells(Piece& piece, const CellDetails& details, const Reporter& reporter)
{
  piece.Origins.FileCells = piece.CountCells();
  CheckFaces(details, piece.CountPoints(), piece.Source);
  SplitLists(piece);
  CutMesh(piece, details, reporter);
}

} // namespace vtkmlike::io::internal
