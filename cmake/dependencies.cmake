# Finds each library as vcpkg, Conan or a Linux distribution supplies it. The installed package has
# this file too, so that a program finds them in the same way.

# Sets `variable` to the first of the targets that exists, or that one of the packages defines.
function(tactus_find_target variable packages targets)
  # The first round is for a target that a parent project has already made.
  foreach(package IN ITEMS "" ${packages})
    if(package)
      find_package(${package} CONFIG QUIET)
    endif()
    foreach(target IN LISTS targets)
      if(TARGET ${target})
        set(${variable} ${target} PARENT_SCOPE)
        return()
      endif()
    endforeach()
  endforeach()
  set(${variable} "" PARENT_SCOPE)
endfunction()

# tactus_import(NAME HEADER file [SUFFIX folder] [PACKAGES name... TARGETS name...] [LIBRARY name]
#               [IMPLEMENTATION macro...] [UNLINKED])
# Defines tactus_deps::NAME from a CMake package or else from plain files, if there are any.
# IMPLEMENTATION is for a library that may come uncompiled: then those macros compile it into the
# target that uses it. UNLINKED takes a package's headers without its library, for private use.
function(tactus_import name)
  cmake_parse_arguments(PARSE_ARGV 1 arg UNLINKED "HEADER;SUFFIX;LIBRARY" "PACKAGES;TARGETS;IMPLEMENTATION")
  tactus_find_target(target "${arg_PACKAGES}" "${arg_TARGETS}")
  set(folders "")
  set(library "")
  set(is_compiled OFF)
  if(target AND arg_UNLINKED)
    set(folders $<TARGET_PROPERTY:${target},INTERFACE_INCLUDE_DIRECTORIES>)
  elseif(target)
    set(library ${target})
    get_target_property(type ${target} TYPE)
    string(COMPARE NOTEQUAL ${type} INTERFACE_LIBRARY is_compiled)
  else()
    string(TOUPPER TACTUS_${name} cached)
    find_path(${cached}_HEADERS ${arg_HEADER} PATH_SUFFIXES ${arg_SUFFIX})
    set(folders ${${cached}_HEADERS})
    if(NOT folders)
      return()
    endif()
    if(arg_LIBRARY)
      # Only beside the headers, since one from elsewhere may be of another version.
      string(REGEX REPLACE "/include(/[^/]+)?/?$" "" prefix ${folders})
      find_library(${cached}_LIBRARY ${arg_LIBRARY} NO_DEFAULT_PATH PATHS ${prefix}
        PATH_SUFFIXES lib/${CMAKE_LIBRARY_ARCHITECTURE} lib64 lib)
      if(${cached}_LIBRARY)
        set(library ${${cached}_LIBRARY})
        set(is_compiled ON)
      elseif(NOT arg_IMPLEMENTATION)
        return()
      endif()
    endif()
  endif()

  add_library(tactus_deps::${name} INTERFACE IMPORTED)
  target_include_directories(tactus_deps::${name} INTERFACE ${folders})
  target_link_libraries(tactus_deps::${name} INTERFACE ${library})
  if(NOT is_compiled)
    target_compile_definitions(tactus_deps::${name} INTERFACE ${arg_IMPLEMENTATION})
  endif()
endfunction()

# Defines tactus_deps::NAME for each of the names that it can find. Where two packages are named,
# the first is vcpkg's and the second Conan's.
function(tactus_find_dependencies)
  set(boost HEADER boost/locale/encoding_utf.hpp PACKAGES Boost TARGETS Boost::headers)
  set(draco HEADER draco/draco_features.h LIBRARY draco PACKAGES draco TARGETS draco::draco)
  set(enet HEADER enet/enet.h LIBRARY enet
    PACKAGES unofficial-enet enet TARGETS unofficial::enet::enet enet::enet)
  set(expected HEADER tl/expected.hpp PACKAGES tl-expected TARGETS tl::expected)
  set(highway HEADER hwy/highway.h PACKAGES hwy highway TARGETS hwy::hwy highway::highway UNLINKED)
  set(json HEADER nlohmann/json.hpp PACKAGES nlohmann_json TARGETS nlohmann_json::nlohmann_json)
  set(meshoptimizer HEADER meshoptimizer.h LIBRARY meshoptimizer
    PACKAGES meshoptimizer TARGETS meshoptimizer::meshoptimizer)
  set(pugixml HEADER pugixml.hpp LIBRARY pugixml PACKAGES pugixml TARGETS pugixml::pugixml)
  set(spng HEADER spng.h LIBRARY spng PACKAGES SPNG TARGETS spng::spng spng::spng_static)
  set(stb_source HEADER stb_image.h SUFFIX stb PACKAGES stb TARGETS stb::stb)
  # Static, since most games have a copy of their own.
  set(stb ${stb_source} LIBRARY stb IMPLEMENTATION
    STB_IMAGE_IMPLEMENTATION STB_IMAGE_STATIC STB_IMAGE_WRITE_IMPLEMENTATION STB_IMAGE_WRITE_STATIC)
  set(tinygltf HEADER tiny_gltf.h LIBRARY tinygltf PACKAGES TinyGLTF TARGETS TinyGLTF::TinyGLTF
    IMPLEMENTATION TINYGLTF_IMPLEMENTATION)
  set(xxhash HEADER xxhash.h PACKAGES xxHash TARGETS xxHash::xxhash UNLINKED)

  foreach(name IN LISTS ARGN)
    if(NOT TARGET tactus_deps::${name})
      tactus_import(${name} ${${name}})
    endif()
  endforeach()
endfunction()

function(tactus_require_dependencies)
  tactus_find_dependencies(${ARGN})
  foreach(name IN LISTS ARGN)
    if(NOT TARGET tactus_deps::${name})
      message(FATAL_ERROR "Tactus cannot find ${name}. docs/platforms.md lists its packages.")
    endif()
  endforeach()
endfunction()
