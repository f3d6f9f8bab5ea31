cmake_minimum_required(VERSION 3.25)
project(duel LANGUAGES C)

find_package(tactus REQUIRED)
add_executable(duel duel.c)
target_link_libraries(duel PRIVATE tactus::c)

if(TARGET tactus::c_bake)
  add_executable(troop troop.c)
  target_link_libraries(troop PRIVATE tactus::c_bake)
endif()
