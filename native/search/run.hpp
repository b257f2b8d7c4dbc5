// One run of the kernel, and the place to start reading. `prover_of` is the only entry.
//
// A run finds who wins (search.hpp), walks the winner's strategy to draft a proof (prove_win.hpp and
// prove_hold.hpp), and writes the draft as lemmas (writer.hpp). If the draft fills its memory, the finished
// parts are written out and the walk starts again from the root, now citing them.
#pragma once

#include <deque>
#include <memory>

#include "../common/threads.hpp"
#include "prove_hold.hpp"
#include "prove_win.hpp"
#include "writer.hpp"

namespace kernel {

using Family = std::vector<std::vector<int>>;

struct Job {
  // No set is empty. None of the attacker's contains another, or has more points than `limit`.
  Family attack, defence;
  std::vector<Turn> turns;
  int limit = kNoLimit;
  Format format = {};
  Sink sink = {};
  int first_lemma = 0;
  std::size_t memory = 0;
  std::size_t arena_bytes = SIZE_MAX;  // the address space that a thread may set aside for its line of play
  int threads = 1;
  std::uint64_t most_nodes = UINT64_MAX;
  Techniques techniques = {};
  // Tests shorten these, so that small games reach the threads too.
  std::chrono::milliseconds tick = kTick;
  int ticks_alone = kTicksAlone;
  std::size_t most_heap_bytes = kMostHeapBytes;
};

struct Report {
  bool won = false;
  int depth = 0, lemma = -1;
};

// Called at each tick with the nodes so far, and whether the verdict is found. It ends the run by throwing.
using Watch = std::function<void(std::uint64_t, bool)>;

// Proves a job's game whole, or many parts of it with one table and one shelf. A part is the position after
// some moves, in which neither player has completed a set and the attacker still has one.
class Prover {
 public:
  using Moves = std::vector<int>;
  struct Flushed {
    std::vector<Report> parts;  // those that were proved since the last flush, in order
    std::string notes;          // for `restore`
  };

  virtual ~Prover() = default;

  virtual Report prove_whole(const Watch& watch) = 0;

  // Whether the attacker wins the part; nothing, if `keep_going` said no first. What was found is kept.
  virtual std::optional<bool> prove_part(const Moves& moves, std::optional<bool> expect_win,
                                         const std::function<bool()>& keep_going) = 0;
  virtual std::vector<int> ranked_moves(const Moves& moves) = 0;
  // Writes all that is proved so far.
  virtual Flushed flush() = 0;
  // Takes the notes of an earlier prover's flushes, in order. It can then cite that one's lemmas.
  virtual void restore(std::string_view notes) = 0;
};

template <int W>
class Run final : public Prover {
 public:
  explicit Run(Job job)
      : job_(std::move(job)),
        attack_(to_bits(job_.attack)),
        defence_(to_bits(job_.defence)),
        team_(job_.turns, is_linear(attack_), job_.techniques, job_.format, job_.memory, job_.arena_bytes),
        library_(team_.allowance, std::min(job_.memory / kHeapShareDivisor, job_.most_heap_bytes),
                 checker_bytes()),
        root_{view(attack_), view(defence_), 0, job_.limit},
        part_(root_),
        writer_(team_, workers_.emplace_back(team_, library_, root_).search.meter, job_.sink,
                job_.first_lemma) {}

  Report prove_whole(const Watch& watch) override {
    team_.most_nodes = job_.most_nodes;
    watch_ = watch;
    prove([] { return true; });
    Piece<W>* proof = proof_;
    assert(proof);
    Report report{won_, proof->depth};
    write([&] { report.lemma = writer_.finish(proof); });
    return report;
  }

  std::optional<bool> prove_part(const Moves& moves, std::optional<bool> expect_win,
                                 const std::function<bool()>& keep_going) override {
    is_in_parts_ = true;
    go_to(moves);
    expect_win_ = expect_win;
    decided_ = false;
    won_ = expect_win.value_or(false);
    if (!prove(keep_going)) return {};
    unwritten_parts_.push_back(proof_);
    return won_;
  }

  std::vector<int> ranked_moves(const Moves& moves) override {
    go_to(moves);
    Search<W>& search = workers_[0].search;
    typename Rules<W>::Scope scope(search.rules.arena);
    team_.stop = false;
    return search.ranked_moves(part_);
  }

  Flushed flush() override {
    std::vector<Keepsake<W>> keepsakes = all_keepsakes();
    std::erase_if(keepsakes,
                  [&](const Keepsake<W>& kept) { return won_ && kept.piece->work < kLastingWinWork; });
    shelve(std::move(keepsakes));
    const auto notes = std::exchange(notes_, {});
    return {std::exchange(written_parts_, {}),
            std::string(reinterpret_cast<const char*>(notes.data()), notes.size() * sizeof(ShelfNote<W>))};
  }

