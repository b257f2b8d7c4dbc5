// Finds the lemmas that hold at a position.
#pragma once

#include <deque>

#include "lemma.hpp"

namespace best_first {

// A trie on the lemmas' stones, in increasing order. A lookup follows only the points that the attacker owns.
template <int W>
class Index {
 public:
  // With more lemmas than this on the same stones, the oldest leaves.
  explicit Index(std::size_t most_entries = SIZE_MAX) : most_entries_(most_entries) {}

  // Returns false, and adds nothing, if a lemma with the same stones is as general.
  bool add(const Lemma<W>* lemma) {
    std::vector<Entry>& entries = node_of(*lemma).entries;
    for (const Entry& entry : entries)
      if (entry.zone.within(lemma->zone) && entry.lemma->is_as_general_as(*lemma)) return false;
    std::erase_if(entries, [&](const Entry& entry) {
      return lemma->zone.within(entry.zone) && lemma->is_as_general_as(*entry.lemma);
    });
    if (entries.size() == most_entries_) entries.erase(entries.begin());
    entries.push_back({lemma->zone, lemma, lemma->caps ? lemma->caps->needs.data() : nullptr});
    ++added_;
    bytes_ += 2 * sizeof(Entry);
    return true;
  }

  // Offers `accept` the lemmas that may hold at the position, and returns the first that it takes. Of the
  // defender's own sets, it tests only the `closest`.
  template <class Accept>
  const Lemma<W>* find(Position<W>& at, const std::vector<int>& closest, Accept accept) const {
    return find_below(nodes_.front(), at, closest, accept);
  }

  std::size_t added() const { return added_; }
  std::size_t bytes() const { return bytes_; }

 private:
  struct Entry {
    Bits<W> zone;  // a copy, since most entries are turned down by it
    const Lemma<W>* lemma;
    const std::uint8_t* needs;  // a short cut, since most of the rest are turned down by these
  };
  struct Node;
  struct Child {
    Bits<W> in_all_zones;  // of the lemmas below, so that most children need not be fetched from memory
    Node* node;
  };
  struct Node {
    Bits<W> next;
    std::vector<Child> children;  // one for each point of `next`, in order
    std::vector<Entry> entries;
  };

  Node& node_of(const Lemma<W>& lemma) {
    Node* node = &nodes_.front();
    lemma.stones.each([&](int point) {
      const int place = node->next.count_below(point);
      if (!node->next.has(point)) {
        node->next.insert(point);
        node->children.insert(node->children.begin() + place, {lemma.zone, &nodes_.emplace_back()});
        bytes_ += sizeof(Node) + 2 * sizeof(Child) + 4 * sizeof(void*);
      }
      node->children[place].in_all_zones &= lemma.zone;
      node = node->children[place].node;
    });
    return *node;
  }

  template <class Accept>
  static const Lemma<W>* find_below(const Node& node, Position<W>& at, const std::vector<int>& closest,
                                    Accept& accept) {
    const auto allows_closest = [&](const Entry& entry) {
      return std::ranges::all_of(closest,
                                 [&](int set) { return at.theirs.missing[set] >= entry.needs[set]; });
    };
    at.work += 4 + node.entries.size();
    for (auto entry = node.entries.rbegin(); entry != node.entries.rend(); ++entry)
      if (!(entry->zone & at.defender) && allows_closest(*entry) && accept(entry->lemma)) return entry->lemma;
    return (node.next & at.attacker).first_result([&](int point) {
      const Child& child = node.children[node.next.count_below(point)];
      return child.in_all_zones & at.defender ? nullptr : find_below(*child.node, at, closest, accept);
    });
  }

  std::deque<Node> nodes_{1};
  std::size_t most_entries_, added_ = 0, bytes_ = 0;
};

}  // namespace best_first
