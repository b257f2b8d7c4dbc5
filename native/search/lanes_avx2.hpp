// Four words at a time, for sets_vector.hpp. lanes_avx512.hpp has the same functions, and their contracts.
// AVX2 has no lane masks, no packing and no bit count, so small tables stand in for them.
#pragma once

#include <array>
#include <cstring>

#include "constants.hpp"
#include "intrinsics.hpp"

namespace kernel::lanes {

using Vector = __m256i;
using Mask = unsigned;
constexpr int kLanes = 4;

struct alignas(64) MaskRow {
  std::int32_t filled[2 * kLanes];   // all ones in the mask's lanes
  std::int32_t packing[2 * kLanes];  // the halves of those lanes, in order
};

inline constexpr auto kMaskRows = [] {
  std::array<MaskRow, 1 << kLanes> rows{};
  for (Mask mask = 0; mask < rows.size(); ++mask) {
    int packed = 0;
    for (int half = 0; half < 2 * kLanes; ++half) {
      if (!(mask >> half / 2 & 1)) continue;
      rows[mask].filled[half] = -1;
      rows[mask].packing[packed++] = half;
    }
  }
  return rows;
}();

inline Vector aligned(const void* bytes) { return _mm256_load_si256(static_cast<const Vector*>(bytes)); }
inline Mask mask_of(Vector filled) { return _mm256_movemask_pd(_mm256_castsi256_pd(filled)); }

inline Mask first_lanes(int count) { return _bzhi_u32((1 << kLanes) - 1, count); }
inline Vector all(Word word) { return _mm256_set1_epi64x(static_cast<long long>(word)); }

inline Vector load(Mask live, const void* words) {
  if (live == kMaskRows.size() - 1) return _mm256_loadu_si256(static_cast<const Vector*>(words));
  return _mm256_maskload_epi64(static_cast<const long long*>(words), aligned(kMaskRows[live].filled));
}

inline void store_packed(void* out, Mask kept, Vector words) {
  const Vector packed = _mm256_permutevar8x32_epi32(words, aligned(kMaskRows[kept].packing));
  _mm256_storeu_si256(static_cast<Vector*>(out), packed);
}

inline Vector only(Mask kept, Vector words) { return words & aligned(kMaskRows[kept].filled); }
inline Vector only_if_equal(Vector a, Vector b, Vector words) { return words & _mm256_cmpeq_epi64(a, b); }
inline Mask is_zero(Vector words) { return mask_of(_mm256_cmpeq_epi64(words, Vector{})); }
inline Mask is_greater(Vector a, Vector b) { return mask_of(_mm256_cmpgt_epi64(a, b)); }

// Muła's method: look up each half of each byte, and add the bytes of each word.
inline Vector bit_counts(Vector words) {
  const Vector counts =
      _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
  const Vector half = _mm256_set1_epi8(0x0f);
  const Vector low = _mm256_shuffle_epi8(counts, words & half);
  const Vector high = _mm256_shuffle_epi8(counts, _mm256_srli_epi16(words, 4) & half);
  return _mm256_sad_epu8(_mm256_add_epi8(low, high), Vector{});
}

template <int Distance>
Vector swapped(Vector words) {
  if constexpr (Distance == 1) return _mm256_shuffle_epi32(words, 0b01'00'11'10);
  return _mm256_permute4x64_epi64(words, 0b01'00'11'10);
}

constexpr int kWeightsPerVector = 8;

// The sums for 32 points. They have 16 bits, so that a vector has twice as many, and stick at their maximum.
class ShortSums {
 public:
  void add(const void* half_of_a_word, Vector weight) {
    std::int32_t half;
    std::memcpy(&half, half_of_a_word, sizeof half);
    const Vector points = _mm256_set1_epi32(half);
    const Vector bits = _mm256_sllv_epi32(_mm256_set1_epi16(1), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
    even_bytes_ = _mm256_adds_epu16(even_bytes_, _mm256_sign_epi16(weight, points & bits));
    odd_bytes_ =
        _mm256_adds_epu16(odd_bytes_, _mm256_sign_epi16(weight, _mm256_srli_epi16(points, 8) & bits));
  }
  bool store(Weight* out) const {
    Vector* eights = reinterpret_cast<Vector*>(out);
    eights[0] = even_bytes_ & _mm256_set1_epi32(0xffff);
    eights[1] = odd_bytes_ & _mm256_set1_epi32(0xffff);
    eights[2] = _mm256_srli_epi32(even_bytes_, 16);
    eights[3] = _mm256_srli_epi32(odd_bytes_, 16);
    const Vector stuck = _mm256_cmpeq_epi16(_mm256_max_epu16(even_bytes_, odd_bytes_), ~Vector{});
    return _mm256_testz_si256(stuck, stuck);
  }

 private:
  Vector even_bytes_ = {}, odd_bytes_ = {};  // for points 0–7 and 16–23 in turn, and for the others
};

// Not an array of `ShortSums`, which the compiler would keep in memory.
template <int W, int Half = 0>
class PointSums {
 public:
  void add(const Bits<W>& set, Weight weight) {
    first_.add(reinterpret_cast<const char*>(set.word) + 4 * Half,
               _mm256_set1_epi16(static_cast<short>(weight)));
    rest_.add(set, weight);
  }
  bool store(Weight* out) const { return first_.store(out) && rest_.store(out + 32); }

 private:
  struct None {
    void add(const Bits<W>&, Weight) {}
    bool store(Weight*) const { return true; }
  };
  ShortSums first_;
  std::conditional_t<(Half + 1 < 2 * W), PointSums<W, Half + 1>, None> rest_;
};

inline Word at_least(const Weight* weights, Weight least) {
  const Vector bound = _mm256_set1_epi32(static_cast<int>(least));
  Word found = 0;
  for (int i = 0; i < 64; i += kWeightsPerVector) {
    const Vector enough = _mm256_cmpeq_epi32(_mm256_min_epu32(aligned(weights + i), bound), bound);
    found |= static_cast<Word>(_mm256_movemask_ps(_mm256_castsi256_ps(enough))) << i;
  }
  return found;
}

template <int W>
Weight greatest(const Weight* weights, const Bits<W>& among) {
  const Vector bits = _mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128);
  Vector most = {};
  for (int i = 0; i < 64 * W; i += kWeightsPerVector) {
    const Vector points = _mm256_set1_epi32(static_cast<int>(among.word[i / 64] >> i % 64));
    most = _mm256_max_epu32(most, aligned(weights + i) & _mm256_cmpeq_epi32(points & bits, bits));
  }
  most = _mm256_max_epu32(most, swapped<2>(most));
  most = _mm256_max_epu32(most, swapped<1>(most));
  return std::max<Weight>(_mm256_extract_epi32(most, 0), _mm256_extract_epi32(most, 1));
}

}  // namespace kernel::lanes
