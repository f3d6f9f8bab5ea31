# tactus_shared_library(TARGET PATTERN) links a shared library for a host that may have an older C++
# library, or none. It exports only the C functions that match the pattern, such as "tactus_*".
# On Windows, __declspec(dllexport) alone chooses them.
function(tactus_shared_library target pattern)
  if(CMAKE_CXX_FLAGS MATCHES "sanitize")
    return()
  endif()
  if(MSVC)
    target_link_options(${target} PRIVATE LINKER:/OPT:REF)
  elseif(MINGW)
    target_link_options(${target} PRIVATE -static LINKER:--gc-sections)
  elseif(APPLE)
    target_link_options(${target} PRIVATE LINKER:-dead_strip)
    # zig's linker lacks this option. Hidden visibility leaves it only operators new and delete to add.
    if(NOT TACTUS_ZIG)
      target_link_options(${target} PRIVATE LINKER:-exported_symbol,_${pattern})
    endif()
  elseif(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    set(script ${CMAKE_CURRENT_BINARY_DIR}/${target}.map)
    file(CONFIGURE OUTPUT ${script} CONTENT "{ global: ${pattern}; local: *; };\n")
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${script})
    target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc
      LINKER:--no-undefined,--gc-sections,--version-script=${script})
  endif()
endfunction()
