// Lines of UTF-8 text, in the font that is built into the library.
#pragma once

#include <vtkmlike/Types.h>
#include <vtkmlike/cont/internal/FunctionRef.h>

#include <string>

namespace vtkmlike::rendering::internal
{

/// The height of a capital letter, as a share of the font's size.
inline constexpr Float64 CapitalHeight = 0.73;

/// The text's width, in units of the font's size.
Float64 MeasureText(const std::string& text);

/// Whether the font has all its letters. Others are drawn as boxes.
bool CanDrawText(const std::string& text);

/// Calls `cover(pixel, share)` for the pixels of a canvas of `size` that the letters touch. The baseline
/// starts at `start`, and `along` runs along it and is as long as the font's size.
void TraceText(const std::string& text,
               const Vec2f_64& start,
               const Vec2f_64& along,
               const Id2& size,
               cont::internal::FunctionRef<const Id2&, Float32> cover);

} // namespace vtkmlike::rendering::internal
