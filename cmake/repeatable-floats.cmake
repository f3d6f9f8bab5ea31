# On 32-bit x86, GCC and Clang may compute in the x87's 80 bits unless they are told otherwise.
if(CMAKE_SIZEOF_VOID_P EQUAL 4)
  include(CheckCXXSymbolExists)
  check_cxx_symbol_exists(__i386__ "" TACTUS_HAS_X87)
endif()

# Makes a target round each operation on floats as IEEE 754 says, so that it bakes the same bits on
# every processor. These come after the flags of a parent project, and so override them.
function(tactus_repeatable_floats target)
  set(options "")
  if(CMAKE_CXX_COMPILER_ID STREQUAL "MSVC")
    # Before Visual Studio 2022, /fp:precise fuses multiplications with additions.
    set(options $<IF:$<VERSION_LESS:${MSVC_VERSION},1930>,/fp:strict,/fp:precise>)
  elseif(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # In the other order, Clang warns where a parent project has -ffast-math.
    set(options -ffp-contract=off -fno-fast-math)
    if(TACTUS_HAS_X87)
      list(APPEND options -msse2 -mfpmath=sse)
    endif()
    if(MSVC)
      # clang-cl's own /fp:precise would still fuse them.
      list(TRANSFORM options PREPEND /clang:)
    endif()
  endif()
  target_compile_options(${target} PRIVATE ${options})
endfunction()
