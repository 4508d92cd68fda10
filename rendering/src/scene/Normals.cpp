// The triangles round a point form smooth groups. In each round the largest one that is in none starts a
// group, and those that face nearly its way join it. Maxima and sums of integers make that independent of
// their order, and it takes linear time however many meet at a point.
#include "../Worklets.h"
#include "Seams.h"

namespace vtkmlike::rendering::internal
{
namespace
{

constexpr int GroupRounds = 3;

/// A triangle's size in the top 28 bits, as those of a double, and its normal in three times 12.
struct FaceKey
{
  UInt64 Bits;

  VTKMLIKE_EXEC static FaceKey Of(Float64 size, const Vec3f_32& normal)
  {
    const Vec<UInt64, 3> parts = Vec3i_32(normal * 2047.0F + 2048.5F);
    return { __builtin_bit_cast(UInt64, size) >> 35 << 36 | parts[0] << 24 | parts[1] << 12 | parts[2] };
  }
  VTKMLIKE_EXEC Float64 GetSize() const { return __builtin_bit_cast(Float64, Bits >> 36 << 35); }
  VTKMLIKE_EXEC Vec3f_32 GetNormal() const
  {
    return (Vec3f_32(Vec3i_32(Vec<UInt64, 3>(Bits >> 24 & 4095, Bits >> 12 & 4095, Bits & 4095))) - 2048.0F) *
      (1.0F / 2047);
  }
};

struct Face
{
  FaceKey Key;
  Vec3f_32 Normal;
};

/// Bits 0 to 2 are for a triangle's corners that are in no group yet.
constexpr UInt8 AllCorners = 7;
/// It lies amid others in its plane, and so belongs to a flat face, which stays flat right up to its edge.
constexpr UInt8 InFlatFace = 8;

struct MeasureFace : MapOnce
{
  using ControlSignature = void(FieldIn,
                                WholeArrayIn ids,
                                AsPoint<WholeArrayIn>,
                                WholeArrayIn skipped,
                                WholeArrayOut normals,
                                FieldOut,
                                FieldOut);

  template <typename Ids, typename Points, typename Normals>
  VTKMLIKE_EXEC void operator()(Id index,
                                const Ids& ids,
                                const Points& points,
                                const Portal<UInt8>& skipped,
                                const Normals& normals,
                                Face& face,
                                UInt8& open) const
  {
    const Vec3f_64 first = points.Get(ids.Get(3 * index));
    const Vec3f_64 a = points.Get(ids.Get(3 * index + 1)) - first;
    const Vec3f_64 b = points.Get(ids.Get(3 * index + 2)) - first;
    const Float64 scale = Greater(FindLargest(a), FindLargest(b));
    const Vec3f_64 across = Cross(a * (1 / scale), b * (1 / scale));
    const Float64 area = Magnitude(across);
    if (area > 0 && IsFinite(area) && !IsOmitted(skipped, index))
    {
      face.Normal = across * (1 / area);
      face.Key = FaceKey::Of(scale * Sqrt(area), face.Normal);
      open = AllCorners;
    }
    for (Id corner = 0; corner < 3; ++corner)
    {
      normals.Set(3 * index + corner, face.Normal);
    }
  }
};

struct GroupFaces : MapOnce
{
  using ControlSignature = void(FieldInOut,
                                WholeArrayIn faces,
                                WholeArrayIn ids,
                                WholeArrayIn welded,
                                AtomicArrayInOut leaders,
                                AtomicArrayInOut sums,
                                WholeArrayOut normals);
  using ExecutionSignature = void(WorkIndex, _1, _2, _3, _4, _5, _6, _7);

  enum Phase
  {
    Elect,
    Add,
    Take
  };
  Phase Now;

  template <typename Ids, typename Leaders, typename Sums, typename Normals>
  VTKMLIKE_EXEC void operator()(Id index,
                                UInt8& open,
                                const Portal<Face>& faces,
                                const Ids& ids,
                                const Portal<Id>& welded,
                                const Leaders& leaders,
                                const Sums& sums,
                                const Normals& normals) const
  {
    // The cosine of 37 degrees, and what the leader's own normal counts for in a sum.
    constexpr Float32 crease = 0.8F;
    constexpr Float32 whole = 8192;
    for (Id corner = 0; corner < 3; ++corner)
    {
      if ((open >> corner & 1) == 0)
      {
        continue;
      }
      const Face face = faces.Get(index);
      const Id point = welded.Get(ids.Get(3 * index + corner));
      const FaceKey leader{ leaders.Get(point, Relaxed) };
      if (Now == Elect && face.Key.Bits > leader.Bits)
      {
        leaders.Max(point, face.Key.Bits, Relaxed);
      }
      const Float32 cosine = Dot(face.Normal, leader.GetNormal());
      if (Now == Elect || Abs(cosine) < crease)
      {
        continue;
      }
      const auto ratio = static_cast<Float32>(Lesser(face.Key.GetSize() / leader.GetSize(), 1.0));
      const Float32 weight = whole * ratio * ratio;
      Vec3f_32 sum;
      for (IdComponent axis = 0; axis < 3; ++axis)
      {
        const auto share = static_cast<Int32>(face.Normal[axis] * CopySign(weight, cosine));
        sum[axis] = static_cast<Float32>(
          static_cast<Int32>(Now == Add ? sums.Add(3 * point + axis, static_cast<UInt32>(share), Relaxed)
                                        : sums.Get(3 * point + axis, Relaxed)));
      }
      if (Now == Take)
      {
        const Float32 length = Magnitude(sum);
        const bool isAmidFlat =
          length > 2.5F * weight && Magnitude(Cross(sum, face.Normal)) < 0.002F * length;
        open = static_cast<UInt8>((open & ~(1 << corner)) | (isAmidFlat ? InFlatFace : 0));
        if ((open & InFlatFace) == 0)
        {
          normals.Set(3 * index + corner, sum);
        }
        for (Id each = 0; isAmidFlat && each < 3; ++each)
        {
          normals.Set(3 * index + each, face.Normal);
        }
      }
    }
  }
};

} // namespace

ArrayHandle<Vec3f_32> FindCornerNormals(const Shape& triangles)
{
  const Id count = triangles.GetCount();
  ArrayHandle<Vec3f_32> normals;
  normals.Allocate(3 * count);
  ArrayHandle<Face> faces;
  ArrayHandle<UInt8> open;
  Invoke(MeasureFace{}, ArrayHandleIndex(count), triangles.Ids, triangles.Points, triangles.Skipped, normals,
         faces, open);
  const ArrayHandle<Id> welded = WeldPoints(triangles.Points);
  for (int round = 0; round < GroupRounds; ++round)
  {
    const ArrayHandle<UInt64> leaders;
    const ArrayHandle<UInt32> sums;
    leaders.AllocateAndFill(triangles.Points.GetNumberOfValues(), 0);
    sums.AllocateAndFill(3 * triangles.Points.GetNumberOfValues(), 0);
    for (const GroupFaces::Phase phase : { GroupFaces::Elect, GroupFaces::Add, GroupFaces::Take })
    {
      Invoke(GroupFaces{ {}, phase }, open, faces, triangles.Ids, welded, leaders, sums, normals);
    }
  }
  return normals;
}

} // namespace vtkmlike::rendering::internal
