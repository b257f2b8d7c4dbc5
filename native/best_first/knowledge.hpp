// What a search has proved, and the position at which it stands. This outlives its trees.
#pragma once

#include <utility>

#include "index.hpp"
#include "threats.hpp"

namespace best_first {

template <int W>
class Knowledge {
 public:
  explicit Knowledge(Position<W>& position) : at(position) {}

  // With the attacker to move: a lemma that is known, or that the threat search finds.
  const Lemma<W>* quick_win() {
    const Lemma<W>* known = index.find(at);
    return known ? known : win_by_threats();
  }

  const Lemma<W>* win_by_threats() {
    const Lemma<W>* win = threats.find_win();
    if (win) remember({win, 0, !at.board.is_a_race()});
    return win;
  }

  // In a race an image takes much room, and is seldom used unless it has few stones.
  void remember_searched(const Lemma<W>* lemma, Word effort) {
    remember({lemma, effort, !at.board.is_a_race() || lemma->stones.count() <= kMostStonesOfAnImage});
  }

  struct Finding {
    const Lemma<W>* lemma;
    Word effort;
    bool deserves_images;
  };
  // Those that it has found since the last call, and those that another search has.
  std::vector<Finding> take_findings() { return std::exchange(findings_, {}); }
  void learn(const std::vector<Finding>& findings) {
    for (const Finding& finding : findings) add(finding);
  }

  std::size_t bytes() const { return lemmas.bytes() + index.bytes(); }

  Position<W>& at;
  Lemmas<W> lemmas{at};
  Index<W> index;
  Threats<W> threats{at, lemmas};

 private:
  void remember(const Finding& finding) {
    if (finding.lemma->completed == kNone && add(finding)) findings_.push_back(finding);
  }

  bool add(const Finding& finding) {
    if (!index.add(finding.lemma, finding.effort)) return false;
    if (finding.deserves_images)
      for (const Symmetry& symmetry : at.board.symmetries)
        index.add(lemmas.image(finding.lemma, symmetry), finding.effort);
    return true;
  }

  std::vector<Finding> findings_;
};

}  // namespace best_first
