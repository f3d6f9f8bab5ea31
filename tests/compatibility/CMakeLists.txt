add_executable(tactus-compatibility drawing.cpp main.cpp reader.cpp recorder.cpp summaries.cpp)
target_link_libraries(tactus-compatibility PRIVATE tactus_scenario_support)
target_compile_options(tactus-compatibility PRIVATE -O0)
add_test(NAME Version1StillOpens COMMAND tactus-compatibility check ${CMAKE_CURRENT_SOURCE_DIR}/v1)
