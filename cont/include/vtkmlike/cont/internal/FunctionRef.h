#pragma once

#include <type_traits>

namespace vtkmlike::cont::internal
{

/// A reference to a callable that takes `Parameters`, through which the compiled library calls templates.
template <typename... Parameters>
class FunctionRef
{
public:
  template <typename Function>
    requires(!std::is_same_v<Function, FunctionRef>)
  FunctionRef(const Function& function)
    : Target(&function)
    , Thunk([](const void* target, Parameters... arguments)
            { (*static_cast<const Function*>(target))(arguments...); })
  {
  }

  void operator()(Parameters... arguments) const { Thunk(Target, arguments...); }

private:
  const void* Target;
  void (*Thunk)(const void*, Parameters...);
};

} // namespace vtkmlike::cont::internal
