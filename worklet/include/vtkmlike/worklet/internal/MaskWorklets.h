// The worklets by which IterateStencil applies a StencilMask.
#pragma once

#include <vtkmlike/worklet/StencilMask.h>
#include <vtkmlike/worklet/WorkletPointNeighborhood.h>

namespace vtkmlike::worklet::internal
{

/// Applies any mask, by a loop over its terms.
struct ApplyMask : WorkletPointNeighborhood
{
  using ControlSignature = void(CellSetIn, FieldInNeighborhood, FieldOut, WholeArrayIn);
  using ExecutionSignature = _3(_2, _4);
  /// Says that the offsets are read from memory. They then need no check, since the radius comes from them,
  /// and a GPU takes single steps, since they cannot index its registers.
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

} // namespace vtkmlike::worklet::internal
