#include "xml/Document.h"

#include "OtherFormats.h"

#include <algorithm>
#include <exception>
#include <memory>

#include <expat.h>

namespace vtkmlike::io::internal
{

namespace
{

using Parser = std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)>;

Parser NewParser()
{
  Parser parser(XML_ParserCreate(nullptr), XML_ParserFree);
  if (!parser)
  {
    throw std::bad_alloc();
  }
  return parser;
}

class TreeBuilder
{
public:
  TreeBuilder(InputFile& file, Id start, Document::Depth depth, Element& top)
    : File(file)
    , Start(start)
    , Wanted(depth)
    , Open{ &top }
  {
    XML_SetUserData(Expat.get(), this);
    XML_SetStartElementHandler(Expat.get(), Handler<&TreeBuilder::Begin>);
    XML_SetEndElementHandler(Expat.get(), Handler<&TreeBuilder::End>);
    XML_SetCharacterDataHandler(Expat.get(), Handler<&TreeBuilder::AddText>);
    XML_SetStartDoctypeDeclHandler(Expat.get(), Handler<&TreeBuilder::CheckDoctype>);
  }

  /// Returns the appended data's element, or null.
  const Element* Build()
  {
    for (Id at = Start; at < File.GetSize() && !IsDone();)
    {
      const auto bytes = static_cast<int>(std::min(File.GetSize() - at, Id{ 1 } << 18));
      void* const buffer = XML_GetBuffer(Expat.get(), bytes);
      if (buffer == nullptr)
      {
        throw std::bad_alloc();
      }
      File.Read(at, bytes, static_cast<char*>(buffer));
      at += bytes;
      const bool isWellFormed =
        XML_ParseBuffer(Expat.get(), bytes, at == File.GetSize() ? 1 : 0) == XML_STATUS_OK;
      if (Thrown)
      {
        std::rethrow_exception(Thrown);
      }
      if (!isWellFormed && !IsDone())
      {
        FailAsMalformed();
      }
      if (at - Here() > limits::XmlTagBytes)
      {
        FailHere({ "a tag or comment is longer than the limit of ", limits::XmlTagBytes, " bytes." });
      }
    }
    return Appended;
  }

private:
  /// Exceptions must not pass through Expat, which is C. It may call a handler after it has been stopped.
  template <auto Member, typename... Arguments>
  static void Handler(void* address, Arguments... arguments)
  {
    TreeBuilder& self = *static_cast<TreeBuilder*>(address);
    if (self.Thrown || self.IsDone())
    {
      return;
    }
    try
    {
      (self.*Member)(arguments...);
    }
    catch (...)
    {
      self.Thrown = std::current_exception();
    }
    if (self.Thrown || self.IsDone())
    {
      XML_StopParser(self.Expat.get(), XML_FALSE);
    }
  }

  bool IsDone() const { return Appended != nullptr || (Wanted == Document::Depth::Root && Nodes > 0); }
  Id Here() const { return Start + std::max<Id>(XML_GetCurrentByteIndex(Expat.get()), 0); }
  Span Event() const { return { Here(), Here() + XML_GetCurrentByteCount(Expat.get()) }; }

  [[noreturn]] void FailHere(Phrases cause) const { Fail(File.NameLine(Here()), cause); }

  [[noreturn]] void FailAsMalformed() const
  {
    const XML_Error error = XML_GetErrorCode(Expat.get());
    if (Open.size() > 1 && (error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN))
    {
      FailHere({ "the file ends inside the element ", Quote(Open.back()->Name), "." });
    }
    FailHere({ "this is not valid XML: ", XML_ErrorString(error), "." });
  }

  void Begin(const char* name, const char** attributes)
  {
    if (++Nodes > limits::XmlElements || std::ssize(Open) > limits::XmlDepth)
    {
      FailHere({ "the elements pass the limit of ", limits::XmlElements, " in all, or ", limits::XmlDepth,
                 " deep." });
    }
    Element& element = Open.back()->Children.emplace_back(Element{ name, Here() });
    for (; *attributes != nullptr; attributes += 2)
    {
      element.Attributes.emplace_back(attributes[0], attributes[1]);
    }
    Open.push_back(&element);
    if (Matches(name, "AppendedData"))
    {
      element.Text = { { Event().End, File.GetSize() } };
      Appended = &element;
    }
  }

  void End(const char*) { Open.pop_back(); }

