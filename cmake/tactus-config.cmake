include(${CMAKE_CURRENT_LIST_DIR}/tactus-targets.cmake)

# The C++ headers include this one. The C interface does without it.
find_path(TACTUS_EXPECTED_INCLUDE tl/expected.hpp)
if(TACTUS_EXPECTED_INCLUDE)
  set_property(TARGET tactus::runtime
    APPEND PROPERTY INTERFACE_INCLUDE_DIRECTORIES ${TACTUS_EXPECTED_INCLUDE})
endif()
