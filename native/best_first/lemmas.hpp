// Lemmas that hold in many positions, and the index that finds them again.
//
// A lemma says that Maker, to move, wins wherever he owns its stones and Breaker has nothing in its zone.
// That is a relevance zone, as Wu and Lin (2010) used for Connect6.
#pragma once

#include <deque>
#include <unordered_map>

#include "position.hpp"

namespace best_first {

constexpr int kNone = -1;

template <int W>
struct Lemma {
  Bits<W> stones, zone;   // the zone includes the stones
  int move = kNone;       // there is none only at the root, if Breaker starts
  int completed = kNone;  // the set that the move completes
  // After the move, each of Breaker's replies lies outside the zone of one of these.
  std::vector<const Lemma*> cases = {};
  // If this is set, the lemma is the image of its only case.
  const Symmetry* symmetry = nullptr;

  bool holds_at(const Position<W>& at) const { return stones.within(at.maker) && !(zone & at.breaker); }
};

// Makes lemmas, and owns them. One that is made never changes or moves, so other threads may read it.
template <int W>
class Lemmas {
 public:
  // The set misses one point.
  const Lemma<W>* completing(const Position<W>& at, int set) {
    const int point = at.left_of(set).lowest();
    const Lemma<W>*& known = completions_[Word{Bits<W>::kPoints} * set + point];
    if (!known) known = keep({at.sets[set] - Bits<W>::of(point), at.sets[set], point, set});
    return known;
  }

  // Maker has just made `move`, and between them the cases answer every reply.
  const Lemma<W>* joining(const Position<W>& at, int move, std::vector<const Lemma<W>*> cases) {
    drop_needless(at, cases);
    Lemma<W> lemma{.stones = {}, .zone = {}, .move = move};
    for (const Lemma<W>* one : cases) {
      assert(one->holds_at(at));
      if (move != kNone && !one->stones.has(move)) return one;  // it wins without the move
      lemma.zone |= one->zone;
    }
    lemma.stones = lemma.zone & at.maker;
    if (move != kNone) lemma.stones.flip(move);
    lemma.cases = std::move(cases);
    return keep(std::move(lemma));
  }

  const Lemma<W>* image(const Lemma<W>* lemma, const Symmetry& by) {
    return keep({lemma->stones.image(by.point), lemma->zone.image(by.point), kNone, kNone, {lemma}, &by});
  }

  std::size_t bytes() const { return bytes_; }

 private:
  // The widest zones go first, so that the lemma's own zone is small.
  static void drop_needless(const Position<W>& at, std::vector<const Lemma<W>*>& cases) {
    if (cases.size() <= 2) return;
    std::ranges::stable_sort(cases, std::greater{}, [](const Lemma<W>* one) { return one->zone.count(); });
    for (std::size_t tested = 0; tested < cases.size() && cases.size() > 1;) {
      Bits<W> unanswered = at.free;
      for (std::size_t i = 0; i < cases.size(); ++i)
        if (i != tested) unanswered &= cases[i]->zone;
      if (unanswered) {
        ++tested;
      } else {
        cases.erase(cases.begin() + tested);
      }
    }
  }

  const Lemma<W>* keep(Lemma<W> lemma) {
    bytes_ += sizeof lemma + (lemma.cases.capacity() + 4) * sizeof(void*);
    return &made_.emplace_back(std::move(lemma));
  }

  std::deque<Lemma<W>> made_;
  std::unordered_map<Word, const Lemma<W>*> completions_;
  std::size_t bytes_ = 0;
};

// A trie on the lemmas' stones, in increasing order. A lookup follows only the points that Maker owns.
template <int W>
class Index {
 public:
  // Returns false, and adds nothing, if a lemma with the same stones has a zone inside this one's.
  bool add(const Lemma<W>* lemma) {
    std::vector<Entry>& entries = node_of(lemma->stones).entries;
    for (const Entry& entry : entries)
      if (entry.zone.within(lemma->zone)) return false;
    std::erase_if(entries, [&](const Entry& entry) { return lemma->zone.within(entry.zone); });
    entries.push_back({lemma->zone, lemma});
    bytes_ += 2 * sizeof(Entry);
    return true;
  }

  // Offers the lemmas that hold at the position to `accept`, and returns the first that it takes.
  template <class Accept>
  const Lemma<W>* find(Position<W>& at, Accept accept) const {
    return find_below(nodes_.front(), at, accept);
  }
  const Lemma<W>* find(Position<W>& at) const {
    return find(at, [](const Lemma<W>*) { return true; });
  }

  std::size_t bytes() const { return bytes_; }

 private:
  struct Entry {
    Bits<W> zone;  // a copy, since most entries are turned down by it
    const Lemma<W>* lemma;
  };
  struct Node {
    Bits<W> next;
    std::vector<Node*> children;  // one for each point of `next`, in order
    std::vector<Entry> entries;
  };

  Node& node_of(const Bits<W>& stones) {
    Node* node = &nodes_.front();
    stones.each([&](int point) {
      const int place = node->next.count_below(point);
      if (!node->next.has(point)) {
        node->next.insert(point);
        node->children.insert(node->children.begin() + place, &nodes_.emplace_back());
        bytes_ += sizeof(Node) + 6 * sizeof(void*);
      }
      node = node->children[place];
    });
    return *node;
  }

  template <class Accept>
  static const Lemma<W>* find_below(const Node& node, Position<W>& at, Accept& accept) {
    at.work += 4 + node.entries.size();
    for (auto entry = node.entries.rbegin(); entry != node.entries.rend(); ++entry)
      if (!(entry->zone & at.breaker) && accept(entry->lemma)) return entry->lemma;
    return (node.next & at.maker).first_result([&](int point) {
      return find_below(*node.children[node.next.count_below(point)], at, accept);
    });
  }

  std::deque<Node> nodes_{1};
  std::size_t bytes_ = 0;
};

}  // namespace best_first
