// A checker for tictacproof certificates, format versions 1 to 3. docs/certificates.md is its specification,
// and the rules appear here in the order of that page. It needs nothing but the standard library:
//
//   c++ -O2 -std=c++20 -pthread checker.cpp -o tictacproof-check
//   ./tictacproof-check [--jobs N] [--memory BYTES] [--progress] FILE
//   gzip -dc proof.cert.gz | ./tictacproof-check -
//
// With MinGW, add -municode.
//
// It exits with 0 if the certificate is valid, 1 if it is invalid, 2 if the file cannot be read or the
// arguments are wrong, and 3 if there is no verdict because memory ran out.
//
// A long run's proof is checked a stretch at a time, with --assuming. A lemma may then have `?` for its step,
// and is taken on trust. The report starts with the number of these, and the exit code is 4 in place of 0.

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cerrno>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <exception>
#include <limits>
#include <memory>
#include <mutex>
#include <new>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <thread>
#include <type_traits>
#include <utility>
#include <vector>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

namespace {

using std::size_t, std::string, std::string_view, std::to_string, std::uint64_t, std::vector;

// ---- Refusals ----

struct Invalid {
  string reason;
};

// A fault of spelling, for which no rule is to blame.
struct Malformed : Invalid {};

struct Unreadable {
  string reason;
};

[[noreturn]] void refuse(string reason) { throw Invalid{std::move(reason)}; }

void require(bool condition, const char* reason) {
  if (!condition) refuse(reason);
}

// Runs the action, and adds the line's number to any refusal.
template <class Action>
void on_line(uint64_t number, Action action) {
  try {
    action();
  } catch (const Invalid& invalid) {
    refuse("line " + to_string(number) + ": " + invalid.reason);
  }
}

// ---- Sets of points ----

using Point = std::uint32_t;
using List = vector<Point>;

// A set on a board of any size. The rules are written once, for this class or the next.
class SortedSet {
 public:
  using PackedPoint = Point;

  bool operator==(const SortedSet&) const = default;
  bool empty() const { return points_.empty(); }
  size_t size() const { return points_.size(); }
  bool has_two_or_more() const { return size() >= 2; }
  Point lowest() const { return points_.front(); }
  bool has(Point point) const { return std::binary_search(points_.begin(), points_.end(), point); }
  bool is_within(const SortedSet& other) const {
    return std::all_of(points_.begin(), points_.end(), [&](Point point) { return other.has(point); });
  }
  bool meets(const SortedSet& other) const {
    return std::any_of(points_.begin(), points_.end(), [&](Point point) { return other.has(point); });
  }
  void add(Point point) {
    auto place = std::lower_bound(points_.begin(), points_.end(), point);
    if (place == points_.end() || *place != point) points_.insert(place, point);
  }
  void remove(Point point) {
    auto place = std::lower_bound(points_.begin(), points_.end(), point);
    if (place != points_.end() && *place == point) points_.erase(place);
  }
  void add_all(const SortedSet& other) {
    for (Point point : other.points_) add(point);
  }
  void add_all_if(bool condition, const SortedSet& other) {
    if (condition) add_all(other);
  }
  void remove_all(const SortedSet& other) {
    std::erase_if(points_, [&](Point point) { return other.has(point); });
  }
  void keep_only(const SortedSet& other) {
    std::erase_if(points_, [&](Point point) { return !other.has(point); });
  }
  // Adds each of the other's points that is missing, and removes each that is there.
  void toggle_all(const SortedSet& other) {
    for (Point point : other.points_) has(point) ? remove(point) : add(point);
  }
  // In increasing order.
  template <class Visit>
  void for_each(Visit visit) const {
    for (Point point : points_) visit(point);
  }

 private:
  List points_;
};

// The same for a board of at most 64 * kWords points, with a bit for each.
template <size_t kWords>
class BitSet {
 public:
  static constexpr size_t kCapacity = 64 * kWords;
  using PackedPoint = std::conditional_t<(kCapacity < 256), std::uint8_t, std::uint16_t>;

  bool operator==(const BitSet&) const = default;
  bool empty() const { return !meets(*this); }
  size_t size() const {
    size_t count = 0;
    for (uint64_t word : words_) count += std::popcount(word);
    return count;
  }
  bool has_two_or_more() const {
    uint64_t beyond_the_lowest = 0;
    size_t words_in_use = 0;
    for (uint64_t word : words_) {
      beyond_the_lowest |= word & (word - 1);
      words_in_use += word != 0;
    }
    return (beyond_the_lowest != 0) | (words_in_use >= 2);
  }
  Point lowest() const {
    size_t i = 0;
    while (i + 1 < kWords && words_[i] == 0) ++i;
    return 64 * i + std::countr_zero(words_[i]);
  }
  bool has(Point point) const {
    if constexpr (kFitsInRegisters) return meets(only(point));
    return words_[point / 64] >> point % 64 & 1;
  }
  bool is_within(const BitSet& other) const {
    uint64_t outside = 0;
    for (size_t i = 0; i < kWords; ++i) outside |= words_[i] & ~other.words_[i];
    return outside == 0;
  }
  bool meets(const BitSet& other) const {
    uint64_t shared = 0;
    for (size_t i = 0; i < kWords; ++i) shared |= words_[i] & other.words_[i];
    return shared != 0;
  }
  void add(Point point) {
    if constexpr (kFitsInRegisters) return add_all(only(point));
    words_[point / 64] |= uint64_t{1} << point % 64;
  }
  void remove(Point point) { remove_all(only(point)); }
  void add_all(const BitSet& other) {
    for (size_t i = 0; i < kWords; ++i) words_[i] |= other.words_[i];
  }
  // Without a branch that the processor cannot predict.
  void add_all_if(bool condition, const BitSet& other) {
    for (size_t i = 0; i < kWords; ++i) words_[i] |= other.words_[i] & -uint64_t{condition};
  }
  void remove_all(const BitSet& other) {
    for (size_t i = 0; i < kWords; ++i) words_[i] &= ~other.words_[i];
  }
  void keep_only(const BitSet& other) {
    for (size_t i = 0; i < kWords; ++i) words_[i] &= other.words_[i];
  }
  void toggle_all(const BitSet& other) {
    for (size_t i = 0; i < kWords; ++i) words_[i] ^= other.words_[i];
  }
  template <class Visit>
  void for_each(Visit visit) const {
    for (size_t i = 0; i < kWords; ++i) {
      for (uint64_t rest = words_[i]; rest != 0; rest &= rest - 1) visit(64 * i + std::countr_zero(rest));
    }
  }

 private:
  static constexpr bool kFitsInRegisters = kWords <= 2;

  // Written without an index that varies, so that a small set can stay in registers.
  static BitSet only(Point point) {
    BitSet set;
    for (size_t i = 0; i < kWords; ++i) set.words_[i] = uint64_t{point / 64 == i} << point % 64;
    return set;
  }

  std::array<uint64_t, kWords> words_{};
};

// A list of sets: one that occurs twice counts twice.
template <class Set>
using Family = vector<Set>;

template <class Set>
Set points_of(const Family<Set>& family) {
  Set points;
  for (const Set& set : family) points.add_all(set);
  return points;
}

template <class Set>
Set threats_of(const Family<Set>& family) {
  Set threats;
  for (const Set& set : family) {
    if (!set.has_two_or_more()) threats.add_all(set);
  }
  return threats;
}

template <class Set>
bool has_empty_set(const Family<Set>& family) {
  return std::any_of(family.begin(), family.end(), [](const Set& set) { return set.empty(); });
}

// As std::erase_if, but without a branch that the processor cannot predict.
template <class Set, class Condition>
void drop_if(Family<Set>& family, Condition condition) {
  size_t kept = 0;
  for (const Set& set : family) {
    bool is_kept = !condition(set);
    family[kept] = set;
    kept += is_kept;
  }
  family.erase(family.begin() + kept, family.end());
}

template <class Set>
string spelling_of(const Set& set) {
  string text;
  set.for_each([&](Point point) { text += to_string(point) + ','; });
  return text.empty() ? "-" : text.substr(0, text.size() - 1);
}

// ---- Goals, budgets and schedules ----

enum class Goal { kWin, kHold };

using Budget = std::uint32_t;
constexpr Budget kNoLimit = std::numeric_limits<Budget>::max();  // above every number of nine digits

// An infinite word in P and Q. It is kept with its shortest cycle and then its shortest prefix, so that
// schedules which are the same are spelt the same.
struct Schedule {
  string letters;  // the prefix, then the cycle
  size_t prefix_length = 0;

  static Schedule shortest(const string& prefix, const string& cycle) {
    size_t period = 1;
    while (cycle.size() % period != 0 || !std::equal(cycle.begin() + period, cycle.end(), cycle.begin())) {
      ++period;
    }
    string letters = prefix + cycle.substr(0, period);
    while (letters.size() > period && letters[letters.size() - 1 - period] == letters.back())
      letters.pop_back();
    return {letters, letters.size() - period};
  }
};

// What remains of a schedule. Advancing keeps its prefix and cycle the shortest.
class Turns {
 public:
  Turns() = default;
  Turns(string_view letters, size_t prefix_length) : letters_(letters), cycle_start_(prefix_length) {}
  explicit Turns(const Schedule& schedule) : Turns(schedule.letters, schedule.prefix_length) {}

  bool is_provers() const { return letters_[now_] == 'P'; }
  bool alternates() const { return prefix_length() == 0 && cycle_length() == 2; }
  void advance() { now_ = now_ + 1 < letters_.size() ? now_ + 1 : cycle_start_; }

  bool is_same_as(Turns other) const {
    if (prefix_length() != other.prefix_length() || cycle_length() != other.cycle_length()) return false;
    Turns own = *this;
    for (size_t i = 0; i < prefix_length() + cycle_length(); ++i, own.advance(), other.advance()) {
      if (own.is_provers() != other.is_provers()) return false;
    }
    return true;
  }

  bool adds_turns_to(Turns other) const {
    // In this many turns the two words have been in every pair of places that they ever reach.
    uint64_t count = uint64_t{letters_.size()} * other.letters_.size();
    for (Turns own = *this; count > 0; --count, own.advance()) {
      if (own.is_provers() == other.is_provers()) {
        other.advance();
      } else if (other.is_provers()) {
        return false;
      }
    }
    return true;
  }

  string spelling() const {
    string text;
    Turns own = *this;
    for (size_t i = 0; i < prefix_length() + cycle_length(); ++i, own.advance()) {
      if (i == prefix_length()) text += '(';
      text += own.is_provers() ? 'P' : 'Q';
    }
    return text + ')';
  }

 private:
  size_t prefix_length() const { return now_ < cycle_start_ ? cycle_start_ - now_ : 0; }
  size_t cycle_length() const { return letters_.size() - cycle_start_; }

  string_view letters_;
  size_t cycle_start_ = 0;
  size_t now_ = 0;
};

// ---- The file: lines ----

class Lines {
 public:
  explicit Lines(std::FILE* file) : file_(file), buffer_(1 << 16, '\0') {}

