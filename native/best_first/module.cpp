// The Python module of the best-first search. It only converts arguments and results; run.hpp does the work.
#include <nanobind/nanobind.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/unique_ptr.h>
#include <nanobind/stl/vector.h>

#include "../common/python.hpp"
#include "run.hpp"

namespace nb = nanobind;
using namespace best_first;

namespace {

std::unique_ptr<Run> start_run(Lists mine, Lists theirs, bool attacker_starts, std::size_t memory,
                               int threads, double first_tree) {
  common::prepare_for_python();
  return start({std::move(mine), std::move(theirs), attacker_starts, memory, threads, first_tree});
}

std::pair<int, int> write_proof(Run& run, nb::callable append, int first_number) {
  const Sink sink = common::sink_into(std::move(append));
  nb::gil_scoped_release no_gil;
  const Proof proof = run.write(sink, first_number);
  return {proof.number, proof.moves};
}

}  // namespace

NB_MODULE(_best_first, module) {
  nb::enum_<Status>(module, "Status")
      .value("OPEN", Status::kOpen)
      .value("WON", Status::kWon)
      .value("NO_MOVE_LEFT", Status::kNoMoveLeft)
      .value("OUT_OF_MEMORY", Status::kOutOfMemory);
  nb::class_<Run>(module, "Run")
      .def("go_on", &Run::go_on, nb::call_guard<nb::gil_scoped_release>())
      .def("nodes", &Run::nodes)
      .def("open_replies", &Run::open_replies)
      .def("write", &write_proof);
  module.def("start", &start_run);
  module.attr("FIRST_TREE") = kFirstTree;
  module.attr("LARGEST_SET") = kLargestSet;
}
