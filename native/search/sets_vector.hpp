// The loops of sets.hpp with several sets in each vector, and with identical results. A set takes W lanes.
// The constraint on each function makes the compiler prefer it to the plain one.
#pragma once

#ifdef KERNEL_AVX512
#include "lanes_avx512.hpp"
#elif defined(KERNEL_AVX2)
#include "lanes_avx2.hpp"
#else
#include "lanes_neon.hpp"
#endif

namespace kernel {
namespace lanes {

template <int W>
concept FitsAVector = W <= kLanes;

using Words = Word __attribute__((vector_size(sizeof(Vector))));

constexpr Mask kEveryLane = (1 << kLanes) - 1;

// The same points in the lanes of each set.
template <int W>
Vector repeated(const Bits<W>& points) {
  if constexpr (W == 1) return all(points.word[0]);
  Vector words = {};
  for (int lane = 0; lane < kLanes; ++lane) words[lane] = static_cast<long long>(points.word[lane % W]);
  return words;
}

// Gives each lane the combination of those whose numbers differ from its own in the bits from `From` to `To`.
template <int From, int To, class Combine>
Vector combined(Vector words, Combine combine) {
  if constexpr (From < To) return combined<2 * From, To>(combine(words, swapped<From>(words)), combine);
  return words;
}

inline constexpr auto kUnion = [](Vector a, Vector b) { return a | b; };
inline constexpr auto kSum = [](Vector a, Vector b) { return a + b; };

template <int W>
Mask is_empty(Vector sets) {
  return is_zero(combined<1, W>(sets, kUnion));
}

template <int W>
Vector sizes(Vector sets) {
  return combined<1, W>(bit_counts(sets), kSum);
}

// Without a bit count, it is quicker to clear the lowest point once or twice.
template <int W>
[[gnu::always_inline]] inline Mask has_at_most(Vector sets, int most) {
  if (W > 1 || kLanes == 8 || most < 1 || most > 2) return is_greater(all(most + 1), sizes<W>(sets));
  const Words rest = (Words)sets & ((Words)sets - 1);
  return is_zero((Vector)(most == 1 ? rest : rest & (rest - 1)));
}

// Halves each value that many times for each point of its set, as `weight_of` does.
template <int W>
Vector halved(Vector values, Vector sets, int times) {
  const Vector size = sizes<W>(sets), most = all(kWeightBits);
  return (Vector)((Words)values >> (Words)((size < most ? size : most) * times));
}

// The sum over the sets.
template <int W>
Weight total(Vector values) {
  return static_cast<Weight>(combined<W, kLanes>(values, kSum)[0]);
}

template <int W>
Bits<W> first_set(Vector sets) {
  Bits<W> set;
  for (int i = 0; i < W; ++i) set.word[i] = static_cast<Word>(sets[i]);
  return set;
}

template <int W>
Bits<W> union_of(Vector sets) {
  return first_set<W>(combined<W, kLanes>(sets, kUnion));
}

// Lanes past the last set read as zero.
template <int W, class Visit>
[[gnu::always_inline]] inline void each_vector(const Sets<W>& sets, Visit visit) {
  const Bits<W>* next = sets.set;
  int words = W * sets.size;
  // A branch costs more than a masked load, where that is as cheap as a plain one.
  if constexpr (kLanes == 8) {
    for (; words > 0; words -= kLanes, next += kLanes / W) {
      const Mask live = first_lanes(std::min(words, kLanes));
      visit(load(live, next), live);
    }
  } else if (words) {  // an empty family may have no address, at which qemu faults even on a masked load
    for (; words >= kLanes; words -= kLanes, next += kLanes / W) visit(load(kEveryLane, next), kEveryLane);
    const Mask live = first_lanes(words);
    visit(load(live, next), live);
  }
}

// Copies the sets that `keep` picks, less the points of `taken`.
template <int W, class Keep>
[[gnu::always_inline]] inline int filter(const Sets<W>& from, const Bits<W>& taken, Bits<W>* out, Keep keep) {
  const Vector left = ~repeated(taken);
  unsigned size = 0;
  each_vector(from, [&](Vector sets, Mask live) {
    const Mask kept = live & keep(sets);
    store_packed(out + size, kept, sets & left);
    size += std::popcount(unsigned{kept}) / unsigned{W};
  });
  return static_cast<int>(size);
}

struct LaneCover {
  Vector once = {}, twice = {};

