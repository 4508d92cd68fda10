#pragma once

#include <vtkmlike/Types.h>
#include <vtkmlike/internal/Attributes.h>

#include <algorithm>
#include <span>
#include <vector>

namespace vtkmlike::rendering::internal
{

/// The ranks that draw one picture together. This base class stands for one process alone, and mpi/ overrides
/// it. All its functions are collective.
class VTKMLIKE_EXPORT Peers
{
public:
  Id Rank = 0;
  Id Ranks = 1;

  virtual ~Peers() = default;

  /// Waits for the other ranks, and throws if one has failed.
  virtual void Meet() {}
  /// Replaces each number by the least that any rank has in its place.
  virtual void KeepLeast(std::span<UInt64> /*numbers*/) {}
  /// Cuts the bytes into one equal part for each rank. Part r goes to rank r, and is replaced by its part for
  /// this one.
  virtual void Trade(std::span<std::byte> /*bytes*/) {}

  /// All ranks' values, in their order.
  template <typename T>
  std::vector<T> Gather(std::span<const T> own)
  {
    const std::vector<std::byte> bytes = GatherBytes(std::as_bytes(own));
    std::vector<T> all(bytes.size() / sizeof(T));
    std::ranges::copy(bytes, std::as_writable_bytes(std::span(all)).begin());
    return all;
  }

  /// A new summary that has included each rank's.
  template <typename Summary>
  Summary Combine(const Summary& own)
  {
    Summary all{};
    for (const Summary& part : Gather(std::span<const Summary>(&own, 1)))
    {
      all.Include(part);
    }
    return all;
  }

  /// Whether any rank gives true.
  bool IsTrueOnAny(bool own)
  {
    const UInt8 byte = own ? 1 : 0;
    return std::ranges::max(Gather(std::span<const UInt8>(&byte, 1))) != 0;
  }

protected:
  virtual std::vector<std::byte> GatherBytes(std::span<const std::byte> own)
  {
    return { own.begin(), own.end() };
  }
};

} // namespace vtkmlike::rendering::internal
