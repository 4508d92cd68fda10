#include "stream/Inflater.h"

#include <algorithm>

namespace vtkmlike::io::internal
{

Inflater::Inflater(InputFile& file, Id offset)
  : In(file, { offset, file.GetSize() })
{
  constexpr int eitherWrapper = 32;
  if (inflateInit2(&Stream, MAX_WBITS + eitherWrapper) != Z_OK)
  {
    throw std::bad_alloc();
  }
}

Id Inflater::Read(Id bytes, char* to)
{
  Id done = 0;
  while (done < bytes && (!IsEnded || StartNextMember()))
  {
    const std::string_view from = In.Peek();
    const Id room = std::min(bytes - done, Id{ 1 } << 30);
    // zlib only reads the input.
    Stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(from.data()));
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

Id Inflater::Discard(Id bytes)
{
  std::string scratch(ToSize(std::min(bytes, Id{ 1 } << 16)), '\0');
  Id done = 0;
  while (const Id got = Read(std::min<Id>(bytes - done, std::ssize(scratch)), scratch.data()))
  {
    done += got;
  }
  return done;
}

bool Inflater::StartNextMember()
{
  IsEnded = !In.Peek(2).starts_with(GzipSignature) || inflateReset(&Stream) != Z_OK;
  return !IsEnded;
}

} // namespace vtkmlike::io::internal