  void AddText(const char* text, int length)
  {
    std::vector<Span>& spans = Open.back()->Text;
    const Span span = Event();
    const bool isBlank = IsSpace(*text) && Trim({ text, ToSize(length) }).empty();
    // Blank text that is much longer in the file is a reference such as &#10;, which then parts two spans.
    if (!spans.empty() && spans.back().End == span.Begin && !(isBlank && span.End - span.Begin > length + 1))
    {
      spans.back().End = span.End;
    }
    else if (!isBlank)
    {
      spans.push_back(span);
    }
  }

  void CheckDoctype(const char*, const char*, const char*, int hasDeclarations) const
  {
    if (hasDeclarations != 0)
    {
      FailHere({ "a DOCTYPE with declarations of its own is not supported." });
    }
  }

  InputFile& File;
  Id Start;
  Document::Depth Wanted;
  Parser Expat = NewParser();
  std::vector<Element*> Open;
  const Element* Appended = nullptr;
  std::exception_ptr Thrown;
  Id Nodes = 0;
};

} // namespace

std::optional<std::string_view> Element::Attribute(std::string_view name) const
{
  const auto found = std::find_if(Attributes.begin(), Attributes.end(),
                                  [&](const auto& attribute) { return Matches(attribute.first, name); });
  return found != Attributes.end() ? std::optional<std::string_view>(found->second) : std::nullopt;
}

std::vector<const Element*> Element::FindAll(std::string_view names) const
{
  std::vector<const Element*> found;
  for (const Element& child : Children)
  {
    if (IsAmong(child.Name, names))
    {
      found.push_back(&child);
    }
  }
  return found;
}

Document::Document(InputFile& file, Id start, Depth depth)
  : File(file)
{
  Appended = TreeBuilder(file, start, depth, Top).Build();
  if (!Matches(GetRoot().Name, "VTKFile"))
  {
    RefuseOtherFormats(file);
    Fail(GetRoot(), { "the XML begins with the element ", Quote(GetRoot().Name), ", not VTKFile." });
  }
}

void Document::Fail(const Element& element, Phrases cause) const
{
  internal::Fail(File.NameLine(element.Offset), cause);
}

const Element& Document::GetChild(const Element& parent, std::string_view name) const
{
  const std::vector<const Element*> found = parent.FindAll(name);
  if (found.size() != 1)
  {
    Fail(parent,
         { parent.Name, found.empty() ? " has no element " : " has more than one element ", name, "." });
  }
  return *found[0];
}

std::string_view Document::GetText(const Element& element, std::string_view attribute) const
{
  const auto text = element.Attribute(attribute);
  if (!text)
  {
    Fail(element, { element.Name, " has no attribute ", attribute, "." });
  }
  return Trim(*text);
}

Id Document::GetInteger(
  const Element& element, std::string_view attribute, std::optional<Id> fallback, Id least, Id most) const
{
  if (fallback && Trim(element.Attribute(attribute).value_or("")).empty())
  {
    return *fallback;
  }
  const std::string_view text = GetText(element, attribute);
  const std::optional<Id> value = Parse<Id>(text);
  if (!value || *value < least || *value > most)
  {
    Fail(element,
         { attribute, " must be a whole number from ", least, " to ", most, ", not ", Quote(text), "." });
  }
  return *value;
}

template <typename T>
void Document::GetNumbers(
  const Element& element, std::string_view attribute, std::size_t count, T* to, std::size_t optional) const
{
  const auto text = element.Attribute(attribute);
  if (text && !ParseAll(*text, count, to) && !ParseAll(*text, count - optional, to))
  {
    Fail(element, { attribute, " must be ", static_cast<Id>(count), " numbers, not ", Quote(*text), "." });
  }
}

template void Document::GetNumbers(const Element&, std::string_view, std::size_t, Id*, std::size_t) const;
template void Document::GetNumbers(
  const Element&, std::string_view, std::size_t, Float64*, std::size_t) const;

std::string QuoteXml(std::string_view text, const std::string& path)
{
  std::string quoted = "\"";
  for (const char letter : text)
  {
    const std::size_t special = std::string_view("&<>\"\t\n\r").find(letter);
    const char* const escapes[] = { "&amp;", "&lt;", "&gt;", "&quot;", "&#9;", "&#10;", "&#13;" };
    quoted += special != std::string_view::npos ? escapes[special] : std::string{ letter };
  }
  quoted += '"';
  const std::string probe = "<a b=" + quoted + "/>";
  if (std::ssize(text) > limits::Line ||
      XML_Parse(NewParser().get(), probe.data(), static_cast<int>(probe.size()), 1) != XML_STATUS_OK)
  {
    Fail(path,
         { "XML cannot hold the name ", Quote(text),
           ": it must be UTF-8, without control characters, and at most ", limits::Line, " bytes." });
  }
  return quoted;
}

} // namespace vtkmlike::io::internal
