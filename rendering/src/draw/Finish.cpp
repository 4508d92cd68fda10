#include "Finish.h"

#include "../Worklets.h"

namespace vtkmlike::rendering::internal
{
namespace
{

struct PutBehind : MapOnce
{
  using ControlSignature = void(FieldInOut);

  Vec4f_32 Background;

  VTKMLIKE_EXEC void operator()(Vec4f_32& color) const { color += Background * (1 - color[3]); }
};

struct BlendTilePixel : MapOnce
{
  using ControlSignature = void(FieldIn, WholeArrayIn, WholeArrayInOut);
  using ExecutionSignature = void(WorkIndex, _1, _2, _3);

  Id2 Size;
  Id Side;

  template <typename Colors>
  VTKMLIKE_EXEC void operator()(Id index,
                                const Vec4f_32& color,
                                const Portal<Id2>& corners,
                                const Colors& canvas) const
  {
    if (color[3] > 0)
    {
      const Id2 pixel = corners.Get(index / (Side * Side)) + Id2(index % Side, index / Side % Side);
      const Id at = pixel[1] * Size[0] + pixel[0];
      canvas.Set(at, color + canvas.Get(at) * (1 - color[3]));
    }
  }
};

struct RoundPixel : MapOnce
{
  using ControlSignature = void(FieldIn, WholeArrayIn, FieldOut);
  using ExecutionSignature = _3(_1, _2);

  Vec2i_32 Size;

  VTKMLIKE_EXEC Vec4ui_8 operator()(Id index, const Portal<Vec4f_32>& canvas) const
  {
    const Int32 row = static_cast<Int32>(index) / Size[0];
    const Vec4f_32 color = canvas.Get(index + Id{ Size[1] - 1 - 2 * row } * Size[0]);
    const Float32 scale = color[3] > 0 ? 1 / color[3] : 0;
    const auto toByte = [](Float32 share)
    { return static_cast<UInt8>(Lesser(Greater(share * 255 + 0.5F, 0.0F), 255.0F)); };
    return { toByte(color[0] * scale), toByte(color[1] * scale), toByte(color[2] * scale), toByte(color[3]) };
  }
};

} // namespace

void RequireWhole(const Canvas& canvas)
{
  const Id pixels = canvas.GetWidth() * canvas.GetHeight();
  if (canvas.GetColorBuffer().GetNumberOfValues() != pixels ||
      canvas.GetDepthBuffer().GetNumberOfValues() != pixels)
  {
    throw cont::ErrorBadValue("One of the canvas's buffers has been resized. Use ResizeBuffers for that.");
  }
}

void PutBackgroundBehind(const Canvas& canvas)
{
  Invoke(PutBehind{ {}, Premultiply(canvas.GetBackgroundColor()) }, canvas.GetColorBuffer());
}

void BlendTiles(const Canvas& canvas,
                Id side,
                const ArrayHandle<Id2>& corners,
                const ArrayHandle<Vec4f_32>& colors)
{
  RequireWhole(canvas);
  Invoke(BlendTilePixel{ {}, { canvas.GetWidth(), canvas.GetHeight() }, side }, colors, corners,
         canvas.GetColorBuffer());
}

Image ToImage(const Canvas& canvas)
{
  RequireWhole(canvas);
  Image image;
  image.Size = { canvas.GetWidth(), canvas.GetHeight() };
  Invoke(RoundPixel{ {}, image.Size }, ArrayHandleIndex(ReduceProduct(image.Size)), canvas.GetColorBuffer(),
         image.Pixels);
  return image;
}

} // namespace vtkmlike::rendering::internal
