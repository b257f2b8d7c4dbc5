// A checker for the certificates of tictacproof's variations: `tictacproof-exact`, format version 3.
// docs/variations.md is its specification. It needs nothing but the standard library:
//
//   c++ -O2 -std=c++20 exact_checker.cpp -o tictacproof-check-exact
//   ./tictacproof-check-exact [--memory BYTES] [--progress] FILE
//   gzip -dc proof.cert.gz | ./tictacproof-check-exact -
//
// With MinGW, add -municode.
//
// It exits with 0 if the certificate is valid, 1 if it is invalid, 2 if the file cannot be read or the
// arguments are wrong, and 3 if there is no verdict because memory ran out.
//
// `Replay` walks the steps. It asks `MarkRules` or `QuantumRules` for all that depends on the game. Nothing
// is recursive, so a proof may be of any depth.

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <limits>
#include <new>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

namespace {

using std::size_t, std::string, std::string_view, std::to_string, std::uint32_t, std::uint64_t, std::vector;

// ---- Refusals ----

struct Invalid {
  string reason;
};

struct Unreadable {
  string reason;
};

[[noreturn]] void refuse(string reason) { throw Invalid{std::move(reason)}; }
[[noreturn]] void refuse(const char* reason) { throw Invalid{reason}; }

void require(bool condition, const char* reason) {
  if (!condition) refuse(reason);
}

// ---- Sets of points ----

using Point = uint32_t;
using List = vector<Point>;

// A set on a board of any size. The rules are written once, for this class or the next.
class SortedSet {
 public:
  using PackedPoint = Point;

  bool operator==(const SortedSet&) const = default;
  bool empty() const { return points_.empty(); }
  size_t size() const { return points_.size(); }
  Point lowest() const { return points_.front(); }
  bool has(Point point) const { return std::binary_search(points_.begin(), points_.end(), point); }
  bool is_within(const SortedSet& other) const {
    return std::all_of(points_.begin(), points_.end(), [&](Point point) { return other.has(point); });
  }
  bool meets(const SortedSet& other) const {
    return std::any_of(points_.begin(), points_.end(), [&](Point point) { return other.has(point); });
  }
  SortedSet without(const SortedSet& other) const {
    SortedSet rest = *this;
    std::erase_if(rest.points_, [&](Point point) { return other.has(point); });
    return rest;
  }
  void add(Point point) {
    auto place = std::lower_bound(points_.begin(), points_.end(), point);
    if (place == points_.end() || *place != point) points_.insert(place, point);
  }
  void remove(Point point) {
    auto place = std::lower_bound(points_.begin(), points_.end(), point);
    if (place != points_.end() && *place == point) points_.erase(place);
  }
  // In increasing order.
  template <class Visit>
  void for_each(Visit visit) const {
    for (Point point : points_) visit(point);
  }

 private:
  List points_;
};

// The same for a small board, with a bit for each point.
template <size_t kWords>
class BitSet {
 public:
  using PackedPoint = std::uint8_t;
  static_assert(64 * kWords <= 256);

  bool operator==(const BitSet& other) const { return is_within(other) && other.is_within(*this); }
  bool empty() const { return !meets(*this); }
  size_t size() const {
    size_t size = 0;
    for (uint64_t word : words_) size += std::popcount(word);
    return size;
  }
  Point lowest() const {
    size_t i = 0;
    while (i + 1 < kWords && words_[i] == 0) ++i;
    return Point(64 * i + std::countr_zero(words_[i]));
  }
  bool has(Point point) const { return (words_[word_of(point)] >> point % 64 & 1) != 0; }
  bool is_within(const BitSet& other) const { return without(other).empty(); }
  bool meets(const BitSet& other) const {
    uint64_t shared = 0;
    for (size_t i = 0; i < kWords; ++i) shared |= words_[i] & other.words_[i];
    return shared != 0;
  }
  BitSet without(const BitSet& other) const {
    BitSet rest;
    for (size_t i = 0; i < kWords; ++i) rest.words_[i] = words_[i] & ~other.words_[i];
    return rest;
  }
  void add(Point point) { words_[word_of(point)] |= uint64_t{1} << point % 64; }
  void remove(Point point) { words_[word_of(point)] &= ~(uint64_t{1} << point % 64); }
  template <class Visit>
  void for_each(Visit visit) const {
    for (size_t i = 0; i < kWords; ++i) {
      for (uint64_t rest = words_[i]; rest != 0; rest &= rest - 1)
        visit(Point(64 * i + std::countr_zero(rest)));
    }
  }

 private:
  static size_t word_of(Point point) { return kWords == 1 ? 0 : point / 64; }

  std::array<uint64_t, kWords> words_{};
};

template <class Set>
Set points_below(Point count) {
  Set points;
  for (Point point = 0; point < count; ++point) points.add(point);
  return points;
}

template <class Set>
Set image_of(const Set& set, const List& images) {
  Set image;
  set.for_each([&](Point point) { image.add(images[point]); });
  return image;
}

template <class Set>
string spelling_of(const Set& set) {
  string text;
  set.for_each([&](Point point) { text += to_string(point) + ','; });
  return text.empty() ? "-" : text.substr(0, text.size() - 1);
}

// ---- Families ----

// A list of sets: one that occurs twice counts twice.
template <class Set>
using Family = vector<Set>;

template <class Set>
bool contains_one(const Set& outer, const Family<Set>& inner) {
  return std::any_of(inner.begin(), inner.end(), [&](const Set& set) { return set.is_within(outer); });
}

template <class Set>
bool each_contains_one(const Family<Set>& outer, const Family<Set>& inner) {
  return outer == inner ||
         std::all_of(outer.begin(), outer.end(), [&](const Set& set) { return contains_one(set, inner); });
}

template <class Set>
bool is_idle(const Set& set, const Family<Set>& family) {
  return std::any_of(family.begin(), family.end(),
                     [&](const Set& part) { return part.is_within(set) && part != set; });
}

// The points that would fill a set.
template <class Set>
Set threats(const Family<Set>& family) {
  Set points;
  for (const Set& set : family) {
    if (set.size() == 1) points.add(set.lowest());
  }
  return points;
}

// An exact sum of powers of two: its whole part, and then its binary digits. So < compares two of one length.
using Weight = vector<size_t>;

// Adds 2^-size.
void add_to(Weight& weight, size_t size) {
  while (size > 0 && weight[size] == 1) weight[size--] = 0;
  ++weight[size];
}

// ---- Players, goals and moves ----

// A player, or his mark, or that mark's family.
using Side = int;
constexpr Side kX = 0, kO = 1;

Side other(Side side) { return 1 - side; }

enum class Result : std::uint8_t { kFirstWins, kSecondWins, kDraw, kNotOver };

Result win_for(Side player) { return player == kX ? Result::kFirstWins : Result::kSecondWins; }

// The PLAYER and GOAL of a lemma or a claim.
struct Aim {
  std::uint8_t prover = kX;
  bool is_to_win = false;

  bool is_reached_by(Result result) const {
    return result == win_for(prover) || (result == Result::kDraw && !is_to_win);
  }
};

struct Move {
  enum Form { kPoint, kWithX, kWithO, kPair, kChoice };  // p, p:x, p:o, p-q and =p

  Form form = kPoint;
  Point p = 0, q = 0;

