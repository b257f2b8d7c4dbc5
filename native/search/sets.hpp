// Families of sets, and the loops over them where the search spends its time. A family is a flat array of bit
// masks, so that playing a move, finding the threats or weighing the points is one pass over it.
//
// sets_vector.hpp overloads these for boards of up to 256 points, with identical results.
#pragma once

#include <algorithm>

#include "constants.hpp"

namespace kernel {

// A view of sets that live in an Arena, which leaves room for a vector store past the end.
template <int W>
struct Sets {
  Bits<W>* set = nullptr;
  int size = 0;
  Bits<W>* begin() const { return set; }
  Bits<W>* end() const { return set + size; }
};

// The points that lie in at least one set, and in at least two.
template <int W>
struct Cover {
  Bits<W> once, twice;
  void add(const Bits<W>& set) {
    twice |= once & set;
    once |= set;
  }
  Cover operator+(const Cover& other) const {
    return {once | other.once, twice | other.twice | (once & other.once)};
  }
};

// Erdős–Selfridge weights: of each point, and of all the sets.
template <int W>
struct Weights {
  alignas(64) Weight of[64 * W];
  Weight score;
};

template <int W>
Weight weight_of(const Bits<W>& set) {
  return kOne >> std::min(set.count(), kWeightBits);
}

// One player takes `own` and the other takes `other`: what is left of the first one's sets.
template <int W>
int play(const Sets<W>& from, const Bits<W>& own, const Bits<W>& other, Bits<W>* out) {
  int size = 0;
  for (const Bits<W>& original : from) {
    const Bits<W> set = original;  // a copy, since `out` may be `from`
    out[size] = set - own;
    size += !(set & other);
  }
  return size;
}

// Drops the sets that have more than `most` points in `counted`.
template <int W>
int keep_few(const Sets<W>& from, const Bits<W>& counted, int most, Bits<W>* out) {
  int size = 0;
  for (const Bits<W>& original : from) {
    const Bits<W> set = original;  // a copy, since `out` may be `from`
    out[size] = set;
    size += (set & counted).count() <= most;
  }
  return size;
}

// Drops the sets that have fewer than `least` points in `counted`.
template <int W>
int keep_many(const Sets<W>& from, const Bits<W>& counted, int least, Bits<W>* out) {
  int size = 0;
  for (const Bits<W>& set : from)
    if ((set & counted).count() >= least) out[size++] = set;
  return size;
}

template <int W>
Cover<W> cover(const Sets<W>& sets) {
  Cover<W> result;
  for (const auto& set : sets) result.add(set);
  return result;
}

template <int W>
Cover<W> cover_of_size(const Sets<W>& sets, int size) {
  Cover<W> result;
  for (const auto& set : sets) result.add(set.count() == size ? set : Bits<W>{});
  return result;
}

template <int W>
Bits<W> threats(const Sets<W>& sets) {
  return cover_of_size(sets, 1).once;
}

// The points of the sets that meet `points` and have at most `most` points.
template <int W>
Bits<W> neighbours(const Sets<W>& sets, const Bits<W>& points, int most) {
  Bits<W> result;
  for (const auto& set : sets)
    if (set & points && set.count() <= most) result |= set;
  return result;
}

// The covers of the sets of two points and of three, in one pass.
template <int W>
std::pair<Cover<W>, Cover<W>> small_covers(const Sets<W>& sets) {
  Cover<W> pairs, triples;
  for (const auto& set : sets) {
    const int size = set.count();
    pairs.add(size == 2 ? set : Bits<W>{});
    triples.add(size == 3 ? set : Bits<W>{});
  }
  return {pairs, triples};
}

// `neighbours` with at most 2 points and with at most `most`, in one pass.
template <int W>
std::pair<Bits<W>, Bits<W>> close_and_far_neighbours(const Sets<W>& sets, const Bits<W>& points, int most) {
  Bits<W> close, far;
  for (const auto& set : sets) {
    if (!(set & points)) continue;
    if (set.count() <= 2) close |= set;
    if (set.count() <= most) far |= set;
  }
  return {close, far};
}

template <int W>
int count_supersets(const Sets<W>& sets, const Bits<W>& part) {
  int total = 0;
  for (const auto& set : sets) total += part.within(set);
  return total;
}

template <int W>
int count_of_size(const Sets<W>& sets, int size) {
  int total = 0;
  for (const auto& set : sets) total += set.count() == size;
  return total;
}

template <int W>
Word hash(const Sets<W>& sets, Word salt) {
  Word sum = 0;
  for (const auto& set : sets) sum += set.hash(salt);
  return sum;
}

template <int W>
void weigh_plainly(const Sets<W>& sets, Weights<W>& weights) {
  weights = {};
  for (const auto& set : sets) {
    const Weight weight = weight_of(set);
    weights.score += weight;
    set.each([&](int point) { weights.of[point] += weight; });
  }
}

template <int W>
void weigh(const Sets<W>& sets, Weights<W>& weights) {
  weigh_plainly(sets, weights);
}

// The sum, over each point of each set, of the square of the set's weight. 1 counts as 2^kMeetingBits.
template <int W>
Weight self_meetings(const Sets<W>& sets) {
  Weight sum = 0;
  for (const auto& set : sets)
    sum += static_cast<Weight>((Word(set.count()) << kMeetingBits) >> 2 * std::min(set.count(), kWeightBits));
  return sum;
}

// The points that bring the score to 1 or more. The potential settles every other move.
template <int W>
Bits<W> dangerous(const Weights<W>& weights, const Bits<W>& among) {
  Bits<W> result;
  among.each([&](int point) {
    if (weights.score + weights.of[point] >= kOne) result |= Bits<W>::of(point);
  });
  return result;
}

// The lowest of the heaviest points.
template <int W>
int heaviest(const Weights<W>& weights, const Bits<W>& among) {
  int best = among.lowest();
  among.each([&](int point) { best = weights.of[point] > weights.of[best] ? point : best; });
  return best;
}

}  // namespace kernel

#ifdef KERNEL_VECTORS
#include "sets_vector.hpp"
#endif
