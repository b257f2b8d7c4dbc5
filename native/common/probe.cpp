// Tells the build what this processor can run, as a list for CMake.
#include <cstdio>

#include "processor.hpp"

int main() {
  for (const std::string& name : common::vector_kernels()) std::printf("%s;", name.c_str());
  std::printf("%s", common::has_popcount() ? "popcnt" : "");
}
