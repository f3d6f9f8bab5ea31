tactus_sources(common_sources common)

# tactus_c_library(TARGET FILE_NAME FOLDER) makes one of the shared libraries.
function(tactus_c_library target file_name folder)
  tactus_sources(sources ${folder})
  add_library(${target} SHARED ${common_sources} ${sources})
  string(REPLACE tactus_ tactus:: alias ${target})
  add_library(${alias} ALIAS ${target})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${file_name} SOVERSION 1)
  target_compile_definitions(${target} PRIVATE TACTUS_BUILDING_C_INTERFACE)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE .)
  if(WIN32)
    # Hosts look for tactus.dll, whichever compiler made it.
    set_target_properties(${target} PROPERTIES PREFIX "")
  endif()
  tactus_shared_library(${target} "tactus_*")
  tactus_optimize(${target} $<IF:$<CONFIG:Release>,1,0>)
  tactus_warnings(${target})
endfunction()

tactus_c_library(tactus_c tactus runtime)
target_compile_definitions(tactus_c PRIVATE TACTUS_VERSION="${PROJECT_VERSION}")
target_link_libraries(tactus_c PRIVATE tactus_json)

# Baking needs compiled libraries, which a game should not have to ship.
if(TACTUS_BUILD_TOOLS)
  tactus_c_library(tactus_c_bake tactus_bake bake)
  target_link_libraries(tactus_c_bake PUBLIC tactus_c PRIVATE tactus_offline)
  # It finds libtactus beside itself.
  set_target_properties(tactus_c_bake PROPERTIES INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)
endif()
