# The C++ programs that the C# tests run. Only scripts/csharp builds them.
add_executable(tactus-scenario-packs EXCLUDE_FROM_ALL Checksums/scenario_packs.cpp)
target_link_libraries(tactus-scenario-packs PRIVATE tactus_scenario_support)

add_executable(tactus-udp-server EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/examples/cpp/udp_server.cpp)
target_link_libraries(tactus-udp-server PRIVATE tactus_runtime)

foreach(program tactus-scenario-packs tactus-udp-server)
  # They do little work of their own, and build in half the time.
  target_compile_options(${program} PRIVATE -O0)
  tactus_warnings(${program})
endforeach()
