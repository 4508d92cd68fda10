// Lists of value types, for CastAndCallForTypes.
#pragma once

#include <vtkmlike/List.h>

namespace vtkmlike
{

namespace internal
{

template <typename... Ts>
using VecsOf = List<Vec<Ts, 2>..., Vec<Ts, 3>..., Vec<Ts, 4>...>;

} // namespace internal

/// Indices.
using TypeListId = List<Id>;
using TypeListId2 = List<Id2>;
using TypeListId3 = List<Id3>;
using TypeListId4 = List<Id4>;
using TypeListIdComponent = List<IdComponent>;
using TypeListIndex = List<Id, Id2, Id3>;

/// Floats and doubles, and their Vecs.
using TypeListFieldScalar = List<Float32, Float64>;
using TypeListFieldVec2 = List<Vec2f_32, Vec2f_64>;
using TypeListFieldVec3 = List<Vec3f_32, Vec3f_64>;
using TypeListFieldVec4 = List<Vec4f_32, Vec4f_64>;
using TypeListFloatVec = internal::VecsOf<Float32, Float64>;
using TypeListField = ListAppend<TypeListFieldScalar, TypeListFloatVec>;

/// The ten kinds of number, and their Vecs of two to four components.
using TypeListScalarAll = List<Int8, UInt8, Int16, UInt16, Int32, UInt32, Int64, UInt64, Float32, Float64>;
using TypeListVecAll =
  internal::VecsOf<Int8, UInt8, Int16, UInt16, Int32, UInt32, Int64, UInt64, Float32, Float64>;
using TypeListAll = ListAppend<TypeListScalarAll, TypeListVecAll>;
/// The ten, and the language's other names for integers.
using TypeListBaseC = ListAppend<TypeListScalarAll, List<bool, char, long, unsigned long>>;

/// What fields most often hold.
using TypeListVecCommon = internal::VecsOf<UInt8, Int32, Int64, Float32, Float64>;
using TypeListCommon = List<UInt8, Int32, Int64, Float32, Float64, Vec3f_32, Vec3f_64>;

} // namespace vtkmlike
