// A net from one bit a face. A point is numbered by its word's offset plus counts of bits, so points are
// shared with no sort or hash.
#include "Net.h"
#include "FaceBits.h"
#include "Sheets.h"

namespace vtkmlike::filter::internal
{

namespace
{

/// Which of a word's sites have points. Two more bits for each say how many more it has than one.
struct alignas(16) SiteWord
{
  UInt32 Any;
  UInt32 OneMore;
  UInt32 TwoMore;

  /// Of the sites whose bits are given.
  VTKMLIKE_INLINE int CountPoints(UInt32 sites) const
  {
    const int count = CountSetBits(Any & sites);
    return (OneMore | TwoMore) == 0
      ? count
      : count + CountSetBits(OneMore & sites) + 2 * CountSetBits(TwoMore & sites);
  }

  VTKMLIKE_INLINE UInt32 CountMore(UInt32 bit) const
  {
    return (OneMore >> bit & 1) + 2 * (TwoMore >> bit & 1);
  }
};

VTKMLIKE_INLINE Vec3ui_32 GetFirstSite(const FaceBits& faces, Id word)
{
  const PointBits::Position at = faces.Sites.Locate(word);
  return { 32 * at[0], at[1], at[2] };
}

/// Gives a word's numbers of points and of faces.
struct CountNet
{
  FaceBits Faces;
  VoxelLabels Labels;
  /// Only those of words with points are written.
  SiteWord* Words;

  VTKMLIKE_INLINE Vec<int, 2> operator()(Id word) const
  {
    const Vec<UInt32, 12> has = Faces.GetAround(word);
    SiteWord sites{ 0, 0, 0 };
    VTKMLIKE_UNROLL
    for (IdComponent face = 0; face < 12; ++face)
    {
      sites.Any |= has[face];
    }
    if (sites.Any == 0)
    {
      return { 0, 0 };
    }
    ForEachBit(FindPinched(has),
               [&](UInt32 bit)
               {
                 const Id3 site = Id3(GetFirstSite(Faces, word)) + Id3(bit, 0, 0);
                 const UInt32 more = FindSheets(Labels, site, GetFacesAt(has, bit)).Count - 1;
                 sites.OneMore |= more % 2 << bit;
                 sites.TwoMore |= more / 2 << bit;
               });
    Words[word] = sites;
    return { sites.CountPoints(~0U), CountSetBits(has[3]) + CountSetBits(has[7]) + CountSetBits(has[11]) };
  }
};

/// An entry is the site's bit, plus 32 times the number of the point's sheet. Those count from 1 at a site
/// that has several.
struct ListSheet : CountNet
{
  struct Context
  {
    Vec<UInt32, 12> Has;
    Vec3ui_32 First;
  };

  WordStarts Starts;
  Vec3ui_32* Sites;
  UInt16* FacesOfPoints;

  VTKMLIKE_INLINE void List(Id word, Context& context, const auto& add) const
  {
    context = { Faces.GetAround(word), GetFirstSite(Faces, word) };
    const SiteWord sites = Words[word];
    ForEachBit(sites.Any,
               [&](UInt32 bit)
               {
                 const UInt32 more = sites.CountMore(bit);
                 for (UInt32 sheet = 0; sheet <= more; ++sheet)
                 {
                   add(bit + (more > 0 ? 32 * (sheet + 1) : 0));
                 }
               });
  }

  VTKMLIKE_INLINE void Make(const Context& context, UInt32 entry, const auto& store) const
  {
    const Vec3ui_32 site = context.First + Vec3ui_32(entry % 32, 0, 0);
    const UInt32 faces = GetFacesAt(context.Has, entry % 32);
    store(FacesOfPoints,
          static_cast<UInt16>(entry < 32 ? faces : FindSheets(Labels, Id3(site), faces).Get(entry / 32 - 1)));
    store(Sites, site);
  }
};

/// Finds the point that a face has at a site. A site's place is 32 times its word, plus its bit.
struct NetPoints
{
  const SiteWord* Words;
  WordStarts Starts;
  const UInt16* FacesOfPoints;
  /// Of places.
  Id3 Strides;

  VTKMLIKE_INLINE Id Find(Id place, IdComponent face) const
  {
    const SiteWord sites = Words[place >> 5];
    const auto bit = static_cast<UInt32>(place & 31);
    Id point = Starts[place >> 5] + sites.CountPoints((1U << bit) - 1);
    if (((sites.OneMore | sites.TwoMore) >> bit & 1) != 0)
    {
      while ((FacesOfPoints[point] >> face & 1) == 0)
      {
        ++point;
      }
    }
    return point;
  }
};

/// An entry is 32 times the axis that the face lies across, plus the bit of its lowest site.
struct JoinQuad
{
  using Context = Vec3ui_32;

  WordStarts Starts;
  FaceBits Faces;
  VoxelLabels Labels;
  NetPoints Points;
  bool IsMirrored;
  MutableIdPointer Quads;
  void* Sides;
  /// It may be null.
  Id* Voxels;

  VTKMLIKE_INLINE void List(Id word, Context& first, const auto& add) const
  {
    first = GetFirstSite(Faces, word);
    VTKMLIKE_UNROLL
    for (IdComponent axis = 0; axis < 3; ++axis)
    {
      ForEachBit(Faces.Get(axis, word), [&](UInt32 bit) { add(static_cast<UInt32>(32 * axis) + bit); });
    }
  }

