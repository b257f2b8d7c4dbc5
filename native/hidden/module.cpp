// The Python module of the search for guards. It only converts arguments and results; search.hpp does the
// work.
#include <nanobind/nanobind.h>
#include <nanobind/stl/function.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "search.hpp"

namespace nb = nanobind;
using namespace hidden;

namespace {

auto guard_at(const Search& search, std::size_t number) {
  const Guard& guard = search.guards().at(number);
  std::vector<std::pair<int, int>> cases;
  for (const Case& one : guard.cases) cases.emplace_back(one.guard, one.symmetry);
  return std::tuple(guard.view.stones, guard.view.seen, cases);
}

}  // namespace

NB_MODULE(_hidden, module) {
  nb::class_<Search>(module, "Search")
      .def(nb::init<Lists, Lists, int, std::size_t, std::function<void(Word)>>())
      .def("go_on", &Search::go_on, nb::call_guard<nb::gil_scoped_release>())
      .def("guard_count", [](const Search& search) { return search.guards().size(); })
      .def("guard", &guard_at);
}
