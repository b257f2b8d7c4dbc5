// A proof as it is being found, and the reuse of what is already proved.
//
// The provers append steps to one text. When they finish a residual that is worth remembering, its steps are
// cut out into a piece (proof.hpp) and a reference takes their place. If an equal or isomorphic residual
// comes up later, it gets another reference and no steps. This is a transposition table for proofs, and it
// turns the game tree into a far smaller graph.
#pragma once

#include <stdexcept>

#include "search.hpp"
#include "shelf.hpp"
#include "tracer.hpp"

namespace kernel {

template <int W>
struct Proved {
  int depth = 0;
  Bits<W> zone = {};  // the points that a Maker-Breaker win or a hold uses
};

// A piece that will go on the shelf, if the heap fills up.
template <int W>
struct Keepsake {
  Word key;
  Piece<W>* piece;
  Word fingerprint;  // of a hold that Breaker may steer into; otherwise 0
};

template <int W>
class Draft {
 public:
  using Set = Bits<W>;
  using Attempt = std::optional<Proved<W>>;  // nothing, if a guessed move has lost

  Draft(Search<W>& search, Library<W>& library, const State<W>& root)
      : tracer(search.meter, search.team.format),
        search_(search),
        library_(library),
        root_(root),
        heap_(search.team.allowance, library.heap_room) {}

  // The proof is of the residual that these moves leave of the root.
  void start(bool won, const Position<W>& played) {
    won_ = won;
    played_ = played;
    tracer.text.truncate(0);
  }

  // The moves count as made while this lives. Short statements need to know them.
  class Moves {
   public:
    Moves(Draft& draft, const Set& attacker, const Set& defender) : draft_(draft), before_(draft.played_) {
      draft.played_ = {before_.has | attacker, before_.lost | defender};
    }
    ~Moves() { draft_.played_ = before_; }

   private:
    Draft& draft_;
    const Position<W> before_;
  };

  // Where the next step will start.
  std::size_t mark() const { return tracer.text.size(); }

  // Whether proofs like this one have been long enough to repay a relabelling.
  bool is_big(const State<W>& s) {
    const Record& record = record_of(s);
    if (tracer.steps() < kShortProofSteps || record.total >= record.count * kAlwaysBigSteps) return true;
    if (record.total < record.count * kBigSteps) return false;
    return record.relabelled < (won_ ? kFewLabellings : kFairSample) ||
           record.saved >= record.relabelled * kStepsPerLabelling;
  }

  // Proves `s` by `prove(node)`, unless it or an isomorphic residual is proved already.
  template <class Prove>
  Attempt shared(const State<W>& s, Prove prove) {
    if (is_tiny(s)) return unshared(s, prove);
    Node<W> node{s.key()};
    if (Piece<W>* known = library_.index.find(for_goal(node.key), parallel())) return use(known, s);
    node.big = is_big(s);
    Labelling<W> labelling;
    if (node.big && search_.team.techniques.symmetry) {
      search_.labeller.label(s, labelling);
      node.labelling = &labelling;
      ++record_of(s).relabelled;
      if (Piece<W>* known = library_.index.find(for_goal(labelling.key), parallel())) {
        record_of(s).saved += known->steps;
        return cite_renamed(known, labelling);
      }
    }
    const Word lasting_key = for_goal(node.labelling ? labelling.key : node.key);
    if (const Shelved<W>* known = node.big ? library_.shelf.find(lasting_key) : nullptr)
      return cite_shelved(*known, labelling);

    const std::size_t start = mark();
    const std::uint64_t before = tracer.steps();
    const double reused_before = reused_work_;
    const Attempt proved = prove(node);
    const std::uint64_t steps = tracer.steps() - before;
    record_of(s).add(steps);
    if (!proved || (!node.big && steps < kFewestSharedSteps)) return proved;

    Piece<W>* piece = cut(start, steps, *proved, Link::kUse);
    piece->work = static_cast<float>(std::min(steps + reused_work_ - reused_before, kMostWork));
    if (node.big) piece->statement = statement_of(s, proved->zone, node.labelling);
    if (node.big && piece->work >= kShelvedWork)
      keepsakes_.push_back({lasting_key, piece, mark_for_steering(s)});
    library_.index.add(for_goal(node.key), piece, parallel());
    if (node.labelling) library_.index.add(for_goal(labelling.key), piece, parallel());
    return proved;
  }

