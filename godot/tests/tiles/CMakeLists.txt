function(add_tile_test)
  string(JOIN . name Godot.tiles ${ARGN})
  add_test(NAME ${name}
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/run.py
      ${TACTUS_GODOT} ${PROJECT_BINARY_DIR} ${ARGN})
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT PYTHONPATH=${PROJECT_SOURCE_DIR}/godot/tools:${PROJECT_SOURCE_DIR}/godot/tests
    SKIP_RETURN_CODE 77)
endfunction()

add_tile_test(scripting)
add_tile_test(wall gl_compatibility)
foreach(renderer forward_plus mobile gl_compatibility)
  add_tile_test(drawing ${renderer})
endforeach()
