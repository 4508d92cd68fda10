#include "TokenAccess.h"

#include <algorithm>

namespace vtkmlike::cont
{

Token::Token(Token&& other) noexcept
  : InlineCount(std::exchange(other.InlineCount, 0))
  , Overflow(std::exchange(other.Overflow, {}))
  , TaskName(other.TaskName)
{
  std::copy_n(other.Inline, InlineCount, Inline);
}

void Token::DetachFromAll() noexcept
{
  internal::TokenAccess::ForEachHold(*this,
                                     [](const Hold& hold)
                                     {
                                       if (hold.IsWritten)
                                       {
                                         hold.Memory->WrittenUntil.store(internal::LaunchClock::Now(),
                                                                         std::memory_order_relaxed);
                                       }
                                       hold.Memory->Release();
                                     });
  InlineCount = 0;
  Overflow.clear();
}

} // namespace vtkmlike::cont
