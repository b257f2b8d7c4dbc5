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

theorem nodup_descending : (descending s).Nodup :=
  List.nodup_iff_count.2 fun _ => count_descending ▸ Bool.toNat_le _

theorem lt_log2_succ (has : s.testBit p) : p < s.log2 + 1 :=
  (Nat.pow_lt_pow_iff_right (a := 2) (by omega)).1 (Nat.lt_of_le_of_lt (Nat.ge_two_pow_of_testBit has) Nat.lt_log2_self)

theorem sorted_descending : (descending s).Pairwise (· > ·) := by
  fun_induction descending s with
  | case1 => exact .nil
  | case2 s h ih =>
    refine .cons (fun p mem => ?_) ih
    have := Nat.testBit_log2 h
    have := @lt_log2_succ s p
    simp only [mem_descending, Nat.testBit_xor, testBit_single] at mem
    by_cases s.log2 = p <;> grind

theorem descending_without : descending (without s (single p)) = (descending s).filter (!Nat.beq p ·) :=
  List.Perm.eq_of_pairwise (le := (· > ·)) (by omega) sorted_descending (sorted_descending.filter _)
    ((List.perm_ext_iff_of_nodup nodup_descending (nodup_descending.filter _)).2 (by simp))

theorem sorted_members : (members s).Pairwise (· < ·) := by
  suffices ∀ fuel s offset, s ≤ fuel → (membersFrom fuel s offset).Pairwise (· < ·) from this _ _ _ (Nat.le_refl _)
  intro fuel
  induction fuel with
  | zero => simp [membersFrom]
  | succ fuel ih =>
    intro s offset enough
    have rest := ih (s / 2) (offset + 1) (by omega)
    rw [membersFrom]
    cases Nat.beq s 0
    · cases Nat.beq (s % 2) 1
      · exact rest
      · exact .cons (fun _ mem => ((mem_membersFrom _ _ _ (by omega)).1 mem).1) rest
    · exact .nil

def membersFast (s : Nat) : List Nat := bif narrow s then membersFrom s s 0 else (descending s).reverse

@[csimp] theorem members_eq_membersFast : @members = @membersFast := by
  funext s
  cases wide : narrow s <;> simp only [membersFast, wide, cond_true, cond_false]
  · exact List.Perm.eq_of_pairwise (le := (· < ·)) (by omega) sorted_members
      (List.pairwise_reverse.2 sorted_descending)
      (((List.perm_ext_iff_of_nodup nodup_members nodup_descending).2 (by simp)).trans (List.reverse_perm _).symm)
  · rfl

def holds (p : @& Nat) : @& List Nat → Bool
  | [] => false
  | q :: rest => Nat.beq p q || holds p rest

theorem holds_iff {points : List Nat} : holds p points ↔ p ∈ points := by
  induction points <;> simp_all [holds]

theorem holds_descending : holds p (descending s) = s.testBit p := by
  rw [Bool.eq_iff_iff, holds_iff, mem_descending]

theorem length_descending : (descending s).length = size s := by
  fun_induction descending s with
  | case1 => rfl
  | case2 s h ih =>
    have top := Nat.testBit_log2 h
    have same : without s (single s.log2) = s ^^^ single s.log2 := Nat.eq_of_testBit_eq (by grind)
    rw [List.length_cons, ih, size_without_single top, same]

/-! ## Moves and threats -/

def stripFast (taken : Nat) : List Nat → List Nat
  | [] => []
  | s :: rest =>
    let common := s &&& taken
    (if common = 0 then s else s ^^^ common) :: stripFast taken rest

@[csimp] theorem strip_eq_stripFast : @strip = @stripFast := by
  funext taken family
  induction family with
  | nil => rfl
  | cons s rest ih => simp only [strip, stripFast, ih, without]; split <;> simp [*]

/-- On large masks it allocates nothing. -/
@[inline] def isSingle (s : Nat) : Bool :=
  bif narrow s then Nat.beq (size s) 1 else Nat.beq s (single s.log2)

theorem isSingle_eq : isSingle s = Nat.beq (size s) 1 := by
  cases wide : narrow s <;> simp only [isSingle, wide, cond_true, cond_false]
  have nonzero : s ≠ 0 := fun zero => by rw [zero] at wide; exact absurd wide (by decide)
  rw [← length_descending, descending, dif_neg nonzero, descending, Bool.eq_iff_iff]
  have : s ^^^ single s.log2 = 0 ↔ s = single s.log2 := by simp [Nat.eq_iff_testBit_eq]
  simp only [Nat.beq_eq, ← this]
  clear this
  split <;> simp [*]

def threatsFast : @& List Nat → Nat
  | [] => 0
  | s :: rest => bif isSingle s then s ||| threatsFast rest else threatsFast rest

@[csimp] theorem threats_eq_threatsFast : @threats = @threatsFast := by
  funext family
  induction family with
  | nil => rfl
  | cons s rest ih =>
    rw [threatsFast, isSingle_eq, ← ih, threats, List.filter]
    cases Nat.beq (size s) 1 <;> rfl

def calmFast (family : @& List Nat) : Bool := family.all fun s => !Nat.beq s 0 && !isSingle s

@[csimp] theorem calm_eq_calmFast : @calm = @calmFast := by
  funext family
  refine congrArg family.all (funext fun s => ?_)
  have : size s = 0 ↔ s = 0 := by rw [← length_descending, descending]; split <;> simp [*]
  rw [Bool.eq_iff_iff]
  simp only [isSingle_eq, Nat.ble_eq, Bool.and_eq_true, Bool.not_eq_true', beq_eq_false]
  omega

/-! ## Unions. On a large mask even `||| 0` allocates -/

@[inline] def join (s t : Nat) : Nat := if s = 0 then t else s ||| t

theorem join_eq {t : Nat} : join s t = s ||| t := by
  unfold join
  split <;> simp [*]

def unionWith (result : Nat) : @& List Nat → Nat
  | [] => result
  | s :: rest => unionWith (result ||| s) rest

theorem unionWith_eq {family : List Nat} : unionWith s family = s ||| union family := by
  induction family generalizing s <;> simp [unionWith, union, Nat.or_assoc, *]

def unionFast : @& List Nat → Nat
  | [] => 0
  | s :: rest => unionWith s rest

@[csimp] theorem union_eq_unionFast : @union = @unionFast := by
  funext family
  cases family <;> simp [union, unionFast, unionWith_eq]

end TicTacProof.Mask
