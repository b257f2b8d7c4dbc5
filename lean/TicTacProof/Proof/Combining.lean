import TicTacProof.Proof.Passing

/-! # Strategies that answer a move where it was made: pairing, and splitting into parts -/

namespace TicTacProof

/-- Getting `m` is of no use for this aim. -/
def Aim.Ignores (a : Aim) (m : Move) : Prop := ∀ S, (a.gain m).met S → a.met S

theorem Aim.Ignores.gain {a : Aim} {m : Move} (h : a.Ignores m) (m' : Move) : (a.gain m').Ignores m :=
  fun _ met => h _ (a.mono met (by grind))

theorem Aim.Ignores.lose {a : Aim} {m : Move} (h : a.Ignores m) (m' : Move) : (a.lose m').Ignores m :=
  fun _ met => h _ (a.mono met (by grind))

namespace State

/-- `s` is what is left of `t` once the prover resolves to answer `a` with `b`, and `b` with `a`. -/
structure Pairs (a b : Nat) (s t : State) : Prop where
  goal : s.goal = t.goal
  turns : s.proverTurn = t.proverTurn
  alternates : Alternates t.proverTurn
  budget : s.budget = t.goal.afterMove t.budget
  affords : t.goal.affords t.budget 1
  mine : ∀ S, s.mine.met S → t.mine.met fun x => S x ∧ x ≠ a ∧ x ≠ b
  theirs : ∀ S, t.theirs.met S → ¬ (S a ∧ S b) → s.theirs.met fun x => S x ∧ x ≠ a ∧ x ≠ b

variable {a b n k : Nat} {s t : State}

theorem Pairs.symm (h : Pairs a b s t) : Pairs b a s t :=
  { h with
    mine := fun S met => t.mine.mono (h.mine S met) (by grind)
    theirs := fun S met _ => s.theirs.mono (h.theirs S met (by grind)) (by grind) }

theorem Pairs.alive (p : Pairs a b s t) (h : s.Within n) : ¬ t.theirs.Done :=
  fun done => h.alive (s.theirs.mono (p.theirs _ done (by simp)) (by simp))

/-- After the opponent takes one of the pair, the other one restores `s`. -/
theorem Pairs.answer (p : Pairs a b s t) (ne : a ≠ b) (h : s.Within n) (turn : t.proverTurn 0 = false)
    (win : s.goal = .win → n < k) (hold : s.goal = .hold → k ≤ n) : (t.reply (some a)).Within k := by
  have alive : ¬ (t.reply (some a)).theirs.Done := fun done =>
    h.alive (s.theirs.mono (p.theirs _ done (by grind)) (by grind))
  obtain _ | k := k
  · exact ⟨alive, by have := p.goal; cases goal : t.goal <;> simp_all [reply]⟩
  have affords := p.affords
  refine ⟨alive, .inr (.inl ⟨by simp [reply, p.alternates 0, turn], ?_, some b, ?_⟩)⟩
  · cases goal : t.goal <;> simp_all [reply, Goal.affords, Goal.afterReply]
  refine h.cover ⟨p.goal, p.turns.trans p.alternates.tail_tail.symm, ?_, ?_, ?_⟩ (by grind) (by grind)
  · simp only [p.budget, move, reply]
    cases t.goal <;> cases t.budget <;>
      simp [Goal.enough, Goal.afterMove, Goal.afterReply, Budget.less, Budget.atMost]
  · exact fun S met => t.mine.mono (p.mine S met) (by grind)
  · exact fun S met => s.theirs.mono (p.theirs _ met (by grind)) (by grind)

theorem Within.pair (h : s.Within n) (p : Pairs a b s t) (ne : a ≠ b)
    (win : s.goal = .win → n + 2 ≤ k) (hold : s.goal = .hold → k ≤ n) : t.Within k := by
  induction k generalizing s t n with
  | zero => exact ⟨p.alive h, by have := p.goal; cases goal : t.goal <;> simp_all⟩
  | succ k ih =>
    refine ⟨p.alive h, ?_⟩
    obtain _ | n := n
    · exact absurd (hold h.2) (by omega)
    have affords := p.affords
    rcases h.2 with won | ⟨turn, budget, m, next⟩ | ⟨turn, ⟨goal, zero⟩ | next⟩
    · exact .inl (t.mine.mono (p.mine _ won) (by simp))
    · refine .inr (.inl ⟨p.turns ▸ turn, affords, m, ih next ?_ (by grind [move]) (by grind [move])⟩)
      exact ⟨p.goal, by simp [move, p.turns], p.alternates.tail, by simp [move, p.goal, p.budget],
        by simpa [move, p.goal, p.budget] using budget,
        fun S met => t.mine.mono (p.mine _ met) (by grind),
        fun S met _ => s.theirs.mono (p.theirs _ met (by grind)) (by grind)⟩
    · rw [p.goal] at goal
      exact .inr (.inr ⟨p.turns ▸ turn, .inl ⟨goal, by simpa [p.budget, goal, Goal.afterMove] using zero⟩⟩)
    rw [p.turns] at turn
    refine .inr (.inr ⟨turn, .inr fun m => ?_⟩)
    by_cases isA : m = some a
    · exact isA ▸ p.answer ne h turn (by grind) (by grind)
    by_cases isB : m = some b
    · exact isB ▸ p.symm.answer ne.symm h turn (by grind) (by grind)
    refine ih (next m) ⟨p.goal, by simp [reply, p.turns], p.alternates.tail, ?_, ?_,
      fun S met => t.mine.mono (p.mine _ met) (by grind),
      fun S met _ => s.theirs.mono (p.theirs _ met (by grind)) (by grind)⟩
      (by grind [reply]) (by grind [reply])
    · simp only [reply, p.goal, p.budget]
      cases t.goal <;> rfl
    · cases goal : t.goal <;> simp_all [reply, Goal.affords, Goal.afterReply]

