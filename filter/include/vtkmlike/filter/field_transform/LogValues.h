#pragma once

#include <vtkmlike/filter/Filter.h>

#include <limits>

namespace vtkmlike::filter::field_transform
{

/// The logarithm of a scalar field. Doubles give doubles, and any other type floats.
class VTKMLIKE_EXPORT LogValues : public Filter
{
public:
  /// The base of the logarithm.
  enum class LogBase
  {
    E,
    TWO,
    TEN
  };

  /// The new field is named "log".
  LogValues() { SetDefaultOutputFieldName("log"); }

  /// The base of the logarithm. By default, e.
  void SetBaseValue(const LogBase& value) { BaseValue = value; }
  const LogBase& GetBaseValue() const { return BaseValue; }
  void SetBaseValueToE() { BaseValue = LogBase::E; }
  void SetBaseValueTo2() { BaseValue = LogBase::TWO; }
  void SetBaseValueTo10() { BaseValue = LogBase::TEN; }

  /// Lower values count as this one. By default it is the least positive normal number of the result's type,
  /// and GetMinValue gives that of floats.
  void SetMinValue(Float64 value) { MinValue = value; }
  Float64 GetMinValue() const { return MinValue.value_or(std::numeric_limits<Float32>::min()); }

  Splitting GetSplitting() const override { return { Splitting::Fields }; }

private:
  cont::DataSet DoExecute(const cont::DataSet& input) override;

  LogBase BaseValue = LogBase::E;
  std::optional<Float64> MinValue;
};

} // namespace vtkmlike::filter::field_transform
