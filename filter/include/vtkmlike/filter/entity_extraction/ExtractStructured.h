#pragma once

#include <vtkmlike/RangeId3.h>
#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::entity_extraction
{

/// A box of a structured grid, perhaps with only every nth point. A uniform or rectilinear grid stays one.
class VTKMLIKE_EXPORT ExtractStructured : public Filter
{
public:
  void SetVOI(Id minX, Id maxX, Id minY, Id maxY, Id minZ, Id maxZ)
  {
    VOI = { minX, maxX, minY, maxY, minZ, maxZ };
  }
  void SetSampleRate(Id x, Id y, Id z) { SampleRate = { x, y, z }; }

  /// The point indices to take, cut to those that there are. By default, all.
  void SetVOI(const RangeId3& value) { VOI = value; }
  const RangeId3& GetVOI() const { return VOI; }

  void SetSampleRate(const Id3& value) { SampleRate = value; }
  const Id3& GetSampleRate() const { return SampleRate; }

  /// Whether the box's last points are taken even if the rate steps over them.
  void SetIncludeBoundary(bool value) { IncludeBoundary = value; }
  bool GetIncludeBoundary() const { return IncludeBoundary; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;

  RangeId3 VOI = RangeId3(Id3(0), Id3(Id{ 1 } << 62));
  Id3 SampleRate = 1;
  bool IncludeBoundary = false;
};

} // namespace vtkmlike::filter::entity_extraction
