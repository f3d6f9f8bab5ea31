# What a test lacks the tools for must show as skipped, and neither pass nor vanish.

# tactus_skip_tests(WHY NAME...) stands in for tests that cannot run in this build.
function(tactus_skip_tests why)
  foreach(name IN LISTS ARGN)
    add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "Skipped: ${why}.")
    set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "^Skipped: ")
  endforeach()
endfunction()

# tactus_python_test(NAME SCRIPT ARGUMENT...) is skipped if the script exits with 77, or if unittest
# skips any of its cases and fails none.
function(tactus_python_test name script)
  add_test(NAME ${name}
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${ARGN})
  set_tests_properties(${name} PROPERTIES
    SKIP_RETURN_CODE 77 SKIP_REGULAR_EXPRESSION "\nOK \\(skipped=")
endfunction()
