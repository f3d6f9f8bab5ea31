# Cross-compiles with the Emscripten in the folder $EMSCRIPTEN, and runs the tests under Node.
include($ENV{EMSCRIPTEN}/cmake/Modules/Platform/Emscripten.cmake)
set(CMAKE_CXX_FLAGS_INIT -fwasm-exceptions)

# Linking at -O1 leaves Binaryen out, since Debian 12's is too old for Debian 13's Emscripten.
string(JOIN " " CMAKE_EXE_LINKER_FLAGS_INIT -O1 -Wno-version-check -sWASM_BIGINT -sNODERAWFS
  -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB)
include(${CMAKE_CURRENT_LIST_DIR}/host-headers.cmake)
