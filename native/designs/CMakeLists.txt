add_module(designs_native verifier/designs module.cpp arrays.cpp orderly.cpp counting.cpp)
set_target_properties(designs_native PROPERTIES OUTPUT_NAME _native UNITY_BUILD ON) # one unit reads the headers once
