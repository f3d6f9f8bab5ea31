tactus_sources(sources .)
add_library(tactus_c SHARED ${sources})
add_library(tactus::c ALIAS tactus_c)
set_target_properties(tactus_c PROPERTIES OUTPUT_NAME tactus SOVERSION 1)
target_compile_definitions(tactus_c PRIVATE TACTUS_BUILDING_C_INTERFACE)
target_include_directories(tactus_c
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(tactus_c PRIVATE tactus_runtime)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CXX_FLAGS MATCHES "sanitize")
  # A host may have an older C++ library, or none.
  target_link_options(tactus_c PRIVATE -static-libstdc++ -static-libgcc
    LINKER:--no-undefined,--gc-sections,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
elseif(MINGW)
  target_link_options(tactus_c PRIVATE -static)
endif()
tactus_warnings(tactus_c)
tactus_unite_folders(tactus_c)
