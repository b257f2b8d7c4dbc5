// Pairings in which one pair may serve several sets, after Hsu, Ko, Chen, Wei, Hsueh and Wu (2020).
// Here the pairs need not block every set: it is enough that the potential settles those that are left.
// The search is quick and incomplete; the main search finds whatever it misses.
#pragma once

#include <array>
#include <numeric>

#include "incidence.hpp"
#include "meter.hpp"
#include "reductions.hpp"

namespace kernel {

template <int W>
struct Pairs {
  std::vector<Bits<W>> pairs;
  bool leaves_sets = false;  // for the potential
  Bits<W> zone;              // the pairs, and the points of the sets that are left
};

template <int W>
class Pairing {
 public:
  using Set = Bits<W>;

  Pairing(Rules<W>& rules, Reductions<W>& reductions, Meter& meter, const Techniques& techniques, bool linear)
      : rules_(rules), reductions_(reductions), meter_(meter), use_(techniques), linear_(linear) {}

  // Where no pair serves two sets, pairings are rare. They then get one greedy try at each node, no more.
  bool is_promising(const State<W>& s) const { return applies(s) && !linear_ && !s.defence.size; }

  // Pairs with which the defender holds, or null. They last until the next call.
  const Pairs<W>* find(const State<W>& s) {
    if (!applies(s) || !s.attack.size) return nullptr;
    assert(rules_.turn(s).attacker_moves);
    // A residual is often asked about twice: by its parent and by itself, or by the search and the prover.
    const Word key = hash(s.attack, 1);
    Word& failure = failures_[key % failures_.size()];
    if (key == failure) return nullptr;
    if (key == found_key_) return &found_;

    found_key_.reset();
    found_.pairs.clear();
    nodes_left_ = s.attack.size + kPairingNodes;
    if (!extend_greedily(s.without_defence())) {
      failure = key;
      return nullptr;
    }
    for (const Set& pair : found_.pairs) found_.zone |= pair;
    found_key_ = key;
    return &found_;
  }

 private:
  struct Option {
    std::int64_t gain = INT64_MIN;
    Set pair;
  };
  using Options = std::array<Option, 2>;

  bool applies(const State<W>& s) const { return use_.shared_pairs && rules_.turn(s).alternates; }

  // A copy of a large residual for each pair would fill the memory, so it gets no second choices.
  bool extend_greedily(State<W> s) {
    typename Rules<W>::Scope scope(rules_.arena);
    const auto is_large = [&] { return s.attack.size * W > kMostWordsBacktracked; };
    if (is_large()) s.attack = rules_.played(s.attack, {}, {});
    while (is_large()) {
      typename Rules<W>::Scope step(rules_.arena);
      if (cover_of_size(s.attack, 2).once && !take_forced_pairs(s.attack)) return false;
      State<W> next = s;
      const auto options = options_at(next);
      if (!options) return true;
      const Set pair = options->front().pair;
      if (!pair) return false;
      found_.pairs.push_back(pair);
      s.attack.size = play(rules_.after_pair(next, pair).attack, {}, {}, s.attack.set);
    }
    return extend(s, linear_ ? 0 : kSecondChoices);
  }

  // Takes each two-point set as a pair, and each pair of private points, as long as that makes more of them.
  // Returns false if it leaves a set with one point.
  bool take_forced_pairs(Sets<W>& sets) {
    Incidence<W> lists(sets);
    Set paired;
    std::vector<int> waiting(sets.size);
    std::iota(waiting.begin(), waiting.end(), 0);
    while (!waiting.empty()) {
      const int set = waiting.back();
      waiting.pop_back();
      if (!lists.is_live(set)) continue;
      std::vector<int> pair = lists.needs(set);
      if (pair.size() < 2) return false;
      if (pair.size() > 2) std::erase_if(pair, [&](int point) { return lists.count_live_at(point) > 1; });
      if (pair.size() < 2) continue;
      meter_.count();
      found_.pairs.push_back(Set::of(pair[0]) | Set::of(pair[1]));
      paired |= found_.pairs.back();
      lists.take(pair[0]);
      lists.take(pair[1]);
      for (int other : lists.live_sets_at(pair[0])) {
        if (!sets.set[other].has(pair[1])) continue;
        lists.drop(other);
        for (int point : lists.needs(other))
          if (lists.count_live_at(point) == 1) waiting.push_back(lists.live_sets_at(point).front());
      }
      for (int point : {pair[0], pair[1]})
        std::ranges::copy(lists.live_sets_at(point), std::back_inserter(waiting));
    }
    int size = 0;
    for (int set = 0; set < sets.size; ++set)
      if (lists.is_live(set)) sets.set[size++] = sets.set[set] - paired;
    sets.size = size;
    return true;
  }

