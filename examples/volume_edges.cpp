// Finds the edges in a volume: smooths it, then takes the length of its gradient.
#include "command_line.h"

#include <vtkmlike/VectorAnalysis.h>
#include <vtkmlike/cont/Algorithm.h>
#include <vtkmlike/cont/ArrayCopy.h>
#include <vtkmlike/cont/ArrayHandleIndex.h>
#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/cont/Invoker.h>
#include <vtkmlike/cont/Timer.h>
#include <vtkmlike/io/ImageWriterPNG.h>
#include <vtkmlike/worklet/WorkletMapField.h>
#include <vtkmlike/worklet/WorkletPointNeighborhood.h>

#include <strings.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace cont = vtkmlike::cont;
using vtkmlike::Id;
using vtkmlike::Id3;
using vtkmlike::Vec3f;
using Floats = cont::ArrayHandle<float>;

struct Smooth : vtkmlike::worklet::WorkletPointNeighborhood
{
  using ControlSignature = void(CellSetIn, FieldInNeighborhood, FieldOut);
  using ExecutionSignature = _3(_2);

  template <typename Neighborhood>
  VTKMLIKE_EXEC float operator()(const Neighborhood& u) const
  {
    float sum = 0;
    for (int k = -1; k <= 1; ++k)
    {
      for (int j = -1; j <= 1; ++j)
      {
        sum += u.Get(-1, j, k) + u.Get(0, j, k) + u.Get(1, j, k);
      }
    }
    return sum / 27;
  }
};

struct Steepness : vtkmlike::worklet::WorkletPointNeighborhood
{
  using ControlSignature = void(CellSetIn, FieldInNeighborhood, FieldOut);
  using ExecutionSignature = _3(_2);

  template <typename Neighborhood>
  VTKMLIKE_EXEC float operator()(const Neighborhood& u) const
  {
    const Vec3f next{ u.Get(1, 0, 0), u.Get(0, 1, 0), u.Get(0, 0, 1) };
    const Vec3f previous{ u.Get(-1, 0, 0), u.Get(0, -1, 0), u.Get(0, 0, -1) };
    return vtkmlike::Magnitude((next - previous) / 2);
  }
};

/// A ball of gyroid foam inside a shell.
struct Foam : vtkmlike::worklet::WorkletMapField
{
  using ControlSignature = void(FieldIn, FieldOut);
  using ExecutionSignature = _2(_1);
  static constexpr Id Extent = 320;

  VTKMLIKE_EXEC float operator()(Id index) const
  {
    const Vec3f p =
      Vec3f(Id3(index % Extent, index / Extent % Extent, index / Extent / Extent)) * (2.0F / Extent) - 1;
    const Vec3f sines = vtkmlike::Sin(17 * p + 1);
    const Vec3f cosines = vtkmlike::Cos(17 * p + 1);
    const bool isWall = sines[0] * cosines[1] + sines[1] * cosines[2] + sines[2] * cosines[0] > 0.3F;
    const float radius = vtkmlike::Magnitude(p);
    return radius < 0.8F ? (isWall ? 200.0F : 60.0F) : (radius < 0.9F ? 255.0F : 0.0F);
  }
};

