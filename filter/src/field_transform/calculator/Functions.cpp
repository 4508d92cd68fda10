#include "Functions.h"
#include "Tensors.h"
#include "Tokens.h"

#include <algorithm>
#include <numbers>

namespace vtkmlike::filter::internal::calculator
{

namespace
{

/// `build(a, b, c)` for each component of up to three arguments. A scalar serves for all components.
template <typename Build>
Value ForEachComponent(const Arguments& arguments, const Build& build)
{
  const Value& widest = *std::ranges::max_element(arguments, {}, &Value::size);
  for (const Value& argument : arguments)
  {
    if (argument.size() != 1 && argument.size() != widest.size())
    {
      throw Mistake{ "Expected scalars or values of one size, but found " + DescribeSize(widest) + " and " +
                     DescribeSize(argument) + "." };
    }
  }
  Value result;
  for (std::size_t component = 0; component < widest.size(); ++component)
  {
    const auto at = [&](std::size_t i)
    { return i < arguments.size() ? arguments[i][component % arguments[i].size()] : Node::None; };
    result.push_back(build(at(0), at(1), at(2)));
  }
  return result;
}

template <Node (*Build)(Graph&, Node, Node, Node)>
Value Componentwise(Graph& graph, const Arguments& arguments)
{
  return ForEachComponent(arguments, [&](Node a, Node b, Node c) { return Build(graph, a, b, c); });
}

Value ApplyToEach(Graph& graph, Operation operation, const Arguments& arguments)
{
  return ForEachComponent(arguments, [&](Node a, Node b, Node c) { return graph.Apply(operation, a, b, c); });
}

template <Operation Does>
Value Plain(Graph& graph, const Arguments& arguments)
{
  return ApplyToEach(graph, Does, arguments);
}

template <Value (*Build)(Graph&, const Value&)>
Value OfOne(Graph& graph, const Arguments& arguments)
{
  return Build(graph, arguments[0]);
}

template <Value (*Build)(Graph&, const Value&, const Value&)>
Value OfTwo(Graph& graph, const Arguments& arguments)
{
  return Build(graph, arguments[0], arguments[1]);
}

/// A constant that is compared with a stored float stands for the nearest float, so that `f == 0.1` can hold.
Node AsComparedWith(Graph& graph, Node node, Node other)
{
  const std::optional<Float64> number = graph.FindConstant(node);
  if (!number || !graph.IsStoredFloat(other) || !(Abs(*number) >= 0x1p-149 && Abs(*number) < 0x1.fffffffp127))
  {
    return node;
  }
  return graph.Constant(static_cast<Float32>(*number));
}

template <Operation Does, bool IsReversed = false>
Node Compare(Graph& graph, Node a, Node b, Node /*unused*/)
{
  const Node left = AsComparedWith(graph, a, b);
  const Node right = AsComparedWith(graph, b, a);
  return IsReversed ? graph.Apply(Does, right, left) : graph.Apply(Does, left, right);
}

Node Plus(Graph& graph, Node a, Node b, Node /*unused*/)
{
  return graph.Add(a, b);
}

Node Power(Graph& graph, Node base, Node exponent, Node /*unused*/)
{
  const Float64 n = graph.FindConstant(exponent).value_or(0);
  if (n == 2 || n == 3 || n == 4)
  {
    const Node square = graph.Multiply(base, base);
    return n == 2 ? square : graph.Multiply(square, n == 3 ? base : square);
  }
  if (n == -1)
  {
    return graph.Divide(graph.Constant(1), base);
  }
  return n == 0.5 ? graph.Apply(Operation::Sqrt, base) : graph.Apply(Operation::Pow, base, exponent);
}

Node ArcTangent(Graph& graph, Node slope, Node /*unused*/, Node /*unused*/)
{
  return graph.Apply(Operation::ATan2, slope, graph.Constant(1));
}

Node Hypotenuse(Graph& graph, Node a, Node b, Node /*unused*/)
{
  return graph.Apply(Operation::Norm, a, b, graph.Constant(0));
}

Node Clamped(Graph& graph, Node value, Node low, Node high)
{
  return graph.Apply(Operation::Min, graph.Apply(Operation::Max, value, low), high);
}

Node ToDegrees(Graph& graph, Node angle, Node /*unused*/, Node /*unused*/)
{
  return graph.Multiply(angle, 180 / std::numbers::pi);
}

Node ToRadians(Graph& graph, Node angle, Node /*unused*/, Node /*unused*/)
{
  return graph.Multiply(angle, std::numbers::pi / 180);
}

Node TestNan(Graph& graph, Node value, Node /*unused*/, Node /*unused*/)
{
  return graph.Apply(Operation::NotEqual, value, value);
}

Node TestFinite(Graph& graph, Node value, Node /*unused*/, Node /*unused*/)
{
  return graph.Apply(Operation::Less, graph.Apply(Operation::Abs, value), graph.Constant(Infinity64()));
}

/// Combines one argument's components, or several arguments component by component.
template <Operation Does>
Value Fold(Graph& graph, const Arguments& arguments)
{
  if (arguments.size() == 1)
  {
    Node result = arguments[0][0];
    for (std::size_t i = 1; i < arguments[0].size(); ++i)
    {
      result = graph.Apply(Does, result, arguments[0][i]);
    }
    return { result };
  }
  Value result = arguments[0];
  for (std::size_t i = 1; i < arguments.size(); ++i)
  {
    result = ApplyToEach(graph, Does, { result, arguments[i] });
  }
  return result;
}

Value Concatenate(Graph& graph, const Arguments& arguments)
{
  Value result;
  for (const Value& argument : arguments)
  {
    graph.Spend(std::ssize(argument));
    result.insert(result.end(), argument.begin(), argument.end());
  }
  return result;
}

constexpr Function Operators[] = {
  { "+", 2, Componentwise<Plus> },
  { "-", 2, Plain<Operation::Subtract> },
  { "*", 2, Plain<Operation::Multiply> },
  { "/", 2, Plain<Operation::Divide> },
  { "%", 2, Plain<Operation::Modulo> },
  { "^", 2, Componentwise<Power> },
  { "<", 2, Componentwise<Compare<Operation::Less>> },
  { "<=", 2, Componentwise<Compare<Operation::LessOrEqual>> },
  { ">", 2, Componentwise<Compare<Operation::Less, true>> },
  { ">=", 2, Componentwise<Compare<Operation::LessOrEqual, true>> },
  { "==", 2, Componentwise<Compare<Operation::Equal>> },
  { "!=", 2, Componentwise<Compare<Operation::NotEqual>> },
  { "&&", 2, Plain<Operation::And> },
  { "and", 2, Plain<Operation::And> },
  { "||", 2, Plain<Operation::Or> },
  { "or", 2, Plain<Operation::Or> },
};

constexpr Function Functions[] = {
  { "abs", 1, Plain<Operation::Abs> },
  { "acos", 1, Plain<Operation::ACos> },
  { "acosh", 1, Plain<Operation::ACosH> },
  { "asin", 1, Plain<Operation::ASin> },
  { "asinh", 1, Plain<Operation::ASinH> },
  { "atan", 1, Componentwise<ArcTangent> },
  { "atan2", 2, Plain<Operation::ATan2> },
  { "atanh", 1, Plain<Operation::ATanH> },
  { "cbrt", 1, Plain<Operation::Cbrt> },
  { "ceil", 1, Plain<Operation::Ceil> },
  { "clamp", 3, Componentwise<Clamped> },
  { "cos", 1, Plain<Operation::Cos> },
  { "cosh", 1, Plain<Operation::CosH> },
  { "cross", 2, OfTwo<CrossOf> },
  { "degrees", 1, Componentwise<ToDegrees> },
  { "det", 1, OfOne<DeterminantOf> },
  { "dot", 2, OfTwo<DotOf> },
  { "exp", 1, Plain<Operation::Exp> },
  { "floor", 1, Plain<Operation::Floor> },
  { "hypot", 2, Componentwise<Hypotenuse> },
  { "if", 3, Plain<Operation::Choose> },
  { "isfinite", 1, Componentwise<TestFinite> },
  { "isnan", 1, Componentwise<TestNan> },
  { "ln", 1, Plain<Operation::Log> },
  { "log", 1, Plain<Operation::Log> },
  { "log10", 1, Plain<Operation::Log10> },
  { "log2", 1, Plain<Operation::Log2> },
  { "mag", 1, OfOne<MagnitudeOf> },
  { "max", 0, Fold<Operation::Max> },
  { "min", 0, Fold<Operation::Min> },
  { "mises", 1, OfOne<VonMisesOf> },
  { "mod", 2, Plain<Operation::Modulo> },
  { "normalize", 1, OfOne<DirectionOf> },
  { "pow", 2, Componentwise<Power> },
  { "principal", 1, OfOne<PrincipalValuesOf> },
  { "radians", 1, Componentwise<ToRadians> },
  { "round", 1, Plain<Operation::Round> },
  { "sign", 1, Plain<Operation::Sign> },
  { "sin", 1, Plain<Operation::Sin> },
  { "sinh", 1, Plain<Operation::SinH> },
  { "sqrt", 1, Plain<Operation::Sqrt> },
  { "sum", 0, Fold<Operation::Add> },
  { "sym", 1, OfOne<SymmetricPartOf> },
  { "tan", 1, Plain<Operation::Tan> },
  { "tanh", 1, Plain<Operation::TanH> },
  { "trace", 1, OfOne<TraceOf> },
  { "transpose", 1, OfOne<TransposeOf> },
  { "trunc", 1, Plain<Operation::Trunc> },
  { "vec", 0, Concatenate },
  { "vonmises", 1, OfOne<VonMisesOf> },
};

} // namespace

Value Function::Call(Graph& graph, const Arguments& arguments) const
{
  if (Arity != 0 && arguments.size() != Arity)
  {
    throw Mistake{ "Expected " + std::to_string(Arity) + (Arity == 1 ? " argument" : " arguments") + " for " +
                   Quote(Name) + ", but found " + std::to_string(arguments.size()) + "." };
  }
  return Build(graph, arguments);
}

const Function& GetFunction(std::string_view name)
{
  if (const Function* found = std::ranges::find(Operators, name, &Function::Name);
      found != std::end(Operators))
  {
    return *found;
  }
  if (const Function* found = std::ranges::find(Functions, name, &Function::Name);
      found != std::end(Functions))
  {
    return *found;
  }
  std::string names;
  for (const Function& function : Functions)
  {
    names.append(names.empty() ? "" : ", ").append(function.Name);
  }
  throw Mistake{ "There is no function " + Quote(name) + ". The functions are: " + names + "." };
}

} // namespace vtkmlike::filter::internal::calculator
