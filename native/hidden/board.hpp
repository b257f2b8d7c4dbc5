// The attacker's sets with their symmetries, and what the defender knows of a position.
#pragma once

#include <algorithm>
#include <vector>

#include "../common/bits.hpp"

namespace hidden {

using common::Word;
using List = std::vector<int>;
using Lists = std::vector<List>;

// Her points, and those of his that she has seen. He has as many as she, or one more on her turn.
struct View {
  List stones, seen;

  int hidden() const { return static_cast<int>(stones.size()) - static_cast<int>(seen.size()); }
  View with_stone(int point) const {
    View next = *this;
    next.stones.push_back(point);
    return next;
  }
  View with_seen(const List& points) const {
    View next = *this;
    next.seen.insert(next.seen.end(), points.begin(), points.end());
    return next;
  }
};

// What the images of a view share, and the symmetry that takes it to the one that stands for them all.
struct Form {
  Word key;
  int symmetry;
};

class Board {
 public:
  // No two sets share two points. The symmetries are a group, and each lists the images of all points.
  Board(Lists all_sets, Lists group)
      : sets(std::move(all_sets)), symmetries(std::move(group)), through(symmetries.at(0).size()) {
    for (int set = 0; set < set_count(); ++set)
      for (int point : sets[set]) through.at(point).push_back(set);
    for (int point = 0; point < point_count(); ++point)
      for (const List& images : symmetries)
        hashes_.push_back(static_cast<ShortHash>(common::mix(Word{1} + images.at(point))));
  }

  int set_count() const { return static_cast<int>(sets.size()); }
  int point_count() const { return static_cast<int>(through.size()); }
  Word work_of_a_view() const { return through.size() + symmetries.size(); }

  // Equal keys of unlike views would make a proof that the checker refuses, and never a wrong outcome.
  Form form_of(const View& view) const {
    const std::size_t count = symmetries.size();
    std::vector<ShortHash> ranks(count);
    const auto add = [&](const List& points) {
      for (int point : points)
        for (std::size_t i = 0; i < count; ++i) ranks[i] += hashes_[point * count + i];
    };
    add(view.stones);
    for (ShortHash& rank : ranks) rank ^= rank >> 7;  // so that a stone differs from a seen point
    add(view.seen);
    const auto least = std::ranges::find(ranks, std::ranges::min(ranks)) - ranks.begin();
    Form form{0, static_cast<int>(least)};
    for (int point : view.stones) form.key += common::mix(Word{2} * symmetries[least][point] + 1);
    for (int point : view.seen) form.key += common::mix(Word{2} * symmetries[least][point] + 2);
    return form;
  }

  View image(View view, int symmetry) const {
    for (List* points : {&view.stones, &view.seen})
      for (int& point : *points) point = symmetries[symmetry][point];
    return view;
  }

  const Lists sets, symmetries;
  Lists through;

 private:
  using ShortHash = std::uint32_t;  // it only picks an image, and more of them fit in a vector
  std::vector<ShortHash> hashes_;   // of each point's images
};

// The live sets of a view, which hold none of her stones. A gap is what she has not seen of one.
class Gaps {
 public:
  Gaps(const Board& on, const View& view)
      : board(on), size_(board.set_count()), degree_(board.point_count()) {
    for (int set = 0; set < board.set_count(); ++set) size_[set] = static_cast<int>(board.sets[set].size());
    for (int point = 0; point < board.point_count(); ++point)
      degree_[point] = static_cast<int>(board.through[point].size());
    for (int stone : view.stones)
      for (int set : board.through[stone]) {
        if (!is_live(set)) continue;
        size_[set] = kDead;
        for (int point : board.sets[set]) --degree_[point];
      }
    for (int point : view.seen) {
      degree_[point] = 0;
      for (int set : board.through[point]) size_[set] -= is_live(set);
    }
  }

  bool is_live(int set) const { return size_[set] != kDead; }
  // More than any number of hidden points, if the set is dead.
  int size(int set) const { return size_[set]; }
  // The number of gaps that hold the point.
  int degree(int point) const { return degree_[point]; }

  List gap(int set) const {
    List points = board.sets[set];
    std::erase_if(points, [&](int point) { return !degree(point); });
    return points;
  }

  // The points of all gaps, less the two that a pairing needs for each.
  int surplus() const {
    return static_cast<int>(std::ranges::count_if(degree_, [](int degree) { return degree > 0; }) -
                            2 * std::ranges::count_if(size_, [](int size) { return size != kDead; }));
  }

  // Whether so many more points of his could leave two sets that miss only three between them.
  bool may_cross(int hidden) const {
    for (int set = 0; set < board.set_count(); ++set) {
      if (2 * size(set) - 4 > hidden) continue;  // the smaller of the two is enough to start from
      for (int point : board.sets[set])
        if (degree(point) > 1)
          for (int other : board.through[point])
            if (other != set && size(set) + size(other) - 4 <= hidden) return true;
    }
    return false;
  }

  bool is_calm() const { return std::ranges::min(size_) >= 2 && !may_cross(0); }

  const Board& board;

 private:
  static constexpr int kDead = 1 << 20;
  List size_, degree_;
};

}  // namespace hidden