  void restore(std::string_view notes) override {
    if (notes.size() % sizeof(ShelfNote<W>)) throw std::invalid_argument("the notes are of another kernel");
    for (ShelfNote<W> note; !notes.empty(); notes.remove_prefix(sizeof note)) {
      std::memcpy(&note, notes.data(), sizeof note);
      if (note.lemma.number == ShelfNote<W>::kRemoved) {
        library_.shelf.remove(note.key);
        continue;
      }
      const bool has_work = 0 <= note.lemma.work && note.lemma.work <= 2 * kMostWork;
      if (!has_work || std::ranges::max(note.lemma.labels) + 1 > Bits<W>::kPoints)
        throw std::invalid_argument("the notes are damaged");
      library_.shelf.add(note.key, note.lemma);
      if (note.fingerprint)
        workers_[0].search.note_shelved_hold(note.key, note.fingerprint, static_cast<Word>(note.lemma.work));
    }
  }

 private:
  struct Worker {
    Worker(Team& team, Library<W>& library, const State<W>& root)
        : search(team), draft(search, library, root) {}
    Search<W> search;
    Draft<W> draft;
  };

  void go_to(const Moves& moves) {
    Search<W>& search = workers_[0].search;
    typename Rules<W>::Scope scope(search.rules.arena);
    State<W> s = root_;
    played_ = {};
    for (const int move : moves) {
      if (move < 0 || move >= Bits<W>::kPoints) throw std::invalid_argument("a move is off the board");
      const bool is_his = search.rules.turn(s).attacker_moves;
      (is_his ? played_.has : played_.lost).insert(move);
      s = is_his ? search.rules.after_attack(s, move) : search.rules.after_defence(s, move);
    }
    s = search.reductions.tidied(s);
    part_attack_.assign(s.attack.begin(), s.attack.end());
    part_defence_.assign(s.defence.begin(), s.defence.end());
    part_ = {view(part_attack_), view(part_defence_), s.turn, s.limit, s.ply};
  }

  // Returns whether the proof was finished before `keep_going` said no.
  bool prove(const std::function<bool()>& keep_going) {
    int ticks = 0;
    const auto stays_alone = [&] { return job_.threads == 1 || ++ticks < job_.ticks_alone; };
    // The tables keep what this thread did, for those that join it.
    if (!team_.parallel && (job_.threads == 1 || job_.ticks_alone > 0))
      if (race_to_prove(1, [&] { return keep_going() && stays_alone(); })) return true;
    while (keep_going()) {
      if (!std::exchange(team_.parallel, true)) team_.table.share();
      if (race_to_prove(job_.threads, [&] { return keep_going() && !team_.table.is_crowded(); })) return true;
      team_.table.grow();
    }
    return false;
  }

  bool race_to_prove(int threads, const std::function<bool()>& keep_going) {
    while (static_cast<int>(workers_.size()) < threads) workers_.emplace_back(team_, library_, root_);
    while (true) {
      try {
        return watched_race(threads, [&](int thread) { search_and_prove(workers_[thread]); }, keep_going);
      } catch (const HeapFull&) {
        // The threads then start again from the top, and the shelf takes them back to where they were.
        std::vector<Keepsake<W>> keepsakes = all_keepsakes();
        if (keepsakes.empty() && unwritten_parts_.empty()) throw std::bad_alloc();
        shelve(std::move(keepsakes));
      }
    }
  }

  std::vector<Keepsake<W>> all_keepsakes() {
    std::vector<Keepsake<W>> keepsakes;
    for (Worker& worker : workers_)
      std::ranges::copy(worker.draft.keepsakes(), std::back_inserter(keepsakes));
    return keepsakes;
  }

  // Empties the heaps.
  void shelve(std::vector<Keepsake<W>> keepsakes) {
    // Once the attacker is known to win, the holds that were guessed on the way are of no use.
    std::erase_if(keepsakes, [&](const Keepsake<W>& kept) {
      return kept.piece->statement.load()->won != won_ && (won_ || !is_in_parts_);
    });
    library_.index.clear();
    write([&] {
      writer_.shelve(keepsakes, unwritten_parts_, library_.shelf, is_in_parts_ ? &notes_ : nullptr);
    });
    for (const Piece<W>* part : std::exchange(unwritten_parts_, {}))
      written_parts_.push_back({part->statement.load()->won, part->depth, part->number});
    for (Worker& worker : workers_) worker.draft.drop_pieces();
  }

  void write(const std::function<void()>& work) {
    watched_race(1, [&](int) { work(); }, [] { return true; });
  }

  bool watched_race(int threads, const std::function<void(int)>& work,
                    const std::function<bool()>& keep_going) {
    const std::size_t stack_bytes = std::max(kLeastStackBytes, Bits<W>::kPoints * kStackBytesPerPoint);
    assert(threads == 1 || team_.parallel);
    return race(team_.stop, threads, stack_bytes, job_.tick, work, [&] {
      if (watch_) watch_(team_.nodes, decided_);
      return keep_going();
    });
  }

