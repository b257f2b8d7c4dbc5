add_module(_best_first verifier/engines module.cpp)
target_compile_options(_best_first PRIVATE ${POPCOUNT_FLAGS})
if(HAS_GCC_EXTENSIONS AND NOT MSVC)
  # A fused multiply-add rounds differently, and would give other proofs on ARM. -O3 gains nothing here.
  target_compile_options(_best_first PRIVATE -ffp-contract=off -O2)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  target_compile_options(_best_first PRIVATE -fpeel-loops) # the loops over a set's words
endif()
