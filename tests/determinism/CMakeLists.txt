add_executable(tactus-bytes-scenario bytes_scenario.cpp)
target_link_libraries(tactus-bytes-scenario PRIVATE tactus_scenario_support)
tactus_optimize(tactus-bytes-scenario 0)
add_test(NAME SameBytesEverywhere COMMAND tactus-bytes-scenario ${CMAKE_CURRENT_SOURCE_DIR})

add_executable(tactus-bake-scenario bake_scenario.cpp)
target_include_directories(tactus-bake-scenario PRIVATE .. ${PROJECT_SOURCE_DIR}/src)

if(TARGET tactus_offline)
  target_link_libraries(tactus-bake-scenario PRIVATE tactus_offline)
else()
  # Only what bake() and Godot's curves need, which takes no library and a fraction of the time.
  set(baker
    bake/bake.cpp
    bake/bedrock_baker.cpp
    bake/clock.cpp
    bake/joints/curves.cpp
    bake/budget.cpp
    bake/joints/exact_pose.cpp
    bake/joints/frame_times.cpp
    bake/property_baker.cpp
    bake/joints/proportions.cpp
    bake/joints/quantize.cpp
    bake/joints/rig_fit.cpp
    bake/joints/ranges.cpp
    bake/tracks_baker.cpp
    bake/value_baker.cpp
    import/godot/compressed_keys.cpp
    import/godot/resample.cpp
    import/godot/track_curve.cpp
    import/godot/transforms.cpp
    source/geometry.cpp
    source/repeatable_math.cpp
    source/validate.cpp
    source/validate_bedrock.cpp
    source/validate_tracks.cpp)
  list(TRANSFORM baker PREPEND ../../src/)
  target_sources(tactus-bake-scenario PRIVATE ${baker})
  target_link_libraries(tactus-bake-scenario PRIVATE tactus_runtime)
endif()
tactus_repeatable_floats(tactus-bake-scenario)

# It is optimisers and 32-bit x86 that change floats, so other builds save the time.
if(CMAKE_BUILD_TYPE STREQUAL "Debug" AND CMAKE_SIZEOF_VOID_P EQUAL 8 AND NOT TARGET tactus_offline)
  set_target_properties(tactus-bake-scenario PROPERTIES EXCLUDE_FROM_ALL ON)
else()
  add_test(NAME SameBakeEverywhere COMMAND tactus-bake-scenario ${CMAKE_CURRENT_SOURCE_DIR})
endif()
