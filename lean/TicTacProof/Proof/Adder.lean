import TicTacProof.Checker.Tally

/-! # The tally's bit operations add and compare -/

namespace TicTacProof
open Mask

/-- The number with these binary digits, lowest first. -/
def ofDigits : List Bool → Nat
  | [] => 0
  | digit :: rest => digit.toNat + 2 * ofDigits rest

def Tally.weightOf (t : Tally) (p : Nat) : Nat :=
  ofDigits ([t.d0, t.d1, t.d2, t.d3, t.d4, t.d5, t.d6, t.d7].map (·.toNat.testBit p))

variable {p : Nat}

theorem testBit_digitMask {value : Nat} (k : UInt64) (small : value ≤ 256) (digit : k.toNat < 8) (low : p < 64) :
    (digitMask value.toUInt64 k).toNat.testBit p = value.testBit k.toNat := by
  have table : ∀ value ≤ 256, ∀ k < 8,
      (digitMask value.toUInt64 k.toUInt64).toNat = if value.testBit k then 2 ^ 64 - 1 else 0 := by
    decide +kernel
  have := table value small _ digit
  rw [show k.toNat.toUInt64 = k from UInt64.ofNat_toNat] at this
  rw [this]
  cases value.testBit k.toNat
  · exact Nat.zero_testBit _
  · exact (Nat.testBit_two_pow_sub_one 64 p).trans (decide_eq_true low)

theorem testBit_toUInt64 (s : Nat) (low : p < 64) : s.toUInt64.toNat.testBit p = s.testBit p := by
  rw [Nat.toUInt64, UInt64.toNat_ofNat', Nat.testBit_mod_two_pow, decide_eq_true low, Bool.true_and]

theorem Tally.weightOf_add (t : Tally) (k s : Nat) (small : k ≤ 8) (low : p < 64) :
    (t.add (single k).toUInt64 s.toUInt64).weightOf p =
      (t.weightOf p + if s.testBit p then single k else 0) % 256 := by
  have bound : single k ≤ 256 := Nat.pow_le_pow_right (n := 2) (by omega) small
  simp (disch := decide) only [weightOf, add, List.map, UInt64.toNat_xor, UInt64.toNat_or, UInt64.toNat_and,
    Nat.testBit_xor, Nat.testBit_or, Nat.testBit_and, testBit_toUInt64 s low, testBit_digitMask _ bound _ low]
  generalize t.d0.toNat.testBit p = d0, t.d1.toNat.testBit p = d1, t.d2.toNat.testBit p = d2,
    t.d3.toNat.testBit p = d3, t.d4.toNat.testBit p = d4, t.d5.toNat.testBit p = d5,
    t.d6.toNat.testBit p = d6, t.d7.toNat.testBit p = d7, s.testBit p = has
  clear bound
  revert k has d0 d1 d2 d3 d4 d5 d6 d7
  set_option synthInstance.maxSize 2000 in decide +kernel

theorem toNat_carry (a b c : UInt64) (p : Nat) :
    ((carry a b c).toNat.testBit p).toNat =
      ((a.toNat.testBit p).toNat + (b.toNat.testBit p).toNat + (c.toNat.testBit p).toNat) / 2 := by
  simp only [carry, UInt64.toNat_or, UInt64.toNat_and, Nat.testBit_or, Nat.testBit_and]
  cases a.toNat.testBit p <;> cases b.toNat.testBit p <;> cases c.toNat.testBit p <;> rfl

theorem Tally.lt_of_no_overflow {t : Tally} {total : Nat} (small : total < 256) (low : p < 64)
    (h : (t.overflow total.toUInt64).toNat.testBit p = false) : total + t.weightOf p < 256 := by
  have digits : ∀ total < 256, ofDigits ([0, 1, 2, 3, 4, 5, 6, 7].map total.testBit) = total := by decide +kernel
  have digits := digits total small
  have h := congrArg Bool.toNat h
  simp (disch := decide) only [overflow, toNat_carry, testBit_digitMask _ (Nat.le_of_lt small) _ low] at h
  simp only [UInt64.reduceToNat, Nat.zero_testBit, Bool.toNat_false] at h
  simp only [weightOf, List.map, ofDigits] at digits ⊢
  omega

end TicTacProof
