import TicTacProof.Fast.Sparse
import TicTacProof.Proof.Table

/-! # Renaming, with few operations on large masks -/

namespace TicTacProof.Mask

variable {s p : Nat}

def distinctFlags (seen : Array Bool) : @& List Nat → Bool
  | [] => true
  | p :: rest => !flagged seen p && distinctFlags (seen.setIfInBounds p true) rest

theorem distinctFlags_eq {seen : Array Bool} {points : List Nat} (low : ∀ p ∈ points, p < seen.size)
    (same : ∀ p, flagged seen p = s.testBit p) : distinctFlags seen points = distinct s points := by
  induction points generalizing seen s with
  | nil => rfl
  | cons q rest ih =>
    rw [distinctFlags, distinct, same, ih (s := single q ||| s) (by grind) fun p => ?_]
    have := same p
    have := low q (.head _)
    simp only [flagged, entry_eq, Nat.testBit_or, testBit_single] at *
    grind

def above (bound : Nat) : @& List Nat → Nat
  | [] => bound
  | p :: rest => above (max bound (p + 1)) rest

theorem lt_above {bound : Nat} {points : List Nat} : bound ≤ above bound points ∧ ∀ p ∈ points, p < above bound points := by
  induction points generalizing bound with
  | nil => simp [above]
  | cons q rest ih =>
    have := @ih (max bound (q + 1))
    grind [above]

def distinctFast (seen : Nat) (points : @& List Nat) : Bool :=
  let bound := above 0 points
  if seen = 0 ∧ 63 < bound then distinctFlags (.replicate bound false) points else distinct seen points

@[csimp] theorem distinct_eq_distinctFast : @distinct = @distinctFast := by
  funext seen points
  simp only [distinctFast]
  split
  next wide =>
    refine (distinctFlags_eq (by simpa using lt_above.2) fun p => ?_).symm
    simp only [flagged, entry_eq, wide.1, Nat.zero_testBit]
    grind
  next => rfl

def imageTable (bound : Nat) : List (Nat × Nat) → Array Nat
  | [] => .replicate bound 0
  | (old, new) :: rest => (imageTable (max bound (old + 1)) rest).modify old (join · (single new))

theorem imageTable_spec {bound new : Nat} {pairs : List (Nat × Nat)} : bound ≤ (imageTable bound pairs).size ∧
    (((imageTable bound pairs)[p]?.getD 0).testBit new ↔ (p, new) ∈ pairs) := by
  induction pairs generalizing bound with
  | nil => simp only [imageTable]; grind
  | cons pair rest ih =>
    have := @ih (max bound (pair.1 + 1))
    simp only [imageTable, join_eq]
    grind

def imageBy (table : @& Array Nat) (result s : Nat) : Nat :=
  if _h : s = 0 then result else
    let result := join result (table[s.log2]?.getD 0)
    if s = single s.log2 then result else imageBy table result (s ^^^ single s.log2)
termination_by s
decreasing_by exact without_log2_lt _h

theorem testBit_imageBy {table : Array Nat} {result : Nat} : (imageBy table result s).testBit p ↔
    result.testBit p ∨ ∃ old ∈ descending s, (table[old]?.getD 0).testBit p := by
  fun_induction imageBy table result s with
  | case1 => simp
  | case2 result s h next last =>
    have : s ^^^ single s.log2 = 0 := by rw [← last, Nat.xor_self]
    rw [descending.eq_1 s, dif_neg h, this]
    simp [next, join_eq, -mem_descending, descending]
  | case3 result s h next _ ih =>
    rw [ih, descending.eq_1 s, dif_neg h]
    simp only [next, join_eq, Nat.testBit_or, Bool.or_eq_true, List.mem_cons, exists_eq_or_imp, or_assoc]

def imagesFast (pairs : List (Nat × Nat)) (family : List Nat) : List Nat :=
  if family.isEmpty then [] else
    let table := imageTable 0 pairs
    family.map (imageBy table 0)

@[csimp] theorem images_eq_imagesFast : @images = @imagesFast := by
  funext pairs family
  unfold images imagesFast
  split
  · simp_all
  refine List.map_congr_left fun s _ => Nat.eq_of_testBit_eq fun p => Bool.eq_iff_iff.2 ?_
  simp [testBit_image, testBit_imageBy, imageTable_spec.2, and_comm]

end TicTacProof.Mask
