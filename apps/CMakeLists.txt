find_package(CLI11 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

add_library(tactus_apps_common STATIC common/format.cpp)
target_include_directories(tactus_apps_common PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(tactus_apps_common PUBLIC tactus_offline)
tactus_warnings(tactus_apps_common)

add_executable(tactus_cli
  cli/bake_command.cpp
  cli/info_command.cpp
  cli/main.cpp
  cli/pose_command.cpp
  cli/progress.cpp)
set_target_properties(tactus_cli PROPERTIES OUTPUT_NAME tactus)
target_compile_definitions(tactus_cli PRIVATE TACTUS_VERSION="${PROJECT_VERSION}")
target_link_libraries(tactus_cli PRIVATE
  tactus_apps_common CLI11::CLI11 nlohmann_json::nlohmann_json)
tactus_warnings(tactus_cli)
