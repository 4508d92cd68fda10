#include "Mixed.h"

namespace
{

std::string Run(const vtkmlike::cont::Invoker& invoke, const vtkmlike::cont::ArrayHandle<int>& values)
{
  invoke(AddOne{}, values);
  return invoke.GetDevice().GetName();
}

const bool IsAdded = GetParts().emplace(PART_NAME, Run).second;

} // namespace
