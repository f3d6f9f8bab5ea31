tactus_sources(runtime_sources crowd flipbook math molang net pack playback pose)
add_library(tactus_runtime STATIC ${runtime_sources})
add_library(tactus::runtime ALIAS tactus_runtime)
target_compile_features(tactus_runtime PUBLIC cxx_std_20)
if(TACTUS_PORTABLE)
  target_compile_definitions(tactus_runtime PUBLIC TACTUS_PORTABLE)
endif()
target_include_directories(tactus_runtime
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE .)
# These are used as headers only, so it links against nothing.
target_link_libraries(tactus_runtime
  PUBLIC tactus_deps::expected
  PRIVATE $<BUILD_INTERFACE:tactus_deps::highway> $<BUILD_INTERFACE:tactus_deps::xxhash>)
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
  # Setting errno would keep the square roots of LocalPose::to_real() out of SIMD.
  target_compile_options(tactus_runtime PRIVATE -fno-math-errno)
endif()
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC bug 54412 puts AVX registers on a stack that Windows aligns to only 16 bytes.
  target_compile_options(tactus_runtime PRIVATE -Wa,-muse-unaligned-vector-move)
endif()
tactus_warnings(tactus_runtime)
tactus_precompile(tactus_runtime)
# With a precompiled <string>, GCC 12 sees an overflow in its ordinary concatenations.
set_source_files_properties(math/decimal.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
if(CMAKE_BUILD_TYPE STREQUAL "Release")
  # An edit then costs the optimising of one folder.
  tactus_unite_by_folder(tactus_runtime playback/blend playback/character playback/graph playback/library
    playback/modifiers playback/placement playback/saving pose/hit_scene pose/hit_shapes pose/modifiers)
endif()
# Highway includes the one again for each instruction set, and the two share their names.
set_source_files_properties(crowd/cull_kernel.cpp pose/kernel/scalar_kernel.cpp pose/kernel/simd_kernel.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(NOT TACTUS_BUILD_TOOLS AND NOT TACTUS_GODOT AND NOT TACTUS_BUILD_C_INTERFACE)
  return()
endif()

# The importers are slow to optimise, and gain little.
set(importer_level $<$<CONFIG:Release>:1>)
if(CMAKE_CXX_FLAGS MATCHES "sanitize" AND NOT TACTUS_FUZZ)
  set(importer_level 0)
endif()

# Definitions as JSON, which the C interface needs too.
set(json_sources import/character/definition.cpp import/character/file_reader.cpp import/json.cpp import/json_field.cpp)
add_library(tactus_json OBJECT ${json_sources})
target_link_libraries(tactus_json PUBLIC tactus_runtime PRIVATE tactus_deps::json)
target_include_directories(tactus_json PRIVATE .)
tactus_optimize(tactus_json ${importer_level})
tactus_warnings(tactus_json)
tactus_repeatable_floats(tactus_json)

if(NOT TACTUS_BUILD_TOOLS AND NOT TACTUS_GODOT)
  return()
endif()

tactus_sources(offline_sources bake import io source)
list(REMOVE_ITEM offline_sources ${json_sources})

# These need compiled libraries, or use files that do. Godot has its own glTF reader, picture
# decoders and mesh simplifier, so the addon does without them.
string(JOIN | needs_libraries ^bake/crowd/mesh/simplify ^import/character/ ^import/gltf/ ^import/import.cpp
  ^import/model_folder
  ^import/tiles/decode ^import/tiles/files ^import/tiles/picture_files ^import/tiles/tiled/xml_parser)
set(portable_sources ${offline_sources})
list(FILTER portable_sources EXCLUDE REGEX ${needs_libraries})
list(FILTER offline_sources INCLUDE REGEX ${needs_libraries})

# A bake spends its time in these.
tactus_sources(baker_sources bake import/godot source)
list(FILTER baker_sources EXCLUDE REGEX ${needs_libraries})
list(REMOVE_ITEM portable_sources ${baker_sources})
add_library(tactus_baker OBJECT ${baker_sources})
target_link_libraries(tactus_baker PUBLIC tactus_runtime)

# The part of tactus::offline that builds wherever the runtime does.
add_library(tactus_offline_portable OBJECT ${portable_sources})
target_link_libraries(tactus_offline_portable PUBLIC tactus_runtime)
target_sources(tactus_offline_portable INTERFACE $<TARGET_OBJECTS:tactus_baker> $<TARGET_OBJECTS:tactus_json>)
tactus_optimize(tactus_offline_portable ${importer_level})
set(offline_targets tactus_baker tactus_offline_portable)

if(TACTUS_BUILD_TOOLS)
  add_library(tactus_offline STATIC ${offline_sources}
    $<TARGET_OBJECTS:tactus_baker> $<TARGET_OBJECTS:tactus_offline_portable> $<TARGET_OBJECTS:tactus_json>)
  add_library(tactus::offline ALIAS tactus_offline)
  tactus_optimize(tactus_offline ${importer_level})
  # Draco's library exports its own copies of stb and tinygltf, so it must be linked after those.
  target_link_libraries(tactus_offline
    PUBLIC tactus_runtime
    PRIVATE tactus_deps::meshoptimizer tactus_deps::pugixml tactus_deps::spng tactus_deps::stb tactus_deps::draco)
  list(APPEND offline_targets tactus_offline)
endif()

foreach(target IN LISTS offline_targets)
  target_include_directories(${target} PRIVATE .)
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:tactus_deps::boost>
    $<BUILD_INTERFACE:tactus_deps::json> $<BUILD_INTERFACE:tactus_deps::stb_source>)
  # With MSVC, Boost's headers would ask the linker for libraries that are not used.
  target_compile_definitions(${target} PRIVATE BOOST_ALL_NO_LIB)
  tactus_warnings(${target})
  tactus_repeatable_floats(${target})
  tactus_precompile(${target} <cmath> <filesystem> <set> <sstream>)
endforeach()
