#pragma once

#include "Program.h"

#include <array>
#include <compare>
#include <map>
#include <optional>

namespace vtkmlike::filter::internal::calculator
{

/// A number that a Graph computes.
enum class Node : Int32
{
  None = -1
};

/// The components of a scalar, a vector or a tensor.
using Value = std::vector<Node>;

/// What is wrong with a part of an expression. The parser catches it, and adds where that part is.
struct Mistake
{
  std::string Reason;
};

/// The operations of an expression. One that is asked for twice is held once, and one on constants is done at
/// once, by the code that the devices run.
class Graph
{
public:
  Node Constant(Float64 number);
  std::optional<Float64> FindConstant(Node node) const;

  Node Apply(Operation operation, Node a = Node::None, Node b = Node::None, Node c = Node::None);
  Node Add(Node a, Node b);
  Node Subtract(Node a, Node b) { return Apply(Operation::Subtract, a, b); }
  Node Multiply(Node a, Node b) { return Apply(Operation::Multiply, a, b); }
  Node Multiply(Node a, Float64 factor) { return Multiply(a, Constant(factor)); }
  Node Divide(Node a, Node b) { return Apply(Operation::Divide, a, b); }

  /// The array's components at each point or cell.
  Value Load(const UnknownArrayHandle& array);
  /// A rectilinear grid's coordinates at these indices.
  Value Gather(const UnknownArrayHandle& coordinates, const Value& indices);
  /// Whether the node is a float that comes straight from an array.
  bool IsStoredFloat(Node node) const;

  /// Counts towards limits::Operations, past which it throws a Mistake.
  void Spend(Id operations);

  /// The instructions that `result` needs. Throws a Mistake past limits::Registers.
  Program Compile(Value result);

private:
  struct Definition
  {
    Operation Does;
    std::array<Node, 3> Operands{ Node::None, Node::None, Node::None };
    /// Those of a constant.
    UInt64 Bits = 0;
    IdComponent Array = -1;
    IdComponent Component = 0;

    std::strong_ordering operator<=>(const Definition&) const = default;
  };

  const Definition& At(Node node) const { return Definitions[static_cast<std::size_t>(node)]; }
  Node Append(const Definition& definition);
  Node Define(const Definition& definition);
  std::vector<Node> Order(const Value& result) const;

  /// Operands come before what uses them.
  std::vector<Definition> Definitions;
  std::map<Definition, Node> Known;
  std::vector<UnknownArrayHandle> Arrays;
  Id Spent = 0;
};

} // namespace vtkmlike::filter::internal::calculator
