// Two words at a time, for sets_vector.hpp. lanes_avx512.hpp has the same functions, and their contracts.
// A set of four words does not fit, and so gets the plain loops.
#pragma once

#include <arm_neon.h>

#include "constants.hpp"

namespace kernel::lanes {

using Vector = int64x2_t;
using Mask = unsigned;
constexpr int kLanes = 2;

inline Mask first_lanes(int count) { return (1u << count) - 1; }
inline Vector all(Word word) { return vdupq_n_s64(static_cast<std::int64_t>(word)); }
inline Mask mask_of(uint64x2_t filled) { return static_cast<Mask>(vaddvq_u64(filled & uint64x2_t{1, 2})); }

// The live lanes are always the first ones.
inline Vector load(Mask live, const void* words) {
  const auto* first = static_cast<const std::int64_t*>(words);
  if (live == 3) return vld1q_s64(first);
  return Vector{live ? *first : 0, 0};
}

inline Vector only_if_equal(Vector a, Vector b, Vector words) {
  return words & vreinterpretq_s64_u64(vceqq_s64(a, b));
}
inline Vector only(Mask kept, Vector words) {
  return words & vreinterpretq_s64_u64(vtstq_s64(all(kept), Vector{1, 2}));
}
inline Mask is_zero(Vector words) { return mask_of(vceqzq_s64(words)); }
inline Mask is_greater(Vector a, Vector b) { return mask_of(vcgtq_s64(a, b)); }

inline Vector bit_counts(Vector words) {
  return vreinterpretq_s64_u64(vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vcntq_u8(vreinterpretq_u8_s64(words))))));
}

template <int Distance>
Vector swapped(Vector words) {
  static_assert(Distance == 1);
  return vextq_s64(words, words, 1);
}

// Unless the first lane is kept, the second overwrites it.
inline void store_packed(void* out, Mask kept, Vector words) {
  auto* first = static_cast<std::int64_t*>(out);
  first[0] = words[0];
  first[kept & 1] = words[1];
}

constexpr int kWeightsPerVector = 4;

// The sums have 16 bits, so that a vector has twice as many, and stick at their maximum.
template <int W>
class PointSums {
 public:
  void add(const Bits<W>& set, Weight weight) {
    const uint16x8_t each = vdupq_n_u16(static_cast<std::uint16_t>(weight));
    const uint16x8_t low = {1, 2, 4, 8, 16, 32, 64, 128}, high = vshlq_n_u16(low, 8);
#pragma GCC unroll 8
    for (int i = 0; i < 4 * W; ++i) {
      const uint16x8_t points = vdupq_n_u16(static_cast<std::uint16_t>(set.word[i / 4] >> 16 * (i % 4)));
      sum_[2 * i] = vqaddq_u16(sum_[2 * i], each & vtstq_u16(points, low));
      sum_[2 * i + 1] = vqaddq_u16(sum_[2 * i + 1], each & vtstq_u16(points, high));
    }
  }
  bool store(Weight* out) const {
    uint16x8_t most = {};
#pragma GCC unroll 16
    for (int i = 0; i < 8 * W; ++i) {
      vst1q_u32(out + 8 * i, vmovl_u16(vget_low_u16(sum_[i])));
      vst1q_u32(out + 8 * i + kWeightsPerVector, vmovl_high_u16(sum_[i]));
      most = vmaxq_u16(most, sum_[i]);
    }
    return vmaxvq_u16(most) != 0xffff;
  }

 private:
  uint16x8_t sum_[8 * W] = {};
};

inline Word at_least(const Weight* weights, Weight least) {
  const uint32x4_t bound = vdupq_n_u32(least), bits = {1, 2, 4, 8};
  Word found = 0;
  for (int i = 0; i < 64; i += kWeightsPerVector)
    found |= Word{vaddvq_u32(vcgeq_u32(vld1q_u32(weights + i), bound) & bits)} << i;
  return found;
}

template <int W>
Weight greatest(const Weight* weights, const Bits<W>& among) {
  const uint32x4_t bits = {1, 2, 4, 8};
  uint32x4_t most = {};
  for (int i = 0; i < 64 * W; i += kWeightsPerVector) {
    const uint32x4_t points = vdupq_n_u32(static_cast<std::uint32_t>(among.word[i / 64] >> i % 64));
    most = vmaxq_u32(most, vld1q_u32(weights + i) & vtstq_u32(points, bits));
  }
  return vmaxvq_u32(most);
}

}  // namespace kernel::lanes
