add_executable(tictacproof-check checker.cpp)
add_warnings(tictacproof-check)
target_link_libraries(tictacproof-check PRIVATE Threads::Threads)
target_compile_options(tictacproof-check PRIVATE ${POPCOUNT_FLAGS})
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  target_compile_options(tictacproof-check PRIVATE -O2) # -O3 takes longer to compile, and is no quicker
endif()
if(MINGW)
  target_link_options(tictacproof-check PRIVATE -municode)
endif()

# Loading the shared C++ library takes longer than checking a small proof.
if(NOT WIN32 AND NOT APPLE)
  include(CheckLinkerFlag)
  check_linker_flag(CXX "-static-libstdc++;-static-libgcc" HAS_STATIC_LIBRARIES)
  if(HAS_STATIC_LIBRARIES)
    target_link_options(tictacproof-check PRIVATE -static-libstdc++ -static-libgcc)
  endif()
endif()

# The source goes along, so that a referee can read it and compile it for himself.
install(TARGETS tictacproof-check RUNTIME DESTINATION verifier/native_checker)
install(FILES checker.cpp DESTINATION verifier/native_checker)
