#pragma once

#include <vtkmlike/Pair.h>
#include <vtkmlike/cont/Field.h>

namespace vtkmlike::filter
{

/// Which of its input's fields a filter passes on. Each field that is named has a mode of its own, and all
/// others are passed if the selection's mode is Exclude.
class FieldSelection
{
public:
  using Association = cont::Field::Association;

  /// Whether a name stands for a field to pass or for one to leave out.
  enum class Mode
  {
    /// Passes no field. It is Select with no names yet.
    None,
    /// Passes every field. It is Exclude with no names yet.
    All,
    /// Passes the fields that are named.
    Select,
    /// Passes all but the fields that are named.
    Exclude
  };

  /// A field's name and association, in braces or as a pair. Any stands for all fields of that name.
  struct Key
  {
    std::string Name;
    Association Owner;

    Key(std::string name, Association association)
      : Name(std::move(name))
      , Owner(association)
    {
    }
    Key(const std::pair<std::string, Association>& pair)
      : Key(pair.first, pair.second)
    {
    }
    Key(const Pair<std::string, Association>& pair)
      : Key(pair.first, pair.second)
    {
    }
  };

  /// Starts with no names, so by default it selects nothing.
  FieldSelection(Mode mode = Mode::Select) { SetMode(mode); }

  /// Sets the mode, and then adds the named field.
  FieldSelection(const std::string& name, Association association, Mode mode = Mode::Select)
    : FieldSelection(mode)
  {
    AddField(name, association);
  }
  FieldSelection(const std::string& name, Mode mode = Mode::Select)
    : FieldSelection(name, Association::Any, mode)
  {
  }
  FieldSelection(const char* name, Mode mode = Mode::Select)
    : FieldSelection(name, Association::Any, mode)
  {
  }
  FieldSelection(std::initializer_list<std::string> names, Mode mode = Mode::Select)
    : FieldSelection(mode)
  {
    for (const std::string& name : names)
    {
      AddField(name);
    }
  }
  /// A template, so that empty braces are a list of names.
  template <typename = void>
  FieldSelection(std::initializer_list<Key> keys, Mode mode = Mode::Select)
    : FieldSelection(mode)
  {
    for (const Key& key : keys)
    {
      AddField(key.Name, key.Owner);
    }
  }

  /// Names a field, to be selected or excluded as `mode` says, or else as the selection's mode does now.
  void AddField(const std::string& name, Association association, Mode mode)
  {
    std::erase_if(Named,
                  [&](const Entry& entry) { return entry.Of.Name == name && entry.Of.Owner == association; });
    Named.push_back({ Key(name, association), mode });
  }
  void AddField(const std::string& name, Association association = Association::Any)
  {
    AddField(name, association, Choice);
  }
  void AddField(const std::string& name, Mode mode) { AddField(name, Association::Any, mode); }
  void AddField(const cont::Field& field) { AddField(field, Choice); }
  void AddField(const cont::Field& field, Mode mode)
  {
    AddField(field.GetName(), field.GetAssociation(), mode);
  }

  /// Forgets the named fields, and keeps the mode.
  void ClearFields() { Named.clear(); }

  /// Sets the mode for the fields that are not named. None and All forget the names, and become Select and
  /// Exclude. Otherwise each name keeps its own mode.
  void SetMode(Mode mode)
  {
    if (mode == Mode::None || mode == Mode::All)
    {
      ClearFields();
    }
    Choice = mode == Mode::None || mode == Mode::Select ? Mode::Select : Mode::Exclude;
  }
  Mode GetMode() const { return Choice; }

  /// The mode that a field was added with, or None. An entry with just this association comes before one
  /// that matches through Any.
  Mode GetFieldMode(const std::string& name, Association association = Association::Any) const
  {
    Mode found = Mode::None;
    for (const auto& [key, mode] : Named)
    {
      if (key.Name == name && key.Owner == association)
      {
        return mode;
      }
      if (key.Name == name && (key.Owner == Association::Any || association == Association::Any))
      {
        found = mode;
      }
    }
    return found;
  }
  Mode GetFieldMode(const cont::Field& field) const
  {
    return GetFieldMode(field.GetName(), field.GetAssociation());
  }

  /// Whether the field is named in this selection, in either mode.
  bool HasField(const std::string& name, Association association = Association::Any) const
  {
    return GetFieldMode(name, association) != Mode::None;
  }
  bool HasField(const cont::Field& field) const { return GetFieldMode(field) != Mode::None; }

  /// Whether a filter with this selection passes the field.
  bool IsFieldSelected(const std::string& name, Association association = Association::Any) const
  {
    const Mode own = GetFieldMode(name, association);
    return own == Mode::Select || (own != Mode::Exclude && Choice == Mode::Exclude);
  }
  bool IsFieldSelected(const cont::Field& field) const
  {
    return IsFieldSelected(field.GetName(), field.GetAssociation());
  }

private:
  struct Entry
  {
    Key Of;
    Mode Choice;
  };

  Mode Choice = Mode::Select;
  std::vector<Entry> Named;
};

} // namespace vtkmlike::filter
