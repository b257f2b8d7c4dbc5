#pragma once
#include <cstdlib>
#include <string>
#include <array>
namespace kernel {
inline std::array<int,40> tuned = []{ std::array<int,40> t; for (int i=0;i<40;++i){ const char* v=getenv(("T"+std::to_string(i)).c_str()); t[i]=v?atoi(v):-999;} return t;}();
inline int tune(int i, int d) { return tuned[i]==-999?d:tuned[i]; }
}
