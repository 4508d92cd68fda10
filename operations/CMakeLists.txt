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
  src/Shapes.cpp
  src/Smoothing.cpp
  src/Surfaces.cpp
  src/more/DerivedFields.cpp
  src/more/Distributions.cpp
  src/more/Geometry.cpp
  src/more/Particles.cpp
  src/more/Selections.cpp)
_vtkmlike_unity(vtkmlike_operations)
# It only chooses and sets up filters, so optimising it further would only slow the build.
target_compile_options(vtkmlike_operations PRIVATE $<$<CONFIG:Release,RelWithDebInfo>:-O1>)
