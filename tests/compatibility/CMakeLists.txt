tactus_sources(sources .)
add_executable(tactus-compatibility ${sources})
target_include_directories(tactus-compatibility PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(tactus-compatibility PRIVATE tactus_scenario_support)
tactus_optimize(tactus-compatibility 0)
add_test(NAME Version1StillOpens COMMAND tactus-compatibility check-v1 ${CMAKE_CURRENT_SOURCE_DIR}/v1)
add_test(NAME Version2PacksStillOpen
  COMMAND tactus-compatibility check-packs ${CMAKE_CURRENT_SOURCE_DIR}/v2)
add_test(NAME Version3StatesStillOpen
  COMMAND tactus-compatibility check ${CMAKE_CURRENT_SOURCE_DIR}/v3)
add_test(NAME StoredGraphsStillOpen
  COMMAND tactus-compatibility check-graphs ${CMAKE_CURRENT_SOURCE_DIR}/graphs)
add_test(NAME StoredModifiersStillOpen
  COMMAND tactus-compatibility check-modifiers ${CMAKE_CURRENT_SOURCE_DIR}/modifiers)
