// The cases follow from one rule: on each face, a segment cuts off each run of corners that are above the
// level. It depends on nothing but the face, so neighbouring cells agree whatever their shapes, and the
// surface is closed.
#include "Cases.h"

#include <algorithm>
#include <map>

namespace vtkmlike::filter::internal
{

namespace
{

using Loop = std::vector<UInt8>;

UInt8 NameEdge(IdComponent a, IdComponent b)
{
  return static_cast<UInt8>(Min(a, b) | Max(a, b) << 4);
}

bool ShareFace(UInt8 shape, UInt8 first, UInt8 second)
{
  const int needed = 1 << (first & 15) | 1 << (first >> 4) | 1 << (second & 15) | 1 << (second >> 4);
  for (IdComponent face = 0; face < CountFaces(shape); ++face)
  {
    int corners = 0;
    for (IdComponent i = 0; i < CountFacePoints(shape, face); ++i)
    {
      corners |= 1 << FacePoint(shape, face, i);
    }
    if ((corners & needed) == needed)
    {
      return true;
    }
  }
  return false;
}

/// Adds triangles for the loop from `first` to `last`. No diagonal may lie in a face, where the neighbour
/// might put one too.
bool Fill(UInt8 shape, const Loop& loop, std::size_t first, std::size_t last, Loop& triangles)
{
  const auto isAllowed = [&](std::size_t a, std::size_t b)
  { return b == a + 1 || !ShareFace(shape, loop[a], loop[b]); };
  const std::size_t size = triangles.size();
  for (std::size_t tip = first + 1; tip < last; ++tip)
  {
    triangles.insert(triangles.end(), { loop[first], loop[tip], loop[last] });
    if (isAllowed(first, tip) && isAllowed(tip, last) && Fill(shape, loop, first, tip, triangles) &&
        Fill(shape, loop, tip, last, triangles))
    {
      return true;
    }
    triangles.resize(size);
  }
  return last == first + 1;
}

ContourCase MakeCase(UInt8 shape, int pattern)
{
  std::map<UInt8, UInt8> next;
  for (IdComponent face = 0; face < CountFaces(shape); ++face)
  {
    const IdComponent size = CountFacePoints(shape, face);
    const auto corner = [&](IdComponent i) { return FacePoint(shape, face, i % size); };
    const auto isAbove = [&](IdComponent i) { return (pattern >> corner(i) & 1) != 0; };
    for (IdComponent before = 0; before < size; ++before)
    {
      if (!isAbove(before) && isAbove(before + 1))
      {
        IdComponent last = before + 1;
        while (isAbove(last + 1))
        {
          ++last;
        }
        next[NameEdge(corner(last), corner(last + 1))] = NameEdge(corner(before), corner(before + 1));
      }
    }
  }

  Loop triangles;
  while (!next.empty())
  {
    Loop loop;
    for (UInt8 edge = next.begin()->first; next.contains(edge); edge = next.extract(edge).mapped())
    {
      loop.push_back(edge);
    }
    Fill(shape, loop, 0, loop.size() - 1, triangles);
  }
  ContourCase result{ static_cast<UInt8>(triangles.size() / 3), {} };
  std::copy_n(triangles.begin(), Min(triangles.size(), sizeof(result.Edges)), result.Edges);
  return result;
}

ArrayHandle<ContourCase> MakeCases()
{
  std::vector<ContourCase> cases;
  for (const UInt8 shape : { CELL_SHAPE_TETRA, CELL_SHAPE_HEXAHEDRON, CELL_SHAPE_WEDGE, CELL_SHAPE_PYRAMID })
  {
    for (int pattern = 0; pattern < 256; ++pattern)
    {
      cases.push_back(MakeCase(shape, pattern));
    }
  }
  return cont::make_ArrayHandleMove(std::move(cases));
}

/// Swapping corners 2 and 3, and 6 and 7, turns a ring's order into a grid's and back.
UInt32 Reorder(UInt32 corner)
{
  return corner ^ (corner >> 1 & 1);
}

UInt64 ToGridEdge(UInt8 edge)
{
  const UInt32 a = Reorder(edge & 15U);
  const UInt32 b = Reorder(edge / 16U);
  UInt32 line = 0;
  while (GridCase::AxisOf(line) != (a ^ b) / 2 || GridCase::RowOf(line) != (a & b) / 2)
  {
    ++line;
  }
  return line + 8 * (a & b & 1);
}

ArrayHandle<GridCase> MakeGridCases()
{
  std::vector<GridCase> cases(512);
  for (UInt32 pattern = 0; pattern < 256; ++pattern)
  {
    UInt32 inRings = 0;
    for (UInt32 corner = 0; corner < 8; ++corner)
    {
      inRings |= (pattern >> corner & 1) << Reorder(corner);
    }
    const ContourCase solid = MakeCase(CELL_SHAPE_HEXAHEDRON, static_cast<int>(inRings));
    UInt64& plain = cases[pattern].Packed;
    UInt64& mirrored = cases[256 + pattern].Packed;
    plain = mirrored = UInt64{ solid.Count } << 60;
    for (int i = 0; i < 3 * solid.Count; ++i)
    {
      const UInt64 edge = ToGridEdge(solid.Edges[i]);
      plain |= edge << 4 * i;
      // A triangle's first and last corners change places.
      mirrored |= edge << 4 * (i + 2 - 2 * (i % 3));
    }
  }
  return cont::make_ArrayHandleMove(std::move(cases));
}

} // namespace

const ArrayHandle<ContourCase>& GetContourCases()
{
  static const auto* const cases = new ArrayHandle<ContourCase>(MakeCases());
  return *cases;
}

const ArrayHandle<GridCase>& GetGridCases()
{
  static const auto* const cases = new ArrayHandle<GridCase>(MakeGridCases());
  return *cases;
}

} // namespace vtkmlike::filter::internal
