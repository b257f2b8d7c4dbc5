nanobind_add_module(designs_native NOMINSIZE module.cpp arrays.cpp orderly.cpp counting.cpp)
set_target_properties(designs_native PROPERTIES OUTPUT_NAME _native)
target_compile_features(designs_native PRIVATE cxx_std_20)
install(TARGETS designs_native LIBRARY DESTINATION verifier/designs)
