#include "Font.h"

#include <vtkmlike/VectorAnalysis.h>
#include <vtkmlike/cont/ErrorExecution.h>

#include <ft2build.h>
#include FT_FREETYPE_H

#include <mutex>
#include <vector>

// The font's file, so that the library needs none at run time and all machines draw the same letters.
asm(".pushsection .rodata\n"
    "vtkmlikeFontStart: .incbin \"" VTKMLIKE_FONT "\"\n"
    "vtkmlikeFontEnd:\n"
    ".popsection");
extern "C" __attribute__((visibility("hidden"))) const FT_Byte vtkmlikeFontStart[], vtkmlikeFontEnd[];

namespace vtkmlike::rendering::internal
{
namespace
{

/// Letters are loaded at this size in pixels, and scaled from there.
constexpr Float64 LoadedSize = 64;

void CheckFreeType(FT_Error error)
{
  if (error != 0)
  {
    throw cont::ErrorExecution("FreeType failed with error " + std::to_string(error) + ".");
  }
}

/// The one face, for as long as this thread may use it.
class LockedFace
{
public:
  FT_Face operator->() const { return Face; }
  operator FT_Face() const { return Face; }

private:
  static FT_Face Open()
  {
    static FT_Library library = nullptr;
    FT_Face face = nullptr;
    CheckFreeType(FT_Init_FreeType(&library));
    CheckFreeType(
      FT_New_Memory_Face(library, vtkmlikeFontStart, vtkmlikeFontEnd - vtkmlikeFontStart, 0, &face));
    CheckFreeType(FT_Set_Pixel_Sizes(face, 0, static_cast<FT_UInt>(LoadedSize)));
    return face;
  }
  static FT_Face Get()
  {
    static FT_Face face = Open();
    return face;
  }

  static inline std::mutex Turn;
  std::scoped_lock<std::mutex> Lock{ Turn };
  FT_Face Face = Get();
};

/// A byte that belongs to no letter gives 0, which no font has; a control character gives a space.
std::vector<FT_ULong> DecodeLetters(const std::string& text)
{
  std::vector<FT_ULong> letters;
  for (std::size_t at = 0; at < text.size();)
  {
    const auto first = static_cast<unsigned char>(text[at++]);
    int more = first >= 0xF0 ? 3 : (first >= 0xE0 ? 2 : (first >= 0xC0 ? 1 : 0));
    FT_ULong letter = first < 0x80 ? Max<FT_ULong>(first, ' ') : (more > 0 ? first & (0x3FU >> more) : 0);
    for (; more > 0 && at < text.size() && (text[at] & 0xC0) == 0x80; --more)
    {
      letter = letter << 6 | (static_cast<unsigned char>(text[at++]) & 0x3FU);
    }
    letters.push_back(more == 0 ? letter : 0);
  }
  return letters;
}

/// Calls `use(glyph, offset)` with each letter and where it starts. Returns where they end.
Float64 LayOutText(FT_Face face, const std::string& text, cont::internal::FunctionRef<FT_UInt, Float64> use)
{
  Float64 offset = 0;
  FT_UInt last = 0;
  for (const FT_ULong letter : DecodeLetters(text))
  {
    const FT_UInt glyph = FT_Get_Char_Index(face, letter);
    FT_Vector kerning{};
    CheckFreeType(FT_Get_Kerning(face, last, glyph, FT_KERNING_UNSCALED, &kerning));
    offset += static_cast<Float64>(kerning.x) / face->units_per_EM;
    use(glyph, offset);
    CheckFreeType(FT_Load_Glyph(face, glyph, FT_LOAD_NO_SCALE | FT_LOAD_IGNORE_TRANSFORM));
    offset += static_cast<Float64>(face->glyph->metrics.horiAdvance) / face->units_per_EM;
    last = glyph;
  }
  return offset;
}

} // namespace

Float64 MeasureText(const std::string& text)
{
  return LayOutText(LockedFace(), text, [](FT_UInt, Float64) {});
}

bool CanDrawText(const std::string& text)
{
  bool hasAll = true;
  LayOutText(LockedFace(), text, [&](FT_UInt glyph, Float64) { hasAll = hasAll && glyph != 0; });
  return hasAll;
}

void TraceText(const std::string& text,
               const Vec2f_64& start,
               const Vec2f_64& along,
               const Id2& size,
               cont::internal::FunctionRef<const Id2&, Float32> cover)
{
  const LockedFace face;
  const Float64 reach = 3 * Magnitude(along);
  const auto trace = [&](FT_UInt glyph, Float64 offset)
  {
    const Vec2f_64 pen = start + offset * along;
    if (!(pen[0] > -reach && pen[1] > -reach && pen[0] < static_cast<Float64>(size[0]) + reach &&
          pen[1] < static_cast<Float64>(size[1]) + reach))
    {
      return;
    }
    const Vec<FT_Fixed, 2> turn = Round(along * (65536 / LoadedSize));
    const Vec<FT_Pos, 2> rest = Round((pen - Floor(pen)) * 64.0);
    FT_Matrix matrix{ turn[0], -turn[1], turn[1], turn[0] };
    FT_Vector shift{ rest[0], rest[1] };
    FT_Set_Transform(face, &matrix, &shift);
    CheckFreeType(FT_Load_Glyph(face, glyph, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP | FT_LOAD_RENDER));
    const FT_Bitmap& bitmap = face->glyph->bitmap;
    const Id2 corner = Id2(Floor(pen)) + Id2(face->glyph->bitmap_left, face->glyph->bitmap_top - 1);
    for (Id row = 0; row < bitmap.rows; ++row)
    {
      for (Id column = 0; column < bitmap.width; ++column)
      {
        cover(corner + Id2(column, -row),
              static_cast<Float32>(bitmap.buffer[row * bitmap.pitch + column]) / 255);
      }
    }
  };
  LayOutText(face, text, trace);
}

} // namespace vtkmlike::rendering::internal
