#pragma once

#include <vtkmlike/filter/Filter.h>

namespace vtkmlike::filter::density_estimate
{

/// The base of the filters that deposit particles on a grid. They take each point as a particle whose mass is
/// a scalar field, and give a uniform grid with the field "density". Particles outside the grid, duplicates
/// and hidden ones count nowhere. The sums keep the precision of the masses, and do not depend on the order
/// of the points. Each partition gives its own grid, so they do not run on several ranks.
class VTKMLIKE_EXPORT ParticleDensityBase : public Filter
{
public:
  /// Whether each particle has the mass 1, so that no field is needed. Off by default.
  void SetComputeNumberDensity(bool value) { ComputeNumberDensity = value; }
  bool GetComputeNumberDensity() const { return ComputeNumberDensity; }

  /// Whether the sums are divided by the volume of a cell. On by default.
  void SetDivideByVolume(bool value) { DivideByVolume = value; }
  bool GetDivideByVolume() const { return DivideByVolume; }

  /// The grid's cells along each axis: by default 100. Execute throws ErrorFilterExecution unless each is
  /// from 1 to 2^20.
  void SetDimension(const Id3& value) { Dimension = value; }
  const Id3& GetDimension() const { return Dimension; }

  /// By default 0 and 1. Execute throws ErrorFilterExecution unless they are finite, and the spacing is
  /// positive.
  void SetOrigin(const Vec3f_64& value) { Origin = value; }
  const Vec3f_64& GetOrigin() const { return Origin; }
  void SetSpacing(const Vec3f_64& value) { Spacing = value; }
  const Vec3f_64& GetSpacing() const { return Spacing; }

  /// Sets the origin and the spacing, for the present dimension.
  void SetBounds(const Bounds& bounds)
  {
    Origin = bounds.MinCorner();
    Spacing = (bounds.MaxCorner() - Origin) / Vec3f_64(Dimension);
  }
  Bounds GetBounds() const { return { Origin, Origin + Spacing * Vec3f_64(Dimension) }; }

protected:
  ParticleDensityBase() { SetDefaultOutputFieldName("density"); }

  /// Gives the masses to the grid's cells, or to its points.
  cont::DataSet Deposit(const cont::DataSet& input, Association association) const;

private:
  Id3 Dimension{ 100, 100, 100 };
  Vec3f_64 Origin{ 0, 0, 0 };
  Vec3f_64 Spacing{ 1, 1, 1 };
  bool ComputeNumberDensity = false;
  bool DivideByVolume = true;
};

} // namespace vtkmlike::filter::density_estimate
