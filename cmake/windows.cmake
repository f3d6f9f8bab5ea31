# Cross-compiles with Debian's g++-mingw-w64-x86-64-posix, and runs the tests under Wine.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
set(CMAKE_CROSSCOMPILING_EMULATOR
  env WINEPREFIX=${CMAKE_BINARY_DIR}/wine WINEDEBUG=-all LC_ALL=C.UTF-8
    # Without its debugger, a crash ends the test instead of waiting in a dialog.
    WINEDLLOVERRIDES=mscoree,mshtml,winedbg.exe,winemenubuilder.exe=
    wine)
include(${CMAKE_CURRENT_LIST_DIR}/host-headers.cmake)
