// The Python module. It is built once portably, and once for each kind of vector instructions, for boards of
// up to 256 points. Separate modules keep the linker from mixing their instructions.
#include <nanobind/nanobind.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "../common/processor.hpp"
#include "run.hpp"

namespace nb = nanobind;
using namespace kernel;

namespace {

using TurnRow = std::tuple<bool, bool, int, std::string, std::string>;
using FormatRow = std::tuple<std::string, std::string>;

// Gives nothing if `most_nodes` were not enough.
std::optional<std::tuple<bool, int, int>> solve(
    Family attack, Family defence, const std::vector<TurnRow>& turns, int limit, const FormatRow& format,
    nb::callable append, int first_lemma, std::size_t memory, std::size_t arena_bytes, int threads,
    std::uint64_t most_nodes, const std::map<std::string, bool>& switches, nb::callable tick) {
#ifdef __POPCNT__
  if (!has_popcount())
    throw std::runtime_error(
        "this processor has no POPCNT instruction: install tictacproof from source on it");
#endif
  prepare_to_throw();
  const auto& [attacker_letter, defender_letter] = format;
  const Sink sink = [&](std::string_view lines, int next_lemma) {
    // Python ends the process if it has no room to enrol this thread.
    if (!has_spare_address_space()) throw std::bad_alloc();
    nb::gil_scoped_acquire gil;
    append(nb::bytes(lines.data(), lines.size()), next_lemma);
  };
  Job job{.attack = std::move(attack),
          .defence = std::move(defence),
          .turns = {},
          .limit = limit < 0 ? kNoLimit : limit,
          .format = {attacker_letter[0], defender_letter[0]},
          .sink = sink,
          .first_lemma = first_lemma,
          .memory = memory,
          .arena_bytes = arena_bytes,
          .threads = threads,
          .most_nodes = most_nodes};
  for (const auto& [attacker_moves, alternates, next, for_attacker, for_defender] : turns)
    job.turns.push_back({attacker_moves, alternates, next, for_attacker, for_defender});
  for (const auto& [name, is_on] : switches) switch_named(job.techniques, name) = is_on;
  const Watch watch = [&](std::uint64_t nodes, bool decided) {
    nb::gil_scoped_acquire gil;
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    tick(nodes, decided);
  };
  try {
    nb::gil_scoped_release no_gil;
    const Report report = run(job, watch);
    return std::tuple(report.won, report.depth, report.lemma);
  } catch (const OutOfNodes&) {
    return {};
  } catch (const std::system_error& error) {
    errno = error.code().value();
    PyErr_SetFromErrno(PyExc_OSError);
    throw nb::python_error();
  }
}

// The compiler's own word on which vector instructions it was free to use, as Linux names them.
std::vector<std::string> vector_instructions() {
  std::vector<std::string> names;
#ifdef __AVX2__
  names.push_back("avx2");
#endif
#ifdef __AVX512F__
  names.push_back("avx512f");
#endif
#ifdef __AVX512DQ__
  names.push_back("avx512dq");
#endif
#ifdef __AVX512BW__
  names.push_back("avx512bw");
#endif
#ifdef __AVX512VL__
  names.push_back("avx512vl");
#endif
#ifdef __AVX512VPOPCNTDQ__
  names.push_back("avx512_vpopcntdq");
#endif
#ifdef KERNEL_NEON
  names.push_back("asimd");
#endif
  return names;
}

std::vector<std::string> technique_names() {
  std::vector<std::string> names;
  for (const Switch& row : kSwitches) names.emplace_back(row.name);
  return names;
}

}  // namespace

// The build names the module. This second macro expands that name before nanobind quotes it.
#define KERNEL_MODULE_NAMED(name, module) NB_MODULE(name, module)

KERNEL_MODULE_NAMED(KERNEL_MODULE, module) {
  module.def("solve", &solve);
  module.def("vector_kernels", &vector_kernels);
  module.attr("FEWEST_POINTS") = kFewestPoints;
  module.attr("MOST_POINTS") = kMostPoints;
  module.attr("MOST_SETS") = kMostSets;
  module.attr("TECHNIQUES") = technique_names();
  module.attr("VECTOR_INSTRUCTIONS") = vector_instructions();
  module.attr("VECTOR_LOOPS") = kVectorised;
}
