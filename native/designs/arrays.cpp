// Two points of one group, seen from two other groups, give a permutation. Its cycle type does not
// depend on labels, and once its cycles are laid out in order every other label follows. So a
// canonical form has few labellings to compare.
#include "arrays.hpp"

#include <algorithm>
#include <numeric>

#include "exact_cover.hpp"

namespace designs {
namespace {

using Line = std::array<char8_t, max_order>;
using Grid = std::array<Line, max_order>;
using Cover = ExactCover<2>;

// One octal digit counts the cycles of each length. Short ones weigh most: types with many are rare.
uint32_t cycle_type(int n, const Line& next) {
  uint32_t type = 0;
  for (unsigned unseen = (1u << n) - 1; unseen;) {
    int length = 0;
    for (int at = std::countr_zero(unseen); unseen >> at & 1; at = next[at], ++length) unseen ^= 1u << at;
    type += 1u << 3 * (max_order - length);
  }
  return type;
}

// The design with three of its groups in the roles of rows, columns and symbols.
struct View {
  int n;
  Grid cell, symbol, column_with;  // by row and column, by row and column, by row and symbol

  View(int n, const char8_t* rows, const char8_t* columns, const char8_t* symbols, int cells) : n(n) {
    for (int i = 0; i < cells; ++i) {
      cell[rows[i]][columns[i]] = char8_t(i);
      symbol[rows[i]][columns[i]] = symbols[i];
      column_with[rows[i]][symbols[i]] = columns[i];
    }
  }
  Line permutation(int top, int second) const {
    Line next{};
    for (int column = 0; column < n; ++column) next[column] = column_with[top][symbol[second][column]];
    return next;
  }
  uint32_t type(int top, int second) const { return cycle_type(n, permutation(top, second)); }
};

// Each group's symbol in each cell: the rows, the columns, then the squares.
class Design {
 public:
  Design(int n, const Squares& squares) : n(n), cells(n * n), k(2 + int(squares.size()) / cells) {
    for (int i = 0; i < 2 * cells; ++i) symbols_.push_back(char8_t(i < cells ? i / n : i % n));
    symbols_.insert(symbols_.end(), squares.begin(), squares.end());
  }
  char8_t* group(int g) { return &symbols_[g * cells]; }
  View view(int rows, int columns, int symbols) {
    return View(n, group(rows), group(columns), group(symbols), cells);
  }
  const int n, cells, k;

 private:
  Squares symbols_;
};

class Canoniser {
 public:
  Canoniser(Design& design, Ticker& ticker) : design_(design), n_(design.n), ticker_(ticker) {}

  void record_in(Extensions& extensions) {
    for (const Start& start : cheapest_starts())
      for (auto [columns, symbols] : {std::pair{start.a, start.b}, {start.b, start.a}}) {
        const View view = design_.view(start.rows, columns, symbols);
        others_.clear();
        for (int g = 0; g < design_.k; ++g)
          if (g != start.rows && g != columns && g != symbols) others_.push_back(g);
        for (auto [top, second] : {std::pair{start.x, start.y}, {start.y, start.x}})
          lay_out_cycles(view, top, view.permutation(top, second), 0, 0);
      }
    extensions.classes.emplace(best_, ties_);
  }

 private:
  struct Start {
    uint32_t type;
    int rows, a, b, x, y;
  };

  // The pairs of points that have the cycle type with the fewest labellings in all.
  std::vector<Start> cheapest_starts() {
    std::vector<Start> starts;
    std::map<uint32_t, uint64_t> cost;
    for (int rows = 0; rows < design_.k; ++rows)
      for (int a = 0; a < design_.k; ++a)
        for (int b = 0; b < a; ++b) {
          if (a == rows || b == rows) continue;
          const View view = design_.view(rows, a, b);
          for (int x = 0; x < n_; ++x)
            for (int y = 0; y < x; ++y) {
              starts.push_back({view.type(x, y), rows, a, b, x, y});
              ++cost[starts.back().type];
            }
        }
    ticker_.spend(starts.size() * n_);
    for (auto& [type, labellings] : cost)
      for (int length = 2; length <= n_; ++length)
        for (uint32_t left = type >> 3 * (max_order - length) & 7; left; --left) labellings *= left * length;
    const auto cheaper = [](auto& one, auto& other) { return one.second < other.second; };
    const uint32_t cheapest = std::min_element(cost.begin(), cost.end(), cheaper)->first;
    std::erase_if(starts, [&](const Start& start) { return start.type != cheapest; });
    return starts;
  }

