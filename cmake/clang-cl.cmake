# Compiles in MSVC's dialect and for its ABI with clang-cl, on Linux. It is for tests only:
# tests/msvc has stand-ins for Microsoft's libraries. TACTUS_MSVC_PROCESSOR chooses between x86_64,
# aarch64 and i686. Only the first is linked, and its tests run under Wine.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR ${TACTUS_MSVC_PROCESSOR})
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES TACTUS_MSVC_PROCESSOR)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
foreach(language C CXX)
  set(CMAKE_${language}_COMPILER clang-cl-22)
  set(CMAKE_${language}_COMPILER_TARGET ${CMAKE_SYSTEM_PROCESSOR}-pc-windows-msvc)
endforeach()
find_program(CMAKE_AR llvm-lib REQUIRED)
find_program(CMAKE_LINKER lld-link REQUIRED)
find_program(CMAKE_MT llvm-mt REQUIRED)
find_program(CMAKE_RC_COMPILER llvm-rc REQUIRED)
set(CMAKE_PROJECT_tactus_INCLUDE ${CMAKE_CURRENT_LIST_DIR}/../tests/msvc/stand-ins.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/host-headers.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/wine.cmake)
