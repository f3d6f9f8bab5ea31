# The runtime's dependencies are used as headers only, so it links against nothing.
find_path(TACTUS_EXPECTED_INCLUDE tl/expected.hpp REQUIRED)
find_path(TACTUS_HIGHWAY_INCLUDE hwy/highway.h REQUIRED)
find_path(TACTUS_XXHASH_INCLUDE xxhash.h REQUIRED)

add_library(tactus_runtime STATIC
  math/decimal.cpp
  math/easing.cpp
  math/exponential.cpp
  math/hash.cpp
  math/quaternion.cpp
  math/root.cpp
  math/text.cpp
  math/trigonometry.cpp
  math/vector.cpp
  pack/bytes.cpp
  pack/clip.cpp
  pack/clip_section.cpp
  pack/container.cpp
  pack/frame_table.cpp
  pack/pack.cpp
  pack/rig.cpp
  pack/rig_section.cpp
  pack/skin_section.cpp
  pose/blender.cpp
  pose/joint_mask.cpp
  pose/local_pose.cpp
  pose/model_pose.cpp
  pose/poser.cpp
  pose/scalar_kernel.cpp
  pose/simd.cpp
  pose/simd_kernel.cpp)
add_library(tactus::runtime ALIAS tactus_runtime)
target_compile_features(tactus_runtime PUBLIC cxx_std_20)
target_include_directories(tactus_runtime PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE .)
target_include_directories(tactus_runtime SYSTEM
  PUBLIC ${TACTUS_EXPECTED_INCLUDE}
  PRIVATE ${TACTUS_HIGHWAY_INCLUDE} ${TACTUS_XXHASH_INCLUDE})
tactus_warnings(tactus_runtime)
tactus_unite_folders(tactus_runtime)
# Highway includes the one again for each instruction set, and the two share their names.
set_source_files_properties(pose/scalar_kernel.cpp pose/simd_kernel.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(NOT TACTUS_BUILD_TOOLS)
  return()
endif()

find_package(nlohmann_json 3.11 REQUIRED)
find_path(TACTUS_TINYGLTF_INCLUDE tiny_gltf.h REQUIRED)
find_library(TACTUS_TINYGLTF_LIBRARY tinygltf REQUIRED)

add_library(tactus_offline STATIC
  bake/bake.cpp
  bake/curves.cpp
  bake/effort.cpp
  bake/exact_pose.cpp
  bake/frame_times.cpp
  bake/playback_check.cpp
  bake/proportions.cpp
  bake/quantize.cpp
  bake/rig_fit.cpp
  bake/survey.cpp
  import/gltf/animations.cpp
  import/gltf/buffers.cpp
  import/gltf/container.cpp
  import/gltf/document.cpp
  import/gltf/extensions.cpp
  import/gltf/gltf.cpp
  import/gltf/meshes.cpp
  import/gltf/nodes.cpp
  import/gltf/schema.cpp
  import/gltf/screen.cpp
  import/import.cpp
  import/merge.cpp
  import/unique_names.cpp
  io/file.cpp
  source/decompose.cpp
  source/geometry.cpp
  source/validate.cpp)
add_library(tactus::offline ALIAS tactus_offline)
target_include_directories(tactus_offline PRIVATE .)
target_include_directories(tactus_offline SYSTEM PRIVATE ${TACTUS_TINYGLTF_INCLUDE})
target_link_libraries(tactus_offline
  PUBLIC tactus_runtime
  PRIVATE nlohmann_json::nlohmann_json ${TACTUS_TINYGLTF_LIBRARY})
tactus_warnings(tactus_offline)
tactus_unite_folders(tactus_offline)
