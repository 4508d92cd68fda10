#pragma once

#include <vtkmlike/internal/Attributes.h>
#include <vtkmlike/internal/Scalars.h>

#include <vector>

namespace vtkmlike::cont
{
namespace internal
{
class Block;
class TokenAccess;
} // namespace internal

/// Keeps the memory behind portals alive, even if their arrays are resized or destroyed. Pass one to
/// ArrayHandle::PrepareForInput and its like, and keep it while the portals are in use. It locks nothing. It
/// may end as soon as the call that launches the work returns, even if a GPU is still running that work.
class VTKMLIKE_EXPORT Token
{
public:
  // Not "= default", which would let `Token{}` zero the whole inline list.
  Token() {} // NOLINT(modernize-use-equals-default)
  Token(Token&& other) noexcept;
  Token(const Token&) = delete;
  Token& operator=(const Token&) = delete;
  Token& operator=(Token&&) = delete;
  ~Token() { DetachFromAll(); }

  /// Releases all the memory that the token holds. The token can then be used again.
  void DetachFromAll() noexcept;

private:
  friend class internal::TokenAccess;

  struct Hold
  {
    internal::Block* Memory;
    bool IsWritten;
    /// Prepared as an output, and holds nothing meaningful until a launch has run.
    bool IsBlank;
  };

  static constexpr int InlineCapacity = 12;

  Hold Inline[InlineCapacity];
  int InlineCount = 0;
  std::vector<Hold> Overflow;
  /// The worklet that checked portals blame.
  const char* TaskName = "A functor";
};

} // namespace vtkmlike::cont
