#pragma once

#include "model/Piece.h"
#include "xml/Document.h"

namespace vtkmlike::io::internal
{

/// The pieces of a file that is not an index. There is at least one, and the first has the file's own fields.
std::vector<Piece> ReadXmlPieces(const Document& xml, Kind kind);

Extent ReadXmlExtent(const Document& xml, const Element& element, std::string_view attribute);

/// Changes those parts of a grid's whole, space and placement that the element gives.
void ReadXmlPlace(const Document& xml, const Element& element, Piece& piece);

/// Gives a piece the roles, names of components and ghost marks that the element of an index declares.
void ReadXmlDeclarations(const Element& index, Piece& piece);

/// Adds the arrays of the element's FieldData, if it has any.
void ReadXmlFieldData(const Document& xml, const Element& element, Piece& piece);

} // namespace vtkmlike::io::internal
