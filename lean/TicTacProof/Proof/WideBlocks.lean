import TicTacProof.Proof.Endings

/-! # The test for endings on lists of points -/

namespace TicTacProof
open Mask

variable {family : List Nat} {budget : Budget} {turns : Turns} {bound : Nat}

theorem pairwise_meetIn {shared : Nat} (h : ∀ x, 2 ≤ family.countP (·.testBit x) → shared.testBit x) :
    family.Pairwise (MeetIn shared) := by
  induction family with
  | nil => exact .nil
  | cons s rest ih =>
    refine .cons (fun t mem x one other => h x ?_) (ih fun x two => h x (by rw [List.countP_cons]; omega))
    have : 0 < rest.countP (·.testBit x) := List.countP_pos_iff.2 ⟨t, mem, other⟩
    rw [List.countP_cons, if_pos one]
    omega

theorem Held.of_unpairable (alternates : Alternates turns.word) (low : ∀ s ∈ family, ∀ x, s.testBit x → x < bound)
    (h : Held budget turns.word (family.filter fun s =>
      unpairable (sumsByPoint (fun _ => 1) bound (family.map descending)) (descending s))) :
    Held budget turns.word family := by
  let shared := ofList ((members (union family)).filter fun x => 2 ≤ family.countP (·.testBit x))
  have isShared (x : Nat) : shared.testBit x ↔ 2 ≤ family.countP (·.testBit x) := by
    simp only [shared, testBit_ofList, decide_eq_true_eq, List.mem_filter, mem_members, testBit_union]
    exact ⟨And.right, fun two => ⟨List.countP_pos_iff.1 (by omega), two⟩⟩
  refine .of_filter (others := []) alternates (pairwise_meetIn fun x => (isShared x).2) (by simp)
    (h.subset fun s mem => ?_)
  have ⟨mem, stays⟩ := List.mem_filter.1 mem
  refine List.mem_filter.2 ⟨mem, ?_⟩
  have few : size (without s shared) < 2 := by simpa [pairable, ← Bool.not_eq_true] using stays
  rw [unpairable, Nat.blt_eq, List.countP_eq_length_filter]
  refine Nat.lt_of_le_of_lt (length_le_size (nodup_descending.filter _) fun x own => ?_) few
  have ⟨has, once⟩ := List.mem_filter.1 own
  have has := mem_descending.1 has
  simp only [sumsByPoint_spec (low s mem x has), Option.getD_some, List.map_const', List.sum_replicate_nat,
    Nat.mul_one, ← List.countP_eq_length_filter, Nat.beq_eq] at once
  have := isShared x
  grind

theorem Held.of_lightLists (alternates : Alternates turns.word) (turn : turns.now = false)
    (low : ∀ s ∈ family, ∀ x, s.testBit x → x < bound) (h : lightLists bound (family.map descending)) :
    Held budget turns.word family := by
  simp only [lightLists, Bool.and_eq_true, Nat.blt_eq, Array.all_eq_true_iff_forall_mem] at h
  generalize List.foldl (fun most s => max most (List.length s)) 0 (family.map descending) = scale at h
  have total (start : Nat) : (family.map descending).foldl (fun sum s => sum + single (scale - s.length)) start =
      start + score scale family := by
    clear h low
    induction family generalizing start <;> simp_all [score, weight, length_descending, Nat.add_assoc]
  rw [total, Nat.zero_add] at h
  refine Residual.held_of_good (Residual.good_of_light (scale := scale) rfl alternates turn
    (Nat.lt_of_sub_pos h.1) fun x has => ?_)
  have ⟨s, mem, has⟩ := testBit_union.1 has
  exact h.2 _ (Array.mem_of_getElem? (sumsByPoint_weight (low s mem x has)))

theorem listsEnd_sound {rounds : Nat} (alternates : Alternates turns.word) (turn : turns.now = false)
    (low : ∀ s ∈ family, ∀ x, s.testBit x → x < bound) (h : listsEnd bound (family.map descending) rounds) :
    Held budget turns.word family := by
  induction rounds generalizing family with
  | zero => contradiction
  | succ rounds ih =>
    simp only [listsEnd, cond_eq_ite] at h
    split at h
    · exact .of_lightLists alternates turn low h
    · rw [List.filter_map] at h
      exact .of_unpairable alternates low (ih (fun s mem => low s (List.mem_filter.1 mem).1) h)

theorem listsAfter_eq {p q : Nat} :
    listsAfter p q (family.map descending) = (avoiding (single q) (strip (single p) family)).map descending := by
  induction family with
  | nil => rfl
  | cons s rest ih =>
    have taken : (bif holds p (descending s) then (descending s).filter (!Nat.beq p ·) else descending s) =
        descending (without s (single p)) := by
      rw [holds_descending]
      cases has : s.testBit p
      · rw [without_single has]; rfl
      · exact descending_without.symm
    simp only [List.map, listsAfter, taken, strip, avoiding, disjoint_single, ih]
    rw [holds_descending]
    cases (without s (single p)).testBit q <;> rfl

theorem listsEnd_after {p q rounds : Nat} (alternates : Alternates turns.word) (turn : turns.now = false)
    (h : listsEnd ((union family).log2 + 1) (listsAfter p q (family.map descending)) rounds) :
    Held budget turns.word (avoiding (single q) (strip (single p) family)) := by
  refine listsEnd_sound alternates turn (fun s mem x has => lt_log2_succ ?_) (listsAfter_eq ▸ h)
  simp [testBit_union, avoiding_eq, strip_eq] at mem ⊢
  grind

end TicTacProof
