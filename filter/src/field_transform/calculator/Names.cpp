#include "Names.h"
#include "../../FieldMeans.h"
#include "../../Reals.h"

#include <numbers>

namespace vtkmlike::filter::internal::calculator
{

namespace
{

/// The (i, j, k) of each point of a grid.
Value UnflattenIndex(Graph& graph, const Id3& dimensions)
{
  Value indices;
  Node rest = graph.Apply(Operation::Index);
  for (IdComponent axis = 0; axis < 2; ++axis)
  {
    const auto extent = static_cast<Float64>(dimensions[axis]);
    const Node quotient = graph.Apply(Operation::Quotient, rest, graph.Constant(1 / extent));
    indices.push_back(graph.Add(rest, graph.Multiply(quotient, -extent)));
    rest = quotient;
  }
  indices.push_back(rest);
  return indices;
}

/// The same arithmetic as AnyPoints::GetAt, so that a grid's coordinates are never stored.
Value LocatePoints(Graph& graph, const UnknownArrayHandle& coordinates)
{
  const AnyPoints points = DescribePoints(coordinates);
  if (points.Layout == AnyPoints::Kind::Explicit)
  {
    return graph.Load(coordinates);
  }
  const Value indices = UnflattenIndex(graph, points.Dimensions);
  if (points.Layout == AnyPoints::Kind::Rectilinear)
  {
    return graph.Gather(coordinates, indices);
  }
  const bool isTurned = points.Layout == AnyPoints::Kind::Turned;
  const auto along = [&](IdComponent axis)
  {
    const Node index = indices[static_cast<std::size_t>(axis)];
    const Node first = graph.Constant(static_cast<Float64>(points.First[axis]));
    return graph.Multiply(isTurned ? graph.Add(index, first) : index, points.Spacing[axis]);
  };
  Value place;
  for (IdComponent i = 0; i < 3; ++i)
  {
    Node offset = isTurned ? graph.Multiply(along(0), points.Directions[0][i]) : along(i);
    for (IdComponent axis = 1; isTurned && axis < 3; ++axis)
    {
      offset = graph.Add(offset, graph.Multiply(along(axis), points.Directions[axis][i]));
    }
    place.push_back(graph.Add(graph.Constant(points.Origin[i]), offset));
  }
  return place;
}

} // namespace

Names::Names(
  const DataSet& data, Id system, Association wanted, const std::vector<Token>& tokens, Graph& graph)
  : Data(data)
  , System(system)
  , Nodes(graph)
  , Where(wanted == Association::Any ? Association::Points : wanted)
{
  for (IdComponent index = 0; index < data.GetNumberOfFields(); ++index)
  {
    const cont::Field& field = data.GetField(index);
    Fields[{ field.GetName(), field.GetAssociation() }] = &field;
  }
  for (std::size_t i = 0; wanted == Association::Any && !Decider && tokens[i].Is != Token::End; ++i)
  {
    const std::string& name = tokens[i].Text;
    const bool isValue =
      tokens[i].IsName() && !tokens[i + 1].IsSymbol("(") && (i == 0 || !tokens[i - 1].IsSymbol("."));
    const bool isOnCells = Find(name, Association::Cells) != nullptr;
    if (isValue && !IsCoordinates(name) && isOnCells != (Find(name, Association::Points) != nullptr))
    {
      Where = isOnCells ? Association::Cells : Association::Points;
      Decider = name;
    }
  }
}

bool Names::IsCoordinates(const std::string& name) const
{
  return Data.GetNumberOfCoordinateSystems() > 0 && name == Data.GetCoordinateSystemName(System);
}

const cont::Field* Names::Find(const std::string& name, Association association) const
{
  const auto found = Fields.find({ name, association });
  return found == Fields.end() ? nullptr : found->second;
}

const Named& Names::Get(const Token& name)
{
  auto found = Resolved.find({ name.Text, name.Is });
  if (found == Resolved.end())
  {
    found = Resolved.emplace(std::pair(name.Text, name.Is), Resolve(name)).first;
  }
  return found->second;
}

Named Names::Resolve(const Token& name)
{
  const bool isOnCells = Where == Association::Cells;
  Named named;
  named.Field = Find(name.Text, Where);
  if (IsCoordinates(name.Text) && (!isOnCells || named.Field == nullptr))
  {
    named.Components = GetCoordinates();
  }
  else if (named.Field != nullptr)
  {
    NoteType(named.Field->GetData());
    named.Components = Nodes.Load(named.Field->GetData());
  }
  else if (Find(name.Text, isOnCells ? Association::Points : Association::Cells) != nullptr)
  {
    throw Mistake{ Quote(name.Text) + (isOnCells ? " is on points, but " : " is on cells, but ") +
                   (Decider ? Quote(*Decider) : "the result") +
                   (isOnCells ? " is on cells." : " is on points.") +
                   " First average one onto the other's points or cells." };
  }
  else if (const cont::Field* whole = Find(name.Text, Association::WholeDataSet))
  {
    named.Field = whole;
    named.Components = ReadWhole(*whole);
  }
  else if (const std::optional<Value> value = name.Is == Token::Name ? FindBuiltIn(name.Text) : std::nullopt)
  {
    named.Components = *value;
  }
  else
  {
    throw Mistake{ "There is no field " + Quote(name.Text) + ". The fields are: " + Data.DescribeFields() +
                   ". A name with spaces or signs goes in quotes." };
  }
  return named;
}

std::optional<Value> Names::FindBuiltIn(const std::string& name)
{
  if (name == "coords")
  {
    return GetCoordinates();
  }
  if (name == "x" || name == "y" || name == "z")
  {
    return Value(1, GetCoordinates()[static_cast<std::size_t>(name[0] - 'x')]);
  }
  if (name == "time")
  {
    const std::optional<Float64> time = Data.GetTime();
    if (!time)
    {
      throw Mistake{ "The data set has no time." };
    }
    return Value(1, Nodes.Constant(*time));
  }
  if (name == "pi" || name == "inf" || name == "nan")
  {
    return Value(1,
                 Nodes.Constant(name == "pi" ? std::numbers::pi : (name == "inf" ? Infinity64() : Nan64())));
  }
  return std::nullopt;
}

const Value& Names::GetCoordinates()
{
  if (!Coordinates.empty())
  {
    return Coordinates;
  }
  if (Data.GetNumberOfCoordinateSystems() == 0)
  {
    throw Mistake{ "The data set has no coordinates." };
  }
  UnknownArrayHandle points = Data.GetCoordinateSystem(System).GetData();
  NoteType(points);
  if (Where == Association::Points)
  {
    return Coordinates = LocatePoints(Nodes, points);
  }
  // A mean has the type of its values.
  if (points.GetErased().Scalar < ScalarType::Float32)
  {
    points = StoreAs(ScalarType::Float64, points);
  }
  return Coordinates = Nodes.Load(Data.GetNumberOfCells() == 0
                                    ? NewReals(true, 3)
                                    : AverageInCells(cont::make_FieldPoint("", points), Data.GetCellSet()));
}

/// All its numbers, as the components of one constant.
Value Names::ReadWhole(const cont::Field& field)
{
  if (field.GetNumberOfValues() == 0)
  {
    throw Mistake{ "The field " + Quote(field.GetName()) + " is empty." };
  }
  Nodes.Spend(field.GetNumberOfValues() * field.GetData().GetNumberOfComponentsFlat());
  const UnknownArrayHandle stored =
    cont::internal::Convert(cont::DeviceAdapterTagSerial{}, field.GetData(),
                            NewReals(true, field.GetData().GetNumberOfComponentsFlat()), true);
  const ArrayHandle<Float64> numbers = ViewAs<Float64>(stored);
  const auto portal = numbers.ReadPortal();
  Value value;
  for (Id i = 0; i < portal.GetNumberOfValues(); ++i)
  {
    value.push_back(Nodes.Constant(portal.Get(i)));
  }
  return value;
}

void Names::NoteType(const UnknownArrayHandle& array)
{
  const bool fitsFloats = FitsFloats(array.GetErased().Scalar);
  HasFloats = HasFloats || fitsFloats;
  HasOthers = HasOthers || !fitsFloats;
}

} // namespace vtkmlike::filter::internal::calculator