  string spelling() const {
    string text = form == kChoice ? "=" : "";
    text += to_string(p);
    if (form == kPair) return text + '-' + to_string(q);
    return text + (form == kWithX ? ":x" : form == kWithO ? ":o" : "");
  }
};

[[noreturn]] void refuse_illegal(Move move) { refuse("the move " + move.spelling() + " is not legal"); }

[[noreturn]] void refuse_unanswered(Move move) {
  refuse("the reply " + move.spelling() + " has no case, does not lose at once, and is not dominated");
}

struct Schedule {
  string prefix, cycle;

  Side mover(size_t turn) const {
    char letter = turn < prefix.size() ? prefix[turn] : cycle[(turn - prefix.size()) % cycle.size()];
    return letter == 'X' ? kX : kO;
  }

  // The first turn from which the players alternate for ever, or else a number beyond every turn.
  size_t start_of_alternation() const {
    size_t turn = prefix.size() + cycle.size();
    while (turn > 0 && mover(turn - 1) != mover(turn)) --turn;
    return turn <= prefix.size() ? turn : std::numeric_limits<size_t>::max();
  }
};

// ---- The file: words ----

bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r'; }
bool ends_word(char c) { return c <= ' ' && (is_blank(c) || c == '\n'); }
bool is_digit(char c) { return c >= '0' && c <= '9'; }

// Reads the file a line at a time. The line is kept with its LF, which stops every loop.
class Words {
 public:
  explicit Words(std::FILE* file) : file_(file), buffer_(1 << 16, '\0') {}

  uint64_t line_number() const { return line_number_; }
  void set_board_size(Point size) { board_size_ = size; }

  void first_line() {
    require(has_more(), "the file is empty");
    require_plain_text(unread_);
    read_line();
  }

  void next_line() {
    leave_line();
    require(has_more(), "the file is cut off before 'end'");
    read_line();
  }

  void expect_end_of_file() {
    leave_line();
    if (!has_more()) return;
    require(unread_.find_first_not_of(" \t\r\n") != string_view::npos,
            "the file goes on after 'end': delete the blank lines that follow it");
    refuse("the file goes on after 'end'");
  }

  char peek() const { return *at_; }
  bool at_end() const { return *at_ == '\n'; }

  void expect_end() const {
    if (!at_end()) expected("the end of the line");
  }

  const char* rest_of_line() { return std::exchange(at_, &line_.back()); }

  [[noreturn]] void expected(const char* what) const {
    refuse(string("expected ") + what + ", found " + (*word_ == '\n' ? "nothing" : quoted()));
  }

  // Reads the rest of the word if it is this.
  bool accept(string_view word) {
    for (size_t i = 0; i < word.size(); ++i) {
      if (at_[i] != word[i]) return false;
    }
    if (!ends_word(at_[word.size()])) return false;
    at_ += word.size();
    start_word();
    return true;
  }

  void expect(const string& word) {
    if (!accept(word)) expected(('\'' + word + '\'').c_str());
  }

  uint32_t number() {
    uint32_t value = digits("a number");
    finish_word("a number");
    return value;
  }

  Aim aim() {
    Aim aim;
    aim.prover = accept("first") ? kX : kO;
    if (aim.prover == kO && !accept("second")) expected("'first' or 'second'");
    aim.is_to_win = accept("win");
    if (!aim.is_to_win && !accept("hold")) expected("'win' or 'hold'");
    return aim;
  }

  // The functions from here on read a part of a word, and leave it to the caller to finish it.

  void finish_word(const char* what) {
    if (!ends_word(*at_)) expected(what);
    start_word();
  }

  bool skip(char c) {
    if (*at_ != c) return false;
    ++at_;
    return true;
  }

  uint32_t digits(const char* what) {
    const char* end = at_;
    uint32_t value = 0;
    for (; is_digit(*end); ++end) value = 10 * value + (*end - '0');
    auto length = end - at_;
    if (length == 0 || length > 9 || (length > 1 && *at_ == '0')) expected(what);
    at_ = end;
    return value;
  }

  Point point(const char* what = "a point") {
    Point point = digits(what);
    if (point >= board_size_) off_the_board(point);
    return point;
  }

  // Reads a LIST, gives its points to `visit` in order, and returns them as a set.
  template <class Set, class Visit>
  Set list(Visit visit) {
    Set points;
    do {
      Point next = point();
      if (points.has(next)) repeated(next);
      points.add(next);
      visit(next);
    } while (skip(','));
    return points;
  }

  template <class Set>
  Set set() {
    return skip('-') ? Set() : list<Set>([](Point) {});
  }

  Move move() {
    if (skip('=')) return {Move::kChoice, point("a move")};
    Point p = point("a move");
    if (skip('-')) return {Move::kPair, p, point("a move")};
    if (!skip(':')) return {Move::kPoint, p};
    if (skip('x')) return {Move::kWithX, p};
    if (skip('o')) return {Move::kWithO, p};
    expected("a move");
  }

  Schedule schedule() {
    auto letters = [&] {
      string read;
      while (*at_ == 'X' || *at_ == 'O') read += *at_++;
      return read;
    };
    string prefix = letters();
    if (!skip('(')) expected("a schedule");
    string cycle = letters();
    if (cycle.empty() || !skip(')')) expected("a schedule");
    return {prefix, cycle};
  }

 private:
  void leave_line() {
    expect_end();
    ++line_number_;
  }

  void start_word() {
    while (is_blank(*at_)) ++at_;
    word_ = at_;
  }

  bool has_more() {
    if (unread_.empty()) unread_ = {buffer_.data(), std::fread(buffer_.data(), 1, buffer_.size(), file_)};
    if (std::ferror(file_)) throw Unreadable{std::strerror(errno)};
    return !unread_.empty();
  }

  void read_line() {
    line_.clear();
    while (!line_.ends_with('\n')) {
      require(has_more(),
              "the file is cut off: the line does not end in LF. If it is 'end', add a newline after it");
      const string_view piece = unread_.substr(0, std::min(unread_.find('\n'), unread_.size()) + 1);
      // No line may hold one. Saying so now keeps a damaged file from filling the memory first.
      require(piece.find('\0') == string_view::npos, "the line holds a zero byte: the file is damaged");
      line_ += piece;
      unread_.remove_prefix(piece.size());
    }
    at_ = line_.data();
    start_word();
  }

  static void require_plain_text(string_view start) {
    if (start.starts_with("\x1f\x8b")) {
      throw Unreadable{"it is gzipped: unpack it, as in `gzip -dc FILE | tictacproof-check-exact -`"};
    }
    if (start.starts_with("PK\x03\x04")) {
      throw Unreadable{"it is a zip archive: unzip it, and check each certificate in it"};
    }
    require(!start.starts_with("\xef\xbb\xbf") && !start.starts_with("\xff\xfe") &&
                !start.starts_with("\xfe\xff"),
            "the file starts with a byte-order mark: save it as UTF-8 without one");
  }

  [[noreturn]] void off_the_board(Point point) const {
    refuse("point " + to_string(point) + " is not on a board of " + to_string(board_size_) + " points");
  }

  [[noreturn]] void repeated(Point point) const {
    refuse("point " + to_string(point) + " is repeated in " + quoted());
  }

  // Names are the author's free text, so this stops at a quotation mark, and escapes all but plain ASCII.
  string quoted() const {
    string text = "'";
    for (const char* letter = word_; !ends_word(*letter); ++letter) {
      if (*letter == '"' || text.size() > 40) return text + "...'";
      unsigned char byte = *letter;
      const char* hex = "0123456789abcdef";
      text += byte > ' ' && byte <= '~' ? string{*letter} : string{'\\', 'x', hex[byte / 16], hex[byte % 16]};
    }
    return text + '\'';
  }