  // For nodes that only symmetry brings together.
  template <class Prove>
  Attempt shared_if_big(const State<W>& s, Prove prove) {
    return is_big(s) ? shared(s, prove) : unshared(s, prove);
  }

  // Turns the text from `start` on, which proves `s`, into a citation.
  void make_citation(std::size_t start, const State<W>& s, const Proved<W>& proved) {
    if (starts_with(start, Link::kCite)) return;
    if (Piece<W>* piece = stated_piece(start)) {
      tracer.text.truncate(start);
      tracer.text.refer(Link::kCite, piece);
    } else {
      cut_lemma(start, s, proved);
    }
  }

  bool is_citation(std::size_t start) const { return starts_with(start, Link::kCite); }

  // The whole text, which proves `s`, as one lemma that states it under its own labels. One that `must_last`
  // is a lemma of its own, since those on the shelf may be forgotten.
  Piece<W>* finish(const State<W>& s, const Proved<W>& proved, bool must_last) {
    Piece<W>* piece = must_last ? nullptr : stated_piece(0);
    return piece ? piece : cut_lemma(0, s, proved);
  }

  const std::vector<Keepsake<W>>& keepsakes() const { return keepsakes_; }
  void drop_pieces() {
    keepsakes_.clear();
    heap_.clear();
    reused_work_ = 0;
  }

  Tracer<W> tracer;

 private:
  // The steps of the proofs of one kind of node, and those that relabelling has saved.
  struct Record : Tally {
    std::uint64_t relabelled = 0, saved = 0;
  };

  bool parallel() const { return search_.team.parallel; }
  Record& record_of(const State<W>& s) {
    return records_[won_][s.defence.size > 0][std::min(s.ply, kPliesAveraged - 1)];
  }

  // A guess may reach a residual that an earlier part has proved for the other player.
  Word for_goal(Word key) const { return won_ ? ~key : key; }

  Word mark_for_steering(const State<W>& s) const {
    if (won_ || !search_.rules.turn(s).attacker_moves) return 0;
    Weights<W> weights;
    weigh(s.attack, weights);
    return fingerprint(weights);
  }

  // Whether proofs like this one have taken less time to find than to look up.
  bool is_tiny(const State<W>& s) {
    const Record& record = record_of(s);
    return record.count > kFairSample && record.total < record.count * kTinySteps;
  }

  template <class Prove>
  Attempt unshared(const State<W>& s, Prove prove) {
    const std::uint64_t before = tracer.steps();
    const Attempt proved = prove(Node<W>{});
    record_of(s).add(tracer.steps() - before);
    return proved;
  }

  bool starts_with(std::size_t start, Link link) const {
    assert(start < mark());
    return tracer.text.from(start)[0] == static_cast<char>(link);
  }

  // The piece that the text from `start` on merely uses, if it has a statement.
  Piece<W>* stated_piece(std::size_t start) const {
    if (!starts_with(start, Link::kUse)) return nullptr;
    assert(mark() - start == kReferenceBytes);
    Piece<W>* piece = referred<Piece<W>>(tracer.text.from(start));
    return piece->statement ? piece : nullptr;
  }

  // Moves the text from `start` on into a piece, and leaves a reference in its place.
  Piece<W>* cut(std::size_t start, std::uint64_t steps, const Proved<W>& proved, Link link) {
    const std::string_view tail = tracer.text.from(start);
    Piece<W>* piece = new (heap_.take<Piece<W>>(1, tail.size())) Piece<W>{};
    piece->length = static_cast<std::uint32_t>(tail.size());
    piece->steps = static_cast<std::uint32_t>(std::min<std::uint64_t>(steps, Piece<W>::kMostSteps));
    piece->depth = proved.depth;
    piece->zone = proved.zone;
    std::ranges::copy(tail, reinterpret_cast<char*>(piece + 1));
    tracer.text.truncate(start);
    tracer.text.refer(link, piece);
    return piece;
  }

  Piece<W>* cut_lemma(std::size_t start, const State<W>& s, const Proved<W>& proved) {
    Piece<W>* piece = cut(start, 0, proved, Link::kCite);
    piece->statement = statement_of(s, proved.zone, nullptr);
    return piece;
  }

