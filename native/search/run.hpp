// One run of the kernel: search, prove and write. `run` is the only entry.
#pragma once

#include <deque>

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

template <int W>
class Run {
 public:
  Run(const Job& job, const Watch& watch)
      : job_(job),
        watch_(watch),
        attack_(to_bits(job.attack)),
        defence_(to_bits(job.defence)),
        team_(job.turns, is_linear(attack_), job.techniques, job.format, job.memory, job.arena_bytes),
        library_(team_.allowance, std::min(job.memory / kHeapShareDivisor, job.most_heap_bytes),
                 checker_bytes()),
        root_{{attack_.data(), static_cast<int>(attack_.size())},
              {defence_.data(), static_cast<int>(defence_.size())},
              0,
              job.limit},
        writer_(team_, workers_.emplace_back(team_, library_, root_).search.meter, job.sink,
                job.first_lemma) {}

  Report run() {
    team_.most_nodes = job_.most_nodes;
    if (!prove_alone()) prove_together();
    Piece<W>* proof = proof_;
    assert(proof);
    Report report{won_, proof->depth};
    write([&] { report.lemma = writer_.finish(proof); });
    return report;
  }

 private:
  struct Worker {
    Worker(Team& team, Library<W>& library, const State<W>& root)
        : search(team), draft(search, library, root) {}
    Search<W> search;
    Draft<W> draft;
  };

  // Returns whether that was enough. If not, the tables keep what this thread did.
  bool prove_alone() {
    if (job_.threads > 1 && job_.ticks_alone == 0) return false;
    int ticks = 0;
    return race_to_prove(1, [&] { return job_.threads == 1 || ++ticks < job_.ticks_alone; });
  }

  void prove_together() {
    team_.table.share();
    team_.parallel = true;
    while (!race_to_prove(job_.threads, [&] { return !team_.table.is_crowded(); })) team_.table.grow();
  }

  bool race_to_prove(int threads, const std::function<bool()>& keep_going) {
    while (static_cast<int>(workers_.size()) < threads) workers_.emplace_back(team_, library_, root_);
    while (true) {
      try {
        return watched_race(threads, [&](int thread) { search_and_prove(workers_[thread]); }, keep_going);
      } catch (const HeapFull&) {
        empty_the_heaps();
      }
    }
  }

  // The threads then start again from the root, and the shelf takes them back to where they were.
  void empty_the_heaps() {
    std::vector<Keepsake<W>> keepsakes;
    for (Worker& worker : workers_)
      std::ranges::copy(worker.draft.keepsakes(), std::back_inserter(keepsakes));
    if (keepsakes.empty()) throw std::bad_alloc();
    // Once the attacker is known to win, the holds that were guessed on the way are of no use.
    std::erase_if(keepsakes,
                  [&](const Keepsake<W>& kept) { return kept.piece->statement.load()->won != won_; });
    library_.index.clear();
    write([&] { writer_.shelve(keepsakes, library_.shelf); });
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
      watch_(team_.nodes, decided_);
      return keep_going();
    });
  }

  void search_and_prove(Worker& worker) {
    typename Rules<W>::Scope scope(worker.search.rules.arena);
    if (!decided_ && decide(worker)) return;
    worker.draft.start(won_);
    if (won_) {
      proof_ = worker.draft.finish(WinProver<W>(worker.search, worker.draft).prove(root_));
    } else {
      require(prove_hold(worker, false));
    }
  }

  // Finds the verdict. Returns whether that has given the proof too.
  bool decide(Worker& worker) {
    Search<W>& search = worker.search;
    bool is_proved = false;
    bool guessing = HoldProver<W>::may_guess(search, root_);
    const auto exhaust = [&]() -> std::optional<Answer<W>> {
      if (guessing) {
        worker.draft.start(false);
        is_proved = prove_hold(worker, true);
        if (is_proved || !root_.defence.size) return Answer<W>{!is_proved};
        guessing = false;  // her own sets may still save her
      }
      return search.search(root_, kExact);
    };
    Weights<W> weights;
    weigh(root_.attack, weights);
    won_ = !search.pairs_up(root_) && search.solve(root_, weights.score > kLikelyWinScore, exhaust).won;
    decided_ = true;
    return is_proved;
  }

  bool prove_hold(Worker& worker, bool guessing) {
    HoldProver<W> prover(worker.search, worker.draft, guessing);
    const std::optional<Bits<W>> zone = guessing ? prover.prove_as_breaker(root_) : prover.prove(root_);
    if (zone) proof_ = worker.draft.finish({0, *zone});
    return zone.has_value();
  }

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

  const Job& job_;
  const Watch& watch_;
  std::vector<Bits<W>> attack_, defence_;
  Team team_;
  Library<W> library_;
  const State<W> root_;
  std::deque<Worker> workers_;
  Writer<W> writer_;
  std::atomic<bool> decided_ = false, won_ = false;
  std::atomic<Piece<W>*> proof_ = nullptr;
};

// Runs the job with the narrowest sets that hold its points.
inline Report run(const Job& job, const Watch& watch) {
  assert(!job.turns.empty() && job.threads >= 1);
  int points = 0;
  for (const Family* family : {&job.attack, &job.defence})
    for (const auto& set : *family)
      for (int point : set) points = std::max(points, point + 1);
  if (points > kMostPoints || job.attack.size() + job.defence.size() > kMostSets)
    throw std::length_error("the board is too large for the kernel");
#ifndef KERNEL_VECTORS
  if (points > Bits<16>::kPoints) return Run<64>(job, watch).run();
  if (points > Bits<4>::kPoints) return Run<16>(job, watch).run();
#endif
#ifdef KERNEL_WIDE_ONLY
  throw std::length_error("the board is too small for this build of the kernel");
#else
  if (points > Bits<2>::kPoints) return Run<4>(job, watch).run();
  if (points > Bits<1>::kPoints) return Run<2>(job, watch).run();
  return Run<1>(job, watch).run();
#endif
}

}  // namespace kernel