  std::FILE* file_;
  string buffer_, line_;
  string_view unread_;          // in `buffer_`
  const char* at_ = nullptr;    // in `line_`
  const char* word_ = nullptr;  // where the word that is being read starts
  uint64_t line_number_ = 1;
  Point board_size_ = 0;
};

// ---- The file: names ----

// No rule looks at a name, so they are only tested. They are compared as UTF-16, in which JSON's escapes are
// written.
class Names {
 public:
  static void require_distinct(const char* json, size_t count) {
    vector<std::u16string> names = Names(json).array();
    std::sort(names.begin(), names.end());
    if (names.size() != count || std::adjacent_find(names.begin(), names.end()) != names.end()) {
      refuse("names must hold " + to_string(count) + " distinct strings");
    }
  }

 private:
  static constexpr const char* kNotJson = "names must be a JSON array of strings";
  static constexpr const char* kNotUtf8 = "the line is not UTF-8";

  explicit Names(const char* json) : at_(json) {}

  bool accept(char c) {
    while (is_blank(*at_)) ++at_;
    if (*at_ != c) return false;
    ++at_;
    return true;
  }

  vector<std::u16string> array() {
    vector<std::u16string> names;
    require(accept('['), kNotJson);
    if (!accept(']')) {
      do {
        names.push_back(name());
      } while (accept(','));
      require(accept(']'), kNotJson);
    }
    require(accept('\n'), kNotJson);
    return names;
  }

  std::u16string name() {
    std::u16string units;
    require(accept('"'), kNotJson);
    for (unsigned char byte = *at_++; byte != '"'; byte = *at_++) {
      require(byte >= ' ', kNotJson);
      char32_t code = byte == '\\' ? escape() : byte < 0x80 ? byte : multibyte(byte);
      if (code < 0x10000) {
        units += char16_t(code);
      } else {
        units += {char16_t(0xd800 + (code - 0x10000) / 0x400), char16_t(0xdc00 + code % 0x400)};
      }
    }
    return units;
  }

  char32_t escape() {
    char letter = *at_++;
    size_t index = string_view("\"\\/bfnrt").find(letter);
    if (index != string_view::npos) return "\"\\/\b\f\n\r\t"[index];
    require(letter == 'u', kNotJson);
    char32_t code = 0;
    for (int i = 0; i < 4; ++i) {
      size_t digit = string_view("0123456789abcdefABCDEF").find(*at_++);
      require(digit != string_view::npos, kNotJson);
      code = 16 * code + (digit < 16 ? digit : digit - 6);
    }
    return code;
  }

  char32_t multibyte(unsigned char lead) {
    int length = std::countl_one(lead);
    require(length >= 2 && length <= 4, kNotUtf8);
    char32_t code = lead & (0x7f >> length);
    for (int i = 1; i < length; ++i) {
      unsigned char byte = *at_++;
      require((byte & 0xc0) == 0x80, kNotUtf8);
      code = code << 6 | (byte & 0x3f);
    }
    char32_t least = length == 2 ? 0x80 : length == 3 ? 0x800 : 0x10000;
    require(code >= least && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff), kNotUtf8);
    return code;
  }

  const char* at_;
};

// ---- The file: the header ----

enum class Kind {
  kTicTacToe,
  kMakerBreaker,
  kMisere,
  kWild,
  kWildMisere,
  kNotakto,
  kAvoiderEnforcer,
  kClientWaiter,
  kWaiterClient,
  kQuantum,
  kQuantumComplete,
};
using enum Kind;

constexpr std::array<const char*, 11> kNamesOfKinds = {
    "tic-tac-toe",      "maker-breaker", "misere",        "wild",    "wild-misere",     "notakto",
    "avoider-enforcer", "client-waiter", "waiter-client", "quantum", "quantum-complete"};

// Bit 0 of the index is for the first player, and bit 1 for the second.
constexpr std::array<const char*, 4> kNamesOfOptimizers = {"none", "first", "second", "both"};

// The header, up to its `moves` line.
struct Game {
  Kind kind = kTicTacToe;
  Point size = 0;
  Family<SortedSet> sets;
  Schedule turns;
  size_t optimizers = 0;

  template <class... Kinds>
  bool is(Kinds... kinds) const {
    return ((kind == kinds) || ...);
  }
  bool is_quantum() const { return is(kQuantum, kQuantumComplete); }
  bool has_waiter() const { return is(kClientWaiter, kWaiterClient); }
  bool is_wild() const { return is(kWild, kWildMisere); }
  bool is_plain() const { return is(kMisere, kWild, kWildMisere, kNotakto, kAvoiderEnforcer); }
  bool has_o_family() const { return is(kTicTacToe, kMisere, kWild, kWildMisere); }
  bool is_optimizing(Side player) const { return (optimizers >> player & 1) != 0; }

  Result when_a_set_is_filled_by(Side mover) const {
    if (has_waiter()) return Result::kFirstWins;
    return win_for(is(kTicTacToe, kMakerBreaker, kWild) ? mover : other(mover));
  }

  Result when_the_board_is_full() const {
    if (is(kMakerBreaker) || has_waiter()) return Result::kSecondWins;
    return is(kAvoiderEnforcer) ? Result::kFirstWins : Result::kDraw;
  }

  bool threatens(Side family, Side prover) const {
    if (is_wild() || is(kNotakto)) return true;
    return is(kMisere, kAvoiderEnforcer) ? family == prover : family != prover;
  }
  bool helps(Side family, Side prover) const { return threatens(family, other(prover)); }

  template <class Set>
  Family<Set> sets_as() const {
    Family<Set> family(sets.size());
    for (size_t i = 0; i < sets.size(); ++i) sets[i].for_each([&](Point point) { family[i].add(point); });
    return family;
  }
};

size_t read_one_of(Words& words, std::span<const char* const> names, const char* what) {
  for (size_t i = 0; i < names.size(); ++i) {
    if (words.accept(names[i])) return i;
  }
  words.expected(what);
}

void start_line(Words& words, const char* keyword) {
  words.next_line();
  words.expect(keyword);
}

Game read_header(Words& words) {
  Game game;
  words.first_line();
  words.expect("tictacproof-exact");
  if (words.accept("1") || words.accept("2")) {
    words.expect_end();
    throw Unreadable{"this program reads only version 3: check versions 1 and 2 with exact_checker.py"};
  }
  if (!words.accept("3")) words.expected("format version 1, 2 or 3");

  start_line(words, "game");
  game.kind = static_cast<Kind>(read_one_of(words, kNamesOfKinds, "the name of a game"));

  start_line(words, "points");
  game.size = words.number();
  words.set_board_size(game.size);

  start_line(words, "names");
  Names::require_distinct(words.rest_of_line(), game.size);

  start_line(words, "sets");
  while (!words.at_end()) {
    game.sets.push_back(words.set<SortedSet>());
    words.finish_word("a set");
    require(!game.sets.back().empty(), "a set is empty");
  }

  start_line(words, "turns");
  game.turns = words.schedule();
  words.finish_word("a schedule");
  if (game.is_quantum() || game.has_waiter()) {
    require(game.turns.start_of_alternation() == 0 && game.turns.mover(0) == kX,
            "in this game the schedule must be the same as (XO)");
  }

  start_line(words, "optimizing");
  game.optimizers = read_one_of(words, kNamesOfOptimizers, "'none' or 'first' or 'second' or 'both'");
  require(game.optimizers == 0 || game.is(kTicTacToe, kMakerBreaker),
          "only tic-tac-toe and maker-breaker have score-optimizing play");
  return game;
}