  // Adds pairs until they are enough, taking the second best pair at most `second_choices` times.
  bool extend(State<W> s, int second_choices) {
    typename Rules<W>::Scope scope(rules_.arena);
    const auto options = options_at(s);
    if (!options) return true;
    const std::size_t before = found_.pairs.size();
    for (const Option& option : *options) {
      if (!option.pair || second_choices < 0) break;
      found_.pairs.resize(before);
      found_.pairs.push_back(option.pair);
      if (extend(rules_.after_pair(s, option.pair), second_choices--)) return true;
    }
    return false;
  }

  // Takes the private pairs. Gives nothing if they are enough, and otherwise the pairs to try, if any.
  std::optional<Options> options_at(State<W>& s) {
    if (--nodes_left_ < 0 || threats(s.attack)) return Options{};
    meter_.count();
    const auto add_private = [&](const Sets<W>& sets, const Set& lone) {
      each_private_pair(sets, lone, [&](const Set& pair) { found_.pairs.push_back(pair); });
    };
    const Set points = reductions_.drop_pairable(s, add_private).once;
    Weights<W> weights;
    weigh(s.attack, weights);
    if (!reductions_.beyond_potential(s, weights, points)) {
      found_.leaves_sets = s.attack.size > 0;
      found_.zone = points;
      return std::nullopt;
    }

    Options options = best_pairs(s.attack, weights);
    // With too few points for a pair in each set only the potential can end it, so the score must fall.
    if (linear_ && 2 * s.attack.size > points.count())
      for (Option& option : options)
        if (option.gain < 0) option = {};
    return options;
  }

  // The smallest set has the fewest options, and of those the one with the most contested points.
  static Set most_urgent(const Sets<W>& sets, const Weights<W>& weights) {
    int least = Set::kPoints;
    for (const Set& set : sets) least = std::min(least, set.count());
    Set urgent;
    Word most = 0;
    for (const Set& set : sets) {
      if (set.count() > least) continue;
      Word contest = 0;
      set.each([&](int point) { contest += weights.of[point]; });
      if (contest > most) {
        most = contest;
        urgent = set;
      }
    }
    return urgent;
  }

  // The two pairs of the most urgent set that lower the score most. A pair takes away the sets that hold
  // both of its points, and doubles those that hold one.
  Options best_pairs(const Sets<W>& sets, const Weights<W>& weights) {
    const Set urgent = most_urgent(sets, weights);
    Set* out = rules_.arena.take(sets.size);
    const Sets<W> sharing{out, keep_many(sets, urgent, 2, out)};

    Options best;
    Set later = urgent;
    urgent.each([&](int a) {
      later -= Set::of(a);
      later.each([&](int b) {
        Option option{-std::int64_t{weights.of[a]} - weights.of[b], Set::of(a) | Set::of(b)};
        for (const Set& set : sharing) option.gain += option.pair.within(set) ? 3 * weight_of(set) : 0;
        for (Option& kept : best)
          if (option.gain > kept.gain) std::swap(option, kept);
      });
    });
    return best;
  }

  Rules<W>& rules_;
  Reductions<W>& reductions_;
  Meter& meter_;
  const Techniques use_;
  const bool linear_;
  Pairs<W> found_;
  std::optional<Word> found_key_;
  std::array<Word, kRememberedFailures> failures_{};
  int nodes_left_ = 0;
};

}  // namespace kernel
