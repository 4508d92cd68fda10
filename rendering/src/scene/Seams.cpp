#include "Seams.h"

#include "../Worklets.h"

#include <vtkmlike/cont/Ghosts.h>
#include <vtkmlike/filter/entity_extraction/ExternalFaces.h>
#include <vtkmlike/internal/CellShapeTable.h>
#include <vtkmlike/worklet/WorkletMapTopology.h>

namespace vtkmlike::rendering::internal
{
namespace
{

constexpr const char* SolidName = "solid";

/// A key is a hash of 64 bits, so two things are as good as never mistaken. This one matches nothing.
constexpr UInt64 NoKey = 0;

VTKMLIKE_EXEC UInt64 HashPoint(const Vec3f_64& point)
{
  UInt64 bits = 0x9E3779B97F4A7C15;
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    // Adding zero turns -0 into 0.
    bits ^= __builtin_bit_cast(UInt64, point[axis] + 0.0);
    bits = (bits ^ bits >> 32) * 0xC2B2AE3D27D4EB4F;
    bits = (bits ^ bits >> 29) * 0xBF58476D1CE4E5B9;
    bits ^= bits >> 32;
  }
  return bits;
}

struct KeyPoint : MapOnce
{
  using ControlSignature = void(AsPoint<FieldIn>, FieldOut);
  using ExecutionSignature = _2(_1);

  VTKMLIKE_EXEC UInt64 operator()(const Vec3f_64& point) const { return HashPoint(point); }
};

/// The first with a key claims a slot of a hash table, and the others find its index there.
struct MatchKey : MapOnce
{
  using ControlSignature = void(FieldIn, WholeArrayIn, AtomicArrayInOut, FieldOut);
  using ExecutionSignature = _4(WorkIndex, _1, _2, _3);

  template <typename Table>
  VTKMLIKE_EXEC Id operator()(Id index, UInt64 key, const Portal<UInt64>& keys, const Table& table) const
  {
    const Id size = table.GetNumberOfValues();
    for (Id slot = static_cast<Id>(key >> 1) % size; key != NoKey; slot = slot + 1 < size ? slot + 1 : 0)
    {
      Id first = -1;
      if (table.CompareExchange(slot, &first, index, Relaxed))
      {
        break;
      }
      if (keys.Get(first) == key)
      {
        return first;
      }
    }
    return index;
  }
};

ArrayHandle<Id> MatchKeys(const ArrayHandle<UInt64>& keys)
{
  const ArrayHandle<Id> table;
  table.AllocateAndFill(2 * keys.GetNumberOfValues() + 1, -1);
  ArrayHandle<Id> matches;
  Invoke(MatchKey{}, keys, keys, table, matches);
  return matches;
}

struct FlagSolid : worklet::WorkletVisitCellsWithPoints
{
  using ControlSignature = void(CellSetIn, FieldOut);
  using ExecutionSignature = _2(CellShape);
  static constexpr bool IsLarge = true;

  template <typename CellShape>
  VTKMLIKE_EXEC UInt8 operator()(CellShape shape) const
  {
    return vtkmlike::internal::DimensionOf(shape.Id) == 3 ? 1 : 0;
  }
};

/// Only a solid's face that is drawn has a key. Its class starts as it was.
struct KeyFace : MapOnce
{
  using ControlSignature = void(FieldIn,
                                WholeCellSetIn<>,
                                AsPoint<WholeArrayIn>,
                                WholeArrayIn solid,
                                WholeArrayIn classes,
                                FieldOut key,
                                FieldOut corner,
                                FieldOut);

  template <typename Cells, typename Points>
  VTKMLIKE_EXEC void operator()(Id face,
                                const Cells& cells,
                                const Points& points,
                                const Portal<UInt8>& solid,
                                const Portal<UInt8>& classes,
                                UInt64& key,
                                Vec3f_64& corner,
                                UInt8& kind) const
  {
    kind = classes.GetNumberOfValues() > 0 ? classes.Get(face) : UInt8{ 0 };
    const auto ids = cells.GetIndices(face);
    const bool hasKey = kind == 0 && (solid.GetNumberOfValues() == 0 || solid.Get(face) != 0);
    for (IdComponent i = 0; hasKey && i < ids.GetNumberOfComponents(); ++i)
    {
      corner = points.Get(ids[i]);
      key += HashPoint(corner);
    }
  }
};

struct HideTwins : MapOnce
{
  using ControlSignature = void(FieldIn, WholeArrayInOut);
  using ExecutionSignature = void(WorkIndex, _1, _2);

  template <typename Classes>
  VTKMLIKE_EXEC void operator()(Id face, Id match, const Classes& classes) const
  {
    if (match != face && face < classes.GetNumberOfValues())
    {
      classes.Set(face, UInt8{ CellClassification::Hidden });
    }
    if (match != face && match < classes.GetNumberOfValues())
    {
      classes.Set(match, UInt8{ CellClassification::Hidden });
    }
  }
};

/// Sends things that lie in other ranks' boxes, and keeps those of theirs that lie in this one's.
class Borders
{
public:
  Borders(const UnknownArrayHandle& points, Peers& peers)
    : Own(SurveyPoints(points, {}).Box)
    , Touching(peers.Gather(std::span<const Bounds>(&Own, 1)))
    , Others(peers)
  {
    Touching.erase(Touching.begin() + peers.Rank);
    std::erase_if(Touching, [&](const Bounds& box) { return !box.Intersection(Own).IsNonEmpty(); });
  }

