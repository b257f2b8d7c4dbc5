// Plays seeded games through the kernel, for the sanitizers to watch: at every width, on one thread and
// several, with techniques off, and cut short. It holds the verdicts against brute force and known
// outcomes. The proofs are written but not read: the Python tests give those to the checker.
#include <cstdlib>
#include <iostream>

#include "../best_first/run.hpp"
#include "../hidden/search.hpp"
#include "../search/run.hpp"
#include "games.hpp"

#ifdef NDEBUG
#error "the driver needs the kernel's assertions"
#endif

namespace {

using games::Game;
using games::Mask;
using games::Random;

constexpr int kWidths[] = {64, 128, 256, 1024, 4096};
constexpr int kSeedsPerWidth = 120;
constexpr int kSeveral = 3;

void expect(bool holds, const std::string& what) {
  if (holds) return;
  std::cerr << "FAILED: " << what << '\n';
  std::exit(1);
}

// The sets that the kernel accepts: each once, none around another, and none of more than `most` points.
kernel::Family family_of(const games::Masks& sets, const std::vector<int>& places, int most) {
  kernel::Family family;
  for (auto set = sets.begin(); set != sets.end(); ++set) {
    const auto is_inside = [&](Mask other) { return other != *set && (other & *set) == other; };
    if (std::popcount(*set) > most || std::find(sets.begin(), set, *set) != set) continue;
    if (std::any_of(sets.begin(), sets.end(), is_inside)) continue;
    family.emplace_back();
    for (Mask rest = *set; rest; rest &= rest - 1) family.back().push_back(places[std::countr_zero(rest)]);
  }
  return family;
}

// The game with its points scattered below `width`. One that is in use is the last, to force that width.
kernel::Job job_of(const Game& game, int width, int threads, Random& random) {
  kernel::Job job;
  if (game.limit >= 0) job.limit = game.limit;
  std::vector<int> places = random.sample(game.points, width - 1);
  const kernel::Family first_try = family_of(game.attack, places, job.limit);
  if (!first_try.empty()) std::replace(places.begin(), places.end(), first_try[0][0], width - 1);
  job.attack = family_of(game.attack, places, job.limit);
  job.defence = family_of(game.defence, places, game.points);
  const games::Schedule& schedule = game.schedule;
  for (int turn = 0; turn < schedule.length(); ++turn)
    job.turns.push_back(
        {schedule.attacker_moves(turn), schedule.alternates(turn), schedule.after(turn), "", ""});
  job.format = random.below(2) ? kernel::Format{} : kernel::Format{'X', 'O'};
  job.memory = 256 << 20;
  if (random.below(2)) job.most_heap_bytes = 1 << 20;  // so that the longer proofs go through the shelf
  job.threads = threads;
  job.tick = std::chrono::milliseconds(1);
  job.ticks_alone = random.below(2);
  return job;
}

void never_stop(std::uint64_t, bool) {}

bool attacker_wins(kernel::Job job, const std::string& name, const kernel::Watch& watch = never_stop) {
  int lemmas = 0;
  job.sink = [&](std::string_view, int next) { lemmas = next; };
  const kernel::Report report = kernel::prover_of(job)->prove_whole(watch);
  expect(0 <= report.lemma && report.lemma < lemmas, name + ": a proof is written");
  return report.won;
}

// As a long run does it: a try that is cut short, then the part, and then the part again in a later sitting.
bool attacker_wins_as_a_part(kernel::Job job, const std::string& name, bool expect_win) {
  job.sink = [](std::string_view, int) {};
  const auto first = kernel::prover_of(job), second = kernel::prover_of(job);
  first->prove_part({}, expect_win, [] { return false; });
  first->ranked_moves({});
  const std::optional<bool> won = first->prove_part({}, expect_win, [] { return true; });
  second->restore(first->flush().notes);
  expect(won && won == second->prove_part({}, std::nullopt, [] { return true; }),
         name + ": a later sitting agrees");
  return *won;
}

std::string name_of(const std::string& game, int width, int threads) {
  return game + ", " + std::to_string(width) + " points, " + std::to_string(threads) + " threads";
}

void play_random_games(int width) {
  int wins = 0;
  for (int seed = width; seed < width + kSeedsPerWidth; ++seed) {
    Random random(seed);
    const Game game = games::random_game(random);
    const bool expected = games::BruteForce(game).attacker_wins();
    wins += expected;
    for (int threads : {1, kSeveral}) {
      kernel::Job job = job_of(game, width, threads, random);
      if (seed % 2)
        for (const kernel::Switch& row : kernel::kSwitches) job.techniques.*row.is_on = random.below(3) > 0;
      const std::string name = name_of("seed " + std::to_string(seed), width, threads);
      expect(attacker_wins(job, name) == expected, name + ": the verdict is that of brute force");
      if (seed % 8 == 0 && !job.attack.empty())
        expect(attacker_wins_as_a_part(job, name, seed % 16) == expected,
               name + ": and so is that of a part");
    }
  }
  expect(std::min(wins, kSeedsPerWidth - wins) >= kSeedsPerWidth / 5, "both verdicts are common");
}

// These are long enough for the threads to meet, and for the table to grow under them.
void play_known_games(int width) {
  const struct {
    std::string name;
    Game game;
    bool attacker_wins;
    int widest;  // to keep the run short
  } known[] = {
      {"Tic-Tac-Toe on mnk:4,4,4", games::tic_tac_toe(games::in_a_row(4, 4)), false, 4096},
      {"Maker-Breaker on mnk:5,5,4", games::in_a_row(5, 4), true, 4096},
      {"Tic-Tac-Toe on mnk:5,5,4", games::tic_tac_toe(games::in_a_row(5, 4)), false, 128},
      {"Tic-Tac-Toe on td:4,5", games::tic_tac_toe(games::transversal_design(4, 5)), false, 64},
      {"Tic-Tac-Toe on td:4,7", games::tic_tac_toe(games::transversal_design(4, 7)), true, 128},
      {"Maker-Breaker on td:5,5", games::transversal_design(5, 5), false, 1024},
  };
  Random random(width);
  for (const auto& row : known)
    for (int threads : {1, kSeveral}) {
      if (width > row.widest) continue;
      const std::string name = name_of(row.name, width, threads);
      expect(attacker_wins(job_of(row.game, width, threads, random), name) == row.attacker_wins,
             name + ": the verdict is the known one");
    }
}

template <class Error, class Work>
void expect_error(const std::string& what, Work work) {
  try {
    work();
  } catch (const Error&) {
    return;
  }
  expect(false, what);
}

void cut_runs_short(int width, int threads) {
  Random random(width);
  kernel::Job endless = job_of(games::transversal_design(5, 11), width, threads, random);
  const std::string name = name_of("td:5,11", width, threads);

  struct Interrupt {};
  int ticks = 0;
  expect_error<Interrupt>(name + ": the watch ends the run", [&] {
    attacker_wins(endless, name, [&](std::uint64_t, bool) {
      if (++ticks == 20) throw Interrupt();
    });
  });

  endless.memory = kernel::kFewestBuckets * 64 + kernel::kArenaStepBytes / 2;  // the table, and no arena
  expect_error<std::bad_alloc>(name + ": the memory limit ends the run",
                               [&] { attacker_wins(endless, name); });

  kernel::Job unwritable = job_of(games::in_a_row(3, 3), width, threads, random);
  unwritable.sink = [](std::string_view, int) { throw Interrupt(); };
  expect_error<Interrupt>("a failed write ends the run",
                          [&] { kernel::prover_of(unwritable)->prove_whole(never_stop); });
}

// When the table grows, threads are stopped wherever they are. One that was searching may go on with the
// proof, if another has found the verdict.
void resume_a_stopped_search() {
  const std::vector<kernel::Turn> turns = {{true, true, 1, "", ""}, {false, true, 0, "", ""}};
  kernel::Team team(turns, true, {}, {}, 256 << 20, SIZE_MAX);
  const Game game = games::transversal_design(4, 5);
  std::vector<kernel::Bits<1>> sets;
  for (Mask set : game.attack) sets.push_back({{set}});
  const kernel::Sets<1> family{sets.data(), static_cast<int>(sets.size())};
  const kernel::State<1> root{family, family};

  kernel::Search<1> search(team);
  team.stop = true;
  expect_error<kernel::Stopped>("the flag stops a search", [&] { search.solve(root, false); });
  team.stop = false;
  expect(search.holds(root), "a stopped search can go on");
}

#ifndef KERNEL_VECTORS
// Short slices, so that the threads exchange lemmas often.
bool wins_best_first(const Game& game, int width, int threads, Random& random, double first_tree) {
  const auto job = job_of(game, width, threads, random);
  const auto run = best_first::start(
      {job.attack, job.defence, game.schedule.attacker_moves(0), 64 << 20, threads, first_tree});
  best_first::Status status;
  do {
    status = run->go_on(first_tree < 100 ? 100 : 2000);
  } while (status == best_first::Status::kOpen);
  if (status != best_first::Status::kWon) return false;
  int lemmas = 0;
  const best_first::Proof proof = run->write([&](std::string_view, int next) { lemmas = next; }, 0);
  expect(0 <= proof.number && proof.number < lemmas, "the best-first search writes a proof");
  return true;
}

void play_best_first(int width, int threads) {
  for (int seed = 0; seed < kSeedsPerWidth / 4; ++seed) {
    Random random(seed);
    const games::Masks sets = games::random_sets(random, 9);
    const Game game{9, sets, seed % 4 < 2 ? games::Masks() : sets, {"", seed % 2 ? "AD" : "DA"}};
    expect(wins_best_first(game, width, threads, random, seed % 3 ? 1e9 : 2) ==
               games::BruteForce(game).attacker_wins(),
           name_of("seed " + std::to_string(seed), width, threads) + ": best-first agrees with brute force");
  }
  Random random(width);
  expect(wins_best_first(games::in_a_row(5, 4), width, threads, random, 1e9), "best-first wins mnk:5,5,4");
}

// Parts of the projective plane of order 3, in slices of a few views.
void play_with_hidden_points() {
  int holds = 0;
  for (int seed = 0; seed < kSeedsPerWidth / 10; ++seed) {
    Random random(seed);
    Game game{13, {}, {}, {"", "AD"}};
    hidden::Lists sets, identity(1, hidden::List(13));
    std::iota(identity[0].begin(), identity[0].end(), 0);
    for (int line = 0; line < 13; ++line) {
      if (line && random.below(4) == 0) continue;
      sets.push_back({line, (line + 1) % 13, (line + 3) % 13, (line + 9) % 13});
      if (random.below(8) == 0) sets.back().pop_back();
      game.attack.push_back(0);
      for (int point : sets.back()) game.attack.back() |= games::Mask{1} << point;
    }
    hidden::Search search(sets, identity, 4, 64 << 20, [](auto) {});
    std::optional<bool> found;
    while (!found) found = search.go_on(100);
    holds += *found;
    expect(!*found || !games::BruteForce(game).attacker_wins(), "a hold with hidden points is true");
  }
  expect(holds > 0, "the search with hidden points finds some holds");
}

// Backpropagation must agree with the change in the outputs when one weight moves a little.
void compare_slopes() {
  using namespace best_first;
  const Lists sets{{0, 1, 2, 3}, {1, 2, 3, 4}, {0, 4, 5}, {2, 5, 6, 7}, {3, 6, 8}, {1, 7, 8, 9}};
  const Board board(sets, sets);
  Sketcher<1> sketcher(board);
  const Sketch& sketch = sketcher.of(Bits<1>::of(2), Bits<1>::of(8));
  const Hints hints{1, 0.5f, 0.25f};
  Network network;
  const auto loss = [&] {
    network.look_at(sketch);
    return network.log_cost(hints) + network.score(kDefender, 1);
  };
  std::vector<Row> gradient(place::kEnd);
  loss();
  network.start_slopes();
  network.add_slope_of_cost(hints, 1, gradient);
  network.add_slope_of_score(kDefender, 1, 1, gradient);
  network.finish(gradient);
  std::vector<int> rows(place::kPatternRows);
  std::iota(rows.begin(), rows.end(), 0);
  for (int pattern : sketch.patterns) rows.push_back(place::kPatternRows + pattern);
  double error = 0, size = 0;
  for (int row : rows)
    for (int channel = row % 4; channel < kChannels; channel += 4) {
      constexpr float kStep = 0.001f;
      const float weight = network.weights[row][channel], before = loss();
      network.weights[row].set(channel, weight + kStep);
      error += std::abs((loss() - before) / kStep - gradient[row][channel]);
      size += std::abs(gradient[row][channel]);
      network.weights[row].set(channel, weight);
    }
  expect(error < size / 20, "the network's slopes are right");
}
#endif

}  // namespace

int main() {
  for (int width : kWidths) {
    if (width > kernel::kMostPoints) break;
    play_random_games(width);
    play_known_games(width);
    for (int threads : {1, kSeveral}) cut_runs_short(width, threads);
    std::cout << width << " points: passed" << std::endl;
  }
  resume_a_stopped_search();
#ifndef KERNEL_VECTORS  // it has one build for all processors
  compare_slopes();
  play_with_hidden_points();
  for (int width : {64, 1024})
    for (int threads : {1, kSeveral}) play_best_first(width, threads);
#endif
}
