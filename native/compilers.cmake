# What differs between compilers.

# CMake's MSVC also covers clang-cl, which has GCC's vector types and flags. Microsoft's own compiler has not.
if(CMAKE_CXX_COMPILER_ID STREQUAL "MSVC")
  set(HAS_GCC_EXTENSIONS OFF)
else()
  set(HAS_GCC_EXTENSIONS ON)
endif()

if(MSVC)
  add_compile_options(/utf-8 /permissive-)
  add_compile_definitions(NOMINMAX _CRT_SECURE_NO_WARNINGS)
elseif(MINGW)
  # Python brings none of MinGW's libraries.
  add_link_options(-static -s)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # On Windows GCC spills vectors to the stack without aligning it for them (its bug 54412).
    add_compile_options(-Wa,-muse-unaligned-vector-move)
  endif()
endif()

# Only CI makes warnings errors: a new compiler's new warning must not stop a user's build.
function(add_warnings target)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -Wall -Wextra)
    if("$ENV{TICTACPROOF_WERROR}")
      target_compile_options(${target} PRIVATE -Werror)
    endif()
  endif()
endfunction()
