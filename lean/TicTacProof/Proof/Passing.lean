import TicTacProof.Proof.Turns

/-!
# The game with passing

The rules are proved for a game that is easier to reason about than the real one: its points are all
the natural numbers, and either player may pass. Taking a point that is gone changes nothing.
-/

namespace TicTacProof

/-- What a player is after: `met S` says that getting the points `S` would make him the winner. -/
structure Aim where
  met : (Nat → Prop) → Prop
  mono : ∀ {A B : Nat → Prop}, met A → (∀ x, A x → B x) → met B

/-- A point, or `none` to pass. -/
abbrev Move := Option Nat

namespace Aim

def Done (a : Aim) : Prop := a.met fun _ => False

def gain (a : Aim) (m : Move) : Aim :=
  ⟨fun S => a.met fun x => S x ∨ m = some x, fun h _ => a.mono h (by grind)⟩

def lose (a : Aim) (m : Move) : Aim :=
  ⟨fun S => a.met fun x => S x ∧ m ≠ some x, fun h _ => a.mono h (by grind)⟩

def or (a b : Aim) : Aim :=
  ⟨fun S => a.met S ∨ b.met S, fun h sub => h.imp (a.mono · sub) (b.mono · sub)⟩

theorem ext {a b : Aim} (h : ∀ S, a.met S ↔ b.met S) : a = b := by
  cases a; cases b
  congr
  exact funext fun S => propext (h S)

end Aim

structure State where
  goal : Goal
  budget : Budget
  proverTurn : Nat → Bool
  mine : Aim
  theirs : Aim

namespace State

def move (s : State) (m : Move) : State :=
  ⟨s.goal, s.goal.afterMove s.budget, fun i => s.proverTurn (i + 1), s.mine.gain m, s.theirs.lose m⟩

def reply (s : State) (m : Move) : State :=
  ⟨s.goal, s.goal.afterReply s.budget, fun i => s.proverTurn (i + 1), s.mine.lose m, s.theirs.gain m⟩

/-- The prover reaches his goal if play is cut off after this many turns. -/
def Within : Nat → State → Prop
  | 0, s => ¬ s.theirs.Done ∧ s.goal = .hold
  | n + 1, s => ¬ s.theirs.Done ∧ (s.mine.Done ∨
      (s.proverTurn 0 = true ∧ s.goal.affords s.budget 1 ∧ ∃ m, Within n (s.move m)) ∨
      (s.proverTurn 0 = false ∧ (s.goal = .hold ∧ s.budget = some 0 ∨ ∀ m, Within n (s.reply m))))

/-- The prover reaches his goal at every late enough cut-off. This one form serves both goals. -/
def Good (s : State) : Prop := ∃ least, ∀ n, least ≤ n → s.Within n

variable {s t : State} {n k : Nat}

theorem Within.alive (h : s.Within n) : ¬ s.theirs.Done := by
  cases n <;> exact h.1

theorem Good.alive (h : s.Good) : ¬ s.theirs.Done :=
  let ⟨least, h⟩ := h
  (h least (Nat.le_refl _)).alive

theorem Good.of_done (won : s.mine.Done) (alive : ¬ s.theirs.Done) : s.Good :=
  ⟨1, fun | _ + 1, _ => ⟨alive, .inl won⟩⟩

theorem Good.of_move {m : Move} (turn : s.proverTurn 0 = true) (budget : s.goal.affords s.budget 1)
    (h : (s.move m).Good) : s.Good := by
  have alive : ¬ s.theirs.Done := fun done => h.alive (s.theirs.mono done (by simp))
  obtain ⟨least, h⟩ := h
  exact ⟨least + 1, fun | n + 1, _ => ⟨alive, .inr (.inl ⟨turn, budget, m, h n (by omega)⟩)⟩⟩

theorem Good.of_unreachable (hold : s.goal = .hold) (never : ∀ S, ¬ s.theirs.met S) : s.Good := by
  refine ⟨0, fun n _ => ?_⟩
  clear ‹0 ≤ n›
  induction n generalizing s with
  | zero => exact ⟨never _, hold⟩
  | succ n ih =>
    refine ⟨never _, .inr ?_⟩
    cases s.proverTurn 0
    · exact .inr ⟨rfl, .inr fun m => ih hold fun _ => never _⟩
    · exact .inl ⟨rfl, by simp [hold, Goal.affords], none, ih hold fun _ => never _⟩

