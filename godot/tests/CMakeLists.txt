add_test(NAME Godot.transcript
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/transcript_test.py)

function(add_engine_test name)
  add_test(NAME Godot.${name}
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/run.py
      ${TACTUS_GODOT} ${PROJECT_BINARY_DIR} ${ARGN} --template=${TACTUS_GODOT_TEMPLATE})
  set_tests_properties(Godot.${name} PROPERTIES
    ENVIRONMENT PYTHONPATH=${PROJECT_SOURCE_DIR}/godot/tools SKIP_RETURN_CODE 77)
endfunction()

add_subdirectory(crowd)
add_subdirectory(package)
foreach(test editor example export manual models network quick_start showcase types)
  add_engine_test(${test} ${test})
endforeach()
# Their processes keep real time, which they cannot beside a busy test.
set_tests_properties(Godot.network Godot.showcase PROPERTIES RUN_SERIAL ON)
foreach(suite adapters audio bad_input baking layers model_nodes oracle rollback root_motion
    same_bake sequencing sprites sync values version_1)
  add_engine_test(${suite} suite ${suite})
endforeach()
add_subdirectory(tiles)
