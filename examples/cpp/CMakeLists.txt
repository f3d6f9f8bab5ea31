cmake_minimum_required(VERSION 3.25)
project(walker LANGUAGES CXX)

# A game needs only one of these three ways.
if(TACTUS_FOLDER)
  add_subdirectory(${TACTUS_FOLDER} tactus EXCLUDE_FROM_ALL)
elseif(TACTUS_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(tactus GIT_REPOSITORY ${TACTUS_GIT_URL} GIT_TAG ${TACTUS_GIT_TAG})
  FetchContent_MakeAvailable(tactus)
else()
  find_package(tactus REQUIRED)
endif()

add_executable(walker walker.cpp)
target_link_libraries(walker PRIVATE tactus::tactus)