// ---- Replies in the Waiter games and in quantum play ----

// Every pair of free points is a legal move, and none ends the game, so each needs a case.
template <class Set>
void require_each_pair(Point board_size, const Set& free, std::span<const Move> cases) {
  vector<Set> partners(board_size);
  for (const Move& move : cases) partners[move.p].add(move.q);
  Set higher = free;
  free.for_each([&](Point p) {
    higher.remove(p);
    if (partners[p] != higher) refuse_unanswered({Move::kPair, p, higher.without(partners[p]).lowest()});
  });
}

// Where there are just one or two legal moves, those with no case are simply played.
template <class Rules>
void require_case_or_loss(const Rules& rules, const typename Rules::Position& position, Aim aim,
                          std::span<const Move> cases, Move move) {
  if (std::any_of(cases.begin(), cases.end(), [&](const Move& given) { return given.p == move.p; })) return;
  auto after = position;
  rules.play(after, move);
  if (!aim.is_reached_by(after.result)) refuse_unanswered(move);
}

// ---- The rules of every game but the quantum ones ----

template <class Set>
class MarkRules {
 public:
  using Marks = std::array<Set, 2>;  // the points marked x, and those marked o

  struct Position {
    Marks marked;
    Set free;
    Result result = Result::kNotOver;
    bool has_offer = false;
    Move offer;
  };

  explicit MarkRules(const Game& game)
      : game_(game),
        sets_(game.sets_as<Set>()),
        board_(points_below<Set>(game.size)),
        start_of_alternation_(game.turns.start_of_alternation()),
        sets_through_(game.size),
        images_(game.size),
        weights_(game.size) {
    for (const Set& set : sets_) {
      set.for_each([&](Point point) { sets_through_[point].push_back(&set); });
      longest_ = std::max(longest_, set.size());
    }
    for (size_t turn = 0; turn <= game.size; ++turn) movers_.push_back(game.turns.mover(turn));
  }

  // -- Positions and moves --

  Position empty_board() const {
    Position position;
    position.free = board_;
    if (board_.empty()) position.result = game_.when_the_board_is_full();
    return position;
  }

  void read_position(Words& words, Position& position) {
    position.marked[kX] = words.set<Set>();
    if (!words.skip('/')) words.expected("a position");
    position.marked[kO] = words.set<Set>();
    words.finish_word("a position");
    require(!position.marked[kX].meets(position.marked[kO]), "a point is marked both x and o");
    position.free = free_points(position.marked);
    position.result = Result::kNotOver;
    position.has_offer = false;
    require(!position.free.empty() && !contains_one(position.marked[kX], sets_) &&
                !(game_.has_o_family() && contains_one(position.marked[kO], sets_)),
            "the lemma's position is not open");
  }

  Side mover(const Position& position) const {
    if (!game_.has_waiter()) return movers_[turn(position)];
    Side client = game_.is(kClientWaiter) ? kX : kO;
    return position.has_offer || position.free.size() == 1 ? client : other(client);
  }

  // Refuses a move that is not legal, score-optimizing play aside. The game is not over.
  void play(Position& position, Move move) const {
    if (!has_legal_form(position, move)) refuse_illegal(move);
    Side player = mover(position);
    bool fills = false;
    if (move.form == Move::kPair) {
      position.has_offer = true;
      position.offer = move;
    } else if (move.form == Move::kChoice) {
      position.has_offer = false;
      fills = put(position, move.p, player);
      fills |= put(position, move.p == position.offer.p ? position.offer.q : position.offer.p, other(player));
    } else {
      fills = put(position, move.p, mark_of(move.form, player));
    }
    if (fills) {
      position.result = game_.when_a_set_is_filled_by(player);
    } else if (position.free.empty()) {
      position.result = game_.when_the_board_is_full();
    }
  }

  // The points that the mover may choose among.
  Set choices(const Position& position) {
    if (game_.optimizers == 0) return position.free;
    Side player = mover(position);
    if (!game_.is_optimizing(player)) return position.free;
    for (Side side : {player, other(player)}) {
      if (Set points = threats(family(position, side)); !points.empty()) return points;
    }
    const Weight& largest = weigh_points(position.free, family(position, kX));
    Set heaviest;
    position.free.for_each([&](Point point) {
      if (weights_[point] == largest) heaviest.add(point);
    });
    return heaviest;
  }

  // -- D and R --

  bool allows_only_moves(const Position& position) const { return position.has_offer; }

  bool is_safe(const Position& position, Aim aim) {
    for (Side side : {kX, kO}) {
      if (game_.threatens(side, aim.prover) && !family(position, side).empty()) return false;
    }
    return aim.is_reached_by(game_.when_the_board_is_full());
  }

  // Each of the choices that has no case must lose at once, or be dominated.
  void check_other_replies(const Position& position, Aim aim, const Set& choices,
                           std::span<const Move> cases) {
    if (position.has_offer) {
      for (Point point : {position.offer.p, position.offer.q}) {
        require_case_or_loss(*this, position, aim, cases, {Move::kChoice, point});
      }
    } else if (game_.has_waiter() && position.free.size() >= 2) {
      require_each_pair(game_.size, position.free, cases);
    } else if (game_.is_wild()) {
      check_other_marks(position, aim, choices, cases, Move::kWithX);
      check_other_marks(position, aim, choices, cases, Move::kWithO);
    } else {
      check_other_marks(position, aim, choices, cases, Move::kPoint);
    }
  }

  // -- Citations --

  void keep_as_lemma(const Position& position) { lemmas_.push_back(position.marked); }

  // Reads what follows the lemma's number.
  void check_covering(Words& words, const Position& position, Aim aim, size_t number, bool is_exchanged) {
    const Marks& marked = lemmas_[number];
    const Set free = free_points(marked);
    list_.clear();
    if (words.skip(':')) {
      require(words.list<Set>([&](Point point) { list_.push_back(point); }) == position.free,
              "the renaming does not list just the free points");
    }
    words.finish_word("a citation");
    require(free.size() == position.free.size(), "the lemma has another number of free points");
    if (list_.empty()) {
      if (!is_exchanged && marked == position.marked) return;
      position.free.for_each([&](Point point) { list_.push_back(point); });
    }
    size_t place = 0;
    free.for_each([&](Point point) { images_[point] = list_[place++]; });
    for (Side side : {kX, kO}) {
      find_family(marked, is_exchanged ? other(side) : side, cited_);
      for (Set& set : cited_) set = image_of(set, images_);
      const Family<Set>& present = family(position, side);
      require(!game_.threatens(side, aim.prover) || each_contains_one(present, cited_),
              "a set that threatens the prover contains no set of the lemma");
      require(!game_.helps(side, aim.prover) || each_contains_one(cited_, present),
              "a set of the lemma that helps the prover contains no present set");
      require(game_.optimizers == 0 ||
                  std::is_permutation(present.begin(), present.end(), cited_.begin(), cited_.end()),
              "the lemma's families are not the present ones");
    }
  }

  // -- P, W and I --

