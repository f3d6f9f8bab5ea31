if(TACTUS_STRICT AND NOT MSVC)
  add_compile_options(-Werror=unused-result)
endif()

# These need only the runtime, and run in every preset.

set(scenario_sources support/modified_game.cpp support/random_game.cpp support/random_graph.cpp support/wild_pack.cpp)
add_library(tactus_scenario_support STATIC ${scenario_sources})
target_include_directories(tactus_scenario_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(tactus_scenario_support PUBLIC tactus_runtime)

# ThreadSanitizer would take minutes over the tests that have only one thread.
if(CMAKE_CXX_FLAGS MATCHES "sanitize=thread")
  add_executable(tactus-threads-test pose/threads_test.cpp)
  target_link_libraries(tactus-threads-test PRIVATE tactus_scenario_support)
  add_test(NAME ThreadsShareAWorld
    COMMAND tactus-threads-test ${CMAKE_CURRENT_SOURCE_DIR}/determinism)
  return()
endif()

add_subdirectory(compatibility)
add_subdirectory(determinism)
add_subdirectory(portability)

add_executable(tactus-scenario determinism/scenario.cpp)
target_link_libraries(tactus-scenario PRIVATE tactus_scenario_support)
add_test(NAME SameBitsEverywhere
  COMMAND tactus-scenario ${CMAKE_CURRENT_SOURCE_DIR}/determinism)
set_tests_properties(SameBitsEverywhere PROPERTIES SKIP_RETURN_CODE 77)

add_executable(tactus-result-test result/used.cpp)
target_link_libraries(tactus-result-test PRIVATE tactus_runtime)
tactus_optimize(tactus-result-test 0)
add_test(NAME Result.WorksAsAnExpected COMMAND tactus-result-test)

set(is_plain_linux OFF)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CXX_FLAGS MATCHES "sanitize")
  set(is_plain_linux ON)
endif()

