// Residual games as the kernel sees them. The attacker tries to win, and the defender to hold.
#pragma once

#include <string>
#include <vector>

#include "resources.hpp"
#include "sets.hpp"

namespace kernel {

constexpr int kNoLimit = 1 << 20;

// One state of the turn schedule.
struct Turn {
  bool attacker_moves, alternates;
  int next;
  std::string for_attacker, for_defender;  // the schedule from here, as each one's lemmas spell it
};

template <int W>
struct State {
  Sets<W> attack, defence;
  int turn = 0;
  int limit = kNoLimit;  // the attacker's moves that still count
  int ply = 0;

  Word salt() const { return mix(Word(turn + 1) << 32 | Word(limit)); }
  Word key() const {
    return salt() + hash(attack, 0x2545f4914f6cdd1dULL) + hash(defence, 0x9e3779b97f4a7c15ULL);
  }
  Bits<W> points() const { return cover(attack).once | cover(defence).once; }
  State without_defence() const { return {attack, {}, turn, limit, ply}; }
};

// Moves and simplifications. Those that a proof must spell out report each step to a `Record`.
template <int W>
class Rules {
 public:
  using Set = Bits<W>;
  using Scope = typename Arena<Set>::Scope;

  Rules(const std::vector<Turn>& turns, bool linear, Allowance& allowance)
      : arena(allowance), turns_(turns), linear_(linear) {}

  const Turn& turn(const State<W>& s) const { return turns_[s.turn]; }
  bool attacker_moves_next(const State<W>& s) const { return turns_[turn(s).next].attacker_moves; }

  Sets<W> played(const Sets<W>& from, const Set& own, const Set& other) {
    Set* out = arena.take(from.size);
    return {out, play(from, own, other, out)};
  }

  State<W> after_attack(const State<W>& s, int point) {
    const Set move = Set::of(point);
    const int limit = s.limit == kNoLimit ? kNoLimit : s.limit - 1;
    return {played(s.attack, move, {}), played(s.defence, {}, move), turn(s).next, limit, s.ply + 1};
  }

  State<W> after_defence(const State<W>& s, int point) {
    const Set move = Set::of(point);
    return {played(s.attack, {}, move), played(s.defence, move, {}), turn(s).next, s.limit, s.ply + 1};
  }

  // Drops the sets that the attacker has too few moves to complete.
  State<W> shed(State<W> s) {
    if (s.limit == kNoLimit) return s;
    Set* out = arena.take(s.attack.size);
    s.attack = {out, keep_few(s.attack, Set::unfolded(~Word{0}), s.limit, out)};
    return s;
  }

  // The attacker's move, after which each set that shrank absorbs its supersets.
  template <class Record>
  State<W> after_attack_tidied(const State<W>& s, int point, Record absorbed) {
    State<W> next = shed(after_attack(s, point));
    if (linear_) return next;
    for (const Set& before : s.attack) {
      const Set part = before - Set::of(point);
      if (before.has(point) && absorb(next.attack, part)) absorbed(part);
    }
    return next;
  }

  // The residual as the search would have reached it.
  State<W> tidied(const State<W>& s) {
    State<W> next = shed(s);
    if (linear_) return next;
    const Sets<W> all = next.attack;
    next.attack = played(all, {}, {});
    for (const Set& set : all) absorb(next.attack, set);
    return next;
  }

  Cover<W> cover_of_both(const State<W>& s) const { return cover(s.attack) + cover(s.defence); }

  // Drops each set with two points that no other set has: the defender answers one with the other.
  // `points` ends as the cover of both players' sets.
  template <class Record>
  void drop_pairable(State<W>& s, Cover<W>& points, Record paired) {
    const Cover<W> defended = s.defence.size ? cover(s.defence) : Cover<W>{};
    for (Set* out = arena.take(s.attack.size);;) {
      const Cover<W> attacked = cover(s.attack);
      points = attacked + defended;
      const Set lone = attacked.once - points.twice;
      if (lone.count() < 2 || !turn(s).alternates) return;
      paired(s.attack, lone);
      const int before = s.attack.size;
      s.attack = {out, keep_few(s.attack, lone, 1, out)};
      if (s.attack.size == before) return;
    }
  }

  // Leaves out each point whose sets all hold one other point that is kept.
  Set undominated(const State<W>& s, const Cover<W>& points, Set moves) const {
    if (linear_) {
      Set lone = (points.once - points.twice) & moves;
      if (!lone) return moves;
      // The lowest point of a set that meets no other set stands for the whole set.
      for (const Sets<W>* sets : {&s.attack, &s.defence})
        if (const Set isolated = (cover(*sets).once & lone) - neighbours(*sets, points.twice, Set::kPoints))
          for (const Set& set : *sets)
            if (set & isolated) lone -= Set::of((set & isolated).lowest());
      return moves - lone;
    }
    Set(moves).each([&](int point) {
      Set common = moves - Set::of(point);
      for (const Sets<W>* sets : {&s.attack, &s.defence})
        for (const Set* set = sets->begin(); common && set != sets->end(); ++set)
          if (set->has(point)) common &= *set;
      if (common) moves -= Set::of(point);
    });
    return moves;
  }

  // In Maker-Breaker, a two-point set with one point in no other set. Maker loses nothing by taking the
  // other point at once, and Breaker loses nothing by pairing them.
  Set free_tempo(const State<W>& s, const Cover<W>& points) const {
    if (s.defence.size || s.limit != kNoLimit || !turn(s).alternates) return {};
    const Set lone = cover_of_size(s.attack, 2).once - points.twice;
    return lone ? neighbours(s.attack, Set::of(lone.lowest()), 2) : Set{};
  }

  // The points that are joined to the lowest of `all`, if they are not all. Breaker plays such parts apart.
  Set component(const State<W>& s, const Set& all) const {
    if (s.defence.size || !turn(s).alternates) return {};
    for (Set part = Set::of(all.lowest());;) {
      const Set grown = neighbours(s.attack, part, Set::kPoints);
      if (grown == all) return {};
      if (grown == part) return part;
      part = grown;
    }
  }

  // Beck's criterion, where no pair lies in two sets and no weight is rounded.
  bool is_dense(const State<W>& s) const {
    if (s.defence.size || !linear_ || s.limit != kNoLimit || !turn(s).alternates) return false;
    Word score = 0;
    for (const Set& set : s.attack) score += kOne >> std::min(set.count(), kWeightBits + 1);
    return 8 * score > Word{kOne} * cover(s.attack).once.count();
  }

  State<W> without_sets_meeting(State<W> s, const Set& points) {
    s.attack = played(s.attack, {}, points);
    return s;
  }

  Arena<Set> arena;

 private:
  static bool absorb(Sets<W>& sets, const Set& part) {
    if (count_supersets(sets, part) < 2) return false;
    Set* end = std::remove_if(sets.begin(), sets.end(), [&](const Set& set) { return part.within(set); });
    *end = part;
    sets.size = static_cast<int>(end - sets.set) + 1;
    return true;
  }

  const std::vector<Turn>& turns_;
  const bool linear_;  // no two of the attacker's sets share two points
};

inline constexpr auto kUnrecorded = [](const auto&...) {};

}  // namespace kernel
