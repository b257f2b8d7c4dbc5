import TicTacProof.Proof.Adder
import TicTacProof.Proof.Potential

/-! # The tally on machine words, and the rules that use it -/

namespace TicTacProof
open Mask

variable {p taken blocked : Nat} {family : List Nat}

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
  have exactly {candidates : Nat} (candidate : candidates.testBit p)
      (h : (dangerousExactly family candidates).testBit p = false) :
      ∃ scale, pointWeight scale p family < single scale - score scale family := by
    simp only [dangerousExactly, cond_eq_ite] at h
    split at h
    · rw [candidate] at h; contradiction
    · exact ⟨_, light_of_not_heavy candidate h⟩
  by_cases sure : (surelyLight 0 0 family).toNat.testBit p
  · exact ⟨8, by simpa [avoiding_eq, strip_eq, without, disjoint, List.filter_eq_self.2] using surelyLight_sound sure⟩
  have doubtful : (without candidates (surelyLight 0 0 family &&& candidates.toUInt64).toNat).testBit p := by
    simp [candidate, sure]
  simp only [dangerous, cond_eq_ite] at h
  split at h
  · split at h
    · rw [doubtful] at h; contradiction
    · exact exactly doubtful h
  · exact exactly candidate h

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
  simp only [surelyBlocks, narrow, Bool.and_eq_true, beq_iff_eq, decide_eq_true_eq] at h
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
    (Nat.lt_of_le_of_lt (Nat.ge_two_pow_of_testBit has) (show _ < 2 ^ 62 from narrow))
  omega

end Residual

end TicTacProof
