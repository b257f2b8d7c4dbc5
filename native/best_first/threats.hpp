// The quick search at each leaf: for a win in which every move threatens to complete a set, or to fork.
//
// It is the threat-space search of Allis, van den Herik and Huntjens (1993). The defender is given all her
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
    hope_ = kNone;
    for (int depth : kThreatDepths) {
      tries_left_ = kThreatTries;
      was_cut_ = false;
      if (const Lemma<W>* win = search(depth, kNone)) return win;
      if (!was_cut_) break;
    }
    return nullptr;
  }

  // After `find_win` has failed: the first move of a line that wins unless the defender's own threats spoil
  // it.
  int hope() const { return hope_; }
  int tried() const { return kThreatTries - tries_left_; }

  // Whether the defender, to move, wins by a short line of threats to complete a set.
  bool defender_wins() {
    tries_left_ = kCounterTries;
    return counter_attack(kNone);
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
    at_.work += 16 + 4 * at_.mine.close.size();
    for (int set : at_.mine.close)
      if (at_.mine.missing[set] == 1) return is_only_a_hope() ? nullptr : completing(set);
    const Bits<W> forced = at_.their_threats();
    if (forced.count() > 1) return nullptr;
    const Bits<W> allowed = forced ? forced : at_.free;
    if (forced) last = kNone;
    Pairs pairs;
    Bits<W> in_a_triple, in_two_triples, near_a_pair, follows;
    for (int set : at_.mine.close) {
      if (at_.mine.missing[set] != 2) continue;
      const auto [a, b] = two_points(at_.left_of(set));
      for (const auto& [point, mate] : {std::pair(a, b), std::pair(b, a)}) {
        if (!pairs.points.has(point)) {
          pairs.add(point, {set, mate});
        } else if (pairs.of[point].mate != mate && allowed.has(point)) {
          return is_only_a_hope() ? nullptr : forking({point, set, pairs.of[point].set});
        }
      }
    }
    if (depth == 0) {
      was_cut_ = true;
      return nullptr;
    }
    for (int set : at_.mine.close) {
      if (at_.mine.missing[set] > kClose) continue;
      const Bits<W> left = at_.left_of(set);
      if (last == kNone || at_.mine.sets[set].has(last)) follows |= left;
      if (at_.mine.missing[set] == 2) continue;
      if (left & pairs.points) near_a_pair |= left;
      in_two_triples |= in_a_triple & left;
      in_a_triple |= left;
    }
    follows &= allowed;
    const Lemma<W>* win = (pairs.points & (in_a_triple | forced) & follows).first_result([&](int move) {
      if (!line_length_) first_move_ = move;
      return threaten_to_complete(move, pairs.of[move], depth, static_cast<bool>(forced));
    });
    if (win) return win;
    return (((in_two_triples | near_a_pair) & follows) - pairs.points).first_result([&](int move) {
      if (!line_length_) first_move_ = move;
      return threaten_to_fork(move, pairs, depth, static_cast<bool>(forced));
    });
  }

  const Lemma<W>* threaten_to_complete(int move, Pair pair, int depth, bool is_forced) {
    if (!may_try()) return nullptr;
    const Take take(at_, move);
    const Lemma<W>* rest = search_after(Bits<W>::of(pair.mate), is_forced ? kNone : move, depth);
    return rest ? lemmas_.joining(move, {completing(pair.set), rest}) : nullptr;
  }

  const Lemma<W>* threaten_to_fork(int move, const Pairs& old_pairs, int depth, bool is_forced) {
    std::vector<Fork> forks;
    Bits<W> defences = at_.free;
    Pairs new_pairs;
    for (int set : at_.board.mine.through[move]) {
      if (at_.mine.missing[set] != 3) continue;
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
    if (forks.empty()) return nullptr;
    const Counter counter = counter_to(move);
    if (counter == Counter::kFork || (counter == Counter::kThreat && hope_ != kNone) || !may_try())
      return nullptr;
    const Take take(at_, move);
    ignored_threats_ += counter == Counter::kThreat;
    const Lemma<W>* rest = defences ? search_after(defences, is_forced ? kNone : move, depth) : nullptr;
    const bool is_won = rest || (!defences && !is_only_a_hope());
    ignored_threats_ -= counter == Counter::kThreat;
    if (!is_won) return nullptr;
    std::vector<const Lemma<W>*> cases;
    if (rest) cases.push_back(rest);
    for (const Fork& fork : forks) cases.push_back(forking(fork));
    return lemmas_.joining(move, std::move(cases));
  }

  const Lemma<W>* search_after(const Bits<W>& replies, int move, int depth) {
    const Block block(at_, replies);
    for (int set : at_.theirs.close)
      if (at_.theirs.missing[set] == 0) return nullptr;
    ++line_length_;
    const Lemma<W>* win = search(depth - 1, move);
    --line_length_;
    return win;
  }

  // The most that the defender could do in place of a defence, after the move.
  enum class Counter { kNothing, kThreat, kFork };
  Counter counter_to(int move) const {
    Pairs pairs;
    for (int set : at_.theirs.close) {
      if (at_.theirs.missing[set] != 2 || at_.theirs.sets[set].has(move)) continue;
      const auto [a, b] = two_points(at_.theirs.sets[set] & at_.free);
      for (const auto& [point, mate] : {std::pair(a, b), std::pair(b, a)}) {
        if (pairs.points.has(point) && pairs.of[point].mate != mate) return Counter::kFork;
        pairs.add(point, {set, mate});
      }
    }
    return pairs.points ? Counter::kThreat : Counter::kNothing;
  }

  bool counter_attack(int last) {
    at_.work += 16 + 4 * at_.theirs.close.size();
    if (at_.their_threats()) return true;
    Bits<W> forced, follows;
    for (int set : at_.mine.close)
      if (at_.mine.missing[set] == 1) forced |= at_.left_of(set);
    if (forced.count() > 1) return false;
    const Bits<W> allowed = forced ? forced : at_.free;
    Pairs pairs;
    for (int set : at_.theirs.close) {
      if (at_.theirs.missing[set] != 2) continue;
      const auto [a, b] = two_points(at_.theirs.sets[set] & at_.free);
      for (const auto& [point, mate] : {std::pair(a, b), std::pair(b, a)}) {
        if (pairs.points.has(point) && pairs.of[point].mate != mate && allowed.has(point)) return true;
        pairs.add(point, {set, mate});
        if (last == kNone || forced || at_.theirs.sets[set].has(last)) follows.insert(point);
      }
    }
    bool wins = false;
    (follows & allowed).each([&](int move) {
      if (wins || tries_left_-- <= 0) return;
      const Block block(at_, move);
      const Take take(at_, pairs.of[move].mate);
      wins = counter_attack(move);
    });
    return wins;
  }

  // The line has reached a win.
  bool is_only_a_hope() {
    if (ignored_threats_ && hope_ == kNone) hope_ = first_move_;
    return ignored_threats_ > 0;
  }

  const Lemma<W>* forking(const Fork& fork) {
    const Take take(at_, fork.point);
    return lemmas_.joining(fork.point, {completing(fork.set), completing(fork.other_set)});
  }

  const Lemma<W>* completing(int set) { return lemmas_.completing(set); }
  bool may_try() { return !(ignored_threats_ && hope_ != kNone) && tries_left_-- > 0; }

  static std::pair<int, int> two_points(Bits<W> both) {
    const int first = both.lowest();
    both.flip(first);
    return {first, both.lowest()};
  }

  Position<W>& at_;
  Lemmas<W>& lemmas_;
  int tries_left_ = 0, line_length_ = 0, ignored_threats_ = 0, first_move_ = kNone, hope_ = kNone;
  bool was_cut_ = false;
};

}  // namespace best_first
