#pragma once

#include "Block.h"

#include <vtkmlike/cont/Token.h>

namespace vtkmlike::cont::internal
{

/// The library's side of a Token.
class TokenAccess
{
public:
  /// After this, the next Attach cannot fail.
  static void MakeRoom(Token& token)
  {
    if (token.InlineCount == Token::InlineCapacity && token.Overflow.size() == token.Overflow.capacity())
    {
      token.Overflow.reserve(2 * token.Overflow.size() + Token::InlineCapacity);
    }
  }

  static void Attach(Token& token, Block& block, bool isWritten, bool isBlank)
  {
    block.Retain();
    Token::Hold& hold = token.InlineCount < Token::InlineCapacity ? token.Inline[token.InlineCount++]
                                                                  : token.Overflow.emplace_back();
    hold = { &block, isWritten, isBlank };
  }

  template <typename Visit>
  static void ForEachHold(const Token& token, const Visit& visit)
  {
    for (int i = 0; i < token.InlineCount; ++i)
    {
      visit(token.Inline[i]);
    }
    for (const Token::Hold& hold : token.Overflow)
    {
      visit(hold);
    }
  }

  /// Marks the outputs that were prepared and never computed, so that reading them throws.
  static void Abandon(const Token& token)
  {
    ForEachHold(token,
                [](const Token::Hold& hold)
                {
                  if (hold.IsBlank)
                  {
                    hold.Memory->IsAbandoned = true;
                  }
                });
  }

  static const char*& TaskName(Token& token) { return token.TaskName; }
};

} // namespace vtkmlike::cont::internal
