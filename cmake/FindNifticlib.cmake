# Defines Nifticlib::Nifti2. The CMake files in Debian's package name libraries and programs that are not there.
find_path(Nifticlib_INCLUDE_DIR nifti2_io.h PATH_SUFFIXES nifti)
find_library(Nifticlib_LIBRARY nifti2)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Nifticlib REQUIRED_VARS Nifticlib_LIBRARY Nifticlib_INCLUDE_DIR)
if(Nifticlib_FOUND AND NOT TARGET Nifticlib::Nifti2)
  add_library(Nifticlib::Nifti2 UNKNOWN IMPORTED)
  set_target_properties(Nifticlib::Nifti2 PROPERTIES
    IMPORTED_LOCATION "${Nifticlib_LIBRARY}" INTERFACE_INCLUDE_DIRECTORIES "${Nifticlib_INCLUDE_DIR}")
endif()
