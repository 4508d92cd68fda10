#pragma once

#include <vtkmlike/cont/Field.h>

namespace vtkmlike::filter
{

/// Which of its input's fields a filter passes on.
class FieldSelection
{
public:
  /// What the names mean. None and All ignore them.
  enum class Mode
  {
    None,
    All,
    /// Those that are named.
    Select,
    /// All but those that are named.
    Exclude
  };

  /// Starts with no names, so by default it selects nothing.
  FieldSelection(Mode mode = Mode::Select)
    : Choice(mode)
  {
  }

  /// A name alone stands for the fields of every association that have it.
  FieldSelection(std::initializer_list<std::string> names, Mode mode = Mode::Select)
    : Choice(mode)
  {
    for (const std::string& name : names)
    {
      AddField(name);
    }
  }
  FieldSelection(const std::string& name,
                 cont::Field::Association association = cont::Field::Association::Any,
                 Mode mode = Mode::Select)
    : Choice(mode)
  {
    AddField(name, association);
  }

  /// Names a field, to be selected or excluded as the mode says.
  void AddField(const std::string& name, cont::Field::Association association = cont::Field::Association::Any)
  {
    Named.emplace_back(name, association);
  }

  /// Changing the mode keeps the names.
  void SetMode(Mode mode) { Choice = mode; }
  Mode GetMode() const { return Choice; }

  /// Whether the mode and the names select the field.
  bool IsFieldSelected(const cont::Field& field) const
  {
    bool isNamed = false;
    for (const auto& [name, association] : Named)
    {
      isNamed = isNamed ||
        (name == field.GetName() &&
         (association == cont::Field::Association::Any || association == field.GetAssociation()));
    }
    return Choice == Mode::All || (Choice != Mode::None && isNamed == (Choice == Mode::Select));
  }

private:
  Mode Choice;
  std::vector<std::pair<std::string, cont::Field::Association>> Named;
};

} // namespace vtkmlike::filter
