import TicTacProof.Checker.Weights
import TicTacProof.Proof.Residual

/-! # The Erdős–Selfridge criterion -/

namespace TicTacProof
open Mask

variable {scale p q s : Nat} {family : List Nat}

theorem weight_without (has : s.testBit p) (fits : size s ≤ scale) :
    weight scale (without s (single p)) = 2 * weight scale s := by
  have := size_without_single has
  rw [weight, show scale - size (without s (single p)) = scale - size s + 1 by omega]
  exact Nat.pow_succ'

theorem weight_without_le (has : s.testBit p) : weight scale (without s (single p)) ≤ 2 * weight scale s := by
  have := size_without_single has
  exact Nat.le_trans (Nat.pow_le_pow_right (by omega) (by omega)) (Nat.le_of_eq Nat.pow_succ')

theorem score_avoiding :
    score scale (avoiding (single p) family) + pointWeight scale p family = score scale family := by
  induction family with
  | nil => rfl
  | cons s rest ih => cases has : s.testBit p <;> simp [avoiding, score, pointWeight, has] <;> omega

theorem score_strip :
    score scale (strip (single p) family) ≤ score scale family + pointWeight scale p family := by
  induction family with
  | nil => exact Nat.le_refl _
  | cons s rest ih =>
    have := @weight_without_le scale p s
    have := @without_single s p
    grind [strip, score, pointWeight]

theorem pointWeight_avoiding :
    pointWeight scale q (avoiding (single p) family) ≤ pointWeight scale q family := by
  induction family with
  | nil => exact Nat.le_refl _
  | cons s rest ih => cases has : s.testBit p <;> simp [avoiding, pointWeight, has] <;> omega

theorem pointWeight_outside (h : (union family).testBit p = false) : pointWeight scale p family = 0 := by
  induction family <;> simp_all [union, pointWeight]

theorem weight_le_score (mem : s ∈ family) : weight scale s ≤ score scale family := by
  induction family <;> grind [score]

theorem exists_largest (f : Nat → Nat) {points : List Nat} (h : points ≠ []) :
    ∃ p ∈ points, ∀ q ∈ points, f q ≤ f p := by
  induction points with
  | nil => contradiction
  | cons a rest ih =>
    by_cases empty : rest = []
    · simp [empty]
    have ⟨p, mem, _⟩ := ih empty
    by_cases f a ≤ f p
    · exact ⟨p, by grind⟩
    · exact ⟨a, by grind⟩

theorem exists_point (nonempty : family ≠ []) (unfinished : 0 ∉ family) : ∃ p, (union family).testBit p :=
  let ⟨s, mem⟩ := List.exists_mem_of_ne_nil _ nonempty
  let ⟨p, has⟩ := Nat.exists_testBit_of_ne_zero (x := s) (by grind)
  ⟨p, testBit_union.2 ⟨s, mem, has⟩⟩

theorem exists_heaviest (scale : Nat) (nonempty : family ≠ []) (unfinished : 0 ∉ family) :
    ∃ p, (union family).testBit p ∧ ∀ q, pointWeight scale q family ≤ pointWeight scale p family := by
  have ⟨_, has⟩ := exists_point nonempty unfinished
  have ⟨p, mem, largest⟩ :=
    exists_largest (pointWeight scale · family) (List.ne_nil_of_mem (mem_members.2 has))
  refine ⟨p, mem_members.1 mem, fun q => ?_⟩
  cases has : (union family).testBit q
  · simp [pointWeight_outside has]
  · exact largest q (mem_members.2 has)

theorem light_of_not_heavy {candidates room : Nat} (candidate : candidates.testBit p)
    (h : (heavyAmong scale family candidates room).testBit p = false) : pointWeight scale p family < room := by
  simpa [heavyAmong, candidate] using h

namespace Residual

variable {r : Residual}

theorem good_of_low_score (hold : r.goal = .hold) (alternates : Alternates r.turns.word) (turn : r.turns.now)
    (low : score scale r.theirs < single scale) : r.Good := by
  induction length : r.theirs.length using Nat.strongRecOn generalizing r with
  | _ n ih =>
    by_cases empty : r.theirs = []
    · exact good_of_no_theirs hold empty
    have ⟨p, inside, heaviest⟩ := exists_heaviest scale empty fun zero =>
      Nat.not_le_of_lt low (weight_le_score (scale := scale) zero)
    have fewer : (avoiding (single p) r.theirs).length < n := by
      simpa [← length, avoiding_eq] using testBit_union.1 inside
    have second : r.turns.advance.now = false := (alternates 0).trans (congrArg not turn)
    refine good_of_move (p := p) turn (by simp [affords, hold, Goal.affords]) ?_
    refine good_of_all_replies second fun q => answers_of_unshed ?_
    refine ih _ fewer hold alternates.tail.tail ((alternates 1).trans (congrArg not second)) ?_
      (by simp [opponentTakesUnshed, proverTakes, strip_eq])
    have := @score_avoiding scale p r.theirs
    have := @score_strip scale q (avoiding (single p) r.theirs)
    have := @pointWeight_avoiding scale p q r.theirs
    have := heaviest q
    simp only [opponentTakesUnshed, proverTakes]
    omega

theorem answers_of_light (hold : r.goal = .hold) (alternates : Alternates r.turns.word)
    (turn : r.turns.now = false) (light : pointWeight scale p r.theirs < single scale - score scale r.theirs) :
    r.Answers p :=
  answers_of_unshed <| good_of_low_score (scale := scale) hold alternates.tail
    ((alternates 0).trans (congrArg not turn)) (Nat.lt_of_le_of_lt score_strip (by omega))

theorem good_of_light (hold : r.goal = .hold) (alternates : Alternates r.turns.word)
    (turn : r.turns.now = false) (low : score scale r.theirs < single scale)
    (light : ∀ p, (union r.theirs).testBit p → pointWeight scale p r.theirs < single scale - score scale r.theirs) :
    r.Good := by
  refine good_of_all_replies turn fun p => answers_of_light (scale := scale) hold alternates turn ?_
  cases has : (union r.theirs).testBit p
  · rw [pointWeight_outside has]; omega
  · exact light p has

end Residual

end TicTacProof