  // The number of the line that was last read, or could not be.
  uint64_t number() const { return number_; }

  // Adds the next line, with its LF, to the text.
  void append_next(string& text) {
    ++number_;
    require(has_more(), number_ == 1 ? "the file is empty" : "the file is cut off before 'end'");
    if (number_ == 1) require_plain_text();
    while (has_more()) {
      size_t line_feed = unread_.find('\n');
      string_view piece = unread_.substr(0, line_feed == string_view::npos ? line_feed : line_feed + 1);
      text += piece;
      unread_.remove_prefix(piece.size());
      if (line_feed != string_view::npos) return;
      // No line may hold one. Saying so now keeps a damaged file from filling the memory first.
      require(piece.find('\0') == string_view::npos, "the line holds a zero byte: the file is damaged");
    }
    refuse("the file is cut off: the line does not end in LF. If it is 'end', add a newline after it");
  }

  void require_end_of_file() {
    ++number_;
    if (!has_more()) return;
    require(unread_.find_first_not_of(" \t\r\n") != string_view::npos,
            "the file goes on after 'end': delete the blank lines that follow it");
    refuse("the file goes on after 'end'");
  }

 private:
  bool has_more() {
    if (unread_.empty()) {
      unread_ = string_view(buffer_.data(), std::fread(buffer_.data(), 1, buffer_.size(), file_));
      if (std::ferror(file_)) throw Unreadable{std::strerror(errno)};
    }
    return !unread_.empty();
  }

  void require_plain_text() const {
    if (unread_.starts_with("\x1f\x8b")) {
      throw Unreadable{"it is gzipped: unpack it, as in `gzip -dc FILE | tictacproof-check -`"};
    }
    if (unread_.starts_with("PK\x03\x04")) {
      throw Unreadable{"it is a zip archive: unzip it, and check each certificate in it"};
    }
    require(!unread_.starts_with("\xef\xbb\xbf") && !unread_.starts_with("\xff\xfe") &&
                !unread_.starts_with("\xfe\xff"),
            "the file starts with a byte-order mark: save it as UTF-8 without one");
  }

  std::FILE* file_;
  string buffer_;
  string_view unread_;
  uint64_t number_ = 0;
};

// ---- The file: words ----

bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r'; }
bool ends_word(char c) { return is_blank(c) || c == '\n'; }
bool is_digit(char c) { return c >= '0' && c <= '9'; }

// Reads the words of one line. The line's LF stops every loop, and is never passed.
class Words {
 public:
  Words() = default;
  Words(const char* line, Point board_size) : at_(line), board_size_(board_size) { start_word(); }

  char peek() const { return *at_; }
  bool at_end() const { return *at_ == '\n'; }
  const char* rest() const { return at_; }

  [[noreturn]] void expected(string_view what) const {
    malformed("expected " + string(what) + ", found " + quoted());
  }

  void expect_end() const {
    if (!at_end()) expected("the end of the line");
  }

  // Reads the next word if it is this one.
  bool accept(string_view word) {
    for (size_t i = 0; i < word.size(); ++i) {
      if (at_[i] != word[i]) return false;
    }
    if (!ends_word(at_[word.size()])) return false;
    at_ += word.size();
    start_word();
    return true;
  }

  void expect(string_view word) {
    if (!accept(word)) expected("'" + string(word) + "'");
  }

  std::uint32_t number(const char* what = "a number") {
    std::uint32_t value = digits(what);
    finish_word(what);
    return value;
  }

  Point point() { return on_board(number("a point")); }

  Budget budget() { return accept("-") ? kNoLimit : number("a budget"); }

  Goal goal() {
    if (accept("win")) return Goal::kWin;
    if (accept("hold")) return Goal::kHold;
    expected("'win' or 'hold'");
  }

  // Reads a LIST, gives its points to `visit` in order, and returns them as a set.
  template <class Set, class Visit>
  Set list(Visit visit) {
    Set points = joined_points<Set>(visit);
    finish_word("a point");
    return points;
  }

  bool at_short_statement() const { return (*at_ == 'X' || *at_ == 'O') && at_[1] == '/'; }

  // Reads a short statement, and returns what the player has and what he has lost.
  template <class Set>
  std::pair<Set, Set> has_and_lost() {
    ++at_;
    auto part = [&] {
      if (!skip('/')) expected("a short statement");
      return skip('-') ? Set() : joined_points<Set>([](Point) {});
    };
    std::pair<Set, Set> parts{part(), part()};  // braces fix the order
    finish_word("a short statement");
    return parts;
  }

  // Reads a "#7" that stands alone.
  std::uint32_t lemma_number() {
    if (!skip('#')) expected("a citation");
    return number("a lemma number");
  }

  template <class Set>
  Set set() {
    return accept("-") ? Set() : list<Set>([](Point) {});
  }

  // Reads the "#7" of a CITATION. If a renaming follows, its LIST is next.
  std::pair<std::uint32_t, bool> lemma_number_and_is_renamed() {
    if (!skip('#')) expected("a citation");
    std::uint32_t number = digits("a citation");
    if (skip(':')) return {number, true};
    finish_word("a citation");
    return {number, false};
  }

  // Reads a USE: the number of a local win, and of a symmetry if it names one.
  std::pair<std::uint32_t, std::optional<std::uint32_t>> use() {
    const char* what = "a use of a local win";
    if (!skip('@')) expected(what);
    std::uint32_t local_win = digits(what);
    if (skip('*')) return {local_win, number(what)};
    finish_word(what);
    return {local_win, std::nullopt};
  }

  // Reads a SCHEDULE that is spelt with these letters for the prover and the opponent.
  Schedule schedule(char prover, char opponent) {
    auto letters = [&] {
      string read;
      for (; *at_ == prover || *at_ == opponent; ++at_) read += *at_ == prover ? 'P' : 'Q';
      return read;
    };
    string prefix = letters();
    if (!skip('(')) expected("a schedule");
    string cycle = letters();
    if (cycle.empty() || !skip(')')) expected("a schedule");
    finish_word("a schedule");
    return Schedule::shortest(prefix, cycle);
  }

 private:
  void start_word() {
    while (is_blank(*at_)) ++at_;
    word_ = at_;
  }

  void finish_word(const char* what) {
    if (!ends_word(*at_)) expected(what);
    start_word();
  }

  bool skip(char c) {
    if (*at_ != c) return false;
    ++at_;
    return true;
  }

  std::uint32_t digits(const char* what) {
    const char* start = at_;
    std::uint32_t value = 0;
    for (; is_digit(*at_); ++at_) value = 10 * value + (*at_ - '0');
    auto length = at_ - start;
    if (length == 0 || length > 9 || (length > 1 && *start == '0')) expected(what);
    return value;
  }

  template <class Set, class Visit>
  Set joined_points(Visit visit) {
    Set points;
    const char* start = at_;
    do {
      Point point = on_board(digits("a point"));
      if (points.has(point)) repeated(point, start);
      points.add(point);
      visit(point);
    } while (skip(','));
    return points;
  }

  Point on_board(std::uint32_t number) const {
    if (number >= board_size_) off_the_board(number);
    return number;
  }

  [[noreturn]] static void malformed(string reason) { throw Malformed{{std::move(reason)}}; }

  [[noreturn]] void off_the_board(std::uint32_t number) const {
    malformed("point " + to_string(number) + " is not on a board of " + to_string(board_size_) + " points");
  }

  [[noreturn]] static void repeated(Point point, const char* list) {
    malformed("point " + to_string(point) + " is repeated in " + excerpt(list));
  }

  string quoted() const { return *word_ == '\n' ? "nothing" : "'" + excerpt(word_) + "'"; }

  // Names are the author's free text, so this stops at a quotation mark, and escapes all but plain ASCII.
  static string excerpt(const char* word) {
    string text;
    for (; !ends_word(*word); ++word) {
      if (*word == '"' || text.size() >= 40) return text + "...";
      unsigned char byte = *word;
      const char* hex = "0123456789abcdef";
      text += byte > ' ' && byte <= '~' ? string{*word} : string{'\\', 'x', hex[byte / 16], hex[byte % 16]};
    }
    return text;
  }

  const char* at_ = nullptr;
  const char* word_ = nullptr;  // where the word that is being read starts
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

struct Game {
  int version = 1;  // of the format
  string kind;
  Point size = 0;
  Family<SortedSet> first, second;
  SortedSet first_holds, second_holds;
  string turns;  // as the header spells them
  Schedule as_first_sees_it, as_second_sees_it;
};

void require_version(int version, const Game& game, const char* feature) {
  if (game.version < version) throw Malformed{{feature + (" needs format version " + to_string(version))}};
}

// Reads the line that starts with the keyword, and gives its other words to `read`.
template <class Read>
void read_header_line(Lines& lines, const string& keyword, Point board_size, Read read) {
  on_line(lines.number() + 1, [&] {
    string line;
    lines.append_next(line);
    Words words(line.data(), board_size);
    words.expect(keyword);
    read(words);
  });
}

Family<SortedSet> read_winning_sets(Words& words) {
  Family<SortedSet> family;
  while (!words.at_end()) {
    family.push_back(words.set<SortedSet>());
    require(!family.back().empty(), "a winning set is empty");
  }
  return family;
}

vector<string> without_order_or_repeats(const Family<SortedSet>& family) {
  vector<string> sets;
  for (const SortedSet& set : family) sets.push_back(spelling_of(set));
  std::sort(sets.begin(), sets.end());
  sets.erase(std::unique(sets.begin(), sets.end()), sets.end());
  return sets;
}

bool has_completed(const SortedSet& held, const Family<SortedSet>& family) {
  return std::any_of(family.begin(), family.end(), [&](const SortedSet& set) { return set.is_within(held); });
}

Game read_header(Lines& lines) {
  Game game;
  read_header_line(lines, "tictacproof", 0, [&](Words& words) {
    game.version = words.accept("1") ? 1 : words.accept("2") ? 2 : 3;
    if (game.version == 3 && !words.accept("3")) words.expected("format version 1, 2 or 3");
    words.expect_end();
  });
  read_header_line(lines, "game", 0, [&](Words& words) {
    for (const char* kind : {"tic-tac-toe", "maker-breaker", "general"}) {
      if (game.kind.empty() && words.accept(kind)) game.kind = kind;
    }
    if (game.kind.empty()) words.expected("'tic-tac-toe' or 'maker-breaker' or 'general'");
    words.expect_end();
  });
  read_header_line(lines, "points", 0, [&](Words& words) {
    game.size = words.number();
    words.expect_end();
  });
  read_header_line(lines, "names", 0,
                   [&](Words& words) { Names::require_distinct(words.rest(), game.size); });
  read_header_line(lines, "first", game.size, [&](Words& words) { game.first = read_winning_sets(words); });
  read_header_line(lines, "second", game.size, [&](Words& words) {
    game.second = read_winning_sets(words);
    if (game.kind == "maker-breaker")
      require(game.second.empty(), "in maker-breaker, second must list no sets");
    if (game.kind == "tic-tac-toe") {
      require(without_order_or_repeats(game.first) == without_order_or_repeats(game.second),
              "in tic-tac-toe, second must list the same sets as first");
    }
  });
  read_header_line(lines, "start", game.size, [&](Words& words) {
    game.first_holds = words.set<SortedSet>();
    game.second_holds = words.set<SortedSet>();
    words.expect_end();
    SortedSet shared = game.first_holds;
    shared.keep_only(game.second_holds);
    if (!shared.empty()) refuse("both players hold " + spelling_of(shared));
    require(!has_completed(game.first_holds, game.first) || !has_completed(game.second_holds, game.second),
            "both players have completed a set");
  });
  read_header_line(lines, "turns", 0, [&](Words& words) {
    for (const char* letter = words.rest(); !ends_word(*letter); ++letter) game.turns += *letter;
    game.as_first_sees_it = Words(words).schedule('X', 'O');
    game.as_second_sees_it = words.schedule('O', 'X');
    words.expect_end();
  });
  return game;
}

// ---- Residuals ----

constexpr const char* kOpponentHasWon = "theirs contains the empty set: the opponent has won";

template <class Set>
struct Residual {
  Goal goal = Goal::kWin;
  Budget budget = 0;
  Turns turns;
  Family<Set> mine, theirs;

