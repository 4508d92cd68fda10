// The cases of the sources.
#include "Table.h"

#include <vtkmlike/source/Oscillator.h>
#include <vtkmlike/source/PerlinNoise.h>
#include <vtkmlike/source/Tangle.h>
#include <vtkmlike/source/Wavelet.h>

namespace differential
{

void AddSources(Table& table)
{
  ADD(source, Tangle, "none", {},
      { DO(f.SetPointDimensions(Id3(4, 5, 6))), DO(f.SetCellDimensions(Id3(4, 5, 6))) });
  ADD(source, PerlinNoise, "none", DO(f.SetSeed(1), f.SetPointDimensions(Id3(4, 5, 6))),
      {
        DO(f.SetCellDimensions(Id3(4, 5, 6))),
        DO(f.SetOrigin(Vec3f(1, 2, 3))),
        DO(f.SetSeed(2)),
      });
  ADD(source, Oscillator, "none", DO(f.SetPointDimensions(Id3(4, 5, 6))),
      {
        DO(f.SetCellDimensions(Id3(4, 5, 6))),
        DO(f.AddPeriodic(0.5F, 0.4F, 0.3F, 0.3F, 2, 0.2F)),
        DO(f.AddPeriodic(0.5F, 0.4F, 0.3F, 0.3F, 2, 0.2F), f.SetTime(0.3F)),
        DO(f.AddDamped(0.5F, 0.4F, 0.3F, 0.3F, 2, 0.2F)),
        DO(f.AddDamped(0.5F, 0.4F, 0.3F, 0.3F, 2, 0.2F), f.SetTime(0.3F)),
        DO(f.AddDecaying(0.5F, 0.4F, 0.3F, 0.3F, 2, 0.2F)),
        DO(f.AddDecaying(0.5F, 0.4F, 0.3F, 0.3F, 2, 0.2F), f.SetTime(0.3F)),
      });
  ADD(source, Wavelet, "none", {});
  ADD(source, Wavelet, "small", DO(f.SetExtent(Id3(-2, -1, 0), Id3(3, 3, 4))),
      {
        DO(f.SetExtent(Id3(-2, -1, 0), Id3(3, 3, 0))),
        DO(f.SetCenter(Vec3f(1, 2, 3))),
        DO(f.SetOrigin(Vec3f(1, 2, 3))),
        DO(f.SetSpacing(Vec3f(0.3F, 2, 3))),
        DO(f.SetFrequency(Vec3f(1, 2, 3))),
        DO(f.SetMagnitude(Vec3f(1, 2, 3))),
        DO(f.SetMaximumValue(7)),
        DO(f.SetStandardDeviation(2)),
      });
}

} // namespace differential
