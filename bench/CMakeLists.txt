find_package(benchmark REQUIRED)

add_executable(tactus_bench_pose pose_bench.cpp report.cpp stopwatch.cpp)
set_target_properties(tactus_bench_pose PROPERTIES OUTPUT_NAME tactus-bench-pose)
target_link_libraries(tactus_bench_pose PRIVATE tactus_apps_common benchmark::benchmark)
tactus_warnings(tactus_bench_pose)

# The peer is optional, and must already be built: OZZ_ROOT is where it was installed or built.
set(OZZ_ROOT "" CACHE PATH "A folder with ozz-animation's include/ and, anywhere below, its libraries")
if(NOT OZZ_ROOT)
  target_sources(tactus_bench_pose PRIVATE no_peer.cpp)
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
target_sources(tactus_bench_pose PRIVATE ozz_peer.cpp)