  Set points() const {
    Set points = points_of(mine);
    points.add_all(points_of(theirs));
    return points;
  }

  void prover_takes(Point point) {
    for (Set& set : mine) set.remove(point);
    drop_if(theirs, [&](const Set& set) { return set.has(point); });
    if (goal == Goal::kWin) spend(1);
    turns.advance();
  }

  void opponent_takes(Point point) {
    drop_if(mine, [&](const Set& set) { return set.has(point); });
    for (Set& set : theirs) set.remove(point);
    require(!has_empty_set(theirs), kOpponentHasWon);
    budget = budget_after_opponents_turn();
    shed();
    turns.advance();
  }

  Budget budget_after_opponents_turn() const {
    return goal == Goal::kHold && budget != kNoLimit && budget > 0 ? budget - 1 : budget;
  }

  void shed() {
    if (goal == Goal::kHold && budget != kNoLimit) {
      drop_if(theirs, [&](const Set& set) { return set.size() > budget; });
    }
  }

  void spend(size_t amount) {
    if (budget == kNoLimit) return;
    if (amount > budget) refuse("it spends " + to_string(amount) + " of a budget of " + to_string(budget));
    budget -= amount;
  }
};

// What the players still need of their winning sets, at the start or in a short statement.
template <class Set>
class Needs {
 public:
  explicit Needs(const Game& game)
      : first_{{}, converted(game.first_holds)}, second_{{}, converted(game.second_holds)} {
    for (const SortedSet& set : game.first) first_.winning_sets.push_back(converted(set));
    for (const SortedSet& set : game.second) second_.winning_sets.push_back(converted(set));
  }

  void list(bool of_first, Set has, Set lost, Family<Set>& family) const {
    const Player& player = of_first ? first_ : second_;
    has.add_all(player.start);
    lost.add_all((of_first ? second_ : first_).start);
    family = player.winning_sets;
    drop_if(family, [&](const Set& set) { return set.meets(lost); });
    for (Set& set : family) set.remove_all(has);
  }

 private:
  struct Player {
    Family<Set> winning_sets;
    Set start;
  };

  static Set converted(const SortedSet& points) {
    Set set;
    points.for_each([&](Point point) { set.add(point); });
    return set;
  }

  Player first_, second_;
};

// ---- The statements of lemmas ----

using Bytes = vector<char>;

// All that is kept of a lemma, packed into bytes: its goal, budget and schedule, and then its two families.
// A family is 'X' or 'O' with the two sets of a short statement, or 'L' with a count and that many sets, or
// '|' if it has no set.
template <class Set>
class Statement {
 public:
  // Reads a lemma's line, from its goal up to its step, and adds the statement to the bytes.
  static void pack(Words& words, const Game& game, Bytes& bytes) {
    bytes.push_back(words.goal() == Goal::kWin);
    put_number(Budget(words.budget() + 1), bytes);  // kNoLimit becomes 0, which takes one byte
    Schedule schedule = words.schedule('P', 'Q');
    put_number(schedule.prefix_length, bytes);
    put_number(schedule.letters.size(), bytes);
    bytes.insert(bytes.end(), schedule.letters.begin(), schedule.letters.end());
    pack_family(words, game, bytes);
    pack_family(words, game, bytes);
  }

  // The residual's turns point into the bytes.
  static void unpack(const char* at, const Needs<Set>& needs, Residual<Set>& residual) {
    residual.goal = *at++ ? Goal::kWin : Goal::kHold;
    residual.budget = Budget(take_number(at) - 1);
    size_t prefix_length = take_number(at);
    size_t length = take_number(at);
    residual.turns = Turns(string_view(at, length), prefix_length);
    at += length;
    unpack_family(at, needs, residual.mine);
    unpack_family(at, needs, residual.theirs);
  }

 private:
  using PackedPoint = typename Set::PackedPoint;
  static constexpr PackedPoint kEndOfSet = std::numeric_limits<PackedPoint>::max();

  static void pack_family(Words& words, const Game& game, Bytes& bytes) {
    if (words.at_short_statement()) {
      require_version(2, game, "a short statement");
      bytes.push_back(words.peek());
      auto [has, lost] = words.has_and_lost<Set>();
      words.expect("|");
      put_whole_set(has, bytes);
      put_whole_set(lost, bytes);
      return;
    }
    if (words.accept("|")) return bytes.push_back('|');
    bytes.push_back('L');
    size_t count = 0, count_at = bytes.size();
    put(count, bytes);
    for (; !words.accept("|"); ++count) {
      if (!words.accept("-")) words.list<Set>([&](Point point) { put(PackedPoint(point), bytes); });
      put(kEndOfSet, bytes);
    }
    std::memcpy(&bytes[count_at], &count, sizeof count);
  }

  static void unpack_family(const char*& at, const Needs<Set>& needs, Family<Set>& family) {
    char form = *at++;
    if (form == 'X' || form == 'O') {
      Set has = take_whole_set(at);
      Set lost = take_whole_set(at);
      needs.list(form == 'X', has, lost, family);
    } else {
      family.resize(form == 'L' ? take<size_t>(at) : 0);
      for (Set& set : family) set = take_points(at);
    }
  }

  // As a mask or as a list, whichever is smaller. A byte says which.
  static void put_whole_set(const Set& set, Bytes& bytes) {
    if constexpr (std::is_trivially_copyable_v<Set>) {
      bool is_mask = sizeof set <= (set.size() + 1) * sizeof(PackedPoint);
      bytes.push_back(is_mask);
      if (is_mask) return put(set, bytes);
    }
    set.for_each([&](Point point) { put(PackedPoint(point), bytes); });
    put(kEndOfSet, bytes);
  }

  static Set take_whole_set(const char*& at) {
    if constexpr (std::is_trivially_copyable_v<Set>) {
      if (*at++) return take<Set>(at);
    }
    return take_points(at);
  }

  static Set take_points(const char*& at) {
    Set set;
    for (PackedPoint point; (point = take<PackedPoint>(at)) != kEndOfSet;) set.add(point);
    return set;
  }

  // Seven bits to a byte, the lowest first. The eighth says that more follow.
  static void put_number(size_t number, Bytes& bytes) {
    for (; number >= 128; number /= 128) bytes.push_back(char(128 + number % 128));
    bytes.push_back(char(number));
  }

  static size_t take_number(const char*& at) {
    size_t number = 0;
    for (int shift = 0;; shift += 7) {
      unsigned char byte = *at++;
      number += size_t{byte % 128u} << shift;
      if (byte < 128) return number;
    }
  }

  template <class Value>
  static void put(const Value& value, Bytes& bytes) {
    for (char byte : std::bit_cast<std::array<char, sizeof value>>(value)) bytes.push_back(byte);
  }

  template <class Value>
  static Value take(const char*& at) {
    Value value;
    std::memcpy(&value, at, sizeof value);
    at += sizeof value;
    return value;
  }
};

// The packed statements, by number. They lie in pages, so that one costs no allocation of its own, and a page
// is closed up as its lemmas are forgotten.
class Lemmas {
 public:
  size_t count() const { return count_; }

  void add(string_view statement) {
    if (count_ % kPageSize == 0) pages_.emplace_back();
    if (!pages_.back()) pages_.back() = std::make_unique<Page>();
    Page& page = *pages_.back();
    page.add(count_++ % kPageSize, statement);
    if (count_ % kPageSize == 0) page.shrink_to_fit();
  }

  // The statement of a lemma below `count()`, for a line that follows that many lemmas. Null if it is
  // forgotten by then.
  const char* find(size_t number, size_t lemmas_before_the_line) const {
    const Page* page = pages_[number / kPageSize].get();
    if (!page || !page->has(number % kPageSize)) return nullptr;
    const Entry& entry = page->entries[page->index_of(number % kPageSize)];
    return lemmas_before_the_line < entry.forgotten_after ? &page->bytes[entry.start] : nullptr;
  }

  // The statement stays until `free_the_forgotten`, since the lines before this one may not be checked yet.
  void forget(size_t number) {
    if (number >= count_) refuse("forget: #" + to_string(number) + " is not an earlier lemma");
    if (!find(number, count_)) refuse("forget: #" + to_string(number) + " is forgotten");
    Page& page = *pages_[number / kPageSize];
    size_t index = page.index_of(number % kPageSize);
    page.entries[index].forgotten_after = count_;
    page.forgotten_bytes += page.statement(index).size();
    if (page.is_wasteful()) wasteful_.push_back(number / kPageSize);
  }

  void free_the_forgotten() {
    for (size_t index : wasteful_) {
      std::unique_ptr<Page>& page = pages_[index];
      if (page && page->is_wasteful()) page = page->without_the_forgotten();
    }
    wasteful_.clear();
  }

 private:
  static constexpr size_t kPageSize = 64;
  static constexpr std::uint32_t kNever = std::numeric_limits<std::uint32_t>::max();

  struct Entry {
    std::uint32_t start;                     // in the page's bytes
    std::uint32_t forgotten_after = kNever;  // this many lemmas; there are at most 10^9
  };

  struct Page {
    uint64_t places = 0;    // a bit for each of the page's lemmas that has an entry
    vector<Entry> entries;  // in order
    Bytes bytes;
    size_t forgotten_bytes = 0;

    bool has(size_t place) const { return places >> place & 1; }
    size_t index_of(size_t place) const { return std::popcount(places & ((uint64_t{1} << place) - 1)); }
    bool is_wasteful() const { return 4 * forgotten_bytes > bytes.size(); }

    string_view statement(size_t index) const {
      size_t end = index + 1 < entries.size() ? entries[index + 1].start : bytes.size();
      return {&bytes[entries[index].start], end - entries[index].start};
    }

