#pragma once

#include "Graph.h"
#include "Tokens.h"

namespace vtkmlike::filter::internal::calculator
{

using Association = cont::Field::Association;

/// What a name stands for.
struct Named
{
  Value Components;
  /// Null unless it is a field.
  const cont::Field* Field = nullptr;
};

/// Gives an expression's names their values in one data set.
class Names
{
public:
  /// `system` is the index of the coordinates. If `wanted` is Any, the first name among the tokens that only
  /// points or only cells have decides between them.
  Names(const DataSet& data, Id system, Association wanted, const std::vector<Token>& tokens, Graph& graph);

  /// Throws a Mistake if there is no such name, or its field is not where the result is.
  const Named& Get(const Token& name);

  /// Points or Cells.
  Association GetAssociation() const { return Where; }

  /// Whether floats hold all the values of points or cells that Get has given, and there are some.
  bool AreAllFloats() const { return HasFloats && !HasOthers; }

private:
  bool IsCoordinates(const std::string& name) const;
  const cont::Field* Find(const std::string& name, Association association) const;
  Named Resolve(const Token& name);
  std::optional<Value> FindBuiltIn(const std::string& name);
  const Value& GetCoordinates();
  Value ReadWhole(const cont::Field& field);
  void NoteType(const UnknownArrayHandle& array);

  const DataSet& Data;
  Id System;
  Graph& Nodes;
  Association Where;
  /// The field that decided `Where`, if one did.
  std::optional<std::string> Decider;
  std::map<std::pair<std::string, Association>, const cont::Field*> Fields;
  std::map<std::pair<std::string, Token::Kind>, Named> Resolved;
  Value Coordinates;
  bool HasFloats = false;
  bool HasOthers = false;
};

} // namespace vtkmlike::filter::internal::calculator
