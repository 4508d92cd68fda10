#include <vtkmlike/filter/internal/Counted.h>

#include "../FieldMaps.h"
#include <vtkmlike/cont/Ghosts.h>

namespace vtkmlike::filter::internal
{

namespace
{

struct IsNormal
{
  const UInt8* Classes;

  VTKMLIKE_EXEC UInt8 operator()(Id index) const { return Classes[index] == 0; }
};

} // namespace

UnknownArrayHandle SelectCounted(Launch& launch, const DataSet& data, const cont::Field& field)
{
  if (!field.IsPointField() && !field.IsCellField())
  {
    return field.GetData();
  }
  const ArrayHandle<UInt8> classes =
    field.IsPointField() ? ClassifyPoints(launch.GetDevice(), data) : ClassifyCells(launch.GetDevice(), data);
  const Id count = classes.GetNumberOfValues();
  if (count == 0)
  {
    return field.GetData();
  }
  Phase selecting(launch);
  const ArrayHandle<Id> counted =
    FindFlagged(selecting, Tabulate(selecting, count, IsNormal{ Read(selecting, classes) }));
  return counted.GetNumberOfValues() < count ? Gather(selecting, field.GetData(), counted) : field.GetData();
}

} // namespace vtkmlike::filter::internal
