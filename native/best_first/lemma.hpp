// A lemma that holds in many positions.
//
// It says that the attacker, to move, wins wherever he owns its stones and the defender has nothing in its
// zone. That is a relevance zone, as Wu and Lin (2010) used for Connect6. In a race, each of her own sets
// must also be far enough from complete. It is then a local win of the rule Z in docs/certificates.md.
#pragma once

#include <memory>

#include "position.hpp"

namespace best_first {

template <int W>
struct Caps {
  // Each live set of the defender's must miss this many points, not counting the gifts.
  std::vector<std::uint8_t> needs;
  Bits<W> gifts;
  std::vector<Bits<W>> replies;  // those that each case answers. The first has all others, and no entry

  // The points of the sets that have nothing to spare, apart from the gifts. None, if a set is short already.
  std::optional<Bits<W>> tight_points(Position<W>& at) const {
    Progress<W>& theirs = at.theirs;
    at.work += needs.size() / 16;
    const Bits<W> handed = gifts & at.free;
    handed.each([&](int point) { theirs.add(point, -1); });
    Bits<W> tight;
    bool is_short = false;
    for (std::size_t start = 0; start < needs.size() && !is_short; start += kStride) {
      const std::int16_t* missing = &theirs.missing[start];
      const std::uint8_t* need = &needs[start];
      std::int16_t least_spare = kBlocked;
      for (int i = 0; i < kStride; ++i)
        least_spare = std::min(least_spare, static_cast<std::int16_t>(missing[i] - need[i]));
      is_short = least_spare < 0;
      if (least_spare != 0) continue;
      for (int i = 0; i < kStride; ++i)
        if (missing[i] == need[i]) tight |= theirs.sets[start + i];
    }
    handed.each([&](int point) { theirs.add(point, 1); });
    return is_short ? std::nullopt : std::optional(tight - gifts);
  }

  bool ask_no_more_than(const Caps& other) const {
    if (!gifts.within(other.gifts)) return false;
    for (std::size_t start = 0; start < needs.size(); start += kStride) {
      std::uint8_t is_more = 0;
      for (int i = 0; i < kStride; ++i) is_more |= needs[start + i] > other.needs[start + i];
      if (is_more) return false;
    }
    return true;
  }
};

template <int W>
struct Lemma {
  Bits<W> stones, zone;   // the zone includes the stones
  int move = kNone;       // there is none only at the root, if the defender starts
  int completed = kNone;  // the set that the move completes
  // After the move, none of the defender's replies spoils all of these.
  std::vector<const Lemma*> cases = {};
  // If this is set, the lemma is the image of its only case.
  const Symmetry* symmetry = nullptr;
  std::unique_ptr<Caps<W>> caps = nullptr;  // only in a race

  // The points, free or not, on which one more stone of the defender's would spoil it. None, if it does not
  // hold now.
  std::optional<Bits<W>> spoilers_at(Position<W>& at) const {
    if (!stones.within(at.attacker) || (zone & at.defender)) return std::nullopt;
    if (!caps) return zone;
    const std::optional<Bits<W>> tight = caps->tight_points(at);
    return tight ? std::optional(zone | *tight) : std::nullopt;
  }

  // Whether it holds wherever the other does, which has the same stones.
  bool is_as_general_as(const Lemma& other) const {
    return zone.within(other.zone) && (!caps || caps->ask_no_more_than(*other.caps));
  }
};

// A lemma that holds at some position, with its spoilers there.
template <int W>
struct Case {
  const Lemma<W>* lemma;
  Bits<W> spoilers;
};

}  // namespace best_first
