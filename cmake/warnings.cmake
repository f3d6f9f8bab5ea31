# Gives a target of the product the strict warnings.
function(tactus_warnings target)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 $<$<BOOL:${TACTUS_STRICT}>:/WX>)
    if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
      target_compile_options(${target} PRIVATE -Wno-missing-field-initializers)
    else()
      # It reports the padding that alignas asks for.
      target_compile_options(${target} PRIVATE /wd4324)
    endif()
  elseif(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Wold-style-cast
      -Wcast-qual -Wdouble-promotion -Wnon-virtual-dtor -Wimplicit-fallthrough -Wformat=2
      # GCC 12 reports members that a designated initialiser leaves at their defaults.
      -Wno-missing-field-initializers
      $<$<BOOL:${TACTUS_STRICT}>:-Werror>)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC bug 105329 reports an overlap in ordinary std::string concatenation.
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
endfunction()
