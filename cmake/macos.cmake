# Cross-compiles for macOS with zig, and LLVM's binary tools. TACTUS_MACOS_PROCESSOR chooses between
# aarch64 and x86_64.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR ${TACTUS_MACOS_PROCESSOR})
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES TACTUS_MACOS_PROCESSOR)
set(CMAKE_CXX_COMPILER zig c++ -target ${CMAKE_SYSTEM_PROCESSOR}-macos.13.0)
set(TACTUS_ZIG ON)

# With no macOS to ask about @rpath, CMake would name each library by its build folder.
set(CMAKE_INSTALL_NAME_DIR @rpath)
set(CMAKE_BUILD_WITH_INSTALL_NAME_DIR ON)

# zig would add debugging information. Stripping it afterwards would break the signature.
set(CMAKE_CXX_FLAGS_INIT -g0)
set(CMAKE_SHARED_LINKER_FLAGS_INIT -s)

execute_process(COMMAND llvm-config --bindir
  OUTPUT_VARIABLE llvm OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
foreach(tool ar install-name-tool lipo nm objdump ranlib)
  string(MAKE_C_IDENTIFIER CMAKE_${tool} variable)
  string(TOUPPER ${variable} variable)
  set(${variable} ${llvm}/llvm-${tool} CACHE FILEPATH "")
endforeach()
include(${CMAKE_CURRENT_LIST_DIR}/host-headers.cmake)
