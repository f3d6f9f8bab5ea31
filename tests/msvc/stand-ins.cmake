# Microsoft's libraries are not available on Linux. In their place this takes MinGW-w64's C library,
# and builds the libc++ that zig carries for MSVC's ABI. Exceptions use Wine's ucrtbase.dll.

execute_process(COMMAND zig env OUTPUT_VARIABLE zig_env COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "lib_dir = \"([^\"]+)\"" found "${zig_env}")
file(REAL_PATH ${CMAKE_MATCH_1}/libcxx libcxx)
execute_process(COMMAND ${CMAKE_CXX_COMPILER} /clang:-print-resource-dir
  OUTPUT_VARIABLE resources OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
set(mingw /usr/x86_64-w64-mingw32)

set(CMAKE_MSVC_RUNTIME_LIBRARY "")
add_compile_options(/X /clang:-nobuiltininc /Zl /GS- /Zc:threadSafeInit-
  $<$<COMPILE_LANGUAGE:CXX>:/imsvc${libcxx}/include>
  /imsvc${resources}/include /imsvc${mingw}/include /FI${CMAKE_CURRENT_LIST_DIR}/prefix.h
  # MinGW-w64's headers need __GNUC__. Tactus looks for _MSC_VER first.
  -fgnuc-version=4.2.1)
add_compile_definitions(_UCRT __MSVCRT_VERSION__=0xE00 _WIN32_WINNT=0x0A00
  _LIBCPP_ABI_VERSION=1 _LIBCPP_ABI_NAMESPACE=__1
  _LIBCPP_DISABLE_VISIBILITY_ANNOTATIONS _LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST
  _LIBCPP_NO_AUTO_LINK _LIBCPP_NO_VCRUNTIME _LIBCPP_PSTL_BACKEND_SERIAL)
# As in Microsoft's library, iterators are not pointers, and headers include few others.
add_compile_definitions(_LIBCPP_ABI_USE_WRAP_ITER_IN_STD_ARRAY _LIBCPP_ABI_USE_WRAP_ITER_IN_STD_STRING_VIEW
  _LIBCPP_REMOVE_TRANSITIVE_INCLUDES)
foreach(feature FILESYSTEM LOCALIZATION MONOTONIC_CLOCK THREADS UNICODE WIDE_CHARACTERS)
  add_compile_definitions(_LIBCPP_HAS_${feature}=1)
endforeach()

if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  # Nothing is linked, so the importers need only their libraries' headers.
  foreach(name draco meshoptimizer.h pugiconfig.hpp pugixml.hpp spng.h)
    file(CREATE_LINK /usr/include/${name} ${host_root}/include/${name} SYMBOLIC)
  endforeach()
  foreach(name draco meshoptimizer pugixml spng)
    add_library(tactus_deps::${name} INTERFACE IMPORTED)
  endforeach()
  return()
endif()

set(sources algorithm call_once chrono condition_variable error_category exception fstream functional future hash
  ios ios.instantiations iostream locale memory mutex mutex_destructor new new_handler new_helpers optional
  ostream stdexcept string system_error thread typeinfo variant vector verbose_abort
  filesystem/directory_entry filesystem/directory_iterator filesystem/filesystem_clock
  filesystem/filesystem_error filesystem/operations filesystem/path
  support/win32/locale_win32 support/win32/support support/win32/thread_win32)
list(TRANSFORM sources REPLACE ".+" "${libcxx}/src/\\0.cpp")
add_library(tactus_libcxx STATIC ${sources})
target_include_directories(tactus_libcxx PRIVATE ${libcxx}/src)
target_compile_definitions(tactus_libcxx PRIVATE _LIBCPP_BUILDING_LIBRARY __MINGW32__)
target_compile_options(tactus_libcxx PRIVATE /w /Od)
set_target_properties(tactus_libcxx PROPERTIES CXX_STANDARD 23 UNITY_BUILD OFF)
add_library(tactus_runtime_symbols OBJECT ${CMAKE_CURRENT_LIST_DIR}/runtime_symbols.cpp)
link_libraries($<BUILD_INTERFACE:tactus_libcxx> $<BUILD_INTERFACE:tactus_runtime_symbols>)

# Programs start in MinGW-w64's code, which has other names for some of what the compiler calls.
add_link_options(-lldmingw -auto-import:no /manifest:no
  /libpath:${mingw}/lib /libpath:/usr/lib/x86_64-linux-gnu/wine/x86_64-windows
  ${mingw}/lib/$<IF:$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>,crt2.o,dllcrt2.o>
  /alternatename:_DllMainCRTStartup=DllMainCRTStartup
  /alternatename:__chkstk=___chkstk_ms /include:___chkstk_ms
  /alternatename:__dyn_tls_on_demand_init=abort /alternatename:__tls_guard=tactus_thread_is_ready
  /alternatename:__image_base__=__ImageBase
  /alternatename:__std_terminate=abort
  /alternatename:_fltused=tactus_floats_used
  /alternatename:??_7type_info@@6B@=tactus_type_info_table)
execute_process(COMMAND x86_64-w64-mingw32-gcc-posix -print-libgcc-file-name
  OUTPUT_VARIABLE libgcc OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
string(JOIN " " CMAKE_CXX_STANDARD_LIBRARIES
  libmingw32.a libmingwex.a libucrtbase.a libkernel32.a libntdll.a ${libgcc} msvcp140.dll vcruntime140.dll)
set(CMAKE_C_STANDARD_LIBRARIES ${CMAKE_CXX_STANDARD_LIBRARIES})
