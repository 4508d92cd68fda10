#pragma once

#include "xml/Codecs.h"
#include "xml/Document.h"
#include "xml/Payload.h"

namespace vtkmlike::io::internal
{

/// Reads the values of a document's DataArray elements, in every encoding.
class ArrayReader
{
public:
  explicit ArrayReader(const Document& document);

  static std::string LabelOf(const Element& array);
  static bool HoldsStrings(const Element& array);

  /// `count` is the number of values; without one, the data decide. `components` is checked if it is given.
  Array Read(const Element& array, std::optional<Id> count, std::optional<Id> components = {});

private:
  Array ReadText(const Element& array, ArrayShape shape, bool isCounted) const;
  Array ReadBinary(const Element& array, ArrayShape shape, bool isCounted);
  Array ReadCompressed(Payload& payload, ArrayShape shape, bool isCounted);
  Payload Open(const Element& array, const std::string& label) const;
  std::vector<Id> ReadLengths(Payload& payload, Id count) const;

  /// Allocates an array that the rest of the payload is large enough for.
  Array Claim(const Payload& payload, const ArrayShape& shape);

  const Document& Xml;
  bool IsBigEndian = false;
  ScalarType LengthType = ScalarType::UInt32;
  std::string CodecName;
  /// Null if it has no name, or an unknown one.
  const Codec* Packing;
  Id AppendedStart = 0;
  Id BytesClaimed = 0;
};

} // namespace vtkmlike::io::internal
