#pragma once

#include <vtkmlike/RangeId3.h>
#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::entity_extraction
{

/// A box of a structured grid, perhaps with only every nth point. A uniform or rectilinear grid stays one.
/// Its cells' global start moves to the box's first point. Execute throws ErrorFilterExecution for any other
/// mesh.
class VTKMLIKE_EXPORT ExtractStructured : public Filter
{
public:
  /// The point indices to take, from each minimum up to but not including its maximum, cut to those that
  /// there are. By default, all.
  void SetVOI(const RangeId3& value) { VOI = value; }
  void SetVOI(Id minX, Id maxX, Id minY, Id maxY, Id minZ, Id maxZ)
  {
    VOI = { minX, maxX, minY, maxY, minZ, maxZ };
  }
  void SetVOI(const Id3& min, const Id3& max) { VOI = RangeId3(min, max); }
  /// The minimum and the maximum along x, then y, then z.
  void SetVOI(const Id* ends) { SetVOI(ends[0], ends[1], ends[2], ends[3], ends[4], ends[5]); }
  const RangeId3& GetVOI() const { return VOI; }

  /// The step between the points that are taken, along each axis. By default, 1. Execute throws
  /// ErrorFilterExecution if one is below that.
  void SetSampleRate(const Id3& value) { SampleRate = value; }
  void SetSampleRate(Id x, Id y, Id z) { SampleRate = { x, y, z }; }
  const Id3& GetSampleRate() const { return SampleRate; }

  /// Whether the box's last points are taken even if the rate steps over them. By default they are not. A
  /// uniform grid whose last step is then shorter becomes rectilinear.
  void SetIncludeBoundary(bool value) { IncludeBoundary = value; }
  bool GetIncludeBoundary() const { return IncludeBoundary; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;

  RangeId3 VOI = RangeId3(Id3(0), Id3(Id{ 1 } << 62));
  Id3 SampleRate = 1;
  bool IncludeBoundary = false;
};

} // namespace vtkmlike::filter::entity_extraction
