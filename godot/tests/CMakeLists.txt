# add_engine_test(NAME SCRIPT ARGUMENT...) runs Godot.NAME.
function(add_engine_test name script)
  add_test(NAME Godot.${name}
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${script}
      ${TACTUS_GODOT} ${PROJECT_BINARY_DIR} ${ARGN})
  set_tests_properties(Godot.${name} PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT
    "PYTHONPATH=${PROJECT_SOURCE_DIR}/godot/tools:${PROJECT_SOURCE_DIR}/godot/tests;${preload}")
endfunction()

if(CMAKE_CXX_FLAGS MATCHES "sanitize")
  add_library(tactus_plain_dlopen MODULE native/plain_dlopen.cpp)
  target_compile_options(tactus_plain_dlopen PRIVATE -fno-sanitize=all)
  target_link_options(tactus_plain_dlopen PRIVATE -fno-sanitize=all)
  add_dependencies(tactus_addon tactus_plain_dlopen)
  execute_process(
    COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so
    OUTPUT_VARIABLE sanitizer OUTPUT_STRIP_TRAILING_WHITESPACE)
  set(preload "TACTUS_PRELOAD=$<TARGET_FILE:tactus_plain_dlopen>:${sanitizer}")
endif()

foreach(suite adapters attachments audio bad_input baking crowds imported_packs lag_compensation layers lifetimes
    loaded_states model_nodes modifiers oracle other_skeletons physics_frames rollback root_motion same_bake sequencing
    sprites stale_bakes state_size steering sync tree_oracle trees values)
  add_engine_test(${suite} run.py suite ${suite})
endforeach()
foreach(suite desyncs reports shape_drawing)
  add_engine_test(debugger.${suite} run.py suite debugger/${suite})
endforeach()
foreach(version RANGE 1 5)
  add_engine_test(version_${version} run.py suite stored/version_${version})
endforeach()
foreach(suite imported_packs model_nodes oracle)
  add_engine_test(${suite}.real run.py suite ${suite} test_real_)
endforeach()
add_engine_test(fitting run.py suite editor/fitting)
add_engine_test(fitting.real run.py suite editor/fitting test_real_)
add_engine_test(tiles.parity tiles/run.py parity)
add_engine_test(tiles.scripting tiles/run.py scripting)

# The rest draw, export or keep real time, which a sanitizer would make too slow.
if(preload)
  return()
endif()

tactus_python_test(Godot.transcript transcript_test.py)
add_engine_test(debugger.editor debugger/run_editor.py)
add_engine_test(fbx fbx/run.py)
add_engine_test(tutorial tutorial/follow.py)
foreach(test editor example export export_selected manual models network quick_start types)
  add_engine_test(${test} run.py ${test} --template=${TACTUS_GODOT_TEMPLATE})
endforeach()
add_engine_test(showcase showcase_test.py)
# Its processes keep real time, which they cannot beside a busy test.
set_tests_properties(Godot.network PROPERTIES RUN_SERIAL ON)

foreach(renderer forward_plus mobile gl_compatibility)
  add_engine_test(crowd_${renderer} crowd/run_on_screen.py ${renderer})
  add_engine_test(tiles.drawing.${renderer} tiles/run.py drawing ${renderer})
endforeach()
add_engine_test(crowd_gl_compatibility.real crowd/run_on_screen.py gl_compatibility test_real_)
add_engine_test(crowd_editor crowd/run_on_screen.py editor)
add_engine_test(tiles.wall.gl_compatibility tiles/run.py wall gl_compatibility)

if(EXISTS /usr/share/doc/libhwy-dev/copyright)
  add_engine_test(package package/package_test.py)
else()
  tactus_skip_tests("the notices come from Debian's packages" Godot.package)
endif()

add_executable(tactus-precision-test native/precision_test.cpp)
target_include_directories(tactus-precision-test SYSTEM PRIVATE ${generated})
target_link_libraries(tactus-precision-test PRIVATE ${CMAKE_DL_LIBS})
add_dependencies(tactus-precision-test tactus_godot)
add_test(NAME Godot.precision COMMAND tactus-precision-test $<TARGET_FILE:tactus_godot>)
