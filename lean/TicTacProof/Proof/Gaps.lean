import TicTacProof.Proof.Calm
import TicTacProof.Proof.Matching

/-! # What the tables of a guard hold -/

namespace TicTacProof.Guards
open Mask

variable {r : Residual} {stones seen : List Nat} {i p : Nat}

structure Gaps.Of (g : Gaps) (r : Residual) (stones seen : List Nat) : Prop where
  mem : ∀ {i p}, p ∈ g.gap i ↔ Live r stones i ∧ Misses r seen i p
  nodup : ∀ i, (g.gap i).Nodup
  indexed : g.Indexed
  size : g.bySet.size = r.theirs.length

theorem inSet_eq (low : i < r.theirs.length) : inSet r i p = r.theirs[i].testBit p := by
  simp [inSet, low]

theorem low_of_inSet (has : inSet r i p) : i < r.theirs.length :=
  Classical.byContradiction fun high => by simp [inSet, high] at has

def plainGap (stones seen set : List Nat) : List Nat := if ∃ p ∈ set, p ∈ stones then [] else set.filter (· ∉ seen)

theorem gapOf_eq {set : List Nat} {bound : Nat} (low : ∀ p ∈ set, p < bound) :
    gapOf stones seen (flags bound (stones ++ seen)) set = plainGap stones seen set := by
  have test (p : Nat) : holds p seen = decide (p ∈ seen) := by rw [Bool.eq_iff_iff, holds_iff, decide_eq_true_iff]
  unfold gapOf plainGap
  cases marked : set.any (flagged (flags bound (stones ++ seen)))
  · simp only [List.any_eq_false, flagged_flags, List.mem_append] at marked
    rw [if_neg (by grind), Bool.not_false, cond_true, List.filter_eq_self.2 (by grind)]
  · simp [cond_eq_ite, holds_iff, test]

theorem Board.gaps_of : ((Board.of r).gaps stones seen).Of r stones seen := by
  have gap (i : Nat) (low : i < r.theirs.length) :
      ((Board.of r).gaps stones seen).gap i = plainGap stones seen (members r.theirs[i]) := by
    rw [← gapOf_eq fun p mem => lt_log2_succ (point_of_inSet ((inSet_eq low).trans (mem_members.1 mem)))]
    simp [Gaps.gap, entry_eq, gaps, Board.of, low]
  have beyond (i : Nat) (high : ¬ i < r.theirs.length) : ((Board.of r).gaps stones seen).gap i = [] := by
    simp [Gaps.gap, entry_eq, gaps, Board.of, high]
  have mem {i p : Nat} : p ∈ ((Board.of r).gaps stones seen).gap i ↔ Live r stones i ∧ Misses r seen i p := by
    by_cases low : i < r.theirs.length
    · simp only [gap i low, plainGap, Live, Misses, inSet_eq low]
      split <;> simp_all <;> grind
    · simp [beyond i low, Live, low]
  refine ⟨mem, fun i => ?_, fun i p has => ?_, by simp [gaps, Board.of]⟩
  · by_cases low : i < r.theirs.length
    · rw [gap i low, plainGap]
      split
      · exact .nil
      · exact nodup_members.filter _
    · exact beyond i low ▸ .nil
  · have ⟨⟨low, _⟩, has, _⟩ := mem.1 has
    simpa [Gaps.setsAt, entry_eq, gaps, Board.of, lt_log2_succ (point_of_inSet has), low, holds_iff, inSet_eq low] using has

theorem Gaps.Of.mem_of_misses {g : Gaps} {his : List Nat} (of : g.Of r stones seen) (shown : seen ⊆ his)
    (live : Live r stones i) (missed : Misses r his i p) : p ∈ g.gap i :=
  of.mem.2 ⟨live, missed.1, fun mem => missed.2 (shown mem)⟩

end TicTacProof.Guards
