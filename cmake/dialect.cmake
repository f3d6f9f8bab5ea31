# What each compiler needs to read the sources as standard C++20. It applies to this project only.
# MSVC is true for clang-cl too.
if(MSVC)
  add_compile_options(/utf-8 /bigobj "$<$<COMPILE_LANGUAGE:CXX>:/permissive-;/Zc:__cplusplus>")
  # Its library calls standard functions such as fopen() deprecated.
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "MSVC")
  # The tables of sines are computed as it compiles.
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:/Zc:preprocessor;/constexpr:steps100000000>")
endif()
if(WIN32)
  add_compile_definitions(NOMINMAX)
endif()

# tactus_optimize(TARGET LEVEL) trades a target's speed for the time that it takes to compile.
# The level is 0, 1 or an expression. MSVC's levels mean something else, so it keeps its own.
function(tactus_optimize target level)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE $<$<NOT:$<STREQUAL:${level},>>:-O${level}>)
  endif()
endfunction()
