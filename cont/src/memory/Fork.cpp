#include "Fork.h"

namespace vtkmlike::cont::internal
{

const int ProcessGeneration::Registration = pthread_atfork(nullptr, nullptr, [] { ++Value; });

} // namespace vtkmlike::cont::internal
