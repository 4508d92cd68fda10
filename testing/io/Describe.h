// Data sets as text that holds every value exactly, so that tests compare strings.
#pragma once

#include <vtkmlike/cont/DataSet.h>

namespace testing
{

/// Such as "0 0 0, 1 0.5 nan".
std::string SpellValues(const vtkmlike::cont::UnknownArrayHandle& array);
std::string SpellPoints(const vtkmlike::cont::DataSet& data);

/// Each cell's shape and points, such as "5(0 1 2) 3(2 3)".
std::string SpellCells(const vtkmlike::cont::DataSet& data);

/// All fields but the coordinates, such as "point t Int8: 1, 2; cell u Float32: 0.5".
std::string SpellFields(const vtkmlike::cont::DataSet& data);

/// All three, on a line each.
std::string Spell(const vtkmlike::cont::DataSet& data);

/// "point", "cell" or "whole".
std::string OwnerOf(const vtkmlike::cont::Field& field);

/// Each point and cell field that has roles or named components, sorted, as in "point u Vectors (x||z); ".
std::string SpellRoles(const vtkmlike::cont::DataSet& data);

} // namespace testing
