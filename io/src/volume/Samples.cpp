#include "Formats.h"
#include "model/Roles.h"
#include "stream/Inflater.h"
#include "volume/Header.h"

#include <algorithm>
#include <limits>

namespace vtkmlike::io::internal
{

namespace
{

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

template <typename T>
Array ScaleAs(const Array& samples, const VolumeLayout& layout)
{
  const ArrayShape shape{
    {}, cont::internal::ScalarTypeOf<T>, layout.Components, samples.GetNumberOfValues()
  };
  const Array values = TypeOf(samples) == shape.Type ? samples : NewArray(shape);
  T* const to = reinterpret_cast<T*>(WritableBytesOf(values));
  const exec::internal::AnyScalars from{ BytesOf(samples).data(), SizeOf(layout.Type), layout.Type };
  for (Id at = 0, count = shape.GetNumbers(); at < count; ++at)
  {
    to[at] = static_cast<T>(from.Get(at) * layout.Slope + layout.Intercept);
  }
  return values;
}

/// The values are floats if those hold every stored sample, and otherwise doubles.
Array ScaleSamples(const Array& samples, const VolumeLayout& layout)
{
  const bool fitsFloats = SizeOf(layout.Type) <= 2 || layout.Type == ScalarType::Float32;
  return fitsFloats ? ScaleAs<Float32>(samples, layout) : ScaleAs<Float64>(samples, layout);
}

} // namespace

cont::Field MakeVolumeField(const cont::UnknownArrayHandle& samples, const VolumeLayout& layout)
{
  cont::Field field("scalars", layout.IsInCells ? Association::Cells : Association::Points, samples);
  field.SetRole(Role::Scalars);
  field.SetRole(Role::Labels, layout.HasLabels);
  RecognizeColors(field);
  field.SetRole(Role::Vectors,
                samples.GetNumberOfComponentsFlat() == 3 && !field.HasRole(Role::Colors) &&
                  !layout.HasLabels);
  return field;
}

Piece ReadSamples(const VolumeLayout& layout, const std::string& path, Reporter& reporter)
{
  Piece piece{ .Layout = Kind::Image,
               .Source = path,
               .Box = { {}, layout.Points + (layout.IsInCells ? 1 : 0) },
               .Space = layout.AnatomicalSpace,
               .Place = layout.Place };
  Array samples = NewArray({ {}, layout.Type, layout.Components, ReduceProduct(layout.Points) });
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
  samples = layout.ComponentRun > 1 ? Interleave(samples, layout.ComponentRun) : samples;
  samples = layout.IsScaled() ? ScaleSamples(samples, layout) : samples;
  cont::Field& field = piece.AddField(MakeVolumeField(samples, layout));
  field.SetName(layout.Name.empty() ? field.GetName() : layout.Name);
  if (layout.Time)
  {
    piece.AddField({ cont::DataSet::TimeName, Association::WholeDataSet,
                     cont::make_ArrayHandle<Float64>({ *layout.Time }) });
  }
  return piece;
}

} // namespace vtkmlike::io::internal
