#include "Parser.h"
#include "Functions.h"
#include "Tensors.h"

#include <algorithm>

namespace vtkmlike::filter::internal::calculator
{

namespace
{

/// How tightly an operator holds its operands.
enum Binding
{
  NoOperator,
  Choice,
  Disjunction,
  Conjunction,
  Comparison,
  Summation,
  Multiplication,
  Exponentiation
};

Binding BindingOf(const Token& token)
{
  static constexpr std::pair<std::string_view, Binding> bindings[] = {
    { "?", Choice },        { "||", Disjunction },   { "or", Disjunction },   { "&&", Conjunction },
    { "and", Conjunction }, { "<", Comparison },     { "<=", Comparison },    { ">", Comparison },
    { ">=", Comparison },   { "==", Comparison },    { "!=", Comparison },    { "+", Summation },
    { "-", Summation },     { "*", Multiplication }, { "/", Multiplication }, { "%", Multiplication },
    { "^", Exponentiation }
  };
  for (const auto& [symbol, binding] : bindings)
  {
    if (token.IsSymbol(symbol))
    {
      return binding;
    }
  }
  return NoOperator;
}

/// The component that a field's own names, or else the axes, call `name`.
Node SelectByName(const Value& value, const cont::Field* field, const std::string& name)
{
  std::vector<std::string> own;
  if (field != nullptr)
  {
    own = field->GetComponentNames();
    own.resize(std::min(own.size(), value.size()));
  }
  if (const auto found = std::ranges::find(own, name); found != own.end())
  {
    return value[static_cast<std::size_t>(found - own.begin())];
  }
  const std::string axes = ToLower(name);
  const bool isAxes = axes.find_first_not_of("xyz") == std::string::npos;
  const auto axis = [&](std::size_t i) { return static_cast<std::size_t>(axes[i] - 'x'); };
  const bool isVector = value.size() == 2 || value.size() == 3;
  if (isAxes && isVector && axes.size() == 1 && axis(0) < value.size())
  {
    return value[axis(0)];
  }
  if (isAxes && IsTensor(value) && axes.size() == 2)
  {
    return GetEntry(value, axis(0), axis(1));
  }

  std::string choices;
  for (const std::string& choice : own)
  {
    choices += Quote(choice) + ", ";
  }
  choices += isVector ? (value.size() == 2 ? "x, y, " : "x, y, z, ") : (IsTensor(value) ? "xx to zz, " : "");
  throw Mistake{ "There is no component " + Quote(name) + ". The choices are: " + choices + "[0] to [" +
                 std::to_string(value.size() - 1) + "]." };
}

/// By precedence climbing. All recursion passes through ParseExpression, which limits its depth.
class Parser
{
public:
  Parser(const std::vector<Token>& tokens, Names& names, Graph& graph)
    : Next(tokens.data())
    , Blamed(Next)
    , Scope(names)
    , Nodes(graph)
  {
  }

  Program ParseAll()
  {
    const Value result = ParseExpression(Choice);
    if (Next->Is != Token::End)
    {
      Reject("an operator");
    }
    return Nodes.Compile(result);
  }

  /// Where the Mistake is, if one has been thrown.
  const Token& GetBlamed() const { return *Blamed; }

private:
  [[noreturn]] void Reject(const std::string& expected)
  {
    Blamed = Next;
    throw Mistake{ "Expected " + expected + ", but found " +
                   (Next->Is == Token::End ? "the end" : Quote(Next->Written)) + "." };
  }

  bool Accept(std::string_view symbol)
  {
    const bool isThere = Next->IsSymbol(symbol);
    Next += isThere ? 1 : 0;
    return isThere;
  }

  void Expect(std::string_view symbol)
  {
    if (!Accept(symbol))
    {
      Reject("an operator or " + Quote(symbol));
    }
  }

  Value Call(
    const Token& where, std::string_view name, const Value& a, const Value& b, const Value* c = nullptr)
  {
    Arguments arguments;
    arguments.push_back(a);
    arguments.push_back(b);
    if (c != nullptr)
    {
      arguments.push_back(*c);
    }
    Blamed = &where;
    return GetFunction(name).Call(Nodes, arguments);
  }

  /// An operand, and the operators after it that bind at least so tightly.
  Value ParseExpression(int weakest)
  {
    if (++Depth > limits::Depth)
    {
      Blamed = Next;
      throw Mistake{ "The expression is nested more than " + std::to_string(limits::Depth) +
                     " deep, which is the limit." };
    }
    Value left = ParseOperand();
    while (BindingOf(*Next) >= weakest)
    {
      left = ParseOperator(left);
    }
    --Depth;
    return left;
  }

