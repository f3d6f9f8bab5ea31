option(TACTUS_FUZZ "Build tactus-fuzz, and fit the libraries to it" OFF)

set(cli ${PROJECT_SOURCE_DIR}/apps/cli)
add_library(tactus_fuzz_scripts OBJECT
  ${cli}/assignments.cpp ${cli}/clip_names.cpp ${cli}/play/play_script.cpp ${cli}/play/script_words.cpp)
target_include_directories(tactus_fuzz_scripts PUBLIC ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(tactus_fuzz_scripts PUBLIC tactus_offline)

tactus_sources(sources .)
list(REMOVE_ITEM sources fuzzer_main.cpp mutator.cpp replay_main.cpp)
add_library(tactus_fuzz_targets STATIC ../support/files.cpp ${sources})
target_link_libraries(tactus_fuzz_targets
  PUBLIC tactus_fuzz_scripts tactus_scenario_support PRIVATE tactus_deps::stb)
target_compile_definitions(tactus_fuzz_targets
  PRIVATE TESTS_FOLDER="${PROJECT_SOURCE_DIR}/tests")

add_executable(tactus-fuzz-replay replay_main.cpp)
target_link_libraries(tactus-fuzz-replay PRIVATE tactus_fuzz_targets)

foreach(target tactus_fuzz_scripts tactus_fuzz_targets tactus-fuzz-replay)
  target_compile_options(${target} PRIVATE -O0)
endforeach()
foreach(name bedrock gltf molang pack packets script state tiles)
  add_test(NAME Fuzz.${name} COMMAND tactus-fuzz-replay ${name})
  set_tests_properties(Fuzz.${name} PROPERTIES TIMEOUT 120)
endforeach()

if(NOT TACTUS_FUZZ)
  return()
endif()

add_executable(tactus-fuzz fuzzer_main.cpp mutator.cpp)
target_link_libraries(tactus-fuzz PRIVATE tactus_fuzz_targets nlohmann_json::nlohmann_json)
target_compile_options(tactus-fuzz PRIVATE -fno-sanitize=all)
target_link_options(tactus-fuzz PRIVATE -fsanitize=fuzzer)
foreach(target tactus_runtime tactus_baker tactus_offline tactus_offline_portable tactus_fuzz_scripts)
  target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
endforeach()

# A small file may fairly ask for seconds of work, which under the sanitizers looks like a hang.
# With lower limits, whatever is still slow or large has got past them.
function(tactus_lower_limits header)
  set(original ${PROJECT_SOURCE_DIR}/include/${header})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${original})
  file(READ ${original} text)
  while(ARGN)
    list(POP_FRONT ARGN limit bits)
    set(definition "( ${limit} = [^;]+ << )[0-9]+;")
    if(NOT text MATCHES "${definition}")
      message(FATAL_ERROR "${header} has no power of two named ${limit}")
    endif()
    string(REGEX REPLACE "${definition}" "\\1${bits};" text "${text}")
  endwhile()
  file(CONFIGURE OUTPUT lowered/${header} CONTENT "${text}" @ONLY)
endfunction()

tactus_lower_limits(tactus/math/limits.hpp
  free_samples 13 numbers_for_any_file 16 molang_steps 13 catch_up_work 12)
tactus_lower_limits(tactus/flipbook/limits.hpp pixels_per_picture 14 pixels_per_tile_set 17)
target_include_directories(tactus_runtime
  BEFORE PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}/lowered>)
