// The operations that keep a mesh's cells, and add or change fields.
#include "Shared.h"
#include "Table.h"

#include <vtkmlike/cont/ErrorBadValue.h>
#include <vtkmlike/filter/field_transform/Calculator.h>
#include <vtkmlike/filter/field_transform/Warp.h>
#include <vtkmlike/filter/vector_analysis/Gradient.h>
#include <vtkmlike/operations/Text.h>

#include <algorithm>

namespace vtkmlike::operations
{
namespace
{

void RunGradient(Work& work, const Arguments& given)
{
  filter::vector_analysis::Gradient gradient;
  const bool needsVectors = given.Has("divergence") || given.Has("vorticity") || given.Has("q-criterion");
  work.Activate(gradient, needsVectors ? Need::PointVectors : Need::Differentiable);
  const bool isAtCells = given.GetFlag("at-cells");
  const std::string result = given.GetText("name");
  if (!isAtCells && work.GetPiece().HasCoordinateSystem(result))
  {
    throw cont::ErrorFilterExecution(given.Spell("name") + " " + Quote(result) +
                                     " is the name of the coordinates.");
  }
  const auto association = isAtCells ? cont::Field::Association::Cells : cont::Field::Association::Points;
  const auto name = [&](const std::string& option, const std::string& wish)
  { return given.GetFlag(option) ? work.NameNewField(wish, association) : wish; };
  NameOutput(work, given, gradient, association);
  gradient.SetColumnMajorOrdering();
  gradient.SetComputePointGradient(!isAtCells);
  gradient.SetComputeDivergence(given.GetFlag("divergence"));
  gradient.SetDivergenceName(name("divergence", "divergence"));
  gradient.SetComputeVorticity(given.GetFlag("vorticity"));
  gradient.SetVorticityName(name("vorticity", "vorticity"));
  gradient.SetComputeQCriterion(given.GetFlag("q-criterion"));
  gradient.SetQCriterionName(name("q-criterion", "q_criterion"));
  work.Extract(gradient);
}

Operation DescribeGradient()
{
  return { .Name = "gradient",
           .Summary = "Add a field's derivatives to a mesh",
           .Details = "A scalar field gives three components. A vector field's gradient is in VTK's order: "
                      "du/dx, du/dy, du/dz, dv/dx, and so on.",
           .Examples = { "head.nrrd edges.vti",
                         "flow.vtu eddies.vtu --field velocity --vorticity --q-criterion" },
           .Accepts = FieldOptions(Need::Differentiable) + NameOption("gradient") +
             Options{ Option("at-cells", Kind::Flag, "Evaluate at the cells' centres, not at the points"),
                      Option("divergence", Kind::Flag, "Also add a vector field's 'divergence'"),
                      Option("vorticity", Kind::Flag, "Also add a vector field's 'vorticity'"),
                      Option("q-criterion", Kind::Flag, "Also add a vector field's 'q_criterion'") },
           .Gives = Output::SameCells,
           .Verify = [](const Arguments& given)
           { RequireUsage(!given.GetText("name").empty(), given.Spell("name") + " is empty."); },
           .Estimate =
             [](const cont::DataSet& input, const Arguments& given)
           {
             return given.GetFlag("at-cells") ? EstimateByCells(input, { 10, 3 }, { 30, 0.2 })
                                              : EstimateByCells(input, { 35, 3 }, { 100, 0.2 });
           },
           .Run = RunGradient };
}

/// Has a filter's new field take the place of the coordinates. Normals would then be wrong, so they go.
void ReplaceCoordinates(filter::Filter& filter, const cont::DataSet& data)
{
  filter.SetOutputFieldName(data.GetCoordinateSystemName());
  for (const cont::Field& field : ListFields(data))
  {
    if (field.HasRole(cont::Field::Role::Normals))
    {
      filter.GetFieldsToPass().AddField(field, filter::FieldSelection::Mode::Exclude);
    }
  }
}

struct Assignment
{
  /// Empty if the text is only an expression.
  std::string Name;
  std::string Expression;
};

/// Splits "NAME = EXPRESSION". As within an expression, the name is plain or in quotes, and a doubled quote
/// within those stands for one.
Assignment SplitAssignment(const std::string& text)
{
  const auto isPlain = [](unsigned char letter)
  { return std::isalnum(letter) != 0 || letter == '_' || letter > 127; };
  constexpr const char* spaces = " \t\r\n";
  Assignment split;
  std::size_t at = Min(text.find_first_not_of(spaces), text.size());
  if (const char quote = text[at]; quote == '"' || quote == '\'')
  {
    for (++at; at < text.size() && (text[at] != quote || text[++at] == quote); ++at)
    {
      split.Name += text[at];
    }
  }
  else
  {
    for (; at < text.size() && isPlain(static_cast<unsigned char>(text[at])); ++at)
    {
      split.Name += text[at];
    }
  }
  at = Min(text.find_first_not_of(spaces, at), text.size());
  const bool assigns = !split.Name.empty() && text[at] == '=' && text[at + 1] != '=';
  split.Expression = assigns ? text.substr(Min(text.find_first_not_of(spaces, at + 1), text.size())) : text;
  split.Name = assigns ? split.Name : "";
  return split;
}

/// Gives the data the field, and returns its name.
std::string Calculate(Work& work, const Arguments& given, const Assignment& assignment)
{
  using filter::field_transform::Calculator;
  Calculator calculator;
  calculator.SetExpression(assignment.Expression);
  if (given.Has("at"))
  {
    calculator.SetResultAssociation(given.GetText("at") == "points" ? Association::Points
                                                                    : Association::Cells);
  }
  if (given.Has("precision"))
  {
    calculator.SetResultPrecision(given.GetText("precision") == "single" ? Calculator::Precision::Single
                                                                         : Calculator::Precision::Double);
  }
  const cont::DataSet input = work.GetPiece();
  const std::string wish = assignment.Name.empty() ? "result" : assignment.Name;
  const std::string name = assignment.Name.empty() ? work.NameNewField(wish, Association::Any) : wish;
  const bool movesPoints =
    input.GetCoordinateSystemIndex(name) == 0 || (name == "coords" && !input.HasField(name));
  // Floats would lose the shape of a mesh that moves far from the origin.
  if (movesPoints && !given.Has("precision"))
  {
    calculator.SetResultPrecision(Calculator::Precision::Double);
  }
  calculator.SetOutputFieldName(input.MakeUnusedName(name, Association::Any));
  work.Apply(calculator);

  cont::DataSet result = work.GetPiece();
  cont::Field field = result.GetField(calculator.GetOutputFieldName());
  if (movesPoints && (!field.IsPointField() || CountComponents(field) != 3))
  {
    throw cont::ErrorBadValue("the coordinates need three components at each point, but " +
                              Quote(assignment.Expression) + " gives " + NameFields({ field }) + ".");
  }
  if (movesPoints)
  {
    // A warp of no size makes any field the coordinates.
    filter::field_transform::Warp move;
    move.SetUseCoordinateSystemAsField(false);
    move.SetActiveField(field.GetName(), Association::Points);
    move.SetScaleFactor(0);
    move.GetFieldsToPass().AddField(field, filter::FieldSelection::Mode::Exclude);
    ReplaceCoordinates(move, result);
    work.Apply(move);
    return name;
  }
  result.RemoveField(field.GetName(), field.GetAssociation());
  field.SetName(name);
  field.SetRole(cont::Field::Role::Scalars, CountComponents(field) == 1);
  // The result takes over the roles of the field that it replaces, if it has as many components.
  if (input.HasField(name, field.GetAssociation()))
  {
    if (cont::Field old = input.GetField(name, field.GetAssociation());
        CountComponents(old) == CountComponents(field))
    {
      old.SetData(field.GetData());
      field = old;
    }
  }
  result.RemoveField(name, field.IsPointField() ? Association::Cells : Association::Points);
  result.AddField(field);
  work.Data = work.Data->WithFields(result);
  return name;
}

void RunCalc(Work& work, const Arguments& given)
{
  std::vector<std::string> names;
  for (const std::string& text : given.GetTexts("expression"))
  {
    names.push_back(Calculate(work, given, SplitAssignment(text)));
  }
  work.Notes.Add("results", names);
}

Operation DescribeCalc()
{
  return {
    .Name = "calc",
    .Summary = "Add fields that expressions give",
    .Details = "The expressions are evaluated in turn, so a later one can use an earlier one's field. A "
               "result replaces any field of its name, and without a name is 'result'. One of one component "
               "becomes the active scalars. Assigning to 'coords' moves the points and drops the normals.",
    .Examples = { "flow.vtu fast.vtu --expression 'speed = mag(velocity)'",
                  "part.vtu part2.vtu --expression 'mises = mises(stress)' --expression 'safe = mises "
                  "< 235e6'",
                  "skull.stl metres.stl --expression 'coords = coords / 1000'" },
    .Accepts = { Option(
                   "expression", Kind::Text,
                   "An expression over the fields and x, y and z, with NAME = before it to name the result")
                   .ShownAs("[NAME=]TEXT")
                   .Required()
                   .Repeated(),
                 Option("at", Kind::Word,
                        "Where to put the results (default: where the fields that they use are)")
                   .Among({ "points", "cells" }),
                 Option("precision", Kind::Word,
                        "The precision of the results (default: that of the fields that they use)")
                   .Among({ "single", "double" }) },
    .Gives = Output::SameCells,
    .Estimate =
      [](const cont::DataSet& input, const Arguments& given)
    {
      Cost cost{ 0, 0.5 };
      std::ranges::for_each(given.GetTexts("expression"),
                            [&](const std::string& text)
                            { cost.Nanoseconds += static_cast<Float64>(text.size()) / 2; });
      return EstimateByCells(input, cost, cost);
    },
    .Run = RunCalc
  };
}

/// Whether the field that the options mean is one of vectors. Those are taken before scalars, unless they are
/// only for shading.
bool WarpsByVectors(const cont::DataSet& data, const Arguments& given)
{
  const std::vector<cont::Field> found = FindCandidates(ListFields(data), FieldChoice(given), Need::Vectors);
  return !given.Has("direction") && !given.Has("component") && !found.empty() &&
    (given.Has("field") ||
     !(found[0].HasRole(cont::Field::Role::Normals) ||
       found[0].HasRole(cont::Field::Role::TextureCoordinates)));
}

void RunWarp(Work& work, const Arguments& given)
{
  filter::field_transform::Warp warp;
  const bool hasVectors = WarpsByVectors(work.GetPiece(), given);
  const cont::Field field = work.Activate(warp, hasVectors ? Need::PointVectors : Need::PointScalars);
  const cont::Field* const normals =
    work.GetPiece().FindField(cont::Field::Role::Normals, cont::Field::Association::Points);
  if (given.Has("direction"))
  {
    warp.SetConstantDirection(given.GetVector("direction"));
  }
  else if (hasVectors || normals != nullptr)
  {
    warp.SetDirectionField((hasVectors ? field : *normals).GetName());
  }
  if (!hasVectors)
  {
    warp.SetScaleField(field.GetName());
  }
  Float64 scale = given.GetText("scale") == "auto" ? 1 : given.GetReal("scale");
  if (given.GetText("scale") == "auto")
  {
    const Range values = work.Data->GetRange(field);
    const Bounds box = work.Data->GetBounds();
    const Float64 fitted =
      Max(Max(box.X.Length(), box.Y.Length()), box.Z.Length()) / 10 / Max(Abs(values.Min), Abs(values.Max));
    // A step in which nothing moves leaves the choice to a later one.
    if (IsFinite(fitted) && fitted > 0)
    {
      scale = fitted;
      work.Keep("scale", Numbers(1, scale));
    }
  }
  warp.SetScaleFactor(scale);
  work.Notes.Add("scale", scale);
  ReplaceCoordinates(warp, work.GetPiece());
  work.Apply(warp);
}

Operation DescribeWarp()
{
  return { .Name = "warp",
           .Summary = "Move a mesh's points by a field",
           .Details = "Each point moves by --scale times the field's vector, or times its scalar along a "
                      "direction. A field of vectors is preferred if none is named. The normals are dropped.",
           .Examples = { "beam.vtu bent.vtu --field displacement --scale 50",
                         "heights.vti terrain.vts --direction z" },
           .Accepts = FieldOptions(Need::PointScalars) +
             Options{
               Option("scale", Kind::Real,
                      "The factor for the field; with auto, points move by up to a tenth of the mesh's size")
                 .Among({ "auto" })
                 .Or("1"),
               Option(
                 "direction", Kind::Direction,
                 "The direction in which a scalar field moves the points (default: their normals, or z)") },
           .Gives = Output::MovedPoints,
           .Estimate = PerCell({ 5, 3 }, { 5, 0.2 }),
           .Run = RunWarp };
}

struct RoleWord
{
  const char* Word;
  cont::Field::Role Role;
  /// Bit n is set if a field of n components can have the role. With 0, any field can.
  unsigned Components;
};

constexpr RoleWord RoleWords[] = { { "labels", cont::Field::Role::Labels, 0 },
                                   { "scalars", cont::Field::Role::Scalars, 0b11110 },
                                   { "vectors", cont::Field::Role::Vectors, 0b1100 },
                                   { "normals", cont::Field::Role::Normals, 0b1000 },
                                   { "tensors", cont::Field::Role::Tensors, 1U << 6U | 1U << 9U },
                                   { "colors", cont::Field::Role::Colors, 0b11110 } };

void RunMark(Work& work, const Arguments& given)
{
  cont::Field field = work.ChooseField(Need::Any);
  const std::string word = given.GetText("as");
  const RoleWord& role = *std::ranges::find(RoleWords, word, &RoleWord::Word);
  const IdComponent components = CountComponents(field);
  if (!given.GetFlag("remove") && role.Components != 0 &&
      (components > 9 || (role.Components >> components & 1U) == 0))
  {
    throw cont::ErrorBadValue(NameFields({ field }) + " has the wrong number of components for " + word +
                              ".");
  }
  field.SetRole(role.Role, !given.GetFlag("remove"));
  cont::DataSet marked = work.GetPiece();
  marked.AddField(field);
  work.Data = work.Data->WithFields(marked);
}

Operation DescribeMark()
{
  std::vector<std::string> words;
  std::ranges::transform(RoleWords, std::back_inserter(words), &RoleWord::Word);
  return {
    .Name = "mark",
    .Summary = "Mark a field as labels, which are never blended, or give it another role",
    .Details =
      "Filters interpolate ordinary fields, which would turn labels into meaningless numbers between them. "
      "The roles 'scalars' and 'vectors' make a field the active one, which is used when no field is named.",
    .Examples = { "organs.mha organs.vti", "flow.vtu active.vtu --field pressure --as scalars" },
    .Accepts = FieldOptions(Need::Any) +
      Options{ Option("as", Kind::Word, "The role: " + Join(words, " or "))
                 .Among(words)
                 .ShownAs("ROLE")
                 .Or("labels"),
               Option("remove", Kind::Flag, "Take the role away instead") },
    .Gives = Output::SameCells,
    .Run = RunMark
  };
}

} // namespace

void DescribeNewFields(Table& table)
{
  for (const auto describe : { DescribeGradient, DescribeCalc, DescribeWarp, DescribeMark })
  {
    table.push_back(describe());
  }
}

} // namespace vtkmlike::operations
