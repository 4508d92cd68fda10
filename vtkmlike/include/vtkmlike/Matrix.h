#pragma once

#include <vtkmlike/Math.h>
#include <vtkmlike/Swap.h>
#include <vtkmlike/TypeTraits.h>

namespace vtkmlike
{

/// A small matrix of fixed size, stored row by row, for kernels and the host. As with a Vec, `Matrix m;` is
/// uninitialised and `Matrix m{};` is zero. For a large array of two dimensions, see cont::Matrix.
template <typename T, IdComponent Rows, IdComponent Columns>
class Matrix
{
public:
  using ComponentType = T;
  static constexpr IdComponent NUM_ROWS = Rows;
  static constexpr IdComponent NUM_COLUMNS = Columns;

  Matrix() = default;

  /// Sets every entry to `value`.
  VTKMLIKE_EXEC_CONT constexpr explicit Matrix(const T& value)
    : Entries(Vec<T, Columns>(value))
  {
  }

  /// A row. The index is not checked.
  VTKMLIKE_EXEC_CONT constexpr const Vec<T, Columns>& operator[](IdComponent row) const
  {
    return Entries[row];
  }
  VTKMLIKE_EXEC_CONT constexpr Vec<T, Columns>& operator[](IdComponent row) { return Entries[row]; }
  /// An entry. The indices are not checked.
  VTKMLIKE_EXEC_CONT constexpr const T& operator()(IdComponent row, IdComponent column) const
  {
    return Entries[row][column];
  }
  VTKMLIKE_EXEC_CONT constexpr T& operator()(IdComponent row, IdComponent column)
  {
    return Entries[row][column];
  }

  VTKMLIKE_EXEC_CONT constexpr bool operator==(const Matrix& other) const { return Entries == other.Entries; }

private:
  Vec<Vec<T, Columns>, Rows> Entries;
};

/// Lets a Matrix be used as a Vec of its entries, row by row.
template <typename T, IdComponent Rows, IdComponent Columns>
struct VecTraits<Matrix<T, Rows, Columns>>
  : internal::FixedVecTraits<VecTraits<Matrix<T, Rows, Columns>>, Matrix<T, Rows, Columns>, T, Rows * Columns>
{
  template <typename U>
  using ReplaceComponentType = Matrix<U, Rows, Columns>;
  template <typename U>
  using ReplaceBaseComponentType =
    Matrix<typename VecTraits<T>::template ReplaceBaseComponentType<U>, Rows, Columns>;

  VTKMLIKE_EXEC_CONT static constexpr auto& GetComponent(auto&& matrix, IdComponent i)
  {
    return matrix(i / Columns, i % Columns);
  }
};

/// The DimensionalityTag of a Matrix.
struct TypeTraitsMatrixTag
{
};

template <typename T, IdComponent Rows, IdComponent Columns>
struct TypeTraits<Matrix<T, Rows, Columns>>
{
  using NumericTag = typename TypeTraits<T>::NumericTag;
  using DimensionalityTag = TypeTraitsMatrixTag;

