cmake_policy(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/tactus-targets.cmake)

# One that is missing is an error only for a program that links what needs it. The C interface
# needs none.
tactus_find_dependencies(expected)
if(TARGET tactus::offline)
  tactus_find_dependencies(draco meshoptimizer pugixml spng stb)
endif()
