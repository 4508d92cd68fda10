#include "Tensors.h"

#include <numbers>

namespace vtkmlike::filter::internal::calculator
{

namespace
{

void RequireTensor(const Value& value)
{
  if (!IsTensor(value))
  {
    throw Mistake{ "Expected a tensor of 6 or 9 components, but found " + DescribeSize(value) + "." };
  }
}

Node SumProducts(Graph& graph, const Value& a, const Value& b)
{
  Node sum = graph.Multiply(a[0], b[0]);
  for (std::size_t i = 1; i < a.size(); ++i)
  {
    sum = graph.Apply(Operation::MultiplyAdd, a[i], b[i], sum);
  }
  return sum;
}

Value GetRow(const Value& tensor, std::size_t row)
{
  return { GetEntry(tensor, row, 0), GetEntry(tensor, row, 1), GetEntry(tensor, row, 2) };
}

Value GetColumn(const Value& tensor, std::size_t column)
{
  return { GetEntry(tensor, 0, column), GetEntry(tensor, 1, column), GetEntry(tensor, 2, column) };
}

/// A divisor that leaves zeros as they are, where `length` is that of what it divides.
Node OneIfZero(Graph& graph, Node length)
{
  return graph.Apply(Operation::Choose, length, length, graph.Constant(1));
}

/// A symmetric tensor's deviator, in an orthogonal basis of such tensors whose members all have the norm
/// sqrt(2): diag(1, -1, 0), diag(1, 1, -2) / sqrt(3), and then xy, yz and xz. It is made of differences, so a
/// large pressure costs it no digits.
Value DeviatorOf(Graph& graph, const Value& s)
{
  const Node first = graph.Multiply(graph.Subtract(s[0], s[1]), 0.5);
  const Node overX = graph.Subtract(s[0], s[2]);
  const Node second = graph.Add(overX, graph.Subtract(s[1], s[2]));
  return { first, graph.Multiply(second, std::numbers::inv_sqrt3 / 2), s[3], s[4], s[5] };
}

} // namespace

std::string DescribeSize(const Value& value)
{
  return value.size() == 1 ? "a scalar" : std::to_string(value.size()) + " components";
}

bool IsTensor(const Value& value)
{
  return value.size() == 6 || value.size() == 9;
}

Node GetEntry(const Value& tensor, std::size_t row, std::size_t column)
{
  constexpr std::size_t symmetric[3][3] = { { 0, 3, 5 }, { 3, 1, 4 }, { 5, 4, 2 } };
  return tensor[tensor.size() == 9 ? 3 * row + column : symmetric[row][column]];
}

Value MagnitudeOf(Graph& graph, const Value& vector)
{
  Node length = vector.size() == 1 ? graph.Apply(Operation::Abs, vector[0]) : vector[0];
  for (std::size_t i = 1; i < vector.size(); i += 2)
  {
    length = graph.Apply(Operation::Norm, length, vector[i],
                         i + 1 < vector.size() ? vector[i + 1] : graph.Constant(0));
  }
  return { length };
}

Value DirectionOf(Graph& graph, const Value& vector)
{
  const Node divisor = OneIfZero(graph, MagnitudeOf(graph, vector)[0]);
  Value direction;
  for (const Node component : vector)
  {
    direction.push_back(graph.Divide(component, divisor));
  }
  return direction;
}

Value DotOf(Graph& graph, const Value& a, const Value& b)
{
  const bool isMatrixProduct =
    (IsTensor(a) && (IsTensor(b) || b.size() == 3)) || (a.size() == 3 && IsTensor(b));
  if (!isMatrixProduct && a.size() != b.size())
  {
    throw Mistake{ "Expected vectors of one size, or a tensor and a vector of 3, but found " +
                   DescribeSize(a) + " and " + DescribeSize(b) + "." };
  }
  Value product;
  for (std::size_t row = 0; row < (IsTensor(a) ? 3U : 1U); ++row)
  {
    for (std::size_t column = 0; column < (IsTensor(b) ? 3U : 1U); ++column)
    {
      product.push_back(
        SumProducts(graph, IsTensor(a) ? GetRow(a, row) : a, IsTensor(b) ? GetColumn(b, column) : b));
    }
  }
  return product;
}

Value CrossOf(Graph& graph, const Value& a, const Value& b)
{
  if (a.size() < 2 || a.size() > 3 || b.size() < 2 || b.size() > 3)
  {
    throw Mistake{ "Expected vectors of 2 or 3 components, but found " + DescribeSize(a) + " and " +
                   DescribeSize(b) + "." };
  }
  const auto at = [&](const Value& vector, std::size_t i)
  { return i % 3 < vector.size() ? vector[i % 3] : graph.Constant(0); };
  Value product;
  for (std::size_t i = 0; i < 3; ++i)
  {
    const Node forward = graph.Multiply(at(a, i + 1), at(b, i + 2));
    product.push_back(graph.Subtract(forward, graph.Multiply(at(a, i + 2), at(b, i + 1))));
  }
  return product;
}

Value TraceOf(Graph& graph, const Value& tensor)
{
  RequireTensor(tensor);
  return { graph.Add(graph.Add(GetEntry(tensor, 0, 0), GetEntry(tensor, 1, 1)), GetEntry(tensor, 2, 2)) };
}

Value DeterminantOf(Graph& graph, const Value& tensor)
{
  RequireTensor(tensor);
  return { SumProducts(graph, GetRow(tensor, 0), CrossOf(graph, GetRow(tensor, 1), GetRow(tensor, 2))) };
}

Value TransposeOf(Graph& /*graph*/, const Value& tensor)
{
  RequireTensor(tensor);
  Value transposed = tensor;
  for (std::size_t i = 0; i < 9 && tensor.size() == 9; ++i)
  {
    transposed[i] = GetEntry(tensor, i % 3, i / 3);
  }
  return transposed;
}

Value SymmetricPartOf(Graph& graph, const Value& tensor)
{
  RequireTensor(tensor);
  if (tensor.size() == 6)
  {
    return tensor;
  }
  const auto mean = [&](std::size_t a, std::size_t b)
  { return graph.Multiply(graph.Add(tensor[a], tensor[b]), 0.5); };
  return { tensor[0], tensor[4], tensor[8], mean(1, 3), mean(5, 7), mean(2, 6) };
}

Value VonMisesOf(Graph& graph, const Value& tensor)
{
  const Value s = SymmetricPartOf(graph, tensor);
  const Value differences{ graph.Subtract(s[0], s[1]), graph.Subtract(s[1], s[2]),
                           graph.Subtract(s[2], s[0]) };
  const Node normal = graph.Multiply(SumProducts(graph, differences, differences), 0.5);
  const Value shears{ s[3], s[4], s[5] };
  const Node shear = graph.Multiply(SumProducts(graph, shears, shears), 3);
  return { graph.Apply(Operation::Sqrt, graph.Add(normal, shear)) };
}

// A deviator whose components in the basis above have length 1 has the eigenvalues 2 cos(t - k 120°) /
// sqrt(3). The usual formula finds 3t from its cosine, which loses half the digits where two eigenvalues are
// close, as under uniaxial stress. Here it is the angle between the deviator and the deviator of its square.
Value PrincipalValuesOf(Graph& graph, const Value& tensor)
{
  const Value s = SymmetricPartOf(graph, tensor);
  const Value deviator = DeviatorOf(graph, s);
  const Node size = MagnitudeOf(graph, deviator)[0];
  const Value unit = DirectionOf(graph, deviator);

  const Node third = graph.Multiply(unit[1], std::numbers::inv_sqrt3);
  const Value scaled{ graph.Add(third, unit[0]),
                      graph.Subtract(third, unit[0]),
                      graph.Multiply(third, -2),
                      unit[2],
                      unit[3],
                      unit[4] };
  const Value full = DotOf(graph, scaled, scaled);
  const Value square = DeviatorOf(graph, { full[0], full[4], full[8], full[1], full[5], full[2] });
  const Node along = SumProducts(graph, square, unit);
  const Node back = graph.Apply(Operation::Negate, along);
  Value across;
  for (std::size_t i = 0; i < unit.size(); ++i)
  {
    across.push_back(graph.Apply(Operation::MultiplyAdd, back, unit[i], square[i]));
  }
  const Node sine = graph.Apply(Operation::Sqrt, SumProducts(graph, across, across));
  const Node angle = graph.Multiply(graph.Apply(Operation::ATan2, sine, along), 1.0 / 3);

  const Node half =
    graph.Multiply(graph.Multiply(graph.Apply(Operation::Cos, angle), std::numbers::inv_sqrt3), size);
  const Node spread = graph.Multiply(graph.Apply(Operation::Sin, angle), size);
  const Node mean = graph.Divide(TraceOf(graph, s)[0], graph.Constant(3));
  const Node largest = graph.Add(mean, graph.Multiply(half, 2));
  const Node others = graph.Subtract(mean, half);
  return { largest, graph.Apply(Operation::Min, graph.Add(others, spread), largest),
           graph.Subtract(others, spread) };
}

} // namespace vtkmlike::filter::internal::calculator
