// The geometry of structured volumes whose cells are boxes, and so need no corners.
#pragma once

#include "Worklets.h"

namespace vtkmlike::filter::internal
{

/// An ExecObject for a uniform or rectilinear volume, or a turned image.
struct GridAxes : cont::ExecutionObjectBase
{
  /// One point of one axis. In a turned image the widths are 1.
  struct Tick
  {
    /// Of the cell that starts here.
    Float64 Width;
    Float64 InverseWidth;
    /// One over the distance between the neighbours, or at a face between the point and its one neighbour.
    Float64 InverseSpan;
  };

  struct OnDevice
  {
    Id3 Points;
    bool IsTurned = false;
    /// In a turned image: the gradient of each index.
    Vec<Vec3f_64, 3> ToIndices{};
    ArrayHandle<Tick>::ReadPortalType Ticks{};

    VTKMLIKE_INLINE Tick At(IdComponent axis, const Id3& place) const
    {
      return Ticks.Get((axis > 0 ? Points[0] : 0) + (axis > 1 ? Points[1] : 0) + place[axis]);
    }
  };

  OnDevice Frame;
  ArrayHandle<Tick> Ticks;

  OnDevice PrepareForExecution(cont::DeviceAdapterId device, cont::Token& token) const
  {
    return { Frame.Points, Frame.IsTurned, Frame.ToIndices, Ticks.PrepareForInput(device, token) };
  }
};

/// The faces on the six sides of a structured volume, numbered side by side: the low and the high one across
/// x, then y, then z.
struct VolumeSides
{
  struct Face
  {
    Id3 Cell;
    IdComponent Axis;
    bool IsHigh;

    /// The components along the side's two directions, and then across it.
    VTKMLIKE_INLINE Id3 Turn(const Id3& v) const
    {
      return Axis == 0 ? Id3(v[1], v[2], v[0]) : (Axis == 1 ? Id3(v[2], v[0], v[1]) : v);
    }
  };

  Id3 Cells;

  Id Count() const { return 2 * (Cells[0] * Cells[1] + Cells[1] * Cells[2] + Cells[2] * Cells[0]); }

  VTKMLIKE_INLINE Face Locate(Id index) const
  {
    Face face{ 0, 0, false };
    Id3 counts = face.Turn(Cells);
    for (; index >= 2 * counts[0] * counts[1]; counts = face.Turn(Cells))
    {
      index -= 2 * counts[0] * counts[1];
      ++face.Axis;
    }
    const Id3 on = Unflatten(index, counts[0], counts[1]);
    // Three turns make a whole one.
    return { face.Turn(face.Turn({ on[0], on[1], on[2] * (counts[2] - 1) })), face.Axis, on[2] != 0 };
  }
};

/// The axes of a uniform or rectilinear volume, or of a turned image. Any other mesh has none.
std::optional<GridAxes> FindAxes(const cont::UnknownCellSet& cells, const UnknownArrayHandle& coordinates);

/// Whether the cells are those of a left-handed structured volume, or are selected from one.
bool IsMirroredVolume(const cont::CellSet& cells, const UnknownArrayHandle& coordinates);

} // namespace vtkmlike::filter::internal
