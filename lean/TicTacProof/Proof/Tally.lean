import TicTacProof.Proof.Potential

/-! # The tally on machine words, and the rules that use it -/

namespace TicTacProof
open Mask

/-- The number with these binary digits, lowest first. -/
def ofDigits : List Bool → Nat
  | [] => 0
  | digit :: rest => digit.toNat + 2 * ofDigits rest

def Tally.weightOf (t : Tally) (p : Nat) : Nat :=
  ofDigits ([t.d0, t.d1, t.d2, t.d3, t.d4, t.d5, t.d6, t.d7].map (·.toNat.testBit p))

variable {p taken blocked : Nat} {family : List Nat}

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

theorem tallyLight_sound (t : Tally) (total sum : Nat) (low : p < 64) (within : sum ≤ total)
    (tallied : t.weightOf p = sum % 256)
    (h : (tallyLight taken blocked family total t.d0 t.d1 t.d2 t.d3 t.d4 t.d5 t.d6 t.d7).toNat.testBit p) :
    total + score 8 (avoiding blocked (strip taken family)) +
      (sum + pointWeight 8 p (avoiding blocked (strip taken family))) < 256 := by
  induction family generalizing t total sum with
  | nil =>
    rw [tallyLight] at h
    split at h
    next small =>
      have : total + t.weightOf p < 256 := t.lt_of_no_overflow small low (by
        have h : (~~~(t.overflow total.toUInt64).toBitVec).getLsbD p := h
        rw [BitVec.getLsbD_not] at h
        exact (Bool.not_eq_true' _).mp (Bool.and_eq_true_iff.1 h).2)
      simp only [strip, avoiding, score, pointWeight]
      omega
    next => simp at h
  | cons s rest ih =>
    rw [tallyLight] at h
    rw [strip, avoiding]
    generalize without s taken = s at h ⊢
    cases kept : disjoint s blocked <;> simp only [kept, cond_true, cond_false] at h ⊢
    · exact ih t total sum within tallied h
    have := ih (t.add (weight 8 s).toUInt64 s.toUInt64) (total + weight 8 s)
      (sum + if s.testBit p then weight 8 s else 0) (by split <;> omega)
      (by rw [weight, t.weightOf_add _ _ (by omega) low]; omega) h
    simp only [score, pointWeight]
    omega

theorem surelyLight_sound (h : (surelyLight taken blocked family).toNat.testBit p) :
    pointWeight 8 p (avoiding blocked (strip taken family)) <
      single 8 - score 8 (avoiding blocked (strip taken family)) := by
  have low : p < 64 := (Nat.pow_lt_pow_iff_right (a := 2) (by omega)).1
    (Nat.lt_of_le_of_lt (Nat.ge_two_pow_of_testBit h) (UInt64.toNat_lt _))
  have := tallyLight_sound ⟨0, 0, 0, 0, 0, 0, 0, 0⟩ 0 0 low (by omega) (by simp [Tally.weightOf, ofDigits]) h
  show _ < 256 - _
  omega

theorem light_of_not_dangerous {candidates : Nat} (candidate : candidates.testBit p)
    (h : (dangerous family candidates).testBit p = false) :
    ∃ scale, pointWeight scale p family < single scale - score scale family := by
  by_cases sure : (surelyLight 0 0 family).toNat.testBit p
  · exact ⟨8, by simpa [avoiding_eq, strip_eq, without, disjoint, List.filter_eq_self.2] using surelyLight_sound sure⟩
  have doubtful : (without candidates (surelyLight 0 0 family &&& candidates.toUInt64).toNat).testBit p := by
    simp [candidate, sure]
  simp only [dangerous, dangerousExactly, cond_eq_ite, Nat.beq_eq] at h
  rw [if_neg fun zero => by rw [zero, Nat.zero_testBit] at doubtful; contradiction] at h
  split at h
  · rw [doubtful] at h; contradiction
  · exact ⟨_, light_of_not_heavy (by omega) doubtful h⟩

namespace Residual

variable {r : Residual}

theorem answers_of_not_dangerous {candidates : Nat} (hold : r.goal = .hold)
    (alternates : Alternates r.turns.word) (turn : r.turns.now = false) (candidate : candidates.testBit p)
    (h : (dangerous r.theirs candidates).testBit p = false) : r.Answers p :=
  (light_of_not_dangerous candidate h).elim fun _ => answers_of_light hold alternates turn

theorem potential_sound (h : r.potential) : r.Good := by
  simp only [potential, Bool.and_eq_true, beq_iff_eq, cond_eq_ite, Bool.or_eq_true, Nat.beq_eq] at h
  obtain ⟨⟨hold, alternates⟩, h⟩ := h
  have alternates := Turns.alternates_sound alternates
  split at h
  next simple =>
    cases turn : r.turns.now
    · exact good_of_light hold alternates turn (Nat.blt_eq.mp h) (by simp_all)
    · exact good_of_low_score hold alternates turn (Nat.blt_eq.mp h)
  next general =>
    have turn : r.turns.now = false := by simp_all
    have ⟨q, inside⟩ := Nat.exists_testBit_of_ne_zero (not_or.1 general).2
    have light {p : Nat} (has : (union r.theirs).testBit p) :=
      light_of_not_dangerous (family := r.theirs) has (by simp [Nat.beq_eq.mp h])
    refine good_of_all_replies turn fun p => ?_
    cases has : (union r.theirs).testBit p
    · have ⟨scale, _⟩ := light inside
      exact answers_of_light (scale := scale) hold alternates turn (by rw [pointWeight_outside has]; omega)
    · exact (light has).elim fun _ => answers_of_light hold alternates turn

theorem surelyBlocks_sound {q : Nat} (turn : r.turns.now = false) (h : r.surelyBlocks p q) : r.Answers p := by
  simp only [surelyBlocks, Bool.and_eq_true, beq_iff_eq, Nat.blt_eq] at h
  obtain ⟨⟨⟨hold, alternates⟩, narrow⟩, all⟩ := h
  have alternates := Turns.alternates_sound alternates
  have second : r.turns.advance.now = true := (alternates 0).trans (congrArg not turn)
  have light (x : Nat) (low : x < 64) := @surelyLight_sound x (single p) (single q) r.theirs
    (all ▸ (Nat.testBit_two_pow_sub_one 64 x).trans (decide_eq_true low))
  refine answers_of_unshed (good_of_move (p := q) second ?_ ?_)
  · simp [affords, opponentTakesUnshed, opponentPasses, hold, Goal.affords]
  refine good_of_light (scale := 8) hold alternates.tail.tail ((alternates 1).trans (congrArg not second))
    (Nat.lt_of_sub_pos (Nat.zero_lt_of_lt (light 0 (by omega)))) fun x has => light x ?_
  have has : (union r.theirs).testBit x := by
    simp [testBit_union, proverTakes, opponentTakesUnshed, avoiding_eq, strip_eq] at has ⊢
    grind
  have := (Nat.pow_lt_pow_iff_right (a := 2) (by omega)).1
    (Nat.lt_of_le_of_lt (Nat.ge_two_pow_of_testBit has) narrow)
  omega

end Residual

end TicTacProof
