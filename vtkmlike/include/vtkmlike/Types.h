// The scalar types, Vec, and the short names of common Vecs.
#pragma once

#include <vtkmlike/Assert.h>
#include <vtkmlike/Macros.h>
#include <vtkmlike/StaticAssert.h>
#include <vtkmlike/internal/Scalars.h>
#include <vtkmlike/internal/Vec.h>

namespace vtkmlike
{

/// Indices and extents with two to four components.
using Id2 = Vec<Id, 2>;
using Id3 = Vec<Id, 3>;
using Id4 = Vec<Id, 4>;
using IdComponent2 = Vec<IdComponent, 2>;
using IdComponent3 = Vec<IdComponent, 3>;
using IdComponent4 = Vec<IdComponent, 4>;

#define VTKMLIKE_VEC_ALIASES(suffix, Component)                                                              \
  using Vec2##suffix = Vec<Component, 2>;                                                                    \
  using Vec3##suffix = Vec<Component, 3>;                                                                    \
  using Vec4##suffix = Vec<Component, 4>

// Vec2f, Vec3f_32, Vec4ui_8 and so on.
VTKMLIKE_VEC_ALIASES(f, FloatDefault);
VTKMLIKE_VEC_ALIASES(f_32, Float32);
VTKMLIKE_VEC_ALIASES(f_64, Float64);
VTKMLIKE_VEC_ALIASES(i, Id);
VTKMLIKE_VEC_ALIASES(i_8, Int8);
VTKMLIKE_VEC_ALIASES(i_16, Int16);
VTKMLIKE_VEC_ALIASES(i_32, Int32);
VTKMLIKE_VEC_ALIASES(i_64, Int64);
VTKMLIKE_VEC_ALIASES(ui, UInt64);
VTKMLIKE_VEC_ALIASES(ui_8, UInt8);
VTKMLIKE_VEC_ALIASES(ui_16, UInt16);
VTKMLIKE_VEC_ALIASES(ui_32, UInt32);
VTKMLIKE_VEC_ALIASES(ui_64, UInt64);

#undef VTKMLIKE_VEC_ALIASES

} // namespace vtkmlike
