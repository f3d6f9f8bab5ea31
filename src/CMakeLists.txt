# The runtime's dependencies are used as headers only, so it links against nothing.
find_path(TACTUS_EXPECTED_INCLUDE tl/expected.hpp REQUIRED)
find_path(TACTUS_HIGHWAY_INCLUDE hwy/highway.h REQUIRED)
find_path(TACTUS_XXHASH_INCLUDE xxhash.h REQUIRED)

tactus_sources(runtime_sources crowd flipbook math molang net pack playback pose)
add_library(tactus_runtime STATIC ${runtime_sources})
add_library(tactus::runtime ALIAS tactus_runtime)
target_compile_features(tactus_runtime PUBLIC cxx_std_20)
if(TACTUS_PORTABLE)
  target_compile_definitions(tactus_runtime PUBLIC TACTUS_PORTABLE)
endif()
target_include_directories(tactus_runtime
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE .)
target_include_directories(tactus_runtime SYSTEM
  PUBLIC $<BUILD_INTERFACE:${TACTUS_EXPECTED_INCLUDE}>
  PRIVATE ${TACTUS_HIGHWAY_INCLUDE} ${TACTUS_XXHASH_INCLUDE})
# Setting errno would keep the square roots of LocalPose::to_real() out of SIMD.
target_compile_options(tactus_runtime PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-fno-math-errno>)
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

if(NOT TACTUS_BUILD_TOOLS AND NOT TACTUS_GODOT)
  return()
endif()

tactus_sources(offline_sources bake import io source)

# These need compiled libraries, or use files that do. Godot has its own glTF reader, picture
# decoders and mesh simplifier, so the addon does without them.
string(JOIN | needs_libraries ^bake/crowd/mesh/simplify ^import/character/ ^import/gltf/ ^import/import.cpp
  ^import/model_folder
  ^import/tiles/decode ^import/tiles/files ^import/tiles/picture_files ^import/tiles/tiled/xml_parser)
set(portable_sources ${offline_sources})
list(FILTER portable_sources EXCLUDE REGEX ${needs_libraries})
list(FILTER offline_sources INCLUDE REGEX ${needs_libraries})

# A bake spends its time in these. The importers are slow to optimise, and gain little.
tactus_sources(baker_sources bake import/godot source)
list(FILTER baker_sources EXCLUDE REGEX ${needs_libraries})
list(REMOVE_ITEM portable_sources ${baker_sources})
add_library(tactus_baker OBJECT ${baker_sources})
target_link_libraries(tactus_baker PUBLIC tactus_runtime)
set(importer_level $<$<CONFIG:Release>:-O1>)
if(CMAKE_CXX_FLAGS MATCHES "sanitize" AND NOT TACTUS_FUZZ)
  set(importer_level -O0)
endif()

# The part of tactus::offline that builds wherever the runtime does.
find_path(TACTUS_JSON_INCLUDE nlohmann/json.hpp REQUIRED)
find_path(TACTUS_BOOST_INCLUDE boost/locale/encoding_utf.hpp REQUIRED)
find_path(TACTUS_STB_INCLUDE stb/stb_image.h REQUIRED)
add_library(tactus_offline_portable OBJECT ${portable_sources})
target_link_libraries(tactus_offline_portable PUBLIC tactus_runtime)
target_sources(tactus_offline_portable INTERFACE $<TARGET_OBJECTS:tactus_baker>)
target_compile_options(tactus_offline_portable PRIVATE ${importer_level})
set(offline_targets tactus_baker tactus_offline_portable)

if(TACTUS_BUILD_TOOLS)
  find_library(TACTUS_MESHOPTIMIZER_LIBRARY meshoptimizer REQUIRED)
  find_path(TACTUS_DRACO_INCLUDE draco/draco_features.h REQUIRED)
  find_library(TACTUS_DRACO_LIBRARY draco REQUIRED)
  find_library(TACTUS_PUGIXML_LIBRARY pugixml REQUIRED)
  find_library(TACTUS_SPNG_LIBRARY spng REQUIRED)
  find_library(TACTUS_STB_LIBRARY stb REQUIRED)

  add_library(tactus_offline STATIC ${offline_sources}
    $<TARGET_OBJECTS:tactus_baker> $<TARGET_OBJECTS:tactus_offline_portable>)
  add_library(tactus::offline ALIAS tactus_offline)
  target_compile_options(tactus_offline PRIVATE ${importer_level})
  target_include_directories(tactus_offline SYSTEM PRIVATE ${TACTUS_DRACO_INCLUDE})
  # Draco's library exports its own copies of stb and tinygltf, so it must be linked after those.
  target_link_libraries(tactus_offline
    PUBLIC tactus_runtime
    PRIVATE ${TACTUS_MESHOPTIMIZER_LIBRARY} ${TACTUS_PUGIXML_LIBRARY} ${TACTUS_SPNG_LIBRARY}
      ${TACTUS_STB_LIBRARY} ${TACTUS_DRACO_LIBRARY})
  list(APPEND offline_targets tactus_offline)
endif()

foreach(target IN LISTS offline_targets)
  target_include_directories(${target} PRIVATE .)
  target_include_directories(${target} SYSTEM
    PRIVATE ${TACTUS_JSON_INCLUDE} ${TACTUS_BOOST_INCLUDE} ${TACTUS_STB_INCLUDE})
  tactus_warnings(${target})
  tactus_repeatable_floats(${target})
  tactus_precompile(${target} <cmath> <filesystem> <set> <sstream>)
endforeach()
