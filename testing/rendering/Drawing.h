// What the tests of pictures share. Each picture is drawn on the device under test, and checked to have the
// bits that Serial gives.
#pragma once

#include "Meshes.h"

#include <vtkmlike/VectorAnalysis.h>
#include <vtkmlike/rendering/Render.h>
#include <vtkmlike/rendering/Scene.h>

namespace testing
{

using cont::DataSet;
using namespace rendering;

inline constexpr Id ShotWidth = 48;
inline constexpr Id ShotHeight = 36;

/// A canvas's buffers.
struct Shot
{
  List<Vec4f_32> Colors;
  List<Float32> Depths;

  Id CountCovered() const;
  const Vec4f_32& GetMiddle() const { return Colors[ShotHeight / 2 * ShotWidth + ShotWidth / 2]; }
};

/// On a clear canvas, without its background.
Shot Shoot(const std::function<void(const Canvas&)>& draw, IdComponent samples = 1);
Shot Shoot(const std::vector<Actor>& actors, Mapper mapper, const Camera& camera, IdComponent samples = 1);

List<Vec4ui_8> RenderPixels(const std::vector<Layer>& layers, const RenderOptions& options);

/// Of 96 x 72 pixels, without labels.
RenderOptions BareOptions();

/// The line through the middle of a pixel. A step of 1 along it is one of 1 along the camera's axis.
struct Sightline
{
  Vec3f_64 Start;
  Vec3f_64 Way;

  Sightline(const Camera& camera, Id pixel);
  /// The step at which a canvas's depth lies.
  static double Unproject(const Camera& camera, Float32 depth);
};

/// It looks at a point near `centre`, from up to `distance` away along each axis, in perspective or not.
Camera RandomCamera(Random& random, const Vec3f_64& centre, double distance);

/// It looks down z at the origin from 10 away, in parallel, with 10 pixels to a unit.
Camera Overhead();

/// Cells of one shape, with each point's number as the field "f".
DataSet MakeSoup(const List<Vec3f_64>& points, UInt8 shape, IdComponent corners);

/// From -half to half in x and y.
DataSet MakeSheet(double half, double z);

DataSet AddValues(DataSet data, const std::function<double(const Vec3f_64&)>& function);

/// Shows the field "f".
template <typename Colors>
Actor ActorOf(const DataSet& data, const Colors& colors)
{
  return Actor(data.GetCellSet(), data.GetCoordinateSystem(), data.GetField("f"), colors);
}

/// The largest difference of any component.
double Gap(const List<Vec4f_32>& a, const List<Vec4f_32>& b);

} // namespace testing
