#include <vtkmlike/cont/internal/FaultInjection.h>

#include <atomic>

namespace vtkmlike::cont::internal
{
namespace
{

struct Plan
{
  std::atomic<int> Skip{ 0 };
  std::atomic<int> Count{ 0 };
};

Plan& PlanFor(Fault kind)
{
  static Plan plans[3];
  return plans[static_cast<int>(kind)];
}

} // namespace

int InjectFaults(Fault kind, int skip, int count)
{
  PlanFor(kind).Skip = skip;
  return PlanFor(kind).Count.exchange(count);
}

bool ShouldFail(Fault kind)
{
  Plan& plan = PlanFor(kind);
  return plan.Count > 0 && plan.Skip-- <= 0 && plan.Count-- > 0;
}

} // namespace vtkmlike::cont::internal
