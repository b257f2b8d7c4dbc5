// A position that moves change in place.
//
// The kernel copies the live sets at each move. On a large board few sets matter to a line of play, so here a
// move touches only the sets through its point.
#pragma once

#include <array>

#include "board.hpp"

namespace best_first {

using common::Bits;

enum Player { kAttacker, kDefender };

constexpr int kNone = -1;
// Each of the other player's stones adds this to a set's count of missing points.
constexpr int kBlocked = kLargestSet + 1;
// Threats, and threats of them, come from the sets that miss at most this many points.
constexpr int kClose = 3;
// Tables over the sets are padded to a multiple of this, so that the compiler can vectorise their loops.
constexpr int kStride = 32;

// The weight of a set that misses so many points.
constexpr auto kHalved = [] {
  std::array<float, kBlocked> weights{1};
  for (int missing = 1; missing < kBlocked; ++missing) weights[missing] = weights[missing - 1] / 2;
  return weights;
}();

// How far one player is from completing each of his sets.
template <int W>
struct Progress {
  explicit Progress(const Family& of)
      : family(of), sets(of.size()), missing((of.size() + kStride - 1) / kStride * kStride, kBlocked) {
    for (int set = 0; set < family.size(); ++set) {
      for (int point : family.members[set]) sets[set].insert(point);
      missing[set] = static_cast<std::int16_t>(family.members[set].size());
      if (missing[set] <= kClose) close.push_back(set);
    }
  }

  void gain(int point) {
    for (int set : family.through[point])
      if (--missing[set] == kClose) close.push_back(set);
  }
  void add(int point, std::int16_t amount) {
    for (int set : family.through[point]) missing[set] += amount;
  }

  const Family& family;
  std::vector<Bits<W>> sets;
  std::vector<std::int16_t> missing;
  std::vector<int> close;  // every live set that misses at most `kClose` points, and some blocked ones
};

template <int W>
class Position {
 public:
  explicit Position(const Board& of) : board(of), mine(of.mine), theirs(of.theirs) {
    for (int point = 0; point < board.point_count(); ++point)
      if (board.is_in_a_set(point)) free.insert(point);
  }

  Bits<W> left_of(int set) const { return mine.sets[set] & free; }

  // Those that leave the position as it is. After the first few moves there is seldom one.
  std::vector<const Symmetry*> symmetries() const {
    std::vector<const Symmetry*> found;
    if (attacker.count() > kMostStonesOfAnImage) return found;
    for (const Symmetry& symmetry : board.symmetries)
      if (attacker.image(symmetry.point) == attacker && defender.image(symmetry.point) == defender)
        found.push_back(&symmetry);
    return found;
  }

  // Below 1, with the defender to move, she holds.
  double potential() const {
    double sum = 0;
    for (int missing : mine.missing)
      if (missing < kBlocked) sum += kHalved[missing];
    return sum;
  }

  // The points with which the defender would complete a set.
  Bits<W> their_threats() const {
    Bits<W> points;
    for (int set : theirs.close)
      if (theirs.missing[set] == 1) points |= theirs.sets[set];
    return points & free;
  }

  // The attacker holds the point for as long as this lives.
  class Take {
   public:
    Take(Position& position, int point)
        : at_(position), point_(point), close_before_(position.mine.close.size()) {
      at_.flip(at_.attacker, point, 0);
      at_.mine.gain(point);
      at_.theirs.add(point, kBlocked);
    }
    ~Take() {
      at_.flip(at_.attacker, point_, 0);
      at_.mine.add(point_, 1);
      at_.theirs.add(point_, -kBlocked);
      at_.mine.close.resize(close_before_);
    }

   private:
    Position& at_;
    const int point_;
    const std::size_t close_before_;
  };

  // Likewise the defender, who may be given several points at once.
  class Block {
   public:
    Block(Position& position, const Bits<W>& points)
        : at_(position), points_(points), close_before_(position.theirs.close.size()) {
      points_.each([&](int point) {
        at_.flip(at_.defender, point, 1);
        at_.theirs.gain(point);
        at_.mine.add(point, kBlocked);
      });
    }
    Block(Position& position, int point) : Block(position, Bits<W>::of(point)) {}
    ~Block() {
      points_.each([&](int point) {
        at_.flip(at_.defender, point, 1);
        at_.theirs.add(point, 1);
        at_.mine.add(point, -kBlocked);
      });
      at_.theirs.close.resize(close_before_);
    }

   private:
    Position& at_;
    const Bits<W> points_;
    const std::size_t close_before_;
  };

  const Board& board;
  Progress<W> mine, theirs;
  Bits<W> attacker, defender, free;
  Word key = 0;
  Word work = 0;  // about the number of sets that have been looked at

 private:
  void flip(Bits<W>& stones, int point, int player) {
    stones.flip(point);
    free.flip(point);
    key ^= common::mix(Word{1} + 2 * point + player);
  }
};

}  // namespace best_first
