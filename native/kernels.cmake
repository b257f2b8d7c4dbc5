# Chooses the kernels to compile, by TICTACPROOF_KERNELS, which docs/platforms.md describes.
# It sets VECTOR_KERNELS, PORTABLE_FLAGS and POPCOUNT_FLAGS.

set(avx2_FLAGS -DKERNEL_AVX2 -mbmi -mbmi2 -mavx2)
set(avx512_FLAGS -DKERNEL_AVX512 -mbmi -mbmi2 -mavx512f -mavx512dq -mavx512bw -mavx512vl -mavx512vpopcntdq)
set(neon_FLAGS -DKERNEL_NEON)

set(wanted "$ENV{TICTACPROOF_KERNELS}")
if(NOT wanted)
  set(wanted fastest)
endif()
if(NOT wanted MATCHES "^(fastest|runnable|all|portable)$")
  message(FATAL_ERROR "TICTACPROOF_KERNELS is '${wanted}', but must be fastest, runnable, all or portable")
endif()

# All that the target's kind of processor may have, the fastest kernel first.
set(processor "${CMAKE_SYSTEM_PROCESSOR}")
if(APPLE AND CMAKE_OSX_ARCHITECTURES)
  set(processor "${CMAKE_OSX_ARCHITECTURES}")
endif()
set(features "")
if(HAS_GCC_EXTENSIONS AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  if(processor MATCHES "^(x86_64|AMD64|amd64)$")
    set(features avx512 avx2 popcnt)
  elseif(processor MATCHES "^(aarch64|arm64|ARM64)$")
    set(features neon)
  endif()
endif()

if("popcnt" IN_LIST features AND NOT wanted STREQUAL "all")
  if(CMAKE_CROSSCOMPILING OR NOT processor STREQUAL CMAKE_HOST_SYSTEM_PROCESSOR)
    if(NOT wanted STREQUAL "portable")
      set(wanted all) # there is no processor to ask
    endif()
  else()
    try_run(probe_failed probe_built ${CMAKE_BINARY_DIR}/probe ${CMAKE_CURRENT_LIST_DIR}/common/probe.cpp
            RUN_OUTPUT_VARIABLE features COMPILE_OUTPUT_VARIABLE probe_log)
    if(NOT probe_built OR probe_failed)
      message(FATAL_ERROR "Cannot ask the processor what it has. Set TICTACPROOF_KERNELS=all.\n${probe_log}")
    endif()
  endif()
endif()

if("popcnt" IN_LIST features)
  set(POPCOUNT_FLAGS -mpopcnt)
endif()
set(VECTOR_KERNELS ${features})
list(REMOVE_ITEM VECTOR_KERNELS popcnt)
if(wanted STREQUAL "portable")
  set(VECTOR_KERNELS "")
elseif(wanted STREQUAL "fastest" AND VECTOR_KERNELS)
  list(GET VECTOR_KERNELS 0 VECTOR_KERNELS)
  set(PORTABLE_FLAGS -DKERNEL_WIDE_ONLY)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # Of all that -O3 adds, wide sets gain only from these. The rest would be a third of the time to compile.
    list(APPEND PORTABLE_FLAGS -O2 -ftree-vectorize -fvect-cost-model=dynamic -fpeel-loops)
  endif()
endif()
message(STATUS "Vector kernels (${wanted}): ${VECTOR_KERNELS}")