    void add(size_t place, string_view statement) {
      if (!std::in_range<std::uint32_t>(bytes.size())) throw std::bad_alloc();
      places |= uint64_t{1} << place;
      entries.push_back({std::uint32_t(bytes.size())});
      bytes.insert(bytes.end(), statement.begin(), statement.end());
    }

    void shrink_to_fit() {
      entries.shrink_to_fit();
      bytes.shrink_to_fit();
    }

    // Null if nothing is left.
    std::unique_ptr<Page> without_the_forgotten() const {
      if (forgotten_bytes == bytes.size()) return nullptr;
      auto is_kept = [](const Entry& entry) { return entry.forgotten_after == kNever; };
      auto page = std::make_unique<Page>();
      page->entries.reserve(std::count_if(entries.begin(), entries.end(), is_kept));
      page->bytes.reserve(bytes.size() - forgotten_bytes);
      for (size_t place = 0; place < kPageSize; ++place) {
        if (has(place) && is_kept(entries[index_of(place)])) page->add(place, statement(index_of(place)));
      }
      return page;
    }
  };

  size_t count_ = 0;
  vector<std::unique_ptr<Page>> pages_;
  vector<size_t> wasteful_;  // pages to close up
};

// ---- Exact sums of weights ----

// Weights are added as on paper, in binary: a set is a 1 in the column of 2^-size, and two 1s in a column
// carry one into the next. Nothing is rounded, and a sum is below 1 just when nothing reaches column 0.
template <class Set>
class Scales {
 public:
  bool score_is_below_one(const Family<Set>& family) {
    add_up_the_score(family);
    return score_[0] == 0;
  }

  // Those of the points for which score + weight >= 1. All their sums are taken at once: an entry of a column
  // is the set of the points that have a 1 there.
  Set heavy_ones(const Set& points, const Family<Set>& family) {
    if (!score_is_below_one(family)) return points;
    if (score_.size() == 1 || score_[1] == 0)
      return Set();  // a weight is at most the score, which is below 1/2
    if (columns_.size() < score_.size()) columns_.resize(score_.size());
    for (size_t size = 0; size < score_.size(); ++size) {
      columns_[size].clear();
      if (score_[size] == 1) columns_[size].push_back(points);
    }
    for (const Set& set : family) columns_[set.size()].push_back(set);
    for (size_t size = score_.size() - 1; size > 0; --size) {
      Family<Set>& column = columns_[size];
      if (column.size() % 2 == 1) column.emplace_back();
      Set digits;
      for (size_t i = 0; i < column.size(); i += 2) {
        // A point that has just carried has the digit 0, so two entries carry it at most once.
        Set carry = add_and_carry(digits, column[i]);
        carry.add_all(add_and_carry(digits, column[i + 1]));
        columns_[size - 1].push_back(std::move(carry));
      }
    }
    Set heavy = points_of(columns_[0]);
    heavy.keep_only(points);
    return heavy;
  }

  // Rounded up. Rounding up at each halving gives what rounding once would.
  uint64_t eight_times_the_score(const Family<Set>& family) {
    count_by_size(family);
    if (score_.size() < 4) score_.resize(4);
    for (size_t size = score_.size() - 1; size > 3; --size) score_[size - 1] += (score_[size] + 1) / 2;
    return 8 * score_[0] + 4 * score_[1] + 2 * score_[2] + score_[3];
  }

 private:
  void count_by_size(const Family<Set>& family) {
    score_.assign(1, 0);
    for (const Set& set : family) {
      size_t size = set.size();
      if (size >= score_.size()) score_.resize(size + 1);
      ++score_[size];
    }
  }

  void add_up_the_score(const Family<Set>& family) {
    count_by_size(family);
    for (size_t size = score_.size() - 1; size > 0; --size) {
      score_[size - 1] += score_[size] / 2;
      score_[size] %= 2;
    }
  }

  static Set add_and_carry(Set& digits, const Set& entry) {
    Set carry = entry;
    carry.keep_only(digits);
    digits.toggle_all(entry);
    return carry;
  }

  vector<uint64_t> score_;  // its whole part, and then its binary digits
  vector<Family<Set>> columns_;
};

// The points that lie in two or more of the sets that it is given.
template <class Set>
struct Overlap {
  Set seen, shared;

  void add_if(bool condition, const Set& set) {
    Set again = set;
    again.keep_only(seen);
    shared.add_all_if(condition, again);
    seen.add_all_if(condition, set);
  }
};

template <class Set>
void drop_pairable(Family<Set>& family) {
  Overlap<Set> overlap;
  for (const Set& set : family) overlap.add_if(true, set);
  // A set becomes pairable only when one of its points stops being shared.
  Set shared;
  do {
    shared = std::exchange(overlap, {}).shared;
    drop_if(family, [&](const Set& set) {
      Set own = set;
      own.remove_all(shared);
      overlap.add_if(!own.has_two_or_more(), set);
      return own.has_two_or_more();
    });
  } while (overlap.shared != shared);
}

// ---- The local wins of Z ----

// A family without its repeats, in which the sets are numbered and can be looked up.
template <class Set>
class DistinctSets {
 public:
  DistinctSets(const Family<Set>& family, Point board_size) : with_lowest_(board_size) {
    for (const Set& set : family) {
      List& list = lists_.emplace_back();
      set.for_each([&](Point point) { list.push_back(point); });
    }
    std::sort(lists_.begin(), lists_.end());
    lists_.erase(std::unique(lists_.begin(), lists_.end()), lists_.end());
    for (const List& list : lists_) {
      if (!list.empty()) with_lowest_[list.front()].push_back(sets_.size());
      Set& set = sets_.emplace_back();
      for (Point point : list) set.add(point);
    }
  }

  size_t count() const { return sets_.size(); }
  const Set& operator[](size_t number) const { return sets_[number]; }

  // Visits the number of each set that lies within the points.
  template <class Visit>
  void for_each_within(const Set& points, Visit visit) const {
    if (!sets_.empty() && sets_.front().empty()) visit(0);
    points.for_each([&](Point point) {
      for (size_t number : with_lowest_[point]) {
        if (sets_[number].is_within(points)) visit(number);
      }
    });
  }

  // For each set, the number of the one whose image it is. `images` permutes the points of the sets.
  vector<size_t> sources_under(const List& images, const char* name) const {
    vector<size_t> sources(count());
    for (size_t number = 0; number < count(); ++number) {
      List image = lists_[number];
      for (Point& point : image) point = images[point];
      std::sort(image.begin(), image.end());
      auto place = std::lower_bound(lists_.begin(), lists_.end(), image);
      if (place == lists_.end() || *place != image) {
        refuse("the image of " + spelling_of(sets_[number]) + " is not a set of " + name);
      }
      sources[place - lists_.begin()] = number;
    }
    return sources;
  }

 private:
  vector<List> lists_;  // sorted
  Family<Set> sets_;    // in the same order
  vector<vector<size_t>> with_lowest_;
};

// Reads and checks one Z step. A need is a `Count`, so every set of `theirs` must have fewer points than
// kCap.
template <class Set, class Count>
class LocalWins {
 public:
  // A case adds at most the size of a set to its need, so no sum overflows.
  static constexpr Count kCap = std::numeric_limits<Count>::max() / 2;

  LocalWins(const Residual<Set>& residual, Point board_size, Words& words)
      : words_(words),
        is_provers_turn_(residual.turns.is_provers()),
        points_(residual.points()),
        mine_(residual.mine, board_size),
        theirs_(residual.theirs, board_size),
        through_(board_size),
        added_((theirs_.count() + kBlock - 1) / kBlock * kBlock) {
    for (size_t set = 0; set < theirs_.count(); ++set) {
      theirs_[set].for_each([&](Point point) { through_[point].push_back(set); });
    }
    image_.needs.resize(added_.size());
  }

  // Returns the length of the last local win, and calls `on_another` before each but the first.
  template <class Action>
  size_t check(Action on_another) {
    count_the_uses();
    while (!words_.accept("L")) read_symmetry();
    for (;; ++number_) {
      LocalWin win = read_local_win();
      if (words_.accept(".")) {
        require_fit(win);
        return win.length;
      }
      words_.expect("L");
      if (kept_[number_].uses_left > 0) kept_[number_].win = std::make_unique<LocalWin>(std::move(win));
      on_another();
    }
  }

 private:
  // Needs are padded to whole blocks, since compilers vectorise a loop of fixed length over local arrays.
  static constexpr size_t kBlock = 16;
  using Block = std::array<Count, kBlock>;

  struct LocalWin {
    Set stones, gifts, zone;
    size_t length = 0;
    vector<Count> needs;  // by the number of a set of `theirs`
  };

  struct Kept {
    size_t uses_left = 0;
    std::unique_ptr<LocalWin> win;  // from when it is checked until its last use
  };

  struct Symmetry {
    List images;             // by point
    vector<size_t> sources;  // by set of `theirs`, and padded as the needs are
  };

  struct Case {
    Set listed;  // empty for the first
    std::uint32_t used = 0;
    std::optional<std::uint32_t> symmetry;
  };

  [[noreturn]] void refuse_local(const string& fault) const {
    refuse("local win " + to_string(number_) + ": " + fault);
  }

  static string lowest_outside(Set points, const Set& others) {
    points.remove_all(others);
    return to_string(points.lowest());
  }

  static string lowest_inside(Set points, const Set& others) {
    points.keep_only(others);
    return to_string(points.lowest());
  }

  string stranger_in(const Set& points) const {
    return "point " + lowest_outside(points, points_) + " is not one of the residual's";
  }

  // This finds every L and USE that the step can go on to read, and leaves all faults to that reading.
  void count_the_uses() {
    for (const char* at = words_.rest(); *at != '.' && *at != '\n'; ++at) {
      if (*at == 'L') kept_.emplace_back();
      if (*at != '@') continue;
      size_t used = 0;
      for (; is_digit(at[1]); ++at) used = 10 * used + (at[1] - '0');
      if (used < kept_.size()) ++kept_[used].uses_left;
    }
  }

  void read_symmetry() {
    List list, images(through_.size());
    Set listed = words_.list<Set>([&](Point point) { list.push_back(point); });
    try {
      if (!listed.is_within(points_)) refuse(stranger_in(listed));
      if (list.size() != points_.size()) {
        refuse("the residual has " + to_string(points_.size()) + " points, but " + to_string(list.size()) +
               " are listed");
      }
      size_t rank = 0;
      points_.for_each([&](Point point) { images[point] = list[rank++]; });
      mine_.sources_under(images, "mine");
      symmetries_.push_back({images, theirs_.sources_under(images, "theirs")});
      symmetries_.back().sources.resize(added_.size());
    } catch (const Invalid& invalid) {
      refuse("symmetry " + to_string(symmetries_.size()) + ": " + invalid.reason);
    }
  }

  // Returns the points of all their LISTs.
  Set read_cases() {
    Set all_listed;
    cases_.clear();
    while (words_.peek() != 'L' && words_.peek() != '.') {
      Set listed = cases_.empty() ? Set() : words_.list<Set>([](Point) {});
      auto [used, symmetry] = words_.use();
      all_listed.add_all(listed);
      cases_.push_back({std::move(listed), used, symmetry});
    }
    return all_listed;
  }

