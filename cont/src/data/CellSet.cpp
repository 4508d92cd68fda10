#include <vtkmlike/cont/UnknownCellSet.h>

#include "../memory/LightLock.h"
#include "../memory/Recording.h"
#include "CountPoints.h"

#include <vtkmlike/cont/internal/algorithm/Offsets.h>

#include <atomic>
#include <mutex>
#include <optional>

namespace vtkmlike::cont
{

using exec::internal::AnyCells;
using internal::CellData;

struct CellSet::State
{
  CellData Data;
  std::atomic<int> Owners{ 1 };

  internal::LightLock Mutex{};
  /// Each point's cells. The offsets are empty until they are first needed.
  ArrayHandle<Id> LinkOffsets{};
  IdArray Links{};
  std::optional<ArrayHandle<Id>> WideConnectivity{};
  std::optional<ArrayHandle<Id>> WideOffsets{};
  std::optional<CellSet> Listed{};

  const ArrayHandle<Id>& Widen(const IdArray& ids, std::optional<ArrayHandle<Id>>& wide)
  {
    const std::lock_guard lock(Mutex);
    const internal::Recording::Caching caching;
    return wide ? *wide : wide.emplace(ids.AsWide());
  }
};

namespace
{

struct ListUses
{
  AnyCells Cells;
  const Id* Starts;
  exec::internal::MutableIdPointer Points;
  exec::internal::MutableIdPointer Users;

