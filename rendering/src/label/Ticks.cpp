#include "Ticks.h"

#include "../Common.h"

#include <algorithm>
#include <cstdio>

namespace vtkmlike::rendering::internal
{
namespace
{

constexpr Float64 TickSlack = 1e-5;

int FindPower(Float64 number)
{
  return static_cast<int>(Floor(Log10(number) + 1e-9));
}

/// With a true minus sign, and a power of ten as it is printed.
std::string Typeset(Float64 value, int decimals, bool isPlain)
{
  char digits[64];
  std::snprintf(digits, sizeof(digits), isPlain ? "%.*f" : "%.*e", Clamp(decimals, 0, 20), Abs(value));
  std::string text = digits;
  std::ranges::replace(text, ',', '.');
  if (const std::size_t at = text.find('e'); at != std::string::npos)
  {
    const std::string power = std::to_string(std::stoi(text.substr(at + 1)));
    text = at == 1 && text[0] == '1' ? "10" : text.substr(0, at) + "×10";
    const char* const raised[] = { "⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹" };
    for (const char letter : power)
    {
      text += letter == '-' ? "⁻" : raised[letter - '0'];
    }
  }
  return (value < 0 ? "−" : "") + text;
}

} // namespace

std::vector<Tick> ChooseTicks(const Range& values, Float64 steps)
{
  std::vector<Tick> ticks;
  const Float64 largest = Max(Abs(values.Min), Abs(values.Max));
  const Float64 rough = values.Max / steps - values.Min / steps;
  if (!(rough > Max(largest * 1e-14, 1e-300)) || !IsFinite(10 * rough))
  {
    ticks.push_back({ 0.5, ToText(values.Center()) });
    return ticks;
  }
  const Float64 power = Exp10(Floor(Log10(rough)));
  const Float64 step =
    power * (rough <= power ? 1 : (rough <= 2 * power ? 2 : (rough <= 5 * power ? 5 : 10)));
  const Range multiples(values.Min / step, values.Max / step);
  // An exponent would shorten nothing if the labels differ only in their last digits.
  const bool isPlain = largest >= 1e-3 && (largest < 1e6 || (step < 1e3 && largest < 1e15));
  const int decimals = (isPlain ? 0 : FindPower(largest)) - FindPower(step);
  for (auto tick = static_cast<Id>(Ceil(multiples.Min - TickSlack));
       static_cast<Float64>(tick) <= multiples.Max + TickSlack; ++tick)
  {
    const auto multiple = static_cast<Float64>(tick);
    Tick made{ (multiple - multiples.Min) / multiples.Length(), "0" };
    if (tick != 0)
    {
      made.Label = Typeset(multiple * step, decimals, isPlain);
    }
    ticks.push_back(made);
  }
  return ticks;
}

std::vector<Tick> ChooseLogTicks(const Range& values)
{
  const Range powers(Log10(values.Min), Log10(values.Max));
  std::vector<Tick> ticks;
  if (powers.Length() < 1)
  {
    ticks = ChooseTicks(values, 6);
    for (Tick& tick : ticks)
    {
      tick.Place = powers.Length() > 0
        ? (Log10(Lerp(values.Min, values.Max, tick.Place)) - powers.Min) / powers.Length()
        : 0.5;
    }
    return ticks;
  }
  const int stride = static_cast<int>(Ceil(powers.Length() / 9));
  const bool isPlain = powers.Min > -4 && powers.Max < 5;
  for (int power = static_cast<int>(Floor(powers.Min / stride)) * stride; power <= powers.Max + TickSlack;
       power += stride)
  {
    for (const Float64 factor : { 1.0, 2.0, 5.0 })
    {
      const Float64 place = (power + Log10(factor) - powers.Min) / powers.Length();
      if ((factor == 1 || powers.Length() < 3) && place >= -TickSlack && place <= 1 + TickSlack)
      {
        ticks.push_back({ place, Typeset(factor * Exp10(power), isPlain ? -power : 0, isPlain) });
      }
    }
  }
  return ticks;
}

} // namespace vtkmlike::rendering::internal
