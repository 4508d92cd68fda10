#pragma once

#include "model/Piece.h"

namespace vtkmlike::io::internal
{

/// Calls `use(cell, ids, count)` for each polygon of a polygonal piece. One with more than `most` points is
/// cut into triangles that cover just it, also where it is concave.
void ForEachFace(const Piece& piece, Id most, cont::internal::FunctionRef<Id, IdPointer, Id> use);

/// How many calls ForEachFace makes. Call this first, since it throws ErrorIO if the piece has lines.
Id CountFaces(const Piece& piece, Id most);

/// Warns that the fields are left out, if there are any.
void WarnOfLoss(const Piece& piece, const std::vector<cont::Field>& fields, const Reporter& reporter);

} // namespace vtkmlike::io::internal
