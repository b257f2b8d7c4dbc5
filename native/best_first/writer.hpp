// Writes Maker's proof in the format of docs/certificates.md. The search leaves many lemmas that the win does
// not need, so this starts at the root's and writes only those that it reaches. The image of a lemma under an
// automorphism gets no line: it is cited as the original, with a renaming.
#pragma once

#include <unordered_map>

#include "text.hpp"

namespace best_first {

template <int W>
class Writer {
 public:
  Writer(const Board& board, const Sink& sink, int first_number)
      : board_(board), sink_(sink), next_(first_number) {}

  Proof finish(const Lemma<W>* root) {
    const Written& written = write(root);
    sink_(text_, next_);
    return {written.number, written.moves};
  }

 private:
  static constexpr std::size_t kFlushBytes = 1 << 20;

  struct Written {
    std::vector<int> sets;         // those of the board that its proof uses
    int number = kNone;            // of its line, or of its original's
    std::vector<int> points = {};  // what that line's points are here, in the line's order
    int moves = 0;
    bool is_renamed = false;
  };

  const Written& write(const Lemma<W>* lemma) {
    if (const auto known = written_.find(lemma); known != written_.end()) return known->second;
    Written written = lemma->symmetry ? image(write(lemma->cases[0]), *lemma->symmetry) : write_line(*lemma);
    return written_[lemma] = std::move(written);
  }

  static Written image(Written written, const Symmetry& by) {
    for (int& set : written.sets) set = by.mine[set];
    for (int& point : written.points) point = by.point[point];
    written.is_renamed = true;
    return written;
  }

  Written write_line(const Lemma<W>& lemma) {
    Written written;
    std::vector<const Written*> cited;
    if (lemma.completed != kNone) written.sets.push_back(lemma.completed);
    for (const Lemma<W>* one : lemma.cases) {
      if (one->completed != kNone) {
        written.sets.push_back(one->completed);  // the checker knows that a threat settles all other replies
        written.moves = std::max(written.moves, 1);
      } else {
        cited.push_back(&write(one));
        written.sets.insert(written.sets.end(), cited.back()->sets.begin(), cited.back()->sets.end());
        written.moves = std::max(written.moves, cited.back()->moves);
      }
    }
    std::ranges::sort(written.sets);
    written.sets.erase(std::unique(written.sets.begin(), written.sets.end()), written.sets.end());
    written.number = next_++;
    written.moves += lemma.move != kNone;
    written.points = list_of(lemma.zone - lemma.stones);

    text_ += head_of({written.number, written.moves}, lemma.move != kNone);
    for (int set : written.sets) {
      std::vector<int> left = board_.mine.members[set];
      std::erase_if(left, [&](int point) { return lemma.stones.has(point); });
      put_list(text_, ' ', left);
    }
    text_ += " | |";
    put_steps(lemma, cited);
    text_ += '\n';
    if (text_.size() > kFlushBytes) {
      sink_(text_, next_);
      text_.clear();
    }
    return written;
  }

  void put_steps(const Lemma<W>& lemma, const std::vector<const Written*>& cited) {
    const bool is_fork = cited.empty() && lemma.completed == kNone;
    if (lemma.move != kNone) {
      text_ += (is_fork ? " K " : " M ") + std::to_string(lemma.move);
      if (cited.empty()) {
        text_ += is_fork ? "" : " D";
        return;
      }
    }
    text_ += " R";
    for (const Written* one : cited) {
      text_ += " #" + std::to_string(one->number);
      if (one->is_renamed) put_list(text_, ':', one->points);
    }
    text_ += " .";
  }

  const Board& board_;
  const Sink& sink_;
  int next_;
  std::string text_;
  std::unordered_map<const Lemma<W>*, Written> written_;
};

}  // namespace best_first
