#pragma once

#include "../color/Palette.h"
#include "Model.h"

namespace vtkmlike::rendering::internal
{

/// One rank's part of a volume. A place in it has three grid coordinates, each from 0 to the number of cells
/// along that axis. Unless the grid is rectilinear, they are the points' indices.
struct Grid
{
  /// There is no array if this rank has no part.
  UnknownArrayHandle Values{};
  bool AreValuesAtPoints = true;
  Id3 Points{ 0, 0, 0 };

  /// Where the grid coordinates are zero, and how far in space each goes for 1.
  Vec3f_64 Origin{ 0, 0, 0 };
  Vec3f_64 Steps[3]{};
  /// If it is rectilinear: the grid coordinates of its planes of points, for one axis after another.
  ArrayHandle<Float32> Planes{};

  /// The duplicate and hidden cells, and the indices of the points round all others.
  Omissions Omitted{};
  Id3 Low{ 0, 0, 0 };
  Id3 High{ 0, 0, 0 };
  /// The box from `Low` to `High` in space, as its eight corners, since it may be turned.
  std::vector<Vec3f_64> Corners{};

  /// Of the whole volume: its diagonal, and the least mean width of its cells along an axis.
  Float64 Diagonal = 0;
  Float64 CellWidth = 0;
};

/// Resamples a model that is no uniform, turned or rectilinear volume, as finely as a picture of so many
/// pixels needs. Throws ErrorBadValue if it has no field or no thickness.
Grid MakeGrid(const DataSet& model, bool areLabels, Id pixels, Peers& peers);

/// Opacities for a table that has none: clear up to the values' mean, which most often is the background, and
/// then rising. `spread` is that of the values over the colouring's range.
void ChooseOpacity(Coloring& coloring, const Spread& spread);

} // namespace vtkmlike::rendering::internal
