#pragma once

#include "Limits.h"
#include "stream/InputFile.h"

namespace vtkmlike::io::internal
{

/// One XML element. Its attributes and children are looked up in any letter case.
struct Element
{
  std::string Name;
  Id Offset = 0;
  std::vector<std::pair<std::string, std::string>> Attributes{};
  std::vector<Element> Children{};
  /// Where its own text is in the file. That can be gigabytes, so it is left there.
  std::vector<Span> Text{};

  std::optional<std::string_view> Attribute(std::string_view name) const;

  /// The children that have one of the names which | separates.
  std::vector<const Element*> FindAll(std::string_view names) const;
};

/// The elements of a VTK XML file, up to its appended data, which need not be XML.
class Document
{
public:
  enum class Depth
  {
    All,
    /// The root's attributes, at a cost that does not grow with the file.
    Root
  };

  Document(InputFile& file, Id start, Depth depth = Depth::All);

  InputFile& GetFile() const { return File; }
  const Element& GetRoot() const { return Top.Children.front(); }

  /// The AppendedData element, or null. Its one span runs from its start tag to the end of the file.
  const Element* GetAppended() const { return Appended; }

  [[noreturn]] void Fail(const Element& element, Phrases cause) const;

  /// The Get functions throw ErrorIO if the child or attribute is missing and has no fallback, is there
  /// twice, or is malformed.
  const Element& GetChild(const Element& parent, std::string_view name) const;
  std::string_view GetText(const Element& element, std::string_view attribute) const;
  Id GetInteger(const Element& element,
                std::string_view attribute,
                std::optional<Id> fallback = {},
                Id least = 0,
                Id most = limits::Count) const;

  /// Leaves `to` alone if the attribute is missing. The last `optional` numbers may be left out together.
  /// `T` is Id or Float64.
  template <typename T>
  void GetNumbers(const Element& element,
                  std::string_view attribute,
                  std::size_t count,
                  T* to,
                  std::size_t optional = 0) const;

private:
  InputFile& File;
  Element Top;
  const Element* Appended = nullptr;
};

/// Text as the value of an attribute, in its quotes. Throws ErrorIO, about `path`, if XML cannot hold it.
std::string QuoteXml(std::string_view text, const std::string& path);

} // namespace vtkmlike::io::internal
