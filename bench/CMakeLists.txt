find_package(benchmark REQUIRED)

add_library(tactus_bench_common STATIC rollback_scene.cpp report.cpp stopwatch.cpp)
target_link_libraries(tactus_bench_common PUBLIC tactus_apps_common benchmark::benchmark)
target_include_directories(tactus_bench_common PUBLIC . ${PROJECT_SOURCE_DIR}/src)
tactus_warnings(tactus_bench_common)

foreach(area crowd molang net pose rollback)
  add_executable(tactus_bench_${area} ${area}_bench.cpp)
  set_target_properties(tactus_bench_${area} PROPERTIES OUTPUT_NAME tactus-bench-${area})
  target_link_libraries(tactus_bench_${area} PRIVATE tactus_bench_common)
  tactus_warnings(tactus_bench_${area})
endforeach()
target_sources(tactus_bench_net PRIVATE steering_bench.cpp)
target_sources(tactus_bench_pose PRIVATE
  posing/agreement.cpp posing/character_bench.cpp posing/character_scene.cpp posing/clip_sizes.cpp
  posing/game_scene.cpp posing/graph_bench.cpp posing/graph_scene.cpp)

add_library(tactus_bench_csharp MODULE EXCLUDE_FROM_ALL csharp_peer.cpp)
target_link_libraries(tactus_bench_csharp PRIVATE tactus_runtime)
tactus_warnings(tactus_bench_csharp)

# The peer is optional, and must already be built: OZZ_ROOT is where it was installed or built.
set(OZZ_ROOT "" CACHE PATH "A folder with ozz-animation's include/ and, anywhere below, its libraries")
if(NOT OZZ_ROOT)
  target_sources(tactus_bench_pose PRIVATE posing/no_peer.cpp)
  return()
endif()

foreach(name animation_offline animation base)
  file(GLOB_RECURSE found ${OZZ_ROOT}/libozz_${name}.a ${OZZ_ROOT}/libozz_${name}_r.a)
  if(NOT found OR NOT EXISTS ${OZZ_ROOT}/include/ozz)
    message(FATAL_ERROR "OZZ_ROOT (${OZZ_ROOT}) lacks include/ozz or a release libozz_${name}")
  endif()
  list(GET found 0 library)
  target_link_libraries(tactus_bench_pose PRIVATE ${library})
endforeach()
target_include_directories(tactus_bench_pose SYSTEM PRIVATE ${OZZ_ROOT}/include)
target_sources(tactus_bench_pose PRIVATE posing/ozz_ik.cpp posing/ozz_peer.cpp)
