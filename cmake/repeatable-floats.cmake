# Makes a target round each operation on floats as IEEE 754 says, so that it bakes the same bits on
# every processor. These come after the flags of a parent project, and so override them.
function(tactus_repeatable_floats target)
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off)
  endif()
endfunction()
