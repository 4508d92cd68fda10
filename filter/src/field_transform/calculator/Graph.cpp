#include "Graph.h"

#include <algorithm>
#include <set>
#include <utility>

namespace vtkmlike::filter::internal::calculator
{

namespace
{

/// One `T` for each node of a graph.
template <typename T>
struct ByNode
{
  std::vector<T> Values;

  ByNode(std::size_t count, T value)
    : Values(count, value)
  {
  }
  T& operator[](Node node) { return Values[static_cast<std::size_t>(node)]; }
};

} // namespace

void Graph::Spend(Id operations)
{
  Spent += operations;
  if (Spent > limits::Operations)
  {
    throw Mistake{ "The expression has more than " + std::to_string(limits::Operations) +
                   " operations on numbers, which is the limit." };
  }
}

Node Graph::Append(const Definition& definition)
{
  Definitions.push_back(definition);
  return static_cast<Node>(Definitions.size() - 1);
}

Node Graph::Define(const Definition& definition)
{
  const auto [entry, isNew] = Known.try_emplace(definition);
  if (isNew)
  {
    entry->second = Append(definition);
  }
  return entry->second;
}

Node Graph::Constant(Float64 number)
{
  return Define({ .Does = Operation::Constant, .Bits = elementary::ToBits(number) });
}

std::optional<Float64> Graph::FindConstant(Node node) const
{
  if (At(node).Does != Operation::Constant)
  {
    return std::nullopt;
  }
  return elementary::FromBits(At(node).Bits);
}

Node Graph::Apply(Operation operation, Node a, Node b, Node c)
{
  Spend(1);
  const auto find = [&](Node node) { return node == Node::None ? 0.0 : FindConstant(node); };
  const std::optional<Float64> x = find(a);
  const std::optional<Float64> y = find(b);
  const std::optional<Float64> z = find(c);
  if (operation == Operation::Choose && x)
  {
    return *x != 0 ? b : c;
  }
  if (operation == Operation::Multiply && (x == 1.0 || y == 1.0))
  {
    return x == 1.0 ? b : a;
  }
  if (operation == Operation::Index || !x || !y || !z)
  {
    return Define({ .Does = operation, .Operands = { a, b, c } });
  }
  if (IsLong(operation))
  {
    return Constant(EvaluateLong(operation, *x, *y));
  }
  Float64 result = 0;
  WithShortOperation(operation, [&](const auto& function) { result = function(*x, *y, *z); });
  return Constant(result);
}

Node Graph::Add(Node a, Node b)
{
  if (At(b).Does != Operation::Multiply)
  {
    std::swap(a, b);
  }
  const Definition product = At(b);
  return product.Does == Operation::Multiply
    ? Apply(Operation::MultiplyAdd, product.Operands[0], product.Operands[1], a)
    : Apply(Operation::Add, a, b);
}

Value Graph::Load(const UnknownArrayHandle& array)
{
  Spend(array.GetNumberOfComponentsFlat());
  const auto index = static_cast<IdComponent>(Arrays.size());
  Arrays.push_back(array);
  Value value;
  for (IdComponent component = 0; component < array.GetNumberOfComponentsFlat(); ++component)
  {
    value.push_back(Append({ .Does = Operation::Load, .Array = index, .Component = component }));
  }
  return value;
}

Value Graph::Gather(const UnknownArrayHandle& coordinates, const Value& indices)
{
  Definition gather{ .Does = Operation::Gather, .Array = static_cast<IdComponent>(Arrays.size()) };
  Arrays.push_back(coordinates);
  Value value;
  for (const Node index : indices)
  {
    gather.Operands[0] = index;
    value.push_back(Append(gather));
    ++gather.Component;
  }
  return value;
}

bool Graph::IsStoredFloat(Node node) const
{
  return At(node).Array >= 0 &&
    Arrays[static_cast<std::size_t>(At(node).Array)].IsBaseComponentType<Float32>();
}

/// The order of the text, in which few values wait at once. A load is put off until its first use.
std::vector<Node> Graph::Order(const Value& result) const
{
  ByNode<UInt8> isWanted(Definitions.size(), 0);
  for (const Node node : result)
  {
    isWanted[node] = 1;
  }
  for (std::size_t index = Definitions.size(); index-- > 0;)
  {
    for (const Node operand : Definitions[index].Operands)
    {
      if (operand != Node::None)
      {
        isWanted[operand] |= isWanted.Values[index];
      }
    }
  }

  std::vector<Node> order;
  const auto take = [&](Node node)
  {
    if (node != Node::None && At(node).Does != Operation::Constant && std::exchange(isWanted[node], 0) != 0)
    {
      order.push_back(node);
    }
  };
  for (std::size_t index = 0; index < Definitions.size(); ++index)
  {
    if (isWanted.Values[index] != 0 && Definitions[index].Does != Operation::Load)
    {
      std::ranges::for_each(Definitions[index].Operands, take);
      take(static_cast<Node>(index));
    }
  }
  std::ranges::for_each(result, take);
  return order;
}

Program Graph::Compile(Value result)
{
  // Each component needs an instruction of its own, whose target it is.
  std::set<Node> seen;
  for (Node& node : result)
  {
    if (FindConstant(node) || !seen.insert(node).second)
    {
      node = Append({ .Does = Operation::Copy, .Operands = { node, Node::None, Node::None } });
    }
  }
  const std::vector<Node> order = Order(result);
  ByNode<std::size_t> lastUse(Definitions.size(), 0);
  for (std::size_t step = 0; step < order.size(); ++step)
  {
    for (const Node operand : At(order[step]).Operands)
    {
      if (operand != Node::None)
      {
        lastUse[operand] = step;
      }
    }
  }

  Program program;
  program.Arrays = Arrays;
  program.Components = static_cast<IdComponent>(result.size());
  const auto addRegister = [&]
  {
    if (program.Registers == limits::Registers)
    {
      throw Mistake{ "The expression needs more than " + std::to_string(limits::Registers) +
                     " numbers at once, which is the limit." };
    }
    return static_cast<Int16>(program.Registers++);
  };
  ByNode<Int16> slots(Definitions.size(), slot::Latest);
  if (result.size() > 1)
  {
    for (const Node node : result)
    {
      slots[node] = addRegister();
      lastUse[node] = order.size() + 1;
    }
  }

  std::vector<Int16> vacant;
  for (std::size_t step = 0; step < order.size(); ++step)
  {
    const Node node = order[step];
    Instruction instruction;
    for (std::size_t i = 0; i < 3 && At(node).Operands[i] != Node::None; ++i)
    {
      const Node operand = At(node).Operands[i];
      if (const std::optional<Float64> number = FindConstant(operand))
      {
        instruction.Head.Operands[i] = slot::Immediate;
        instruction.Immediates[i] = *number;
        continue;
      }
      instruction.Head.Operands[i] = operand == order[step - 1] ? slot::Latest : slots[operand];
      if (lastUse[operand] == step && slots[operand] != slot::Latest)
      {
        vacant.push_back(slots[operand]);
        lastUse[operand] = 0;
      }
    }
    if (lastUse[node] > step + 1 && slots[node] == slot::Latest)
    {
      if (vacant.empty())
      {
        vacant.push_back(addRegister());
      }
      slots[node] = vacant.back();
      vacant.pop_back();
    }
    instruction.Head.Does = At(node).Does;
    instruction.Head.Target = slots[node];
    program.Instructions.push_back(instruction);
    program.Inputs.push_back({ At(node).Array, At(node).Component });
  }
  return program;
}

} // namespace vtkmlike::filter::internal::calculator
