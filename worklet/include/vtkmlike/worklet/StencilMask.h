#pragma once

#include <vtkmlike/Math.h>
#include <vtkmlike/cont/internal/Throw.h>

#include <algorithm>
#include <vector>

namespace vtkmlike::worklet
{

/// A linear stencil for IterateStencil, given as weights in place of a worklet. A point's new value is the
/// sum of its weighted neighbours, which are added in the order of their places in memory.
///
/// ```cpp
/// const worklet::StencilMask<float> blur{ { { -1, 0, 0 }, 0.5F }, { { 1, 0, 0 }, 0.5F } };
/// worklet::IterateStencil(blur, cube, 10);
/// ```
template <typename Weight>
class StencilMask
{
public:
  /// One neighbour, and what its value is multiplied by.
  struct Term
  {
    IdComponent3 Offset;
    Weight Factor;
  };

  /// No terms.
  StencilMask() = default;
  /// Calls Add for each term.
  StencilMask(std::initializer_list<Term> terms)
  {
    for (const Term& term : terms)
    {
      Add(term.Offset, term.Factor);
    }
  }

  /// Adds the neighbour at `offset` with this weight. Weights given for one offset add up. Throws
  /// ErrorBadValue for an offset of more than 2^20 points.
  void Add(const IdComponent3& offset, Weight weight)
  {
    const Id3 reach = Max(Id3(offset), -Id3(offset));
    const Id radius = Max(Max(reach[0], reach[1]), reach[2]);
    if (radius > 1 << 20)
    {
      cont::internal::ThrowBadValue("A mask's offset is {} points away; the limit is 1048576.", { radius });
    }
    const auto key = [](const IdComponent3& o) { return IdComponent3(o[2], o[1], o[0]); };
    const auto place = std::find_if(Terms.begin(), Terms.end(),
                                    [&](const Term& term) { return !(key(term.Offset) < key(offset)); });
    if (place != Terms.end() && place->Offset == offset)
    {
      place->Factor += weight;
    }
    else
    {
      Terms.insert(place, { offset, weight });
    }
    Radius = Max(Radius, static_cast<IdComponent>(radius));
  }

  /// The terms, in the order in which they are summed.
  const std::vector<Term>& GetTerms() const { return Terms; }

  /// The furthest that a term reaches along any axis.
  IdComponent GetRadius() const { return Radius; }

private:
  std::vector<Term> Terms;
  IdComponent Radius = 0;
};

} // namespace vtkmlike::worklet
