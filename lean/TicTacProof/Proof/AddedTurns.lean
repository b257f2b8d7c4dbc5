import TicTacProof.Checker.Library
import TicTacProof.Proof.Residual

/-! # Added turns never hurt the prover, since he may pass on them -/

namespace TicTacProof

/-- The first `n` turns of `more` add turns to `fewer`. -/
def AddsFor : Nat → (more fewer : Nat → Bool) → Prop
  | 0, _, _ => True
  | n + 1, more, fewer => (more 0 = true ∨ fewer 0 = false) ∧
    AddsFor n (fun i => more (i + 1)) (if more 0 = fewer 0 then fun i => fewer (i + 1) else fewer)

def Adds (more fewer : Nat → Bool) : Prop := ∀ n, AddsFor n more fewer

section
variable {more fewer : Nat → Bool} {n : Nat}

theorem AddsFor.shorten (h : AddsFor (n + 1) more fewer) : AddsFor n more fewer := by
  induction n generalizing more fewer with
  | zero => trivial
  | succ n ih => exact ⟨h.1, ih h.2⟩

theorem Adds.both (h : Adds more fewer) (same : more 0 = fewer 0) :
    Adds (fun i => more (i + 1)) fun i => fewer (i + 1) :=
  fun n => by simpa only [if_pos same] using (h (n + 1)).2

theorem Adds.extra (h : Adds more fewer) (differ : more 0 ≠ fewer 0) : Adds (fun i => more (i + 1)) fewer :=
  fun n => by simpa only [if_neg differ] using (h (n + 1)).2

theorem Adds.of_always (always : ∀ i, more i = true) : Adds more fewer := by
  intro n
  induction n generalizing more fewer with
  | zero => trivial
  | succ n ih => exact ⟨.inl (always 0), ih fun _ => always _⟩

end

