// Eight words at a time, for sets_vector.hpp. The other lanes_*.hpp have the same functions.
#pragma once

#include <array>

#include "constants.hpp"
#include "intrinsics.hpp"

namespace kernel::lanes {

using Vector = __m512i;
using Mask = __mmask8;  // a bit for each lane
constexpr int kLanes = 8;

inline Mask first_lanes(int count) { return static_cast<Mask>(_bzhi_u32((1 << kLanes) - 1, count)); }
inline Vector all(Word word) { return _mm512_set1_epi64(static_cast<long long>(word)); }

// The other lanes read as zero, and their memory is not touched.
inline Vector load(Mask live, const void* words) { return _mm512_maskz_loadu_epi64(live, words); }

// Writes a whole vector, with the kept lanes first.
inline void store_packed(void* out, Mask kept, Vector words) {
  _mm512_storeu_si512(out, _mm512_maskz_compress_epi64(kept, words));
}

inline Vector only(Mask kept, Vector words) { return _mm512_maskz_mov_epi64(kept, words); }
inline Vector only_if_equal(Vector a, Vector b, Vector words) {
  return only(_mm512_cmpeq_epi64_mask(a, b), words);
}
inline Mask is_zero(Vector words) { return _mm512_testn_epi64_mask(words, words); }
inline Mask is_greater(Vector a, Vector b) { return _mm512_cmpgt_epi64_mask(a, b); }
inline Vector bit_counts(Vector words) { return _mm512_popcnt_epi64(words); }

// Lane i gets lane i ^ Distance.
template <int Distance>
Vector swapped(Vector words) {
  if constexpr (Distance == 1) return _mm512_shuffle_epi32(words, _MM_PERM_BADC);
  if constexpr (Distance == 2) return _mm512_permutex_epi64(words, 0b01'00'11'10);
  return _mm512_alignr_epi64(words, words, 4);
}

constexpr int kWeightsPerVector = 16;

template <int W>
__mmask16 slice(const Bits<W>& points, int i) {
  return static_cast<__mmask16>(points.word[i / 4] >> kWeightsPerVector * (i % 4));
}

// A sum of weights for each point. A set is also a lane mask, so adding its weight to all of its points
// takes a few masked additions. On one word, sums of 16 bits are nearly always enough, and twice as fast.
template <int W>
class PointSums {
 public:
  void add(const Bits<W>& set, Weight weight) {
    const Vector each = _mm512_set1_epi32(static_cast<int>(weight));
    for (int i = 0; i < 4 * W; ++i) sum_[i] = _mm512_mask_add_epi32(sum_[i], slice(set, i), sum_[i], each);
  }
  // Returns whether the sums are exact.
  bool store(Weight* out) const {
    for (int i = 0; i < 4 * W; ++i) _mm512_store_si512(out + kWeightsPerVector * i, sum_[i]);
    return true;
  }

 private:
  Vector sum_[4 * W] = {};
};

template <>
class PointSums<1> {
 public:
  void add(const Bits<1>& set, Weight weight) {
    const Vector each = _mm512_set1_epi16(static_cast<short>(weight));
    const auto halves = std::bit_cast<std::array<__mmask32, 2>>(set);
    for (int i = 0; i < 2; ++i) sum_[i] = _mm512_mask_adds_epu16(sum_[i], halves[i], sum_[i], each);
  }
  bool store(Weight* out) const {
    for (const Vector& sum : sum_) {
      _mm512_store_si512(out, _mm512_cvtepu16_epi32(_mm512_castsi512_si256(sum)));
      _mm512_store_si512(out + kWeightsPerVector, _mm512_cvtepu16_epi32(_mm512_extracti64x4_epi64(sum, 1)));
      out += 2 * kWeightsPerVector;
    }
    return !_mm512_cmpeq_epu16_mask(_mm512_max_epu16(sum_[0], sum_[1]), ~Vector{});
  }

 private:
  Vector sum_[2] = {};
};

// Of 64 aligned weights, those that are at least `least`.
inline Word at_least(const Weight* weights, Weight least) {
  const Vector bound = _mm512_set1_epi32(static_cast<int>(least));
  Word found = 0;
  for (int i = 0; i < 64; i += kWeightsPerVector)
    found |= Word{_mm512_cmpge_epu32_mask(_mm512_load_si512(weights + i), bound)} << i;
  return found;
}

template <int W>
Weight greatest(const Weight* weights, const Bits<W>& among) {
  Vector most = _mm512_setzero_si512();
  for (int i = 0; i < 4 * W; ++i)
    most = _mm512_max_epu32(most, _mm512_maskz_load_epi32(slice(among, i), weights + kWeightsPerVector * i));
  return _mm512_reduce_max_epu32(most);
}

}  // namespace kernel::lanes
