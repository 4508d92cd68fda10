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

/// Keeps the memory behind the portals prepared with it alive, even if their arrays are resized or destroyed.
/// It locks nothing. It may end as soon as the launch call returns, though a GPU is still at work.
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

  /// Lets go of everything. The token can be used again.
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
