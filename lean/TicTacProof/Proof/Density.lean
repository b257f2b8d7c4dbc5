import TicTacProof.Proof.Potential

/-!
# Beck's criterion

The prover takes a heaviest point. A round then lowers the score by at most Δ/4, and uses up two points.
-/

namespace TicTacProof
open Mask

variable {scale degree x y : Nat} {family : List Nat}

def together (x y : Nat) (family : List Nat) : Nat := family.countP fun s => s.testBit y && s.testBit x

/-- The family after its owner takes `x` and the other player takes `y`. -/
abbrev afterRound (x y : Nat) (family : List Nat) : List Nat := avoiding (single y) (strip (single x) family)

theorem mem_afterRound {t : Nat} (h : t ∈ afterRound x y family) :
    ∃ s ∈ family, ∀ p, t.testBit p → s.testBit p ∧ p ≠ x ∧ p ≠ y := by
  simp only [afterRound, avoiding_eq, strip_eq, List.mem_filter, List.mem_map, disjoint_single] at h
  obtain ⟨⟨s, mem, rfl⟩, _⟩ := h
  exact ⟨s, mem, by grind⟩

theorem together_afterRound (p q : Nat) : together p q (afterRound x y family) ≤ together p q family := by
  simp only [together, afterRound, avoiding_eq, strip_eq, List.countP_filter, List.countP_map]
  exact List.countP_mono_left (by simp +contextual)

theorem score_afterRound (ne : x ≠ y) (fits : ∀ s ∈ family, size s ≤ scale) :
    4 * (score scale family + pointWeight scale x family) ≤
      4 * (score scale (afterRound x y family) + pointWeight scale y family) +
        together x y family * single scale := by
  induction family with
  | nil => simp [score, pointWeight]
  | cons s rest ih =>
    have ih := ih (by grind)
    have fits := fits s (by simp)
    have doubles := @weight_without scale x s
    have stays := @without_single s x
    have quarter (hx : s.testBit x) (hy : s.testBit y) : 4 * weight scale s ≤ single scale := by
      have : 2 ≤ size s := length_le_size (points := [x, y]) (by simpa) (by simp [hx, hy])
      show 2 ^ 2 * 2 ^ _ ≤ 2 ^ _
      rw [← Nat.pow_add]
      exact Nat.pow_le_pow_right (by omega) (by omega)
    simp only [afterRound, together] at ih ⊢
    cases hx : s.testBit x <;> cases hy : s.testBit y <;>
      simp [strip, avoiding, score, pointWeight, hx, hy, ne, Nat.add_mul] <;> grind

theorem size_le_largestSize {s : Nat} (mem : s ∈ family) : size s ≤ largestSize family := by
  induction family <;> grind [largestSize]

theorem le_maximum {values : List Nat} (mem : x ∈ values) : x ≤ maximum values := by
  induction values <;> grind [maximum]

theorem together_le_pairDegree (ne : x ≠ y) :
    together x y family ≤ pairDegree family (members (union family)) := by
  by_cases zero : together x y family = 0
  · omega
  have ⟨s, mem, both⟩ := List.countP_pos_iff.1 (Nat.pos_of_ne_zero zero)
  have point {p : Nat} (has : s.testBit p) := mem_members.2 (testBit_union.2 ⟨s, mem, has⟩)
  refine Nat.le_trans ?_ (le_maximum (List.mem_map_of_mem (point (p := x) (by grind))))
  refine Nat.le_trans ?_ (le_maximum (List.mem_map_of_mem (point (p := y) (by grind))))
  simp [ne, together, List.countP_filter]

namespace Residual

variable {r : Residual}

