import TicTacProof.Checker.Matching
import TicTacProof.Proof.Hall

/-! # A family has at least the points that its sets own -/

namespace TicTacProof.Guards
open Mask

variable {g : Gaps} {family : Nat → Prop} {owners after : Owners} {first i wanted hidden : Nat}

abbrev Gaps.has (g : Gaps) : Incidence := fun i p => p ∈ g.gap i

/-- A point counts only if it is in the gap of its owner. -/
abbrev Gaps.Owns (g : Gaps) (owners : Owners) (family : Nat → Prop) (p : Nat) : Prop :=
  ∃ i, family i ∧ p ∈ g.gap i ∧ entry owners p 0 = i + 1

noncomputable def Gaps.owned (g : Gaps) (owners : Owners) (family : Nat → Prop) : Nat :=
  card g.through.size (g.Owns owners family)

/-- The sets at each point include all whose gap holds it. -/
def Gaps.Indexed (g : Gaps) : Prop := ∀ i p, p ∈ g.gap i → i ∈ g.setsAt p

theorem Gaps.Indexed.low {p : Nat} (indexed : g.Indexed) (mem : p ∈ g.gap i) : p < g.through.size := by
  have := indexed i p mem
  simp only [Gaps.setsAt, entry] at this
  grind

theorem Gaps.low_of_mem {p : Nat} (mem : p ∈ g.gap i) : i < g.bySet.size := by
  simp only [gap, entry] at mem
  grind

open Classical in
theorem Gaps.owned_set {p : Nat} (indexed : g.Indexed) (mem : p ∈ g.gap i) (low : p < owners.size) :
    g.owned owners family + (if family i then 1 else 0) ≤
      g.owned (owners.setIfInBounds p (i + 1)) family + if g.Owns owners family p then 1 else 0 := by
  have changed (q : Nat) : entry (owners.setIfInBounds p (i + 1)) q 0 = if q = p then i + 1 else entry owners q 0 := by
    simp only [entry_eq]
    grind
  let others (q : Nat) := g.Owns owners family q ∧ q ≠ p
  have kept (q : Nat) (h : others q) : g.Owns (owners.setIfInBounds p (i + 1)) family q := by
    simpa only [Owns, changed, if_neg h.2] using h.1
  have before : g.owned owners family ≤ card g.through.size others + if g.Owns owners family p then 1 else 0 := by
    split
    · exact card_le_succ p fun q _ owns => Classical.or_iff_not_imp_right.2 (⟨owns, ·⟩)
    next lacks => exact card_mono fun q _ owns => ⟨owns, fun same => lacks (same ▸ owns)⟩
  have after : card g.through.size others + (if family i then 1 else 0) ≤
      g.owned (owners.setIfInBounds p (i + 1)) family := by
    split
    next inside =>
      exact card_lt (indexed.low mem) (·.2 rfl) fun q _ h =>
        h.elim (kept q) fun same => ⟨i, inside, same ▸ mem, by simp [changed, same]⟩
    · exact card_mono fun q _ => kept q
  omega

open Classical in
theorem Gaps.owned_shift {path : List Nat} (indexed : g.Indexed) (kept : ∀ j, family j → first ≤ j)
    (h : g.shift first owners i path = some after) :
    g.owned owners family + (if family i then 1 else 0) ≤ g.owned after family := by
  induction path generalizing owners i with
  | nil => contradiction
  | cons p path ih =>
    simp only [shift, cond_eq_ite, Bool.and_eq_true, holds_iff, Nat.blt_eq, Option.ite_none_right_eq_some,
      Owners.isFree, Nat.ble_eq] at h
    obtain ⟨⟨mem, low⟩, h⟩ := h
    refine Nat.le_trans (owned_set indexed mem low) ?_
    split at h
    · rw [if_neg fun ⟨j, inside, _⟩ => by have := kept j inside; omega, Option.some.inj h]
      exact Nat.le_refl _
    · refine Nat.le_trans (Nat.add_le_add_left ?_ _) (ih h)
      split
      next owns =>
        have ⟨j, inside, _, owner⟩ := owns
        simp [Owners.owner, owner, inside]
      · omega

theorem Gaps.owned_give {left : Nat} (indexed : g.Indexed) (kept : ∀ j, family j → first ≤ j)
    (h : g.give first i owners wanted = some (after, left)) :
    g.owned owners family ≤ g.owned after family ∧
      (family i → g.owned owners family + wanted ≤ g.owned after family + left) := by
  fun_induction give g first i owners wanted
  case case3 shifted ih =>
    have := owned_shift indexed kept shifted
    have := ih h
    grind
  all_goals grind