  void remove_pairs(Words& words, Position& position) {
    require(game_.is_plain(), "P needs a plain game");
    require(alternates(position), "P needs turns that alternate");
    require(read_pairs(words).is_within(position.free), "a point of P is not free");
    for (size_t i = 0; i < list_.size(); i += 2) {
      Point a = list_[i], b = list_[i + 1];
      if (game_.is(kAvoiderEnforcer)) {  // two dead points are twins too
        require(are_twins(family(position, kX), a, b), "the points of a pair of P are not twins");
      } else {
        for (Side side : {kX, kO}) {
          const Family<Set>& sets = family(position, side);
          for (const Set& set : sets) {
            require(!(set.has(a) || set.has(b)) || is_idle(set, sets), "a point of P is not dead");
          }
        }
      }
      bool fills = put(position, a, kX);
      fills |= put(position, b, kO);
      require(!fills && !position.free.empty(), "P leaves a position that is not open");
    }
  }

  void check_potential(const Position& position, Aim aim) {
    require((game_.is(kTicTacToe) && !aim.is_to_win) || (game_.is(kMakerBreaker) && aim.prover == kO),
            "W needs the goal hold in tic-tac-toe, or the prover second in maker-breaker");
    require(alternates(position), "W needs turns that alternate");
    require(aim.prover == kO || !game_.is_optimizing(kX), "W is not for a first player who must optimize");
    const Family<Set>& sets = family(position, other(aim.prover));
    Weight total = mover(position) == aim.prover ? Weight(longest_ + 1) : weigh_points(position.free, sets);
    for (const Set& set : sets) add_to(total, set.size());
    require(total[0] == 0, "the potential is not below 1");
  }

  // Returns the number of TREEs.
  uint64_t check_mirror(Words& words, const Position& position, Aim aim) {
    require(game_.is_plain() && !game_.is(kNotakto), "I needs a plain game other than notakto");
    require(alternates(position), "I needs turns that alternate");
    require(mover(position) != aim.prover, "I needs the opponent's turn");
    require(read_pairs(words) == position.free, "I does not list just the free points");
    for (size_t i = 0; i < list_.size(); ++i) images_[list_[i]] = list_[i ^ 1];
    for (Side side : {kX, kO}) {
      if (!game_.threatens(side, aim.prover)) continue;
      const Family<Set>& others = family(position, other(side));
      for (const Set& set : family(position, side)) {
        const Set image = image_of(set, images_);
        require(image.meets(set) || (!game_.is(kWild) && contains_one(image, others)),
                "the mirror does not stop a set that threatens the prover");
      }
    }
    if (aim.is_reached_by(game_.when_the_board_is_full())) {
      words.expect("D");
      return 1;
    }
    require(game_.is(kMisere, kAvoiderEnforcer), "in this game a mirror cannot win");
    return check_tree(words, position.free, family(position, other(aim.prover)));
  }

 private:
  Set free_points(const Marks& marked) const { return board_.without(marked[kX]).without(marked[kO]); }
  size_t turn(const Position& position) const { return game_.size - position.free.size(); }
  bool alternates(const Position& position) const { return turn(position) >= start_of_alternation_; }

  Side mark_of(Move::Form form, Side player) const {
    if (form == Move::kPoint) return game_.is(kNotakto) ? kX : player;
    return form == Move::kWithX ? kX : kO;
  }

  bool has_legal_form(const Position& position, Move move) const {
    if (position.has_offer) {
      return move.form == Move::kChoice && (move.p == position.offer.p || move.p == position.offer.q);
    }
    if (!position.free.has(move.p)) return false;
    if (game_.is_wild()) return move.form == Move::kWithX || move.form == Move::kWithO;
    if (!game_.has_waiter() || position.free.size() == 1) return move.form == Move::kPoint;
    return move.form == Move::kPair && move.p < move.q && position.free.has(move.q);
  }

  // Marks the point, and tells whether that fills a set of the mark's family.
  bool put(Position& position, Point point, Side mark) const {
    position.free.remove(point);
    position.marked[mark].add(point);
    if (mark == kO && !game_.has_o_family()) return false;
    return std::any_of(sets_through_[point].begin(), sets_through_[point].end(),
                       [&](const Set* set) { return set->is_within(position.marked[mark]); });
  }

  void find_family(const Marks& marked, Side side, Family<Set>& family) const {
    family.resize(side == kX || game_.has_o_family() ? sets_.size() : 0);
    size_t kept = 0;
    for (size_t i = 0; i < family.size(); ++i) {  // with no branch, which the processor could not predict
      family[kept] = sets_[i].without(marked[side]);
      kept += !sets_[i].meets(marked[other(side)]);
    }
    family.resize(kept);
  }

  // It lasts until the next call for the same side.
  const Family<Set>& family(const Position& position, Side side) {
    find_family(position.marked, side, present_[side]);
    return present_[side];
  }

  // Fills in `weights_`, and returns the largest.
  const Weight& weigh_points(const Set& free, const Family<Set>& family) {
    free.for_each([&](Point point) { weights_[point].assign(longest_ + 1, 0); });
    for (const Set& set : family) set.for_each([&](Point point) { add_to(weights_[point], set.size()); });
    Point best = free.lowest();
    free.for_each([&](Point point) { best = weights_[best] < weights_[point] ? point : best; });
    return weights_[best];
  }

  // The replies of one form, on the points `left`. A move is quiet if it fills no set.
  void check_other_marks(const Position& position, Aim aim, Set left, std::span<const Move> cases,
                         Move::Form form) {
    for (const Move& move : cases) {
      if (move.form == form) left.remove(move.p);
    }
    if (left.empty()) return;
    const Side opponent = other(aim.prover), mark = mark_of(form, opponent);
    Set quiet = left.without(threats(family(position, mark)));
    if (quiet != left && !aim.is_reached_by(game_.when_a_set_is_filled_by(opponent))) {
      refuse_unanswered({form, left.without(quiet).lowest()});
    }
    if (quiet.empty()) return;
    if (position.free.size() == 1) {
      if (aim.is_reached_by(game_.when_the_board_is_full())) return;
    } else if (game_.is(kTicTacToe, kMakerBreaker, kWild) && movers_[turn(position) + 1] == aim.prover) {
      quiet = quiet.without(points_that_leave_a_win(position, mark));
    } else if (game_.is(kMisere, kAvoiderEnforcer)) {
      quiet = without_dominated(position, quiet, cases);
    }
    if (!quiet.empty()) refuse_unanswered({form, quiet.lowest()});
  }

  // Where the opponent's mark, if it fills no set, lets the prover fill one.
  Set points_that_leave_a_win(const Position& position, Side mark) {
    const Set wins = threats(family(position, other(mark)));
    if (wins.size() >= 2) return position.free;
    Set points = wins.empty() ? Set() : position.free.without(wins);
    if (!game_.is(kWild)) return points;
    for (const Set& set : family(position, mark)) {
      if (set.size() == 1) return position.free;
      if (set.size() == 2) set.for_each([&](Point point) { points.add(point); });
    }
    return points;
  }

  Set without_dominated(const Position& position, Set left, std::span<const Move> cases) {
    const std::array families = {&family(position, kX), &family(position, kO)};
    for (const Move& move : cases) {
      Set dominated = left;  // until a set through the case's point leaves them out
      for (const Family<Set>* sets : families) {
        for (const Set& set : *sets) {
          if (set.has(move.p) && !dominated.is_within(set) && !is_idle(set, *sets)) {
            dominated = dominated.without(dominated.without(set));
          }
        }
      }
      left = left.without(dominated);
    }
    return left;
  }

  // Reads a LIST of even length into `list_`.
  Set read_pairs(Words& words) {
    list_.clear();
    Set points = words.list<Set>([&](Point point) { list_.push_back(point); });
    words.finish_word("a list");
    require(list_.size() % 2 == 0, "the list of pairs has an odd length");
    return points;
  }

