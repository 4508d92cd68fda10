// The filters that join the integrals of partitions and ranks.
#include "Integrate.h"
#include "WindingCheck.h"
#include <vtkmlike/filter/mesh_info/Flux.h>
#include <vtkmlike/filter/mesh_info/IntegrateAttributes.h>

#include <algorithm>
#include <map>

namespace vtkmlike::filter::mesh_info
{

using namespace filter::internal;

namespace
{

struct FieldIntegral
{
  std::string Name;
  bool IsOfCells = false;
  std::vector<std::string> ComponentNames;
  std::vector<Float64> Values;
};

/// Of one partition, or of several.
struct NamedIntegrals
{
  IdComponent Dimension = -1;
  Vec4f_64 Moments{ 0, 0, 0, 0 };
  std::vector<FieldIntegral> Fields;

  void Include(const NamedIntegrals& other)
  {
    // Without any cells, the fields still give their names.
    if (other.Dimension > Dimension || (Dimension < 0 && Fields.empty()))
    {
      *this = other;
    }
    else if (other.Dimension == Dimension && Dimension >= 0)
    {
      Moments += other.Moments;
      AddFields(other.Fields);
    }
  }

  /// Keeps those that both have.
  void AddFields(const std::vector<FieldIntegral>& others)
  {
    std::map<std::pair<std::string_view, bool>, const FieldIntegral*> byName;
    for (const FieldIntegral& other : others)
    {
      byName[{ other.Name, other.IsOfCells }] = &other;
    }
    std::vector<FieldIntegral> shared;
    for (FieldIntegral& field : Fields)
    {
      if (const auto found = byName.find({ field.Name, field.IsOfCells });
          found != byName.end() && found->second->Values.size() == field.Values.size())
      {
        std::ranges::transform(field.Values, found->second->Values, field.Values.begin(), std::plus());
        shared.push_back(std::move(field));
      }
    }
    Fields = std::move(shared);
  }

