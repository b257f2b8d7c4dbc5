// Symmetry, by relabelling residuals so that isomorphic ones nearly always get the same labels.
// This is McKay's refinement without backtracking. A miss costs only time, because the key is that of
// the relabelled residual itself. It finds the board's automorphisms and deeper coincidences alike.
#pragma once

#include <array>
#include <numeric>
#include <span>

#include "rules.hpp"

namespace kernel {

template <int W>
struct Labelling {
  Word key;
  std::array<std::uint16_t, 64 * W> label, point;  // inverse to each other, on the residual's points
  int size;
};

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

template <int W>
class Labeller {
 public:
  void label(const State<W>& s, Labelling<W>& out) {
    // The search, the choice of a move and the prover each ask about the same residuals.
    const Word key = s.key();
    Recent& recent = recent_[key % recent_.size()];
    if (recent.key != key || recent.points.empty()) {
      order_points(s, recent.points);
      recent.key = key;
      spell_out(recent.points, out);
      recent.canonical_key = key_under(s, out);
    } else {
      spell_out(recent.points, out);
    }
    out.key = recent.canonical_key;
  }

 private:
  using Colours = std::vector<Word>;
  using Points = std::vector<std::uint16_t>;

  struct Group {
    Points members;
    std::vector<Word> kinds;  // of each set: whose it is, and its size

    void clear() {
      members.clear();
      kinds.clear();
    }
  };

  struct Recent {
    Word key, canonical_key;
    Points points;
  };

  void order_points(const State<W>& s, Points& ordered) {
    load(s);
    colour_twins();
    // Colours spread by one set in each round, so a long thin residual would take quadratic time.
    // It keeps its own order among equal colours.
    const bool is_compact = refine(colours_).rounds < kMostRounds;
    // The first few moves of a wide board have subtrees that repay any effort.
    const std::size_t work = W > 1 && s.ply <= kLastOpeningPly ? kOpeningWorkPerSplit : kWorkPerSplit;
    // A miss costs most in Breaker's proofs, which are the largest.
    const int agreeing = s.defence.size ? kAgreeingPoints : size_;
    sort_by(colours_);
    while (is_compact && split_a_cell(colours_, work, agreeing)) sort_by(colours_);
    ordered.resize(size_);
    for (int i = 0; i < size_; ++i) ordered[i] = points_[order_[i]];
  }

  static void spell_out(const Points& ordered, Labelling<W>& out) {
    out.size = static_cast<int>(ordered.size());
    for (int i = 0; i < out.size; ++i) {
      out.point[i] = ordered[i];
      out.label[ordered[i]] = i;
    }
  }

  Word key_under(const State<W>& s, const Labelling<W>& labelling) {
    relabelled_.clear();
    for (const Sets<W>* sets : {&s.attack, &s.defence})
      for (const auto& set : *sets) relabelled_.push_back(set.image(labelling.label));
    Bits<W>* sets = relabelled_.data();
    return mix(
        State<W>{{sets, s.attack.size}, {sets + s.attack.size, s.defence.size}, s.turn, s.limit}.key());
  }

  // Lists each set once. In Tic-Tac-Toe most belong to both players.
  void load(const State<W>& s) {
    std::array<std::uint16_t, 64 * W> index;
    points_.clear();
    s.points().each([&](int point) {
      index[point] = points_.size();
      points_.push_back(point);
    });
    size_ = static_cast<int>(points_.size());
    for (Group& group : groups_) group.clear();
    incidences_ = 0;
    const auto add = [&](const Bits<W>& set, Word owners) {
      const std::size_t size = set.count();
      if (groups_.size() <= size) groups_.resize(size + 1);
      Group& group = groups_[size];
      set.each([&](int point) { group.members.push_back(index[point]); });
      group.kinds.push_back(owners + 4 * size);
      incidences_ += size;
    };
    if (!s.defence.size) {
      for (const auto& set : s.attack) add(set, 1);
      return;
    }
    counter_.reset(s.attack.size + s.defence.size);
    for (const auto& set : s.defence) ++counter_[set.hash(0)];
    for (const auto& set : s.attack) {
      int& copies = counter_[set.hash(0)];
      add(set, copies ? 3 : 1);
      copies -= copies > 0;
    }
    for (const auto& set : s.defence)
      if (int& copies = counter_[set.hash(0)]; copies > 0) {
        add(set, 2);
        --copies;
      }
  }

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
  Points points_;
  std::vector<Group> groups_;  // by the size of their sets
  std::vector<int> order_;
  Colours colours_, next_, trial_, best_;
  Counter counter_;
  std::vector<Bits<W>> relabelled_;
  std::vector<Recent> recent_{kRecentLabellings};
};

}  // namespace kernel
