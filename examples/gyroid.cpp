// Writes a volume for scripts/demo to contour. "depth" is 0 on the skin of a ball of gyroid lattice, and
// "radius" is the distance from the centre.
#include "command_line.h"

#include <vtkmlike/Math.h>
#include <vtkmlike/VectorAnalysis.h>
#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/cont/Invoker.h>
#include <vtkmlike/io/WriteDataSet.h>
#include <vtkmlike/worklet/WorkletMapField.h>

#include <cstdio>

namespace cont = vtkmlike::cont;
using vtkmlike::Vec3f;

struct Gyroid : vtkmlike::worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, FieldOut, FieldOut);

  VTKMLIKE_EXEC void operator()(const Vec3f& point, float& depth, float& radius) const
  {
    constexpr float wavenumber = 7.5F;
    const Vec3f sines = vtkmlike::Sin(wavenumber * point);
    const Vec3f cosines = vtkmlike::Cos(wavenumber * point);
    const float wave = sines[0] * cosines[1] + sines[1] * cosines[2] + sines[2] * cosines[0];
    radius = vtkmlike::Magnitude(point);

    // The wall is all that lies near the gyroid (wave = 0) within the ball. `away` has the distances from
    // those two, and taking its length rounds the wall's rim.
    const vtkmlike::Vec2f away(wave / (1.5F * wavenumber), vtkmlike::Max(radius - 0.97F, 0.0F));
    depth = 0.035F - vtkmlike::Magnitude(away);
  }
};

int main(int argc, char* argv[])
try
{
  ChooseDevice(argc, argv);
  if (argc != 2)
  {
    std::fputs("Usage: gyroid OUT.vti\n", stderr);
    return 2;
  }

  const vtkmlike::Id3 extents(205);
  const Vec3f spacing(1.0F / 96);
  const Vec3f origin = -102.0F * spacing;
  cont::ArrayHandle<float> depth;
  cont::ArrayHandle<float> radius;
  const cont::Invoker invoke;
  invoke(Gyroid{}, cont::ArrayHandleUniformPointCoordinates(extents, origin, spacing), depth, radius);

  cont::DataSet volume = cont::DataSetBuilderUniform::Create(extents, origin, spacing);
  volume.AddPointField("depth", depth);
  volume.AddPointField("radius", radius);
  vtkmlike::io::WriteDataSet(volume, argv[1]);
}
catch (const std::exception& error)
{
  std::fprintf(stderr, "gyroid: %s\n", error.what());
  return 1;
}
