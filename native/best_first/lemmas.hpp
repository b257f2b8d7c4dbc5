// Makes lemmas, and owns them. One that is made never changes or moves, so other threads may read it.
#pragma once

#include <deque>
#include <unordered_map>

#include "lemma.hpp"

namespace best_first {

template <int W>
class Lemmas {
 public:
  explicit Lemmas(Position<W>& position) : at_(position) {}

  // The set misses one point.
  const Lemma<W>* completing(int set) {
    const int point = at_.left_of(set).lowest();
    const Lemma<W>*& known = completions_[Word{Bits<W>::kPoints} * set + point];
    if (known) return known;
    Lemma<W> lemma{at_.mine.sets[set] - Bits<W>::of(point), at_.mine.sets[set], point, set};
    if (at_.board.is_a_race()) {
      lemma.caps = caps_of_all(1);
      free_the_touched_sets(*lemma.caps, lemma.zone);
    }
    return known = keep(std::move(lemma));
  }

  // The attacker has just made `move`, and between them the lemmas answer every reply.
  const Lemma<W>* joining(int move, const std::vector<const Lemma<W>*>& lemmas) {
    // The same step is found again and again. If its lemma holds after its move, it held before it too.
    Word key = move;
    for (const Lemma<W>* lemma : lemmas) key = common::mix(key + reinterpret_cast<std::uintptr_t>(lemma));
    const Lemma<W>*& last = last_joined_[key];
    if (last && last->move == move && last->spoilers_at(at_)) return last;
    std::vector<Case<W>> cases;
    for (const Lemma<W>* lemma : lemmas) cases.push_back({lemma, lemma->spoilers_at(at_).value()});
    drop_needless(cases);
    Lemma<W> lemma{.stones = {}, .zone = {}, .move = move};
    for (const Case<W>& one : cases) {
      if (move != kNone && !one.lemma->caps && !one.lemma->stones.has(move))
        return one.lemma;  // it wins without the move
      lemma.zone |= one.lemma->zone;
    }
    if (move != kNone) lemma.zone.insert(move);
    const Bits<W> held = lemma.zone & at_.attacker;
    lemma.stones = move == kNone ? held : held - Bits<W>::of(move);
    if (at_.board.is_a_race()) lemma.caps = caps_of(cases, held);
    for (const Case<W>& one : cases) lemma.cases.push_back(one.lemma);
    return last = keep(std::move(lemma));
  }

  const Lemma<W>* image(const Lemma<W>* lemma, const Symmetry& by) {
    Lemma<W> image{lemma->stones.image(by.point), lemma->zone.image(by.point), kNone, kNone, {lemma}, &by};
    if (lemma->caps) {
      image.caps = caps_of_all(0);
      image.caps->gifts = lemma->caps->gifts.image(by.point);
      for (int set = 0; set < at_.board.theirs.size(); ++set)
        image.caps->needs[by.theirs[set]] = lemma->caps->needs[set];
    }
    return keep(std::move(image));
  }

  std::size_t bytes() const { return bytes_; }

 private:
  // The widest zones go first, so that the lemma's own zone is small.
  void drop_needless(std::vector<Case<W>>& cases) const {
    std::ranges::stable_sort(cases, std::greater{}, [](const Case<W>& one) { return one.spoilers.count(); });
    for (std::size_t tested = 0; tested < cases.size() && cases.size() > 1;) {
      Bits<W> unanswered = at_.free;
      for (std::size_t i = 0; i < cases.size(); ++i)
        if (i != tested) unanswered &= cases[i].spoilers;
      if (unanswered) {
        ++tested;
      } else {
        cases.erase(cases.begin() + tested);
      }
    }
  }

  // Each reply goes to the most general case that it does not spoil. The defender's own stones count as
  // replies, since they may be free where the lemma is used again. One that no case answers becomes a gift.
  std::unique_ptr<Caps<W>> caps_of(std::vector<Case<W>>& cases, const Bits<W>& held) {
    std::ranges::stable_sort(cases, {}, [](const Case<W>& one) { return one.spoilers.count(); });
    auto caps = caps_of_all(0);
    Bits<W> spoil_all = at_.defender;
    for (const Case<W>& one : cases) {
      spoil_all &= one.spoilers;
      caps->gifts |= one.lemma->caps->gifts & at_.defender;
    }
    caps->gifts |= spoil_all;
    const Bits<W> all = (at_.free | at_.attacker | at_.defender) - held - caps->gifts;
    Bits<W> unanswered = all & cases.front().spoilers;
    ask(*caps, *cases.front().lemma->caps, all - unanswered);
    for (std::size_t i = 1; i < cases.size(); ++i) {
      caps->replies.push_back(unanswered - cases[i].spoilers);
      unanswered &= cases[i].spoilers;
      ask(*caps, *cases[i].lemma->caps, caps->replies.back());
    }
    assert(!unanswered);
    free_the_touched_sets(*caps, held);
    return caps;
  }

  // Raises the needs to what a case asks, which answers the replies.
  void ask(Caps<W>& caps, const Caps<W>& of_case, Bits<W> replies) {
    const Progress<W>& theirs = at_.theirs;
    replies -= of_case.gifts;
    at_.work += caps.needs.size() / 4;
    const bool are_most = 8 * replies.count() > at_.board.point_count();
    extra_.assign(caps.needs.size(), 0);
    if (are_most) {
      for (int set = 0; set < theirs.family.size(); ++set)
        extra_[set] = static_cast<bool>(theirs.sets[set] & replies);
    } else {
      replies.each([&](int point) {
        for (int set : theirs.family.through[point]) extra_[set] = 1;
      });
    }
    (of_case.gifts - caps.gifts).each([&](int point) {
      for (int set : theirs.family.through[point]) ++extra_[set];
    });
    for (std::size_t start = 0; start < extra_.size(); start += kStride) {
      std::uint8_t asked[kStride];
      for (int i = 0; i < kStride; ++i) {
        const std::uint8_t need = of_case.needs[start + i], sum = need + extra_[start + i];
        asked[i] =
            std::max<std::uint8_t>(caps.needs[start + i], need ? std::min<std::uint8_t>(sum, kBlocked) : 0);
      }
      std::ranges::copy(asked, &caps.needs[start]);
    }
  }

  std::unique_ptr<Caps<W>> caps_of_all(std::uint8_t need) const {
    auto caps = std::make_unique<Caps<W>>();
    caps->needs.resize(at_.theirs.missing.size());
    std::fill_n(caps->needs.begin(), at_.board.theirs.size(), need);
    return caps;
  }

  void free_the_touched_sets(Caps<W>& caps, const Bits<W>& held) const {
    held.each([&](int point) {
      for (int set : at_.board.theirs.through[point]) caps.needs[set] = 0;
    });
  }

  const Lemma<W>* keep(Lemma<W> lemma) {
    bytes_ += sizeof lemma + (lemma.cases.capacity() + 9) * sizeof(void*);
    if (const auto& caps = lemma.caps)
      bytes_ +=
          sizeof *caps + caps->needs.size() + caps->replies.capacity() * sizeof(Bits<W>) + 6 * sizeof(void*);
    return &made_.emplace_back(std::move(lemma));
  }

  Position<W>& at_;
  std::deque<Lemma<W>> made_;
  std::unordered_map<Word, const Lemma<W>*> completions_, last_joined_;
  std::vector<std::uint8_t> extra_;
  std::size_t bytes_ = 0;
};

}  // namespace best_first