  /// Calls `copy(address, bytes)` for all that it holds, which may overwrite it: each list comes after its
  /// length.
  void Transfer(const auto& copy)
  {
    const auto copyLength = [&](auto& list)
    {
      std::size_t length = list.size();
      copy(&length, sizeof(length));
      list.resize(length);
    };
    const auto copyList = [&](auto& list)
    {
      copyLength(list);
      copy(list.data(), list.size() * sizeof(list[0]));
    };
    copy(&Dimension, sizeof(Dimension));
    copy(&Moments, sizeof(Moments));
    copyLength(Fields);
    for (FieldIntegral& field : Fields)
    {
      copyList(field.Name);
      copy(&field.IsOfCells, sizeof(bool));
      copyLength(field.ComponentNames);
      std::ranges::for_each(field.ComponentNames, copyList);
      copyList(field.Values);
    }
  }
};

NamedIntegrals IntegrateNamed(const DataSet& data,
                              Id coordinateSystem,
                              const std::vector<cont::Field>& fields,
                              bool timesNormal)
{
  const Integrals integrals = Integrate(data, coordinateSystem, fields, timesNormal);
  NamedIntegrals named;
  named.Dimension = integrals.Dimension;
  named.Moments = integrals.Moments;
  auto next = integrals.OfFields.begin();
  for (const cont::Field& field : fields)
  {
    FieldIntegral& integral = named.Fields.emplace_back();
    integral.Name = field.GetName();
    integral.IsOfCells = field.IsCellField();
    integral.ComponentNames = field.GetComponentNames();
    integral.Values.assign(next, next + field.GetData().GetNumberOfComponentsFlat());
    next += std::ssize(integral.Values);
  }
  return named;
}

/// Collective.
NamedIntegrals JoinRanks(Peers& peers, NamedIntegrals own)
{
  std::vector<char> bytes;
  own.Transfer([&](const void* from, std::size_t count)
               { std::copy_n(static_cast<const char*>(from), count, std::back_inserter(bytes)); });
  bytes = peers.Gather(bytes);
  NamedIntegrals all;
  for (auto next = bytes.begin(); next != bytes.end();)
  {
    own.Transfer(
      [&](void* to, std::size_t count)
      {
        std::copy_n(next, count, static_cast<char*>(to));
        next += static_cast<std::ptrdiff_t>(count);
      });
    all.Include(own);
  }
  return all;
}

/// One value of any number of components.
void AddIntegral(DataSet& result,
                 const std::string& name,
                 cont::Field::Association association,
                 std::span<const Float64> values,
                 const std::vector<std::string>& componentNames = {})
{
  const ArrayHandle<Float64> numbers =
    cont::make_ArrayHandle(values.data(), std::ssize(values), CopyFlag::On);
  cont::Field field(result.MakeUnusedName(name, association), association,
                    UnknownArrayHandle(numbers, static_cast<IdComponent>(values.size())));
  field.SetComponentNames(componentNames);
  result.AddField(field);
}

DataSet MakeVertexAt(const Vec3f_64& place)
{
  DataSet vertex;
  vertex.SetCellSet(cont::CellSet(cont::internal::SingleTypeData(1, CELL_SHAPE_VERTEX, 1, CountUp(1))));
  vertex.AddCoordinateSystem("coords", cont::make_ArrayHandle(&place, 1, CopyFlag::On));
  return vertex;
}

} // namespace

cont::PartitionedDataSet IntegrateAttributes::DoExecutePartitions(const cont::PartitionedDataSet& input)
{
  NamedIntegrals own;
  for (const DataSet& partition : input)
  {
    std::vector<cont::Field> fields;
    for (IdComponent index = 0; index < partition.GetNumberOfFields(); ++index)
    {
      const cont::Field& field = partition.GetField(index);
      if ((field.IsCellField() ||
           (field.IsPointField() && !partition.HasCoordinateSystem(field.GetName()))) &&
          !field.IsLabel() && IsPassed(partition, field))
      {
        fields.push_back(field);
      }
    }
    own.Include(IntegrateNamed(partition, GetActiveCoordinateSystemIndex(), fields, false));
  }
  NamedIntegrals all = JoinRanks(GetPeers(), own);

  const Float64 total = all.Moments[3];
  const char* const names[] = { "Count", "Length", "Area", "Volume" };
  const Vec3f_64 moments(all.Moments[0], all.Moments[1], all.Moments[2]);
  DataSet result = MakeVertexAt(total != 0 ? moments / total : Vec3f_64(0));
  AddIntegral(result, names[Max(all.Dimension, 0)], Association::Cells, { &total, 1 });
  for (FieldIntegral& field : all.Fields)
  {
    std::ranges::for_each(field.Values, [&](Float64& value) { value /= ComputeMeans ? total : 1; });
    AddIntegral(result, field.Name, field.IsOfCells ? Association::Cells : Association::Points, field.Values,
                field.ComponentNames);
  }
  return CreateResult(input, cont::PartitionedDataSet(result));
}

cont::PartitionedDataSet Flux::DoExecutePartitions(const cont::PartitionedDataSet& input)
{
  NamedIntegrals own;
  WindingCheck winding(GetPeers(), input.GetNumberOfPartitions());
  for (const DataSet& partition : input)
  {
    // A filter that finds nothing may leave its fields out.
    if (partition.GetNumberOfCells() == 0)
    {
      continue;
    }
    const cont::Field& field = RequireField(partition, Association::Any, 3);
    if (!field.IsPointField() && !field.IsCellField())
    {
      throw cont::ErrorFilterExecution("A flux needs a point or cell field, which \"" + field.GetName() +
                                       "\" is not.");
    }
    NamedIntegrals part =
      IntegrateNamed(partition, GetActiveCoordinateSystemIndex(), std::vector(1, field), true);
    if (part.Dimension == 2)
    {
      winding.Add(partition, GetCoordinates(partition));
    }
    // Without a name or an association, a point field of one partition adds up with a cell field of another.
    part.Fields[0].Name.clear();
    part.Fields[0].IsOfCells = false;
    own.Include(part);
  }
  const NamedIntegrals all = JoinRanks(GetPeers(), own);
  if (all.Dimension >= 0 && all.Dimension != 2)
  {
    throw cont::ErrorFilterExecution(all.Dimension == 3
                                       ? "A flux needs a surface, but there are solid cells. Take a slice, a "
                                         "contour or the external faces first."
                                       : "A flux needs a surface, but there are only lines or vertices.");
  }
  winding.CompareSeams();
  const Float64 flux =
    all.Dimension == 2 ? all.Fields[0].Values[0] + all.Fields[0].Values[1] + all.Fields[0].Values[2] : 0;
  const Float64 area = all.Moments[3];
  DataSet result;
  AddIntegral(result, "Flux", Association::WholeDataSet, { &flux, 1 });
  AddIntegral(result, "Area", Association::WholeDataSet, { &area, 1 });
  return CreateResult(input, cont::PartitionedDataSet(result));
}

} // namespace vtkmlike::filter::mesh_info