theorem good_of_dense (moves board : Nat) (win : r.goal = .win) (alternates : Alternates r.turns.word)
    (turn : r.turns.now) (unopposed : r.theirs = []) (budget : r.affords moves) (long : size board ≤ 2 * moves)
    (onBoard : ∀ p, (union r.mine).testBit p → board.testBit p) (fits : ∀ s ∈ r.mine, size s ≤ scale)
    (sparse : ∀ x y, x ≠ y → together x y r.mine ≤ degree)
    (dense : degree * single scale * size board < 8 * score scale r.mine) : r.Good := by
  induction moves using Nat.strongRecOn generalizing r board with
  | _ moves ih =>
    by_cases won : 0 ∈ r.mine
    · exact good_of_won won (by simp [unopposed])
    have nonempty : r.mine ≠ [] := fun empty => by simp [empty, score] at dense
    have ⟨x, inside, heaviest⟩ := exists_heaviest scale nonempty won
    have sizeX := size_without_single (onBoard x inside)
    have ⟨one, rest⟩ : r.affords 1 ∧ Goal.win.affords (r.budget.less 1) (moves - 1) := by
      cases left : r.budget <;> simp_all [affords, Goal.affords, Budget.less]
      omega
    have noTheirs : (r.proverTakes x).theirs = [] := by simp [proverTakes, unopposed, avoiding]
    refine good_of_move (p := x) turn one ?_
    by_cases won : 0 ∈ (r.proverTakes x).mine
    · exact good_of_won won (by simp [noTheirs])
    have ⟨q, has⟩ := exists_point (by simpa [proverTakes, strip_eq] using nonempty) won
    have second : r.turns.advance.now = false := (alternates 0).trans (congrArg not turn)
    refine good_of_replies (q := q) second (by simp [testBit_points, has]) fun y has => answers_of_unshed ?_
    have ⟨insideY, ne⟩ : (union r.mine).testBit y ∧ x ≠ y := by
      rw [testBit_points, noTheirs] at has
      simp [union, testBit_union, proverTakes, strip_eq] at has ⊢
      grind
    have sizeY := size_without_single (s := without board (single x)) (p := y) (by simp [onBoard y insideY, ne])
    refine ih (moves - 1) (by omega) (without (without board (single x)) (single y)) win alternates.tail.tail
      ((alternates 1).trans (congrArg not second)) (by simp [opponentTakesUnshed, noTheirs, strip]) ?_ (by omega)
      (fun p has => ?_) (fun t mem => ?_) (fun p q ne => Nat.le_trans (together_afterRound p q) (sparse p q ne)) ?_
    · simpa [affords, opponentTakesUnshed, opponentPasses, proverTakes, win, Goal.afterMove, Goal.afterReply]
    · have ⟨t, mem, has⟩ := testBit_union.1 has
      have ⟨s, mem, sub⟩ := mem_afterRound mem
      have := onBoard p (testBit_union.2 ⟨s, mem, (sub p has).1⟩)
      grind
    · have ⟨s, mem, sub⟩ := mem_afterRound mem
      refine Nat.le_trans ?_ (fits s mem)
      exact size_eq_length (s := s) ▸ size_le_length fun p has => mem_members.2 (sub p has).1
    · have := score_afterRound ne fits
      have := heaviest y
      have := Nat.mul_le_mul_right (single scale) (sparse x y ne)
      rw [sizeX, sizeY, Nat.mul_succ, Nat.mul_succ] at dense
      show _ < 8 * score scale (afterRound x y r.mine)
      omega

theorem density_sound (h : r.density) : r.Good := by
  simp only [density, Bool.and_eq_true, beq_iff_eq, List.isEmpty_iff, Nat.blt_eq, ← size_eq_length] at h
  obtain ⟨⟨⟨⟨⟨win, turn⟩, alternates⟩, unopposed⟩, budget⟩, dense⟩ := h
  exact good_of_dense _ (union r.mine) win (Turns.alternates_sound alternates) turn unopposed budget (by omega)
    (fun _ => id) (fun _ => size_le_largestSize) (fun _ _ => together_le_pairDegree) dense

end Residual

end TicTacProof
