#pragma once

#include <atomic>
#include <memory>
#include <utility>

namespace vtkmlike::cont::internal
{

/// A locator's search structure, which the first launch builds. Threads that come at once each build one, and
/// the first to finish is kept. There is no lock, since a fork could leave one held.
template <typename T>
class LazyStructure
{
public:
  /// Keeps what `build()` returns, unless there is a structure already for which `isCurrent(structure)`. No
  /// thread may be using the locator while a structure stops being current.
  void Update(const auto& isCurrent, const auto& build)
  {
    const T* seen = Latest;
    if (seen != nullptr && isCurrent(*seen))
    {
      return;
    }
    auto built = std::make_unique<const T>(build());
    if (Latest.compare_exchange_strong(seen, built.get()))
    {
      Replaced = std::exchange(Owner, std::move(built));
    }
  }

  /// Only after Update.
  const T& Get() const { return *Latest; }

private:
  std::atomic<const T*> Latest = nullptr;
  /// Only the thread that set `Latest` changes these. Others may still be testing the replaced structure.
  std::unique_ptr<const T> Owner;
  std::unique_ptr<const T> Replaced;
};

} // namespace vtkmlike::cont::internal