  // Tries every order of the columns that lists whole cycles, the shortest first.
  void lay_out_cycles(const View& view, int top, const Line& next, int placed, unsigned used) {
    if (placed == n_) return compare(view, top);
    Line length{};
    int shortest = n_;
    for (int column = 0; column < n_; ++column)
      if (!(used >> column & 1)) {
        length[column] = 1;
        for (int at = next[column]; at != column; at = next[at]) ++length[column];
        shortest = std::min<int>(shortest, length[column]);
      }
    for (int column = 0; column < n_; ++column)
      if (length[column] == shortest) {
        unsigned cycle = 0;
        for (int i = 0, at = column; i < shortest; ++i, at = next[at]) {
          columns_[placed + i] = char8_t(at);
          cycle |= 1u << at;
        }
        lay_out_cycles(view, top, next, placed + shortest, used | cycle);
      }
  }

  // The top row names the symbols of every square, and the first column then orders the rows.
  void compare(const View& view, int top) {
    ticker_.spend(n_);
    Line label, rows;
    for (int i = 0; i < n_; ++i) label[view.symbol[top][columns_[i]]] = char8_t(i);
    for (int row = 0; row < n_; ++row) rows[label[view.symbol[row][columns_[0]]]] = char8_t(row);
    form_.resize((design_.k - 2) * design_.cells);
    bool tied = !best_.empty();
    for (int i = 0, at = 0; i < n_; ++i)
      for (int j = 0; j < n_; ++j, ++at) {
        form_[at] = label[view.symbol[rows[i]][columns_[j]]];
        if (tied && form_[at] > best_[at]) return;
        tied = tied && form_[at] == best_[at];
      }
    std::vector<Squares> squares;
    for (int g : others_) {
      const char8_t* symbols = design_.group(g);
      for (int i = 0; i < n_; ++i) label[symbols[view.cell[top][columns_[i]]]] = char8_t(i);
      Squares& square = squares.emplace_back(design_.cells, 0);
      for (int at = 0; at < design_.cells; ++at)
        square[at] = label[symbols[view.cell[rows[at / n_]][columns_[at % n_]]]];
    }
    std::sort(squares.begin(), squares.end());
    for (size_t i = 0; i < squares.size(); ++i)
      std::copy(squares[i].begin(), squares[i].end(), &form_[(i + 1) * design_.cells]);
    if (best_.empty() || form_ < best_) {
      best_ = form_;
      ties_ = 0;
    }
    ties_ += form_ == best_;
  }

