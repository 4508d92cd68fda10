#include <vtkmlike/io/CsvWriter.h>

#include "stream/OutputFile.h"

#include <vtkmlike/io/internal/Conventions.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>

namespace vtkmlike::io
{
namespace
{

/// One component of a stored array.
struct CsvColumn
{
  internal::Array Values;
  const char* First = nullptr;
  Id Stride = 0;
  bool IsMask = false;

  template <typename T>
  T Get(Id row) const
  {
    T value;
    std::memcpy(&value, First + row * Stride, sizeof(value));
    return value;
  }

  /// Whether there is nothing to write.
  bool IsBlank(Id row, bool isMasked) const
  {
    switch (internal::TypeOf(Values))
    {
      case internal::ScalarType::Float32:
        return std::isnan(Get<Float32>(row));
      case internal::ScalarType::Float64:
        return std::isnan(Get<Float64>(row));
      default:
        return isMasked && !IsMask;
    }
  }
};

std::string NameCsvColumn(const cont::Field& field, IdComponent component)
{
  if (field.GetData().GetNumberOfComponentsFlat() == 1)
  {
    return field.GetName();
  }
  const auto at = static_cast<std::size_t>(component);
  const std::vector<std::string>& names = field.GetComponentNames();
  return field.GetName() + (field.GetName().empty() ? "" : ":") +
    (at < names.size() && !names[at].empty() ? names[at] : std::to_string(component));
}

/// A spreadsheet also splits at semicolons and tabs in some languages, and then ignores quotes that do not
/// start a cell. So what follows those is guarded as the start is.
std::string ToCsvText(const std::string& name)
{
  std::string text;
  bool mayStartCell = true;
  for (const char letter : name)
  {
    const bool isPadding = letter == ' ' || letter == '"' || static_cast<unsigned char>(letter) < ' ';
    const bool startsNumber = text.empty() && (letter == '.' || (letter >= '0' && letter <= '9'));
    if (mayStartCell && (startsNumber || std::string_view("=+-@").find(letter) != std::string_view::npos))
    {
      text += '\'';
    }
    text.append(letter == '"' ? 2 : 1, letter);
    mayStartCell =
      std::string_view(";\t\r\n").find(letter) != std::string_view::npos || (mayStartCell && isPadding);
  }
  return text.empty() || text.find_first_of(",;\"\t\r\n ") != std::string::npos ? '"' + text + '"' : text;
}

} // namespace

struct CsvWriter::State
{
  std::string Path;
  std::function<void(const std::string&)> OnWarning;
  internal::OutputFile File{ Path };
  std::optional<std::vector<std::string>> Names{};
};

CsvWriter::CsvWriter(const std::string& path, std::function<void(const std::string&)> onWarning)
  : Open(new State{ path, std::move(onWarning) })
{
}

CsvWriter::~CsvWriter() = default;

void CsvWriter::Add(const std::vector<cont::Field>& fields, Id mask)
{
  using namespace internal;
  const Id rows = fields.empty() ? 0 : fields[0].GetNumberOfValues();
  std::vector<std::string> names;
  std::map<std::string, CsvColumn> columns;
  cont::ArrayHandle<Float64> present;
  for (const cont::Field& field : fields)
  {
    if (field.GetNumberOfValues() != rows)
    {
      throw ErrorIO(Open->Path + ": the column \"" + field.GetName() + "\" has " +
                    std::to_string(field.GetNumberOfValues()) + " values, but the first has " +
                    std::to_string(rows) + ".");
    }
    const Array values = Store(field.GetData(), TypeOf(field.GetData()));
    const bool isMask = &field - fields.data() == mask;
    if (isMask)
    {
      Store(values, ScalarType::Float64).AsArrayHandle(present);
    }
    for (IdComponent component = 0; component < values.GetNumberOfComponentsFlat(); ++component)
    {
      const std::string wish = NameCsvColumn(field, component);
      std::string name = wish;
      for (Id number = 2; columns.contains(name); ++number)
      {
        name = wish + "_" + std::to_string(number);
      }
      const Id offset = rows > 0 ? component * SizeOf(TypeOf(values)) : 0;
      columns[name] = { values, BytesOf(values).data() + offset, ValueBytesOf(values), isMask };
      names.push_back(name);
    }
  }

  OutputFile& file = Open->File;
  if (!Open->Names)
  {
    Open->Names = names;
    for (const std::string& name : names)
    {
      file.Write(ToCsvText(name) + (&name == &names.back() ? "\n" : ","));
    }
  }
  std::vector<CsvColumn> ordered;
  for (const std::string& name : *Open->Names)
  {
    const auto found = columns.extract(name);
    ordered.push_back(found ? found.mapped() : CsvColumn());
  }
  for (const auto& [name, column] : columns)
  {
    Warn(Open->OnWarning,
         Open->Path + ": \"" + name + "\" is left out, since the first rows have no such column.");
  }

  const Float64* const shown = DataOf(present);
  for (Id row = 0; row < rows; ++row)
  {
    const bool isMasked = present.GetNumberOfValues() > 0 && shown[row] == 0;
    for (const CsvColumn& column : ordered)
    {
      if (column.First != nullptr && !column.IsBlank(row, isMasked))
      {
        file.PrintNumber(TypeOf(column.Values), column.First + row * column.Stride);
      }
      file.Write(&column == &ordered.back() ? "\n" : ",");
    }
  }
}

void CsvWriter::Commit()
{
  Open->File.Commit();
}

} // namespace vtkmlike::io
