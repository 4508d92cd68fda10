// Gives the snippets of the page on pictures the names that they use.
#include "Testing.h"

#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/rendering/CanvasRayTracer.h>
#include <vtkmlike/rendering/MapperVolume.h>
#include <vtkmlike/rendering/Render.h>
#include <vtkmlike/rendering/View3D.h>

#include <filesystem>

namespace testing
{

TEST_CASE("The manual's pictures")
{
  cont::DataSet volume = cont::DataSetBuilderUniform::Create(Id3(2));
  volume.AddPointField("density", ToArray<float>({ 0, 1, 2, 3, 4, 5, 6, 7 }));
  const cont::DataSet surface = cont::DataSetBuilderUniform::Create(Id2(2));
#include <rendering.1.cpp>
  CHECK(picture.Ranges[0] == Range(0, 7));
#include <rendering.2.cpp>
#include <rendering.3.cpp>
  CHECK(std::filesystem::file_size("fog.png") > 5000);
}

} // namespace testing
