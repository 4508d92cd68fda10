// The words of an ExecutionSignature. Each selects one parameter from an item's loaded values and indices.
#pragma once

#include <vtkmlike/exec/internal/ThreadIndices.h>
#include <vtkmlike/internal/Tuple.h>

namespace vtkmlike::exec::internal
{

using vtkmlike::internal::At;
using vtkmlike::internal::Tuple;
using vtkmlike::internal::TypeAt;

/// One loaded argument of one item.
template <typename Value, bool IsMutable>
struct Loaded
{
  Value Held;

  VTKMLIKE_INLINE std::conditional_t<IsMutable, Value&, const Value&> Pass() { return Held; }
};

/// The argument at `Position` of the ControlSignature, counting from 1.
template <std::size_t Position>
struct Arg
{
  static constexpr std::size_t Index = Position - 1;

  template <typename Item>
  VTKMLIKE_INLINE static auto& Select(Item& item, const ThreadIndices&)
  {
    return At<Index>(item).Pass();
  }
};

struct WorkIndex
{
  VTKMLIKE_INLINE static Id Select(const auto&, const ThreadIndices& at) { return at.Work; }
};

struct InputIndex
{
  VTKMLIKE_INLINE static Id Select(const auto&, const ThreadIndices& at) { return at.Input; }
};

struct OutputIndex
{
  VTKMLIKE_INLINE static Id Select(const auto&, const ThreadIndices& at) { return at.Output; }
};

struct VisitIndex
{
  VTKMLIKE_INLINE static IdComponent Select(const auto&, const ThreadIndices& at) { return at.Visit; }
};

struct AllIndices
{
  VTKMLIKE_INLINE static const auto& Select(const auto&, const auto& at) { return at; }
};

struct CellShape
{
  VTKMLIKE_INLINE static auto Select(const auto&, const auto& at) { return at.CellShape; }
};

struct IncidentCount
{
  VTKMLIKE_INLINE static IdComponent Select(const auto&, const auto& at)
  {
    return at.Incident.GetNumberOfComponents();
  }
};

struct IncidentIndices
{
  VTKMLIKE_INLINE static const auto& Select(const auto&, const auto& at) { return at.Incident; }
};

struct Boundary
{
  VTKMLIKE_INLINE static const BoundaryState& Select(const auto&, const ThreadIndicesGrid& at)
  {
    return at.Boundary;
  }
};

} // namespace vtkmlike::exec::internal
