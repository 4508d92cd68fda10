#include "Formats.h"
#include "OtherFormats.h"
#include "collection/Indexes.h"
#include "legacy/Input.h"
#include "stream/Inflater.h"

#include <vtkmlike/io/BOVDataSetReader.h>
#include <vtkmlike/io/FileFormats.h>
#include <vtkmlike/io/Files.h>
#include <vtkmlike/io/VTKDataSetReaderBase.h>

#include <algorithm>
#include <ostream>

namespace vtkmlike::io
{

namespace internal
{

namespace
{

using Format = FileFormat::Family;

/// Whether the file's first bytes say nothing about it.
bool HasFreeStart(InputFile& file)
{
  return NamesNiftiSamples(file.GetPath()) || (ExtensionOf(file.GetPath()) == ".stl" && FitsBinaryStl(file));
}

/// Finds the format from the contents, since programs often put XML into a .vtk file, and from the name only
/// where the contents have no signature. Throws ErrorIO if it is none that is read.
Format Identify(InputFile& file, Id start)
{
  const FileFormat* const named = FindFileFormat(file.GetPath());
  if (named != nullptr && HasFreeStart(file))
  {
    return named->Of;
  }
  Cursor cursor(file, { start, std::min(start + 16, file.GetSize()) });
  const std::string_view text = cursor.Peek();
  if (text.starts_with('#') && MatchesStart(Trim(text.substr(1)), "vtk"))
  {
    return Format::Legacy;
  }
  if (text.starts_with('<') || MatchesStart(text, "NRRD"))
  {
    return text.starts_with('<') ? Format::Xml : Format::Nrrd;
  }
  if (HasNiftiMagic(file) ||
      (named != nullptr && named->Of == Format::Nifti && text.starts_with(GzipSignature)))
  {
    return Format::Nifti;
  }
  const std::string_view word(text.begin(), std::find_if(text.begin(), text.end(), IsSpace));
  if (const int surface = Find(word, { "solid", "ply", "v|mtllib" }); surface >= 0)
  {
    const Format formats[] = { Format::Stl, Format::Ply, Format::Obj };
    return formats[surface];
  }
  RefuseOtherFormats(file);
  if (named == nullptr && FitsBinaryStl(file))
  {
    return Format::Stl;
  }
  if (named == nullptr || named->Of == Format::Legacy || named->Of == Format::Xml ||
      named->Of == Format::Nrrd)
  {
    cursor.Fail(
      { "the file begins with ", Quote(text),
        ", so it is not legacy VTK (\"# vtk DataFile\"), VTK XML, NRRD, NIfTI or PLY; nor is it named .mha, "
        ".mhd, .bov, .stl or .obj." });
  }
  return named->Of;
}

bool IsVolume(Format format)
{
  return format == Format::Nrrd || format == Format::MetaImage || format == Format::Nifti ||
    format == Format::Bov;
}

VolumeLayout ReadHeader(InputFile& file, Id start, Format format)
{
  switch (format)
  {
    case Format::Nrrd:
      return ReadNrrdHeader(file, start);
    case Format::MetaImage:
      return ReadMetaImageHeader(file, start);
    case Format::Nifti:
      return ReadNiftiHeader(file);
    case Format::Bov:
      return ReadBovHeader(file, start);
    default:
      Fail(file.GetPath(), { "is not an NRRD, MetaImage, NIfTI or BOV volume." });
  }
}

Piece ReadAnyFormat(InputFile& file, const std::optional<PieceRange>& range)
{
  const Id start = FindStart(file);
  const Format format = Identify(file, start);
  if (format == Format::Xml || range)
  {
    return ReadXml(file, start, range);
  }
  switch (format)
  {
    case Format::Legacy:
      return ReadLegacy(file, start);
    case Format::Stl:
      return ReadStl(file, start);
    case Format::Ply:
      return ReadPly(file, start);
    case Format::Obj:
      return ReadObj(file, start);
    default:
      return ReadSamples(ReadHeader(file, start, format), file.GetPath(), file.GetReporter());
  }
}

cont::DataSet Read(const std::string& path,
                   const std::optional<PieceRange>& range,
                   const ReadOptions& options,
                   CellOrigins* origins = nullptr)
{
  cont::DataSet data;
  const auto read = [&]
  {
    Reporter reporter(options.OnWarning, options.OnProgress);
    InputFile file(path, reporter);
    const Piece piece = ReadAnyFormat(file, range);
    data = ToDataSet(piece, reporter);
    if (origins != nullptr)
    {
      *origins = piece.Origins;
    }
    else
    {
      AddSourceCells(data, piece.Origins);
      ReportCuts(piece.Origins, options);
    }
    reporter.Finish();
  };
  ExplainMemory(path, read);
  return data;
}

/// A legacy file's header, as lines of a summary, or nothing for another format. Throws ErrorIO if a `kind`
/// is given and the file is not of it.
std::string ReadHeading(const std::string& path, const std::string& kind)
{
  Reporter reporter;
  InputFile file(path, reporter);
  const Id start = FindStart(file);
  if (Identify(file, start) != Format::Legacy)
  {
    if (!kind.empty())
    {
      Fail(path, { "is not a legacy VTK file, as this reader of ", kind, " needs." });
    }
    return "";
  }
  LegacyInput in(file, start);
  in.RequireWord("DATASET");
  const std::string found = in.RequireWord("the kind of data set");
  if (!kind.empty() && !Matches(found, kind))
  {
    in.Fail({ "the data set is of the kind ", Quote(found), ", but this reader is for ", kind, "." });
  }
  return Join({ "\tVersion: ", Printable(in.GetVersion()), "\n\tTitle: ", Printable(in.GetTitle()),
                "\n\tFormat: ", in.IsText() ? "ASCII" : "BINARY", "\n\tDataSet type: ", Printable(found),
                "\n" });
}

} // namespace

void ExplainMemory(const std::string& path, cont::internal::FunctionRef<> read)
try
{
  read();
}
catch (const cont::ErrorBadAllocation& error)
{
  Fail(path, { "there is not enough memory to read it. ", error.GetMessage() });
}
catch (const std::bad_alloc&)
{
  Fail(path, { "there is not enough memory to read it." });
}

Id FindStart(InputFile& file)
{
  if (HasFreeStart(file))
  {
    return 0;
  }
  Cursor cursor(file, { 0, file.GetSize() });
  const std::string_view text = cursor.Peek(3);
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
  {
    cursor.Fail({ "the text is UTF-16; save it as UTF-8." });
  }
  cursor.Skip(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
  if (!cursor.SkipSpace())
  {
    Fail(file.GetPath(), { "the file is empty." });
  }
  return cursor.Tell();
}

std::vector<IndexEntry> ReadIndex(const std::string& path)
{
  Reporter reporter;
  InputFile file(path, reporter);
  return ReadXmlIndex(file, FindStart(file));
}

cont::DataSet ReadPieces(
  const std::string& path, Id begin, Id end, const ReadOptions& options, CellOrigins* origins)
{
  return Read(path, PieceRange{ begin, end }, options, origins);
}

VolumeLayout ReadVolumeLayout(const std::string& path,
                              const std::function<void(const std::string&)>& onWarning)
{
  Reporter reporter(onWarning);
  InputFile file(path, reporter);
  const Id start = FindStart(file);
  return ReadHeader(file, start, Identify(file, start));
}

} // namespace internal

cont::DataSet ReadDataSet(const std::string& path, const ReadOptions& options)
{
  return internal::IsCollection(path) ? internal::ReadCollection(path, options)
                                      : internal::Read(path, std::nullopt, options);
}

const cont::DataSet& VTKDataSetReaderBase::ReadDataSet()
{
  if (!IsLoaded)
  {
    const std::string heading = internal::ReadHeading(FileName, Kind);
    Data = io::ReadDataSet(FileName);
    Heading = heading;
    IsLoaded = true;
  }
  return Data;
}

void VTKDataSetReaderBase::PrintSummary(std::ostream& out) const
{
  out << "VTKDataSetReader\n\tFile: " << FileName << "\n" << Heading;
  if (IsLoaded)
  {
    Data.PrintSummary(out << "DataSet: ");
  }
}

const cont::DataSet& BOVDataSetReader::ReadDataSet()
{
  using namespace internal;
  const auto read = [&]
  {
    Reporter reporter;
    InputFile file(FileName, reporter);
    Data =
      ToDataSet(ReadSamples(ReadBovHeader(file, FindStart(file)), FileName, reporter), reporter, "coords");
  };
  if (!Data)
  {
    ExplainMemory(FileName, read);
  }
  return *Data;
}

std::vector<std::string> ListFiles(const std::string& path)
{
  using namespace internal;
  if (IsCollection(path))
  {
    return ListCollection(path);
  }
  // Reading the data will give the header's warnings.
  Reporter reporter([](const std::string&) {});
  InputFile file(path, reporter);
  const Id start = FindStart(file);
  const Format format = Identify(file, start);
  std::vector<std::string> paths{ path };
  if (format == Format::Xml && IsXmlIndex(file, start))
  {
    for (const IndexEntry& entry : ReadXmlIndex(file, start))
    {
      if (!entry.Source.empty())
      {
        paths.push_back(file.Resolve(entry.Source));
      }
    }
  }
  if (IsVolume(format))
  {
    const VolumeLayout layout = ReadHeader(file, start, format);
    if (!layout.HeaderPath.empty() && layout.HeaderPath != path)
    {
      paths.push_back(layout.HeaderPath);
    }
    for (const VolumeLayout::Part& part : layout.Parts)
    {
      if (part.Path != path)
      {
        paths.push_back(part.Path);
      }
    }
  }
  return paths;
}

} // namespace vtkmlike::io
