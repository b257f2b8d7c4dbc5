// Which move to try first. The starting point is the strategy in Erdős and Selfridge's proof: a set that
// lacks k points weighs 2^-k, and the best guess is the point whose sets weigh most.
//
// Many points tie by that measure, so this file refines it. It adds weight for the defender's own sets and
// for sets that meet, and it ranks Breaker's heaviest points by the position that each would leave.
#pragma once

#include <span>

#include "reductions.hpp"

namespace kernel {

// The defender's own sets make a point just as valuable, to either player.
template <int W>
void add_defence(const State<W>& s, Weights<W>& weights) {
  if (!s.defence.size) return;
  Weights<W> own;
  weigh(s.defence, own);
  for (int point = 0; point < Bits<W>::kPoints; ++point) weights.of[point] += own.of[point];
}

// The paths of a graph have so many detours that these would outweigh the short ways. This leaves the score.
template <int W>
void weigh_steeply(const Sets<W>& sets, Weights<W>& weights) {
  static constexpr auto kSteep = [] {
    std::array<Weight, kWeightBits + 1> steep{kOne};
    for (int more = 1; more <= kWeightBits; ++more)
      steep[more] = static_cast<Weight>(steep[more - 1] / kSteepness);
    return steep;
  }();
  int smallest = Bits<W>::kPoints;
  for (const Bits<W>& set : sets) smallest = std::min(smallest, set.count());
  std::ranges::fill(weights.of, 0);
  for (const Bits<W>& set : sets)
    if (const Weight weight = kSteep[std::min(set.count() - smallest, kWeightBits)])
      set.each([&](int point) { weights.of[point] += weight; });
}

// On a design most points weigh alike. What tells Maker's moves apart is how the sets that a move shortens
// meet his other small sets, since each such meeting is the start of a fork.
template <int W>
void add_meetings(const Sets<W>& sets, Weights<W>& weights) {
  Weight gain[3][Bits<W>::kPoints] = {};  // of a set through this point, by that set's row in the table
  for (const Bits<W>& set : sets)
    if (const int size = set.count(); 2 <= size && size <= 4)
      set.each([&](int point) {
        for (int row = 0; row < 3; ++row) gain[row][point] += kMeetingBonus[row][size - 2];
      });
  for (const Bits<W>& set : sets) {
    const int size = set.count();
    if (size <= 2) {
      set.each([&](int point) { weights.of[point] += kThreatBonus; });
      continue;
    }
    const int row = std::min(size, 5) - 3;
    const Weight with_itself = size <= 4 ? kMeetingBonus[row][size - 2] : 0;
    Weight sum = 0;
    set.each([&](int point) { sum += gain[row][point] - with_itself; });
    set.each([&](int point) { weights.of[point] += sum - (gain[row][point] - with_itself); });
  }
}

// How hard a position is for Breaker. Maker gains from sets that meet, so each such pair counts by the
// product of its weights; but less so when they meet in one point, which a single move takes away.
template <int W>
std::int64_t difficulty(const Sets<W>& sets, const Weights<W>& weights) {
  constexpr int kShift = kWeightBits - kMeetingBits / 2;
  Weight most = 0, meetings = 0;
  for (Weight weight : weights.of) {
    most = std::max(most, weight);
    meetings += (weight >> kShift) * (weight >> kShift);
  }
  if (weights.score + most < kOne) return 0;
  meetings -= std::min(meetings, self_meetings(sets));
  return kScoreFactor * weights.score - kHeaviestFactor * most + kMeetingEighths * meetings / 8;
}

// A pair that Breaker may announce now, and play on: it takes its set away, and doubles the others that
// hold one of its points. That may lose a game that she could hold, but often leaves an easier one.
template <int W>
struct EarlyPair {
  Bits<W> pair;
  State<W> next;
  std::int64_t difficulty;
};

// The two lightest points of the small set where they lower the score most, or raise it by less than `slack`.
template <int W>
std::optional<EarlyPair<W>> early_pair(Rules<W>& rules, const State<W>& s, const Weights<W>& weights,
                                       std::int64_t slack) {
  Bits<W>* out = rules.arena.take(s.attack.size);
  Bits<W> best;
  std::int64_t most_gain = -slack;
  for (const Bits<W>& set : Sets<W>{out, keep_few(s.attack, Bits<W>::all(), kLargestPairedSet, out)}) {
    if (set.count() < 2) return {};
    Word least = ~Word{0}, second = least;  // a weight, and then its point
    set.each([&](int point) {
      const Word ranked = Word{weights.of[point]} << 32 | point;
      second = std::min(second, std::max(least, ranked));
      least = std::min(least, ranked);
    });
    const std::int64_t gain =
        3 * std::int64_t{weight_of(set)} - static_cast<std::int64_t>((least + second) >> 32);
    if (gain <= most_gain) continue;
    most_gain = gain;
    best = Bits<W>::of(static_cast<std::uint32_t>(least)) | Bits<W>::of(static_cast<std::uint32_t>(second));
  }
  if (!best) return {};
  const State<W> next = rules.after_pair(s, best);
  Weights<W> after;
  weigh(next.attack, after);
  return EarlyPair<W>{best, next, difficulty(next.attack, after)};
}

// A hash that isomorphic residuals share. It costs far less than their canonical labels.
template <int W>
Word fingerprint(const Weights<W>& weights) {
  std::uint32_t sum = 0;
  for (std::uint32_t weight : weights.of) {
    const std::uint32_t scattered = weight * 0x9e3779b1;
    sum += (scattered ^ scattered >> 15) * (scattered | 1);
  }
  return mix(Word{sum} << 32 | weights.score);
}

struct Candidate {
  int move;
  std::int64_t difficulty;
  Word fingerprint;  // of the residual that it leaves, at a big node
  bool needs_pair = false;
};

// Breaker's heaviest points, ranked by what each leaves. The size of a proof depends on little else.
// A big node lists so many that the labels seldom decide which are left out.
template <int W>
class Shortlist {
 public:
  using Set = Bits<W>;