/-- `t` is at least as easy for the prover as `s`, when the point `x` of `s` is read as the point `y` of
`t` wherever `link x y`. -/
structure Embeds (link : Nat → Nat → Prop) (s t : State) : Prop where
  goal : s.goal = t.goal
  turns : s.proverTurn = t.proverTurn
  budget : t.goal.enough s.budget t.budget
  mine : ∀ A B : Nat → Prop, s.mine.met A → (∀ x y, link x y → A x → B y) → t.mine.met B
  theirs : ∀ A B : Nat → Prop, t.theirs.met B → (∀ x y, link x y → B y → A x) → s.theirs.met A

def OneToOne (link : Nat → Nat → Prop) : Prop :=
  ∀ x y x' y', link x y → link x' y' → (x = x' ↔ y = y')

theorem OneToOne.counterpart {link : Nat → Nat → Prop} (h : OneToOne link) (m : Move) :
    ∃ m' : Move, ∀ x y, link x y → (m = some x ↔ m' = some y) := by
  unfold OneToOne at h
  by_cases linked : ∃ x y, m = some x ∧ link x y
  · obtain ⟨x, y, _⟩ := linked
    exact ⟨some y, by grind⟩
  · exact ⟨none, by grind⟩

theorem _root_.TicTacProof.Goal.enough_refl (goal : Goal) (budget : Budget) : goal.enough budget budget := by
  cases goal <;> cases budget <;> simp [Goal.enough, Budget.atMost]

theorem _root_.TicTacProof.Goal.enough_step {goal : Goal} {a b : Budget} (h : goal.enough a b) :
    goal.enough (goal.afterMove a) (goal.afterMove b) ∧ goal.enough (goal.afterReply a) (goal.afterReply b) ∧
      (goal.affords a 1 → goal.affords b 1) ∧ (goal = .hold → a = some 0 → b = some 0) := by
  cases goal <;> cases a <;> cases b <;>
    simp_all [Goal.enough, Budget.atMost, Goal.afterMove, Goal.afterReply, Budget.less, Goal.affords] <;> omega

