# The notices come from Debian's packages.
if(EXISTS /usr/share/doc/libhwy-dev/copyright)
  add_test(NAME Godot.package
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/package_test.py
      ${TACTUS_GODOT} ${PROJECT_BINARY_DIR})
  set_tests_properties(Godot.package PROPERTIES
    ENVIRONMENT PYTHONPATH=${PROJECT_SOURCE_DIR}/godot/tools)
endif()