  VTKMLIKE_EXEC_CONT static constexpr Matrix<T, Rows, Columns> ZeroInitialization() { return {}; }
};

/// One row of a matrix.
template <typename T, IdComponent Rows, IdComponent Columns>
VTKMLIKE_EXEC_CONT constexpr const Vec<T, Columns>& MatrixGetRow(const Matrix<T, Rows, Columns>& matrix,
                                                                 IdComponent row)
{
  return matrix[row];
}

/// A copy of one column of a matrix.
template <typename T, IdComponent Rows, IdComponent Columns>
VTKMLIKE_EXEC_CONT constexpr Vec<T, Rows> MatrixGetColumn(const Matrix<T, Rows, Columns>& matrix,
                                                          IdComponent column)
{
  return internal::GenerateVec<T, Rows>([&](IdComponent row) { return matrix(row, column); });
}

/// Sets one row of a matrix.
template <typename T, IdComponent Rows, IdComponent Columns>
VTKMLIKE_EXEC_CONT constexpr void MatrixSetRow(Matrix<T, Rows, Columns>& matrix,
                                               IdComponent row,
                                               const std::type_identity_t<Vec<T, Columns>>& values)
{
  matrix[row] = values;
}

/// Sets one column of a matrix.
template <typename T, IdComponent Rows, IdComponent Columns>
VTKMLIKE_EXEC_CONT constexpr void MatrixSetColumn(Matrix<T, Rows, Columns>& matrix,
                                                  IdComponent column,
                                                  const std::type_identity_t<Vec<T, Rows>>& values)
{
  for (IdComponent row = 0; row < Rows; ++row)
  {
    matrix(row, column) = values[row];
  }
}

/// The product of a matrix and a column vector.
template <typename T, IdComponent Rows, IdComponent Columns>
VTKMLIKE_EXEC_CONT constexpr Vec<T, Rows> MatrixMultiply(const Matrix<T, Rows, Columns>& left,
                                                         const Vec<T, Columns>& right)
{
  return internal::GenerateVec<T, Rows>([&](IdComponent row) { return Dot(left[row], right); });
}

/// The product of a row vector and a matrix.
template <typename T, IdComponent Rows, IdComponent Columns>
VTKMLIKE_EXEC_CONT constexpr Vec<T, Columns> MatrixMultiply(const Vec<T, Rows>& left,
                                                            const Matrix<T, Rows, Columns>& right)
{
  return internal::GenerateVec<T, Columns>([&](IdComponent column)
                                           { return Dot(left, MatrixGetColumn(right, column)); });
}

/// The product of two matrices.
template <typename T, IdComponent Rows, IdComponent Inner, IdComponent Columns>
VTKMLIKE_EXEC_CONT constexpr Matrix<T, Rows, Columns> MatrixMultiply(const Matrix<T, Rows, Inner>& left,
                                                                     const Matrix<T, Inner, Columns>& right)
{
  Matrix<T, Rows, Columns> product{};
  for (IdComponent row = 0; row < Rows; ++row)
  {
    product[row] = MatrixMultiply(left[row], right);
  }
  return product;
}

/// The identity matrix.
template <typename T, IdComponent Size>
VTKMLIKE_EXEC_CONT constexpr Matrix<T, Size, Size> MatrixIdentity()
{
  Matrix<T, Size, Size> identity{};
  for (IdComponent i = 0; i < Size; ++i)
  {
    identity(i, i) = T(1);
  }
  return identity;
}

/// Sets `matrix` to the identity.
template <typename T, IdComponent Size>
VTKMLIKE_EXEC_CONT constexpr void MatrixIdentity(Matrix<T, Size, Size>& matrix)
{
  matrix = MatrixIdentity<T, Size>();
}

/// The transpose, whose rows are the matrix's columns.
template <typename T, IdComponent Rows, IdComponent Columns>
VTKMLIKE_EXEC_CONT constexpr Matrix<T, Columns, Rows> MatrixTranspose(const Matrix<T, Rows, Columns>& matrix)
{
  Matrix<T, Columns, Rows> transpose{};
  for (IdComponent column = 0; column < Columns; ++column)
  {
    transpose[column] = MatrixGetColumn(matrix, column);
  }
  return transpose;
}

namespace internal
{

/// Gaussian elimination with the largest pivot in each column. `sides` has a value or a row for each row of
/// `a`, and becomes the solution. Returns whether there is one, which `determinant` cannot tell, since it may
/// underflow.
template <typename T, IdComponent Size, typename Sides>
VTKMLIKE_EXEC_CONT bool Eliminate(Matrix<T, Size, Size> a, Sides& sides, T& determinant)
{
  static_assert(std::is_floating_point_v<T>, "Solving and inverting need a matrix of floats or doubles.");
  determinant = 1;
  for (IdComponent column = 0; column < Size; ++column)
  {
    IdComponent largest = column;
    for (IdComponent row = column + 1; row < Size; ++row)
    {
      largest = Abs(a(row, column)) > Abs(a(largest, column)) ? row : largest;
    }
    Swap(a[column], a[largest]);
    Swap(sides[column], sides[largest]);
    const T pivot = a(column, column);
    determinant *= largest == column ? pivot : -pivot;
    if (pivot == 0 || !IsFinite(pivot))
    {
      return false;
    }
    for (IdComponent row = column + 1; row < Size; ++row)
    {
      const T factor = a(row, column) / pivot;
      a[row] -= factor * a[column];
      sides[row] -= factor * sides[column];
    }
  }
  for (IdComponent row = Size - 1; row >= 0; --row)
  {
    for (IdComponent later = row + 1; later < Size; ++later)
    {
      sides[row] -= a(row, later) * sides[later];
    }
    sides[row] /= a(row, row);
  }
  return true;
}

} // namespace internal

/// The x for which `a` times x is `b`. If `a` is singular or not finite, `isValid` is false and x is NaN.
template <typename T, IdComponent Size>
VTKMLIKE_EXEC_CONT Vec<T, Size> SolveLinearSystem(const Matrix<T, Size, Size>& a,
                                                  Vec<T, Size> b,
                                                  bool& isValid)
{
  T determinant = 0;
  isValid = internal::Eliminate(a, b, determinant);
  return isValid ? b : Vec<T, Size>(Nan<T>());
}

/// The inverse of a matrix of floats or doubles. If `a` is singular or not finite, `isValid` is false and the
/// result is NaN.
template <typename T, IdComponent Size>
VTKMLIKE_EXEC_CONT Matrix<T, Size, Size> MatrixInverse(const Matrix<T, Size, Size>& a, bool& isValid)
{
  Matrix<T, Size, Size> inverse = MatrixIdentity<T, Size>();
  T determinant = 0;
  isValid = internal::Eliminate(a, inverse, determinant);
  return isValid ? inverse : Matrix<T, Size, Size>(Nan<T>());
}

/// The determinant. Up to three rows it takes no division, so the entries may then be integers.
template <typename T, IdComponent Size>
VTKMLIKE_EXEC_CONT T MatrixDeterminant(const Matrix<T, Size, Size>& a)
{
  if constexpr (Size == 1)
  {
    return a(0, 0);
  }
  else if constexpr (Size == 2)
  {
    return a(0, 0) * a(1, 1) - a(0, 1) * a(1, 0);
  }
  else if constexpr (Size == 3)
  {
    const auto lower = [&](IdComponent i, IdComponent j) { return a(1, i) * a(2, j) - a(1, j) * a(2, i); };
    return a(0, 0) * lower(1, 2) - a(0, 1) * lower(0, 2) + a(0, 2) * lower(0, 1);
  }
  else
  {
    Vec<T, Size> unused{};
    T determinant = 0;
    internal::Eliminate(a, unused, determinant);
    return determinant;
  }
}

/// Prints each row as a Vec, on a line of its own.
template <typename Char, typename Traits, typename T, IdComponent Rows, IdComponent Columns>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& stream,
                                             const Matrix<T, Rows, Columns>& matrix)
{
  for (IdComponent row = 0; row < Rows; ++row)
  {
    stream << matrix[row] << '\n';
  }
  return stream;
}

} // namespace vtkmlike
