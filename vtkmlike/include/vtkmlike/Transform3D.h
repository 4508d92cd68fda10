// Maps of space as 4 x 4 matrices, which multiply column vectors. In a product, the last factor acts first.
#pragma once

#include <vtkmlike/Matrix.h>
#include <vtkmlike/VectorAnalysis.h>

namespace vtkmlike
{

/// Applies an affine map to a point, as a column vector. The matrix's last row is ignored. In a product of
/// such matrices, the last factor acts first.
template <typename T>
VTKMLIKE_EXEC_CONT Vec<T, 3> Transform3DPoint(const Matrix<T, 4, 4>& matrix, const Vec<T, 3>& point)
{
  const Vec<T, 4> whole(point[0], point[1], point[2], 1);
  return { Dot(matrix[0], whole), Dot(matrix[1], whole), Dot(matrix[2], whole) };
}

/// Applies a projective map to a point: Transform3DPoint, divided by what the matrix's last row gives.
template <typename T>
VTKMLIKE_EXEC_CONT Vec<T, 3> Transform3DPointPerspective(const Matrix<T, 4, 4>& matrix,
                                                         const Vec<T, 3>& point)
{
  return Transform3DPoint(matrix, point) / Dot(matrix[3], Vec<T, 4>(point[0], point[1], point[2], 1));
}

/// Applies an affine map to a direction, which the translation does not affect.
template <typename T>
VTKMLIKE_EXEC_CONT Vec<T, 3> Transform3DVector(const Matrix<T, 4, 4>& matrix, const Vec<T, 3>& vector)
{
  const Vec<T, 4> whole(vector[0], vector[1], vector[2], 0);
  return { Dot(matrix[0], whole), Dot(matrix[1], whole), Dot(matrix[2], whole) };
}

/// The matrix that scales about the origin, by a factor for each axis or by one for all.
template <typename T>
VTKMLIKE_EXEC_CONT Matrix<T, 4, 4> Transform3DScale(const Vec<T, 3>& factors)
{
  Matrix<T, 4, 4> matrix = MatrixIdentity<T, 4>();
  for (IdComponent axis = 0; axis < 3; ++axis)
  {
    matrix(axis, axis) = factors[axis];
  }
  return matrix;
}

template <typename T>
VTKMLIKE_EXEC_CONT Matrix<T, 4, 4> Transform3DScale(const T& x, const T& y, const T& z)
{
  return Transform3DScale(Vec<T, 3>(x, y, z));
}

template <internal::Scalar T>
VTKMLIKE_EXEC_CONT Matrix<T, 4, 4> Transform3DScale(const T& factor)
{
  return Transform3DScale(Vec<T, 3>(factor));
}

/// The matrix that translates by (x, y, z).
template <typename T>
VTKMLIKE_EXEC_CONT Matrix<T, 4, 4> Transform3DTranslate(const T& x, const T& y, const T& z)
{
  Matrix<T, 4, 4> matrix = MatrixIdentity<T, 4>();
  MatrixSetColumn(matrix, 3, { x, y, z, 1 });
  return matrix;
}

template <typename T>
VTKMLIKE_EXEC_CONT Matrix<T, 4, 4> Transform3DTranslate(const Vec<T, 3>& shift)
{
  return Transform3DTranslate(shift[0], shift[1], shift[2]);
}

/// The matrix of a right-handed rotation, in degrees, about an axis of any length through the origin. Quarter
/// turns about x, y and z are exact.
template <typename T>
VTKMLIKE_EXEC_CONT Matrix<T, 4, 4> Transform3DRotate(T degrees, const Vec<T, 3>& axis)
{
  Int32 quarters = 0;
  const T rest = RemainderQuotient(degrees, T(90), quarters) * Pi_180<T>();
  Vec<T, 2> turn(Cos(rest), Sin(rest));
  for (Int32 i = 0; i < (quarters & 3); ++i)
  {
    turn = { -turn[1], turn[0] };
  }
  const Vec<T, 3> unit = Normal(axis);
  Matrix<T, 4, 4> matrix = MatrixIdentity<T, 4>();
  for (IdComponent column = 0; column < 3; ++column)
  {
    const Vec<T, 3> before(T(column == 0), T(column == 1), T(column == 2));
    const Vec<T, 3> along = unit * unit[column];
    const Vec<T, 3> after = along + turn[0] * (before - along) + turn[1] * Cross(unit, before);
    MatrixSetColumn(matrix, column, { after[0], after[1], after[2], 0 });
  }
  return matrix;
}

template <typename T>
VTKMLIKE_EXEC_CONT Matrix<T, 4, 4> Transform3DRotate(T degrees, T x, T y, T z)
{
  return Transform3DRotate(degrees, Vec<T, 3>(x, y, z));
}

/// The matrix of a right-handed rotation about the x axis, in degrees.
template <typename T>
VTKMLIKE_EXEC_CONT Matrix<T, 4, 4> Transform3DRotateX(T degrees)
{
  return Transform3DRotate<T>(degrees, 1, 0, 0);
}

/// The matrix of a right-handed rotation about the y axis, in degrees.
template <typename T>
VTKMLIKE_EXEC_CONT Matrix<T, 4, 4> Transform3DRotateY(T degrees)
{
  return Transform3DRotate<T>(degrees, 0, 1, 0);
}

/// The matrix of a right-handed rotation about the z axis, in degrees.
template <typename T>
VTKMLIKE_EXEC_CONT Matrix<T, 4, 4> Transform3DRotateZ(T degrees)
{
  return Transform3DRotate<T>(degrees, 0, 0, 1);
}

} // namespace vtkmlike
