find_package(CLI11 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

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
  tactus_apps_common CLI11::CLI11 nlohmann_json::nlohmann_json tactus_deps::enet)
# Its own code only reads arguments and prints, and its libraries are slow to optimise.
tactus_optimize(tactus_cli $<IF:$<CONFIG:Release>,1,0>)
tactus_warnings(tactus_cli)

# Only the sample and the tests need tinygltf. It is linked first, since Draco exports another version.
add_library(tactus_glb_writer STATIC sample/glb_writer.cpp)
target_link_libraries(tactus_glb_writer PRIVATE tactus_deps::tinygltf tactus_deps::stb PUBLIC tactus_apps_common)
# The tests take its headers alone, so that it is compiled at most once.
target_include_directories(tactus_glb_writer
  SYSTEM INTERFACE $<TARGET_PROPERTY:tactus_deps::tinygltf,INTERFACE_INCLUDE_DIRECTORIES>)
tactus_warnings(tactus_glb_writer)

add_executable(tactus_sample sample/main.cpp)
set_target_properties(tactus_sample PROPERTIES OUTPUT_NAME tactus-sample)
target_link_libraries(tactus_sample PRIVATE tactus_glb_writer)
tactus_warnings(tactus_sample)
