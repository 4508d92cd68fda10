#pragma once

#include "stream/Cursor.h"

namespace vtkmlike::io::internal
{

/// The bytes of a binary array in an XML file, which are raw or in base64.
class Payload
{
public:
  /// There is at least one span, and only one if it is raw. `label` names the array in errors.
  Payload(InputFile& file, const std::vector<Span>& spans, bool isBase64, const std::string& label);

  /// An upper bound on the bytes that are left.
  Id GetRoom() const;

  /// Reads whole numbers of an array, of which there are `count`, and returns how many there were.
  Id Read(ScalarType type, Id count, bool isBigEndian, char* to);

  [[noreturn]] void Fail(Phrases cause) const;

private:
  Id Decode(Id bytes, char* to);

  /// Decodes one group of four characters, wherever they are, into Held.
  bool DecodeGroup();

  std::vector<Span> Spans;
  std::size_t Current = 0;
  Cursor In;
  bool IsBase64;
  std::string Label;
  std::string Held;
};

std::string EncodeBase64(std::string_view bytes);

} // namespace vtkmlike::io::internal
