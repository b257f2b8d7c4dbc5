cmake_minimum_required(VERSION 3.18)
project(tictacproof LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
# scikit-build-core names the last component only when the wheel is for the stable ABI.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
find_package(nanobind CONFIG REQUIRED)
find_package(Threads REQUIRED)

include(compilers.cmake)
include(kernels.cmake)

add_library(common OBJECT common/system.cpp)
set_target_properties(common PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
target_link_libraries(common PUBLIC Threads::Threads)
add_warnings(common)

function(add_module name folder)
  # Each has a domain of its own, since the builds of the kernel bind classes of the same name.
  nanobind_add_module(${name} NOMINSIZE STABLE_ABI ${ARGN})
  target_compile_definitions(${name} PRIVATE NB_DOMAIN=${name})
  target_link_libraries(${name} PRIVATE common)
  target_include_directories(${name} SYSTEM PRIVATE ${NB_DIR}/include)
  add_warnings(${name})
  install(TARGETS ${name} LIBRARY DESTINATION ${folder})
endfunction()

function(add_kernel name)
  add_module(${name} verifier/engines search/module.cpp)
  target_compile_definitions(${name} PRIVATE KERNEL_MODULE=${name})
  target_compile_options(${name} PRIVATE ${POPCOUNT_FLAGS} ${ARGN})
endfunction()

add_kernel(_kernel ${PORTABLE_FLAGS})
foreach(kernel IN LISTS VECTOR_KERNELS)
  add_kernel(_kernel_${kernel} ${${kernel}_FLAGS})
endforeach()

add_subdirectory(best_first)
add_subdirectory(check)
add_subdirectory(designs)
add_subdirectory(hidden)
add_subdirectory(variations)

# nanobind's own library only passes arguments, so it is compiled in the quickest way.
foreach(library nanobind-static nanobind-static-abi3)
  if(TARGET ${library})
    set_target_properties(${library} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    target_compile_options(${library} PRIVATE -O0)
  endif()
endforeach()
