// Vectors and tensors, as operations on their components. A tensor has 9 components, row by row, or the 6 of
// a symmetric one in VTK's order: xx, yy, zz, xy, yz, xz. Each function throws a Mistake for another size.
#pragma once

#include "Graph.h"

namespace vtkmlike::filter::internal::calculator
{

/// Such as "a scalar" or "3 components".
std::string DescribeSize(const Value& value);

bool IsTensor(const Value& value);
Node GetEntry(const Value& tensor, std::size_t row, std::size_t column);

/// Of the components as they are stored, however many there are.
Value MagnitudeOf(Graph& graph, const Value& vector);
/// The zero vector stays as it is.
Value DirectionOf(Graph& graph, const Value& vector);
/// Of two vectors of one size, or the matrix product if one is a tensor and the other a tensor or a vector.
Value DotOf(Graph& graph, const Value& a, const Value& b);
/// A vector of two components has 0 as its third.
Value CrossOf(Graph& graph, const Value& a, const Value& b);

Value TraceOf(Graph& graph, const Value& tensor);
Value DeterminantOf(Graph& graph, const Value& tensor);
Value TransposeOf(Graph& graph, const Value& tensor);
/// It has 6 components. The two after it work on this part.
Value SymmetricPartOf(Graph& graph, const Value& tensor);
Value VonMisesOf(Graph& graph, const Value& tensor);
/// The eigenvalues, the largest first.
Value PrincipalValuesOf(Graph& graph, const Value& tensor);

} // namespace vtkmlike::filter::internal::calculator
