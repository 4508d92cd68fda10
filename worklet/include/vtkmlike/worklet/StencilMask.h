#pragma once

#include <vtkmlike/cont/ArrayHandle.h>
#include <vtkmlike/worklet/WorkletPointNeighborhood.h>

#include <algorithm>

namespace vtkmlike::worklet
{

/// A linear stencil: the new value is the sum of weighted neighbours, added in the order of their places in
/// memory.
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

  /// No terms, or these, each as by Add.
  StencilMask() = default;
  StencilMask(std::initializer_list<Term> terms)
  {
    for (const Term& term : terms)
    {
      Add(term.Offset, term.Factor);
    }
  }

  /// Weights given for one offset add up. Throws ErrorBadValue for an offset of more than 2^20 points.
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

  /// In the order in which they are added up.
  const std::vector<Term>& GetTerms() const { return Terms; }

  /// The furthest that a term reaches along any axis.
  IdComponent GetRadius() const { return Radius; }

private:
  std::vector<Term> Terms;
  IdComponent Radius = 0;
};

namespace internal
{

struct ApplyMask : WorkletPointNeighborhood
{
  using ControlSignature = void(CellSetIn, FieldInNeighborhood, FieldOut, WholeArrayIn);
  using ExecutionSignature = _3(_2, _4);
  /// The radius comes from the terms, so their offsets need no check. Nor could they index a GPU's registers.
  static constexpr bool ReadsOffsets = true;

  template <typename Field, typename Terms>
  VTKMLIKE_EXEC auto operator()(const Field& u, const Terms& terms) const
  {
    decltype(u.Get(0, 0, 0) * terms.Get(0).Factor) sum{};
    for (Id i = 0; i < terms.GetNumberOfValues(); ++i)
    {
      const auto term = terms.Get(i);
      sum += u.Get(term.Offset) * term.Factor;
    }
    return sum;
  }
};

/// The usual mask, of a point and its nearest neighbours. With constant offsets it runs as fast as a worklet.
template <typename Weight, IdComponent Rank>
struct ApplyStar : WorkletPointNeighborhood
{
  using ControlSignature = void(CellSetIn, FieldInNeighborhood, FieldOut);
  using ExecutionSignature = _3(_2);

  Vec<Weight, 2 * Rank + 1> Factors{};

  VTKMLIKE_EXEC static IdComponent3 OffsetOf(IdComponent term)
  {
    const IdComponent sign = term < Rank ? -1 : 1;
    const IdComponent axis = (term - Rank) * sign - 1;
    return { axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0 };
  }

  /// Takes the mask's weights, if it has this shape.
  bool Adopt(const StencilMask<Weight>& mask)
  {
    IdComponent count = 0;
    for (const auto& term : mask.GetTerms())
    {
      if (count > 2 * Rank || term.Offset != OffsetOf(count))
      {
        return false;
      }
      Factors[count++] = term.Factor;
    }
    return count == 2 * Rank + 1;
  }

  template <typename Field>
  VTKMLIKE_EXEC auto operator()(const Field& u) const
  {
    return Sum(u, std::make_integer_sequence<IdComponent, 2 * Rank + 1>{});
  }

private:
  template <typename Field, IdComponent... Terms>
  VTKMLIKE_INLINE auto Sum(const Field& u, std::integer_sequence<IdComponent, Terms...>) const
  {
    return (decltype(u.Get(0, 0, 0) * Factors[0]){} + ... + (u.Get(OffsetOf(Terms)) * Factors[Terms]));
  }
};

} // namespace internal

} // namespace vtkmlike::worklet
