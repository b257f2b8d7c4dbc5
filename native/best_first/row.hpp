// A short vector of numbers, held in the widest vectors that the compiler may use. They round alike at every
// width, so that has no effect on the proof.
#pragma once

#include <cstring>
#include <utility>

namespace best_first {

constexpr int kChannels = 16;

class Row {
 public:
  float operator[](int channel) const {
    float value;
    std::memcpy(&value, reinterpret_cast<const char*>(parts_) + channel * sizeof value, sizeof value);
    return value;
  }
  void set(int channel, float value) {
    std::memcpy(reinterpret_cast<char*>(parts_) + channel * sizeof value, &value, sizeof value);
  }

  friend Row operator+(const Row& a, const Row& b) {
    return of([&](int i) { return a.parts_[i] + b.parts_[i]; });
  }
  friend Row operator-(const Row& a, const Row& b) {
    return of([&](int i) { return a.parts_[i] - b.parts_[i]; });
  }
  friend Row operator*(const Row& a, const Row& b) {
    return of([&](int i) { return a.parts_[i] * b.parts_[i]; });
  }
  friend Row operator*(const Row& a, float b) {
    return of([&](int i) { return a.parts_[i] * b; });
  }
  Row& operator+=(const Row& other) { return *this = *this + other; }

  // With 0 in the channels in which `test` is not positive.
  Row where_positive(const Row& test) const {
    return of([&](int i) { return test.parts_[i] > 0 ? parts_[i] : Part{}; });
  }
  Row rectified() const { return where_positive(*this); }

  float sum() const {
    float sums[4] = {};
    for (int channel = 0; channel < kChannels; channel += 4)
      for (int i = 0; i < 4; ++i) sums[i] += (*this)[channel + i];
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
  }

 private:
#if defined(__AVX2__) && (defined(__GNUC__) || defined(__clang__))
  using Part = float __attribute__((vector_size(32)));
#elif defined(__GNUC__) || defined(__clang__)
  using Part = float __attribute__((vector_size(16)));
#else
  using Part = float;
#endif

  // Spelt out for each part, since at -O2 a loop would go through memory.
  template <class Each>
  static Row of(Each each) {
    return [&]<int... kPart>(std::integer_sequence<int, kPart...>) {
      Row row;
      ((row.parts_[kPart] = each(kPart)), ...);
      return row;
    }(std::make_integer_sequence<int, kParts>());
  }

  static constexpr int kParts = kChannels * sizeof(float) / sizeof(Part);
  Part parts_[kParts] = {};
};

}  // namespace best_first
