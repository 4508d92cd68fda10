// Where a thread's launches on the host devices report errors.
#pragma once

#include "Epoch.h"
#include "Lifetime.h"

#include <vtkmlike/cont/ErrorBadValue.h>

namespace vtkmlike::cont::internal
{

/// What a portal throws on the host. A launch turns it into ErrorExecution.
class PortalError : public ErrorBadValue
{
public:
  using ErrorBadValue::ErrorBadValue;
};

/// One for each thread and depth of nesting, so that an inner launch's error is not the outer one's.
struct HostErrorChannel
{
  int Claim = 0;
  exec::internal::ErrorReport Report{};
  std::shared_ptr<Epoch> Current = std::make_shared<Epoch>();
  /// Whether a launch is running, so that this thread's new launches are nested in it.
  bool IsBusy = false;
  std::unique_ptr<HostErrorChannel> Nested;

  static HostErrorChannel& Get()
  {
    HostErrorChannel* channel = &PerThread<HostErrorChannel>::Get();
    for (; channel->IsBusy; channel = channel->Nested.get())
    {
      if (!channel->Nested)
      {
        channel->Nested = std::make_unique<HostErrorChannel>();
      }
    }
    return *channel;
  }

  /// Ends the current epoch with this error, which spoils the arrays that the launch was writing, and begins
  /// a new one.
  void Fail(std::string message)
  {
    Claim = 0;
    std::exchange(Current, std::make_shared<Epoch>())->Fail(LaunchClock::Tick(), std::move(message));
  }
};

} // namespace vtkmlike::cont::internal
