find_package(Python3 REQUIRED COMPONENTS Interpreter)

# The C header and the method hashes come from the engine itself.
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})
add_custom_command(
  OUTPUT ${generated}/gdextension_interface.h ${generated}/extension_api.json
  COMMAND ${TACTUS_GODOT} --headless --quiet --dump-gdextension-interface --dump-extension-api
  DEPENDS ${TACTUS_GODOT}
  WORKING_DIRECTORY ${generated}
  VERBATIM)
set(bindings
  ${generated}/engine_classes.inl ${generated}/engine_functions.inl ${generated}/engine_properties.inl)
add_custom_command(
  OUTPUT ${bindings}
  COMMAND Python3::Interpreter -B bind/generate.py
    ${generated}/extension_api.json bind/engine_calls.txt ${generated}
  DEPENDS bind/generate.py bind/engine_calls.txt ${generated}/extension_api.json
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  VERBATIM)
add_custom_target(tactus_godot_bindings DEPENDS ${bindings})

tactus_sources(sources bind src)
if(APPLE)
  # There a module is a bundle, and Godot expects a dylib.
  add_library(tactus_godot SHARED ${sources})
else()
  add_library(tactus_godot MODULE ${sources})
endif()
add_dependencies(tactus_godot tactus_godot_bindings)
target_include_directories(tactus_godot PRIVATE . src)
target_include_directories(tactus_godot SYSTEM PRIVATE ${generated})
target_link_libraries(tactus_godot PRIVATE tactus_offline_portable)
if(CMAKE_CXX_FLAGS MATCHES "sanitize")
  # The engine has no sanitizer of its own, so the tests preload the shared one.
  target_compile_options(tactus_godot PRIVATE -O0)
  target_link_options(tactus_godot PRIVATE -shared-libasan)
endif()
tactus_shared_library(tactus_godot tactus_godot_init)
tactus_warnings(tactus_godot)
tactus_repeatable_floats(tactus_godot)
# Every file includes the bindings, which take longer to parse than the file itself.
tactus_unite_by_folder(tactus_godot)
set_target_properties(tactus_godot PROPERTIES UNITY_BUILD ON)

# The build's addons/tactus/ is what goes into a project.
set(addon ${PROJECT_BINARY_DIR}/addons/tactus)
string(TOLOWER "${CMAKE_SYSTEM_NAME}.${CMAKE_SYSTEM_PROCESSOR}" platform)
string(REPLACE aarch64 arm64 platform ${platform})
string(REPLACE amd64 x86_64 platform ${platform})
if(CMAKE_SYSTEM_NAME STREQUAL "Darwin")
  # One file may hold several architectures.
  set(platform macos)
endif()
# The expression keeps Visual Studio and Xcode from adding a folder for the configuration.
set_target_properties(tactus_godot PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY $<1:${addon}/bin> PREFIX lib OUTPUT_NAME tactus.${platform})
add_custom_target(tactus_addon ALL
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/addon ${addon}
  COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_SOURCE_DIR}/LICENSE ${addon}
  DEPENDS tactus_godot
  VERBATIM)

if(TACTUS_BUILD_TESTS AND TARGET tactus_cli)
  add_subdirectory(tests)
endif()
