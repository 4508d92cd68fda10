#pragma once

#include "Model.h"

#include <vtkmlike/rendering/internal/Method.h>

namespace vtkmlike::rendering::internal
{

/// Primitives of one kind, on the device: triangles, tubes with round ends, or balls.
struct Shape
{
  UnknownArrayHandle Points{};
  /// The points of each primitive: 3, 2 or 1. Balls have no ids, since there is one at each point.
  IdComponent Corners = 3;
  IdArray Ids{};

  /// `Skipped` marks the primitives that are duplicates or have a point that is not finite. `Unused` marks
  /// the points that no other primitive has.
  Omissions Skipped{};
  Omissions Unused{};

  /// For each point or primitive, if there are any.
  UnknownArrayHandle Values{};
  bool AreValuesAtPoints = true;

  /// Of triangles: for each point, for each corner of each, or none. Their lengths and signs do not matter.
  ArrayHandle<Vec3f_32> Normals{};
  bool AreNormalsAtPoints = true;

  /// The radius of tubes and balls. `Scales` has a factor for each point, or is empty.
  Float64 Radius = 1;
  bool IsRadiusInPixels = true;
  ArrayHandle<Float32> Scales{};

  Id GetCount() const
  {
    return Corners == 1 ? Points.GetNumberOfValues() : Ids.GetNumberOfValues() / Corners;
  }
  const Omissions& GetOmittedValues() const { return AreValuesAtPoints ? Unused : Skipped; }
};

/// What a Method needs to know besides the data.
struct Setting
{
  /// The range that sizes follow.
  Range Values{};
  /// The camera's right and up.
  Vec3f_64 Right{ 1, 0, 0 };
  Vec3f_64 Up{ 0, 1, 0 };
};

/// What there is to draw of a model, by any method but Volume. No shape is empty. Collective.
std::vector<Shape> MakeShapes(const DataSet& model,
                              const Method& method,
                              Peers& peers,
                              const Setting& setting = {});

/// The twelve edges of a box.
Shape MakeOutline(const Bounds& box, Float64 lineWidth);

// The rest are steps of MakeShapes.

/// Sets Skipped and Unused.
void MarkDrawn(Shape& shape, const Omissions& primitives);

/// A normal for each corner of each triangle, which is smooth but for sharp edges. It depends neither on the
/// triangles' order nor on their winding, nor on whether they share the points that coincide.
ArrayHandle<Vec3f_32> FindCornerNormals(const Shape& triangles);

/// A glyph in the place of each ball, of its radius. Arrows need `vectors`.
Shape MakeGlyphs(const Shape& balls,
                 const UnknownArrayHandle& vectors,
                 GlyphType type,
                 const Setting& setting);

/// The values at these indices.
UnknownArrayHandle PickValues(const UnknownArrayHandle& values, const ArrayHandle<Id>& indices);

} // namespace vtkmlike::rendering::internal
