#pragma once

#include <vtkmlike/filter/contour/AbstractContour.h>

namespace vtkmlike::filter::contour
{

/// Which part of a mesh a contour encloses, with the help of caps on the mesh's outer faces.
enum class ContourCaps
{
  /// There are no caps, so the surface is open where it leaves the mesh.
  None,
  /// The values at or above the iso value. With SetFlipNormals, the surface faces out of them.
  Above,
  /// The values below it. Without SetFlipNormals, the surface faces out of them.
  Below
};

/// Extracts the isosurfaces of a scalar point field: the places where it takes each of the iso values. A
/// sample equal to a value counts as above it. A cell with NaN at a corner gives nothing.
class VTKMLIKE_EXPORT Contour : public AbstractContour
{
public:
  /// Whether the contoured field holds the iso values themselves, as doubles. By default it is interpolated
  /// as any other, in its own type, so an integer may be off by 1. Ids and marks stay interpolated, and so do
  /// 64-bit integers if a value is 2^53 or more in size.
  void SetStoreIsoValues(bool value) { StoreIsoValues = value; }
  bool GetStoreIsoValues() const { return StoreIsoValues; }

  /// Closes each value's surface with the parts of the solids' outer faces that lie on one side of the value.
  /// Faces beside hidden cells, or cells with NaN, are outer too. By default there are no caps.
  ///
  /// So that no two points coincide, even as floats, a capped surface's points stay at least 1/1024 of an
  /// edge away from the mesh's. Its fields are still those of the exact crossing.
  void SetCaps(ContourCaps value) { Caps = value; }
  ContourCaps GetCaps() const { return Caps; }

  Splitting GetSplitting() const override
  {
    if (Caps != ContourCaps::None)
    {
      return { Splitting::Cells, 1 };
    }
    return { Splitting::Cells, GetGenerateNormals() ? 1 : 0, !HasFastNormals() };
  }

private:
  cont::DataSet CutCells(const cont::DataSet& mesh) const override;

  bool StoreIsoValues = false;
  ContourCaps Caps = ContourCaps::None;
};

} // namespace vtkmlike::filter::contour
