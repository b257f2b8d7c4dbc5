// The search for guards, and the place to start reading. docs/certificates.md has the rule H that they prove.
//
// The defender plays towards a pairing by the shortest way that outlook.hpp sees, and answers each alarm on
// the way. Each view is solved once, in the image that stands for all its others.
#pragma once

#include <optional>

#include "alarms.hpp"
#include "outlook.hpp"

namespace hidden {

// The symmetry takes the case's view to that guard's. A certificate names its inverse.
struct Case {
  int guard, symmetry;
};

struct Guard {
  View view;
  std::vector<Case> cases;
};

class Search {
 public:
  Search(Lists sets, Lists symmetries, int most_stones, std::size_t memory, std::function<void(Word)> tick)
      : board_(std::move(sets), std::move(symmetries)),
        meter_(memory, std::move(tick)),
        outlook_(board_, meter_),
        most_stones_(most_stones) {}

  // Whether it has found a hold; nothing if that much work was too little to tell. Equal calls give equal
  // proofs.
  std::optional<bool> go_on(Word work) {
    meter_.allow(work);
    try {
      return Gaps(board_, {}).is_calm() && prove({});
    } catch (const Paused&) {
      return std::nullopt;
    }
  }

  // After a hold, the last is the empty board's. Some may be unused.
  const std::vector<Guard>& guards() const { return guards_; }

 private:
  static constexpr int kFailed = -1, kTries = 3;

  std::optional<Case> prove(const View& any_image) {
    meter_.poll(board_.work_of_a_view());
    const auto [key, symmetry] = board_.form_of(any_image);
    if (!numbers_.contains(key)) {
      Guard guard{board_.image(any_image, symmetry), {}};
      const bool holds = outlook_.pairs_within(guard.view, 0) || add_cases(guard);
      numbers_[key] = holds ? static_cast<int>(guards_.size()) : kFailed;
      meter_.keep(bytes_of(guard));
      if (holds) guards_.push_back(std::move(guard));
    }
    const int number = numbers_[key];
    return number == kFailed ? std::nullopt : std::optional(Case{number, symmetry});
  }

  bool add_cases(Guard& guard) {
    const View& view = guard.view;
    const int most_rounds = most_stones_ - static_cast<int>(view.stones.size()) - 1;
    int rounds = 0;
    while (rounds <= most_rounds && !outlook_.finds_a_stone(view, rounds)) ++rounds;
    if (rounds > most_rounds) return false;

    const auto restores_calm = [&](const View& next) {
      meter_.poll(board_.work_of_a_view());
      return !Gaps(board_, next).may_cross(next.hidden());
    };
    if (!after_every_alarm(board_, view, restores_calm)) return false;
    for (View tried = view; tried.hidden() >= -1;) {
      const auto stone = add_calm_case(guard, tried, rounds, most_rounds);
      if (!stone) return false;
      tried.seen.push_back(*stone);
    }
    return after_every_alarm(board_, view, [&](const View& next) { return add_case(guard, next); });
  }

  // Her next choice of a stone, if he owns her earlier ones. It leaves her others for `rounds` if it can.
  std::optional<int> add_calm_case(Guard& guard, const View& view, int rounds, int most_rounds) {
    List tried;
    std::optional<int> found;
    for (int left = 0; left <= most_rounds && !found && tried.size() < kTries; ++left)
      outlook_.any_stone(view, left, [&](int stone) {
        if (std::ranges::count(tried, stone)) return false;
        if (!outlook_.finds_a_stone(view.with_seen({stone}), std::max(left, rounds))) return false;
        tried.push_back(stone);
        if (add_case(guard, view.with_stone(stone))) found = stone;
        return found || tried.size() == kTries;
      });
    return found;
  }

  bool add_case(Guard& guard, const View& view) {
    const auto found = prove(view);
    if (found) guard.cases.push_back(*found);
    return found.has_value();
  }

  static std::size_t bytes_of(const Guard& guard) {
    return 4 * sizeof guard + 4 * sizeof(int) * guard.view.stones.size() +
           2 * sizeof(Case) * guard.cases.size();
  }

  const Board board_;
  Meter meter_;
  Outlook outlook_;
  const int most_stones_;
  std::unordered_map<Word, int> numbers_;
  std::vector<Guard> guards_;
};

}  // namespace hidden
