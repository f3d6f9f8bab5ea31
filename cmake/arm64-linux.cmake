# Cross-compiles with Debian's g++-aarch64-linux-gnu, and runs the tests under qemu-user.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -L /usr/aarch64-linux-gnu)

# Without this, the compiler searches /usr/include too.
set(CMAKE_CXX_FLAGS_INIT "-isysroot /usr/aarch64-linux-gnu")
include(${CMAKE_CURRENT_LIST_DIR}/host-headers.cmake)