  static bool are_twins(const Family<Set>& family, Point a, Point b) {
    return std::all_of(family.begin(), family.end(), [&](Set set) {
      if (set.has(a) == set.has(b)) return true;
      for (Point point : {a, b}) set.has(point) ? set.remove(point) : set.add(point);
      return contains_one(set, family);
    });
  }

  // The partners are in `images_`.
  uint64_t check_tree(Words& words, const Set& free, const Family<Set>& opponents) const {
    vector<Set> given(1);  // for each TREE that is still to be read, the next one last
    uint64_t count = 0;
    for (; !given.empty(); ++count) {
      if (words.accept("D")) {
        require(contains_one(given.back(), opponents), "the given points fill no set");
        given.pop_back();
        continue;
      }
      if (!words.accept("C")) words.expected("'D' or 'C'");
      Point point = words.point();
      words.finish_word("a point");
      require(free.has(point), "the point of C is not free");
      Set first = given.back();
      first.add(point);
      given.back().add(images_[point]);
      given.push_back(first);
    }
    return count;
  }

  const Game& game_;
  const Family<Set> sets_;
  const Set board_;
  const size_t start_of_alternation_;
  size_t longest_ = 0;  // the size of the largest set
  vector<vector<const Set*>> sets_through_;
  vector<Side> movers_;  // for each number of marked points
  std::deque<Marks> lemmas_;

  // Working space.
  std::array<Family<Set>, 2> present_;
  Family<Set> cited_;
  List list_, images_;
  vector<Weight> weights_;
};

// ---- The rules of the quantum games ----

template <class Set>
class QuantumRules {
 public:
  using PackedPoint = typename Set::PackedPoint;

  // On two points if it is spooky, and twice on the same if it has settled.
  struct Mark {
    PackedPoint low, high;

    bool operator==(const Mark&) const = default;
  };

  struct Position {
    vector<Mark> marks;          // X owns those of even index
    vector<PackedPoint> trees;   // for each point, a label shared by just those that spooky marks join to it
    std::array<Set, 2> settled;  // each player's classical points
    Set free;                    // the points that are not classical
    bool is_collapse_due = false;  // if so, the last mark closed the cycle
    Result result = Result::kNotOver;
  };

  explicit QuantumRules(const Game& game) : game_(game), sets_(game.sets_as<Set>()) {
    empty_board_.free = points_below<Set>(game.size);
    empty_board_.free.for_each([&](Point point) { identity_.push_back(point); });
    empty_board_.trees.assign(identity_.begin(), identity_.end());
    if (game.size == 0) empty_board_.result = Result::kDraw;
  }

  // -- Positions and moves --

  Position empty_board() const { return empty_board_; }

  void read_position(Words& words, Position& position) const {
    constexpr const char* kOver = "the game is over in the lemma's position";
    position = empty_board_;
    require(position.result == Result::kNotOver, kOver);
    if (words.accept("-")) return;
    do {
      play(position, words.move());
      require(position.result == Result::kNotOver, kOver);
    } while (words.skip(','));
    words.finish_word("a position");
  }

  // The player who chooses a collapse is the one who places the next mark.
  Side mover(const Position& position) const { return position.marks.size() % 2; }

  // Refuses a move that is not legal. The game is not over.
  void play(Position& position, Move move) const {
    if (!is_legal(position, move)) refuse_illegal(move);
    if (move.form == Move::kPair) {
      position.marks.push_back(mark_on(move.p, move.q));
      const PackedPoint kept = position.trees[move.p], joined = position.trees[move.q];
      position.is_collapse_due = kept == joined;
      for (PackedPoint& tree : position.trees) tree = tree == joined ? kept : tree;
      return;
    }
    if (move.form == Move::kPoint) position.marks.emplace_back();
    position.is_collapse_due = false;
    collapse(position, move.p);
    position.result = result_of(position);
  }

  Set choices(const Position& position) const { return position.free; }

  // -- D and R --

  bool allows_only_moves(const Position&) const { return false; }
  bool is_safe(const Position&, Aim) const { return false; }

  void check_other_replies(const Position& position, Aim aim, const Set&, std::span<const Move> cases) {
    if (position.is_collapse_due) {
      for (Point point : {position.marks.back().low, position.marks.back().high}) {
        require_case_or_loss(*this, position, aim, cases, {Move::kChoice, point});
      }
    } else if (position.free.size() >= 2) {
      require_each_pair(game_.size, position.free, cases);
    } else {
      require_case_or_loss(*this, position, aim, cases, {Move::kPoint, position.free.lowest()});
    }
  }

  // -- Citations --

  void keep_as_lemma(const Position& position) {
    lemmas_.push_back({marks_of_lemmas_.size(), uint32_t(position.marks.size()), position.is_collapse_due});
    marks_of_lemmas_.insert(marks_of_lemmas_.end(), position.marks.begin(), position.marks.end());
  }

  // Reads what follows the lemma's number.
  void check_covering(Words& words, const Position& position, Aim, size_t number, bool) {
    constexpr const char* kDiffers = "the lemma's position is not the present one";
    const List& images = words.skip(':') ? read_symmetry(words) : identity_;
    words.finish_word("a citation");
    const Lemma& lemma = lemmas_[number];
    require(lemma.count == position.marks.size() && lemma.is_collapse_due == position.is_collapse_due,
            kDiffers);
    cited_.clear();
    for (size_t i = 0; i < lemma.count; ++i) {
      const Mark mark = marks_of_lemmas_[lemma.start + i];
      cited_.push_back(mark_on(images[mark.low], images[mark.high]));
    }
    if (cited_ == position.marks) return;
    require(game_.is(kQuantumComplete), kDiffers);
    require(!lemma.is_collapse_due || cited_.back() == position.marks.back(), kDiffers);
    // Each mark needs a match of its own among those of the same owner.
    for (size_t i = 0; i < cited_.size(); ++i) {
      size_t match = i;
      while (match < cited_.size() && cited_[match] != position.marks[i]) match += 2;
      require(match < cited_.size(), kDiffers);
      std::swap(cited_[i], cited_[match]);
    }
  }

  // -- P, W and I --

  void remove_pairs(Words&, Position&) const { refuse("quantum play has no step P"); }
  void check_potential(const Position&, Aim) const { refuse("quantum play has no step W"); }
  uint64_t check_mirror(Words&, const Position&, Aim) const { refuse("quantum play has no step I"); }

 private:
  struct Lemma {
    size_t start;  // in `marks_of_lemmas_`
    uint32_t count;
    bool is_collapse_due;
  };

  static Mark mark_on(Point p, Point q) { return {PackedPoint(std::min(p, q)), PackedPoint(std::max(p, q))}; }

  static bool is_legal(const Position& position, Move move) {
    if (position.is_collapse_due) {
      const Mark last = position.marks.back();
      return move.form == Move::kChoice && (move.p == last.low || move.p == last.high);
    }
    if (!position.free.has(move.p)) return false;
    if (position.free.size() == 1) return move.form == Move::kPoint;
    return move.form == Move::kPair && move.p < move.q && position.free.has(move.q);
  }

