// A short vector of numbers, as a few of the 128-bit vectors that every supported processor has.
#pragma once

#include <array>

namespace best_first {

#ifndef CH
#define CH 16
#endif
#ifndef LN
#define LN 4
#endif
constexpr int kChannels = CH;

class Row {
 public:
  float operator[](int channel) const { return parts_[channel / kLanes][channel % kLanes]; }
  void set(int channel, float value) { parts_[channel / kLanes][channel % kLanes] = value; }

  friend Row operator+(const Row& a, const Row& b) { return of([&](int i) { return a.parts_[i] + b.parts_[i]; }); }
  friend Row operator-(const Row& a, const Row& b) { return of([&](int i) { return a.parts_[i] - b.parts_[i]; }); }
  friend Row operator*(const Row& a, const Row& b) { return of([&](int i) { return a.parts_[i] * b.parts_[i]; }); }
  friend Row operator*(const Row& a, float b) { return of([&](int i) { return a.parts_[i] * b; }); }
  Row& operator+=(const Row& other) { return *this = *this + other; }

  // With 0 in the channels in which `test` is not positive.
  Row where_positive(const Row& test) const {
    return of([&](int i) { return test.parts_[i] > 0 ? parts_[i] : Part{}; });
  }
  Row rectified() const { return where_positive(*this); }

  float sum() const {
    Part total = {};
    for (Part part : parts_) total += part;
    float sum = 0;
    for (int lane = 0; lane < kLanes; ++lane) sum += total[lane];
    return sum;
  }

 private:
  static constexpr int kLanes = LN, kParts = kChannels / kLanes;
  using Part = float __attribute__((vector_size(kLanes * sizeof(float))));

  template <class Each>
  [[gnu::always_inline]] static Row of(Each each) {
    Row row;
#pragma GCC unroll 8
    for (int i = 0; i < kParts; ++i) row.parts_[i] = each(i);
    return row;
  }

  Part parts_[kParts] = {};
};

}  // namespace best_first