/-- A strategy carries over along an embedding, and to any cut-off that is kinder to the prover. -/
theorem Within.embed {link : Nat → Nat → Prop} (h : s.Within n) (oneToOne : OneToOne link)
    (e : Embeds link s t) (win : s.goal = .win → n ≤ k) (hold : s.goal = .hold → k ≤ n) : t.Within k := by
  induction k generalizing s t n with
  | zero =>
    refine ⟨fun done => h.alive (e.theirs _ _ done (by simp)), e.goal ▸ ?_⟩
    cases n with
    | zero => exact h.2
    | succ n => cases goal : s.goal <;> simp_all
  | succ k ih =>
    refine ⟨fun done => h.alive (e.theirs _ _ done (by simp)), ?_⟩
    obtain _ | n := n
    · exact absurd (hold h.2) (by omega)
    have ⟨moved, replied, affords, spent⟩ := Goal.enough_step e.budget
    have win : s.goal = .win → n ≤ k := by grind
    have hold : s.goal = .hold → k ≤ n := by grind
    rcases h.2 with won | ⟨turn, budget, m, next⟩ | ⟨turn, ⟨goal, zero⟩ | next⟩
    · exact .inl (e.mine _ _ won (by simp))
    · have ⟨m', same⟩ := oneToOne.counterpart m
      refine .inr (.inl ⟨e.turns ▸ turn, affords (e.goal ▸ budget), m', ih next ?_ win hold⟩)
      exact ⟨e.goal, by simp [move, e.turns], by simpa [move, e.goal] using moved,
        fun A B met sub => e.mine _ _ met (by grind), fun A B met sub => e.theirs _ _ met (by grind)⟩
    · exact .inr (.inr ⟨e.turns ▸ turn, .inl ⟨e.goal ▸ goal, spent (e.goal ▸ goal) zero⟩⟩)
    · refine .inr (.inr ⟨e.turns ▸ turn, .inr fun m' => ?_⟩)
      have flipped : OneToOne fun y x => link x y := fun _ _ _ _ a b => (oneToOne _ _ _ _ a b).symm
      have ⟨m, same⟩ := flipped.counterpart m'
      refine ih (next m) ?_ win hold
      exact ⟨e.goal, by simp [reply, e.turns], by simpa [reply, e.goal] using replied,
        fun A B met sub => e.mine _ _ met (by grind), fun A B met sub => e.theirs _ _ met (by grind)⟩

theorem Good.embed {link : Nat → Nat → Prop} (h : s.Good) (oneToOne : OneToOne link) (e : Embeds link s t) :
    t.Good :=
  h.imp fun _ h n late => (h n late).embed oneToOne e (by simp) (by simp)

/-- An embedding that renames nothing. -/
structure Covers (s t : State) : Prop where
  goal : s.goal = t.goal
  turns : s.proverTurn = t.proverTurn
  budget : t.goal.enough s.budget t.budget
  mine : ∀ S, s.mine.met S → t.mine.met S
  theirs : ∀ S, t.theirs.met S → s.theirs.met S

theorem Within.cover (h : s.Within n) (c : Covers s t) (win : s.goal = .win → n ≤ k)
    (hold : s.goal = .hold → k ≤ n) : t.Within k :=
  h.embed (link := Eq) (by grind [OneToOne])
    ⟨c.goal, c.turns, c.budget, fun _ _ met _ => t.mine.mono (c.mine _ met) (by grind),
      fun _ _ met _ => s.theirs.mono (c.theirs _ met) (by grind)⟩ win hold

theorem Good.cover (h : s.Good) (c : Covers s t) : t.Good :=
  h.imp fun _ h n late => (h n late).cover c (by simp) (by simp)

/-- Every point from `bound` on is worth no more to the opponent than a pass, so finitely many
cut-offs are involved. -/
theorem Good.of_replies (turn : s.proverTurn 0 = false) (bound : Nat)
    (beyond : ∀ p, bound ≤ p → Covers (s.reply none) (s.reply (some p)))
    (h : ∀ p, (s.reply (some p)).Good) : s.Good := by
  have pass : (s.reply none).Good := (h 0).cover
    ⟨rfl, rfl, Goal.enough_refl _ _, fun _ met => s.mine.mono met (by grind),
      fun _ met => s.theirs.mono met (by grind)⟩
  have alive : ¬ s.theirs.Done := fun done => pass.alive (s.theirs.mono done (by simp))
  have below : ∀ bound, ∃ least, ∀ p < bound, ∀ n, least ≤ n → (s.reply (some p)).Within n := by
    intro bound
    induction bound with
    | zero => simp
    | succ p ih =>
      have ⟨a, _⟩ := ih
      have ⟨b, _⟩ := h p
      exact ⟨a + b, fun q _ n _ => by by_cases q = p <;> grind⟩
  obtain ⟨a, below⟩ := below bound
  obtain ⟨b, pass⟩ := pass
  refine ⟨a + b + 1, fun | n + 1, _ => ⟨alive, .inr (.inr ⟨turn, .inr fun m => ?_⟩)⟩⟩
  obtain _ | p := m
  · exact pass n (by omega)
  by_cases small : p < bound
  · exact below p small n (by omega)
  · exact (pass n (by omega)).cover (beyond p (by omega)) (by simp) (by simp)

/-- For `hold`, an aim that needs more moves than the opponent has may be ignored. -/
theorem Within.ignoring {far theirs : Aim} {d : Nat} (h : s.Within n) (hold : s.goal = .hold)
    (budget : s.budget = some d) (tooFar : ∀ points : List Nat, far.met (· ∈ points) → d < points.length)
    (either : ∀ S, theirs.met S → s.theirs.met S ∨ far.met S) : { s with theirs }.Within n := by
  have alive {s : State} {far theirs : Aim} {n d : Nat} (h : s.Within n)
      (tooFar : ∀ points : List Nat, far.met (· ∈ points) → d < points.length)
      (either : ∀ S, theirs.met S → s.theirs.met S ∨ far.met S) : ¬ theirs.Done := fun done =>
    (either _ done).elim h.alive fun met => Nat.not_lt_zero _ (tooFar [] (far.mono met (by simp)))
  induction n generalizing s far theirs d with
  | zero => exact ⟨alive h tooFar either, hold⟩
  | succ n ih =>
    refine ⟨alive h tooFar either, ?_⟩
    rcases h.2 with won | ⟨turn, affords, m, next⟩ | ⟨turn, spent | next⟩
    · exact .inl won
    · refine .inr (.inl ⟨turn, affords, m, ?_⟩)
      exact ih (theirs := theirs.lose m) next hold (by simp [move, hold, budget, Goal.afterMove]) tooFar
        fun S met => (either _ met).imp_right (far.mono · (by grind))
    · exact .inr (.inr ⟨turn, .inl spent⟩)
    · obtain _ | d := d
      · exact .inr (.inr ⟨turn, .inl ⟨hold, budget⟩⟩)
      refine .inr (.inr ⟨turn, .inr fun m => ?_⟩)
      refine ih (far := far.gain m) (theirs := theirs.gain m) (d := d) (next m) hold
        (by simp [reply, hold, budget, Goal.afterReply, Budget.less]) (fun points met => ?_)
        fun S met => either _ met
      simpa using tooFar (m.getD 0 :: points) (far.mono met (by grind))

end State

end TicTacProof
