#pragma once

#include <vtkmlike/cont/ErrorBadValue.h>
#include <vtkmlike/rendering/Actor.h>

namespace vtkmlike::rendering
{

/// The list of actors that a View draws. Copies share it.
class Scene
{
public:
  void AddActor(const Actor& actor) { Actors->push_back(actor); }
  IdComponent GetNumberOfActors() const { return static_cast<IdComponent>(Actors->size()); }
  /// The actor with this index. Throws ErrorBadValue if there is none.
  const Actor& GetActor(IdComponent index) const
  {
    if (index < 0 || index >= GetNumberOfActors())
    {
      throw cont::ErrorBadValue("The scene has no actor " + std::to_string(index) + ".");
    }
    return (*Actors)[static_cast<std::size_t>(index)];
  }
  const std::vector<Actor>& GetActors() const { return *Actors; }

  /// The box round the finite points of all actors.
  VTKMLIKE_PER_BUILD Bounds GetSpatialBounds() const
  {
    Bounds bounds;
    for (const Actor& actor : *Actors)
    {
      bounds.Include(actor.GetSpatialBounds());
    }
    return bounds;
  }

  /// Draws all actors on the canvas. Their order does not matter.
  VTKMLIKE_PER_BUILD void Render(const Mapper& mapper, const Canvas& canvas, const Camera& camera) const
  {
    internal::DrawActors(internal::GetCallersDevice(), *Actors, mapper, canvas, camera);
  }

private:
  std::shared_ptr<std::vector<Actor>> Actors = std::make_shared<std::vector<Actor>>();
};

} // namespace vtkmlike::rendering
