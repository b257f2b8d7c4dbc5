import TicTacProof.Checker.Residual

/-! # Schedules as infinite words -/

namespace TicTacProof

def Schedule.word {α : Type} [Inhabited α] (turns : Schedule α) : Nat → α
  | 0 => turns.now
  | i + 1 => word turns.advance i

def Alternates (word : Nat → Bool) : Prop := ∀ i, word (i + 1) = !word i

theorem Alternates.tail {word : Nat → Bool} (h : Alternates word) : Alternates fun i => word (i + 1) :=
  fun i => h (i + 1)

theorem Alternates.tail_tail {word : Nat → Bool} (h : Alternates word) :
    (fun i => word (i + 1 + 1)) = word := by
  funext i
  rw [h, h, Bool.not_not]

namespace Turns
open Schedule (word)

theorem word_eq_of_commute (i : Nat) (u v : List Bool) (hu : u ≠ []) (hv : v ≠ []) (h : u ++ v = v ++ u) :
    word ⟨[], u⟩ i = word ⟨[], v⟩ i := by
  induction i generalizing u v with
  | zero => cases u <;> cases v <;> simp_all [word, Schedule.now]
  | succ i ih =>
    obtain ⟨a, u, rfl⟩ := List.exists_cons_of_ne_nil hu
    obtain ⟨b, v, rfl⟩ := List.exists_cons_of_ne_nil hv
    obtain ⟨rfl, rest⟩ := List.cons.inj h
    exact ih (u ++ [a]) (v ++ [a]) (by simp) (by simp) (by simpa using congrArg (· ++ [a]) rest)

theorem word_eq_of_sameAfter {steps : Nat} {s t : Turns} (h : sameAfter steps s t) (i : Nat) :
    s.word i = t.word i := by
  induction steps generalizing s t i with
  | zero =>
    obtain ⟨_, u⟩ := s
    obtain ⟨_, v⟩ := t
    simp [sameAfter, and_assoc] at h
    obtain ⟨rfl, rfl, hu, hv, commute⟩ := h
    exact word_eq_of_commute i u v hu hv commute
  | succ steps ih =>
    simp only [sameAfter, Bool.and_eq_true, beq_iff_eq] at h
    cases i with
    | zero => exact h.1
    | succ i => exact ih h.2 i

theorem eq_of_identical {s t : Turns} (h : s.identical t) : s = t := by
  cases s; cases t; simp_all [identical]

theorem word_eq_of_same {s t : Turns} (h : s.same t) : s.word = t.word := by
  rcases Bool.or_eq_true_iff.1 h with h | h
  · rw [eq_of_identical h]
  · exact funext (word_eq_of_sameAfter h)

theorem alternates_pair {a b : Bool} (h : a ≠ b) : Alternates (word ⟨[], [a, b]⟩) := by
  intro i
  induction i generalizing a b with
  | zero => revert a b; decide
  | succ i ih => exact ih h.symm

theorem alternates_sound {turns : Turns} (h : turns.alternates) : Alternates turns.word := by
  unfold alternates at h
  split at h
  · exact alternates_pair (by simpa using h)
  · exact word_eq_of_same h ▸ alternates_pair (by simp)

end Turns

end TicTacProof
