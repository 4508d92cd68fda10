#include "xml/Codecs.h"

#include "Limits.h"

#include <algorithm>

#include <lz4.h>
#include <lzma.h>
#include <zlib.h>

namespace vtkmlike::io::internal
{

namespace
{

constexpr const char* ShortBlock = "inflates to less than its declared size";
constexpr const char* LongBlock = "inflates past its declared size";
constexpr const char* CorruptBlock = "is corrupt";

/// Given room for the worst case, a compressor fails only for want of memory.
std::string KeepPacked(bool isPacked, const std::string& room, std::size_t length)
{
  if (!isPacked)
  {
    throw std::bad_alloc();
  }
  return room.substr(0, length);
}

std::string PackZlib(std::string_view block)
{
  uLongf length = compressBound(block.size());
  std::string room(length, '\0');
  // On fields of reals, higher levels take several times as long and gain little.
  const int status = compress2(reinterpret_cast<Bytef*>(room.data()), &length,
                               reinterpret_cast<const Bytef*>(block.data()), block.size(), Z_BEST_SPEED);
  return KeepPacked(status == Z_OK, room, length);
}

const char* UnpackZlib(std::string_view block, char* to, Id size)
{
  auto length = static_cast<uLongf>(size);
  switch (uncompress(reinterpret_cast<Bytef*>(to), &length, reinterpret_cast<const Bytef*>(block.data()),
                     block.size()))
  {
    case Z_OK:
      return static_cast<Id>(length) == size ? nullptr : ShortBlock;
    case Z_BUF_ERROR:
      return LongBlock;
    default:
      return CorruptBlock;
  }
}

std::string PackLz4(std::string_view block)
{
  const auto size = static_cast<int>(block.size());
  std::string room(ToSize(LZ4_compressBound(size)), '\0');
  const int length = LZ4_compress_default(block.data(), room.data(), size, static_cast<int>(room.size()));
  return KeepPacked(length > 0, room, ToSize(length));
}

const char* UnpackLz4(std::string_view block, char* to, Id size)
{
  if (std::max<Id>(std::ssize(block), size) > LZ4_MAX_INPUT_SIZE)
  {
    return "is larger than LZ4 allows";
  }
  const int length =
    LZ4_decompress_safe(block.data(), to, static_cast<int>(block.size()), static_cast<int>(size));
  if (length < 0)
  {
    return "is corrupt, or inflates past its declared size";
  }
  return length == size ? nullptr : ShortBlock;
}

std::string PackLzma(std::string_view block)
{
  std::string room(lzma_stream_buffer_bound(block.size()), '\0');
  std::size_t length = 0;
  // The dictionary of the lowest level already spans a whole block.
  const lzma_ret status =
    lzma_easy_buffer_encode(0, LZMA_CHECK_CRC32, nullptr, reinterpret_cast<const UInt8*>(block.data()),
                            block.size(), reinterpret_cast<UInt8*>(room.data()), &length, room.size());
  return KeepPacked(status == LZMA_OK, room, length);
}

const char* UnpackLzma(std::string_view block, char* to, Id size)
{
  std::uint64_t memory = limits::LzmaBytes;
  std::size_t used = 0;
  std::size_t length = 0;
  switch (lzma_stream_buffer_decode(&memory, 0, nullptr, reinterpret_cast<const UInt8*>(block.data()), &used,
                                    block.size(), reinterpret_cast<UInt8*>(to), &length, ToSize(size)))
  {
    case LZMA_OK:
      return length == ToSize(size) ? nullptr : ShortBlock;
    case LZMA_BUF_ERROR:
      return LongBlock;
    case LZMA_MEMLIMIT_ERROR:
      return "needs a larger dictionary than the limit of 64 MiB";
    case LZMA_MEM_ERROR:
      return "needs more memory for its dictionary than there is";
    default:
      return CorruptBlock;
  }
}

/// In the order of Compressor.
constexpr Codec Codecs[] = { { "vtkZLibDataCompressor", limits::Inflation, PackZlib, UnpackZlib },
                             { "vtkLZ4DataCompressor", limits::Lz4Inflation, PackLz4, UnpackLz4 },
                             { "vtkLZMADataCompressor", limits::LzmaInflation, PackLzma, UnpackLzma } };

} // namespace

const Codec& CodecOf(Compressor compressor)
{
  return Codecs[static_cast<int>(compressor)];
}

const Codec* FindCodec(std::string_view name)
{
  const Codec* const found =
    std::find_if(Codecs, std::end(Codecs), [&](const Codec& codec) { return Matches(name, codec.Name); });
  return found != std::end(Codecs) ? found : nullptr;
}

} // namespace vtkmlike::io::internal
