#pragma once

#include "../label/Annotations.h"
#include "Sketch.h"

namespace vtkmlike::rendering::internal
{

/// Chooses the colours and the legends that suit all frames of the layers.
class Scheme
{
public:
  /// Takes in the layers of one frame. Throws ErrorBadValue if it has another number of them than the first.
  void Include(const std::vector<Sketch>& sketches);

  /// Makes the choices, after the last frame. `ink` is the colour of outlines.
  void Settle(const Color& ink);

  /// A volume without opacities gets them from the first frame that is drawn with values. Collective.
  Coloring GetColoring(std::size_t layer, const Sketch& sketch, Peers& peers);

  std::size_t CountLayers() const { return Layers.size(); }
  std::vector<Range> GetRanges() const;
  const std::vector<Legend>& GetLegends() const { return Legends; }
  /// The titles of the legends and of the layers that they list.
  const std::vector<std::string>& GetTitles() const { return Titles; }

private:
  struct LayerScheme
  {
    Look Shown;
    std::string Title{};
    Tally Values{};
    Coloring Colors{};
    bool NeedsOpacity = false;
  };

  static bool AreAlike(const LayerScheme& a, const LayerScheme& b);
  static void MapField(LayerScheme& layer, const Tally& shared);
  void AddLegend(const LayerScheme& layer, const Tally& shared);

  std::vector<LayerScheme> Layers;
  Id Frames = 0;
  std::vector<Legend> Legends;
  std::vector<std::string> Titles;
};

} // namespace vtkmlike::rendering::internal
