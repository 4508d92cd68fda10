# What scikit-build-core builds for the target `wheel`: nothing. It installs the package of the build tree TREE.
cmake_minimum_required(VERSION 3.25...4.1)
project(prebuilt NONE)
install(SCRIPT ${TREE}/python/cmake_install.cmake COMPONENT python)
