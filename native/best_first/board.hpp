// A board: each player's winning sets, and some automorphisms. The image of a lemma under an automorphism is
// a lemma too, so each one saves search. None is required, and so they are found by a quick method that may
// miss some.
#pragma once

#include <map>
#include <optional>
#include <stdexcept>

#include "../common/labels.hpp"
#include "tuning.hpp"

namespace best_first {

using common::Word;
using Lists = std::vector<std::vector<int>>;

constexpr int kMostPoints = 4096, kLargestSet = 63;

// One player's sets, of which no two are equal.
class Family {
 public:
  explicit Family(Lists sets) : members(std::move(sets)) {
    for (int set = 0; set < size(); ++set) {
      std::vector<int>& points = members[set];
      std::ranges::sort(points);
      if (points.empty() || points.size() > kLargestSet || points.back() >= kMostPoints)
        throw std::length_error("the best-first search does not take such a set");
      numbers_[points] = set;
      through.resize(std::max<std::size_t>(through.size(), points.back() + 1));
      for (int point : points) through[point].push_back(set);
    }
  }

  int size() const { return static_cast<int>(members.size()); }

  // The number of each set's image, if all of these are sets.
  std::optional<std::vector<int>> image(const std::vector<int>& of_points) const {
    std::vector<int> of_sets;
    for (std::vector<int> points : members) {
      for (int& point : points) point = of_points[point];
      std::ranges::sort(points);
      const auto set = numbers_.find(points);
      if (set == numbers_.end()) return std::nullopt;
      of_sets.push_back(set->second);
    }
    return of_sets;
  }

  Lists members, through;  // the points of each set, and the sets of each point

 private:
  std::map<std::vector<int>, int> numbers_;
};

// An automorphism: the image of each point, and of each of either player's sets.
struct Symmetry {
  std::vector<int> point, mine, theirs;
};

class Board {
 public:
  Board(Lists attackers, Lists defenders) : mine(std::move(attackers)), theirs(std::move(defenders)) {
    const std::size_t points = std::max(mine.through.size(), theirs.through.size());
    mine.through.resize(points);
    theirs.through.resize(points);
    find_symmetries();
  }

  int point_count() const { return static_cast<int>(mine.through.size()); }
  bool is_in_a_set(int point) const { return !mine.through[point].empty() || !theirs.through[point].empty(); }
  // Whether the defender can win too, as in Tic-Tac-Toe.
  bool is_a_race() const { return theirs.size() > 0; }

  Family mine, theirs;               // the attacker's, and the defender's
  std::vector<Symmetry> symmetries;  // all but the identity, if they are few

 private:
  // The canonical orders of two shufflings of a board differ by a random automorphism, nearly always. This
  // takes a bounded time, and no process of its own, unlike a complete search.
  void find_symmetries() {
    const std::vector<int> first = canonical_order(0);
    for (int seed = 1; seed <= kShufflings; ++seed) {
      const std::vector<int> other = canonical_order(seed);
      std::vector<int> images(point_count());
      std::iota(images.begin(), images.end(), 0);
      for (std::size_t i = 0; i < first.size(); ++i) images[first[i]] = other[i];
      add_if_new_symmetry(images);
    }
    const std::size_t generators = symmetries.size();
    for (std::size_t known = 0; known < symmetries.size(); ++known)
      for (std::size_t generator = 0; generator < generators; ++generator) {
        std::vector<int> images = symmetries[known].point;
        for (int& point : images) point = symmetries[generator].point[point];
        add_if_new_symmetry(images);
      }
  }

  std::vector<int> canonical_order(int seed) const {
    std::map<Word, int> shuffled;
    for (int point = 0; point < point_count(); ++point)
      if (is_in_a_set(point)) shuffled[common::mix(Word{kMostPoints} * seed + point)] = point;
    std::vector<int> points, places(point_count());
    for (const auto& [_, point] : shuffled) {
      places[point] = static_cast<int>(points.size());
      points.push_back(point);
    }
    common::Refiner refiner;
    refiner.reset(static_cast<int>(points.size()));
    for (const Family* family : {&mine, &theirs})
      for (const std::vector<int>& set : family->members) {
        common::Refiner::Points& added = refiner.add_set(set.size(), family == &theirs);
        for (int point : set) added.push_back(static_cast<std::uint16_t>(places[point]));
      }
    std::vector<int> order = refiner.order(kRefinementWork, point_count());
    for (int& place : order) place = points[place];
    return order;
  }

  void add_if_new_symmetry(const std::vector<int>& images) {
    if (symmetries.size() == kMostSymmetries || std::ranges::is_sorted(images)) return;
    if (std::ranges::count(symmetries, images, &Symmetry::point)) return;
    const auto of_mine = mine.image(images), of_theirs = theirs.image(images);
    if (of_mine && of_theirs) symmetries.push_back({images, *of_mine, *of_theirs});
  }
};

}  // namespace best_first
