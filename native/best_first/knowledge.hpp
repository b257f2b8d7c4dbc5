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

  // Offers `accept` the lemmas that may hold at the position, and returns the first that it takes.
  template <class Accept>
  const Lemma<W>* find(Accept accept) {
    closest_.clear();
    for (int missing = 1; missing <= kClose; ++missing)
      for (int set : at.theirs.close)
        if (at.theirs.missing[set] == missing) closest_.push_back(set);
    const Lemma<W>* found = lasting_.find(at, closest_, accept);
    return found ? found : recent_.find(at, closest_, accept);
  }
  const Lemma<W>* find() {
    return find([&](const Lemma<W>* lemma) { return lemma->spoilers_at(at).has_value(); });
  }

  // With the attacker to move: a lemma that is known, or that the threat search finds.
  const Lemma<W>* quick_win() {
    const Lemma<W>* known = find();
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

  std::size_t bytes() const { return lemmas.bytes() + lasting_.bytes() + recent_.bytes(); }

  Position<W>& at;
  Lemmas<W> lemmas{at};
  Threats<W> threats{at, lemmas};

 private:
  void remember(const Finding& finding) {
    if (finding.lemma->completed == kNone && add(finding)) findings_.push_back(finding);
  }

  bool add(const Finding& finding) {
    if (recent_.added() > kMostRecentLemmas) recent_ = Index<W>(kMostRecentEntries);
    Index<W>& index = at.board.is_a_race() && finding.effort < kEffortWorthKeeping ? recent_ : lasting_;
    if (!index.add(finding.lemma)) return false;
    if (finding.deserves_images)
      for (const Symmetry& symmetry : at.board.symmetries) index.add(lemmas.image(finding.lemma, symmetry));
    return true;
  }

  // A race has millions of lemmas that differ only in their needs. Looking through the cheap ones would take
  // longer than finding them again.
  Index<W> lasting_, recent_{kMostRecentEntries};
  std::vector<int> closest_;  // her live sets that are nearest to complete, in that order
  std::vector<Finding> findings_;
};

}  // namespace best_first