  const Statement<W>* statement_of(State<W> s, const Set& zone, const Labelling<W>* labelling) {
    Rules<W>& rules = search_.rules;
    typename Rules<W>::Scope scope(rules.arena);
    const Format& format = search_.team.format;
    if (won_ && search_.reductions.zones_settle(s)) s = rules.without_sets_meeting(s, s.points() - zone);
    std::optional<Position<W>> his, hers;
    if (format.attacker_letter) his = position_of(s.attack, root_.attack, played_, rules);
    if (!won_ && zone != Set::all()) {
      if (his) his->has |= cover(s.attack).once - zone;
      const Sets<W> named = rules.played(s.attack, Set::all() - zone, {});
      s = search_.reductions.within_zone(s, zone);
      if (is_shorter(his, s.attack)) {
        s.attack = named;  // a position cannot leave out the sets that the zone makes supersets
      } else {
        his.reset();
      }
    }
    if (format.defender_letter && s.defence.size)
      hers = position_of(s.defence, root_.defence, {played_.lost, played_.has}, rules);

    auto* statement = new (heap_.take<Statement<W>>(1)) Statement<W>{
        kept(s.attack, his), kept(s.defence, hers), s.points(), won_, s.turn, s.limit, 0, nullptr};
    for (const StatedSets<W>* stated : {&statement->attack, &statement->defence})
      statement->size += stated->position ? stated->position->size() : listed_size(stated->sets);
    if (labelling) {
      std::uint16_t* labels = heap_.take<std::uint16_t>(statement->points.count());
      statement->labels = labels;
      statement->points.each([&](int point) { *labels++ = labelling->label[point]; });
    }
    return statement;
  }

  static bool is_shorter(const std::optional<Position<W>>& position, const Sets<W>& sets) {
    return position && position->size() + kPointsWorthListing < listed_size(sets);
  }

  // A copy that outlasts the arena's.
  StatedSets<W> kept(const Sets<W>& sets, const std::optional<Position<W>>& position) {
    if (is_shorter(position, sets)) return {{}, new (heap_.take<Position<W>>(1)) Position<W>(*position)};
    if (!sets.size) return {};
    Set* copy = heap_.take<Set>(sets.size);
    std::ranges::copy(sets, copy);
    return {{copy, sets.size}};
  }

  Proved<W> use(Piece<W>* piece, const State<W>& s) {
    if (!piece->statement) piece->statement = statement_of(s, piece->zone, nullptr);
    tracer.text.refer(Link::kUse, piece);
    reused_work_ += piece->work;
    return {piece->depth, piece->zone};
  }

  Proved<W> cite_renamed(Piece<W>* piece, const Labelling<W>& labelling) {
    const Statement<W>* statement = piece->statement;
    assert(statement && statement->labels);
    tracer.text.refer(Link::kCite, piece);
    reused_work_ += piece->work;
    const Set zone = rename(statement->points, statement->labels, labelling);
    return {piece->depth, !won_ && piece->zone == Set::all() ? Set::all() : zone};
  }

  Proved<W> cite_shelved(const Shelved<W>& lemma, const Labelling<W>& labelling) {
    cut(mark(), 0, {}, Link::kCite)->number = lemma.number;
    reused_work_ += lemma.work;
    const Set zone = lemma.has_labels ? rename(lemma.points, lemma.labels, labelling) : lemma.points;
    return {lemma.depth, !won_ && lemma.needs_every_point ? Set::all() : zone};
  }

  // Writes the renaming that takes the points with these labels to the residual's, and returns its image.
  template <class Label>
  Set rename(const Set& points, const Label* labels, const Labelling<W>& labelling) {
    Set image;
    images_.resize(points.count());
    for (std::size_t i = 0; i < images_.size(); ++i) image.insert(images_[i] = labelling.point[labels[i]]);
    if (image != points || !std::ranges::is_sorted(images_)) tracer.renaming(images_);
    return image;
  }

  Search<W>& search_;
  Library<W>& library_;
  const State<W> root_;
  Heap heap_;
  bool won_ = false;
  Position<W> played_;  // as the attacker sees it
  double reused_work_ = 0;
  std::vector<Keepsake<W>> keepsakes_;
  std::vector<std::uint16_t> images_;
  Record records_[2][2][kPliesAveraged];
};

// Only two residuals with one 64-bit key could cause this. It ends the run without a verdict, so unlike
// an assertion it is tested in every build.
inline void require(bool consistent) {
  if (!consistent) throw std::logic_error("the search contradicted its own earlier answer");
}

}  // namespace kernel
