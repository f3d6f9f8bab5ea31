tactus_sources(sources .)
add_executable(tactus-c-tests ${sources} ../support/files.cpp ../support/puppet.cpp ../support/test_scene.cpp)
target_link_libraries(tactus-c-tests PRIVATE
  tactus_c_bake tactus_glb_writer tactus_scenario_support GTest::gtest_main)
target_compile_definitions(tactus-c-tests PRIVATE TESTS_FOLDER="${PROJECT_SOURCE_DIR}/tests")
target_compile_options(tactus-c-tests PRIVATE -O0)
gtest_discover_tests(tactus-c-tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)

if(is_plain_linux)
  tactus_python_test(CInterface.Binary binary_test.py $<TARGET_FILE:tactus_c> $<TARGET_FILE:tactus_c_bake>)
  tactus_python_test(CInterface.IsComplete complete_test.py)
else()
  tactus_skip_tests("it needs Linux, and no sanitizer" CInterface.Binary CInterface.IsComplete)
endif()
