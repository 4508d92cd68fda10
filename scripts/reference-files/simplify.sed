# Rewrites what Doxygen would misread in a header, and keeps the numbers of its lines.

# Users never spell the inline namespace that separates the builds for different devices.
s/^inline namespace VTKMLIKE_BUILD/extern "C++"/

# The reference also shows what only nvcc sees.
s/^#ifdef __CUDACC__$/#if 1/
