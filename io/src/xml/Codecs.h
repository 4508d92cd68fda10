// The compressors of XML files. Each works on one block of an array at a time.
#pragma once

#include "stream/Text.h"

#include <vtkmlike/io/WriteDataSet.h>

namespace vtkmlike::io::internal
{

struct Codec
{
  /// As the root's attribute `compressor` gives it.
  const char* Name;
  /// No block grows by more when it is unpacked.
  Id Inflation;
  std::string (*Pack)(std::string_view block);
  /// Fills `size` bytes. Returns what is wrong with the block, or null.
  const char* (*Unpack)(std::string_view block, char* to, Id size);
};

const Codec& CodecOf(Compressor compressor);

/// Null if there is none of that name.
const Codec* FindCodec(std::string_view name);

} // namespace vtkmlike::io::internal