  Shortlist(Reductions<W>& reductions, Rules<W>& rules, const State<W>& s, const Set& points,
            const Weights<W>& weights, bool big)
      : reductions_(reductions),
        rules_(rules),
        state_(s),
        weights_(weights),
        big_(big),
        enough_(weights.of[heaviest(weights, points)] / 8 * kLookAheadEighths) {}

  // Ranks the heaviest of these points too, unless a move ends the game. An early pair may follow each.
  void consider(Set open, bool with_pairs = false) {
    const int width = std::min(big_ ? kLookAheadMovesIfBig : size_ + kLookAheadMoves, kLookAheadMovesIfBig);
    while (open && size_ < width && !ends_the_game()) {
      const int move = heaviest(weights_, open);
      if (weights_.of[move] < enough_) break;
      open -= Set::of(move);
      typename Rules<W>::Scope scope(rules_.arena);
      State<W> next = rules_.without_sets_meeting(state_, Set::of(move));
      reductions_.drop_pairable(next, kUnrecorded);
      Weights<W> after;
      weigh(next.attack, after);
      Candidate candidate{move, difficulty(next.attack, after), big_ ? fingerprint(after) : 0};
      if (with_pairs && candidate.difficulty) {
        const auto early = early_pair(rules_, next, after, 0);
        candidate.needs_pair = early && early->difficulty < candidate.difficulty;
        if (candidate.needs_pair) candidate.difficulty = early->difficulty;
      }
      // Far from the potential's bound, it counts for more how few sets are left.
      if (candidate.difficulty && weights_.score > kLongGameScore)
        candidate.difficulty += kSetDifficulty * (next.attack.size - candidate.needs_pair);
      insert(candidate);
    }
  }

  // Whether the potential settles what the best move leaves.
  bool ends_the_game() const { return size_ && candidates_[0].difficulty == 0; }
  std::span<const Candidate> candidates() const { return {candidates_, candidates_ + size_}; }
  void put_first(int rank) { std::rotate(candidates_, candidates_ + rank, candidates_ + rank + 1); }

  // Makes these points the heaviest, in their order.
  void raise(Weights<W>& weights) const {
    Weight weight = ~Weight{0};
    for (const Candidate& candidate : candidates()) weights.of[candidate.move] = weight--;
  }

 private:
  void insert(const Candidate& candidate) {
    int rank = size_++;
    for (; rank > 0 && candidate.difficulty < candidates_[rank - 1].difficulty; --rank)
      candidates_[rank] = candidates_[rank - 1];
    candidates_[rank] = candidate;
  }

  Reductions<W>& reductions_;
  Rules<W>& rules_;
  const State<W>& state_;
  const Weights<W>& weights_;
  const bool big_;
  const Weight enough_;
  Candidate candidates_[kLookAheadMovesIfBig];
  int size_ = 0;
};

}  // namespace kernel
