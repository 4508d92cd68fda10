// What the filters that count share with their forms for several ranks.
#pragma once

#include <vtkmlike/cont/DataSet.h>
#include <vtkmlike/cont/internal/Launch.h>

namespace vtkmlike::filter::internal
{

/// The values of a field of `data`, without those of duplicate and hidden points or cells.
VTKMLIKE_EXPORT cont::UnknownArrayHandle SelectCounted(cont::internal::Launch& launch,
                                                       const cont::DataSet& data,
                                                       const cont::Field& field);

/// What Statistics needs to know of some values. The sums are long doubles, in whose range the fourth power
/// of any double fits.
struct VTKMLIKE_EXPORT Moments
{
  long double Count = 0;
  long double Sum = 0;
  Float64 Least = Nan64();
  Float64 Greatest = Nan64();
  /// The sums of powers of the distance from the mean.
  long double M2 = 0;
  long double M3 = 0;
  long double M4 = 0;

  void Include(const Moments& other);
  /// The result of Statistics.
  cont::DataSet List() const;
};

} // namespace vtkmlike::filter::internal
