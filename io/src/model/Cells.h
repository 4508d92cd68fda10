// Lists of cells with VTK's type numbers, which are more than a cell set has.
#pragma once

#include "Arrays.h"

#include <vtkmlike/CellShape.h>

namespace vtkmlike::io::internal
{

/// Cell i has the points from `Offsets[i]` up to `Offsets[i + 1]`.
struct CellList
{
  cont::ArrayHandle<UInt8> Types{};
  Ids Offsets = cont::make_ArrayHandle<Int32>({ 0 });
  Ids Connectivity = Ids::UpTo(0);

  Id Count() const { return Offsets.GetNumberOfValues() - 1; }
};

/// The lists of polygonal data, in the order in which cell fields count their cells.
enum class Section
{
  Vertices,
  Lines,
  Polygons,
  Strips
};

inline constexpr Section AllSections[] = { Section::Vertices, Section::Lines, Section::Polygons,
                                           Section::Strips };

/// The shape must not be a solid.
Section SectionOf(UInt8 shape);

/// The type that a cell of this section and size is read as.
UInt8 TypeIn(Section section, Id size);

/// Throws ErrorIO, about `place`, unless the offsets rise from 0 to the number of ids.
CellList MakeCells(const Ids& offsets, const Ids& connectivity, const std::string& place);

/// Throws ErrorIO, about `place`, unless these ids of a cell are among so many points.
void CheckPointIds(Id cell, IdPointer ids, Id count, Id points, const std::string& place);

/// Gives the cells their types, from a file's array or by their section and sizes. Throws ErrorIO for a type
/// that is not supported.
void SetTypes(CellList& cells, const Array& types, const std::string& place);
void SetTypes(CellList& cells, Section section);

/// One list after another, each with its shift added to its point ids.
CellList Concatenate(const std::vector<CellList>& lists, const std::vector<Id>& shifts);

/// The cells of one section, from a list that is in the order of the sections.
CellList TakeSection(const CellList& cells, Section section);

} // namespace vtkmlike::io::internal
