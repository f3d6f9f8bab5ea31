add_test(NAME Godot.crowds
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/../run.py
    ${TACTUS_GODOT} ${PROJECT_BINARY_DIR} suite crowds)
set(tests Godot.crowds)
foreach(test forward_plus mobile gl_compatibility editor)
  add_test(NAME Godot.crowd_${test}
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/run_on_screen.py
      ${TACTUS_GODOT} ${PROJECT_BINARY_DIR} ${test})
  list(APPEND tests Godot.crowd_${test})
endforeach()
set_tests_properties(${tests} PROPERTIES SKIP_RETURN_CODE 77
  ENVIRONMENT PYTHONPATH=${PROJECT_SOURCE_DIR}/godot/tools:${PROJECT_SOURCE_DIR}/godot/tests)
