find_package(Freetype REQUIRED)
find_file(VTKMLIKE_FONT DejaVuSans.ttf DOC "The TrueType or OpenType font that is built into the library for labels"
  PATHS ${CMAKE_PREFIX_PATH} ${CMAKE_SYSTEM_PREFIX_PATH}
  PATH_SUFFIXES share/fonts/truetype/dejavu share/fonts/dejavu share/fonts/dejavu-sans-fonts share/fonts/TTF
    share/fonts/truetype fonts)
if(NOT EXISTS "${VTKMLIKE_FONT}")
  message(FATAL_ERROR "Labels need the font DejaVuSans.ttf, which Debian has in fonts-dejavu-core. Install it, or name a "
                      "font's file with -DVTKMLIKE_FONT.")
endif()

_vtkmlike_library(rendering USES vtkmlike::filter vtkmlike::io KERNELS
  src/color/Tones.cpp
  src/draw/Draw.cpp
  src/draw/Finish.cpp
  src/draw/March.cpp
  src/draw/Occlusion.cpp
  src/draw/Rasterize.cpp
  src/draw/Voxels.cpp
  src/scene/Glyphs.cpp
  src/scene/Grid.cpp
  src/scene/Normals.cpp
  src/scene/Rim.cpp
  src/scene/Seams.cpp
  src/scene/Shape.cpp
  src/scene/Survey.cpp
  src/FieldToColors.cpp
  SOURCES
  src/Actor.cpp
  src/Camera.cpp
  src/Canvas.cpp
  src/Image.cpp
  src/View.cpp
  src/color/ColorTable.cpp
  src/color/Palette.cpp
  src/color/Presets.cpp
  src/color/Spaces.cpp
  src/draw/Projection.cpp
  src/label/Axes.cpp
  src/label/Font.cpp
  src/label/Legend.cpp
  src/label/Overlay.cpp
  src/label/Ticks.cpp
  src/picture/Framing.cpp
  src/picture/Render.cpp
  src/picture/Scheme.cpp
  src/picture/Sketch.cpp
  src/scene/Model.cpp)
target_link_libraries(vtkmlike_rendering PRIVATE Freetype::Freetype)
set_source_files_properties(src/label/Font.cpp PROPERTIES
  COMPILE_DEFINITIONS "VTKMLIKE_FONT=\"${VTKMLIKE_FONT}\"" OBJECT_DEPENDS "${VTKMLIKE_FONT}")

# As for the filters: a root needs no branch for errno, and packing a point's numbers into vectors only stalls.
foreach(flag -fno-math-errno -fno-trapping-math -fno-tree-slp-vectorize)
  target_compile_options(vtkmlike_rendering PRIVATE
    "$<$<COMPILE_LANGUAGE:CXX>:${flag}>" "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=${flag}>")
endforeach()

# A batch of steps through a volume does gain from vectors, which GCC uses only for loops that it has not unrolled.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  set(flags -ftree-slp-vectorize --param=max-completely-peel-times=4)
  list(TRANSFORM flags PREPEND "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=>")
  set_source_files_properties(src/draw/March.cpp PROPERTIES COMPILE_OPTIONS "${flags}")
endif()

# Most of each file's compile time is the data model's headers.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set_target_properties(vtkmlike_rendering PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 7)
endif()
