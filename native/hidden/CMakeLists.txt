add_module(_hidden verifier/engines module.cpp)
