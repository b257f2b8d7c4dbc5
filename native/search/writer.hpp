// Writes the lemma lines of docs/certificates.md. Pieces that the root does not reach are left out.
#pragma once

#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "proof.hpp"
#include "team.hpp"

namespace kernel {

template <int W>
class Writer {
 public:
  Writer(Team& team, bool won, int file, int first_number)
      : team_(team), won_(won), file_(file), next_(first_number) {}

  // Returns the root's lemma number, which is the last.
  int write(Piece<W>* root) {
    count_uses(root, kCite);
    write_lemmas(root);
    flush();
    return root->number;
  }

 private:
  static constexpr std::uint32_t kStatementSteps = 6;  // what reading a lemma's statement costs the checker
  static constexpr std::uint32_t kLongSteps = 500;     // short lines keep the checker's memory low

  template <class Literal, class Reference>
  static void scan(const Piece<W>* piece, Literal literal, Reference reference) {
    const std::string_view text = piece->text();
    for (std::size_t start = 0, at = 0;; start = at += 1 + sizeof(void*)) {
      while (at < text.size() && text[at] > kCite) ++at;
      literal(text.substr(start, at - start));
      if (at == text.size()) return;
      Piece<W>* other;
      std::memcpy(&other, &text[at + 1], sizeof other);
      reference(other, text[at]);
    }
  }

  static bool is_lemma(const Piece<W>* piece) {
    if (piece->cited) return true;
    return piece->statement &&
           (piece->steps > kLongSteps || (piece->uses - Word{1}) * piece->steps > kStatementSteps);
  }

  void count_uses(Piece<W>* piece, char how) {
    piece->cited |= how == kCite;
    if (piece->uses++) return;
    piece->number = kUnseen;
    scan(piece, kUnrecorded, [&](Piece<W>* other, char inner) { count_uses(other, inner); });
  }

  void write_lemmas(Piece<W>* piece) {
    if (piece->number != kUnseen) return;
    piece->number = kCopied;
    scan(piece, kUnrecorded, [&](Piece<W>* other, char) { write_lemmas(other); });
    if (!is_lemma(piece)) return;
    piece->number = next_++;
    write_statement(piece);
    write_steps(piece);
    out_ << '\n';
    if (out_.size > 1 << 20) flush();
  }

  void write_statement(const Piece<W>* piece) {
    const State<W>& s = piece->statement.load()->state;
    out_ << "lemma " << piece->number << (won_ ? " win " : " hold ");
    if (won_ || s.limit != kNoLimit)
      out_ << (won_ ? piece->depth : s.limit);
    else
      out_ << '-';
    out_ << ' ' << (won_ ? team_.turns[s.turn].for_attacker : team_.turns[s.turn].for_defender);
    for (const Sets<W>& sets : {won_ ? s.attack : s.defence, won_ ? s.defence : s.attack}) {
      for (const Bits<W>& set : sets) out_ << ' ' << set;
      out_ << " |";
    }
  }

  void write_steps(const Piece<W>* piece) {
    scan(
        piece, [&](std::string_view text) { out_ << text; },
        [&](const Piece<W>* other, char) {
          if (other->number >= 0)
            out_ << " #" << other->number;
          else
            write_steps(other);
        });
  }

  void flush() {
    if (team_.stop) throw Stopped();
    for (std::string_view rest = out_.from(0); !rest.empty();) {
      const ssize_t written = ::write(file_, rest.data(), rest.size());
      if (written < 0 && errno != EINTR) throw std::system_error(errno, std::generic_category());
      rest.remove_prefix(std::max<ssize_t>(written, 0));
    }
    out_.size = 0;
  }

  static constexpr int kUnseen = -1, kCopied = -2;
  Team& team_;
  const bool won_;
  const int file_;
  int next_;
  Text out_;
};

}  // namespace kernel
