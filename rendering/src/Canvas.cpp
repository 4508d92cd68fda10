#include "Scope.h"
#include "color/Palette.h"
#include "draw/Finish.h"
#include "label/Overlay.h"

namespace vtkmlike::rendering
{

void Canvas::ResizeBuffers(Id width, Id height)
{
  if (Min(width, height) < 1 || Max(width, height) > MaxSide)
  {
    throw cont::ErrorBadValue("A picture of " + std::to_string(width) + " x " + std::to_string(height) +
                              " pixels was asked for; each side must be from 1 to " +
                              std::to_string(MaxSide) + ".");
  }
  Shared->Size = { width, height };
  Clear();
}

void Canvas::SetSamplesPerPixel(IdComponent samples)
{
  internal::Require(samples == 1 || samples == 4 || samples == 9 || samples == 16,
                    "The number of samples a pixel", samples, "1, 4, 9 or 16");
  Shared->Samples = samples;
}

void Canvas::Clear() const
{
  // Without memory, they only remember their value until a device uses them.
  Shared->Colors.ReleaseResources();
  Shared->Depths.ReleaseResources();
  Shared->Colors.AllocateAndFill(ReduceProduct(Shared->Size), Vec4f_32(0));
  Shared->Depths.AllocateAndFill(ReduceProduct(Shared->Size), 1.001F);
}

void Canvas::BlendBackground(Device device) const
{
  const internal::Scope scope(device, "Canvas::BlendBackground");
  internal::PutBackgroundBehind(*this);
}

void Canvas::AddLine(
  Device device, const Vec2f_64& from, const Vec2f_64& to, Float32 width, const Color& color) const
{
  const internal::Scope scope(device, "Canvas::AddLine");
  internal::RequireLineWidth(width);
  internal::Overlay overlay(Shared->Size);
  overlay.Stroke({ internal::ToPixels(from, Shared->Size), internal::ToPixels(to, Shared->Size) }, width,
                 color);
  overlay.LayOver(*this);
}

void Canvas::AddColorBar(Device device,
                         const Bounds& place,
                         const cont::ColorTable& table,
                         bool isHorizontal) const
{
  const internal::Scope scope(device, "Canvas::AddColorBar");
  const auto toPixel = [&](Float64 x, Float64 y)
  { return Id2(Round(internal::ToPixels(Clamp(Vec2f_64(x, y), Vec2f_64(-1), Vec2f_64(1)), Shared->Size))); };
  const Id2 first = toPixel(place.X.Min, place.Y.Min);
  const Id2 end = toPixel(place.X.Max, place.Y.Max);
  const IdComponent axis = isHorizontal ? 0 : 1;
  internal::Coloring coloring;
  coloring.Table = table;
  internal::Overlay overlay(Shared->Size);
  for (Id2 from = first, to = end; from[axis] < end[axis]; ++from[axis])
  {
    to[axis] = from[axis] + 1;
    overlay.Fill(from, to,
                 coloring.GetColorAt((static_cast<Float64>(from[axis] - first[axis]) + 0.5) /
                                     static_cast<Float64>(end[axis] - first[axis])));
  }
  overlay.LayOver(*this);
}

void Canvas::AddText(Device device,
                     const Vec2f_32& position,
                     Float32 scale,
                     Float32 angle,
                     const Vec2f_32& anchor,
                     const Color& color,
                     const std::string& text) const
{
  const internal::Scope scope(device, "Canvas::AddText");
  const Float64 radians = angle * Pi() / 180;
  internal::Overlay overlay(Shared->Size);
  overlay.Write(text, internal::ToPixels(position, Shared->Size), anchor,
                scale * static_cast<Float64>(GetHeight()) / 2, color, { Cos(radians), Sin(radians) });
  overlay.LayOver(*this);
}

Image Canvas::GetImage(Device device) const
{
  const internal::Scope scope(device, "Canvas::GetImage");
  return internal::ToImage(*this);
}

} // namespace vtkmlike::rendering