# Links the whole runtime as a plug-in would. Sanitizers bring libraries of their own.
if(is_plain_linux AND CMAKE_READELF)
  file(CONFIGURE OUTPUT empty.cpp CONTENT "")
  add_library(tactus_plug_in MODULE ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
  target_link_libraries(tactus_plug_in PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,tactus_runtime>)
  target_link_options(tactus_plug_in PRIVATE -static-libstdc++ -static-libgcc LINKER:--no-undefined)
  add_test(NAME RuntimeNeedsOnlyTheCLibrary
    COMMAND ${CMAKE_COMMAND} -DREADELF=${CMAKE_READELF} -DLIBRARY=$<TARGET_FILE:tactus_plug_in>
      -P ${CMAKE_CURRENT_SOURCE_DIR}/needs_only_libc.cmake)
else()
  tactus_skip_tests("it needs Linux, readelf and no sanitizer" RuntimeNeedsOnlyTheCLibrary)
endif()

if(WIN32)
  add_subdirectory(windows)
else()
  add_subdirectory(${PROJECT_SOURCE_DIR}/csharp/Tests csharp)
endif()

# The rest need the programs.
if(NOT TARGET tactus_cli)
  return()
endif()

find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
include(GoogleTest)

tactus_sources(sources bake bedrock blockbench crowd flipbook graph import io lifetime math modifiers mods molang net
  pack playback pose support)
set(c_sources lifetime/c_game.cpp lifetime/c_handles_test.cpp)
list(REMOVE_ITEM sources pose/threads_test.cpp ${c_sources} ${scenario_sources})
add_executable(tactus-tests ${sources})
target_link_libraries(tactus-tests PRIVATE
  tactus_glb_writer tactus_scenario_support GTest::gtest_main rapidcheck nlohmann_json::nlohmann_json)
# Their libraries come with tactus::offline, in the order that Draco needs.
foreach(name boost draco meshoptimizer)
  target_include_directories(tactus-tests
    SYSTEM PRIVATE $<TARGET_PROPERTY:tactus_deps::${name},INTERFACE_INCLUDE_DIRECTORIES>)
endforeach()
target_compile_definitions(tactus-tests PRIVATE TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
# The tests' own code takes longer to optimise than to run, except for the oracle's loops.
target_compile_options(tactus-tests PRIVATE -O0)
set_source_files_properties(support/oracle.cpp PROPERTIES COMPILE_OPTIONS "-O2;-fno-sanitize=all")
set_source_files_properties(support/accuracy.cpp PROPERTIES COMPILE_OPTIONS -O1)
set_source_files_properties(support/oracle.cpp support/accuracy.cpp
  PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
tactus_precompile(tactus-tests <cmath> <filesystem> <gtest/gtest.h>)
gtest_discover_tests(tactus-tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)

# It replaces operator new, which would hide faults from ASan in the other tests.
tactus_sources(sources memory)
add_executable(tactus-memory-tests ${sources})
target_link_libraries(tactus-memory-tests
  PRIVATE tactus_apps_common tactus_scenario_support GTest::gtest_main)
# The soak test runs a million ticks, unless it is sanitized.
target_compile_options(tactus-memory-tests PRIVATE $<IF:$<CONFIG:Release>,-O1,-O0>)
target_compile_definitions(tactus-memory-tests PRIVATE TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
gtest_discover_tests(tactus-memory-tests DISCOVERY_MODE PRE_TEST)

add_subdirectory(fuzz)

tactus_python_test(Result.CannotBeIgnored result/ignored_test.py
  ${CMAKE_CXX_COMPILER} $<TARGET_PROPERTY:tactus_deps::expected,INTERFACE_INCLUDE_DIRECTORIES>)

tactus_python_test(Lint.FindsExtensions portability/extensions_test.py)
tactus_python_test(CommandLine cli/cli_test.py ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
tactus_python_test(CommandLine.Characters cli/character_test.py ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
tactus_python_test(CommandLine.Folders cli/folder_test.py $<TARGET_FILE:tactus_cli>)
tactus_python_test(CommandLineCrowds crowd/cli_test.py ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
tactus_python_test(Tiles.CommandLine flipbook/cli_test.py $<TARGET_FILE:tactus_cli>)
tactus_python_test(Tiles.LuantiMod flipbook/luanti_mod_test.py $<TARGET_FILE:tactus_cli>)

# Sanitizers reserve terabytes of address space, so they cannot run under a cap on it.
if(is_plain_linux)
  target_sources(tactus-tests PRIVATE limits/library_limits_test.cpp)
  tactus_python_test(Limits.CommandLine limits/limits_test.py $<TARGET_FILE:tactus_cli>)
  tactus_python_test(Limits.OutOfMemory limits/memory_test.py $<TARGET_FILE:tactus_cli>)
else()
  tactus_skip_tests("it needs Linux, and no sanitizer"
    UnderAMemoryCap Limits.CommandLine Limits.OutOfMemory)
endif()

if(CMAKE_CXX_FLAGS MATCHES "sanitize")
  tactus_skip_tests("it is left to a build with no sanitizer" Manual)
else()
  tactus_python_test(Manual docs/docs_test.py ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} ${CMAKE_CXX_COMPILER})
endif()

find_program(TACTUS_NODE node)
if(TACTUS_NODE)
  add_test(NAME MolangJs
    COMMAND ${TACTUS_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/molang/molangjs_test.mjs
      $<TARGET_FILE:tactus_cli> ${PROJECT_SOURCE_DIR}/build/npm/node_modules)
  set_tests_properties(MolangJs PROPERTIES SKIP_RETURN_CODE 77)
else()
  tactus_skip_tests("node is not installed" MolangJs)
endif()

if(NOT TACTUS_GODOT)
  tactus_skip_tests("this build has no Godot" Godot)
endif()

if(TACTUS_BUILD_C_INTERFACE)
  target_sources(tactus-tests PRIVATE ${c_sources})
  target_link_libraries(tactus-tests PRIVATE tactus_c)
  add_subdirectory(capi)
else()
  tactus_skip_tests("this build has no C interface" CInterface CHandles)
endif()

foreach(way installed subdirectory fetched vcpkg conan)
  if(TACTUS_BUILD_C_INTERFACE AND NOT CMAKE_CXX_FLAGS MATCHES "sanitize")
    tactus_python_test(Package.${way} package/consumer_test.py ${PROJECT_BINARY_DIR} ${way})
  else()
    tactus_skip_tests("it needs the C interface, and no sanitizer" Package.${way})
  endif()
endforeach()

if(TACTUS_BUILD_C_INTERFACE AND is_plain_linux AND CMAKE_READELF)
  add_test(NAME CInterfaceNeedsOnlyTheCLibrary
    COMMAND ${CMAKE_COMMAND} -DREADELF=${CMAKE_READELF} -DLIBRARY=$<TARGET_FILE:tactus_c>
      -P ${CMAKE_CURRENT_SOURCE_DIR}/needs_only_libc.cmake)
else()
  tactus_skip_tests("it needs the C interface, Linux, readelf and no sanitizer"
    CInterfaceNeedsOnlyTheCLibrary)
endif()
