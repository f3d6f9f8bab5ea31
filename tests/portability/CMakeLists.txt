include(CheckTypeSize)
check_type_size(__int128 TACTUS_INT128_SIZE LANGUAGE CXX)

# The compiler's own form of compiler.hpp, and the portable one. Neither links the runtime.
foreach(form native portable)
  if(NOT TACTUS_INT128_SIZE)
    tactus_skip_tests("there is no __int128 to compare with" Arithmetic.${form})
    continue()
  endif()
  add_executable(tactus-arithmetic-${form} arithmetic_test.cpp)
  target_include_directories(tactus-arithmetic-${form} PRIVATE ${PROJECT_SOURCE_DIR}/include)
  target_compile_definitions(tactus-arithmetic-${form} PRIVATE $<$<STREQUAL:${form},portable>:TACTUS_PORTABLE>)
  add_test(NAME Arithmetic.${form} COMMAND tactus-arithmetic-${form})
endforeach()
