#include "cut/NewPoints.h"

#include <vtkmlike/CellClassification.h>

#include <cmath>

namespace vtkmlike::io::internal::cut
{

namespace
{

/// Of one component. It stays within the nodes' range, so a constant stays exact.
template <typename T>
T FindMean(const T* values, std::size_t stride, const Nodes& nodes, const std::vector<Float64>& weights)
{
  long double sum = 0;
  T least = values[nodes[0] * stride];
  T most = least;
  for (std::size_t at = 0; at < nodes.size(); ++at)
  {
    const T value = values[nodes[at] * stride];
    sum += static_cast<long double>(value) * weights[at];
    least = std::min(least, value);
    most = std::max(most, value);
  }
  sum = std::is_integral_v<T> ? std::round(sum) : sum;
  return static_cast<T>(std::clamp<long double>(sum, least, most));
}

} // namespace

NewPoints::NewPoints(const Piece& piece)
  : Next(ToSize(piece.CountPoints()))
{
  Columns.push_back({ piece.Points, Rule::Mean, BytesOf(piece.Points).data() });
  for (const cont::Field& field : piece.GetFields(Association::Points))
  {
    Rule rule = field.IsLabel() ? Rule::Heaviest : Rule::Mean;
    rule = field.HasRole(Role::GlobalIds) ? Rule::NoId : rule;
    rule = field.HasRole(Role::Ghosts) ? Rule::Mark : rule;
    Columns.push_back({ field.GetData(), rule, BytesOf(field.GetData()).data() });
  }
}

Node NewPoints::Add(const Nodes& nodes, const std::vector<Float64>& weights, bool isInDuplicate)
{
  const Node heaviest = nodes[ToSize(std::ranges::max_element(weights) - weights.begin())];
  const int mark = isInDuplicate ? int{ PointClassification::Ghost } : 0;
  for (Column& column : Columns)
  {
    const std::size_t components = ToSize(column.Values.GetNumberOfComponentsFlat());
    const auto append = [&](auto zero)
    {
      using T = decltype(zero);
      for (std::size_t component = 0; component < components; ++component)
      {
        const T* const values = reinterpret_cast<const T*>(column.Old) + component;
        T value = static_cast<T>(column.How == Rule::Mark ? mark : -1);
        if (column.How == Rule::Mean)
        {
          value = FindMean(values, components, nodes, weights);
        }
        else if (column.How == Rule::Heaviest)
        {
          value = values[heaviest * components];
        }
        column.Added.append(reinterpret_cast<const char*>(&value), sizeof(T));
      }
    };
    exec::internal::WithScalar(TypeOf(column.Values), append);
  }
  return Next++;
}

void NewPoints::AppendTo(Piece& piece) const
{
  if (CountAll() == piece.CountPoints())
  {
    return;
  }
  auto column = Columns.begin();
  const auto extendNext = [&]
  {
    const Array all = NewArrayLike(column->Values, CountAll());
    std::ranges::copy(column->Added, std::ranges::copy(BytesOf(column->Values), WritableBytesOf(all)).out);
    ++column;
    return all;
  };
  piece.Points = extendNext();
  for (cont::Field& field : piece.Fields)
  {
    if (field.IsPointField())
    {
      field.SetData(extendNext());
    }
  }
}

} // namespace vtkmlike::io::internal::cut
