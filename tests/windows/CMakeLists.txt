# GoogleTest is not built for Windows, so these are plain programs.

# Compiling it is the test: <windows.h> makes macros of names such as near and far.
# MinGW-w64's does not suit clang-cl's <intrin.h>.
if(NOT TACTUS_MSVC_PROCESSOR)
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/*.hpp ${PROJECT_SOURCE_DIR}/include/*.h)
  list(TRANSFORM headers REPLACE ".+" "#include \"\\0\"\n")
  string(JOIN "" includes ${headers})
  file(CONFIGURE OUTPUT after_windows.cpp CONTENT "#include <windows.h>\n${includes}")
  add_library(tactus_after_windows OBJECT ${CMAKE_CURRENT_BINARY_DIR}/after_windows.cpp)
  target_link_libraries(tactus_after_windows PRIVATE tactus_runtime)
endif()

if(TACTUS_BUILD_C_INTERFACE)
  enable_language(C)
  add_executable(duel ${PROJECT_SOURCE_DIR}/examples/c/duel.c)
  target_link_libraries(duel PRIVATE tactus_c)
  add_test(NAME Windows.c_example
    COMMAND duel ${PROJECT_SOURCE_DIR}/tests/determinism/mannequin-v1.tactus)
  set_tests_properties(Windows.c_example PROPERTIES
    PASS_REGULAR_EXPRESSION "The poses agree, and the ray hits")
else()
  tactus_skip_tests("this build has no C interface" Windows.c_example)
endif()

if(TACTUS_GODOT)
  add_executable(tactus-files-test files_test.cpp)
  target_include_directories(tactus-files-test PRIVATE ..)
  target_link_libraries(tactus-files-test PRIVATE tactus_offline_portable)
  add_test(NAME Windows.files
    COMMAND tactus-files-test ${PROJECT_SOURCE_DIR}/godot/examples/beetles/beetle)

  add_executable(tactus-load-addon load_addon.cpp)
  add_test(NAME Windows.addon_loads COMMAND tactus-load-addon $<TARGET_FILE:tactus_godot>)
else()
  tactus_skip_tests("this build has no Godot" Windows.files Windows.addon_loads)
endif()
