#pragma once

#include "../draw/Draw.h"
#include "Framing.h"

namespace vtkmlike::rendering::internal
{

/// What a layer's values are like, over all ranks and the frames so far.
struct Tally
{
  /// The range, and the different values, of those that are drawn.
  Spread Drawn{};
  Labels Shown{};
  /// How many sketches have a field, and how many of those take it as categories.
  Id Fields = 0;
  Id Categorical = 0;

  void Include(const Tally& other)
  {
    Drawn.Include(other.Drawn);
    Shown.Include(other.Shown);
    Fields += other.Fields;
    Categorical += other.Categorical;
  }
};

/// One frame of a layer, ready to be drawn but for its colours and the camera.
struct Sketch
{
  Look Shown;
  /// The field's name, and which component.
  std::string Title{};
  Figure Body{};
  std::vector<Shape> Edges{};
  Tally Values{};

  /// Collective.
  Sketch(const Layer& layer, const RenderOptions& options, Peers& peers);

  void ListPoints(std::vector<Cloud>& clouds) const;
};

} // namespace vtkmlike::rendering::internal
