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
  std::vector<int>
      points;  // the free points that are worth a look. The rest refers to them by their places here
  std::vector<Group> spots;  // for each of them, its `patterns`
  std::vector<int> patterns;
  std::vector<Group>
      links;  // for each live set that has a stone, its `members`. The kind is its player and level
  std::vector<int> members;
};

template <int W>
class Sketcher {
 public:
  explicit Sketcher(const Board& board) : board_(board), sides_{Side(board.mine), Side(board.theirs)} {}

  // It is valid until the next call.
  const Sketch& of(const Bits<W>& attacker, const Bits<W>& defender) {
    sides_[0].count(attacker, defender);
    sides_[1].count(defender, attacker);
    choose_points(attacker | defender);
    list_patterns();
    list_links();
    return sketch_;
  }

 private:
  static constexpr int kFewestPoints = 24;

  // A pencil counts its sets of each level in one byte of a word.
  using Counts = std::uint32_t;
  static constexpr std::array<Counts, kBlocked + 1> kUnits{1, 1, 1, 1 << 8, 1 << 16, 1 << 24};

  struct Side {
    explicit Side(const Family& of) : family(of), pencils_of(of.size()) {
      for (const std::vector<int>& members : family.members) {
        sizes.push_back(static_cast<std::int16_t>(members.size()));
        largest = std::max<int>(largest, sizes.back());
      }
      for (std::size_t point = 0; point < family.through.size(); ++point) {
        for (std::vector<int> left = family.through[point]; !left.empty();)
          take_a_pencil(static_cast<int>(point), left);
        first_pencil.push_back(static_cast<int>(counts_at_start.size()));
      }
    }

    void take_a_pencil(int point, std::vector<int>& left) {
      Counts& counted = counts_at_start.emplace_back();
      Bits<W> reach;
      const auto join = [&, first = left.front()](int set) {
        const std::vector<int>& members = family.members[set];
        if (set != first && std::ranges::none_of(members, [&](int p) { return p != point && reach.has(p); }))
          return false;
        for (int member : members) reach.insert(member);
        pencils_of[set].push_back(static_cast<int>(counts_at_start.size()) - 1);
        counted += kUnits[sizes[set]];
        return true;
      };
      while (std::erase_if(left, join)) continue;
    }

    void count(const Bits<W>& own, const Bits<W>& other) {
      missing = sizes;
      counts = counts_at_start;
      other.each([&](int point) {
        for (int set : family.through[point]) missing[set] = kBlocked;
      });
      own.each([&](int point) {
        for (int set : family.through[point]) missing[set] -= missing[set] < kBlocked;
      });
      started.resize(sizes.size() + 1);
      changed.resize(sizes.size() + 1);
      int started_count = 0, changed_count = 0;
      for (int set = 0; set < family.size(); ++set) {  // with no branch to mispredict
        started[started_count] = changed[changed_count] = set;
        started_count += missing[set] < largest;
        changed_count += missing[set] != sizes[set];
      }
      started.resize(started_count);
      for (int i = 0; i < changed_count; ++i) {
        const Counts change = kUnits[missing[changed[i]]] - kUnits[sizes[changed[i]]];
        for (int pencil : pencils_of[changed[i]]) counts[pencil] += change;
      }
    }

    const Family& family;
    Lists pencils_of;                  // each set, one for each of its points
    std::vector<int> first_pencil{0};  // of each point, and then their number
    std::vector<Counts> counts_at_start, counts;
    std::vector<std::int16_t> sizes, missing;
    std::vector<int> started,
        changed;  // the live sets that are short of the largest size; the sets with a stone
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
    static constexpr auto kBucketOf = [] {
      std::array<std::uint8_t, 256> buckets{0, 1, 2, 3, 3};
      std::fill(buckets.begin() + 5, buckets.end(), 4);
      return buckets;
    }();
    sketch_.spots.clear();
    sketch_.patterns.clear();
    for (int point : sketch_.points) {
      const int begin = static_cast<int>(sketch_.patterns.size());
      for (int player = 0; player < 2; ++player) {
        const Side& side = sides_[player];
        for (int pencil = side.first_pencil[point]; pencil < side.first_pencil[point + 1]; ++pencil) {
          int pattern = player;
          for (int level = 0; level < kLevels; ++level)
            pattern = pattern * kBuckets + kBucketOf[side.counts[pencil] >> 8 * level & 255];
          sketch_.patterns.push_back(pattern);
        }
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
