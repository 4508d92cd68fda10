list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
find_package(EXPAT REQUIRED)
find_package(LibLZMA REQUIRED)
find_package(LZ4 REQUIRED)
find_package(Nifticlib REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)

_vtkmlike_library(io USES vtkmlike::cont SOURCES
  src/legacy/Input.cpp
  src/legacy/Reader.cpp
  src/legacy/Writer.cpp
  src/Arrays.cpp
  src/model/Cells.cpp
  src/model/FromDataSet.cpp
  src/model/Marks.cpp
  src/model/Merge.cpp
  src/model/Piece.cpp
  src/model/Roles.cpp
  src/model/ToDataSet.cpp
  src/model/CellDetails.cpp
  src/model/CellTypes.cpp
  src/model/Origins.cpp
  src/cut/CutMesh.cpp
  src/cut/Cutter.cpp
  src/cut/Facets.cpp
  src/cut/Fill.cpp
  src/cut/Front.cpp
  src/cut/Geometry.cpp
  src/cut/Layout.cpp
  src/cut/NewPoints.cpp
  src/cut/OpenFacets.cpp
  src/cut/Pattern.cpp
  src/cut/Seams.cpp
  src/stream/Cursor.cpp
  src/stream/Inflater.cpp
  src/stream/InputFile.cpp
  src/stream/OutputFile.cpp
  src/stream/Text.cpp
  src/stream/UnfinishedFile.cpp
  src/surface/Assembly.cpp
  src/surface/Faces.cpp
  src/surface/ObjReader.cpp
  src/surface/PlyHeader.cpp
  src/surface/PlyReader.cpp
  src/surface/PlyWriter.cpp
  src/surface/StlReader.cpp
  src/surface/StlWriter.cpp
  src/volume/Bov.cpp
  src/volume/Header.cpp
  src/volume/MetaImage.cpp
  src/volume/Nifti.cpp
  src/volume/Nrrd.cpp
  src/volume/Samples.cpp
  src/xml/ArrayReader.cpp
  src/xml/Codecs.cpp
  src/xml/Document.cpp
  src/xml/Payload.cpp
  src/xml/PieceReader.cpp
  src/xml/Reader.cpp
  src/xml/Writer.cpp
  src/image/Raster.cpp
  src/image/Readers.cpp
  src/image/Writers.cpp
  src/OtherFormats.cpp
  src/Read.cpp
  src/Replacing.cpp
  src/Write.cpp
  src/FileFormats.cpp
  src/collection/BlockReader.cpp
  src/collection/Indexes.cpp
  src/collection/JsonIndex.cpp
  src/collection/SeriesReader.cpp
  src/collection/SeriesWriter.cpp
  src/collection/StepNames.cpp
  src/collection/XmlIndexes.cpp
  src/CsvWriter.cpp)
target_link_libraries(vtkmlike_io PRIVATE nlohmann_json::nlohmann_json)
target_include_directories(vtkmlike_io PRIVATE src)
target_link_libraries(vtkmlike_io PRIVATE EXPAT::EXPAT LibLZMA::LibLZMA LZ4::LZ4 Nifticlib::Nifti2 PNG::PNG ZLIB::ZLIB)

# Most of each file's compile time is the data model's headers.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set_target_properties(vtkmlike_io PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 9)
endif()
