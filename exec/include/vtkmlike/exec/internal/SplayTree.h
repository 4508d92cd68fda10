#pragma once

#include <vtkmlike/Types.h>
#include <vtkmlike/internal/Attributes.h>

namespace vtkmlike::exec::internal
{

inline constexpr UInt32 NoItem = ~UInt32{ 0 };

struct TreeLinks
{
  UInt32 Parent;
  UInt32 Children[2];
};

/// Keeps some of an array's items in order, through their member `Tree`, with no recursion and no memory of
/// its own. Any m operations on n items take O(m log n) steps.
template <typename Item>
class SplayTree
{
public:
  VTKMLIKE_EXEC explicit SplayTree(Item* items)
    : Items(items)
  {
  }

  /// Puts `item` after those for which `isBefore(other)` holds, and returns the last of them, or NoItem.
  template <typename IsBefore>
  VTKMLIKE_EXEC UInt32 Insert(UInt32 item, const IsBefore& isBefore)
  {
    UInt32 previous = NoItem;
    UInt32 parent = NoItem;
    bool side = false;
    for (UInt32 other = Root; other != NoItem; other = At(other).Children[side])
    {
      parent = other;
      side = isBefore(other);
      previous = side ? other : previous;
    }
    At(item) = { NoItem, { NoItem, NoItem } };
    Attach(parent, side, item);
    Splay(item);
    return previous;
  }

  VTKMLIKE_EXEC void Remove(UInt32 item)
  {
    Splay(item);
    const UInt32 left = At(item).Children[0];
    const UInt32 right = At(item).Children[1];
    Attach(NoItem, false, left != NoItem ? left : right);
    if (left != NoItem)
    {
      UInt32 last = left;
      while (At(last).Children[1] != NoItem)
      {
        last = At(last).Children[1];
      }
      Splay(last);
      Attach(last, true, right);
    }
  }

private:
  VTKMLIKE_EXEC TreeLinks& At(UInt32 item) const { return Items[item].Tree; }

  VTKMLIKE_EXEC bool SideOf(UInt32 item) const
  {
    return At(item).Parent != NoItem && At(At(item).Parent).Children[1] == item;
  }

  VTKMLIKE_EXEC void Attach(UInt32 parent, bool side, UInt32 child)
  {
    (parent == NoItem ? Root : At(parent).Children[side]) = child;
    if (child != NoItem)
    {
      At(child).Parent = parent;
    }
  }

  /// Lifts the item above its parent.
  VTKMLIKE_EXEC void Rotate(UInt32 item)
  {
    const UInt32 parent = At(item).Parent;
    const bool side = SideOf(item);
    Attach(At(parent).Parent, SideOf(parent), item);
    Attach(parent, side, At(item).Children[!side]);
    Attach(item, !side, parent);
  }

  /// Makes the item the root.
  VTKMLIKE_EXEC __attribute__((noinline)) void Splay(UInt32 item)
  {
    while (item != Root)
    {
      const UInt32 parent = At(item).Parent;
      if (parent != Root)
      {
        Rotate(SideOf(item) == SideOf(parent) ? parent : item);
      }
      Rotate(item);
    }
  }

  Item* Items;
  UInt32 Root = NoItem;
};

} // namespace vtkmlike::exec::internal