  // Settles the last mark on the point. The others form a forest, so no two of them want the same point.
  static void collapse(Position& position, Point point) {
    auto settle = [&](size_t index, Point on) {
      position.marks[index] = mark_on(on, on);
      position.settled[index % 2].add(on);
      position.free.remove(on);
    };
    settle(position.marks.size() - 1, point);
    for (bool has_changed = true; has_changed;) {
      has_changed = false;
      for (size_t i = 0; i < position.marks.size(); ++i) {
        const Mark mark = position.marks[i];
        if (position.free.has(mark.low) == position.free.has(mark.high)) continue;
        settle(i, position.free.has(mark.low) ? mark.low : mark.high);
        has_changed = true;
      }
    }
  }

  bool holds_a_set(const Set& points) const { return contains_one(points, sets_); }

  Result result_of(const Position& position) const {
    const bool x_has = holds_a_set(position.settled[kX]), o_has = holds_a_set(position.settled[kO]);
    if (!x_has && !o_has) return position.free.empty() ? Result::kDraw : Result::kNotOver;
    if (x_has != o_has) return win_for(x_has ? kX : kO);
    if (game_.is(kQuantumComplete)) return Result::kDraw;
    // Taken in order, the settled marks first fill the set whose highest number is lowest.
    std::array<Set, 2> so_far;
    for (size_t i = 0;; ++i) {
      if (position.marks[i].low != position.marks[i].high) continue;
      so_far[i % 2].add(position.marks[i].low);
      if (holds_a_set(so_far[i % 2])) return win_for(i % 2);
    }
  }

  const List& read_symmetry(Words& words) {
    images_.clear();
    words.list<Set>([&](Point point) { images_.push_back(point); });
    require(images_.size() == game_.size, "the renaming does not list all the points");
    for (const Set& set : sets_) {
      require(std::find(sets_.begin(), sets_.end(), image_of(set, images_)) != sets_.end(),
              "the renaming is not a symmetry of the board");
    }
    return images_;
  }

  const Game& game_;
  const Family<Set> sets_;
  Position empty_board_;
  List identity_;
  std::deque<Lemma> lemmas_;
  std::deque<Mark> marks_of_lemmas_;

  // Working space.
  List images_;
  vector<Mark> cited_;
};

// ---- Steps, lemmas and claims ----

struct Options {
  bool shows_progress = false;
};

struct Verdict {
  Game game;
  vector<Move> moves;
  size_t lemmas = 0;
  vector<Aim> claims;
  string outcome;
  uint64_t positions = 0;
};

string outcome_of(const vector<Aim>& claims) {
  for (Aim claim : claims) {
    if (claim.is_to_win) return claim.prover == kX ? "first" : "second";
  }
  require(claims.front().prover != claims.back().prover, "the claims give no outcome");
  return "draw";
}

// Checks the `moves` line and all that follows it.
template <template <class> class Rules, class Set>
class Replay {
 public:
  Replay(Words& words, const Options& options, Verdict& verdict)
      : words_(words), options_(options), verdict_(verdict), rules_(verdict.game) {}

  void check() {
    const Position start = read_start();
    for (words_.next_line(); words_.accept("lemma"); words_.next_line()) check_lemma();
    verdict_.lemmas = aims_of_lemmas_.size();
    if (!words_.accept("claim")) words_.expected("'lemma' or 'claim'");
    do {
      aim_ = words_.aim();
      here_ = start;
      check_step();
      verdict_.claims.push_back(aim_);
      words_.next_line();
    } while (verdict_.claims.size() < 2 && words_.accept("claim"));
    if (!words_.accept("end")) words_.expected(verdict_.claims.size() < 2 ? "'claim' or 'end'" : "'end'");
    words_.expect_end();
    verdict_.outcome = outcome_of(verdict_.claims);
    words_.expect_end_of_file();
    show_progress();
  }

 private:
  using Position = typename Rules<Set>::Position;

  // An R whose '.' is still to come.
  struct Replies {
    Position position;
    Set choices;
    size_t first_case = 0;  // in `cases_`
  };

  Move read_move() {
    Move move = words_.move();
    words_.finish_word("a move");
    return move;
  }

  Position read_start() {
    start_line(words_, "moves");
    Position position = rules_.empty_board();
    while (!words_.at_end()) {
      verdict_.moves.push_back(read_move());
      require(position.result == Result::kNotOver, "a move comes after the game is over");
      rules_.play(position, verdict_.moves.back());
    }
    return position;
  }

  void check_lemma() {
    const size_t number = aims_of_lemmas_.size();
    if (words_.number() != number) refuse("expected lemma number " + to_string(number));
    aim_ = words_.aim();
    rules_.read_position(words_, here_);
    rules_.keep_as_lemma(here_);
    check_step();
    aims_of_lemmas_.push_back(aim_);  // only now may it be cited
  }

  // Checks a STEP, with all the steps inside it.
  void check_step() {
    constexpr uint64_t kStepsBetweenReports = 1 << 18;
    do {
      do {
        if (++verdict_.positions % kStepsBetweenReports == 0) show_progress();
      } while (apply_rule());
    } while (enter_next_case());
  }

  // Reads a step up to its first inner one. Tells whether a STEP follows at once, for the new position.
  bool apply_rule() {
    if (here_.result != Result::kNotOver) {
      if (!words_.accept("D")) words_.expected("'D', since the game is over");
      require(aim_.is_reached_by(here_.result), "the game is over, and has not reached the goal");
      return false;
    }
    if (words_.accept("M")) {
      require(rules_.mover(here_) == aim_.prover, "M needs the prover's turn");
      play_among(rules_.choices(here_), read_move());
      return true;
    }
    if (words_.accept("R")) {
      open_replies();
      return false;
    }
    if (rules_.allows_only_moves(here_)) words_.expected("'M' or 'R', since an offer is open");
    if (words_.peek() == '#' || words_.peek() == '~') {
      check_citation();
    } else if (words_.accept("D")) {
      require(rules_.is_safe(here_, aim_), "the game is not over, and the prover is not safe");
    } else if (words_.accept("W")) {
      rules_.check_potential(here_, aim_);
    } else if (words_.accept("I")) {
      verdict_.positions += rules_.check_mirror(words_, here_, aim_);
    } else if (words_.accept("P")) {
      rules_.remove_pairs(words_, here_);
      return true;
    } else {
      words_.expected("a step");
    }
    return false;
  }

  void play_among(const Set& choices, Move move) {
    rules_.play(here_, move);
    if (!choices.has(move.p)) refuse("the move " + move.spelling() + " is not score-optimizing");
  }

  void open_replies() {
    require(rules_.mover(here_) != aim_.prover, "R needs the opponent's turn");
    if (depth_ == replies_.size()) replies_.emplace_back();
    Replies& replies = replies_[depth_++];
    replies.choices = rules_.choices(here_);
    replies.first_case = cases_.size();
    std::swap(replies.position, here_);
  }

  // Closes each R that ends here, and plays the move of the next case, if there is one.
  bool enter_next_case() {
    for (; depth_ > 0; --depth_) {
      const Replies& replies = replies_[depth_ - 1];
      if (!words_.accept(".")) {
        if (words_.at_end()) words_.expected("a move or '.'");
        cases_.push_back(read_move());
        here_ = replies.position;
        play_among(replies.choices, cases_.back());
        return true;
      }
      rules_.check_other_replies(replies.position, aim_, replies.choices,
                                 std::span(cases_).subspan(replies.first_case));
      cases_.resize(replies.first_case);
    }
    return false;
  }

