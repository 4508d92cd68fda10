#include "xml/ArrayReader.h"

#include "xml/Names.h"

#include <algorithm>

namespace vtkmlike::io::internal
{

namespace
{

/// The position of the attribute's value among the choices. The first is the default.
int Choose(const Document& xml,
           const Element& element,
           const char* attribute,
           std::initializer_list<std::string_view> choices)
{
  const std::string_view value = Trim(element.Attribute(attribute).value_or(""));
  const int choice = value.empty() ? 0 : Find(value, choices);
  if (choice < 0)
  {
    xml.Fail(element, { "the ", attribute, " ", Quote(value), " is not supported." });
  }
  return choice;
}

Id CountNumbers(InputFile& file, const std::vector<Span>& spans)
{
  Id numbers = 0;
  for (const Span& span : spans)
  {
    for (Cursor cursor(file, span); !cursor.Number().empty();)
    {
      ++numbers;
    }
  }
  return numbers;
}

/// The blocks of a compressed array. All but the last inflate to `Size` bytes.
struct Blocks
{
  Id Size;
  Id Total;
  /// Where each starts among the compressed bytes, and where the last ends.
  std::vector<Id> Starts;

  Id Count() const { return static_cast<Id>(Starts.size()) - 1; }
  Id StartOf(Id block) const { return Starts[ToSize(block)]; }
};

void InflateBlocks(Payload& payload, const Codec& codec, const Blocks& blocks, char* to)
{
  // A batch is enough work for all threads, and little memory beside the array.
  const Id perBatch = std::clamp((Id{ 8 } << 20) / blocks.Size, Id{ 1 }, Id{ 4096 });
  for (Id first = 0; first < blocks.Count(); first += perBatch)
  {
    const Id count = std::min(perBatch, blocks.Count() - first);
    const Id bytes = blocks.StartOf(first + count) - blocks.StartOf(first);
    const cont::ArrayHandle<char> batch;
    char* const from = Allocate(batch, bytes);
    if (payload.Read(ScalarType::UInt8, bytes, false, from) < bytes)
    {
      payload.Fail({ "ends inside its compressed data." });
    }
    std::vector<const char*> faults(ToSize(count));
    RunInParallel("Inflating an array", count,
                  [&](Id index)
                  {
                    const Id block = first + index;
                    const std::string_view packed(from + blocks.StartOf(block) - blocks.StartOf(first),
                                                  ToSize(blocks.StartOf(block + 1) - blocks.StartOf(block)));
                    faults[ToSize(index)] =
                      codec.Unpack(packed, to + block * blocks.Size,
                                   std::min(blocks.Size, blocks.Total - block * blocks.Size));
                  });
    for (Id index = 0; index < count; ++index)
    {
      if (const char* const fault = faults[ToSize(index)])
      {
        payload.Fail({ "cannot be read: compressed block ", first + index + 1, " of ", blocks.Count(), " ",
                       fault, "." });
      }
    }
  }
}

} // namespace

ArrayReader::ArrayReader(const Document& document)
  : Xml(document)
  , IsBigEndian(Choose(Xml, Xml.GetRoot(), "byte_order", { "LittleEndian", "BigEndian" }) == 1)
  , LengthType(Choose(Xml, Xml.GetRoot(), "header_type", { "UInt32|Int32", "UInt64|Int64" }) == 1
                 ? ScalarType::UInt64
                 : ScalarType::UInt32)
  , CodecName(Trim(Xml.GetRoot().Attribute("compressor").value_or("")))
  , Packing(FindCodec(CodecName))
{
  if (const Element* const appended = Xml.GetAppended())
  {
    Cursor cursor(Xml.GetFile(), appended->Text[0]);
    AppendedStart = cursor.SkipSpace() && cursor.Peek()[0] == '_' ? cursor.Tell() + 1 : 0;
  }
}

std::string ArrayReader::LabelOf(const Element& array)
{
  const auto name = array.Attribute("Name");
  return name ? "array " + Quote(*name) : "the unnamed array";
}

bool ArrayReader::HoldsStrings(const Element& array)
{
  return IsAmong(Trim(array.Attribute("type").value_or("")), "String|UnicodeString|Variant");
}

Array ArrayReader::Read(const Element& array, std::optional<Id> count, std::optional<Id> components)
{
  const std::string_view type = Xml.GetText(array, "type");
  const int scalar = Find(
    type,
    { "Int8", "UInt8|Bit", "Int16", "UInt16", "Int32", "UInt32", "Int64", "UInt64", "Float32", "Float64" });
  if (scalar < 0)
  {
    Xml.Fail(array, { LabelOf(array), " needs a type of numbers, not ", Quote(type), "." });
  }
  const ArrayShape shape{ LabelOf(array), static_cast<ScalarType>(scalar),
                          Xml.GetInteger(array, "NumberOfComponents", components.value_or(1), 1,
                                         limits::Components),
                          count.value_or(0) };
  if (count == 0)
  {
    return NewArray({ {}, shape.Type, components.value_or(shape.Components), 0 });
  }
  if (components && shape.Components != *components)
  {
    Xml.Fail(array, { shape.Label, " has ", shape.Components, " components, but needs ", *components, "." });
  }
  if (Choose(Xml, array, "format", { "ascii", "binary|appended" }) == 0 && !array.Attribute("offset"))
  {
    return ReadText(array, shape, count.has_value());
  }
  if (!Matches(type, "Bit"))
  {
    return ReadBinary(array, shape, count.has_value());
  }
  const ArrayShape bits{ shape.Label, shape.Type, shape.Components,
                         count ? *count : Xml.GetInteger(array, "NumberOfTuples") };
  return UnpackBits(ReadBinary(array, { bits.Label, bits.Type, 1, (bits.GetNumbers() + 7) / 8 }, true), bits);
}

Array ArrayReader::ReadText(const Element& array, ArrayShape shape, bool isCounted) const
{
  InputFile& file = Xml.GetFile();
  shape.Count =
    isCounted ? shape.Count : (CountNumbers(file, array.Text) + shape.Components - 1) / shape.Components;
  const Id count = shape.GetNumbers();
  const Id room = array.Text.empty() ? 0 : RoomInText(array.Text.back().End - array.Text.front().Begin);
  Cursor(file, { array.Offset, array.Offset }).RequireRoom(shape, count, room);

  const Array values = NewArray(shape);
  char* const to = WritableBytesOf(values);
  Id done = 0;
  for (const Span& span : array.Text)
  {
    Cursor cursor(file, span);
    done += cursor.ReadNumbers(shape, count - done, to + done * SizeOf(shape.Type));
    if (!cursor.PeekWord().empty())
    {
      cursor.Fail(
        { shape.Label, " has more than its ", count, " values; is a count or NumberOfComponents wrong?" });
    }
    cursor.RequireAll(shape, count, &span == &array.Text.back() ? done : count);
  }
  return values;
}

Payload ArrayReader::Open(const Element& array, const std::string& label) const
{
  InputFile& file = Xml.GetFile();
  if (Matches(Trim(array.Attribute("format").value_or("")), "binary") &&
      !(array.Text.empty() && array.Attribute("offset")))
  {
    return { file, array.Text.empty() ? std::vector<Span>{ { array.Offset, array.Offset } } : array.Text,
             true, label };
  }
  if (AppendedStart == 0)
  {
    Xml.Fail(array, { label, " is appended, but the file has no AppendedData that begin with \"_\"." });
  }
  const Id offset = Xml.GetInteger(array, "offset", {}, 0, Id{ 1 } << 62);
  if (offset > file.GetSize() - AppendedStart)
  {
    Xml.Fail(array,
             { label, " begins at offset ", offset, ", but the appended data end after ",
               file.GetSize() - AppendedStart, " bytes." });
  }
  const bool isBase64 = Choose(Xml, *Xml.GetAppended(), "encoding", { "base64", "raw" }) == 0;
  return { file, { { AppendedStart + offset, file.GetSize() } }, isBase64, label };
}

std::vector<Id> ArrayReader::ReadLengths(Payload& payload, Id count) const
{
  const Array lengths =
    NewArray({ {}, LengthType, 1, std::min(count, payload.GetRoom() / SizeOf(LengthType)) });
  if (payload.Read(LengthType, lengths.GetNumberOfValues(), IsBigEndian, WritableBytesOf(lengths)) < count)
  {
    payload.Fail({ "ends inside the lengths before its data." });
  }
  const cont::ArrayHandle<Id> ids = ToIds(lengths).AsWide();
  const Id* const first = DataOf(ids);
  if (std::any_of(first, first + count, [](Id length) { return length < 0 || length > Id{ 1 } << 60; }))
  {
    payload.Fail({ "has an impossible length; is header_type or byte_order wrong?" });
  }
  return { first, first + count };
}

Array ArrayReader::Claim(const Payload& payload, const ArrayShape& shape)
{
  // Arrays can share their bytes by having one offset, so a check of each alone is not enough.
  BytesClaimed += shape.GetBytes();
  const Id inflation = std::max(limits::Inflation, Packing != nullptr ? Packing->Inflation : 0);
  if (BytesClaimed / inflation > Xml.GetFile().GetSize())
  {
    payload.Fail({ "takes the arrays past the limit of ", inflation, " times the file's size." });
  }
  return NewArray(shape);
}

Array ArrayReader::ReadBinary(const Element& array, ArrayShape shape, bool isCounted)
{
  if (!CodecName.empty() && Packing == nullptr)
  {
    Xml.Fail(Xml.GetRoot(),
             { "the compressor ", Quote(CodecName),
               " is not supported; save the file with zlib, LZ4, LZMA or none." });
  }
  Payload payload = Open(array, shape.Label);
  if (Packing != nullptr)
  {
    return ReadCompressed(payload, shape, isCounted);
  }

  const Id size = SizeOf(shape.Type);
  const Id length = ReadLengths(payload, 1)[0];
  shape.Count = isCounted ? shape.Count : length / size / shape.Components;
  const auto requireAll = [&](Id found)
  {
    if (found < shape.GetNumbers())
    {
      payload.Fail({ "ends after ", found, " of ", shape.GetNumbers(), " values." });
    }
  };
  requireAll(std::min(length, payload.GetRoom()) / size);
  const Array values = Claim(payload, shape);
  requireAll(payload.Read(shape.Type, shape.GetNumbers(), IsBigEndian, WritableBytesOf(values)));
  // Solvers that write their own files often get this length wrong, and VTK does not mind.
  if (length > shape.GetBytes() + SizeOf(LengthType))
  {
    Xml.GetFile().GetReporter().Warn(Xml.GetFile().GetPath(),
                                     { shape.Label, " declares ", length, " bytes, of which only the ",
                                       shape.GetBytes(), " that it needs are read." });
  }
  return values;
}

Array ArrayReader::ReadCompressed(Payload& payload, ArrayShape shape, bool isCounted)
{
  const std::vector<Id> head = ReadLengths(payload, 3);
  const Id count = head[0];
  // A full last block is given the size 0.
  const Id last = head[2] > 0 ? head[2] : head[1];
  Blocks blocks{ count == 1 ? last : head[1], 0, ReadLengths(payload, count) };
  blocks.Starts.push_back(0);
  Id packed = 0;
  for (Id& start : blocks.Starts)
  {
    packed += std::exchange(start, packed);
    if (packed > payload.GetRoom())
    {
      payload.Fail({ "ends inside its compressed data." });
    }
  }
  const Float64 total = count > 0
    ? static_cast<Float64>(count - 1) * static_cast<Float64>(blocks.Size) + static_cast<Float64>(last)
    : 0;
  if (total > static_cast<Float64>(packed * Packing->Inflation) || last > blocks.Size)
  {
    payload.Fail({ "declares ", total, " bytes in blocks of ", blocks.Size, ", which ", packed,
                   " compressed bytes cannot hold." });
  }
  blocks.Total = static_cast<Id>(total);
  shape.Count = isCounted ? shape.Count : blocks.Total / SizeOf(shape.Type) / shape.Components;
  if (blocks.Total != shape.GetBytes())
  {
    payload.Fail({ "declares ", blocks.Total, " bytes, but its ", shape.GetNumbers(), " values take ",
                   shape.GetBytes(), "." });
  }

  const Array values = Claim(payload, shape);
  if (blocks.Total > 0)
  {
    InflateBlocks(payload, *Packing, blocks, WritableBytesOf(values));
    SwapIf(IsBigEndian, SizeOf(shape.Type), WritableBytesOf(values), blocks.Total);
  }
  return values;
}

} // namespace vtkmlike::io::internal
