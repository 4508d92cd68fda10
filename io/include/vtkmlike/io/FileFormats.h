// The one table of the file formats that are read or written.
#pragma once

#include <vtkmlike/internal/Attributes.h>

#include <span>
#include <string>

namespace vtkmlike::io
{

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

  /// Flags; combine them with `|`.
  enum Trait : unsigned
  {
    Read = 1,
    Written = 2,
    /// It lists pieces. Only mpi::WriteDataSet writes one.
    Index = 4,
    /// It holds cells that are not those of a grid.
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
  Family Of;
  unsigned Traits;
};

VTKMLIKE_EXPORT std::span<const FileFormat> GetFileFormats();

/// These look among the formats that have all of `traits` and none of `without`. The first gives the one that
/// a path's extension names, in any letter case, or null. The second is for messages: ".vtk, .stl or .ply".
VTKMLIKE_EXPORT const FileFormat* FindFileFormat(const std::string& path,
                                                 unsigned traits = 0,
                                                 unsigned without = 0);
VTKMLIKE_EXPORT std::string ListExtensions(unsigned traits, unsigned without = 0);

/// As FindFileFormat, but for a series it looks up the extension before the last, which is that of the steps:
/// ".vtp" in "flow.vtp.series".
VTKMLIKE_EXPORT const FileFormat* FindStepFormat(const std::string& path,
                                                 unsigned traits = 0,
                                                 unsigned without = 0);

} // namespace vtkmlike::io
