# With CMAKE_UNITY_BUILD, a target compiles as one file, since most of a file's build time goes to
# the same headers and templates.
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

# Makes that one file for each top folder, or each folder in src/, with all that is below it.
# Folders that are named after the target each get their own, since the optimiser's time grows
# faster than a file does.
function(tactus_unite_by_folder target)
  string(JOIN | folders ${ARGN} "(src/)?[^/]+")
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    string(REGEX MATCH "^(${folders})" folder "${folder}")
    string(MAKE_C_IDENTIFIER "in_${folder}" group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()
