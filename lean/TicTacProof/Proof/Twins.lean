import TicTacProof.Checker.Steps
import TicTacProof.Proof.Residual

/-! # Twins: the prover answers either point with the other, and takes one at the end if neither was played -/

namespace TicTacProof
open Mask

namespace State

/-- A win of `s` is one of `t` as soon as the prover also has `a` or `b`, whichever it is. -/
structure Twins (a b : Nat) (s t : State) : Prop where
  win : s.goal = .win ∧ t.goal = .win
  turns : s.proverTurn = t.proverTurn
  alternates : Alternates t.proverTurn
  budget : s.budget = t.budget.less 1
  affords : Goal.win.affords t.budget 1
  unopposed : ∀ S, ¬ t.theirs.met S
  withA : ∀ S, s.mine.met S → t.mine.met fun x => (S x ∨ x = a) ∧ x ≠ b
  withB : ∀ S, s.mine.met S → t.mine.met fun x => (S x ∨ x = b) ∧ x ≠ a

variable {a b n k : Nat} {s t : State}

theorem Twins.symm (h : Twins a b s t) : Twins b a s t := { h with withA := h.withB, withB := h.withA }

theorem Twins.reply (p : Twins a b s t) {m : Move} (notA : m ≠ some a) (notB : m ≠ some b) :
    Twins a b (s.reply m) (t.reply m) :=
  ⟨p.win, by simp [State.reply, p.turns], p.alternates.tail,
    by simp [State.reply, p.win, p.budget, Goal.afterReply],
    by simpa [State.reply, p.win, Goal.afterReply] using p.affords, fun _ => p.unopposed _,
    fun S met => t.mine.mono (p.withA _ met) (by grind), fun S met => t.mine.mono (p.withB _ met) (by grind)⟩

theorem Twins.move (p : Twins a b s t) (m : Move) (affords : s.goal.affords s.budget 1) :
    Twins a b (s.move m) (t.move m) :=
  ⟨p.win, by simp [State.move, p.turns], p.alternates.tail, by simp [State.move, p.win, p.budget, Goal.afterMove],
    by simpa [State.move, p.win, p.budget, Goal.afterMove] using affords, fun _ => p.unopposed _,
    fun S met => t.mine.mono (p.withA _ met) (by grind), fun S met => t.mine.mono (p.withB _ met) (by grind)⟩

/-- Once `s` is won, either point wins `t`. -/
theorem Twins.finish (p : Twins a b s t) (won : s.mine.Done) (turn : t.proverTurn 0 = true) : t.Within (k + 2) :=
  ⟨p.unopposed _, .inr (.inl ⟨turn, p.win.2 ▸ p.affords, some a, p.unopposed _,
    .inl (t.mine.mono (p.withA _ won) (by grind))⟩)⟩

/-- After the opponent takes one of them, the other one restores `s`. -/
theorem Twins.answer (p : Twins a b s t) (h : s.Within n) (turn : t.proverTurn 0 = false) (later : n ≤ k) :
    (t.reply (some a)).Within (k + 1) := by
  refine ⟨p.unopposed _, .inr (.inl ⟨by simp [State.reply, p.alternates 0, turn], ?_, some b, ?_⟩)⟩
  · simpa [State.reply, p.win, Goal.afterReply] using p.affords
  refine h.cover ⟨p.win.1.trans p.win.2.symm, p.turns.trans p.alternates.tail_tail.symm, ?_,
    fun S met => t.mine.mono (p.withB S met) (by grind), fun S met => (p.unopposed _ met).elim⟩
    (fun _ => later) (by simp [p.win])
  simpa [State.move, State.reply, p.win, p.budget, Goal.afterMove, Goal.afterReply] using Goal.enough_refl _ _

theorem Within.twins (h : s.Within n) (p : Twins a b s t) : t.Within (n + 2) := by
  induction n generalizing s t with
  | zero => exact absurd h.2 (by simp [p.win])
  | succ n ih =>
    have replies (turn : t.proverTurn 0 = false)
        (others : ∀ m, Twins a b (s.reply m) (t.reply m) → (t.reply m).Within (n + 2)) : t.Within (n + 3) := by
      refine ⟨p.unopposed _, .inr (.inr ⟨turn, .inr fun m => ?_⟩)⟩
      by_cases isA : m = some a
      · exact isA ▸ p.answer h turn (Nat.le_refl _)
      by_cases isB : m = some b
      · exact isB ▸ p.symm.answer h turn (Nat.le_refl _)
      exact others m (p.reply isA isB)
    rcases h.2 with won | ⟨turn, budget, m, next⟩ | ⟨turn, ⟨hold, _⟩ | next⟩
    · cases turn : t.proverTurn 0
      · exact replies turn fun m later =>
          later.finish (s.mine.mono won (by simp)) (by simp [State.reply, p.alternates 0, turn])
      · exact p.finish won turn
    · exact ⟨p.unopposed _, .inr (.inl ⟨p.turns ▸ turn, p.win.2 ▸ p.affords, m, ih next (p.move m budget)⟩)⟩
    · simp [p.win] at hold
    · exact replies (p.turns ▸ turn) fun m => ih (next m)

theorem Good.twins (h : s.Good) (p : Twins a b s t) : t.Good :=
  let ⟨least, h⟩ := h
  ⟨least + 2, fun | n + 2, _ => (h n (by omega)).twins p⟩

end State

namespace Residual

variable {r after : Residual} {a b : Nat} {S : Nat → Prop}

theorem met_twinned (ne : a ≠ b) (met : (aim (r.twinned a b).mine).met S) :
    ((aim r.mine).met fun x => (S x ∨ x = a) ∧ x ≠ b) ∧ (aim r.mine).met fun x => (S x ∨ x = b) ∧ x ≠ a := by
  obtain ⟨_, mem, within⟩ := met
  simp only [twinned, strip_eq, avoiding_eq, List.mem_map, List.mem_filter, disjoint_single, Bool.or_eq_true,
    List.contains_iff_mem, Bool.not_eq_true'] at mem
  obtain ⟨s, ⟨⟨mem, noB⟩, survives⟩, rfl⟩ := mem
  refine ⟨⟨s, mem, fun x => by have := within x; grind⟩, ?_⟩
  rcases survives with noA | ⟨twin, _⟩
  · exact ⟨s, mem, fun x => by have := within x; grind⟩
  · exact ⟨_, twin, fun x => by have := within x; grind⟩

theorem twins_sound {points : List Nat} (h : r.twins points = some after) (good : after.Good) : r.Good := by
  unfold twins at h
  split at h
  case h_2 => contradiction
  simp only [cond_eq_ite, Bool.and_eq_true, beq_iff_eq, List.isEmpty_iff, Bool.not_eq_true', beq_eq_false,
    Option.ite_none_right_eq_some, Option.some.injEq] at h
  obtain ⟨⟨⟨⟨⟨win, unopposed⟩, alternates⟩, budget⟩, ne⟩, rfl⟩ := h
  exact good.twins ⟨⟨win, win⟩, rfl, Turns.alternates_sound alternates, rfl, win ▸ budget,
    by simp [state, unopposed, aim], fun _ met => (met_twinned ne met).1, fun _ met => (met_twinned ne met).2⟩

end Residual

end TicTacProof
