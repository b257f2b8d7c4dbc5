import TicTacProof.Checker.Endings
import TicTacProof.Proof.Combining
import TicTacProof.Proof.Tally

/-! # A pairable set costs the prover nothing -/

namespace TicTacProof
open Mask State

/-- The prover holds against `family` with no winning set of his own. -/
abbrev Held (budget : Budget) (turns : Nat → Bool) (family : List Nat) : Prop :=
  (blocking budget turns (aim family)).Good

variable {budget : Budget} {turns : Nat → Bool} {family others : List Nat} {s seen shared : Nat}

/-- Two sets meet only in points of `shared`. -/
abbrev MeetIn (shared s t : Nat) : Prop := ∀ x, s.testBit x → t.testBit x → shared.testBit x

theorem sharedPoints_sound : (∀ x, shared.testBit x → (sharedPoints seen shared family).testBit x) ∧
    (∀ s ∈ family, MeetIn (sharedPoints seen shared family) seen s) ∧
    family.Pairwise (MeetIn (sharedPoints seen shared family)) := by
  induction family generalizing seen shared with
  | nil => simp [sharedPoints]
  | cons s rest ih =>
    have ⟨kept, earlier, pairwise⟩ := @ih (seen ||| s) (shared ||| (seen &&& s))
    rw [sharedPoints]
    exact ⟨fun x has => kept x (by simp [has]),
      List.forall_mem_cons.2 ⟨fun x a b => kept x (by simp [a, b]),
        fun t mem x a => earlier t mem x (by simp [a])⟩,
      .cons (fun t mem x a => earlier t mem x (by simp [a])) pairwise⟩

theorem Held.subset (h : Held budget turns family) (sub : ∀ s ∈ others, s ∈ family) : Held budget turns others :=
  h.cover ⟨rfl, rfl, Goal.enough_refl _ _, fun _ => id, fun _ ⟨s, mem, within⟩ => ⟨s, sub s mem, within⟩⟩

theorem Held.cons (h : Held budget turns family) (alternates : Alternates turns) (two : pairable shared s)
    (apart : ∀ t ∈ family, MeetIn shared t s) : Held budget turns (s :: family) := by
  have ⟨a, hasA, _⟩ := exists_other (Nat.ble_eq.mp two) 0
  have ⟨b, hasB, ne⟩ := exists_other (Nat.ble_eq.mp two) a
  refine State.Good.pair h ⟨rfl, rfl, alternates, rfl, rfl, fun _ => id, ?_⟩ ne
  intro S ⟨t, mem, within⟩ missing
  rcases List.mem_cons.1 mem with rfl | mem
  · exact (missing ⟨within b (by grind), within a (by grind)⟩).elim
  · exact ⟨t, mem, fun x has => by have := apart t mem x has; grind⟩

theorem Held.of_filter (alternates : Alternates turns) (pairwise : family.Pairwise (MeetIn shared))
    (apart : ∀ t ∈ others, ∀ s ∈ family, MeetIn shared t s)
    (h : Held budget turns (others ++ family.filter (!pairable shared ·))) :
    Held budget turns (others ++ family) := by
  induction family generalizing others with
  | nil => exact h
  | cons s rest ih =>
    have ⟨first, pairwise⟩ := List.pairwise_cons.1 pairwise
    cases two : pairable shared s
    · refine (ih (others := s :: others) pairwise (List.forall_mem_cons.2 ⟨first, ?_⟩)
        (h.subset (by simp [two]; grind))).subset (by grind)
      exact fun t mem u later => apart t mem u (.tail _ later)
    · have held := ih pairwise (fun t mem u later => apart t mem u (.tail _ later)) (by simpa [two] using h)
      refine (held.cons alternates two fun t mem => ?_).subset (by grind)
      exact (List.mem_append.1 mem).elim (apart t · s (.head _)) fun mem x a b => first t mem x b a

theorem Held.of_withoutPairable {rounds : Nat} (alternates : Alternates turns)
    (h : Held budget turns (withoutPairable family rounds)) : Held budget turns family := by
  induction rounds generalizing family with
  | zero => exact h
  | succ rounds ih =>
    simp only [withoutPairable, cond_eq_ite] at h
    split at h
    · exact .of_filter (others := []) alternates sharedPoints_sound.2.2 (by simp) (ih h)
    · exact h

namespace Residual

variable {r : Residual} {p : Nat}

theorem good_of_held (hold : r.goal = .hold) (h : Held r.budget r.turns.word r.theirs) : r.Good :=
  h.cover ⟨hold.symm, rfl, Goal.enough_refl _ _, fun _ => False.elim, fun _ => id⟩

theorem held_of_good {turns : Turns} (h : Good ⟨.hold, budget, turns, [], family⟩) : Held budget turns.word family :=
  h.cover ⟨rfl, rfl, Goal.enough_refl _ _, by simp [state, aim], fun _ => id⟩

theorem ending_sound (h : r.ending) : r.Good := by
  have ⟨hold, alternates⟩ : r.goal = .hold ∧ r.turns.alternates := by
    simp only [ending, potential, Bool.and_eq_true, beq_iff_eq] at h
    exact h.1
  refine good_of_held hold (.of_withoutPairable (rounds := r.theirs.length) (Turns.alternates_sound alternates) ?_)
  exact held_of_good (potential_sound (by rw [← hold]; exact h))

theorem shed_terms : r.shed.goal = r.goal ∧ r.shed.turns = r.turns := by
  unfold shed
  split <;> exact ⟨rfl, rfl⟩

theorem blocked_sound {blocks : List Nat} (hold : r.goal = .hold) (next : r.turns.advance.now)
    (h : r.blocked blocks p) : r.Answers p := by
  have ⟨q, _, ends⟩ := List.any_eq_true.1 h
  refine answers_of_good (good_of_move (p := q) ?_ ?_ (ending_sound ends))
  · rwa [opponentTakes, shed_terms.2]
  · simp [affords, opponentTakes, shed_terms.1, opponentTakesUnshed, opponentPasses, hold, Goal.affords]

end Residual

end TicTacProof
