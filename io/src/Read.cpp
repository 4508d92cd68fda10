#include "Formats.h"
#include "OtherFormats.h"
#include "stream/Cursor.h"

#include <vtkmlike/io/FileFormats.h>
#include <vtkmlike/io/Files.h>

namespace vtkmlike::io
{

namespace internal
{

namespace
{

using Format = FileFormat::Family;

/// By the contents, since programs often put XML into a .vtk file. MetaImage alone has no signature.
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
  if (const FileFormat* const named = FindFileFormat(file.GetPath());
      named == nullptr || named->Of != Format::MetaImage)
  {
    cursor.Fail(
      { "the file begins with ", Quote(text),
        ", so it is not legacy VTK (\"# vtk DataFile\"), VTK XML or NRRD; nor is it named .mha or .mhd." });
  }
  return Format::MetaImage;
}

VolumeLayout ReadHeader(InputFile& file, Id start, Format format)
{
  if (format != Format::Nrrd && format != Format::MetaImage)
  {
    Fail(file.GetPath(), { "is not an NRRD or MetaImage volume." });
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
                   const ReadOptions& options)
try
{
  Reporter reporter(options.OnWarning, options.OnProgress);
  InputFile file(path, reporter);
  cont::DataSet data = ToDataSet(ReadAnyFormat(file, range), reporter);
  reporter.Finish();
  return data;
}
catch (const cont::ErrorBadAllocation& error)
{
  Fail(path, { "there is not enough memory to read it. ", error.GetMessage() });
}
catch (const std::bad_alloc&)
{
  Fail(path, { "there is not enough memory to read it." });
}

} // namespace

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

cont::DataSet ReadPieces(const std::string& path, Id begin, Id end, const ReadOptions& options)
{
  return Read(path, PieceRange{ begin, end }, options);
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
  if (format == Format::Nrrd || format == Format::MetaImage)
  {
    for (const VolumeLayout::Part& part : ReadHeader(file, start, format).Parts)
    {
      paths.insert(paths.end(), part.Path == path ? 0 : 1, part.Path);
    }
  }
  return paths;
}

} // namespace vtkmlike::io
