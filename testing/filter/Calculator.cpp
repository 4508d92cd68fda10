// The calculator's language, on all kinds of field and mesh. CalculatorNumbers.cpp checks its arithmetic.
#include "Calculating.h"

#include <vtkmlike/cont/ArrayHandleExtractComponent.h>
#include <vtkmlike/cont/ArrayHandleImagePointCoordinates.h>
#include <vtkmlike/cont/ArrayHandleRuntimeVec.h>
#include <vtkmlike/cont/DataSetBuilderUniform.h>
#include <vtkmlike/cont/ErrorBadValue.h>

#include <ctime>
#include <tuple>

namespace testing
{

namespace
{

using filter::field_transform::Calculator;

/// Two points and a cell.
DataSet MakeCalculatorInput()
{
  DataSet data = cont::DataSetBuilderUniform::Create(2);
  data.AddPointField("a", std::vector{ 2.0, 2.0 });
  data.AddPointField("b", std::vector{ -3.0, -3.0 });
  data.AddPointField("v", std::vector(2, Vec3f_64(3, 4, 12)));
  data.AddPointField("s", std::vector(2, Vec<double, 6>(1, 2, 3, 4, 5, 6)));
  data.AddPointField("m", std::vector(2, Vec<double, 9>(1, 2, 3, 4, 5, 6, 7, 8, 10)));
  data.AddCellField("c", std::vector{ 7.0 });
  return data;
}

/// The result's first value.
List<double> FirstResult(const DataSet& data, const std::string& expression)
{
  const cont::Field result = Calculate(data, expression);
  List<double> numbers = NumbersOf(result);
  numbers.resize(static_cast<std::size_t>(result.GetData().GetNumberOfComponentsFlat()));
  return numbers;
}

std::string MistakeIn(const DataSet& data, const std::string& expression)
{
  try
  {
    Calculate(data, expression);
  }
  catch (const cont::ErrorBadValue& error)
  {
    return error.what();
  }
  return "none";
}

std::string RepeatText(const std::string& text, int times)
{
  std::string all;
  for (int i = 0; i < times; ++i)
  {
    all += text;
  }
  return all;
}

struct RandomTerm
{
  std::string Text;
  std::function<double(Id)> At;
};

/// An expression of few names and constants, so that parts of it repeat.
RandomTerm MakeRandomTerm(Random& random, const List<Vec3f_64>& v, int depth)
{
  if (depth == 0 || random.Below(8) == 0)
  {
    const auto leaf = static_cast<IdComponent>(random.Below(5));
    if (leaf >= 3)
    {
      return { leaf == 3 ? "1" : "0.3", [leaf](Id) { return leaf == 3 ? 1 : 0.3; } };
    }
    return { "v[" + std::to_string(leaf) + "]", [&v, leaf](Id i) { return v[i][leaf]; } };
  }
  const RandomTerm a = MakeRandomTerm(random, v, depth - 1);
  const RandomTerm b = MakeRandomTerm(random, v, depth - 1);
  switch (random.Below(5))
  {
    case 0:
      return { "(" + a.Text + "+" + b.Text + ")", [=](Id i) { return a.At(i) + b.At(i); } };
    case 1:
      return { "(" + a.Text + "-" + b.Text + ")", [=](Id i) { return a.At(i) - b.At(i); } };
    case 2:
      return { "(" + a.Text + "*" + b.Text + ")", [=](Id i) { return a.At(i) * b.At(i); } };
    case 3:
      return { "(" + a.Text + "/(2+abs(" + b.Text + ")))",
               [=](Id i) { return a.At(i) / (2 + Abs(b.At(i))); } };
    default:
      return { "(v.x>0?" + a.Text + ":-" + b.Text + ")",
               [=, &v](Id i) { return v[i][0] > 0 ? a.At(i) : -b.At(i); } };
  }
}

} // namespace

TEST_CASE("A calculator's operators and functions mean what the manual says")
{
  const std::pair<const char*, List<double>> cases[] = {
    { "1 + a * b - 8 / a / a", { -7 } },
    { "[-a^2, a^b^0, a**-1, a^3, b^4, (a + 2)^.5, pow(a, b), 1.5E+1, - -+a]",
      { -4, 2, 0.5, 8, 81, 2, 0.125, 15, 2 } },
    { "[7 % b, -7 % a, mod(7.5, a), a * 5 % 3]", { -2, 1, 1.5, 1 } },
    { "[a < b, a > b, a <= 2, b >= 2, a == 2, a != 2, b < 0 < a, b < a < 1]", { 0, 1, 1, 0, 1, 0, 1, 0 } },
    { "[a && 0, a || 0, a or a and 0, !a + 1, not a + 1, NOT a < b AND b]", { 0, 1, 1, 1, 0, 1 } },
    { "[a < 0 ? 1 : b < 0 ? 2 : 3, if(a, b, nan), 0 ? a : b]", { 2, -3, -3 } },
    { "[abs(b), sign(b), sign(a - 2), floor(b / 2), ceil(b / 2), trunc(b / 2), round(b / 2)]",
      { 3, -1, 0, -2, -1, -1, -2 } },
    { "[min(a, b, 0), max(a, b), min(v), max(v), sum(v), clamp(b, 0, a), hypot(b, 4)]",
      { -3, 2, 3, 12, 19, 0, 5 } },
    { "[isnan(min(a, nan)), isnan(max(nan, a)), isnan(a), isfinite(a / 0), isfinite(a), a < inf]",
      { 1, 1, 0, 0, 1, 1 } },
    { "[degrees(pi / a), radians(90 * a) == pi, log10(500 * a), log2(4 * a), ln(a / 2), cbrt(9 * b)]",
      { 90, 1, 3, 3, 0, -3 } },
    { "\tSQRT (\r\n8*a ) ", { 4 } },
    { "a * v - vec(1, v.x, v[1]) + 1", { 6, 6, 21 } },
    { "v > 3.5 ? v * v : 0", { 0, 16, 144 } },
    { "[mag(v), mag(b), mag(v * 2^1000) / 2^1000, mag(v / 2^1000) * 2^1000, mag([v, 84]), dot(v, v)]",
      { 13, 3, 13, 13, 85, 169 } },
    { "[normalize([v.x, v.Y]), normalize(0 * v)]", { 0.6, 0.8, 0, 0, 0 } },
    { "[cross(v, [1, a, b]), cross([1, 0], [0, a]).z]", { -36, 21, 2, 2 } },
    { "[s.xx, s.zz, s.xy, s.zy, s.xz, s[2, 0], m.xy, m.yx, m[2, 1], m[8]]",
      { 1, 3, 4, 5, 6, 6, 2, 4, 8, 10 } },
    { "[trace(s), trace(m), det(s), det(m)]", { 6, 16, 101, -3 } },
    { "[dot(m, [1, 0, a]), dot([1, 0, a], m), dot(s, [0, 1, 0])]", { 7, 16, 27, 15, 18, 23, 4, 2, 5 } },
    { "dot(m, transpose(m))", { 14, 32, 53, 32, 77, 128, 53, 128, 213 } },
    { "sym(m)", { 1, 5, 10, 3, 7, 5 } },
    { "[mises([50 * a, 0, 0, 0, 0, 0]), vonMises([a, a, a, 1, 1, 1]), principal([a, a, a, 0, 0, 0])]",
      { 100, 3, 2, 2, 2 } },
    { "[a, a, 1, 1, a + b, a + b]", { 2, 2, 1, 1, -1, -1 } },
  };
  const DataSet data = MakeCalculatorInput();
  for (const auto& [expression, expected] : cases)
  {
    INFO(expression);
    CHECK(FirstResult(data, expression) == expected);
  }
}

TEST_CASE("Random expressions give the bits that C++ gives, at every length")
{
  Random random(19);
  for (const Id count : { 1, 31, 32, 33, 127, 129, 255, 256, 257, 1025 })
  {
    const auto v = RandomValues<Vec3f_64>(count);
    DataSet data;
    data.AddPointField("v", v);
    for (const Id width : { 1, 1, 1, 2, 3, 7, 60 })
    {
      const auto terms = Tabulate(width, [&](Id) { return MakeRandomTerm(random, v, width > 7 ? 2 : 5); });
      std::string text;
      for (const RandomTerm& term : terms)
      {
        text += (text.empty() ? "[" : ",") + term.Text;
      }
      INFO(text);
      CHECK_VALUES(ToArray(NumbersOf(Calculate(data, text + "]"))),
                   Tabulate(count * width, [&](Id i) { return terms[i % width].At(i / width); }));
    }
  }
}

TEST_CASE("A calculator reads fields of any type, and gives floats only where they hold its input")
{
  const auto check = []<typename T>(T, bool givesFloats)
  {
    const auto values = RandomValues<Vec<T, 2>>(300);
    DataSet data;
    data.AddPointField("pair", values);
    data.AddPointField("part", cont::make_ArrayHandleExtractComponent(ToArray(values), 1));
    data.AddPointField("first", Tabulate(values.Size(), [&](Id i) { return values[i][0]; }));
    const cont::Field result = Calculate(data, "first - pair.x + part");
    CHECK(result.GetData().IsBaseComponentType<Float32>() == givesFloats);
    CHECK(NumbersOf(result) ==
          Tabulate(values.Size(), [&](Id i) { return static_cast<double>(values[i][1]); }));
  };
  std::apply([&](auto... zeros) { (check(zeros, true), ...); },
             std::tuple<Int8, UInt8, Int16, UInt16, Float32>());
  std::apply([&](auto... zeros) { (check(zeros, false), ...); },
             std::tuple<Int32, UInt32, Int64, UInt64, Float64>());

  DataSet data;
  data.AddPointField("f", std::vector{ 0.1F });
  CHECK(FirstResult(data, "[f == 0.1, f > 0.1, 0.1 < f, f < 1e300]") == List<double>{ 1, 0, 0, 1 });
  CHECK(FirstResult(data, "0.1") == List<double>{ 0.1 });
  Calculator calculator;
  calculator.SetExpression("f / 3");
  calculator.SetResultPrecision(Calculator::Precision::Double);
  CHECK(NumbersOf(Apply(calculator, data).GetField("result"))[0] == double{ 0.1F } / 3);
  calculator.SetExpression("0.1");
  calculator.SetResultPrecision(Calculator::Precision::Single);
  CHECK(NumbersOf(Apply(calculator, data).GetField("result"))[0] == 0.1F);
}

TEST_CASE("A calculator's coordinates are the points, or beside a cell field the cells' centres")
{
  List<DataSet> meshes;
  for (const MeshKind kind : AllMeshKinds)
  {
    meshes.push_back(MakeBox(kind, { 7, 3, 14 }, 1e6));
  }
  ImagePlacement place;
  place.Origin = { 1, 2, 3 };
  place.Spacing = { 0.1, -0.7, 1.3 };
  place.SetMatrix({ { 0.36, 0.48, -0.8 }, { -0.8, 0.6, 0 }, { 0.48, 0.64, 0.6 } });
  meshes.push_back(meshes[0]);
  meshes.back().AddCoordinateSystem(
    meshes[0].GetCoordinateSystemName(),
    cont::ArrayHandleImagePointCoordinates({ 7, 3, 14 }, place, { 5, -2, 1 }));
  meshes.push_back(cont::DataSetBuilderUniform::Create(Id2(49, 6), Vec2f_64(1, 2), Vec2f_64(0.3, 0.7)));
  for (const DataSet& mesh : meshes)
  {
    const auto points = PointsOf(mesh);
    CHECK(VectorsOf(Calculate(mesh, "coords")) == points);
    CHECK(VectorsOf(Calculate(mesh, "[x, y, '" + mesh.GetCoordinateSystemName() + "'.z]")) == points);

    const cont::Field centres = Calculate(WithCellIds(mesh), "coords + 0 * cell");
    CHECK(centres.IsCellField());
    const auto cells = CellsOf(mesh.GetCellSet());
    const auto mean = [&](Id i)
    {
      double sum = 0;
      for (const Id point : cells[i / 3])
      {
        sum += points[point][static_cast<IdComponent>(i % 3)];
      }
      return sum / static_cast<double>(cells[i / 3].size());
    };
    CHECK(Distance(NumbersOf(centres), Tabulate(3 * cells.Size(), mean)) < 1e-8);
  }
}

TEST_CASE("A calculator finds any name, and a field hides a built-in one")
{
  DataSet data = MakeCalculatorInput();
  data.AddPointField("wall \"shear\" (Pa)", std::vector{ 5.0, 5.0 });
  data.AddPointField("ρ_温度", std::vector{ 6.0, 6.0 });
  data.AddPointField("x", std::vector{ 8.0, 8.0 });
  data.AddPointField("sin", std::vector{ 0.0, 0.0 });
  data.AddField("gravity", cont::Field::Association::WholeDataSet, ToArray(std::vector{ 0, 1, -10 }));
  data.SetTime(1.5);
  cont::Field named = data.GetField("v");
  named.SetComponentNames({ "y", "S 22" });
  data.AddField(named);
  CHECK(
    FirstResult(data, R"x(['wall "shear" (Pa)', "wall ""shear"" (Pa)", ρ_温度, x, coords.x, sin(sin)])x") ==
    List<double>{ 5, 5, 6, 8, 0, 0 });
  CHECK(FirstResult(data, "[time, TimeValue, a * gravity, v.y, v.'S 22', v.z]") ==
        List<double>{ 1.5, 1.5, 0, 2, -20, 3, 4, 12 });

  data.AddCellField("a", std::vector{ 30.0 });
  CHECK(FirstResult(data, "a") == List<double>{ 2 });
  CHECK(FirstResult(data, "a + c + time") == List<double>{ 38.5 });
  Calculator calculator;
  calculator.SetExpression("a + coords.x");
  calculator.SetResultAssociation(Calculator::Association::Cells);
  calculator.SetOutputFieldName("c");
  CHECK(NumbersOf(Apply(calculator, data).GetCellField("c")) == List<double>{ 30.5 });
  calculator.SetExpression("b");
  CHECK_THROWS_WITH(calculator.Execute(data),
                    Catch::Contains("\"b\" is on points, but the result is on cells."));
  calculator.SetResultAssociation(Calculator::Association::Global);
  CHECK_THROWS_AS(calculator.Execute(data), cont::ErrorBadValue);
}

TEST_CASE("A mistake in an expression is named and pointed at")
{
  // The text, the carets under it, and how the message starts.
  const char* const cases[][3] = {
    { "", "^", "Expected a number, a name or a bracket, but found the end." },
    { "a + * b", "    ^", "Expected a number, a name or a bracket, but found \"*\"." },
    { "2 abs", "  ^^^", "Expected an operator, but found \"abs\"." },
    { "(a + b", "      ^", "Expected an operator or \")\", but found the end." },
    { "a ? b", "     ^", "Expected an operator or \":\"" },
    { "max(a; b)", "     ^", "This character has no meaning." },
    { "max(a b)", "      ^", "Expected an operator, a comma or \")\"" },
    { "a = b", "  ^", R"(Expected "==", but found "=".)" },
    { "a + 'b", "    ^", "This quote is never closed." },
    { "1e999", "^^^^^", "This number is beyond the range of doubles." },
    { "a + speed", "    ^^^^^", R"(There is no field "speed". The fields are: "coords")" },
    { "'pi'", "^^^^", "There is no field \"pi\"." },
    { "ρ温 $", "    ^", "This character" },
    { "time", "^^^^", "The data set has no time." },
    { "1 + size(v)", "    ^^^^", "There is no function \"size\". The functions are: abs, " },
    { "atan2(a)", "^^^^^", "Expected 2 arguments for \"atan2\", but found 1." },
    { "v + a * s", "  ^",
      "Expected scalars or values of one size, but found 6 components and 3 components." },
    { "mises(v + a)", "^^^^^", "Expected a tensor of 6 or 9 components, but found 3 components." },
    { "cross(v, a)", "^^^^^", "Expected vectors of 2 or 3 components, but found 3 components and a scalar." },
    { "dot(s, a)", "^^^", "Expected vectors of one size" },
    { "v[3]", "  ^", "Expected an index from 0 to 2, but found \"3\"." },
    { "m[0, 1.5]", "     ^^^", "Expected an index from 0 to 2" },
    { "v.w", "  ^", "There is no component \"w\". The choices are: x, y, z, [0] to [2]." },
    { "a * c", "    ^", R"("c" is on cells, but "a" is on points. First average)" },
  };
  const DataSet data = MakeCalculatorInput();
  for (const auto& [text, carets, reason] : cases)
  {
    const std::string message = MistakeIn(data, text);
    CHECK_THAT(message, Catch::StartsWith(reason));
    CHECK_THAT(message, Catch::EndsWith(std::string("\n  ") + text + "\n  " + carets));
  }
  CHECK_THAT(MistakeIn(data, RepeatText("a+\n", 999) + "?" + RepeatText("+b", 999)),
             Catch::EndsWith("\n  ...+ " + RepeatText("a+ ", 16) + "?" + RepeatText("+b", 24) + "+...\n" +
                             std::string(55, ' ') + "^"));
  CHECK_THAT(MistakeIn(DataSet(), "x"), Catch::StartsWith("The data set has no coordinates."));
}

TEST_CASE("An expression runs up to each limit, and is refused past it")
{
  DataSet data = MakeCalculatorInput();
  CHECK(FirstResult(data, "a" + RepeatText("+a", 32'767) + " ") == List<double>{ 65'536 });
  CHECK(MistakeIn(data, std::string(65'537, '(')) ==
        "The expression has 65537 bytes, but the limit is 65536.");
  CHECK(FirstResult(data, RepeatText("abs(", 200) + "b" + RepeatText(")", 200)) == List<double>{ 3 });
  for (const char* const opening : { "(", "[", "-", "!", "not ", "abs(", "a^", "a?a:", "a?" })
  {
    CHECK_THAT(MistakeIn(data, RepeatText(opening, 16'000)), Catch::Contains("nested more than 200 deep"));
  }
  CHECK(FirstResult(data, "[a" + RepeatText(",a", 1'023) + "]") == List<double>(1'024, 2));
  CHECK_THAT(MistakeIn(data, "[a" + RepeatText(",a", 1'024) + "]"),
             Catch::Contains("more than 1024 numbers"));

  const auto numbers = Tabulate(2 * 50'000, [](Id i) { return static_cast<float>(i); });
  data.AddPointField("wide", cont::make_ArrayHandleRuntimeVec(50'000, ToArray(numbers)));
  CHECK(NumbersOf(Calculate(data, "max(wide) - wide[1]")) == List<double>{ 49'998, 49'998 });
  CHECK_THAT(MistakeIn(data, "[wide" + RepeatText(",wide", 13'000) + "]"),
             Catch::Contains("more than 250000 operations"));
}

TEST_CASE("An expression of ten times the length takes about ten times as long")
{
  const DataSet data = MakeCalculatorInput();
  const auto measure = [&](int terms)
  {
    std::string text = "a";
    for (int i = 0; i < terms; ++i)
    {
      text += "+b*" + std::to_string(i);
    }
    double least = Infinity64();
    for (int run = 0; run < 3; ++run)
    {
      const std::clock_t start = std::clock();
      CHECK(FirstResult(data, text)[0] == 2 - 1.5 * terms * (terms - 1));
      least = Min(least, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }
    return least;
  };
  CHECK(measure(8'000) < 40 * measure(800) + 0.1);
}

} // namespace testing
