// Cutting a mesh by a box, exactly. The cells that the planes of its six sides cross are split by each plane
// in turn, and only those cells and their points are copied from one turn to the next.
#pragma once

#include "../cut/Cut.h"
#include <vtkmlike/ImplicitFunction.h>

namespace vtkmlike::filter::internal
{

struct BoxPlanes;

/// The surface on which a function takes the value `level`, if that surface is a box. A Box function has
/// one only for levels up to 0, since above that the corners are round.
std::optional<Box> FindLevelBox(const ImplicitFunctionGeneral& function, Float64 level);

/// The cells of one part, and the mapper of their fields for Filter::CreateResult.
class BoxCut
{
public:
  enum class Part
  {
    /// With what lies in the box's sides.
    Inside,
    Outside,
    /// Those cells of the inside that touch the sides, and those outside that may have a facet in one.
    Rim
  };

  /// The input has no concave cells. Its values are not used.
  BoxCut(const CutInput& input, const Box& box, Part part);

  cont::CellSet GetCells() const { return Cells.Over(Old.GetNumberOfValues() + New.GetNumberOfValues()); }
  void operator()(DataSet& result, const cont::Field& field) const;

  /// For the Rim: its points, of which those on the box's sides are exactly there.
  UnknownArrayHandle GetExactPoints() const;

private:
  /// One plane's work: the cells that it was given, and the points that it added.
  struct Turn
  {
    cont::CellSet Cells;
    ArrayHandle<EdgePoint> Added;
  };

  /// Splits `Cells` by one side's plane, and adds to `Points` and `Turns`.
  void Split(const BoxPlanes& planes, IdComponent side, Part part, bool isAligned);
  void JoinWhole(const cont::CellSet& input, const ArrayHandle<Id>& whole);

  UnknownArrayHandle Coordinates;
  MadeCells Cells;
  /// While cells are split, their points are these of the input's, and then those of each turn.
  ArrayHandle<Id> Borrowed;
  ArrayHandle<Vec3f_64> Points;
  std::vector<Turn> Turns;
  /// The result's points: first these of the input's, and then these of `Points`.
  ArrayHandle<Id> Old;
  ArrayHandle<Id> New;
  /// For the Rim, which has no whole cells: all the result's points among `Points`.
  ArrayHandle<Id> Used;
};

} // namespace vtkmlike::filter::internal