  Design& design_;
  const int n_;
  Ticker& ticker_;
  std::vector<int> others_;
  Line columns_{};
  Squares form_, best_;
  uint64_t ties_ = 0;  // the labellings that give the best form: one for each automorphism
};

// Whether no three lines of the square beat its first three rows: by their rarest cycle type, then by
// the sum of the other two.
bool starts_best(Design& square, uint32_t rarest, uint32_t other_two) {
  for (int rows = 0; rows < 3; ++rows) {
    const View view = square.view(rows, (rows + 1) % 3, (rows + 2) % 3);
    uint32_t type[max_order][max_order];
    for (int x = 0; x < square.n; ++x)
      for (int y = 0; y < x; ++y)
        if ((type[x][y] = type[y][x] = view.type(x, y)) > rarest) return false;
    for (int x = 0; x < square.n; ++x)
      for (int y = 0; y < x; ++y)
        for (int z = 0; z < square.n && type[x][y] == rarest; ++z)
          if (z != x && z != y && type[x][z] + type[y][z] > other_two) return false;
  }
  return true;
}

// Visits each way to choose a column for every row, such that no two choices share a bit of `claims`.
template <class Visit>
void choose_columns(int n, const std::vector<Cover::Items>& claims, Visit& visit, Line& columns, int row = 0,
                    Cover::Items taken = {}, unsigned used = 0) {
  if (row == n) return visit(columns);
  for (unsigned free = ~used & ((1u << n) - 1); free; free &= free - 1) {
    const int column = std::countr_zero(free);
    const Cover::Items& claim = claims[row * n + column];
    if ((claim[0] & taken[0]) | (claim[1] & taken[1])) continue;
    columns[row] = char8_t(column);
    choose_columns(n, claims, visit, columns, row + 1, {taken[0] | claim[0], taken[1] | claim[1]},
                   used | 1u << column);
  }
}

Cover::Items cells_of(int n, const Line& columns) {
  Cover::Items cells{};
  for (int row = 0; row < n; ++row) Cover::insert(cells, row * n + columns[row]);
  return cells;
}

}  // namespace

Extensions complete_rectangle(int n, const Squares& three_rows, Ticker& ticker) {
  // A further row is a permutation that avoids the three: it covers pairs of a column and a symbol.
  Cover::Items wanted{};
  std::vector<Line> options;
  Cover cover(ticker);
  std::vector<int> row(n);  // GCC for ARM warns wrongly where bytes are permuted
  std::iota(row.begin(), row.end(), 0);
  do {
    bool fits = true;
    for (int at = 0; at < 3 * n && fits; ++at) fits = three_rows[at] != row[at % n];
    if (fits) {
      Line line{};
      std::iota(line.begin(), line.end(), 0);
      for (int at = 0; at < std::min<int>(n, max_order); ++at) line[at] = static_cast<char8_t>(row[at]);
      const Cover::Items pairs = cells_of(n, line);
      wanted = {wanted[0] | pairs[0], wanted[1] | pairs[1]};
      options.push_back(line);
      cover.add_option(pairs);
    }
  } while (std::next_permutation(row.begin(), row.end()));

  Squares cells = three_rows;
  cells.resize(n * n);
  Design square(n, cells);
  const View start(n, square.group(0), square.group(1), square.group(2), 3 * n);
  std::array types{start.type(0, 1), start.type(0, 2), start.type(1, 2)};
  std::sort(types.begin(), types.end());

  Extensions extensions;
  cover.solve(wanted, [&](const std::vector<int>& rows) {
    ++extensions.count;
    for (size_t i = 0; i < rows.size(); ++i)
      std::copy_n(options[rows[i]].begin(), n, square.group(2) + (3 + i) * n);
    if (starts_best(square, types[2], types[0] + types[1])) Canoniser(square, ticker).record_in(extensions);
    return true;
  });
  return extensions;
}

Extensions add_square(int n, const Squares& squares, Ticker& ticker) {
  // The cells with one symbol of the new square are a transversal of all the old ones.
  std::vector<Cover::Items> symbols_in(n * n);
  Cover::Items wanted{};
  for (int at = 0; at < int(squares.size()); ++at) {
    Cover::insert(symbols_in[at % (n * n)], at / (n * n) * n + squares[at]);
    Cover::insert(wanted, at % (n * n));
  }
  std::vector<Line> transversals;
  Cover cover(ticker);
  auto keep = [&](const Line& columns) {
    transversals.push_back(columns);
    cover.add_option(cells_of(n, columns));
  };
  Line columns{};
  choose_columns(n, symbols_in, keep, columns);

  Squares longer = squares;
  longer.resize(squares.size() + n * n);
  Design design(n, longer);
  Extensions extensions;
  cover.solve(wanted, [&](const std::vector<int>& chosen) {
    ++extensions.count;
    for (int symbol = 0; symbol < n; ++symbol)
      for (int row = 0; row < n; ++row)
        design.group(design.k - 1)[row * n + transversals[chosen[symbol]][row]] = char8_t(symbol);
    Canoniser(design, ticker).record_in(extensions);
    return true;
  });
  return extensions;
}

}  // namespace designs
