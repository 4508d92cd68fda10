#include "Formats.h"
#include "model/Roles.h"
#include "volume/Header.h"

#include <algorithm>
#include <limits>

#define ZLIB_CONST
#include <zlib.h>

namespace vtkmlike::io::internal
{

namespace
{

/// A zlib stream, or the members of a gzip file one after another.
class Inflater
{
public:
  Inflater(InputFile& file, Id offset)
    : In(file, { offset, file.GetSize() })
  {
    constexpr int eitherWrapper = 32;
    if (inflateInit2(&Stream, MAX_WBITS + eitherWrapper) != Z_OK)
    {
      throw std::bad_alloc();
    }
  }
  Inflater(const Inflater&) = delete;
  Inflater& operator=(const Inflater&) = delete;
  ~Inflater() { inflateEnd(&Stream); }

  [[noreturn]] void Fail(Phrases cause) const { internal::Fail(In.GetFile().NameByte(In.Tell()), cause); }

  /// Returns how many bytes there were.
  Id Read(Id bytes, char* to)
  {
    Id done = 0;
    while (done < bytes && (!IsEnded || StartNextMember()))
    {
      const std::string_view from = In.Peek();
      const Id room = std::min(bytes - done, Id{ 1 } << 30);
      Stream.next_in = reinterpret_cast<const Bytef*>(from.data());
      Stream.avail_in = static_cast<uInt>(from.size());
      Stream.next_out = reinterpret_cast<Bytef*>(to + done);
      Stream.avail_out = static_cast<uInt>(room);
      const int status = inflate(&Stream, Z_NO_FLUSH);
      In.Skip(static_cast<Id>(from.size() - Stream.avail_in));
      done += room - Stream.avail_out;
      IsEnded = status == Z_STREAM_END;
      if (status != Z_OK && !IsEnded)
      {
        Fail({ status == Z_BUF_ERROR ? "the file ends inside the compressed samples."
                                     : "the compressed samples are corrupt." });
      }
    }
    return done;
  }

  Id Discard(Id bytes)
  {
    std::string scratch(ToSize(std::min(bytes, Id{ 1 } << 16)), '\0');
    Id done = 0;
    while (const Id got = Read(std::min<Id>(bytes - done, std::ssize(scratch)), scratch.data()))
    {
      done += got;
    }
    return done;
  }

private:
  bool StartNextMember()
  {
    IsEnded = !In.Peek(2).starts_with("\x1F\x8B") || inflateReset(&Stream) != Z_OK;
    return !IsEnded;
  }

