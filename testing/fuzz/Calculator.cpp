// libFuzzer's entry. Whatever the text is, a calculator gives ErrorBadValue or a field, whose numbers are the
// same when they are part of a longer vector and so have other registers.
#include <vtkmlike/cont/ArrayHandleRuntimeVec.h>
#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/cont/ErrorBadValue.h>
#include <vtkmlike/filter/field_transform/Calculator.h>

#include <cmath>
#include <cstdlib>

namespace
{

using namespace vtkmlike;

template <typename T>
cont::UnknownArrayHandle MakeValues(Id count, IdComponent components)
{
  std::vector<T> numbers;
  for (Id i = 0; i < count * components; ++i)
  {
    numbers.push_back(static_cast<T>(i * 7 % 11 - 3));
  }
  return cont::make_ArrayHandleRuntimeVec(components, cont::make_ArrayHandleMove(std::move(numbers)));
}

/// It has the names in the manual's examples, which are the seeds.
cont::DataSet MakeData()
{
  cont::DataSet data = cont::DataSetBuilderUniform::Create(Id3(3, 4, 3));
  const Id points = data.GetNumberOfPoints();
  data.AddPointField("a", MakeValues<Float32>(points, 1));
  data.AddPointField("b", MakeValues<Int16>(points, 1));
  data.AddPointField("density", MakeValues<Int64>(points, 1));
  data.AddPointField("u", MakeValues<Float64>(points, 2));
  data.AddPointField("v", MakeValues<Float32>(points, 3));
  data.AddPointField("velocity", MakeValues<Float64>(points, 3));
  data.AddPointField("T", MakeValues<Float32>(points, 9));
  data.AddPointField("Cauchy stress", MakeValues<Float64>(points, 6));
  data.AddCellField("c", MakeValues<Int8>(data.GetNumberOfCells(), 1));
  data.AddCellField("stress", MakeValues<Float32>(data.GetNumberOfCells(), 6));
  data.SetTime(2);
  return data;
}

/// Empty if the expression is refused.
cont::UnknownArrayHandle TryExpression(const std::string& expression)
{
  static const cont::DataSet data = MakeData();
  filter::field_transform::Calculator calculator;
  calculator.SetExpression(expression);
  calculator.SetResultPrecision(filter::field_transform::Calculator::Precision::Double);
  try
  {
    return calculator.Execute(data).GetField("result").GetData();
  }
  catch (const cont::ErrorBadValue&)
  {
    return cont::ArrayHandle<Float64>();
  }
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size)
{
  const std::string expression(bytes, size);
  const cont::UnknownArrayHandle alone = TryExpression(expression);
  if (alone.GetNumberOfValues() == 0)
  {
    return 0;
  }
  const cont::UnknownArrayHandle longer = TryExpression("[" + expression + ", 0]");
  for (IdComponent component = 0;
       component < alone.GetNumberOfComponentsFlat() && longer.GetNumberOfValues() > 0; ++component)
  {
    const auto first = alone.ExtractComponent<Float64>(component);
    const auto second = longer.ExtractComponent<Float64>(component);
    const Id last = alone.GetNumberOfValues() - 1;
    const Float64 a = first.ReadPortal().Get(last);
    const Float64 b = second.ReadPortal().Get(last);
    if (a != b && !(std::isnan(a) && std::isnan(b)))
    {
      std::abort();
    }
  }
  return 0;
}
