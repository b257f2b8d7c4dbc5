// Writes the proof of a race as one lemma of docs/certificates.md, whose step is Z. Each of our lemmas that
// the root's reaches becomes a local win, unless it is the image of another.
#pragma once

#include <unordered_map>

#include "text.hpp"

namespace best_first {

template <int W>
class RaceWriter {
 public:
  explicit RaceWriter(const Board& board) : board_(board) {}

  Proof finish(const Lemma<W>* root, const Sink& sink, int number) {
    const Proof proof{number, write(root).moves};
    std::string head = head_of(proof, root->move != kNone);
    for (const Family* family : {&board_.mine, &board_.theirs}) {
      for (const std::vector<int>& set : family->members) put_list(head, ' ', set);
      head += " |";
    }
    head += " Z";
    for (const Symmetry& symmetry : board_.symmetries) {
      std::vector<int> images = symmetry.point;
      std::erase_if(images, [&](int point) { return !board_.is_in_a_set(point); });
      put_list(head, ' ', images);
    }
    text_.insert(0, head).append(" .\n");
    sink(text_, number + 1);
    return proof;
  }

 private:
  static const Lemma<W>* original(const Lemma<W>* lemma) { return lemma->symmetry ? lemma->cases[0] : lemma; }

  Proof write(const Lemma<W>* lemma) {
    if (const auto known = written_.find(lemma); known != written_.end()) return known->second;
    int moves = 0;
    for (const Lemma<W>* one : lemma->cases) moves = std::max(moves, write(original(one)).moves);
    text_ += " L";
    put_set(lemma->stones);
    put_set(lemma->caps->gifts);
    put_set(lemma->move == kNone ? Bits<W>() : Bits<W>::of(lemma->move));
    for (std::size_t i = 0; i < lemma->cases.size(); ++i) {
      const Lemma<W>* one = lemma->cases[i];
      if (i > 0) put_set(lemma->caps->replies[i - 1]);
      text_ += " @" + std::to_string(written_.at(original(one)).number);
      if (one->symmetry) text_ += '*' + std::to_string(one->symmetry - board_.symmetries.data());
    }
    const Proof written{static_cast<int>(written_.size()), moves + (lemma->move != kNone)};
    return written_[lemma] = written;
  }

  void put_set(const Bits<W>& points) {
    if (!points) text_ += " -";
    put_list(text_, ' ', list_of(points));
  }

  const Board& board_;
  std::string text_;
  std::unordered_map<const Lemma<W>*, Proof> written_;
};

}  // namespace best_first
