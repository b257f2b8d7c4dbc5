// The bindings. verifier/designs/_native.pyi says what each function does.
#include <nanobind/nanobind.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <cstring>
#include <stdexcept>

#include "../common/system.hpp"
#include "arrays.hpp"
#include "exact_cover.hpp"
#include "matrices.hpp"
#include "tabu.hpp"

namespace nb = nanobind;
using namespace designs;

namespace {

using Lists = std::vector<std::vector<int>>;
using Family = std::tuple<int, int, int, bool>;
constexpr int max_items = 4096;

void require(bool holds, const char* what) {
  if (!holds) throw std::invalid_argument(what);
}

// Runs a search without the GIL. Ctrl-C, or an exception from `tick`, ends it.
template <class Search>
auto run(const nb::callable& tick, Search search) {
  common::prepare_to_throw();
  Ticker ticker([&tick] {
    nb::gil_scoped_acquire held;
    if (PyErr_CheckSignals()) throw nb::python_error();
    tick();
  });
  nb::gil_scoped_release released;
  return search(ticker);
}

template <class Values>
nb::bytes packed(const Values& values) {
  return nb::bytes(values.data(), values.size() * sizeof(values[0]));
}

template <class Values>
Values unpacked(const nb::bytes& bytes) {
  using T = typename Values::value_type;
  require(bytes.size() && bytes.size() % sizeof(T) == 0, "wrong number of bytes");
  Values values(bytes.size() / sizeof(T), 0);
  std::memcpy(values.data(), bytes.c_str(), bytes.size());
  return values;
}

template <class Search>
auto on_blocks(Family family, const nb::bytes& start, const nb::callable& tick, Search search) {
  const auto [v, k, lambda, simple] = family;
  const Parameters design{v, k, lambda, simple};
  const Blocks blocks = unpacked<Blocks>(start);
  require(2 <= design.k && design.k <= design.v && design.v <= max_points, "too many or too few points");
  require(blocks.size() <= max_blocks && int(blocks.size()) == design.b(), "wrong number of blocks");
  require(points_in(blocks) < design.v, "the design is already whole");
  return run(tick, [&](Ticker& ticker) { return search(design, blocks, ticker); });
}

template <class Extend>
nb::tuple on_squares(int n, const Squares& symbols, const nb::callable& tick, Extend extend) {
  require(3 <= n && n <= max_order, "the order is out of range");
  require(*std::max_element(symbols.begin(), symbols.end()) < n, "a symbol is out of range");
  const Extensions extensions = run(tick, [&](Ticker& ticker) { return extend(n, symbols, ticker); });
  nb::dict classes;
  for (const auto& [form, automorphisms] : extensions.classes) classes[packed(form)] = automorphisms;
  return nb::make_tuple(extensions.count, classes);
}

template <size_t Words>
std::pair<Lists, bool> covers(int items, const Lists& options, size_t most, uint64_t most_work,
                              Ticker& ticker) {
  using Cover = ExactCover<Words>;
  Cover cover(ticker, most_work);
  for (const auto& option : options) {
    typename Cover::Items mask{};
    for (int item : option) {
      require(0 <= item && item < items, "an item is out of range");
      Cover::insert(mask, item);
    }
    cover.add_option(mask);
  }
  typename Cover::Items wanted{};
  for (int item = 0; item < items; ++item) Cover::insert(wanted, item);
  Lists found;
  const bool exhausted = cover.solve(wanted, [&](const std::vector<int>& chosen) {
    found.push_back(chosen);
    return found.size() < most;
  });
  return {std::move(found), exhausted};
}

}  // namespace

NB_MODULE(_native, m) {
  m.attr("MAX_POINTS") = max_points;
  m.attr("MAX_BLOCKS") = max_blocks;
  m.attr("MAX_ORDER") = max_order;
  m.attr("MAX_ITEMS") = max_items;

  m.def("search_orderly", [](Family family, const nb::bytes& start, const nb::callable& tick) {
    nb::list results;
    for (const Blocks& blocks : on_blocks(family, start, tick, search_orderly))
      results.append(packed(blocks));
    return results;
  });
  m.def("successors", [](Family family, const nb::bytes& start, const nb::callable& tick) {
    const Successors next = on_blocks(family, start, tick, successors);
    nb::dict weights;
    for (const auto& [blocks, weight] : next.weights) weights[packed(blocks)] = weight;
    return nb::make_tuple(next.divisor, weights);
  });
  m.def("complete_rectangle", [](int n, const nb::bytes& rows, const nb::callable& tick) {
    require(int(rows.size()) == 3 * n, "three rows are needed");
    return on_squares(n, unpacked<Squares>(rows), tick, complete_rectangle);
  });
  m.def("add_square", [](int n, const nb::bytes& squares, const nb::callable& tick) {
    require(n > 0 && squares.size() % (n * n) == 0 && int(squares.size()) < n * n * n, "wrong size");
    return on_squares(n, unpacked<Squares>(squares), tick, add_square);
  });
  m.def("tabu_search", [](int v, int k, uint32_t seed, uint32_t steps, const nb::callable& tick) {
    require(2 <= k && k <= v && v <= TabuSearch::most_points, "too many or too few points");
    require(v * (v - 1) <= TabuSearch::most_blocks * k * (k - 1), "too many blocks");
    return run(tick, [&](Ticker& ticker) { return TabuSearch(v, k, seed).run(steps, ticker); });
  });
  m.def("exact_covers",
        [](int items, const Lists& options, size_t most, uint64_t most_work, const nb::callable& tick) {
          require(0 <= items && items <= max_items, "too many items");
          const auto solve = items <= 128 ? covers<2> : items <= 512 ? covers<8> : covers<max_items / 64>;
          return run(tick, [&](Ticker& ticker) { return solve(items, options, most, most_work, ticker); });
        });
}
