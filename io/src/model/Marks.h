// Ghost marks in pieces.
#pragma once

#include "model/Piece.h"

namespace vtkmlike::io::internal
{

/// The array in which VTK before 6.3 counted the layers of duplicates.
inline constexpr const char* GhostLevelsName = "vtkGhostLevels";

/// A field of ghost marks as bytes, whatever its type.
cont::ArrayHandle<UInt8> BytesOfMarks(const cont::Field& marks);

/// Turns arrays called GhostLevelsName into marks, where the piece has none.
void ConvertGhostLevels(Piece& piece);

/// Makes the marks what VTK knows: bytes called "vtkGhostType". Another field of that name is renamed.
void NameMarksForVtk(Piece& piece, const Reporter& reporter);

/// Makes the marks bytes, and the last field. A piece without marks gets zeros, so that all pieces have the
/// same fields.
void CompleteMarks(Piece& piece, Association association);

/// Leaves only what is neither duplicate nor hidden, and no marks, for a format that has none.
void DropMarked(Piece& mesh, const Reporter& reporter);

} // namespace vtkmlike::io::internal