  Value ParseOperator(const Value& left)
  {
    const Token& symbol = *Next++;
    const Binding binding = BindingOf(symbol);
    const bool groupsFromRight = binding == Choice || binding == Exponentiation;
    const Value right = ParseExpression(groupsFromRight ? binding : binding + 1);
    if (binding == Choice)
    {
      Expect(":");
      const Value otherwise = ParseExpression(Choice);
      return Call(symbol, "if", left, right, &otherwise);
    }
    Value result = Call(symbol, symbol.Text, left, right);
    // As in mathematics, a < b < c means a < b and b < c.
    for (Value middle = right; binding == Comparison && BindingOf(*Next) == Comparison;)
    {
      const Token& further = *Next++;
      const Value last = ParseExpression(Summation);
      result = Call(further, "and", result, Call(further, further.Text, middle, last));
      middle = last;
    }
    return result;
  }

  Value ParseOperand()
  {
    const Token& first = *Next;
    if (Accept("!") || Accept("not"))
    {
      const Value operand = ParseExpression(first.IsSymbol("!") ? Exponentiation : Comparison);
      return Call(first, "==", operand, Value(1, Nodes.Constant(0)));
    }
    if (Accept("+"))
    {
      return ParseExpression(Exponentiation);
    }
    if (Accept("-"))
    {
      Value operand = ParseExpression(Exponentiation);
      Blamed = &first;
      for (Node& component : operand)
      {
        component = Nodes.Apply(Operation::Negate, component);
      }
      return operand;
    }

    Named operand = ParsePrimary();
    while (Next->IsSymbol(".") || Next->IsSymbol("["))
    {
      operand.Components = Value(1, ParseSelection(operand));
      operand.Field = nullptr;
    }
    return operand.Components;
  }

  Named ParsePrimary()
  {
    const Token& first = *Next;
    Blamed = &first;
    Named primary;
    if (first.Is == Token::Number)
    {
      primary.Components.push_back(Nodes.Constant(Next++->Amount));
    }
    else if (Accept("("))
    {
      primary.Components = ParseExpression(Choice);
      Expect(")");
    }
    else if (Accept("["))
    {
      primary.Components = ParseCall(first, GetFunction("vec"), "]");
    }
    else if (first.Is == Token::Name && Next[1].IsSymbol("("))
    {
      Next += 2;
      primary.Components = ParseCall(first, GetFunction(ToLower(first.Text)), ")");
    }
    else if (first.IsName())
    {
      primary = Scope.Get(*Next++);
      Nodes.Spend(std::ssize(primary.Components));
    }
    else
    {
      Reject("a number, a name or a bracket");
    }
    return primary;
  }

  /// The arguments after the opening bracket.
  Value ParseCall(const Token& where, const Function& function, std::string_view closing)
  {
    Arguments arguments;
    do
    {
      arguments.push_back(ParseExpression(Choice));
    } while (Accept(","));
    if (!Accept(closing))
    {
      Reject("an operator, a comma or " + Quote(closing));
    }
    Blamed = &where;
    return function.Call(Nodes, arguments);
  }

  /// `.name`, `[index]` or `[row, column]`.
  Node ParseSelection(const Named& operand)
  {
    const Value& value = operand.Components;
    if (Accept("."))
    {
      if (!Next->IsName())
      {
        Reject("the name of a component");
      }
      Blamed = Next;
      return SelectByName(value, operand.Field, Next++->Text);
    }
    ++Next;
    const bool hasRow = IsTensor(value) && Next->Is == Token::Number && Next[1].IsSymbol(",");
    const std::size_t index = ParseIndex(hasRow ? 3 : value.size());
    const Node component = hasRow && Accept(",") ? GetEntry(value, index, ParseIndex(3)) : value[index];
    if (!Accept("]"))
    {
      Reject("\"]\"");
    }
    return component;
  }

  std::size_t ParseIndex(std::size_t count)
  {
    if (Next->Is != Token::Number || Next->Amount != Floor(Next->Amount) ||
        Next->Amount >= static_cast<Float64>(count))
    {
      Reject("an index from 0 to " + std::to_string(count - 1));
    }
    return static_cast<std::size_t>(Next++->Amount);
  }

  const Token* Next;
  const Token* Blamed;
  Names& Scope;
  Graph& Nodes;
  /// That of the whole expression is 0.
  int Depth = -1;
};

} // namespace

Program Parse(std::string_view expression, const std::vector<Token>& tokens, Names& names, Graph& graph)
{
  Parser parser(tokens, names, graph);
  try
  {
    return parser.ParseAll();
  }
  catch (const Mistake& mistake)
  {
    PointAt(expression, parser.GetBlamed().Written, mistake.Reason);
  }
}

} // namespace vtkmlike::filter::internal::calculator
