/-! # Counting the numbers that have a property -/

namespace TicTacProof

open Classical in
/-- How many numbers below `bound` have the property. -/
noncomputable def card : (bound : Nat) → (Nat → Prop) → Nat
  | 0, _ => 0
  | n + 1, P => card n P + if P n then 1 else 0

variable {n p : Nat} {P Q R : Nat → Prop}

theorem card_mono (h : ∀ x < n, P x → Q x) : card n P ≤ card n Q := by
  induction n <;> grind [card]

theorem card_eq_zero (h : ∀ x < n, ¬ P x) : card n P = 0 := by
  induction n <;> grind [card]

theorem card_or_and : card n (fun x => P x ∨ Q x) + card n (fun x => P x ∧ Q x) = card n P + card n Q := by
  induction n <;> grind [card]

theorem card_single : card n (· = p) = if p < n then 1 else 0 := by
  induction n <;> grind [card]

theorem card_le_add (h : ∀ x < n, R x → P x ∨ Q x) : card n R ≤ card n P + card n Q :=
  card_or_and ▸ Nat.le_add_right_of_le (card_mono h)

theorem card_le_succ (p : Nat) (h : ∀ x < n, R x → P x ∨ x = p) : card n R ≤ card n P + 1 := by
  have := card_le_add h
  rw [card_single] at this
  split at this <;> omega

theorem card_add_le (apart : ∀ x < n, P x → ¬ Q x) (h : ∀ x < n, P x ∨ Q x → R x) : card n P + card n Q ≤ card n R := by
  rw [← card_or_and, card_eq_zero (P := fun x => P x ∧ Q x) (by grind)]
  exact card_mono h

theorem card_lt (low : p < n) (new : ¬ P p) (h : ∀ x < n, P x ∨ x = p → R x) : card n P < card n R := by
  have := card_add_le (Q := (· = p)) (by grind) h
  rwa [card_single, if_pos low] at this

theorem length_le_card {points : List Nat} (nodup : points.Nodup) (h : ∀ p ∈ points, p < n ∧ P p) :
    points.length ≤ card n P := by
  induction points generalizing P with
  | nil => simp
  | cons p rest ih =>
    have := ih (P := (· ∈ rest)) (by grind) (by grind)
    exact Nat.lt_of_le_of_lt this (card_lt (h p (.head _)).1 (by grind) (by grind))

theorem exists_listing (n : Nat) (P : Nat → Prop) :
    ∃ points : List Nat, points.Nodup ∧ points.length = card n P ∧ ∀ p ∈ points, p < n ∧ P p := by
  induction n with
  | zero => exact ⟨[], by simp [card]⟩
  | succ n ih =>
    have ⟨points, _⟩ := ih
    by_cases P n
    · exact ⟨n :: points, by grind [card]⟩
    · exact ⟨points, by grind [card]⟩

theorem exists_two (h : 2 ≤ card n P) : ∃ a < n, ∃ b < n, a ≠ b ∧ P a ∧ P b := by
  have ⟨a, low, has⟩ : ∃ a < n, P a := Classical.byContradiction fun _ => by
    have := card_eq_zero (n := n) (P := P) (by grind)
    omega
  refine Classical.byContradiction fun single => ?_
  have := card_le_succ (n := n) (R := P) (P := fun _ => False) a fun x below also =>
    .inr (Classical.byContradiction fun ne => single ⟨x, below, a, low, ne, also, has⟩)
  rw [card_eq_zero (P := fun _ => False) (by simp)] at this
  omega

end TicTacProof