  LocalWin read_local_win() {
    LocalWin win;
    win.stones = words_.set<Set>();
    win.gifts = words_.set<Set>();
    Set held = win.stones;
    bool has_move = !words_.accept("-");
    if (has_move) held.add(words_.point());
    Set not_for_the_first = read_cases();
    not_for_the_first.add_all(held);
    if (has_move != (is_provers_turn_ || words_.peek() != '.')) {
      refuse_local(has_move ? "it has a move, but it is the opponent's turn" : "it has no move");
    }
    for (const Set* points : {&not_for_the_first, &win.gifts}) {
      if (!points->is_within(points_)) refuse_local(stranger_in(*points));
    }
    win.zone = held;
    win.needs.assign(added_.size(), cases_.empty() ? 1 : 0);
    if (cases_.empty()) {
      bool is_won = false;
      mine_.for_each_within(held, [&](size_t) { is_won = true; });
      if (!is_won) refuse_local("it has no case, and completes no set");
    }
    for (const Case& next : cases_) {
      const LocalWin& answer = answer_of(next);
      if (!answer.stones.is_within(held)) {
        refuse_local("a case needs a stone on " + lowest_outside(answer.stones, held));
      }
      Set gifts_of_either = win.gifts;
      gifts_of_either.add_all(answer.gifts);
      if (next.listed.empty()) {
        count_replies_outside(not_for_the_first, answer.zone, gifts_of_either);
      } else {
        count_replies_in(next.listed, answer.zone, gifts_of_either);
      }
      Set new_gifts = answer.gifts;
      new_gifts.remove_all(win.gifts);
      change_through(new_gifts, added_, [](Count& added) { ++added; });
      raise_to_what_is_asked(win.needs, answer.needs);
      win.zone.add_all(answer.zone);
      win.length = std::max(win.length, answer.length);
      if (--kept_[next.used].uses_left == 0) kept_[next.used].win.reset();
    }
    if (win.gifts.meets(win.zone)) {
      refuse_local("the gift " + lowest_inside(win.gifts, win.zone) + " lies in the zone");
    }
    change_through(held, win.needs, [](Count& need) { need = 0; });
    win.length += has_move;
    return win;
  }

  // An image lasts until the next call.
  const LocalWin& answer_of(const Case& next) {
    if (next.used >= number_) refuse_local("@" + to_string(next.used) + " is not an earlier local win");
    const LocalWin& win = *kept_[next.used].win;
    if (!next.symmetry) return win;
    if (*next.symmetry >= symmetries_.size())
      refuse_local("there is no symmetry " + to_string(*next.symmetry));
    const Symmetry& symmetry = symmetries_[*next.symmetry];
    auto image_of = [&](const Set& points) {
      Set image;
      points.for_each([&](Point point) { image.add(symmetry.images[point]); });
      return image;
    };
    image_.stones = image_of(win.stones);
    image_.gifts = image_of(win.gifts);
    image_.zone = image_of(win.zone);
    image_.length = win.length;
    const Count* from = win.needs.data();
    const size_t* source = symmetry.sources.data();
    // Four at a time, since the loop's own steps would take as long as the copying.
    for (Count *to = image_.needs.data(), *end = to + image_.needs.size(); to != end; to += 4, source += 4) {
      to[0] = from[source[0]];
      to[1] = from[source[1]];
      to[2] = from[source[2]];
      to[3] = from[source[3]];
    }
    return image_;
  }

  // These two make `added_` 1 for each set that holds a reply which is not a gift, and 0 for the others.
  void count_replies_in(Set replies, const Set& zone, const Set& gifts) {
    if (replies.meets(zone)) refuse_reply(lowest_inside(replies, zone));
    replies.remove_all(gifts);
    std::fill(added_.begin(), added_.end(), Count{0});
    change_through(replies, added_, [](Count& added) { added = 1; });
  }

  // The first case has most of the board for its replies, so it is quicker to go by the other points.
  void count_replies_outside(Set others, const Set& zone, const Set& gifts) {
    if (!zone.is_within(others)) refuse_reply(lowest_outside(zone, others));
    others.add_all(gifts);
    std::fill(added_.begin(), added_.end(), Count{1});
    theirs_.for_each_within(others, [&](size_t set) { added_[set] = 0; });
  }

  [[noreturn]] void refuse_reply(const string& reply) const {
    refuse_local("the reply " + reply + " lies in the zone of its case");
  }

  // Changes the count of each set of `theirs`, once for each of the points that it holds.
  template <class Change>
  void change_through(const Set& points, vector<Count>& counts, Change change) const {
    points.for_each([&, by_set = counts.data()](Point point) {
      for (size_t set : through_[point]) change(by_set[set]);
    });
  }

  void raise_to_what_is_asked(vector<Count>& needs, const vector<Count>& of_the_case) const {
    for (size_t start = 0; start < needs.size(); start += kBlock) {
      Block most, own, added;
      std::memcpy(most.data(), &needs[start], sizeof most);
      std::memcpy(own.data(), &of_the_case[start], sizeof own);
      std::memcpy(added.data(), &added_[start], sizeof added);
      for (size_t i = 0; i < kBlock; ++i) {
        Count sum = own[i] + added[i];
        Count capped = sum < kCap ? sum : kCap;
        Count asked = own[i] == 0 ? 0 : capped;
        most[i] = most[i] < asked ? asked : most[i];
      }
      std::memcpy(&needs[start], most.data(), sizeof most);
    }
  }

  void require_fit(const LocalWin& win) const {
    if (!win.stones.empty()) refuse_local("it is the last, and has stones");
    for (size_t set = 0; set < theirs_.count(); ++set) {
      Set missing = theirs_[set];
      missing.remove_all(win.gifts);
      if (missing.size() < win.needs[set]) {
        refuse_local("the opponent's set " + spelling_of(theirs_[set]) + " has fewer points than it needs");
      }
    }
  }

  Words& words_;
  bool is_provers_turn_;
  Set points_;
  DistinctSets<Set> mine_, theirs_;
  vector<vector<size_t>> through_;  // by point, the numbers of the sets of `theirs` that hold it
  vector<Symmetry> symmetries_;
  std::deque<Kept> kept_;  // by the number of a local win
  size_t number_ = 0;      // of the local win that is being read
  vector<Case> cases_;     // of that one
  vector<Count> added_;    // by set, what the case at hand adds to its own need
  LocalWin image_;
};

// ---- Covering, and the steps ----

// The lines of --progress.
struct Progress {
  bool is_shown = false;
  const uint64_t& positions_in_past_batches;

  void show(uint64_t more) const {
    if (!is_shown) return;
    std::fputs(("checked " + to_string(positions_in_past_batches + more) + " positions\n").c_str(), stderr);
  }
};

// Finds subsets without trying every pair of sets: the lowest point of a subset is a point of the superset.
template <class Set>
class Subsets {
 public:
  explicit Subsets(Point board_size) : with_lowest_(board_size) {}

  // The first set of `outer` that contains no set of `inner`, or null.
  const Set* first_that_contains_none(const Family<Set>& outer, const Family<Set>& inner) {
    // Most often the subsets come in the order of their supersets, and one walk finds them all.
    const Set* rest = outer.data();
    const Set* end = rest + outer.size();
    for (size_t i = 0; rest != end && i < inner.size();) {
      bool is_found = inner[i].is_within(*rest);
      rest += is_found;
      i += !is_found;
    }
    if (rest == end || has_empty_set(inner)) return nullptr;
    for (Point point : filled_) with_lowest_[point].clear();
    filled_.clear();
    for (const Set& set : inner) {
      filled_.push_back(set.lowest());
      with_lowest_[set.lowest()].push_back(&set);
    }
    for (const Set& set : std::span(rest, end)) {
      bool contains_one = false;
      set.for_each([&](Point point) {
        if (contains_one) return;
        for (const Set* candidate : with_lowest_[point]) contains_one |= candidate->is_within(set);
      });
      if (!contains_one) return &set;
    }
    return nullptr;
  }

 private:
  vector<vector<const Set*>> with_lowest_;  // by point
  List filled_;
};

// Checks one line at a time. Each job has its own, and they share only the lemmas, which they do not change.
template <class Set>
class Replay {
 public:
  Replay(const Lemmas& lemmas, const Needs<Set>& needs, const Game& game, const Progress& progress)
      : lemmas_(lemmas),
        needs_(needs),
        game_(game),
        progress_(progress),
        board_size_(game.size),
        subsets_(game.size),
        new_name_(game.size),
        partner_(game.size) {}

  // Checks the step that `words` has reached against the lemma's statement. Returns the count of positions.
  uint64_t check_lemma(size_t number, Words words) {
    Statement<Set>::unpack(lemmas_.find(number, number), needs_, now_);
    require(!has_empty_set(now_.theirs), kOpponentHasWon);
    now_.shed();
    words_ = words;
    citable_ = number;
    open_count_ = 0;
    positions_ = 0;
    naming_the_rule([&] {
      do {
        do {
          ++positions_;
        } while (step() == kStepFollows);
      } while (find_next_case());
    });
    words_.expect_end();
    return positions_;
  }

  // Checks that the citation which `words` has reached covers the start's residual.
  void check_claim(const Residual<Set>& start, Words words) {
    words_ = words;
    citable_ = lemmas_.count();
    rule_ = "claim";
    naming_the_rule([&] {
      read_citation();
      require_cover(start, start.budget, start.turns);
    });
    words_.expect_end();
  }

 private:
  enum Sequel { kFinished, kStepFollows };

  // A lemma after its renaming.
  struct Cited {
    std::uint32_t number = 0;
    Set points;
    Residual<Set> lemma;
  };

  // An R step whose cases are being read. They wait in a list, so a deep proof needs no deep recursion.
  struct OpenReplies {
    Residual<Set> residual;
    Set with_a_case;
    Set in_every_zone;  // the spoilers of a K case are a zone too
    List blocks;        // of all its B cases
  };

  template <class Action>
  void naming_the_rule(Action action) {
    try {
      action();
    } catch (const Malformed&) {
      throw;
    } catch (const Invalid& invalid) {
      refuse(rule_ + (": " + invalid.reason));
    }
  }

  Set read_list() {
    list_.clear();
    return words_.list<Set>([&](Point point) { list_.push_back(point); });
  }

  [[noreturn]] void refuse_cited(const string& fault) const {
    refuse("#" + to_string(cited_.number) + " " + fault);
  }

  void read_citation() {
    auto [number, is_renamed] = words_.lemma_number_and_is_renamed();
    cited_.number = number;
    if (number >= citable_) refuse_cited("is not an earlier lemma");
    const char* statement = lemmas_.find(number, citable_);
    if (!statement) refuse_cited("is forgotten");
    Statement<Set>::unpack(statement, needs_, cited_.lemma);
    cited_.points = cited_.lemma.points();
    if (is_renamed) read_renaming();
  }