theorem Gaps.owned_giveTwoEach {count : Nat} (indexed : g.Indexed) (live : ∀ j, family j → g.gap j ≠ [])
    (h : g.giveTwoEach owners count = some after) :
    g.owned owners family + 2 * card count family ≤ g.owned after family := by
  induction count generalizing owners with
  | zero => exact Option.some.inj h ▸ Nat.le_refl _
  | succ i ih =>
    simp only [giveTwoEach, cond_eq_ite, List.isEmpty_iff] at h
    rw [card]
    split at h
    next empty => simpa [mt (live i) (· empty)] using ih h
    split at h
    next given =>
      have := owned_give (family := family) indexed (by simp) given
      have := ih h
      grind
    · contradiction

theorem Gaps.spares_sound {others : Owners → Nat → Bool} {total : Nat} (indexed : g.Indexed)
    (kept : ∀ j, family j → first ≤ j) (inside : family i) (h : g.spares first i owners wanted others)
    (enough : total ≤ g.owned owners family + wanted)
    (next : ∀ owners wanted, others owners wanted → total ≤ g.owned owners family + wanted →
      total ≤ card g.through.size (spanned g.has family)) : total ≤ card g.through.size (spanned g.has family) := by
  unfold spares at h
  split at h
  case h_2 => contradiction
  next after left given =>
  have enough := Nat.le_trans enough ((owned_give indexed kept given).2 inside)
  rcases Bool.or_eq_true_iff.1 h with done | h
  · rw [Nat.eq_of_beq_eq_true done] at enough
    exact Nat.le_trans enough (card_mono fun _ _ ⟨j, inside, mem, _⟩ => ⟨j, inside, mem⟩)
  · exact next _ _ h enough

theorem Gaps.allNeighbours_sound {second p : Nat} {points : List Nat} {test : Nat → Bool} (indexed : g.Indexed)
    (h : g.allNeighbours first second points test) (listed : p ∈ points) (mem : p ∈ g.gap i) (later : first < i)
    (other : i ≠ second) : test i := by
  simpa [Nat.not_le_of_lt later, other, List.ne_nil_of_mem mem]
    using List.all_eq_true.1 (List.all_eq_true.1 h p listed) i (indexed i p mem)

/-- No one or two of its sets are apart from the others. A connected family of three or more is so. -/
def Gaps.Linked (g : Gaps) (family : Nat → Prop) : Prop :=
  ∀ a b, family a → family b → ∃ j p, family j ∧ j ≠ a ∧ j ≠ b ∧ p ∈ g.gap j ∧ p ∈ g.gap a ++ g.gap b

theorem Gaps.haveRoom_sound (indexed : g.Indexed) (h : g.haveRoom hidden) (live : ∀ j, family j → g.gap j ≠ [])
    (linked : g.Linked family) (inside : family i) :
    2 * card g.bySet.size family + hidden ≤ card g.through.size (spanned g.has family) := by
  have ⟨first, inside, kept⟩ : ∃ first, family first ∧ ∀ j, family j → first ≤ j := by
    induction i using Nat.strongRecOn with
    | _ i ih => exact Classical.byContradiction fun _ => by grind
  unfold haveRoom at h
  split at h
  case h_2 => contradiction
  next owners given =>
  have base := owned_giveTwoEach indexed live given
  have ⟨_, mem⟩ := List.exists_mem_of_ne_nil _ (live first inside)
  have h : g.sparesFrom owners hidden first := by
    simpa [live first inside] using List.all_eq_true.1 h first (List.mem_range.2 (low_of_mem mem))
  refine spares_sound indexed kept inside h (by omega) fun _ _ h enough => ?_
  have ⟨second, p, inside₂, ne, _, mem, shared⟩ := linked first first inside inside
  have h := allNeighbours_sound indexed h (by simpa using shared) mem (Nat.lt_of_le_of_ne (kept _ inside₂) ne.symm) ne
  refine spares_sound indexed kept inside₂ h enough fun _ _ h enough => ?_
  have ⟨third, p, inside₃, ne, ne₂, mem, shared⟩ := linked first second inside inside₂
  have h := allNeighbours_sound indexed h shared mem (Nat.lt_of_le_of_ne (kept _ inside₃) ne.symm) ne₂
  exact spares_sound indexed kept inside₃ h enough nofun

end TicTacProof.Guards
