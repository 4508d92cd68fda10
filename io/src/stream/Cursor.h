#pragma once

#include "Arrays.h"
#include "stream/InputFile.h"

namespace vtkmlike::io::internal
{

/// Reads a span of a file from front to back, as words, lines, numbers or bytes. The text that it returns
/// lasts until its next call.
class Cursor
{
public:
  Cursor(InputFile& file, const Span& span)
    : File(&file)
    , Fetched(span.Begin)
    , End(span.End)
    , Mark(span.Begin)
  {
  }

  InputFile& GetFile() const { return *File; }
  Id Tell() const { return Fetched - std::ssize(Window); }
  Id GetBytesLeft() const { return End - Tell(); }

  /// Errors then name a byte and not a line.
  void SetBinary() { IsBinary = true; }

  /// Throws ErrorIO about the latest word, line or array.
  [[noreturn]] void Fail(Phrases cause) const;

  /// The coming bytes: at least `wanted` of them, unless the span ends first. `wanted` may be as large as
  /// limits::Line.
  std::string_view Peek(Id wanted = 1) { return std::ssize(Window) < wanted ? Refill() : Window; }

  /// Skip and Read need that many bytes to be left.
  void Skip(Id bytes);
  void Read(Id bytes, char* to);

  /// Returns whether anything follows the white space.
  bool SkipSpace();

  /// The next word or line, which is empty at the end of the span. A line ends at LF, CRLF or CR, which Line
  /// consumes but does not return.
  std::string_view PeekWord();
  std::string_view Word();
  std::string_view PeekLine();
  std::string_view Line();
  /// A word, or the first of the numbers that touch in it.
  std::string_view Number();

  /// Consumes the next word if it is `keyword`, and otherwise not even white space, which may be data.
  bool Accept(std::string_view keyword);

  /// Parses up to `count` numbers, and returns how many there were.
  Id ReadNumbers(const ArrayShape& shape, Id count, char* to);

  /// Throws unless `count` numbers of the array are there, as text or as bytes.
  void ReadText(const ArrayShape& shape, Id count, char* to);
  void ReadBinary(const ArrayShape& shape, Id count, bool isBigEndian, char* to);

  /// Throws unless the array's `count` numbers can be there, when `room` is the most that can.
  void RequireRoom(const ArrayShape& shape, Id count, Id room) const;
  void RequireAll(const ArrayShape& shape, Id count, Id found) const;

private:
  std::string_view Refill();
  std::string_view PeekPart(std::string_view (*first)(std::string_view));

  template <typename T>
  Id ParseNumbers(const ArrayShape& shape, Id count, T* to);

  InputFile* File;
  std::vector<char> Buffer;
  /// The part of the buffer that is not yet consumed.
  std::string_view Window;
  /// Offsets in the file: the end of the buffer, the end of the span, and the latest word, line or array.
  Id Fetched;
  Id End;
  Id Mark;
  bool IsBinary = false;
};

/// The most numbers that this much text can hold.
inline Id RoomInText(Id bytes)
{
  return (bytes + 1) / 2;
}

} // namespace vtkmlike::io::internal
