# With CMAKE_UNITY_BUILD, compiles each folder of a target as one file. Most of a file's build time
# goes to the standard headers, so the presets turn this on.
function(tactus_unite_folders target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    string(REGEX REPLACE "^(cli|net|pack|playback|pose)/.*" "\\1" folder "${folder}")
    string(REGEX REPLACE "^(bake|import/[a-z]+)/(joints|geometry|molang|ik|mesh|materials|aseprite|luanti|tiled)$" "\\1" folder "${folder}")
    string(REGEX REPLACE "^(bake/crowd)/.*" "\\1" folder "${folder}")
    string(MAKE_C_IDENTIFIER "in_${folder}" group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()
