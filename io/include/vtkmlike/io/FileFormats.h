// The one table of the file formats that are read or written.
#pragma once

#include <vtkmlike/internal/Attributes.h>

#include <span>
#include <string>

namespace vtkmlike::io
{

/// One row of the table of file formats: an extension, and what is done with such files.
struct FileFormat
{
  /// The formats that share a reader or a writer.
  enum class Family
  {
    Legacy,
    Xml,
    Collection,
    Nrrd,
    MetaImage,
    Stl,
    Ply,
    Bov,
    Obj,
    Nifti
  };

  /// What a format holds and what is done with it. These are flags; combine them with `|`.
  enum Trait : unsigned
  {
    /// ReadDataSet reads it.
    Read = 1,
    /// WriteDataSet writes it or, if it is an index, mpi::WriteDataSet does.
    Written = 2,
    /// It lists pieces, as a `.pvtu` file does.
    Index = 4,
    /// It is written from meshes, and not only from grids.
    Meshes = 8,
    /// It holds flat cells and nothing else.
    OnlySurfaces = 16,
    /// It lists the steps of a time series, for SeriesReader and SeriesWriter.
    Series = 32,
    /// It lists blocks, for BlockReader.
    Blocks = 64
  };

  /// In lower case, with its dot. It may have two parts, as ".nii.gz" does.
  const char* Extension;
  /// The reader and writer that it belongs to.
  Family Of;
  /// A combination of Trait flags.
  unsigned Traits;
};

/// The table of all formats that are read or written, with one row for each extension.
VTKMLIKE_EXPORT std::span<const FileFormat> GetFileFormats();

/// The format that a path's extension names, in any letter case, or null. Only formats that have all of
/// `traits` and none of `without` count.
VTKMLIKE_EXPORT const FileFormat* FindFileFormat(const std::string& path,
                                                 unsigned traits = 0,
                                                 unsigned without = 0);
/// The extensions of the formats that have all of `traits` and none of `without`, as text for a message:
/// ".vtk, .stl or .ply".
VTKMLIKE_EXPORT std::string ListExtensions(unsigned traits, unsigned without = 0);

/// As FindFileFormat, but for a series it looks up the extension before the last, which is that of the steps:
/// ".vtp" in "flow.vtp.series".
VTKMLIKE_EXPORT const FileFormat* FindStepFormat(const std::string& path,
                                                 unsigned traits = 0,
                                                 unsigned without = 0);

} // namespace vtkmlike::io