  void search_and_prove(Worker& worker) {
    typename Rules<W>::Scope scope(worker.search.rules.arena);
    if (!decided_ && decide(worker)) return;
    worker.draft.start(won_, played_);
    if (won_) {
      proof_ =
          worker.draft.finish(part_, WinProver<W>(worker.search, worker.draft).prove(part_), is_in_parts_);
    } else {
      require(prove_hold(worker, false));
    }
  }

  // Finds the verdict. Returns whether that has given the proof too.
  bool decide(Worker& worker) {
    Search<W>& search = worker.search;
    bool is_proved = false;
    bool guessing = HoldProver<W>::may_guess(search, part_);
    const auto exhaust = [&]() -> std::optional<Answer<W>> {
      if (guessing) {
        worker.draft.start(false, played_);
        is_proved = prove_hold(worker, true);
        if (is_proved || !part_.defence.size) return Answer<W>{!is_proved};
        guessing = false;  // her own sets may still save her
      }
      return search.search(part_, kExact);
    };
    Weights<W> weights;
    weigh(part_.attack, weights);
    const bool is_design = search.ranks_by_meetings(part_) && search.rules.turn(part_).attacker_moves;
    const bool expect_win =
        expect_win_.value_or(weights.score > (is_design ? kLikelyWinScoreOfADesign : kLikelyWinScore));
    won_ = !search.pairs_up(part_) && search.solve(part_, expect_win, exhaust).won;
    decided_ = true;
    return is_proved;
  }

  bool prove_hold(Worker& worker, bool guessing) {
    HoldProver<W> prover(worker.search, worker.draft, guessing);
    const std::optional<Bits<W>> zone = guessing ? prover.prove_as_breaker(part_) : prover.prove(part_);
    if (zone) proof_ = worker.draft.finish(part_, {0, *zone}, is_in_parts_);
    return zone.has_value();
  }

  static Sets<W> view(std::vector<Bits<W>>& sets) { return {sets.data(), static_cast<int>(sets.size())}; }

  // About what a checker keeps of a lemma that lists its sets: half of the root's.
  std::size_t checker_bytes() const {
    std::size_t points = 0;
    for (const Family* family : {&job_.attack, &job_.defence})
      for (const auto& set : *family) points += set.size() + 1;
    return points * (W <= 2 ? 1 : 2) / 2;
  }

  static std::vector<Bits<W>> to_bits(const Family& family) {
    std::vector<Bits<W>> sets(family.size());
    for (std::size_t i = 0; i < family.size(); ++i) {
      assert(!family[i].empty());
      for (int point : family[i]) sets[i] |= Bits<W>::of(point);
    }
    return sets;
  }

  // Whether no two sets share two points.
  static bool is_linear(const std::vector<Bits<W>>& sets) {
    std::vector<Bits<W>> joined(Bits<W>::kPoints);
    for (const Bits<W>& set : sets) {
      bool repeats_a_pair = false;
      set.each([&](int point) {
        if (joined[point] & set) repeats_a_pair = true;
        joined[point] |= set - Bits<W>::of(point);
      });
      if (repeats_a_pair) return false;
    }
    return true;
  }

  const Job job_;
  Watch watch_;
  std::vector<Bits<W>> attack_, defence_, part_attack_, part_defence_;
  Team team_;
  Library<W> library_;
  const State<W> root_;
  State<W> part_;  // what is being proved: the root, or what `played_` leaves of it
  Position<W> played_;
  std::optional<bool> expect_win_;
  std::deque<Worker> workers_;
  Writer<W> writer_;
  std::atomic<bool> decided_ = false, won_ = false;
  std::atomic<Piece<W>*> proof_ = nullptr;
  bool is_in_parts_ = false;
  std::vector<Piece<W>*> unwritten_parts_;
  std::vector<Report> written_parts_;
  std::vector<ShelfNote<W>> notes_;
};

// A prover with the narrowest sets that hold the job's points.
inline std::unique_ptr<Prover> prover_of(Job job) {
  assert(!job.turns.empty() && job.threads >= 1);
  int points = 0;
  for (const Family* family : {&job.attack, &job.defence})
    for (const auto& set : *family)
      for (int point : set) points = std::max(points, point + 1);
  if (points > kMostPoints || job.attack.size() + job.defence.size() > kMostSets)
    throw std::length_error("the board is too large for the kernel");
#ifndef KERNEL_VECTORS
  if (points > Bits<16>::kPoints) return std::make_unique<Run<64>>(std::move(job));
  if (points > Bits<4>::kPoints) return std::make_unique<Run<16>>(std::move(job));
#endif
#ifdef KERNEL_WIDE_ONLY
  throw std::length_error("the board is too small for this build of the kernel");
#else
  if (points > Bits<2>::kPoints) return std::make_unique<Run<4>>(std::move(job));
  if (points > Bits<1>::kPoints) return std::make_unique<Run<2>>(std::move(job));
  return std::make_unique<Run<1>>(std::move(job));
#endif
}

}  // namespace kernel
