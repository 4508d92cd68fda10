_vtkmlike_library(operations USES vtkmlike::filter vtkmlike::rendering SOURCES
  src/Arguments.cpp
  src/Fields.cpp
  src/Operation.cpp
  src/Option.cpp
  src/Record.cpp
  src/Subject.cpp
  src/Values.cpp
  src/Work.cpp
  src/Cuts.cpp
  src/Flow.cpp
  src/Measures.cpp
  src/NewFields.cpp
  src/Pictures.cpp
  src/Shared.cpp
  src/Smoothing.cpp
  src/Surfaces.cpp
  src/DerivedFields.cpp
  src/Distributions.cpp
  src/Geometry.cpp
  src/Particles.cpp
  src/Selections.cpp)
_vtkmlike_unity(vtkmlike_operations)
# It only chooses and sets up filters, so optimising it further would only slow the build.
target_compile_options(vtkmlike_operations PRIVATE $<$<CONFIG:Release,RelWithDebInfo>:-O1>)
