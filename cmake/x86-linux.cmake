# Cross-compiles for 32-bit x86 with Debian's g++-i686-linux-gnu. The programs are static, so a
# 64-bit kernel runs them as they are.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR i686)
set(CMAKE_CXX_COMPILER i686-linux-gnu-g++)
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
set(CMAKE_CROSSCOMPILING_EMULATOR env)

# Without this, the compiler searches /usr/include too.
set(CMAKE_CXX_FLAGS_INIT "-isysroot /usr/i686-linux-gnu")
include(${CMAKE_CURRENT_LIST_DIR}/host-headers.cmake)