namespace
{

Id ParseExtent(const std::string& text)
{
  return ReadCount(text, "an extent", 1, 1'000'000'000);
}

template <typename T>
Floats ReadAs(const std::string& path, const Id3& extents, const std::string& type)
{
  std::error_code error;
  const std::uintmax_t bytes = std::filesystem::file_size(path, error);
  if (error)
  {
    throw std::runtime_error(path + ": " + error.message() + ".");
  }
  const auto count = static_cast<std::uintmax_t>(vtkmlike::ReduceProduct(extents));
  if (bytes / sizeof(T) != count || bytes % sizeof(T) != 0)
  {
    std::ostringstream message;
    message.precision(19);
    message << path << " has " << bytes << " bytes, but " << extents[0] << " x " << extents[1] << " x "
            << extents[2] << " values of " << type << " take " << static_cast<long double>(count) * sizeof(T)
            << '.';
    throw std::runtime_error(message.str());
  }

  const cont::ArrayHandle<T> raw;
  raw.Allocate(static_cast<Id>(count));
  if (!std::ifstream(path, std::ios::binary)
         .read(reinterpret_cast<char*>(raw.WritePortal().GetArray()), static_cast<std::streamsize>(bytes)))
  {
    throw std::runtime_error(path + " could not be read.");
  }
  Floats values;
  cont::ArrayCopy(raw, values);
  return values;
}

Floats Read(const std::string& path, const Id3& extents, const std::string& type)
{
  const std::pair<const char*, decltype(&ReadAs<float>)> readers[] = {
    { "uint8", ReadAs<vtkmlike::UInt8> },   { "int8", ReadAs<vtkmlike::Int8> },
    { "uint16", ReadAs<vtkmlike::UInt16> }, { "int16", ReadAs<vtkmlike::Int16> },
    { "uint32", ReadAs<vtkmlike::UInt32> }, { "int32", ReadAs<vtkmlike::Int32> },
    { "float32", ReadAs<float> },           { "float64", ReadAs<double> }
  };
  std::string names;
  for (const auto& [name, read] : readers)
  {
    if (strcasecmp(type.c_str(), name) == 0)
    {
      return read(path, extents, name);
    }
    names += std::string(" ") + name;
  }
  throw std::runtime_error("The type \"" + type + "\" is not one of:" + names + ".");
}

/// Writes the middle k-plane with j upwards, its own steepest point white.
void WriteMiddleSlice(const Floats& edges, const Id3& extents, const char* path)
{
  const Id count = extents[0] * extents[1];
  const float* const slice = edges.ReadPortal().GetArray() + extents[2] / 2 * count;
  float white = 0;
  std::for_each_n(slice, count, [&](float value) { white = vtkmlike::Max(white, value); });
  const cont::ArrayHandle<vtkmlike::Vec4f_32> grays;
  grays.Allocate(count);
  std::transform(slice, slice + count, grays.WritePortal().GetArray(),
                 [&](float value) { return vtkmlike::Vec4f_32(value / white); });

  cont::DataSet image = cont::DataSetBuilderUniform::Create(vtkmlike::Id2(extents[0], extents[1]));
  image.AddPointField("color", grays);
  vtkmlike::io::ImageWriterPNG(path).WriteDataSet(image);
}

void Run(const std::vector<std::string>& arguments)
{
  const cont::Invoker invoke;
  const Id3 extents = arguments.empty()
    ? Id3(Foam::Extent)
    : Id3{ ParseExtent(arguments[1]), ParseExtent(arguments[2]), ParseExtent(arguments[3]) };
  cont::CellSetStructured<3> grid;
  grid.SetPointDimensions(extents);
  Floats volume;
  if (arguments.empty())
  {
    invoke(Foam{}, cont::ArrayHandleIndex(grid.GetNumberOfPoints()), volume);
  }
  else
  {
    volume = Read(arguments[0], extents, arguments[4]);
  }

  // The first pass also pays for loading kernels and for new memory, so the second is the one reported.
  Floats smooth;
  Floats edges;
  cont::Timer timer;
  for (int pass = 0; pass < 2; ++pass)
  {
    timer.Start();
    invoke(Smooth{}, grid, volume, smooth);
    invoke(Steepness{}, grid, smooth, edges);
    timer.Stop();
  }

  const double sum = cont::Algorithm::Reduce(edges, 0.0);
  const float maximum = cont::Algorithm::Reduce(edges, 0.0F, vtkmlike::Maximum{});
  const char* const picture = "volume_edges.png";
  WriteMiddleSlice(edges, extents, picture);
  std::printf(
    "device   %s\nvolume   %lld x %lld x %lld\ntime     %.3f ms\nmean     %g\nmaximum  %g\npicture  %s\n",
    invoke.GetDevice().GetName().c_str(), extents[0], extents[1], extents[2], 1000 * timer.GetElapsedTime(),
    sum / static_cast<double>(edges.GetNumberOfValues()), maximum, picture);
}

} // namespace

int main(int argc, char* argv[])
try
{
  const cont::InitializeResult options = ChooseDevice(argc, argv);
  if (argc != 1 && argc != 6)
  {
    std::fprintf(
      stderr,
      "Usage: volume_edges [FILE NX NY NZ TYPE]\n\nFILE holds little-endian values with x fastest; TYPE is "
      "uint8, int16, float32 and so on.\nWithout a file, a volume is generated.\n\n%s",
      options.Usage.c_str());
    return 2;
  }
  Run({ argv + 1, argv + argc });
}
catch (const std::exception& error)
{
  std::fprintf(stderr, "volume_edges: %s\n", error.what());
  return 1;
}