  void add(Vector sets) {
    twice |= once & sets;
    once |= sets;
  }
  template <int W, int Distance = W>
  Cover<W> total() {
    if constexpr (Distance < kLanes) {
      twice |= swapped<Distance>(twice);
      add(swapped<Distance>(once));
      return total<W, 2 * Distance>();
    }
    return {first_set<W>(once), first_set<W>(twice)};
  }
};

template <int W>
Vector of_size(Vector sets, int size) {
  if (W == 1 && kLanes < 8 && size == 1) return only_if_equal(sets & (Vector)((Words)sets - 1), all(0), sets);
  return only_if_equal(sizes<W>(sets), all(size), sets);
}

template <int W>
Bits<W> at_least(const Weights<W>& weights, Weight least) {
  Bits<W> points;
  for (int i = 0; i < W; ++i) points.word[i] = at_least(weights.of + 64 * i, least);
  return points;
}

}  // namespace lanes

template <int W>
  requires lanes::FitsAVector<W>
int play(const Sets<W>& from, const Bits<W>& own, const Bits<W>& other, Bits<W>* out) {
  const lanes::Vector blocked = lanes::repeated(other);
  return lanes::filter(from, own, out,
                       [&](lanes::Vector sets) { return lanes::is_empty<W>(sets & blocked); });
}

template <int W>
  requires lanes::FitsAVector<W>
int keep_few(const Sets<W>& from, const Bits<W>& counted, int most, Bits<W>* out) {
  const lanes::Vector points = lanes::repeated(counted);
  return lanes::filter(from, {}, out,
                       [&](lanes::Vector sets) { return lanes::has_at_most<W>(sets & points, most); });
}

template <int W>
  requires lanes::FitsAVector<W>
int keep_many(const Sets<W>& from, const Bits<W>& counted, int least, Bits<W>* out) {
  const lanes::Vector points = lanes::repeated(counted);
  return lanes::filter(from, {}, out, [&](lanes::Vector sets) {
    return static_cast<lanes::Mask>(~lanes::has_at_most<W>(sets & points, least - 1));
  });
}

template <int W>
  requires lanes::FitsAVector<W>
Cover<W> cover(const Sets<W>& sets) {
  lanes::LaneCover found;
  lanes::each_vector(sets, [&](lanes::Vector some, lanes::Mask) { found.add(some); });
  return found.total<W>();
}

template <int W>
  requires lanes::FitsAVector<W>
Cover<W> cover_of_size(const Sets<W>& sets, int size) {
  lanes::LaneCover found;
  lanes::each_vector(sets,
                     [&](lanes::Vector some, lanes::Mask) { found.add(lanes::of_size<W>(some, size)); });
  return found.total<W>();
}

template <int W>
  requires lanes::FitsAVector<W>
Bits<W> threats(const Sets<W>& sets) {
  lanes::Vector found = {};
  lanes::each_vector(sets, [&](lanes::Vector some, lanes::Mask) { found |= lanes::of_size<W>(some, 1); });
  return lanes::union_of<W>(found);
}

template <int W>
  requires lanes::FitsAVector<W>
Bits<W> neighbours(const Sets<W>& sets, const Bits<W>& points, int most) {
  const lanes::Vector met = lanes::repeated(points);
  lanes::Vector found = {};
  lanes::each_vector(sets, [&](lanes::Vector some, lanes::Mask) {
    const lanes::Mask small = lanes::has_at_most<W>(some, most);
    found |= lanes::only(small & ~lanes::is_empty<W>(some & met), some);
  });
  return lanes::union_of<W>(found);
}

template <int W>
  requires lanes::FitsAVector<W>
std::pair<Cover<W>, Cover<W>> small_covers(const Sets<W>& sets) {
  lanes::LaneCover pairs, triples;
  lanes::each_vector(sets, [&](lanes::Vector some, lanes::Mask) {
    const lanes::Vector sizes = lanes::sizes<W>(some);
    pairs.add(lanes::only_if_equal(sizes, lanes::all(2), some));
    triples.add(lanes::only_if_equal(sizes, lanes::all(3), some));
  });
  return {pairs.total<W>(), triples.total<W>()};
}

template <int W>
  requires lanes::FitsAVector<W>
std::pair<Bits<W>, Bits<W>> close_and_far_neighbours(const Sets<W>& sets, const Bits<W>& points, int most) {
  const lanes::Vector met = lanes::repeated(points);
  lanes::Vector close = {}, far = {};
  lanes::each_vector(sets, [&](lanes::Vector some, lanes::Mask) {
    const lanes::Vector shared = lanes::combined<1, W>(some & met, lanes::kUnion);
    const lanes::Vector sizes = lanes::sizes<W>(some), meeting = shared != 0 ? some : shared;
    close |= sizes < 3 ? meeting : lanes::Vector{};
    far |= sizes <= most ? meeting : lanes::Vector{};
  });
  return {lanes::union_of<W>(close), lanes::union_of<W>(far)};
}

template <int W>
  requires lanes::FitsAVector<W>
int count_supersets(const Sets<W>& sets, const Bits<W>& part) {
  const lanes::Vector needed = lanes::repeated(part);
  int words = 0;
  lanes::each_vector(sets, [&](lanes::Vector some, lanes::Mask live) {
    words += std::popcount(static_cast<unsigned>(live & lanes::is_empty<W>(needed & ~some)));
  });
  return words / W;
}

template <int W>
  requires lanes::FitsAVector<W>
int count_of_size(const Sets<W>& sets, int size) {
  assert(size > 0);
  int words = 0;
  lanes::each_vector(sets, [&](lanes::Vector some, lanes::Mask) {
    words += std::popcount(unsigned{lanes::is_zero(lanes::sizes<W>(some) - lanes::all(size))});
  });
  return words / W;
}

#ifdef KERNEL_AVX512  // the others cannot multiply whole words
inline Word hash(const Sets<1>& sets, Word salt) {
  using lanes::Words;
  Words sum = {};
  lanes::each_vector(sets, [&](lanes::Vector some, lanes::Mask live) {
    sum += (Words)lanes::only(live, (lanes::Vector)mix((Words)some ^ salt));
  });
  Word total = 0;
  for (int lane = 0; lane < lanes::kLanes; ++lane) total += sum[lane];
  return total;
}
#endif

template <int W>
  requires lanes::FitsAVector<W>
void weigh(const Sets<W>& sets, Weights<W>& weights) {
  lanes::PointSums<W> sums;
  lanes::Vector score = {};
  lanes::each_vector(sets, [&](lanes::Vector some, lanes::Mask live) {
    const lanes::Vector each = lanes::only(live, lanes::halved<W>(lanes::all(kOne), some, 1));
    score += each;
    // An empty lane adds to no point, and a loop of fixed length costs no wrong guess of a branch.
    alignas(lanes::Vector) Bits<W> set[lanes::kLanes / W];
    alignas(lanes::Vector) Word weight[lanes::kLanes];
    *reinterpret_cast<lanes::Vector*>(set) = some;  // memcpy would go by halves, and stall the loads
    *reinterpret_cast<lanes::Vector*>(weight) = each;
    asm("" : "+m"(set), "+m"(weight));  // loading them again is faster than moving them between registers
    for (int i = 0; i < lanes::kLanes / W; ++i) sums.add(set[i], static_cast<Weight>(weight[W * i]));
  });
  weights.score = lanes::total<W>(score);
  if (!sums.store(weights.of)) weigh_plainly(sets, weights);
}

template <int W>
  requires lanes::FitsAVector<W>
Weight self_meetings(const Sets<W>& sets) {
  lanes::Vector sum = {};
  lanes::each_vector(sets, [&](lanes::Vector some, lanes::Mask) {
    sum += lanes::halved<W>(lanes::sizes<W>(some) << kMeetingBits, some, 2);
  });
  return lanes::total<W>(sum);
}

template <int W>
  requires lanes::FitsAVector<W>
Bits<W> dangerous(const Weights<W>& weights, const Bits<W>& among) {
  return weights.score >= kOne ? among : among & lanes::at_least(weights, kOne - weights.score);
}

template <int W>
  requires lanes::FitsAVector<W>
int heaviest(const Weights<W>& weights, const Bits<W>& among) {
  assert(among);
  return (among & lanes::at_least(weights, lanes::greatest(weights.of, among))).lowest();
}

}  // namespace kernel