  void read_renaming() {
    Set new_points = read_list();
    if (list_.size() != cited_.points.size()) {
      refuse_cited("has " + to_string(cited_.points.size()) + " points, but " + to_string(list_.size()) +
                   " are listed");
    }
    size_t rank = 0;
    cited_.points.for_each([&](Point point) { new_name_[point] = list_[rank++]; });
    cited_.points = new_points;
    for (Family<Set>* family : {&cited_.lemma.mine, &cited_.lemma.theirs}) {
      for (Set& set : *family) {
        Set renamed;
        set.for_each([&](Point point) { renamed.add(new_name_[point]); });
        set = std::move(renamed);
      }
    }
  }

  // Conditions 1 and 2 of covering.
  void require_same_terms(Goal goal, Budget budget, const Turns& turns) const {
    const Residual<Set>& lemma = cited_.lemma;
    const Turns& stated = lemma.turns;
    if (lemma.goal != goal) refuse_cited("has another goal");
    bool may_add_turns = game_.version >= 2 && (goal == Goal::kHold || budget == kNoLimit);
    if (!stated.is_same_as(turns) && !(may_add_turns && turns.adds_turns_to(stated))) {
      refuse_cited("has the schedule " + stated.spelling() + ", not " + turns.spelling());
    }
    if (goal == Goal::kWin && lemma.budget > budget) refuse_cited("has too large a budget");
    if (goal == Goal::kHold && lemma.budget < budget) refuse_cited("has too small a budget");
  }

  // The budget and turns are given apart from the residual, since a pass changes them and nothing else.
  void require_cover(const Residual<Set>& residual, Budget budget, const Turns& turns) {
    require_same_terms(residual.goal, budget, turns);
    if (const Set* set = subsets_.first_that_contains_none(cited_.lemma.mine, residual.mine)) {
      refuse_cited("does not cover: the prover has no set within " + spelling_of(*set));
    }
    if (const Set* set = subsets_.first_that_contains_none(residual.theirs, cited_.lemma.theirs)) {
      refuse_cited("does not cover the opponent's set " + spelling_of(*set));
    }
  }

  void require_provers_turn() const { require(now_.turns.is_provers(), "it is not the prover's turn"); }
  void require_opponents_turn() const { require(!now_.turns.is_provers(), "it is not the opponent's turn"); }
  void require_alternation() const { require_alternation(now_.turns); }
  static void require_alternation(const Turns& turns) {
    if (!turns.alternates()) refuse("the schedule " + turns.spelling() + " does not alternate");
  }

  // Applies one rule to `now_`. If the rule ends in a STEP, it leaves that step's residual in `now_`.
  Sequel step() {
    if (words_.peek() == '#') return cite();
    if (words_.accept("D")) return done();
    if (words_.accept("M")) return move();
    if (words_.accept("R")) return replies();
    if (words_.accept("A")) return absorb();
    if (words_.accept("F")) return forcing();
    if (words_.accept("K")) return fork();
    if (words_.accept("P")) return pair();
    if (words_.accept("T")) return twins();
    if (words_.accept("Z")) return zones();
    if (words_.accept("W")) return potential();
    if (words_.accept("E")) return ending();
    if (words_.accept("S")) return split();
    if (words_.accept("N")) return density();
    words_.expected("a step");
  }

  Sequel cite() {
    rule_ = "cite";
    read_citation();
    require_cover(now_, now_.budget, now_.turns);
    return kFinished;
  }

  Sequel done() {
    rule_ = "D (done)";
    require(has_empty_set(now_.mine) || (now_.goal == Goal::kHold && now_.theirs.empty()),
            "the game is not decided");
    return kFinished;
  }

  Sequel move() {
    rule_ = "M (move)";
    require_provers_turn();
    now_.prover_takes(words_.point());
    return kStepFollows;
  }

  // This only opens the step: find_next_case reads its cases, and closes it.
  Sequel replies() {
    rule_ = "R (replies)";
    require_opponents_turn();
    if (open_count_ == open_.size()) open_.emplace_back();
    OpenReplies& open = open_[open_count_++];
    open.with_a_case = Set();
    open.blocks.clear();
    open.in_every_zone = now_.points();
    require(!open.in_every_zone.empty(), "the residual has no point");
    std::swap(open.residual, now_);
    return kFinished;
  }

  Sequel absorb() {
    rule_ = "A (absorb)";
    Set listed = read_list();
    drop_if(now_.theirs, [&](const Set& set) { return listed.is_within(set); });
    now_.theirs.push_back(listed);
    return kStepFollows;
  }

  Sequel forcing() {
    rule_ = "F (forcing)";
    require_alternation();
    require_provers_turn();
    read_list();
    positions_ += 2 * list_.size() - 1;
    for (Point point : list_) force_a_reply(point, threatening_move(point));
    return kStepFollows;
  }

  Sequel fork() {
    rule_ = "K (fork)";
    require_alternation();
    require_provers_turn();
    play_to_a_fork();
    return kFinished;
  }

  // Reads the LIST of a K and plays it. Returns its spoilers.
  Set play_to_a_fork() {
    Set spoilers = read_list();
    positions_ += 2 * list_.size() - 1;
    // For speed, leave out the sets that must stay too large to be threats or to hold spoilers, since no step
    // follows. The prover takes only listed points, and the opponent only threats of `mine`.
    keep_those_that_may_shrink_to(1, now_.mine, spoilers);
    keep_those_that_may_shrink_to(2, now_.theirs, points_of(now_.mine));
    for (Point point : list_) {
      Set threats = threatening_move(point);
      spoilers.add_all(threats);
      for (const Set& set : now_.theirs) spoilers.add_all_if(set.size() == 2, set);
      if (point != list_.back()) {
        force_a_reply(point, threats);
      } else if (!threats.has_two_or_more()) {
        refuse(to_string(point) + " leaves fewer than two threats");
      }
    }
    return spoilers;
  }

  static void keep_those_that_may_shrink_to(size_t size, Family<Set>& family, const Set& may_be_taken) {
    drop_if(family, [&](Set set) {
      set.remove_all(may_be_taken);
      return set.size() > size;
    });
  }

  void force_a_reply(Point point, const Set& threats) {
    if (threats.size() != 1)
      refuse(to_string(point) + " leaves " + to_string(threats.size()) + " threats, not exactly one");
    now_.opponent_takes(threats.lowest());
  }

  // Returns the threats of `mine` after it.
  Set threatening_move(Point point) {
    now_.prover_takes(point);
    Set dangers = threats_of(now_.theirs);
    if (!dangers.empty()) {
      refuse("after " + to_string(point) + " the opponent wins at " + to_string(dangers.lowest()));
    }
    if (now_.goal == Goal::kWin && now_.budget < 1)
      refuse("after " + to_string(point) + " no budget is left");
    return threats_of(now_.mine);
  }

  Sequel pair() {
    rule_ = "P (pair)";
    require_alternation();
    Set listed = read_list();
    require(list_.size() % 2 == 0, "the list has odd length");
    for (size_t i = 0; i < list_.size(); i += 2) {
      partner_[list_[i]] = list_[i + 1];
      partner_[list_[i + 1]] = list_[i];
    }
    drop_if(now_.theirs, [&](const Set& set) {
      Set paired = set;
      paired.keep_only(listed);
      bool holds_a_pair = false;
      paired.for_each([&](Point point) { holds_a_pair |= set.has(partner_[point]); });
      return holds_a_pair;
    });
    for (Set& set : now_.theirs) set.remove_all(listed);
    require(!has_empty_set(now_.theirs), kOpponentHasWon);
    drop_if(now_.mine, [&](const Set& set) { return set.meets(listed); });
    if (now_.goal == Goal::kWin) now_.spend(list_.size() / 2);
    return kStepFollows;
  }

  Sequel twins() {
    rule_ = "T (twins)";
    require_version(3, game_, rule_);
    require_alternation();
    Set both = read_list();
    require(list_.size() == 2, "the list must have two points");
    require(now_.goal == Goal::kWin && now_.theirs.empty(),
            "the goal must be win and theirs must have no set");
    now_.spend(1);
    Point a = list_[0], b = list_[1];
    Family<Set> through_b = now_.mine;
    drop_if(through_b, [&](const Set& set) { return !set.has(b); });
    drop_if(now_.mine, [&](Set set) {
      if (!set.has(a) || set.has(b)) return set.has(b);
      set.toggle_all(both);
      return std::find(through_b.begin(), through_b.end(), set) == through_b.end();
    });
    for (Set& set : now_.mine) set.remove_all(both);
    return kStepFollows;
  }

  Sequel zones() {
    rule_ = "Z (zones)";
    require_version(3, game_, rule_);
    require_alternation();
    require(now_.goal == Goal::kWin, "the goal is not win");
    bool do_bytes_suffice = std::all_of(now_.theirs.begin(), now_.theirs.end(), [](const Set& set) {
      return set.size() < LocalWins<Set, std::uint8_t>::kCap;
    });
    now_.spend(do_bytes_suffice ? length_of_local_wins<std::uint8_t>()
                                : length_of_local_wins<std::uint32_t>());
    return kFinished;
  }

  template <class Count>
  size_t length_of_local_wins() {
    constexpr uint64_t kPositionsPerReport = 1 << 18;  // one step may take longer than many batches
    return LocalWins<Set, Count>(now_, board_size_, words_).check([&] {
      if (++positions_ % kPositionsPerReport == 0) progress_.show(positions_);
    });
  }

  Sequel potential() {
    rule_ = "W (potential)";
    return weigh();
  }

  Sequel ending() {
    rule_ = "E (ending)";
    require_version(2, game_, rule_);
    drop_pairable(now_.theirs);
    return weigh();
  }

  Sequel weigh() {
    require_alternation();
    require(now_.goal == Goal::kHold, "the goal is not hold");
    if (now_.turns.is_provers()) {
      require(scales_.score_is_below_one(now_.theirs), "the score is not below 1");
      return kFinished;
    }
    Set heavy = scales_.heavy_ones(points_of(now_.theirs), now_.theirs);
    if (!heavy.empty())
      refuse("score + the weight of point " + to_string(heavy.lowest()) + " is not below 1");
    return kFinished;
  }

  Sequel split() {
    rule_ = "S (split)";
    require_alternation();
    require(now_.goal == Goal::kHold, "the goal is not hold");
    require_opponents_turn();
    Set used;
    of_all_parts_.clear();
    while (!words_.accept(".")) {
      read_citation();
      if (!cited_.lemma.mine.empty()) refuse_cited("has a set in mine");
      require_same_terms(now_.goal, now_.budget, now_.turns);
      Set shared = cited_.points;
      shared.keep_only(used);
      if (!shared.empty()) refuse("two parts share " + spelling_of(shared));
      used.add_all(cited_.points);
      of_all_parts_.insert(of_all_parts_.end(), cited_.lemma.theirs.begin(), cited_.lemma.theirs.end());
    }
    if (const Set* set = subsets_.first_that_contains_none(now_.theirs, of_all_parts_)) {
      refuse("no part covers the opponent's set " + spelling_of(*set));
    }
    return kFinished;
  }

