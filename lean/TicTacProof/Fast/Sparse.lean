import TicTacProof.Proof.Mask

/-!
# Going through the points of a set, and not through those of the board

From 2^63 on, each operation on a mask calls GMP and allocates. These forms need only a few for each point of a set.
-/

namespace TicTacProof.Mask

variable {s p : Nat}

theorem without_log2_lt (h : s ≠ 0) : s ^^^ single s.log2 < s := by
  refine Nat.lt_of_lt_of_le (Nat.lt_pow_two_of_testBit (n := s.log2) _ fun i high => ?_) (Nat.log2_self_le h)
  by_cases same : s.log2 = i
  · simp [← same, Nat.testBit_log2 h]
  · simp [same, Nat.testBit_lt_two_pow ((Nat.log2_lt h).1 (by omega : s.log2 < i))]

/-- The points of `s` in decreasing order. -/
def descending (s : Nat) : List Nat :=
  if _h : s = 0 then [] else s.log2 :: descending (s ^^^ single s.log2)
decreasing_by exact without_log2_lt _h

theorem count_descending : (descending s).count p = (s.testBit p).toNat := by
  fun_induction descending s with
  | case1 => simp
  | case2 s h ih =>
    by_cases same : s.log2 = p
    · subst same; simp [ih, Nat.testBit_log2 h]
    · simp [ih, same]

@[simp] theorem mem_descending : p ∈ descending s ↔ s.testBit p := by
  rw [← List.count_pos_iff, count_descending]
  cases s.testBit p <;> simp

theorem length_descending : (descending s).length = size s := by
  fun_induction descending s with
  | case1 => rfl
  | case2 s h ih =>
    have top := Nat.testBit_log2 h
    have same : without s (single s.log2) = s ^^^ single s.log2 := Nat.eq_of_testBit_eq (by grind)
    rw [List.length_cons, ih, size_without_single top, same]

/-! ## Renaming -/

def imageTable (bound : Nat) : List (Nat × Nat) → Array Nat
  | [] => .replicate bound 0
  | (old, new) :: rest => (imageTable (max bound (old + 1)) rest).modify old (· ||| single new)

theorem imageTable_spec {bound new : Nat} {pairs : List (Nat × Nat)} : bound ≤ (imageTable bound pairs).size ∧
    (((imageTable bound pairs)[p]?.getD 0).testBit new ↔ (p, new) ∈ pairs) := by
  induction pairs generalizing bound with
  | nil => simp only [imageTable]; grind
  | cons pair rest ih =>
    have := @ih (max bound (pair.1 + 1))
    simp only [imageTable]
    grind

def imageBy (table : @& Array Nat) (result : Nat) : List Nat → Nat
  | [] => result
  | p :: rest => imageBy table (result ||| table[p]?.getD 0) rest

theorem testBit_imageBy {table : Array Nat} {result : Nat} {points : List Nat} :
    (imageBy table result points).testBit p ↔
      result.testBit p ∨ ∃ old ∈ points, (table[old]?.getD 0).testBit p := by
  induction points generalizing result <;> simp_all [imageBy, or_assoc]

def imagesFast (pairs : List (Nat × Nat)) (family : List Nat) : List Nat :=
  if family.isEmpty then [] else
    let table := imageTable 0 pairs
    family.map fun s => imageBy table 0 (descending s)

@[csimp] theorem images_eq_imagesFast : @images = @imagesFast := by
  funext pairs family
  unfold images imagesFast
  split
  · simp_all
  refine List.map_congr_left fun s _ => Nat.eq_of_testBit_eq fun p => Bool.eq_iff_iff.2 ?_
  simp [testBit_image, testBit_imageBy, imageTable_spec.2, and_comm]

end TicTacProof.Mask
