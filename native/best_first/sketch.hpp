// What the network sees of a position: counts of sets, with no geometry.
//
// The sets through a point fall into pencils, where two sets that share a second point are in one pencil. In
// five in a row these are the four directions. A pencil's pattern tells how many of one player's sets in it
// miss two, three, four and five points.
#pragma once

#include <array>
#include <numeric>

#include "position.hpp"

namespace best_first {

constexpr int kLevels = 4, kBuckets = 5;  // a pattern has a bucket of counts for each level of missing points
constexpr int kPatterns = kBuckets * kBuckets * kBuckets * kBuckets;

// A run of indices in a list that belongs to the sketch.
struct Group {
  int kind, begin, end;
};

struct Sketch {
  std::vector<int> points;  // the free points that are worth a look. The rest refers to them by their places here
  std::vector<Group> spots;  // for each of them, its `patterns`
  std::vector<int> patterns;
  std::vector<Group> links;  // for each live set that has a stone, its `members`. The kind is its player and level
  std::vector<int> members;
};

template <int W>
class Sketcher {
 public:
  explicit Sketcher(const Board& board) : board_(board), sides_{Side(board.mine), Side(board.theirs)} {}

  // It is valid until the next call.
  const Sketch& of(const Bits<W>& attacker, const Bits<W>& defender) {
    sides_[0].count_missing(attacker, defender);
    sides_[1].count_missing(defender, attacker);
    choose_points(attacker | defender);
    list_patterns();
    list_links();
    return sketch_;
  }

 private:
  static constexpr int kFewestPoints = 24;

  struct Side {
    explicit Side(const Family& of) : family(of), pencils(of.through.size()) {
      for (const std::vector<int>& members : family.members) {
        sizes.push_back(static_cast<std::int16_t>(members.size()));
        largest = std::max<int>(largest, sizes.back());
      }
      for (std::size_t point = 0; point < pencils.size(); ++point) find_pencils(static_cast<int>(point));
    }

    void find_pencils(int point) {
      std::vector<int> left = family.through[point];
      while (!left.empty()) {
        std::vector<int>& pencil = pencils[point].emplace_back();
        Bits<W> reach;
        const auto join = [&](int set) {
          const std::vector<int>& members = family.members[set];
          if (!pencil.empty() && std::ranges::none_of(members, [&](int p) { return p != point && reach.has(p); }))
            return false;
          for (int member : members) reach.insert(member);
          pencil.push_back(set);
          return true;
        };
        while (std::erase_if(left, join)) continue;
      }
    }

    void count_missing(const Bits<W>& own, const Bits<W>& other) {
      missing = sizes;
      own.each([&](int point) {
        for (int set : family.through[point]) --missing[set];
      });
      other.each([&](int point) {
        for (int set : family.through[point]) missing[set] = kBlocked;
      });
      started.clear();
      for (int set = 0; set < family.size(); ++set)
        if (missing[set] < largest) started.push_back(set);
    }

    const Family& family;
    std::vector<Lists> pencils;  // of each point
    std::vector<std::int16_t> sizes, missing;
    std::vector<int> started;
    int largest = 0;
  };

  static int level_of(int missing) { return std::clamp(missing - 2, 0, kLevels - 1); }

  void choose_points(const Bits<W>& taken) {
    Bits<W> chosen;
    for (const Side& side : sides_)
      for (int set : side.started)
        for (int point : side.family.members[set]) chosen.insert(point);
    if ((chosen - taken).count() < kFewestPoints)
      for (int point = 0; point < board_.point_count(); ++point)
        if (board_.is_in_a_set(point)) chosen.insert(point);
    sketch_.points.clear();
    places_.assign(board_.point_count(), kNone);
    (chosen - taken).each([&](int point) {
      places_[point] = static_cast<int>(sketch_.points.size());
      sketch_.points.push_back(point);
    });
  }

  void list_patterns() {
    // Each level is counted in 16 bits of one word.
    static constexpr std::array<Word, kBlocked + 1> kUnits{1, 1, 1, Word{1} << 16, Word{1} << 32, Word{1} << 48};
    static constexpr int kBucketOf[] = {0, 1, 2, 3, 3, 4};
    sketch_.spots.clear();
    sketch_.patterns.clear();
    for (int point : sketch_.points) {
      const int begin = static_cast<int>(sketch_.patterns.size());
      for (int player = 0; player < 2; ++player)
        for (const std::vector<int>& pencil : sides_[player].pencils[point]) {
          Word counts = 0;
          for (int set : pencil) counts += kUnits[sides_[player].missing[set]];
          int pattern = player;
          for (int level = 0; level < kLevels; ++level, counts >>= 16)
            pattern = pattern * kBuckets + kBucketOf[std::min<Word>(counts & 0xffff, 5)];
          sketch_.patterns.push_back(pattern);
        }
      sketch_.spots.push_back({0, begin, static_cast<int>(sketch_.patterns.size())});
    }
  }

  void list_links() {
    sketch_.links.clear();
    sketch_.members.clear();
    for (int player = 0; player < 2; ++player)
      for (int set : sides_[player].started) {
        const int begin = static_cast<int>(sketch_.members.size());
        for (int point : sides_[player].family.members[set])
          if (places_[point] != kNone) sketch_.members.push_back(places_[point]);
        const int kind = player * kLevels + level_of(sides_[player].missing[set]);
        sketch_.links.push_back({kind, begin, static_cast<int>(sketch_.members.size())});
      }
  }

  const Board& board_;
  std::array<Side, 2> sides_;
  std::vector<int> places_;
  Sketch sketch_;
};

}  // namespace best_first