theorem Turns.addsFrom_sound {mark : Turns × Turns} {more fewer : Turns} {steps fuel : Nat}
    (h : addsFrom mark steps more fewer fuel)
    (leads : ∀ n, AddsFor n more.word fewer.word → AddsFor n mark.1.word mark.2.word) :
    Adds more.word fewer.word := by
  induction fuel generalizing mark steps more fewer with
  | zero => contradiction
  | succ fuel ih =>
    simp only [addsFrom, Bool.and_eq_true, Bool.or_eq_true, Bool.not_eq_true'] at h
    have step (n : Nat)
        (rest : AddsFor n more.advance.word (bif more.now == fewer.now then fewer.advance else fewer).word) :
        AddsFor (n + 1) more.word fewer.word := by
      refine ⟨h.1, ?_⟩
      by_cases same : more.now = fewer.now <;> simpa [same, Schedule.word, cond_eq_ite] using rest
    rcases h.2 with ⟨one, two⟩ | later
    · intro n
      induction n with
      | zero => trivial
      | succ n before => exact step n (by rw [eq_of_identical one, eq_of_identical two]; exact leads n before)
    · refine fun n => (step n (ih later (fun k rest => ?_) n)).shorten
      cases Mask.disjoint steps (steps + 1)
      · exact leads k (step k rest).shorten
      · exact rest

namespace State

abbrev under (s : State) (turns : Nat → Bool) : State := { s with proverTurn := turns }

variable {s : State} {more : Nat → Bool} {n k : Nat}

theorem Within.pass (h : (s.under fun i => more (i + 1)).Within n) (turn : more 0 = true)
    (free : s.goal = .hold ∨ s.budget = none) : (s.under more).Within (n + 1) := by
  have ⟨affords, budget⟩ : s.goal.affords s.budget 1 ∧ s.goal.afterMove s.budget = s.budget := by
    cases goal : s.goal <;> simp_all [Goal.affords, Goal.afterMove, Budget.less]
  refine ⟨h.alive, .inr (.inl ⟨turn, affords, none, h.cover ⟨rfl, rfl, ?_, ?_, ?_⟩ (by simp) (by simp)⟩)⟩
  · simpa only [move, budget] using Goal.enough_refl _ _
  · exact fun _ met => s.mine.mono met (by grind)
  · exact fun _ met => s.theirs.mono met (by grind)

/-- On a turn that both schedules have, the prover does as he did. -/
theorem Within.follow (h : s.Within (n + 1)) (same : more 0 = s.proverTurn 0)
    (moves : ∀ m, (s.move m).Within n → ((s.move m).under fun i => more (i + 1)).Within k)
    (replies : ∀ m, (s.reply m).Within n → ((s.reply m).under fun i => more (i + 1)).Within k) :
    (s.under more).Within (k + 1) := by
  refine ⟨h.1, ?_⟩
  rcases h.2 with won | ⟨turn, affords, m, next⟩ | ⟨turn, next⟩
  · exact .inl won
  · exact .inr (.inl ⟨same.trans turn, affords, m, moves m next⟩)
  · exact .inr (.inr ⟨same.trans turn, next.imp_right fun next m => replies m (next m)⟩)

theorem Within.hold_under (h : s.Within n) (hold : s.goal = .hold) (adds : Adds more s.proverTurn) :
    (s.under more).Within n := by
  induction n generalizing s more with
  | zero => exact h
  | succ n ih =>
    by_cases same : more 0 = s.proverTurn 0
    · exact h.follow same (fun _ next => ih next hold (adds.both same)) fun _ next => ih next hold (adds.both same)
    have sooner : s.Within n :=
      h.cover ⟨rfl, rfl, Goal.enough_refl _ _, fun _ => id, fun _ => id⟩ (by simp [hold]) (by simp)
    exact (ih sooner hold (adds.extra same)).pass (by have := (adds 1).1; grind) (.inl hold)

/-- The new cut-off depends on the schedules alone, so one serves all the opponent's replies. -/
theorem win_under (n : Nat) {fewer : Nat → Bool} (adds : Adds more fewer) :
    ∃ k, ∀ s : State, s.goal = .win → s.budget = none → s.proverTurn = fewer → s.Within n →
      (s.under more).Within k := by
  induction n generalizing more fewer with
  | zero => exact ⟨0, fun _ _ _ _ h => h⟩
  | succ n ih =>
    have level {more : Nat → Bool} (adds : Adds more fewer) (same : more 0 = fewer 0) :
        ∃ k, ∀ s : State, s.goal = .win → s.budget = none → s.proverTurn = fewer → s.Within (n + 1) →
          (s.under more).Within k := by
      have ⟨k, rest⟩ := ih (adds.both same)
      refine ⟨k + 1, fun s win free turns h => h.follow (turns ▸ same) (fun m => ?_) fun m => ?_⟩
      · exact rest _ win (by simp [move, win, free, Goal.afterMove, Budget.less]) (by simp [move, turns])
      · exact rest _ win (by simp [reply, win, free, Goal.afterReply]) (by simp [reply, turns])
    by_cases meets : ∃ i, more i = fewer 0
    · obtain ⟨i, meets⟩ := meets
      induction i generalizing more with
      | zero => exact level adds meets
      | succ i later =>
        by_cases same : more 0 = fewer 0
        · exact level adds same
        have ⟨k, rest⟩ := later (adds.extra same) meets
        exact ⟨k + 1, fun s win free turns h =>
          (rest s win free turns h).pass (by have := (adds 1).1; grind) (.inr free)⟩
    -- The opponent never moves again, so the prover plays as if he passed.
    have waits : fewer 0 = false := by have := (adds 1).1; grind
    have ⟨k, rest⟩ := ih (more := more) (fewer := fun i => fewer (i + 1)) (.of_always (by grind))
    refine ⟨k + 1, fun s win free turns h => ?_⟩
    rcases h.2 with won | ⟨turn, _⟩ | ⟨_, ⟨hold, _⟩ | next⟩
    · exact ⟨h.1, .inl won⟩
    · simp [turns, waits] at turn
    · simp [win] at hold
    refine (rest (s.reply none) win (by simp [reply, win, free, Goal.afterReply]) (by simp [reply, turns]) (next none)).cover
      ⟨rfl, rfl, ?_, fun _ met => s.mine.mono met (by grind), fun _ met => s.theirs.mono met (by grind)⟩
      (by simp) (by simp [reply, win])
    simp [win, free, Goal.enough, Budget.atMost]

theorem Good.under (h : s.Good) (free : s.goal = .hold ∨ s.budget = none) (adds : Adds more s.proverTurn) :
    (s.under more).Good := by
  by_cases hold : s.goal = .hold
  · exact h.imp fun _ h n late => (h n late).hold_under hold adds
  have win : s.goal = .win := by cases goal : s.goal <;> simp_all
  obtain ⟨n, h⟩ := h
  have ⟨k, rest⟩ := win_under n adds
  exact ⟨k, fun _ late => (rest s win (free.resolve_left hold) rfl (h n (Nat.le_refl _))).cover
    ⟨rfl, rfl, Goal.enough_refl _ _, fun _ => id, fun _ => id⟩ (fun _ => late) (absurd · hold)⟩

end State

theorem Residual.good_under {r : Residual} (good : r.Good) (turns : Turns) : (r.under turns).Good := by
  simp only [under, cond_eq_ite, Bool.and_eq_true, beq_iff_eq]
  split
  case isFalse => exact good
  next valid =>
  have freed : Good { r with budget := if r.goal = .win then none else r.budget } :=
    good.cover ⟨rfl, rfl, by
      cases goal : r.goal
      · simp [state, Goal.enough, Budget.atMost]
      · simpa [state] using Goal.enough_refl _ _, fun _ => id, fun _ => id⟩
  exact State.Good.under freed (by cases goal : r.goal <;> simp [state]) (Turns.addsFrom_sound valid.2 fun _ => id)

end TicTacProof