  VTKMLIKE_EXEC void operator()(Id cell) const
  {
    const auto ids = Cells.GetIndices(cell);
    for (IdComponent i = 0; i < ids.Count; ++i)
    {
      Points.Set(Starts[cell] + i, ids[i]);
      Users.Set(Starts[cell] + i, cell);
    }
  }
};

AnyCells ReadCell(const CellSet& cells, Id cell, Token& token)
{
  if (cell < 0 || cell >= cells.GetNumberOfCells())
  {
    internal::ThrowBadValue("There is no cell {} among {}.", { cell, cells.GetNumberOfCells() });
  }
  return cells.PrepareForInput(DeviceAdapterTagUndefined{}, TopologyElementTagCell{}, {}, token);
}

} // namespace

CellSet::CellSet()
  : CellSet(CellData{})
{
}

CellSet::CellSet(const CellData& data)
  : Shared(new State{ data })
{
}

CellSet::CellSet(const CellSet& other) noexcept
  : Shared(other.Shared)
{
  ++Shared->Owners;
}

CellSet& CellSet::operator=(const CellSet& other) noexcept
{
  CellSet copy(other);
  std::swap(Shared, copy.Shared);
  return *this;
}

CellSet::~CellSet()
{
  if (--Shared->Owners == 0)
  {
    delete Shared;
  }
}

const CellData& CellSet::GetData() const
{
  return Shared->Data;
}

const ArrayHandle<Id>& CellSet::GetWideConnectivity() const
{
  return Shared->Widen(GetData().Connectivity, Shared->WideConnectivity);
}

const ArrayHandle<Id>& CellSet::GetWideOffsets() const
{
  return Shared->Widen(GetListed().GetData().Offsets, Shared->WideOffsets);
}

const CellSet& CellSet::GetListed() const
{
  if (GetData().Layout == CellData::Kind::Explicit)
  {
    return *this;
  }
  const std::lock_guard lock(Shared->Mutex);
  const internal::Recording::Caching caching;
  return Shared->Listed ? *Shared->Listed : Shared->Listed.emplace(internal::ToExplicit(*this));
}

CellSet::Links CellSet::GetLinks() const
{
  Token token;
  PrepareForInput(DeviceAdapterTagUndefined{}, TopologyElementTagPoint{}, {}, token);
  const std::lock_guard lock(Shared->Mutex);
  return { Shared->LinkOffsets, Shared->Links };
}

ArrayHandle<UInt8> ListedCells::GetShapesArray(TopologyElementTagPoint, TopologyElementTagCell) const
{
  ArrayHandle<UInt8> shapes;
  shapes.AllocateAndFill(GetNumberOfPoints(), CELL_SHAPE_VERTEX);
  return shapes;
}

void CellSet::Refill(const CellSet& cells)
{
  // Made first, so that nothing can throw once the change has begun.
  const Links none;
  const std::lock_guard lock(Shared->Mutex);
  Shared->Data = cells.GetData();
  Shared->LinkOffsets = none.Offsets;
  Shared->Links = none.Cells;
  Shared->WideConnectivity.reset();
  Shared->WideOffsets.reset();
  Shared->Listed.reset();
}

std::shared_ptr<CellSet> CellSet::NewInstance() const
{
  CellData data;
  if (GetData().Rank > 0)
  {
    data = internal::MakeStructured(GetData().Rank, Id3(0, GetData().Rank < 2, GetData().Rank < 3)).GetData();
  }
  data.Layout = GetData().Layout;
  data.IsSelected = GetData().IsSelected;
  return std::make_shared<CellSet>(data);
}

void CellSet::DeepCopy(const CellSet* source)
{
  const std::string kind = source != nullptr ? NameKind(source->GetData()) : "null";
  if (source == nullptr || kind != NameKind(GetData()))
  {
    throw ErrorBadType("A " + NameKind(GetData()) + " cannot be a copy of " + kind + ".");
  }
  const CellData& from = source->GetData();
  CellData data = from;
  data.Shapes = {};
  data.Shapes.DeepCopyFrom(from.Shapes);
  data.Selection = {};
  data.Selection.DeepCopyFrom(from.Selection);
  data.Offsets.DeepCopyFrom(from.Offsets);
  data.Connectivity.DeepCopyFrom(from.Connectivity);
  if (data.Rank == 0 && !data.IsSelected)
  {
    return Refill(CellSet(data));
  }
  *this = CellSet(data);
}

Id CellSet::GetNumberOfCells() const
{
  return GetData().IsSelected ? GetData().Selection.GetNumberOfValues() : GetData().CellCount;
}

Id CellSet::GetNumberOfPoints() const
{
  return GetData().PointCount;
}

UInt8 CellSet::GetCellShape(Id cell) const
{
  Token token;
  return ReadCell(*this, cell, token).GetCellShape(cell).Id;
}

IdComponent CellSet::GetNumberOfPointsInCell(Id cell) const
{
  Token token;
  return ReadCell(*this, cell, token).GetNumberOfIndices(cell);
}

void CellSet::GetCellPointIds(Id cell, Id* ids) const
{
  Token token;
  const auto list = ReadCell(*this, cell, token).GetIndices(cell);
  for (IdComponent i = 0; i < list.Count; ++i)
  {
    ids[i] = list[i];
  }
}

AnyCells CellSet::PrepareForInput(DeviceAdapterId device,
                                  TopologyElementTagCell,
                                  TopologyElementTagPoint,
                                  Token& token) const
{
  const CellData& data = GetData();
  const auto address = [&](bool isUsed, const auto& array)
  { return isUsed ? array.PrepareForInput(device, token).GetArray() : nullptr; };
  const auto ids = [&](bool isUsed, const IdArray& array)
  { return isUsed ? array.PrepareForInput(device, token).GetPointer() : nullptr; };
  const bool isExplicit = data.Layout == CellData::Kind::Explicit;
  return { GetNumberOfCells(),
           data.Rank,
           data.Points,
           data.Shape,
           data.PointsPerCell,
           address(isExplicit, data.Shapes),
           ids(isExplicit, data.Offsets),
           ids(data.Rank == 0, data.Connectivity),
           address(data.IsSelected, data.Selection) };
}

exec::internal::AnyLinks CellSet::PrepareForInput(DeviceAdapterId device,
                                                  TopologyElementTagPoint,
                                                  TopologyElementTagCell,
                                                  Token& token) const
{
  const CellData& data = GetData();
  if (data.Rank > 0 && !data.IsSelected)
  {
    return { data.PointCount, nullptr, nullptr, data.Points, data.GetCellDimensions() };
  }

  const std::lock_guard lock(Shared->Mutex);
  if (Shared->LinkOffsets.GetNumberOfValues() == 0)
  {
    const internal::Recording::Caching caching;
    internal::Step launch(device.IsValueValid() ? device : DeviceAdapterTagSerial{},
                          "Finding each point's cells");
    const AnyCells cells =
      PrepareForInput(launch.GetDevice(), TopologyElementTagCell{}, {}, launch.GetToken());
    const ArrayHandle<Id> starts;
    const IdArray points = IdArray::UpTo(data.PointCount);
    Shared->Links = IdArray::UpTo(cells.Count);
    const Id uses = ToOffsets(launch, Generate(launch, cells.Count, internal::CountPoints{ cells }), starts);
    ForEach(launch, cells.Count,
            ListUses{ cells, ToRead(launch, starts).GetArray(), ToWrite(launch, points, uses).GetPointer(),
                      ToWrite(launch, Shared->Links, uses).GetPointer() });
    Shared->LinkOffsets = GroupByKey(launch, points, Shared->Links, data.PointCount);
  }
  return { data.PointCount, Shared->LinkOffsets.PrepareForInput(device, token).GetArray(),
           Shared->Links.PrepareForInput(device, token).GetPointer() };
}

void CellSet::ReleaseResourcesExecution() const
{
  const std::lock_guard lock(Shared->Mutex);
  Shared->LinkOffsets = {};
  Shared->Links = {};
  if (Shared->Listed)
  {
    Shared->Listed->ReleaseResourcesExecution();
  }
  GetData().Shapes.ReleaseResourcesExecution();
  for (const IdArray& array :
       std::initializer_list<IdArray>{ GetData().Offsets, GetData().Connectivity, GetData().Selection,
                                       Shared->WideOffsets.value_or(ArrayHandle<Id>()),
                                       Shared->WideConnectivity.value_or(ArrayHandle<Id>()) })
  {
    array.ReleaseResourcesExecution();
  }
}

std::string internal::NameKind(const CellData& data)
{
  const std::string name = data.Rank > 0
    ? "CellSetStructured<" + std::to_string(data.Rank) + ">"
    : (data.Layout == CellData::Kind::Explicit ? "CellSetExplicit" : "CellSetSingleType");
  return data.IsSelected ? "CellSetPermutation<" + name + ">" : name;
}

} // namespace vtkmlike::cont
