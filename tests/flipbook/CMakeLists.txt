add_executable(tactus-tile-tests
  ../support/files.cpp
  baking_test.cpp
  formats_test.cpp
  luanti_test.cpp
  real_files_test.cpp
  rule_test.cpp)
target_link_libraries(tactus-tile-tests PRIVATE tactus_offline GTest::gtest_main)
target_include_directories(tactus-tile-tests PRIVATE .. ${PROJECT_SOURCE_DIR}/src)
target_compile_options(tactus-tile-tests PRIVATE -O0)
set_target_properties(tactus-tile-tests PROPERTIES UNITY_BUILD ON)
gtest_discover_tests(tactus-tile-tests DISCOVERY_MODE PRE_TEST)

add_test(NAME Tiles.CommandLine
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/cli_test.py $<TARGET_FILE:tactus_cli>)
add_test(NAME Tiles.LuantiMod
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/luanti_mod_test.py
    $<TARGET_FILE:tactus_cli>)
set_tests_properties(Tiles.LuantiMod PROPERTIES SKIP_RETURN_CODE 77)
