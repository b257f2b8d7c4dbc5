// The quick search at each leaf: for a win in which every move threatens to complete a set, or to fork.
//
// It is the threat-space search of Allis, van den Herik and Huntjens (1993). Breaker is given all her
// defences to a threat at once, so the search has no branches for her.
#pragma once

#include <array>

#include "lemmas.hpp"

namespace best_first {

template <int W>
class Threats {
 public:
  Threats(Position<W>& position, Lemmas<W>& lemmas) : at_(position), lemmas_(lemmas) {}

  // Short wins are sought first, since their zones are small.
  const Lemma<W>* find_win() {
    for (int depth : kThreatDepths) {
      tries_left_ = kThreatTries;
      was_cut_ = false;
      if (const Lemma<W>* win = search(depth, kNone)) return win;
      if (!was_cut_) break;
    }
    return nullptr;
  }

 private:
  using Take = typename Position<W>::Take;
  using Block = typename Position<W>::Block;

  // A set that misses two points, as one of them sees it.
  struct Pair {
    int set, mate;
  };
  struct Pairs {
    Bits<W> points;
    std::array<Pair, Bits<W>::kPoints> of;  // set only for those points
    void add(int point, Pair pair) {
      points.insert(point);
      of[point] = pair;
    }
  };
  // Taking the point leaves both sets with one point missing, and not the same one.
  struct Fork {
    int point, set, other_set;
  };

  // Each move must share a set with the `last` one, or it could as well have come first.
  const Lemma<W>* search(int depth, int last) {
    at_.work += 16 + 4 * at_.close.size();
    for (int set : at_.close)
      if (at_.missing[set] == 1) return completing(set);
    Pairs pairs;
    Bits<W> in_a_triple, in_two_triples, near_a_pair, follows;
    for (int set : at_.close) {
      if (at_.missing[set] != 2) continue;
      const auto [a, b] = two_points(at_.left_of(set));
      for (const auto& [point, mate] : {std::pair(a, b), std::pair(b, a)}) {
        if (!pairs.points.has(point)) {
          pairs.add(point, {set, mate});
        } else if (pairs.of[point].mate != mate) {
          return forking({point, set, pairs.of[point].set});
        }
      }
    }
    if (depth == 0) {
      was_cut_ = true;
      return nullptr;
    }
    for (int set : at_.close) {
      if (at_.missing[set] > kClose) continue;
      const Bits<W> left = at_.left_of(set);
      if (last == kNone || at_.sets[set].has(last)) follows |= left;
      if (at_.missing[set] == 2) continue;
      if (left & pairs.points) near_a_pair |= left;
      in_two_triples |= in_a_triple & left;
      in_a_triple |= left;
    }
    const Lemma<W>* win = (pairs.points & in_a_triple & follows).first_result([&](int move) {
      return threaten_to_complete(move, pairs.of[move], depth);
    });
    if (win) return win;
    return (((in_two_triples | near_a_pair) & follows) - pairs.points).first_result([&](int move) {
      return threaten_to_fork(move, pairs, depth);
    });
  }

  const Lemma<W>* threaten_to_complete(int move, Pair pair, int depth) {
    if (!may_try()) return nullptr;
    const Take take(at_, move);
    const Lemma<W>* rest = search_after(Bits<W>::of(pair.mate), move, depth);
    return rest ? lemmas_.joining(at_, move, {completing(pair.set), rest}) : nullptr;
  }

  const Lemma<W>* threaten_to_fork(int move, const Pairs& old_pairs, int depth) {
    std::vector<Fork> forks;
    Bits<W> defences = at_.free;
    Pairs new_pairs;
    for (int set : at_.board.through[move]) {
      if (at_.missing[set] != 3) continue;
      const auto [a, b] = two_points(at_.left_of(set) - Bits<W>::of(move));
      for (const auto& [point, mate] : {std::pair(a, b), std::pair(b, a)}) {
        const Pairs& known = old_pairs.points.has(point) ? old_pairs : new_pairs;
        if (!known.points.has(point)) {
          new_pairs.add(point, {set, mate});
        } else if (const Pair other = known.of[point]; other.mate != mate) {
          const Bits<W> spoilers = Bits<W>::of(point) | Bits<W>::of(mate) | Bits<W>::of(other.mate);
          if (defences.within(spoilers)) continue;
          defences &= spoilers;
          forks.push_back({point, set, other.set});
        }
      }
    }
    if (forks.empty() || !may_try()) return nullptr;
    const Take take(at_, move);
    std::vector<const Lemma<W>*> cases;
    if (defences) {
      const Lemma<W>* rest = search_after(defences, move, depth);
      if (!rest) return nullptr;
      cases.push_back(rest);
    }
    for (const Fork& fork : forks) cases.push_back(forking(fork));
    return lemmas_.joining(at_, move, std::move(cases));
  }

  const Lemma<W>* search_after(const Bits<W>& replies, int move, int depth) {
    const Block block(at_, replies);
    return search(depth - 1, move);
  }

  const Lemma<W>* forking(const Fork& fork) {
    const Take take(at_, fork.point);
    return lemmas_.joining(at_, fork.point, {completing(fork.set), completing(fork.other_set)});
  }

  const Lemma<W>* completing(int set) { return lemmas_.completing(at_, set); }
  bool may_try() { return tries_left_-- > 0; }

  static std::pair<int, int> two_points(Bits<W> both) {
    const int first = both.lowest();
    both.flip(first);
    return {first, both.lowest()};
  }

  Position<W>& at_;
  Lemmas<W>& lemmas_;
  int tries_left_ = 0;
  bool was_cut_ = false;
};

}  // namespace best_first