  Sequel density() {
    rule_ = "N (density)";
    require_alternation();
    require(now_.goal == Goal::kWin, "the goal is not win");
    require_provers_turn();
    require(now_.theirs.empty(), "theirs must have no set");
    uint64_t point_count = now_.points().size();
    // A number exceeds a whole number just when it does so after rounding up.
    uint64_t eight_sums = scales_.eight_times_the_score(now_.mine);
    // This is eight_sums > most * point_count, without a product that could overflow.
    uint64_t most = most_sets_on_a_pair(now_.mine);
    require(eight_sums > 0 && (most == 0 || (eight_sums - 1) / most >= point_count),
            "the sets are not dense enough");
    now_.spend((point_count + 1) / 2);
    return kFinished;
  }

  bool has_a_pair_twice(const Family<Set>& family) {
    joined_to_.assign(board_size_, Set());
    bool is_found = false;
    for (const Set& set : family) {
      set.for_each([&](Point point) {
        Set others = set;
        others.remove(point);
        is_found |= others.meets(joined_to_[point]);
        joined_to_[point].add_all(others);
      });
    }
    return is_found;
  }

  uint64_t most_sets_on_a_pair(const Family<Set>& family) {
    // The usual case on a design, which needs no counting.
    if (!has_a_pair_twice(family)) {
      return std::any_of(family.begin(), family.end(), [](const Set& set) { return set.has_two_or_more(); });
    }
    vector<vector<const Set*>> sets_on(board_size_);
    for (const Set& set : family) set.for_each([&](Point point) { sets_on[point].push_back(&set); });
    vector<uint64_t> sets_shared_with(sets_on.size());
    uint64_t most = 0;
    for (Point point = 0; point < sets_on.size(); ++point) {
      for (const Set* set : sets_on[point]) {
        set->for_each([&](Point other) {
          if (other != point) most = std::max(most, ++sets_shared_with[other]);
        });
      }
      for (const Set* set : sets_on[point]) set->for_each([&](Point other) { sets_shared_with[other] = 0; });
    }
    return most;
  }

  // ---- The cases of R ----

  // Reads on in the open R steps until a case has a STEP, and leaves that step's residual in `now_`.
  // Returns false once they are all closed.
  bool find_next_case() {
    while (open_count_ > 0) {
      rule_ = "R (replies)";
      OpenReplies& open = open_[open_count_ - 1];
      if (words_.accept(".")) {
        require_all_settled(open);
        --open_count_;
      } else if (words_.peek() == '#') {
        read_citation();
        Turns after_a_pass = open.residual.turns;
        after_a_pass.advance();
        require_cover(open.residual, open.residual.budget_after_opponents_turn(), after_a_pass);
        open.in_every_zone.keep_only(cited_.points);
      } else if (words_.accept("K")) {
        fork_case(open);
      } else if (words_.accept("B")) {
        blocks_case(open);
      } else {
        Point point = words_.point();
        open.with_a_case.add(point);
        now_ = open.residual;
        now_.opponent_takes(point);
        return true;
      }
    }
    return false;
  }

  void fork_case(OpenReplies& open) {
    rule_ = "K (case)";
    require_version(2, game_, "a K case");
    require(open.residual.goal == Goal::kWin, "the goal is not win");
    now_ = open.residual;
    require_alternation();
    now_.turns.advance();  // for `win`, that is all of a pass
    ++positions_;
    open.in_every_zone.keep_only(play_to_a_fork());
  }

  // The blocks are only noted. They are tried at the end, on the replies that nothing cheaper settles.
  void blocks_case(OpenReplies& open) {
    rule_ = "B (blocks)";
    require_version(2, game_, "a B case");
    require(open.residual.goal == Goal::kHold, "the goal is not hold");
    require_alternation(open.residual.turns);
    read_list();
    positions_ += list_.size();
    open.blocks.insert(open.blocks.end(), list_.begin(), list_.end());
  }

  void require_all_settled(const OpenReplies& open) {
    const Residual<Set>& residual = open.residual;
    Set unsettled = open.in_every_zone;      // 2
    unsettled.remove_all(open.with_a_case);  // 1
    if (unsettled.empty()) return;
    unsettled.remove_all(replies_that_lose_at_once(residual, unsettled));  // 3
    if (unsettled.empty()) return;
    if (residual.goal == Goal::kHold && residual.turns.alternates()) {  // 4
      unsettled = scales_.heavy_ones(unsettled, residual.theirs);
    }
    open.with_a_case.for_each([&](Point point) {  // 5
      if (!unsettled.empty()) unsettled.keep_only(not_dominated_by(point, residual));
    });
    while (!unsettled.empty()) {  // 1 and 5 again, with the cases that B gives
      unsettled.keep_only(not_dominated_by(blocked_reply_as_good_as(unsettled.lowest(), open), residual));
    }
  }

  // The residual's points other than this one and those that it dominates: each lies in a set without it.
  static Set not_dominated_by(Point point, const Residual<Set>& residual) {
    Set points;
    for (const Family<Set>* family : {&residual.mine, &residual.theirs}) {
      for (const Set& set : *family) points.add_all_if(!set.has(point), set);
    }
    return points;
  }

  // The reply itself or a point that dominates it, to which B gives a case.
  Point blocked_reply_as_good_as(Point reply, const OpenReplies& open) {
    if (is_blocked(reply, open)) return reply;
    for (Set others = dominators_of(reply, open.residual); !others.empty(); others.remove(others.lowest())) {
      if (is_blocked(others.lowest(), open)) return others.lowest();
    }
    refuse("the reply " + to_string(reply) + " is not settled");
  }

  // Whether the case `reply M block E` holds with one of the blocks.
  bool is_blocked(Point reply, const OpenReplies& open) {
    if (open.blocks.empty()) return false;
    after_the_reply_.goal = Goal::kHold;
    after_the_reply_.budget = open.residual.budget_after_opponents_turn();
    after_the_reply_.theirs = open.residual.theirs;
    for (Set& set : after_the_reply_.theirs) set.remove(reply);
    if (has_empty_set(after_the_reply_.theirs)) return false;
    after_the_reply_.shed();
    for (Point block : heaviest_first(open.blocks, after_the_reply_.theirs)) {
      Family<Set>& rest = now_.theirs;
      rest = after_the_reply_.theirs;
      drop_if(rest, [block](const Set& set) { return set.has(block); });
      drop_pairable(rest);
      if (scales_.heavy_ones(points_of(rest), rest).empty()) return true;
    }
    return false;
  }

  // The heaviest block nearly always serves. No verdict depends on the order, so rough weights will do.
  const List& heaviest_first(const List& blocks, const Family<Set>& family) {
    if (blocks.size() == 1) return blocks;
    list_ = blocks;
    uint64_t most = 0;
    for (Point& block : list_) {
      uint64_t weight = 0;
      for (const Set& set : family) weight += uint64_t{set.has(block)} << (32 - set.size() % 32);
      if (weight > most) std::swap(block, list_.front());
      most = std::max(most, weight);
    }
    return list_;
  }

  static Set replies_that_lose_at_once(const Residual<Set>& residual, Set replies) {
    Turns next = residual.turns;
    next.advance();
    Set threats = threats_of(residual.mine);
    if (!next.is_provers() || threats.empty()) return Set();
    if (residual.goal == Goal::kWin && residual.budget < 1) return Set();
    replies.remove_all(threats_of(residual.theirs));
    if (!threats.has_two_or_more()) replies.remove_all(threats);
    return replies;
  }

  static Set dominators_of(Point point, const Residual<Set>& residual) {
    Set dominating = residual.points();
    dominating.remove(point);
    for (const Family<Set>* family : {&residual.mine, &residual.theirs}) {
      for (const Set& set : *family) {
        if (set.has(point)) dominating.keep_only(set);
      }
    }
    return dominating;
  }

  const Lemmas& lemmas_;
  const Needs<Set>& needs_;
  const Game& game_;
  const Progress& progress_;
  Point board_size_;
  size_t citable_ = 0;  // how many lemmas come before this line
  Words words_;
  const char* rule_ = "";  // for the reason of a refusal
  uint64_t positions_ = 0;
  Residual<Set> now_;
  Residual<Set> after_the_reply_;  // for B, which needs only its `theirs`
  vector<OpenReplies> open_;  // the first open_count_ are open; the rest only keep their memory for reuse
  size_t open_count_ = 0;
  List list_;                 // the LIST that was read last
  Cited cited_;               // the CITATION that was read last
  Family<Set> of_all_parts_;  // of an S step
  vector<Set> joined_to_;     // by point, in an N step
  Scales<Set> scales_;
  Subsets<Set> subsets_;
  List new_name_, partner_;  // by point; an entry is always written before it is read
};

// ---- Claims and the outcome ----

struct Claim {
  bool by_first = true;
  Goal goal = Goal::kWin;
  Budget budget = 0;
};

template <class Set>
Residual<Set> residual_at_start(const Game& game, const Needs<Set>& needs, const Claim& claim) {
  Turns turns(claim.by_first ? game.as_first_sees_it : game.as_second_sees_it);
  Residual<Set> start{claim.goal, claim.budget, turns, {}, {}};
  needs.list(claim.by_first, Set(), Set(), start.mine);
  needs.list(!claim.by_first, Set(), Set(), start.theirs);
  require(!has_empty_set(start.theirs), kOpponentHasWon);
  start.shed();
  return start;
}

string outcome_of(const Game& game, const vector<Claim>& claims) {
  auto include = [&](bool by_first, Goal goal, Budget least) {
    return std::any_of(claims.begin(), claims.end(), [&](const Claim& claim) {
      return claim.by_first == by_first && claim.goal == goal && claim.budget >= least;
    });
  };
  constexpr bool kFirst = true, kSecond = false;
  if (include(kFirst, Goal::kWin, 0)) return "first";
  if (include(kSecond, Goal::kWin, 0)) return "second";
  if (include(kSecond, Goal::kHold, kNoLimit) && game.kind == "maker-breaker") return "second";
  if (include(kSecond, Goal::kHold, kNoLimit) && include(kFirst, Goal::kHold, kNoLimit)) return "draw";
  if (include(kSecond, Goal::kHold, 0)) return "not-within-depth";
  refuse("the claims give no outcome");
}

// ---- The whole file ----

struct Options {
  size_t jobs = 1;
  size_t batch_bytes_per_job = 1 << 19;
  bool shows_progress = false;
  bool is_assuming = false;
};

struct Verdict {
  Game game;
  size_t lemmas = 0, assumed = 0;
  uint64_t positions = 0;
  vector<Claim> claims;
  string outcome;
};

// Of tasks 0, 1, 2, ..., the first that failed and why. If none did, `index` is their count.
struct FirstFailure {
  size_t index;
  std::exception_ptr error;
};

// Calls task(index, job) on up to `jobs` threads. Every task before the first failure is run to its end, so
// the result does not depend on the number of jobs.
template <class Task>
FirstFailure run_tasks(size_t count, size_t jobs, Task task) {
  FirstFailure failure{count, nullptr};
  std::mutex failure_lock;
  std::atomic<size_t> next = 0;
  std::atomic<bool> has_failed = false;
  size_t share = 1 + count / (128 * jobs);  // tasks are taken several at a time, so that jobs seldom collide
  auto work = [&](size_t job) {
    while (!has_failed) {
      size_t index = next.fetch_add(share);
      if (index >= count) return;
      try {
        for (size_t end = std::min(index + share, count); index < end; ++index) task(index, job);
      } catch (...) {
        std::lock_guard guard(failure_lock);
        if (index < failure.index) failure = {index, std::current_exception()};
        has_failed = true;
      }
    }
  };
  vector<std::thread> threads;
  try {
    for (size_t job = 1; job < std::min(jobs, count); ++job) threads.emplace_back(work, job);
  } catch (const std::exception&) {
    // The system allows no more threads. Those that did start take all the tasks.
  }
  work(0);
  for (std::thread& thread : threads) thread.join();
  return failure;
}

// Checks all that follows the header.
template <class Set>
class Body {
 public:
  Body(Lines& lines, const Options& options, Verdict& verdict)
      : lines_(lines),
        options_(options),
        verdict_(verdict),
        board_size_(verdict.game.size),
        needs_(verdict.game),
        progress_{options.shows_progress, verdict.positions} {
    for (size_t job = 0; job < options.jobs; ++job)
      jobs_.push_back({{}, Replay<Set>(lemmas_, needs_, verdict.game, progress_)});
  }

