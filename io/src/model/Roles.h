// The roles of fields, as VTK's files have them.
#pragma once

#include "model/Piece.h"

namespace vtkmlike::io::internal
{

/// Each role of which a file names one point field and one cell field, with the XML attribute that does.
inline constexpr std::pair<Role, const char*> AttributeRoles[] = {
  { Role::Scalars, "Scalars" },        { Role::Vectors, "Vectors" },
  { Role::Normals, "Normals" },        { Role::TextureCoordinates, "TCoords" },
  { Role::Tensors, "Tensors" },        { Role::GlobalIds, "GlobalIds" },
  { Role::PedigreeIds, "PedigreeIds" }
};

/// Active scalars of three or four bytes are colours, as VTK shows them.
void RecognizeColors(cont::Field& field);

/// Takes away the roles that VTK would refuse, and gives those that a viewer needs where only one field
/// suits.
void PrepareRoles(Piece& piece);

} // namespace vtkmlike::io::internal