  /// A thing has the member Points. `make(i)` gives one, or nothing, for each i below `count`.
  template <typename Thing, typename Make>
  std::vector<Thing> Exchange(Id count, const Make& make) const
  {
    struct Parcel
    {
      Thing Held;
      Id Sender;
    };
    const auto touches = [](const Thing& thing, const Bounds& box)
    { return std::ranges::any_of(thing.Points, [&](const Vec3f_64& point) { return box.Contains(point); }); };
    std::vector<Parcel> sent;
    for (Id index = 0; index < count && !Touching.empty(); ++index)
    {
      if (const std::optional<Thing> thing = make(index);
          thing && std::ranges::any_of(Touching, [&](const Bounds& box) { return touches(*thing, box); }))
      {
        sent.push_back({ *thing, Others.Rank });
      }
    }
    std::vector<Thing> kept;
    for (const Parcel& parcel : Others.Gather(std::span<const Parcel>(sent)))
    {
      if (parcel.Sender != Others.Rank && touches(parcel.Held, Own))
      {
        kept.push_back(parcel.Held);
      }
    }
    return kept;
  }

private:
  Bounds Own;
  std::vector<Bounds> Touching;
  Peers& Others;
};

/// Appends the keys of other ranks' faces that may be twins of these.
void AddForeignKeys(const ArrayHandle<UInt64>& keys,
                    const ArrayHandle<Vec3f_64>& corners,
                    const UnknownArrayHandle& points,
                    Peers& peers)
{
  struct KeyedFace
  {
    Vec3f_64 Points[1];
    UInt64 Key;
  };
  const Id count = keys.GetNumberOfValues();
  const auto make = [own = keys.ReadPortal(), places = corners.ReadPortal()](Id face)
  {
    return own.Get(face) == NoKey ? std::nullopt
                                  : std::optional(KeyedFace{ { places.Get(face) }, own.Get(face) });
  };
  const std::vector<KeyedFace> foreign = Borders(points, peers).Exchange<KeyedFace>(count, make);
  keys.Allocate(count + std::ssize(foreign), CopyFlag::On);
  std::ranges::transform(foreign, keys.WritePortal().GetArray() + count, &KeyedFace::Key);
}

} // namespace

DataSet FindOutside(const DataSet& model, Peers& peers)
{
  DataSet outside = model;
  ArrayHandle<UInt64> keys;
  ArrayHandle<Vec3f_64> corners;
  Omissions classes;
  UnknownArrayHandle points;
  if (MayHaveSolids(model.GetCellSet()))
  {
    const bool isMixed = model.GetCellSet().GetData().Layout == cont::internal::CellData::Kind::Explicit;
    ArrayHandle<UInt8> solid;
    if (isMixed)
    {
      Invoke(FlagSolid{}, model.GetCellSet(), solid);
      outside.AddCellField(SolidName, solid);
    }
    filter::entity_extraction::ExternalFaces faces;
    faces.SetCompactPoints(true);
    outside = faces.Execute(outside);
    if (isMixed && outside.GetNumberOfCells() > 0)
    {
      outside.GetCellField(SolidName).GetData().AsArrayHandle(solid);
      outside.RemoveField(SolidName, cont::Field::Association::Cells);
    }
    points = outside.GetCoordinateSystem().GetData();
    Invoke(KeyFace{}, ArrayHandleIndex(outside.GetNumberOfCells()), outside.GetCellSet(), points, solid,
           cont::ClassifyCells(outside), keys, corners, classes);
  }
  if (peers.Ranks > 1)
  {
    AddForeignKeys(keys, corners, points, peers);
  }
  if (classes.GetNumberOfValues() > 0)
  {
    Invoke(HideTwins{}, MatchKeys(keys), classes);
    outside.SetGhostCellField(classes);
  }
  return outside;
}

ArrayHandle<Id> WeldPoints(const UnknownArrayHandle& points)
{
  ArrayHandle<UInt64> keys;
  Invoke(KeyPoint{}, points, keys);
  return MatchKeys(keys);
}

Shape AddNeighbors(const Shape& triangles, Peers& peers)
{
  if (peers.Ranks == 1)
  {
    return triangles;
  }
  struct LooseTriangle
  {
    Vec3f_64 Points[3];
  };
  const ArrayHandle<Vec3f_64> points;
  if (triangles.Points.IsValid())
  {
    cont::ArrayCopy(triangles.Points, points);
  }
  const auto ids = triangles.Ids.ReadPortal();
  const auto skipped = triangles.Skipped.ReadPortal();
  const auto make = [&, own = points.ReadPortal()](Id index)
  {
    const auto corner = [&](Id i) { return own.Get(ids.Get(3 * index + i)); };
    return IsOmitted(skipped, index) ? std::nullopt
                                     : std::optional(LooseTriangle{ { corner(0), corner(1), corner(2) } });
  };
  const std::vector<LooseTriangle> foreign =
    Borders(triangles.Points, peers).Exchange<LooseTriangle>(triangles.GetCount(), make);

  const Id first = points.GetNumberOfValues();
  const Id corners = 3 * triangles.GetCount();
  const Id added = 3 * std::ssize(foreign);
  points.Allocate(first + added, CopyFlag::On);
  Shape all;
  all.Points = points;
  all.Ids.Allocate(corners + added);
  all.Skipped.Allocate((corners + added) / 3);
  const auto allPoints = points.WritePortal();
  const auto allIds = all.Ids.WritePortal();
  const auto allSkipped = all.Skipped.WritePortal();
  for (Id corner = 0; corner < corners + added; ++corner)
  {
    const Id past = corner - corners;
    allIds.Set(corner, past < 0 ? ids.Get(corner) : first + past);
    allSkipped.Set(corner / 3, past < 0 && IsOmitted(skipped, corner / 3) ? 1 : 0);
    if (past >= 0)
    {
      allPoints.Set(first + past, foreign[static_cast<std::size_t>(past / 3)].Points[past % 3]);
    }
  }
  return all;
}

} // namespace vtkmlike::rendering::internal
