// The entry point of each format. A reader is given the offset of the file's first visible character.
#pragma once

#include "model/Piece.h"

#include <vtkmlike/io/internal/Pieces.h>
#include <vtkmlike/io/internal/VolumeLayout.h>

namespace vtkmlike::io::internal
{

Piece ReadLegacy(InputFile& file, Id start);
void WriteLegacy(const Piece& piece, FileType type, const Reporter& reporter);

/// The pieces of an index from `Begin` up to `End`.
struct PieceRange
{
  Id Begin;
  Id End;
};

/// Reads a file or an index. With a range it must be an index.
Piece ReadXml(InputFile& file, Id start, const std::optional<PieceRange>& range = {});
bool IsXmlIndex(InputFile& file, Id start);
std::vector<IndexEntry> ReadXmlIndex(InputFile& file, Id start);
void WriteXml(const Piece& piece, const WriteOptions& options);
void WriteXmlIndex(const Piece& first, const std::vector<IndexEntry>& entries);

VolumeLayout ReadNrrdHeader(InputFile& file, Id start);
VolumeLayout ReadMetaImageHeader(InputFile& file, Id start);
VolumeLayout ReadBovHeader(InputFile& file, Id start);
/// The file may be either of a pair.
VolumeLayout ReadNiftiHeader(InputFile& file);
bool HasNiftiMagic(InputFile& file);
/// Whether the path names the half of a pair that has the samples.
bool NamesNiftiSamples(const std::string& path);
Piece ReadSamples(const VolumeLayout& layout, const std::string& path, Reporter& reporter);

Piece ReadStl(InputFile& file, Id start);
Piece ReadPly(InputFile& file, Id start);
Piece ReadObj(InputFile& file, Id start);
/// Whether the file has just the size that its count of triangles would give it as binary STL.
bool FitsBinaryStl(InputFile& file);

/// Both need a piece of Kind::Polygonal.
void WriteStl(const Piece& piece, FileType type, const Reporter& reporter);
void WritePly(const Piece& piece, FileType type, const Reporter& reporter);

/// Calls `read`, and throws ErrorIO about the file if memory runs out.
void ExplainMemory(const std::string& path, cont::internal::FunctionRef<> read);

/// Skips a byte order mark and white space. Throws ErrorIO if nothing follows, or the text is not of bytes.
/// Binary STL and the samples of a NIfTI pair may begin with any bytes, and start at 0.
Id FindStart(InputFile& file);

} // namespace vtkmlike::io::internal
