// Ghost marks in pieces.
#pragma once

#include "model/Piece.h"

namespace vtkmlike::io::internal
{

/// The array in which VTK before 6.3 counted the layers of duplicates.
inline constexpr const char* GhostLevelsName = "vtkGhostLevels";

/// Turns such arrays into marks, where the piece has none.
void ConvertGhostLevels(Piece& piece);

/// Makes the marks what VTK knows: bytes called "vtkGhostType". Another field of that name is renamed.
void NameMarksForVtk(Piece& piece, const Reporter& reporter);

/// Makes the marks bytes, and the last field; if there are none, they are all 0. Pieces then agree on them.
void CompleteMarks(Piece& piece, Association association);

/// Leaves only what is neither duplicate nor hidden, and no marks, for a format that has none.
void DropMarked(Piece& mesh, const Reporter& reporter);

} // namespace vtkmlike::io::internal
