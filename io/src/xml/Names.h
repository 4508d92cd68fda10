// The names of elements that the reader and the writer share.
#pragma once

#include "model/Piece.h"

namespace vtkmlike::io::internal
{

inline const char* ElementOf(Kind kind)
{
  const char* const names[] = { "ImageData", "RectilinearGrid", "StructuredGrid", "UnstructuredGrid",
                                "PolyData" };
  return names[static_cast<int>(kind)];
}

inline const char* ElementOf(Section section)
{
  const char* const names[] = { "Verts", "Lines", "Polys", "Strips" };
  return names[static_cast<int>(section)];
}

} // namespace vtkmlike::io::internal
