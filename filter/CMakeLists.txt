_vtkmlike_library(filter USES vtkmlike::worklet KERNELS
  src/AnyAlgorithms.cpp
  src/Cells.cpp
  src/FieldMaps.cpp
  src/FieldMeans.cpp
  src/FirstEquals.cpp
  src/Ghosts.cpp
  src/GridAxes.cpp
  src/Join.cpp
  src/Polygons.cpp
  src/clean_grid/CleanGrid.cpp
  src/clean_grid/MergePoints.cpp
  src/connected_components/CellSetConnectivity.cpp
  src/connected_components/ImageConnectivity.cpp
  src/connected_components/KeepComponents.cpp
  src/connected_components/PointJoins.cpp
  src/contour/BoxCut.cpp
  src/contour/Caps.cpp
  src/contour/Clip.cpp
  src/contour/Contour.cpp
  src/contour/ContourCells.cpp
  src/contour/Facets.cpp
  src/contour/NetPoints.cpp
  src/contour/Normals.cpp
  src/contour/Slice.cpp
  src/contour/SliceMultiple.cpp
  src/contour/SurfaceNets.cpp
  src/cut/Cut.cpp
  src/cut/Evaluate.cpp
  src/cut/Weld.cpp
  src/density_estimate/Counted.cpp
  src/density_estimate/Entropy.cpp
  src/density_estimate/Histogram.cpp
  src/density_estimate/NDHistogram.cpp
  src/density_estimate/ParticleDensity.cpp
  src/density_estimate/Statistics.cpp
  src/entity_extraction/ExternalFaces.cpp
  src/entity_extraction/ExtractStructured.cpp
  src/entity_extraction/GhostCellRemove.cpp
  src/entity_extraction/Selections.cpp
  src/entity_extraction/Threshold.cpp
  src/entity_extraction/VolumeFaces.cpp
  src/field_conversion/Averages.cpp
  src/field_transform/NewFields.cpp
  src/field_transform/Transforms.cpp
  src/field_transform/calculator/Run.cpp
  src/flow/Advection.cpp
  src/flow/InVolume.cpp
  src/flow/LagrangianStructures.cpp
  src/flow/OnSurface.cpp
  src/flow/Seeds.cpp
  src/flow/SeriesPathline.cpp
  src/flow/Tracer.cpp
  src/flow/TriangleTree.cpp
  src/geometry_refinement/Shrink.cpp
  src/geometry_refinement/Simplices.cpp
  src/geometry_refinement/SplitSharpEdges.cpp
  src/geometry_refinement/Tube.cpp
  src/geometry_refinement/VertexClustering.cpp
  src/image_processing/Convolve.cpp
  src/image_processing/GaussianSmooth.cpp
  src/image_processing/ImageDifference.cpp
  src/image_processing/ImageMedian.cpp
  src/mesh_info/CellMeasures.cpp
  src/mesh_info/GhostCellClassify.cpp
  src/mesh_info/Integrate.cpp
  src/mesh_info/MeshQuality.cpp
  src/resampling/Probe.cpp
  src/surface/Collapses.cpp
  src/surface/Decimate.cpp
  src/surface/Inflate.cpp
  src/surface/Neighbors.cpp
  src/surface/PlaceSet.cpp
  src/surface/Reshaping.cpp
  src/surface/Rings.cpp
  src/surface/Smooth.cpp
  src/surface/Stitch.cpp
  src/vector_analysis/Gradient.cpp
  src/vector_analysis/Products.cpp
  src/vector_analysis/SurfaceNormals.cpp
  src/vector_analysis/Vectors.cpp
  src/vector_analysis/Winding.cpp
  src/volume/ClipVolume.cpp
  src/volume/ContourVolume.cpp
  src/volume/Net.cpp
  src/volume/PointBits.cpp
  src/volume/ThresholdVolume.cpp
  SOURCES
  src/cut/Cases.cpp
  src/density_estimate/OtsuValue.cpp
  src/geometry_refinement/ConvertToPointCloud.cpp
  src/flow/Crossing.cpp
  src/flow/Legs.cpp
  src/mesh_info/Integrals.cpp
  src/mesh_info/WindingCheck.cpp
  src/mesh_info/FieldSummary.cpp
  src/mesh_info/MeshSummary.cpp
  src/multi_block/MergeDataSets.cpp
  src/field_transform/calculator/Calculator.cpp
  src/field_transform/calculator/Functions.cpp
  src/field_transform/calculator/Graph.cpp
  src/field_transform/calculator/HostInterpreter.cpp
  src/field_transform/calculator/Names.cpp
  src/field_transform/calculator/Parser.cpp
  src/field_transform/calculator/Tensors.cpp
  src/field_transform/calculator/Tokens.cpp
  src/BinaryFilter.cpp
  src/Filter.cpp)

function(_vtkmlike_filter_host_flag flag)
  target_compile_options(vtkmlike_filter PRIVATE
    "$<$<COMPILE_LANGUAGE:CXX>:${flag}>" "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=${flag}>")
endfunction()

# Contours and thresholds count bits, and every x86-64 processor since 2008 has the instruction.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  _vtkmlike_filter_host_flag(-mpopcnt)
endif()

# Packing two of a point's three numbers into a vector sends them through the stack, where the load then stalls.
_vtkmlike_filter_host_flag(-fno-tree-slp-vectorize)

# Nothing reads errno or traps, for which a root has a branch and a choice between reals is not vectorised.
_vtkmlike_filter_host_flag(-fno-math-errno)
_vtkmlike_filter_host_flag(-fno-trapping-math)
