#include "Formats.h"
#include "OtherFormats.h"
#include "legacy/Input.h"

#include <vtkmlike/io/BOVDataSetReader.h>
#include <vtkmlike/io/FileFormats.h>
#include <vtkmlike/io/Files.h>
#include <vtkmlike/io/VTKDataSetReaderBase.h>

#include <ostream>

namespace vtkmlike::io
{

namespace internal
{

namespace
{

using Format = FileFormat::Family;

/// By the contents, since programs often put XML into a .vtk file. MetaImage and BOV have no signature.
Format Identify(InputFile& file, Id start)
{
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
  RefuseOtherFormats(file);
  const FileFormat* const named = FindFileFormat(file.GetPath());
  if (named == nullptr || (named->Of != Format::MetaImage && named->Of != Format::Bov))
  {
    cursor.Fail({ "the file begins with ", Quote(text),
                  ", so it is not legacy VTK (\"# vtk DataFile\"), VTK XML or NRRD; nor is it named .mha, "
                  ".mhd or .bov." });
  }
  return named->Of;
}

VolumeLayout ReadHeader(InputFile& file, Id start, Format format)
{
  if (format == Format::Bov)
  {
    return ReadBovHeader(file, start);
  }
  if (format != Format::Nrrd && format != Format::MetaImage)
  {
    Fail(file.GetPath(), { "is not an NRRD, MetaImage or BOV volume." });
  }
  return format == Format::Nrrd ? ReadNrrdHeader(file, start) : ReadMetaImageHeader(file, start);
}

Piece ReadAnyFormat(InputFile& file, const std::optional<PieceRange>& range)
{
  const Id start = FindStart(file);
  const Format format = Identify(file, start);
  if (format == Format::Xml || range)
  {
    return ReadXml(file, start, range);
  }
  return format == Format::Legacy
    ? ReadLegacy(file, start)
    : ReadSamples(ReadHeader(file, start, format), file.GetPath(), file.GetReporter());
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

VolumeLayout ReadVolumeLayout(const std::string& path)
{
  Reporter reporter;
  InputFile file(path, reporter);
  const Id start = FindStart(file);
  return ReadHeader(file, start, Identify(file, start));
}

} // namespace internal

cont::DataSet ReadDataSet(const std::string& path, const ReadOptions& options)
{
  return internal::Read(path, std::nullopt, options);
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
  Reporter reporter;
  InputFile file(path, reporter);
  const Id start = FindStart(file);
  const Format format = Identify(file, start);
  std::vector<std::string> paths{ path };
  if (format == Format::Xml && IsXmlIndex(file, start))
  {
    for (const IndexEntry& entry : ReadXmlIndex(file, start))
    {
      paths.insert(paths.end(), entry.Source.empty() ? 0 : 1, file.Resolve(entry.Source));
    }
  }
  if (format != Format::Xml && format != Format::Legacy)
  {
    for (const VolumeLayout::Part& part : ReadHeader(file, start, format).Parts)
    {
      paths.insert(paths.end(), part.Path == path ? 0 : 1, part.Path);
    }
  }
  return paths;
}

} // namespace vtkmlike::io
