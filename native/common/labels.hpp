// Canonical labels: an order of a hypergraph's points that is nearly always the same for isomorphic ones.
// This is McKay's refinement without backtracking, so a user must compare the relabelled sets themselves.
// It finds a board's automorphisms and deeper coincidences alike.
#pragma once

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "bits.hpp"

namespace common {

// A count for each of a few hashes.
class Counter {
 public:
  void reset(std::size_t most_hashes) { slots_.assign(2 * std::bit_ceil(most_hashes + 1), {}); }

  int& operator[](Word hash) {
    const auto mark = static_cast<std::uint32_t>(hash >> 32) | 1;
    for (std::size_t i = hash;; ++i) {
      Slot& slot = slots_[i & (slots_.size() - 1)];
      if (slot.mark && slot.mark != mark) continue;
      slot.mark = mark;
      return slot.count;
    }
  }

 private:
  struct Slot {
    std::uint32_t mark;
    int count;
  };
  std::vector<Slot> slots_;
};

class Refiner {
 public:
  using Points = std::vector<std::uint16_t>;

  // Starts a hypergraph on the points below `size`.
  void reset(int size) {
    size_ = size;
    for (Group& group : groups_) group.clear();
    incidences_ = 0;
  }

  // The caller appends the set's points to the result. Only sets of one `kind`, 0 to 3, can be alike.
  Points& add_set(std::size_t size, Word kind) {
    assert(kind < 4);
    if (groups_.size() <= size) groups_.resize(size + 1);
    Group& group = groups_[size];
    group.kinds.push_back(kind + 4 * size);
    incidences_ += size;
    return group.members;
  }

  // To split a class of points, it tries as many of them as about `work` incidences pay for.
  const std::vector<int>& order(std::size_t work, int agreeing) {
    colour_twins();
    // Colours spread by one set in each round, so a long thin hypergraph would take quadratic time.
    // It keeps its own order among equal colours.
    const bool is_compact = refine(colours_).rounds < kMostRounds;
    sort_by(colours_);
    while (is_compact && split_a_cell(colours_, work, agreeing)) sort_by(colours_);
    return order_;
  }

 private:
  using Colours = std::vector<Word>;
  static constexpr std::size_t kLargestUnrolledSet = 6;
  static constexpr int kMostRounds = 16;  // of one refinement

  struct Group {
    Points members;
    std::vector<Word> kinds;  // of each set, with its size

    void clear() {
      members.clear();
      kinds.clear();
    }
  };

  // Visits the kind and the members of each set. The usual sizes get loops of a fixed length.
  template <std::size_t Size = 2, class Visit>
  void each_set(Visit visit) const {
    const auto visit_group = [&]<std::size_t Extent>(std::size_t size) {
      const std::uint16_t* members = groups_[size].members.data();
      for (const Word kind : groups_[size].kinds) {
        visit(kind, std::span<const std::uint16_t, Extent>(members, size));
        members += size;
      }
    };
    if constexpr (Size <= kLargestUnrolledSet) {
      if (Size < groups_.size()) visit_group.template operator()<Size>(Size);
      each_set<Size + 1>(visit);
    } else {
      for (std::size_t size = 1; size < groups_.size(); size = std::max(size + 1, Size))
        visit_group.template operator()<std::dynamic_extent>(size);
    }
  }

  // Points that lie in the same sets can be swapped, so any order among them will do.
  void colour_twins() {
    colours_.assign(size_, 0);
    Word sets = 0;
    each_set([&](Word, auto members) {
      const Word mark = mix(++sets);
      for (const int point : members) colours_[point] += mark;
    });
    counter_.reset(size_);
    for (Word& colour : colours_) colour = mix(Word(counter_[colour]++));
  }

  int count_distinct(const Colours& colours) {
    counter_.reset(size_);
    int distinct = 0;
    for (Word colour : colours) distinct += !counter_[colour]++;
    return distinct;
  }

  struct Refined {
    Word invariant;
    int rounds;
  };

  // Recolours each point by the colours in its sets, until no class splits.
  Refined refine(Colours& colours) {
    int before = 0;
    for (int rounds = 1;; ++rounds) {
      next_ = colours;
      each_set([old = colours.data(), next = next_.data()](Word sum, auto members) {
        for (const int point : members) sum += old[point];
        sum = mix(sum);
        for (const int point : members) next[point] += sum;
      });
      for (int i = 0; i < size_; ++i) colours[i] = mix(next_[i]);
      const int distinct = count_distinct(colours);
      if (distinct == size_ || distinct <= before || rounds == kMostRounds)
        return {std::accumulate(colours.begin(), colours.end(), Word{0}), rounds};
      before = distinct;
    }
  }

  void sort_by(const Colours& colours) {
    order_.resize(size_);
    std::iota(order_.begin(), order_.end(), 0);
    std::sort(order_.begin(), order_.end(),
              [&](int a, int b) { return std::pair(colours[a], a) < std::pair(colours[b], b); });
  }

  // Singles out the point of the largest class that refines to the least invariant. If the first and the
  // next `agreeing` points refine alike, the class is taken for an orbit.
  bool split_a_cell(Colours& colours, std::size_t work, int agreeing) {
    int start = 0, length = 1;
    for (int from = 0, to = 0; from < size_; from = to) {
      while (to < size_ && colours[order_[to]] == colours[order_[from]]) ++to;
      if (to - from > length) {
        start = from;
        length = to - from;
      }
    }
    if (length == 1) return false;
    const int tries = std::clamp<int>(work / incidences_, 1, length);
    Word least = 0;
    bool all_agree = true;
    for (int i = 0; i < tries; ++i) {
      trial_ = colours;
      trial_[order_[start + i]] = mix(colours[order_[start]] + 1);
      const Word invariant = refine(trial_).invariant;
      all_agree &= i == 0 || invariant == least;
      if (all_agree && i == agreeing) break;
      if (i == 0 || invariant < least) {
        least = invariant;
        best_.swap(trial_);
      }
    }
    colours.swap(best_);
    return true;
  }

  int size_ = 0;
  std::size_t incidences_ = 0;
  std::vector<Group> groups_;  // by the size of their sets
  std::vector<int> order_;
  Colours colours_, next_, trial_, best_;
  Counter counter_;
};

}  // namespace common
