find_package(CLI11 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_library(TACTUS_ENET_LIBRARY enet REQUIRED)

tactus_sources(common_sources common sample)
list(REMOVE_ITEM common_sources sample/glb_writer.cpp sample/main.cpp)
add_library(tactus_apps_common STATIC ${common_sources})
target_include_directories(tactus_apps_common PUBLIC .)
target_link_libraries(tactus_apps_common PUBLIC tactus_offline)
tactus_warnings(tactus_apps_common)

tactus_sources(cli_sources cli)
add_executable(tactus_cli ${cli_sources})
set_target_properties(tactus_cli PROPERTIES OUTPUT_NAME tactus)
target_compile_definitions(tactus_cli PRIVATE TACTUS_VERSION="${PROJECT_VERSION}")
target_link_libraries(tactus_cli PRIVATE
  tactus_apps_common CLI11::CLI11 nlohmann_json::nlohmann_json ${TACTUS_ENET_LIBRARY})
# Its own code only reads arguments and prints, and its libraries are slow to optimise.
target_compile_options(tactus_cli PRIVATE $<IF:$<CONFIG:Release>,-O1,-O0>)
tactus_warnings(tactus_cli)

# Only the sample and the tests need tinygltf. It is linked first, since Draco exports another version.
find_path(TACTUS_TINYGLTF_INCLUDE tiny_gltf.h REQUIRED)
find_library(TACTUS_TINYGLTF_LIBRARY tinygltf REQUIRED)
add_library(tactus_glb_writer STATIC sample/glb_writer.cpp)
target_include_directories(tactus_glb_writer SYSTEM PRIVATE ${TACTUS_TINYGLTF_INCLUDE})
target_link_libraries(tactus_glb_writer PUBLIC ${TACTUS_TINYGLTF_LIBRARY} tactus_apps_common)
tactus_warnings(tactus_glb_writer)

add_executable(tactus_sample sample/main.cpp)
set_target_properties(tactus_sample PROPERTIES OUTPUT_NAME tactus-sample)
target_link_libraries(tactus_sample PRIVATE tactus_glb_writer)
tactus_warnings(tactus_sample)