  VTKMLIKE_INLINE void Make(const Context& first, UInt32 entry, const auto& store) const
  {
    const auto axis = static_cast<IdComponent>(entry / 32);
    const Id3 site = Id3(first) + Id3(entry % 32, 0, 0);
    const UInt64 low = Labels.Get(site - UnitStep(axis));
    const UInt64 high = Labels.Get(site);
    const bool isLowFirst = Labels.Precedes(low, high);

    const Id3& strides = Points.Strides;
    const Id place = site[0] + strides[1] * site[1] + strides[2] * site[2];
    const Id u = axis == 0 ? strides[1] : (axis == 1 ? strides[2] : 1);
    const Id v = axis == 0 ? strides[2] : (axis == 1 ? 1 : strides[1]);
    const Id afterU = Points.Find(place + u, 4 * axis + 2);
    const Id afterV = Points.Find(place + v, 4 * axis + 1);
    const bool facesUp = isLowFirst != IsMirrored;
    const Id4 corners(Points.Find(place, 4 * axis + 3), facesUp ? afterU : afterV,
                      Points.Find(place + u + v, 4 * axis), facesUp ? afterV : afterU);
    if (Quads.IsNarrow)
    {
      store(Quads.As<Vec4i_32>(), Vec4i_32(corners));
    }
    else
    {
      store(Quads.As<Id4>(), corners);
    }

    const Vec2ui_64 sides(isLowFirst ? low : high, isLowFirst ? high : low);
    switch (Labels.Bytes)
    {
      case 1:
        store(static_cast<Vec2ui_8*>(Sides), Vec2ui_8(sides));
        break;
      case 2:
        store(static_cast<Vec2ui_16*>(Sides), Vec2ui_16(sides));
        break;
      case 4:
        store(static_cast<Vec2ui_32*>(Sides), Vec2ui_32(sides));
        break;
      default:
        store(static_cast<Vec2ui_64*>(Sides), sides);
    }
    if (Voxels != nullptr)
    {
      store(Voxels, Labels.Flatten(isLowFirst ? site - UnitStep(axis) : site));
    }
  }
};

/// A *seam* is an edge of more than two faces, where three or four labels meet. A point on a line of seams is
/// linked only along them, so that the surfaces which end there do not drag it.
struct LinkPoint
{
  NetPoints Points;
  const Vec3ui_32* Sites;

  VTKMLIKE_EXEC NetLinks operator()(Id point) const
  {
    const UInt32 faces = Points.FacesOfPoints[point];
    const Id place = Dot(Id3(Sites[point]), Points.Strides);
    int seams = 0;
    VTKMLIKE_UNROLL
    for (IdComponent edge = 0; edge < 6; ++edge)
    {
      seams += CountSetBits(faces & FacesAlong(edge)) > 2 ? 1 : 0;
    }
    NetLinks links(0);
    VTKMLIKE_UNROLL
    for (IdComponent edge = 0; edge < 6; ++edge)
    {
      if (const UInt32 along = faces & FacesAlong(edge); CountSetBits(along) > (seams > 1 ? 2 : 0))
      {
        const Id other = place + (edge % 2 == 0 ? -1 : 1) * Points.Strides[edge / 2];
        links[edge] =
          static_cast<Int32>(Points.Find(other, SeenFromOtherEnd(edge, FindFirstSetBit(along) - 1)) - point);
      }
    }
    return links;
  }
};

} // namespace

Net FindNet(const NetRequest& request)
{
  Step launch(Invoke.GetDevice(), "SurfaceNets");
  VoxelLabels labels = request.Labels;
  labels.Data = ReadComponents(launch, request.Values)[0].Data;
  labels.WantedCount = request.Wanted.GetNumberOfValues();
  labels.Wanted = Read(launch, request.Wanted);
  const FaceBits faces = MarkFaces(launch, labels);
  const CountNet count{ faces, labels, Scratch<SiteWord>(launch, faces.Count) };
  const auto [points, quads] = Tally<2>(launch, faces.Count, count);

  Net net;
  const ListSheet list{ count, points, Write(launch, net.Sites, points.Total),
                        Scratch<UInt16>(launch, points.Total) };
  Expand(launch, list);

  const NetPoints finder{ count.Words, points, list.FacesOfPoints,
                          Id3(1, 32 * faces.Sites.Across, 32 * faces.Sites.Plane) };
  net.Quads = IdArray::UpTo(points.Total);
  net.Sides = UnknownArrayHandle(cont::internal::Buffer(), request.Values.GetErased().Scalar, 2);
  Expand(launch,
         JoinQuad{ quads, faces, labels, finder, request.IsMirrored,
                   ToWrite(launch, net.Quads, 4 * quads.Total).GetPointer(),
                   WriteValues(launch, net.Sides, quads.Total),
                   request.NeedsVoxels ? Write(launch, net.Voxels, quads.Total) : nullptr });
  if (request.NeedsLinks)
  {
    net.Links = Generate(launch, points.Total, LinkPoint{ finder, list.Sites });
  }
  return net;
}

} // namespace vtkmlike::filter::internal
