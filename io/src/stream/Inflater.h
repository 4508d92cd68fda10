#pragma once

#include "stream/Cursor.h"

#include <zlib.h>

namespace vtkmlike::io::internal
{

/// A zlib stream, or the members of a gzip file one after another.
class Inflater
{
public:
  Inflater(InputFile& file, Id offset);
  Inflater(const Inflater&) = delete;
  Inflater& operator=(const Inflater&) = delete;
  ~Inflater() { inflateEnd(&Stream); }

  [[noreturn]] void Fail(Phrases cause) const { internal::Fail(In.GetFile().NameByte(In.Tell()), cause); }

  /// Read and Discard take up to so many inflated bytes, and return how many there were.
  Id Read(Id bytes, char* to);
  Id Discard(Id bytes);

private:
  bool StartNextMember();

  Cursor In;
  z_stream Stream{};
  bool IsEnded = false;
};

inline constexpr std::string_view GzipSignature = "\x1F\x8B";

} // namespace vtkmlike::io::internal
