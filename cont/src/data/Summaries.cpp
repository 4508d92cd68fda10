// The PrintSummary of arrays, cell sets and data sets.
#include <vtkmlike/cont/ArrayHandleImplicit.h>
#include <vtkmlike/cont/PartitionedDataSet.h>

#include <ostream>

namespace vtkmlike::cont
{
namespace
{

/// One value of an array, which prints itself.
struct ValueAt
{
  const UnknownArrayHandle* Values;
  const std::vector<internal::ComponentPlace>* Places;
  Id Index;

  friend std::ostream& operator<<(std::ostream& out, const ValueAt& value)
  {
    const bool isVec = value.Places->size() > 1;
    const char* before = isVec ? "[" : "";
    for (const internal::ComponentPlace& place : *value.Places)
    {
      exec::internal::WithScalar(value.Values->GetErased().Scalar,
                                 [&](auto number)
                                 {
                                   place.Memory.Read(place.Offset + value.Index * place.Stride,
                                                     sizeof(number), &number);
                                   out << std::exchange(before, ",") << +number;
                                 });
    }
    return out << (isVec ? "]" : "");
  }
};

} // namespace

void UnknownArrayHandle::PrintSummary(std::ostream& out, bool isFull) const
{
  const auto places = IsValid() ? Array->GetPlaces() : std::vector<internal::ComponentPlace>();
  const auto valueAt = [this, where = &places](Id index) { return ValueAt{ this, where, index }; };
  out << GetValueTypeName() << ", ";
  printSummary_ArrayHandle(make_ArrayHandleImplicit(valueAt, GetNumberOfValues()), out, isFull);
}

void CellSet::PrintSummary(std::ostream& out) const
{
  const internal::CellData& data = GetData();
  out << NameKind(data) << ": " << GetNumberOfCells() << " cells, " << GetNumberOfPoints() << " points\n";
  const auto print = [&](const char* name, const auto& array)
  {
    if (array.GetNumberOfValues() > 0)
    {
      printSummary_ArrayHandle(array, out << "  " << name << ": ");
    }
  };
  if (data.Rank > 0)
  {
    out << "  points along each axis: " << data.Points << '\n';
  }
  print("shapes", data.Shapes);
  print("offsets", data.Offsets);
  print("connectivity", data.Connectivity);
  print("chosen cells", data.Selection);
}

void DataSet::PrintSummary(std::ostream& out) const
{
  Cells.PrintSummary(out);
  for (const Field& field : Fields)
  {
    field.PrintSummary(
      out << (field.IsPointField() && HasCoordinateSystem(field.GetName()) ? "Coordinates " : "Field "));
  }
}

void PartitionedDataSet::PrintSummary(std::ostream& out) const
{
  for (Id index = 0; index < GetNumberOfPartitions(); ++index)
  {
    GetPartition(index).PrintSummary(out << "Partition " << index << ", ");
  }
  for (const Field& field : Fields)
  {
    field.PrintSummary(out << "Field ");
  }
}

} // namespace vtkmlike::cont