theorem Good.pair (h : s.Good) (p : Pairs a b s t) (ne : a ≠ b) : t.Good := by
  obtain ⟨least, h⟩ := h
  refine ⟨least + 2, fun k _ => ?_⟩
  cases goal : s.goal
  · exact (h (k - 2) (by omega)).pair p ne (by omega) (by simp [goal])
  · exact (h k (by omega)).pair p ne (by simp [goal]) (by simp)

/-- The prover has no winning set, and only has to hold. -/
abbrev blocking (budget : Budget) (turns : Nat → Bool) (theirs : Aim) : State :=
  ⟨.hold, budget, turns, ⟨fun _ => False, fun h _ => h⟩, theirs⟩

theorem Within.lighten {budget : Budget} {turns : Nat → Bool} {one two : Aim}
    (h : (blocking budget turns one).Within n) (sub : ∀ S, two.met S → one.met S) :
    (blocking budget turns two).Within n :=
  h.cover ⟨rfl, rfl, Goal.enough_refl _ _, fun _ => id, sub⟩ (by simp) (by simp)

/-- The part `two` always waits with the opponent to move; the prover's turns are spent in `one`. -/
theorem Within.join {budget : Budget} {waiting turns : Nat → Bool} {one two : Aim}
    (alternates : Alternates waiting) (start : waiting 0 = false)
    (phase : turns = waiting ∨ turns = fun i => waiting (i + 1)) (apart : ∀ m, one.Ignores m ∨ two.Ignores m)
    (h₁ : (blocking budget turns one).Within n) (h₂ : (blocking budget waiting two).Within n) :
    (blocking budget turns (one.or two)).Within n := by
  induction n generalizing budget turns one two with
  | zero => exact ⟨fun done => done.elim h₁.alive h₂.alive, rfl⟩
  | succ n ih =>
    refine ⟨fun done => done.elim h₁.alive h₂.alive, .inr ?_⟩
    have wait {aim : Aim} (h : (blocking budget waiting aim).Within (n + 1)) (spent : Nat) :
        (blocking (budget.less spent) waiting aim).Within n :=
      h.cover ⟨rfl, rfl, by cases budget <;> simp [Goal.enough, Budget.less, Budget.atMost],
        fun _ => id, fun _ => id⟩ (by simp) (by simp)
    rcases phase with rfl | rfl
    · refine .inr ⟨start, Classical.or_iff_not_imp_left.2 fun left m => ?_⟩
      have next {aim : Aim} (h : (blocking budget turns aim).Within (n + 1)) :
          (blocking (budget.less 1) (fun i => turns (i + 1)) (aim.gain m)).Within n := by
        rcases h.2 with won | ⟨turn, _⟩ | ⟨_, spent | next⟩
        · exact won.elim
        · simp [start] at turn
        · exact (left spent).elim
        · exact next m
      rcases apart m with ignores | ignores
      · exact (ih (.inr rfl) (fun m' => (apart m').symm.imp_left (·.gain m)) (next h₂) (wait h₁ 1)).lighten
          fun S met => met.symm.imp_right (ignores S)
      · exact (ih (.inr rfl) (fun m' => (apart m').imp_left (·.gain m)) (next h₁) (wait h₂ 1)).lighten
          fun S met => met.imp_right (ignores S)
    · rcases h₁.2 with won | ⟨turn, affords, m, next⟩ | ⟨turn, _⟩
      · exact won.elim
      · have h₂ : (blocking budget waiting two).Within n := by simpa [Budget.less] using wait h₂ 0
        refine .inl ⟨turn, affords, m, ?_⟩
        exact (ih (.inl alternates.tail_tail) (fun m' => (apart m').imp_left (·.lose m)) next h₂).lighten
          fun S met => met.imp_right (two.mono · (by grind))
      · simp [alternates 0, start] at turn

theorem Good.join {budget : Budget} {turns : Nat → Bool} {one two : Aim} (alternates : Alternates turns)
    (start : turns 0 = false) (apart : ∀ m, one.Ignores m ∨ two.Ignores m)
    (h₁ : (blocking budget turns one).Good) (h₂ : (blocking budget turns two).Good) :
    (blocking budget turns (one.or two)).Good :=
  let ⟨a, h₁⟩ := h₁
  let ⟨b, h₂⟩ := h₂
  ⟨a + b, fun n _ => .join alternates start (.inl rfl) apart (h₁ n (by omega)) (h₂ n (by omega))⟩

end State

end TicTacProof
