# The inputs are tiny, so all the time goes into compiling.
set(CMAKE_CXX_FLAGS_RELEASE -O0)
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

set(sources Cases.cpp CasesCuts.cpp CasesFields.cpp CasesFlow.cpp CasesMeasures.cpp CasesMeshes.cpp CasesSources.cpp
  Inputs.cpp Main.cpp Print.cpp)
add_executable(differential_vtkmlike ${sources})
target_link_libraries(differential_vtkmlike PRIVATE vtkmlike::vtkmlike)
_vtkmlike_warnings(differential_vtkmlike)

if(VTKMLIKE_VISKORES_HOST)
  _vtkmlike_add_renamed(differential_viskores ${VTKMLIKE_VISKORES_HOST} cpp ${sources} Cases.h Table.h)
  set_target_properties(differential_viskores PROPERTIES EXCLUDE_FROM_ALL ON)
  add_custom_target(differential USES_TERMINAL VERBATIM
    COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/compare.py $<TARGET_FILE:differential_vtkmlike>
      $<TARGET_FILE:differential_viskores>)
endif()
