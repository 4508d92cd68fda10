#pragma once

namespace testing
{

/// After `skip` more calls of operator new on this thread succeed, the next `count` fail. It replaces the
/// earlier request, and returns how many of that one's failures had yet to happen.
int InjectHeapFaults(int skip, int count);

} // namespace testing
