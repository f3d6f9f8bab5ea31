# Makes a target round each operation on floats as IEEE 754 says, so that it bakes the same bits on
# every processor. These come after the flags of a parent project, and so override them.
function(tactus_repeatable_floats target)
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # In the other order, Clang warns where a parent project has -ffast-math.
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-fast-math)
  endif()
endfunction()
