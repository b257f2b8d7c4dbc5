// What this processor can run. The build asks, to compile no more, and so does each run, since one install
// may be shared by unlike machines.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#if defined(_MSC_VER) && defined(_M_X64)
#include <intrin.h>
#elif defined(__x86_64__)
#include <cpuid.h>
#endif

namespace common {

#if defined(__x86_64__) || defined(_M_X64)

// The bits are those of CPUID in Intel's manual. Not every compiler has __builtin_cpu_supports.
struct Cpuid {
  explicit Cpuid(int leaf) {
#ifdef _MSC_VER
    int words[4];
    __cpuidex(words, leaf, 0);
    a = words[0], b = words[1], c = words[2], d = words[3];
#else
    __cpuid_count(leaf, 0, a, b, c, d);
#endif
  }
  std::uint32_t a, b, c, d;
};

inline bool has_bits(std::uint32_t word, std::initializer_list<int> places) {
  for (const int place : places)
    if (!(word >> place & 1)) return false;
  return true;
}

// The registers that the operating system saves for each thread.
inline std::uint32_t saved_registers() {
  constexpr int kOsXsave = 27;
  if (!has_bits(Cpuid(1).c, {kOsXsave})) return 0;
#if defined(_MSC_VER) && !defined(__clang__)
  return static_cast<std::uint32_t>(_xgetbv(0));
#else
  std::uint32_t low, high;
  asm volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
  return low;
#endif
}

// The answers are kept, since a virtual machine takes microseconds for each question.
inline bool has_popcount() {
  constexpr int kPopcnt = 23;
  static const bool has = has_bits(Cpuid(1).c, {kPopcnt});
  return has;
}

// The vector kernels that this processor can run, the fastest first.
inline std::vector<std::string> vector_kernels() {
  static const auto names = []() -> std::vector<std::string> {
    constexpr int kXmm = 1, kYmm = 2, kMasks = 5, kLongZmm = 6, kMoreZmm = 7;
    constexpr int kBmi = 3, kAvx2 = 5, kBmi2 = 8, kF = 16, kDq = 17, kBw = 30, kVl = 31, kVpopcntdq = 14;
    const std::uint32_t saved = saved_registers();
    if (Cpuid(0).a < 7 || !has_popcount() || !has_bits(saved, {kXmm, kYmm})) return {};
    const Cpuid features(7);
    if (!has_bits(features.b, {kBmi, kAvx2, kBmi2})) return {};
    if (has_bits(saved, {kMasks, kLongZmm, kMoreZmm}) && has_bits(features.b, {kF, kDq, kBw, kVl}) &&
        has_bits(features.c, {kVpopcntdq}))
      return {"avx512", "avx2"};
    return {"avx2"};
  }();
  return names;
}

#else

inline bool has_popcount() { return true; }

inline std::vector<std::string> vector_kernels() {
#ifdef __aarch64__
  return {"neon"};
#else
  return {};
#endif
}

#endif

}  // namespace common
