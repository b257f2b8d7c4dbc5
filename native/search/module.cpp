// The Python module. It is built twice: portably for every size of board, and with AVX-512 for boards
// of up to 64 points. Two modules keep the linker from mixing their instructions.
#include <nanobind/nanobind.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "run.hpp"

namespace nb = nanobind;
using namespace kernel;

namespace {

#ifdef KERNEL_AVX512
constexpr int kMostPoints = 64;
#else
constexpr int kMostPoints = 4096;
#endif

Report run_at_width(const Job& job, const Watch& watch) {
  int points = 0;
  for (const Family* family : {&job.attack, &job.defence})
    for (const auto& set : *family)
      for (int point : set) points = std::max(points, point + 1);
  if (points > kMostPoints || job.attack.size() + job.defence.size() > kMostSets)
    throw std::length_error("the board is too large for the kernel");
#ifndef KERNEL_AVX512
  if (points > 1024) return Run<64>(job).run(watch);
  if (points > 256) return Run<16>(job).run(watch);
  if (points > 128) return Run<4>(job).run(watch);
  if (points > 64) return Run<2>(job).run(watch);
#endif
  return Run<1>(job).run(watch);
}

using TurnRow = std::tuple<bool, bool, int, std::string, std::string>;

auto solve(Family attack, Family defence, const std::vector<TurnRow>& turns, int limit, int file,
           int first_lemma, std::size_t memory, int threads, bool symmetry, nb::callable tick) {
  Job job{std::move(attack),
          std::move(defence),
          {},
          limit < 0 ? kNoLimit : limit,
          file,
          first_lemma,
          memory,
          threads,
          symmetry};
  for (const TurnRow& row : turns)
    job.turns.push_back(std::apply([](auto... field) { return Turn{field...}; }, row));
  const Watch watch = [&](std::uint64_t nodes, bool decided) {
    nb::gil_scoped_acquire gil;
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    tick(nodes, decided);
  };
  try {
    nb::gil_scoped_release no_gil;
    const Report report = run_at_width(job, watch);
    return std::tuple(report.won, report.depth, report.lemma);
  } catch (const std::system_error& error) {
    errno = error.code().value();
    PyErr_SetFromErrno(PyExc_OSError);
    throw nb::python_error();
  }
}

bool cpu_has_avx512() {
#if defined(__x86_64__)
  return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
         __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
         __builtin_cpu_supports("avx512vpopcntdq");
#else
  return false;
#endif
}

}  // namespace

#ifdef KERNEL_AVX512
NB_MODULE(_kernel_avx512, module) {
#else
NB_MODULE(_kernel, module) {
#endif
  module.def("solve", &solve);
  module.def("cpu_has_avx512", &cpu_has_avx512);
  module.attr("MOST_POINTS") = kMostPoints;
  module.attr("MOST_SETS") = kMostSets;
}
