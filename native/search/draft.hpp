// The text of a proof as it is being found, and the reuse of what is already proved.
#pragma once

#include <stdexcept>

#include "proof.hpp"
#include "search.hpp"

namespace kernel {

template <int W>
struct Proved {
  int depth = 0;
  Bits<W> zone = {};  // the points that a Maker-Breaker win uses
};

template <int W>
class Draft {
 public:
  using Set = Bits<W>;

  Draft(Search<W>& search, PieceIndex<W>& index)
      : search_(search), index_(index), heap_(search.team.allowance) {}

  void start(bool won) { won_ = won, text.size = 0; }

  Text& step(std::string_view rule) { return search_.count_node(), ++steps_, text << rule; }

  template <class Line>
  void fork(const Line& line) {
    step(" K");
    for (int i = 0; i < line.length; ++i) text << (i ? ',' : ' ') << int{line.move[i]};
    steps_ += line.length;
  }

  // Whether proofs like this one have been long enough to repay a relabelling. A short proof is
  // relabelled throughout, since people may read it.
  bool is_big(const State<W>& s) {
    const Effort& effort = effort_of(s);
    return steps_ < 500 || effort.steps >= effort.count * kBigSteps;
  }

  // Proves `s` by `prove(key, big)`, unless it or an isomorphic residual is proved already.
  template <class Prove>
  Proved<W> shared(const State<W>& s, Prove prove) {
    const Word key = s.key();
    if (Piece<W>* known = index_.find(key, parallel())) {
      if (!known->statement) known->statement = state(s, {}, nullptr);
      text.refer(kUse, known);
      return {known->depth, zoned(s) ? known->statement.load()->state.points() : Set{}};
    }
    const bool big = is_big(s), relabel = big && search_.team.symmetry;
    Labelling<W> labelling;
    if (relabel) {
      search_.labeller.label(s, labelling);
      if (Piece<W>* known = index_.find(labelling.key, parallel())) return cite_renamed(known, labelling);
    }
    const std::size_t start = text.size;
    const std::uint64_t before = steps_;
    const Proved<W> proved = prove(key, big);
    note_effort(s, before);
    if (!big && steps_ - before < kFewestSteps) return proved;

    Piece<W>* piece = cut(start, steps_ - before, proved.depth, kUse);
    if (big || zoned(s)) piece->statement = state(s, proved.zone, relabel ? &labelling : nullptr);
    index_.add(key, piece, parallel());
    if (relabel) index_.add(labelling.key, piece, parallel());
    return proved;
  }

  // For nodes that only symmetry brings together.
  template <class Prove>
  Proved<W> shared_if_big(const State<W>& s, Prove prove) {
    if (is_big(s)) return shared(s, prove);
    const std::uint64_t before = steps_;
    const Proved<W> proved = prove(0, false);
    return note_effort(s, before), proved;
  }

  // Turns the text from `start` on, which proves `s`, into a citation.
  void make_citation(std::size_t start, const State<W>& s, const Proved<W>& proved) {
    const std::string_view tail = text.from(start);
    if (tail[0] == kCite) return;
    if (tail[0] == kUse && referred(start)->statement) {
      Piece<W>* piece = referred(start);
      text.size = start;
      return text.refer(kCite, piece);
    }
    cut(start, 0, proved.depth, kCite)->statement = state(s, proved.zone, nullptr);
  }

  // The whole text as one lemma that states `s` under its own labels.
  Piece<W>* finish(const State<W>& s, const Proved<W>& proved) {
    if (text.from(0)[0] != kUse || !referred(0)->statement)
      cut(0, 0, proved.depth, kCite)->statement = state(s, proved.zone, nullptr);
    return referred(0);
  }

  Text text;

 private:
  static constexpr std::uint64_t kBigSteps = 60;
  static constexpr std::uint64_t kFewestSteps = 3;  // a shorter proof is cheaper to repeat than to cite

  struct Effort {
    std::uint64_t steps, count;
  };

  bool parallel() const { return search_.team.parallel; }
  bool zoned(const State<W>& s) const { return won_ && !s.defence.size; }
  Effort& effort_of(const State<W>& s) { return efforts_[s.defence.size > 0][std::min(s.ply, 63)]; }
  void note_effort(const State<W>& s, std::uint64_t before) {
    Effort& effort = effort_of(s);
    effort.steps += steps_ - before, ++effort.count;
  }

  Piece<W>* referred(std::size_t start) const {
    Piece<W>* piece;
    return std::memcpy(&piece, text.from(start + 1).data(), sizeof piece), piece;
  }

  Piece<W>* cut(std::size_t start, std::uint64_t steps, int depth, char how) {
    const std::string_view tail = text.from(start);
    Piece<W>* piece = new (heap_.take<Piece<W>>(1, tail.size())) Piece<W>{};
    piece->length = static_cast<std::uint32_t>(tail.size());
    piece->steps = static_cast<std::uint32_t>(std::min<std::uint64_t>(steps, 1 << 30));
    piece->depth = depth;
    std::memcpy(static_cast<void*>(piece + 1), tail.data(), tail.size());
    text.size = start;
    text.refer(how, piece);
    return piece;
  }

  const Statement<W>* state(State<W> s, const Set& zone, const Labelling<W>* labelling) {
    if (zoned(s)) s = search_.rules.without_sets_meeting(s, s.points() - zone);
    for (Sets<W>* sets : {&s.attack, &s.defence})
      if (sets->size)
        sets->set = std::copy(sets->begin(), sets->end(), heap_.take<Set>(sets->size)) - sets->size;
    std::uint16_t* labels = nullptr;
    if (labelling) {
      std::uint16_t* label = labels = heap_.take<std::uint16_t>(labelling->size);
      s.points().each([&](int point) { *label++ = labelling->label[point]; });
    }
    return new (heap_.take<Statement<W>>(1)) Statement<W>{s, labels};
  }

  Proved<W> cite_renamed(Piece<W>* piece, const Labelling<W>& labelling) {
    const Statement<W>& statement = *piece->statement.load();
    Proved<W> proved{piece->depth};
    text.refer(kCite, piece);
    for (int i = 0, size = statement.state.points().count(); i < size; ++i) {
      const int point = labelling.point[statement.labels[i]];
      text << (i ? ',' : ':') << point;
      proved.zone |= Set::of(point);
    }
    return proved;
  }

  Search<W>& search_;
  PieceIndex<W>& index_;
  Heap heap_;
  bool won_ = false;
  std::uint64_t steps_ = 0;
  Effort efforts_[2][64] = {};
};

// Only two residuals with one 64-bit key could cause this. It ends the run without a verdict.
inline void require(bool consistent) {
  if (!consistent) throw std::logic_error("the search contradicted its own earlier answer");
}

}  // namespace kernel