  void check_citation() {
    const bool is_exchanged = !words_.skip('#') && words_.skip('~');
    require(!is_exchanged || verdict_.game.is_wild(), "only wild and wild-misere have citations with ~");
    const size_t number = words_.digits("a citation");
    if (number >= aims_of_lemmas_.size()) refuse("there is no earlier lemma " + to_string(number));
    const Aim cited = aims_of_lemmas_[number];
    require(cited.prover == aim_.prover, "the lemma has another prover");
    require(cited.is_to_win || !aim_.is_to_win, "the lemma's goal is only to hold");
    rules_.check_covering(words_, here_, aim_, number, is_exchanged);
  }

  void show_progress() const {
    if (!options_.shows_progress) return;
    std::fputs(("checked " + to_string(verdict_.positions) + " positions\n").c_str(), stderr);
  }

  Words& words_;
  const Options& options_;
  Verdict& verdict_;
  Rules<Set> rules_;
  vector<Aim> aims_of_lemmas_;
  Aim aim_;
  Position here_;
  vector<Replies> replies_;  // the first `depth_` are open, and the rest keep their memory for later
  size_t depth_ = 0;
  vector<Move> cases_;  // of the open ones
};

// ---- The whole file ----

// Returns only if the certificate is valid. The fuzzer varies the last argument, to try both kinds of set.
Verdict check(std::FILE* file, const Options& options, bool may_use_bits = true) {
  Words words(file);
  try {
    Verdict verdict;
    verdict.game = read_header(words);
    const bool fits_one_word = may_use_bits && verdict.game.size <= 64;
    if (verdict.game.is_quantum() && fits_one_word) {
      Replay<QuantumRules, BitSet<1>>(words, options, verdict).check();
    } else if (verdict.game.is_quantum()) {
      Replay<QuantumRules, SortedSet>(words, options, verdict).check();
    } else if (fits_one_word) {
      Replay<MarkRules, BitSet<1>>(words, options, verdict).check();
    } else if (may_use_bits && verdict.game.size <= 256) {
      Replay<MarkRules, BitSet<4>>(words, options, verdict).check();
    } else {
      Replay<MarkRules, SortedSet>(words, options, verdict).check();
    }
    return verdict;
  } catch (const Invalid& invalid) {
    refuse("line " + to_string(words.line_number()) + ": " + invalid.reason);
  }
}

// What was read and what was proved, for the reader to hold against the game that he has in mind.
string report_of(const Verdict& verdict) {
  const Game& game = verdict.game;
  string text = string("game ") + kNamesOfKinds[static_cast<size_t>(game.kind)];
  text += "\npoints " + to_string(game.size) + "\nsets";
  for (const SortedSet& set : game.sets) text += ' ' + spelling_of(set);
  text += "\nturns " + game.turns.prefix + '(' + game.turns.cycle + ')';
  text += string("\noptimizing ") + kNamesOfOptimizers[game.optimizers] + "\nmoves";
  for (const Move& move : verdict.moves) text += ' ' + move.spelling();
  text += "\nlemmas " + to_string(verdict.lemmas);
  for (Aim claim : verdict.claims) {
    text += claim.prover == kX ? "\nproved the first player" : "\nproved the second player";
    text += claim.is_to_win ? " can force a win" : " can keep the opponent from winning";
  }
  return text + "\noutcome " + verdict.outcome + "\npositions " + to_string(verdict.positions) + "\n";
}

}  // namespace

// ---- The command line, and its limit on memory ----

#ifndef CHECKER_WITHOUT_MAIN  // the fuzzer brings its own

namespace {

size_t memory_in_use = 0;
size_t memory_limit = std::numeric_limits<size_t>::max();

// Each block starts with its size. As much again is counted for what malloc itself adds.
constexpr size_t kBlockHeader = alignof(std::max_align_t);

enum ExitCode { kValid = 0, kInvalid = 1, kNotChecked = 2, kNoVerdict = 3 };

ExitCode fail(ExitCode code, const char* heading, const char* reason) {
  std::fprintf(stderr, "%s: %s\n", heading, reason);
  return code;
}

bool read_positive(string_view text, size_t& value) {
  auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() && value > 0;
}

// On Windows only wide letters can spell every file's name.
#ifdef _WIN32
using Letter = wchar_t;
std::FILE* open_bytes(const Letter* path) { return _wfopen(path, L"rb"); }
#else
using Letter = char;
std::FILE* open_bytes(const Letter* path) { return std::fopen(path, "rb"); }
#endif

// Enough to tell the options, which are all in ASCII.
string in_ascii(const Letter* word) {
  string text;
  for (; *word; ++word) text += static_cast<unsigned>(*word) < 128 ? static_cast<char>(*word) : '?';
  return text;
}

ExitCode run(std::span<Letter*> arguments) {
  Options options;
  size_t memory = memory_limit;
  vector<const Letter*> paths;
  bool is_understood = true;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const string argument = in_ascii(arguments[i]);
    if (argument == "--memory") {
      is_understood &= ++i < arguments.size() && read_positive(in_ascii(arguments[i]), memory);
    } else if (argument == "--progress") {
      options.shows_progress = true;
    } else {
      is_understood &= !argument.starts_with("--");
      paths.push_back(arguments[i]);
    }
  }
  if (!is_understood || paths.size() != 1) {
    return fail(kNotChecked, "usage",
                "tictacproof-check-exact [--memory BYTES] [--progress] FILE, or - for standard input");
  }
  memory_limit = memory;
  std::FILE* file = in_ascii(paths[0]) == "-" ? stdin : open_bytes(paths[0]);
  if (!file) throw Unreadable{std::strerror(errno)};
  const string report = report_of(check(file, options));
  if (std::fputs(report.c_str(), stdout) < 0 || std::fflush(stdout) != 0) {
    return fail(kNotChecked, "cannot write the report", std::strerror(errno));
  }
  return kValid;
}

}  // namespace

[[gnu::noinline]] void* operator new(size_t size) {
  size_t counted = size + 2 * kBlockHeader;
  bool is_allowed = (memory_in_use += counted) <= memory_limit;
  char* block = is_allowed ? static_cast<char*>(std::malloc(kBlockHeader + size)) : nullptr;
  if (!block) {
    memory_in_use -= counted;
    throw std::bad_alloc();
  }
  std::memcpy(block, &counted, sizeof counted);
  return block + kBlockHeader;
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
  if (!memory) return;
  char* block = static_cast<char*>(memory) - kBlockHeader;
  size_t counted;
  std::memcpy(&counted, block, sizeof counted);
  memory_in_use -= counted;
  std::free(block);
}

void operator delete(void* memory, size_t) noexcept { operator delete(memory); }

#ifdef _WIN32
int wmain(int count, Letter** arguments) {
  // In text mode Ctrl-Z would end the input early, and line ends would change.
  for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
#else
int main(int count, Letter** arguments) {
#endif
#if defined(__POPCNT__) && !defined(_MSC_VER)
  if (!__builtin_cpu_supports("popcnt")) {
    return fail(kNotChecked, "cannot run",
                "this processor has no POPCNT instruction: compile exact_checker.cpp on it");
  }
#endif
  try {
    return run({arguments + 1, arguments + count});
  } catch (const Invalid& invalid) {
    return fail(kInvalid, "invalid", invalid.reason.c_str());
  } catch (const Unreadable& unreadable) {
    return fail(kNotChecked, "cannot read the certificate", unreadable.reason.c_str());
  } catch (const std::bad_alloc&) {
    return fail(kNoVerdict, "no verdict", "out of memory");
  } catch (const std::length_error&) {
    return fail(kNoVerdict, "no verdict", "out of memory");
  }
}

#endif
