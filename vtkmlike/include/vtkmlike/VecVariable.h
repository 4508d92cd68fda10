#pragma once

#include <vtkmlike/TypeTraits.h>

namespace vtkmlike
{

/// Up to `Capacity` values, used like a Vec whose length is known only at run time.
template <typename T, IdComponent Capacity>
class VecVariable
{
public:
  using ComponentType = T;
  /// For the library's use: it gives the class its VecTraits.
  static constexpr bool IsVariableVec = true;

  /// No components.
  VecVariable() = default;

  /// Copies the components of anything like a Vec. They must fit.
  template <typename Source>
  VTKMLIKE_EXEC_CONT VecVariable(const Source& source)
  {
    for (IdComponent i = 0; i < source.GetNumberOfComponents(); ++i)
    {
      Append(source[i]);
    }
  }

  VTKMLIKE_EXEC_CONT IdComponent GetNumberOfComponents() const { return Count; }

  /// The index is not checked.
  VTKMLIKE_EXEC_CONT const T& operator[](IdComponent index) const { return Components[index]; }
  VTKMLIKE_EXEC_CONT T& operator[](IdComponent index) { return Components[index]; }

  /// Adds a component at the end. There must be room, which only an assertion checks.
  VTKMLIKE_EXEC_CONT void Append(const T& value)
  {
    VTKMLIKE_ASSERT(Count < Capacity);
    Components[Count++] = value;
  }

  /// Copies into `destination` as many leading components as both have.
  template <IdComponent Size>
  VTKMLIKE_EXEC_CONT void CopyInto(Vec<T, Size>& destination) const
  {
    for (IdComponent i = 0; i < Count && i < Size; ++i)
    {
      destination[i] = Components[i];
    }
  }

private:
  Vec<T, Capacity> Components{};
  IdComponent Count = 0;
};

} // namespace vtkmlike