  Cursor In;
  z_stream Stream{};
  bool IsEnded = false;
};

void ReadDeflated(InputFile& file, Id offset, Id skip, const ArrayShape& shape, char* to)
{
  if (skip < 0)
  {
    file.Expect(2 * file.GetSize());
    skip =
      std::max(Inflater(file, offset).Discard(std::numeric_limits<Id>::max()) - shape.GetBytes(), Id{ 0 });
  }
  Inflater stream(file, offset);
  stream.Discard(skip);
  if (const Id got = stream.Read(shape.GetBytes(), to); got < shape.GetBytes())
  {
    stream.Fail({ shape.Label, " ends after ", got / SizeOf(shape.Type), " of ", shape.Count, " values." });
  }
  // This also reaches the checksum.
  if (stream.Discard(1) > 0)
  {
    stream.Fail({ shape.Label, " inflates past its declared size of ", shape.GetBytes(), " bytes." });
  }
}

void ReadHexadecimal(Cursor& cursor, const ArrayShape& shape, char* to)
{
  for (Id done = 0, bytes = shape.GetBytes(); done < bytes; ++done)
  {
    std::string digits;
    for (; digits.size() < 2 && cursor.SkipSpace(); cursor.Skip(1))
    {
      digits += cursor.Peek()[0];
    }
    const std::optional<char> byte = ParseHexByte(digits);
    if (!byte)
    {
      Fail(cursor.GetFile().NameLine(cursor.Tell()),
           { shape.Label, " needs ", bytes, " hexadecimal bytes, but has ", Quote(digits), " after ", done,
             " of them." });
    }
    to[done] = *byte;
  }
}

void ReadPart(const VolumeLayout& layout, InputFile& file, Id offset, const ArrayShape& shape, char* to)
{
  using Encoding = VolumeLayout::Encoding;
  Cursor cursor(file, { offset, file.GetSize() });
  switch (layout.Form)
  {
    case Encoding::Raw:
      cursor.SetBinary();
      cursor.ReadBinary(shape, shape.Count, layout.IsBigEndian, to);
      break;
    case Encoding::Text:
      cursor.ReadText(shape, shape.Count, to);
      break;
    case Encoding::Hexadecimal:
      ReadHexadecimal(cursor, shape, to);
      SwapIf(layout.IsBigEndian, SizeOf(shape.Type), to, shape.GetBytes());
      break;
    default:
      ReadDeflated(file, offset, layout.InflatedSkip, shape, to);
      return SwapIf(layout.IsBigEndian, SizeOf(shape.Type), to, shape.GetBytes());
  }
  // Both formats allow more to follow, but it is also the only sign of a wrong size or type.
  const Id left = cursor.GetBytesLeft();
  if (cursor.SkipSpace() || (layout.Form == Encoding::Raw && left > 0))
  {
    file.GetReporter().Warn(
      file.GetPath(),
      { "the ", left, " bytes after the samples are not read; are the sizes and the type right?" });
  }
}

Array Interleave(const Array& planes, Id run)
{
  const Array result = NewArrayLike(planes, planes.GetNumberOfValues());
  const Id size = SizeOf(TypeOf(planes));
  const Id components = planes.GetNumberOfComponentsFlat();
  const char* const from = BytesOf(planes).data();
  char* to = WritableBytesOf(result);
  for (Id point = 0, points = planes.GetNumberOfValues(); point < points; ++point)
  {
    const Id first = point / run * run * components + point % run;
    for (Id component = 0; component < components; ++component)
    {
      to = std::copy_n(from + (first + component * run) * size, size, to);
    }
  }
  return result;
}

} // namespace

cont::Field MakeVolumeField(const cont::UnknownArrayHandle& samples, Association association)
{
  cont::Field field("scalars", association, samples);
  field.SetRole(Role::Scalars);
  RecognizeColors(field);
  field.SetRole(Role::Vectors, samples.GetNumberOfComponentsFlat() == 3 && !field.HasRole(Role::Colors));
  return field;
}

Piece ReadSamples(const VolumeLayout& layout, const std::string& path, Reporter& reporter)
{
  Piece piece{ .Layout = Kind::Image,
               .Source = path,
               .Box = { {}, layout.Points + (layout.IsInCells ? 1 : 0) },
               .Space = layout.AnatomicalSpace,
               .Place = layout.Place };
  const Array samples = NewArray({ {}, layout.Type, layout.Components, ReduceProduct(layout.Points) });
  const ArrayShape shape = ShapeOfPart(layout, layout.Parts.size());
  Id index = 0;
  for (const VolumeLayout::Part& part : layout.Parts)
  {
    InputFile file(part.Path, reporter);
    reporter.BeginPart(index, std::ssize(layout.Parts));
    file.Expect(file.GetSize());
    ReadPart(layout, file, std::min(part.Offset, file.GetSize()), shape,
             WritableBytesOf(samples) + index++ * shape.GetBytes());
  }
  cont::Field& field = piece.AddField(
    MakeVolumeField(layout.ComponentRun > 1 ? Interleave(samples, layout.ComponentRun) : samples,
                    layout.IsInCells ? Association::Cells : Association::Points));
  field.SetName(layout.Name.empty() ? field.GetName() : layout.Name);
  if (layout.Time)
  {
    piece.AddField({ cont::DataSet::TimeName, Association::WholeDataSet,
                     cont::make_ArrayHandle<Float64>({ *layout.Time }) });
  }
  return piece;
}

} // namespace vtkmlike::io::internal