  void check() {
    while (after_lemmas_.empty()) {
      check_a_batch();
      progress_.show(0);
    }
    verdict_.lemmas = lemmas_.count();
    check_claims();
    on_line(lines_.number() + 1, [&] { lines_.require_end_of_file(); });
  }

 private:
  struct Job {
    Bytes packed;  // the statements that it has read in this batch
    Replay<Set> replay;
  };

  // A `lemma` or `forget` line of the batch.
  struct Line {
    size_t start = 0;  // in `text_`
    bool is_lemma = false;
    size_t lemmas_before = 0;
    // Once a lemma's statement is read:
    size_t job = 0, packed_start = 0, packed_size = 0;
    Words step{};
    bool is_assumed = false;
    uint64_t positions = 0;
  };

  // Takes some lines through four stages: read them, pack the statements, store or forget them in order, and
  // check the steps. After a failure, the later stages still run on the lines before it, so the earliest
  // fault is reported.
  void check_a_batch() {
    uint64_t first_line = lines_.number() + 1;
    std::exception_ptr reading_error;
    try {
      read_batch();
    } catch (const Invalid&) {
      reading_error = std::current_exception();
    }
    auto run_stage = [&](size_t count, size_t jobs, auto stage) {
      return run_tasks(count, jobs, [&](size_t index, size_t job) {
        on_line(first_line + index, [&] { (this->*stage)(batch_[index], job); });
      });
    };
    for (Job& job : jobs_) job.packed.clear();
    FirstFailure packing = run_stage(batch_.size(), options_.jobs, &Body::pack_statement);
    FirstFailure storing = run_stage(packing.index, 1, &Body::store_or_forget);
    FirstFailure checking = run_stage(storing.index, options_.jobs, &Body::check_step);
    for (const std::exception_ptr& error : {checking.error, storing.error, packing.error, reading_error}) {
      if (error) std::rethrow_exception(error);
    }
    for (const Line& line : batch_) {
      verdict_.positions += line.positions;
      verdict_.assumed += line.is_assumed;
    }
    lemmas_.free_the_forgotten();
  }

  void read_batch() {
    text_.clear();
    batch_.clear();
    for (size_t count = lemmas_.count();
         text_.size() + batch_.size() * sizeof(Line) < options_.batch_bytes_per_job * options_.jobs;) {
      size_t start = text_.size();
      append_line(text_);
      Words words(&text_[start], board_size_);
      bool is_lemma = words.accept("lemma");
      if (!is_lemma && !(verdict_.game.version >= 2 && words.accept("forget"))) {
        after_lemmas_ = text_.substr(start);
        return;
      }
      batch_.push_back({.start = start, .is_lemma = is_lemma, .lemmas_before = count});
      count += is_lemma;
    }
  }

  void append_line(string& text) {
    on_line(lines_.number() + 1, [&] { lines_.append_next(text); });
  }

  void pack_statement(Line& line, size_t job) {
    if (!line.is_lemma) return;
    Words words(&text_[line.start], board_size_);
    words.expect("lemma");
    if (words.number() != line.lemmas_before)
      refuse("expected lemma number " + to_string(line.lemmas_before));
    Bytes& packed = jobs_[job].packed;
    line.job = job;
    line.packed_start = packed.size();
    Statement<Set>::pack(words, verdict_.game, packed);
    line.packed_size = packed.size() - line.packed_start;
    line.step = words;
    line.is_assumed = options_.is_assuming && words.accept("?") && words.at_end();
  }

  void store_or_forget(Line& line, size_t) {
    if (line.is_lemma) return lemmas_.add({&jobs_[line.job].packed[line.packed_start], line.packed_size});
    Words words(&text_[line.start], board_size_);
    words.expect("forget");
    while (!words.at_end()) lemmas_.forget(words.lemma_number());
  }

  void check_step(Line& line, size_t job) {
    if (!line.is_lemma || line.is_assumed) return;
    line.positions = jobs_[job].replay.check_lemma(line.lemmas_before, line.step);
  }

  void check_claims() {
    for (string line = std::move(after_lemmas_);; line.clear(), append_line(line)) {
      Words words(line.data(), board_size_);
      bool is_end = !verdict_.claims.empty() && words.accept("end");
      on_line(lines_.number(), [&] { is_end ? conclude(words) : check_claim(words); });
      if (is_end) return;
    }
  }

  void conclude(Words words) {
    words.expect_end();
    verdict_.outcome = outcome_of(verdict_.game, verdict_.claims);
  }

  void check_claim(Words words) {
    if (!words.accept("claim"))
      words.expected(verdict_.claims.empty()
                         ? verdict_.game.version < 2 ? "'lemma' or 'claim'" : "'lemma' or 'forget' or 'claim'"
                         : "'claim' or 'end'");
    Claim claim;
    claim.by_first = words.accept("first");
    if (!claim.by_first && !words.accept("second")) words.expected("'first' or 'second'");
    claim.goal = words.goal();
    claim.budget = words.budget();
    jobs_[0].replay.check_claim(residual_at_start(verdict_.game, needs_, claim), words);
    verdict_.claims.push_back(claim);
  }

  Lines& lines_;
  const Options& options_;
  Verdict& verdict_;
  Point board_size_;
  Needs<Set> needs_;
  Progress progress_;
  Lemmas lemmas_;
  std::deque<Job> jobs_;
  string text_;  // of the batch
  vector<Line> batch_;
  string after_lemmas_;  // the first line that is neither `lemma` nor `forget`, once it has been read
};

// Returns only if the certificate is valid.
Verdict check(std::FILE* file, const Options& options) {
  Lines lines(file);
  Verdict verdict;
  verdict.game = read_header(lines);
  if (verdict.game.size <= BitSet<1>::kCapacity) {
    Body<BitSet<1>>(lines, options, verdict).check();
  } else if (verdict.game.size <= BitSet<2>::kCapacity) {
    Body<BitSet<2>>(lines, options, verdict).check();
  } else if (verdict.game.size <= BitSet<4>::kCapacity) {
    Body<BitSet<4>>(lines, options, verdict).check();
  } else if (verdict.game.size <= BitSet<16>::kCapacity) {
    Body<BitSet<16>>(lines, options, verdict).check();
  } else {
    Body<SortedSet>(lines, options, verdict).check();
  }
  return verdict;
}

// What was read and what was proved, for the reader to hold against the game that he has in mind.
string report_of(const Verdict& verdict) {
  const Game& game = verdict.game;
  string text = "game " + game.kind + "\npoints " + to_string(game.size) + "\nfirst";
  for (const SortedSet& set : game.first) text += " " + spelling_of(set);
  text += "\nsecond";
  for (const SortedSet& set : game.second) text += " " + spelling_of(set);
  text += "\nstart " + spelling_of(game.first_holds) + " " + spelling_of(game.second_holds);
  text += "\nturns " + game.turns + "\nlemmas " + to_string(verdict.lemmas);
  for (const Claim& claim : verdict.claims) {
    text += claim.by_first ? "\nproved the first player" : "\nproved the second player";
    text += claim.goal == Goal::kWin ? " can force a win" : " can keep the opponent from winning";
    if (claim.budget != kNoLimit) {
      text += " within " + to_string(claim.budget) + (claim.budget == 1 ? " move" : " moves");
    }
  }
  return text + "\noutcome " + verdict.outcome + "\npositions " + to_string(verdict.positions) + "\n";
}

}  // namespace

// ---- The command line, and its limit on memory ----

#ifndef CHECKER_WITHOUT_MAIN  // the fuzzer brings its own

namespace {

std::atomic<size_t> memory_in_use = 0;
size_t memory_limit = std::numeric_limits<size_t>::max();

// Each block starts with its size. As much again is counted for what malloc itself adds.
constexpr size_t kBlockHeader = alignof(std::max_align_t);

enum ExitCode { kValid = 0, kInvalid = 1, kNotChecked = 2, kNoVerdict = 3, kValidIfAssumed = 4 };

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
  constexpr size_t kMostJobs = 256;
  Options options;
  size_t memory = memory_limit;
  vector<const Letter*> paths;
  bool is_understood = true;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const string argument = in_ascii(arguments[i]);
    if (argument == "--jobs" || argument == "--memory") {
      size_t& value = argument == "--jobs" ? options.jobs : memory;
      is_understood &= ++i < arguments.size() && read_positive(in_ascii(arguments[i]), value);
    } else if (argument == "--progress") {
      options.shows_progress = true;
    } else if (argument == "--assuming") {
      options.is_assuming = true;
    } else {
      is_understood &= !argument.starts_with("--");
      paths.push_back(arguments[i]);
    }
  }
  if (!is_understood || paths.size() != 1) {
    return fail(kNotChecked, "usage",
                "tictacproof-check [--jobs N] [--memory BYTES] [--progress] FILE, or - for standard input");
  }
  options.jobs = std::min(options.jobs, kMostJobs);
  memory_limit = memory;
  std::FILE* file = in_ascii(paths[0]) == "-" ? stdin : open_bytes(paths[0]);
  if (!file) throw Unreadable{std::strerror(errno)};
  const Verdict verdict = check(file, options);
  string report = report_of(verdict);
  if (options.is_assuming) report = "assumed " + to_string(verdict.assumed) + " lemmas\n" + report;
  if (std::fputs(report.c_str(), stdout) < 0 || std::fflush(stdout) != 0) {
    return fail(kNotChecked, "cannot write the report", std::strerror(errno));
  }
  return options.is_assuming ? kValidIfAssumed : kValid;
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
                "this processor has no POPCNT instruction: compile checker.cpp on it");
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
  }
}

#endif
