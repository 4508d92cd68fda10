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

using TypeListId = List<Id>;
using TypeListId2 = List<Id2>;
using TypeListId3 = List<Id3>;
using TypeListId4 = List<Id4>;
using TypeListIdComponent = List<IdComponent>;
/// The types of an index in one, two or three dimensions.
using TypeListIndex = List<Id, Id2, Id3>;

/// Floats and doubles.
using TypeListFieldScalar = List<Float32, Float64>;
using TypeListFieldVec2 = List<Vec2f_32, Vec2f_64>;
using TypeListFieldVec3 = List<Vec3f_32, Vec3f_64>;
using TypeListFieldVec4 = List<Vec4f_32, Vec4f_64>;
/// The Vecs of two to four floats or doubles.
using TypeListFloatVec = internal::VecsOf<Float32, Float64>;
/// Floats, doubles and their Vecs of two to four components.
using TypeListField = ListAppend<TypeListFieldScalar, TypeListFloatVec>;

/// The ten types of number.
using TypeListScalarAll = List<Int8, UInt8, Int16, UInt16, Int32, UInt32, Int64, UInt64, Float32, Float64>;
/// The Vecs of two to four components of the ten types of number.
using TypeListVecAll =
  internal::VecsOf<Int8, UInt8, Int16, UInt16, Int32, UInt32, Int64, UInt64, Float32, Float64>;
/// TypeListScalarAll and TypeListVecAll together.
using TypeListAll = ListAppend<TypeListScalarAll, TypeListVecAll>;
/// The ten types of number, and the language's other integer types.
using TypeListBaseC = ListAppend<TypeListScalarAll, List<bool, char, long, unsigned long>>;

/// The Vecs of two to four components of the commonest types of number.
using TypeListVecCommon = internal::VecsOf<UInt8, Int32, Int64, Float32, Float64>;
/// The types that fields most often hold.
using TypeListCommon = List<UInt8, Int32, Int64, Float32, Float64, Vec3f_32, Vec3f_64>;

} // namespace vtkmlike
