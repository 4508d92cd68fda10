#include "Annotations.h"

#include "../Text.h"

#include <vtkmlike/VectorAnalysis.h>

namespace vtkmlike::cli::render
{
namespace
{

// In units.
constexpr Float64 BarWidth = 36;
constexpr Float64 BarHeight = 680;
constexpr Float64 TickLength = 9;
constexpr Float64 LabelGap = 20;
constexpr Float64 LabelHeight = 24;
constexpr Float64 TitleHeight = 28;
/// From the right edge to the middle of the title, and to the end of the labels.
constexpr Float64 TitleInset = 56;
constexpr Float64 LabelInset = 100;
constexpr Float64 Rule = 2;

/// `value`, which is a multiple of `step`, with the digits that tell it from its neighbours.
std::string FormatTick(Float64 value, Float64 step, Float64 largest)
{
  if (value == 0)
  {
    return "0";
  }
  const auto findPower = [](Float64 number) { return static_cast<int>(Floor(Log10(number) + 1e-9)); };
  const bool isPlain = largest >= 1e-3 && largest < 1e6;
  char text[64];
  std::snprintf(text, sizeof(text), isPlain ? "%.*f" : "%.*e",
                Max((isPlain ? 0 : findPower(largest)) - findPower(step), 0), value);
  return text;
}

} // namespace

Legend::Legend(const std::vector<Color>& palette, const Range& values, const std::string& title, Float64 unit)
  : Palette(palette)
  , Title(title)
  , Unit(unit)
{
  const Float64 largest = Max(Abs(values.Min), Abs(values.Max));
  const Float64 rough = values.Max / 8 - values.Min / 8;
  if (rough <= Max(largest * 1e-14, 1e-300))
  {
    Ticks.push_back({ 0.5, Lettering(ToText(values.Center())) });
    return;
  }
  const Float64 power = Exp10(Floor(Log10(rough)));
  const Float64 step =
    power * (rough <= power ? 1 : (rough <= 2 * power ? 2 : (rough <= 5 * power ? 5 : 10)));
  const Range steps(values.Min / step, values.Max / step);
  constexpr Float64 slack = 1e-5;
  for (auto tick = static_cast<Id>(Ceil(steps.Min - slack)); static_cast<Float64>(tick) <= steps.Max + slack;
       ++tick)
  {
    const auto multiple = static_cast<Float64>(tick);
    Ticks.push_back(
      { (multiple - steps.Min) / steps.Length(), Lettering(FormatTick(multiple * step, step, largest)) });
  }
}

Float64 Legend::GetWidth() const
{
  Float64 widest = 0;
  for (const Tick& tick : Ticks)
  {
    widest = Max(widest, tick.Label.GetWidth());
  }
  return Unit * (BarWidth + LabelGap + widest * LabelHeight + LabelInset);
}

void Legend::Draw(Image& image, const Color& ink) const
{
  const Vec2f_64 size = image.Size;
  const Float64 left = Max(Round(size[0] - GetWidth()), 0.0);
  const Float64 right = left + Ceil(BarWidth * Unit);
  const Float64 top = Round((size[1] - BarHeight * Unit) / 2);
  const Float64 bottom = size[1] - top;
  for (auto y = static_cast<Id>(top); y < static_cast<Id>(bottom); ++y)
  {
    const Float64 place = (bottom - static_cast<Float64>(y) - 0.5) / (bottom - top);
    const auto row = image.Pixels.begin() + y * image.Size[0];
    std::fill(row + static_cast<Id>(left), row + static_cast<Id>(right),
              Palette[static_cast<std::size_t>(place * static_cast<Float64>(Palette.size()))]);
  }
  DrawStroke(image, { { left, top }, { right, top }, { right, bottom }, { left, bottom }, { left, top } },
             Rule * Unit, ink);

  for (const Tick& tick : Ticks)
  {
    const Float64 y = Lerp(bottom, top, tick.Place);
    DrawStroke(image, { { right, y }, { right + TickLength * Unit, y } }, Rule * Unit, ink);
    tick.Label.Draw(image, { right + Unit * (LabelGap + LabelHeight * tick.Label.GetWidth() / 2), y },
                    LabelHeight * Unit, ink);
  }
  const Float64 height = Min(TitleHeight * Unit, 0.94 * size[1] / Max(Title.GetWidth(), 1.0));
  Title.Draw(image, { size[0] - TitleInset * Unit, size[1] / 2 }, height, ink, { 0, -1 });
}

void DrawAxes(Image& image, const Camera& camera, const Color& ink, Float64 unit)
{
  const Vec2f_64 origin(AxesWidth / 2 * unit, static_cast<Float64>(image.Size[1]) - AxesWidth / 2 * unit);
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    Vec3f_64 direction(0);
    direction[axis] = 1;
    const Vec3f_64 turned = camera.Turn(direction);
    const Vec2f_64 seen(turned[0], turned[1]);
    // One that points nearly at the eye would put its letter on the others.
    if (Magnitude(seen) < 0.25)
    {
      continue;
    }
    const Vec2f_64 tip = origin + 60 * unit * seen;
    const Vec2f_64 along = Normal(seen) * unit;
    const Vec2f_64 side(along[1], -along[0]);
    DrawStroke(image, { origin, tip, tip - 10.0 * along + 4.0 * side, tip, tip - 10.0 * along - 4.0 * side },
               1.2 * Rule * unit, ink);
    Lettering(std::string(1, "xyz"[axis]))
      .Draw(image, tip + 22.0 * along - Vec2f_64(0, 4 * unit), LabelHeight * unit, ink);
  }
}

} // namespace vtkmlike::cli::render
