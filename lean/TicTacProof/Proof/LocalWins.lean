import TicTacProof.Proof.Symmetries

/-! # What a local win says, and why the three ways to get one are sound: a move, cases, and a symmetry -/

namespace TicTacProof.Zones
open Mask State

variable {r : Residual} {A B : Nat → Bool} {length i p : Nat} {turn : Bool}

/-! ## Later positions -/

/-- The prover has added the points `A`, and the opponent `B`. A point of both is one that he had first. -/
def later (r : Residual) (A B : Nat → Bool) (budget : Budget) (word : Nat → Bool) : State :=
  ⟨.win, budget, word,
    ⟨fun S => (aim r.mine).met fun x => A x ∨ S x ∧ ¬ B x, fun h _ => Aim.mono _ h (by grind)⟩,
    ⟨fun S => (aim r.theirs).met fun x => (B x ∨ S x) ∧ ¬ A x, fun h _ => Aim.mono _ h (by grind)⟩⟩

/-- He wins there within `length` moves. `turn` says whether he is to move. -/
def Wins (r : Residual) (turn : Bool) (length : Nat) (A B : Nat → Bool) : Prop :=
  ∀ budget word n, Alternates word → word 0 = turn → Goal.win.affords budget length →
    2 * length + (!turn).toNat ≤ n → (later r A B budget word).Within n

def Alive (r : Residual) (A B : Nat → Bool) : Prop := ¬ (aim r.theirs).met fun x => B x ∧ ¬ A x

theorem Alive.not_done {budget : Budget} {word : Nat → Bool} (h : Alive r A B) :
    ¬ (later r A B budget word).theirs.Done := fun done => h (Aim.mono (aim r.theirs) done (by simp))

theorem Wins.mono {more : Nat} (h : Wins r turn length A B) (le : length ≤ more) : Wins r turn more A B :=
  fun budget word n alternates now affords late =>
    h budget word n alternates now (by cases budget <;> simp_all [Goal.affords]; omega) (by omega)

theorem Wins.of_done (alive : Alive r A B) (won : (aim r.mine).met (A ·)) : Wins r false length A B
  | _, _, _ + 1, _, _, _, _ => ⟨alive.not_done, .inl (Aim.mono (aim r.mine) won fun _ => .inl)⟩

theorem Wins.of_replies (alive : Alive r A B) (h : ∀ m : Move, Wins r true length A fun x => B x || m == some x) :
    Wins r false length A B
  | budget, word, n + 1, alternates, now, affords, late => by
    refine ⟨alive.not_done, .inr (.inr ⟨now, .inr fun m => ?_⟩)⟩
    refine (h m budget _ n alternates.tail (by simp [alternates 0, now]) affords (by simpa using late)).cover
      ⟨rfl, rfl, Goal.enough_refl _ _, fun _ met => Aim.mono (aim r.mine) met (by grind),
        fun _ met => Aim.mono (aim r.theirs) met (by grind)⟩ (by simp) (by simp)

theorem Wins.of_move (alive : Alive r A B) (free : B p → A p) (h : Wins r false length (fun x => A x || x == p) B) :
    Wins r true (1 + length) A B := by
  intro budget word n alternates now affords late
  obtain _ | n := n
  · omega
  have ⟨one, rest⟩ : Goal.win.affords budget 1 ∧ Goal.win.affords (budget.less 1) length := by
    cases budget <;> simp_all [Goal.affords, Budget.less]
    omega
  refine ⟨alive.not_done, .inr (.inl ⟨now, one, some p, ?_⟩)⟩
  exact (h _ _ n alternates.tail (by simp [alternates 0, now]) rest (by simp at late ⊢; omega)).cover
    ⟨rfl, rfl, Goal.enough_refl _ _, fun _ met => Aim.mono (aim r.mine) met (by grind),
      fun _ met => Aim.mono (aim r.theirs) met (by grind)⟩ (by simp) (by simp)

theorem Wins.good (h : Wins r r.turns.now length (fun _ => false) fun _ => false) (win : r.goal = .win)
    (alternates : r.turns.alternates) (affords : r.affords length) : r.Good :=
  ⟨_, fun n late => (h r.budget _ n (Turns.alternates_sound alternates) rfl (win ▸ affords) late).cover
    ⟨win.symm, rfl, Goal.enough_refl _ _, fun _ met => Aim.mono (aim r.mine) met (by simp),
      fun _ met => Aim.mono (aim r.theirs) met (by simp)⟩ (by simp) (by simp)⟩

/-! ## Counting in the sets of `theirs` -/

def count (r : Residual) (i : Nat) (test : Nat → Bool) : Nat :=
  (members r.points).countP fun p => inSet r i p && test p

variable {test one other : Nat → Bool}

theorem count_eq_zero : count r i test = 0 ↔ ∀ p, inSet r i p → test p = false := by
  have := @point_of_inSet r i
  simp only [count, List.countP_eq_zero, mem_members]
  grind

theorem count_mono (h : ∀ p, inSet r i p → one p → other p) : count r i one ≤ count r i other :=
  List.countP_mono_left (by grind)

theorem count_split (test one : Nat → Bool) :
    count r i test = count r i (fun p => test p && one p) + count r i fun p => test p && !one p := by
  unfold count
  induction members r.points <;> grind

theorem count_le_add (h : ∀ p, inSet r i p → test p → one p ∨ other p) :
    count r i test ≤ count r i one + count r i other :=
  count_split test one ▸ Nat.add_le_add (count_mono (by grind)) (count_mono (by grind))

theorem count_le_one {m : Move} (h : ∀ p, test p → m = some p) : count r i test ≤ 1 :=
  Nat.le_trans (List.countP_mono_left (q := (· == m.getD 0)) (by grind))
    (List.nodup_iff_count.1 nodup_members (m.getD 0))

/-! ## Local wins -/

structure Terms where
  (stone zone gift : Nat → Bool)
  need : Nat → Nat
  length : Nat

/-- A position that the local win speaks of. -/
structure Terms.Met (t : Terms) (r : Residual) (A B : Nat → Bool) : Prop where
  stones : ∀ p, r.points.testBit p → t.stone p → A p
  zone : ∀ p, r.points.testBit p → t.zone p → B p → A p
  needs : ∀ i < r.theirs.length, (∀ p, inSet r i p → A p = false) → t.need i ≤ count r i fun p => !B p && !t.gift p

def Terms.Guarded (t : Terms) (r : Residual) : Prop :=
  ∀ i < r.theirs.length, t.need i = 0 → ∃ p, inSet r i p ∧ t.zone p

structure Terms.Sure (t : Terms) (r : Residual) (turn : Bool) : Prop where
  guarded : t.Guarded r
  wins : ∀ A B, t.Met r A B → Wins r turn t.length A B

variable {t c : Terms}

theorem Terms.Met.alive (h : t.Met r A B) (guarded : t.Guarded r) : Alive r A B := fun met => by
  have ⟨i, low, all⟩ := met_theirs.1 met
  have need := h.needs i low (by grind)
  rw [count_eq_zero.2 (by grind)] at need
  have ⟨p, has, zone⟩ := guarded i low (by omega)
  have := h.zone p (point_of_inSet has) zone
  grind

/-- `c` is a case of `t` for these `replies`. `held` is the stones of `t` and its move. -/
structure Terms.HasCase (t : Terms) (r : Residual) (held : Nat → Bool) (c : Terms) (replies : Nat → Bool) : Prop where
  stones : ∀ p, r.points.testBit p → c.stone p → held p
  apart : ∀ p, r.points.testBit p → c.zone p → replies p = false
  zone : ∀ p, r.points.testBit p → c.zone p → t.zone p
  asks : ∀ i < r.theirs.length, count r i held = 0 → c.need i ≠ 0 → t.need i ≤ count r i (fun _ => true) →
    c.need i + count r i (fun p => c.gift p && !t.gift p) +
      min 1 (count r i fun p => replies p && !t.gift p && !c.gift p) ≤ t.need i

theorem Terms.HasCase.met {held replies : Nat → Bool} {m : Move} (case : t.HasCase r held c replies)
    (h : t.Met r A B) (has : ∀ p, r.points.testBit p → held p → A p)
    (answered : ∀ p, m = some p → r.points.testBit p → held p ∨ replies p) :
    c.Met r A fun x => B x || m == some x := by
  refine ⟨fun p point stone => has p point (case.stones p point stone), fun p point zone => ?_, fun i low untouched => ?_⟩
  · have := h.zone p point (case.zone p point zone)
    have := case.apart p point zone
    grind
  by_cases zero : c.need i = 0
  · omega
  have point := @point_of_inSet r i
  have before := h.needs i low untouched
  have asks := case.asks i low (count_eq_zero.2 (by grind)) zero (Nat.le_trans before (count_mono (by simp)))
  let lost (p : Nat) := m == some p && !t.gift p && !c.gift p
  have single : count r i lost ≤ 1 := count_le_one (m := m) (by grind)
  have charged : count r i lost ≤ count r i fun p => replies p && !t.gift p && !c.gift p := count_mono (by grind)
  have gifted : count r i (fun p => !B p && !t.gift p) ≤
      count r i (fun p => c.gift p && !t.gift p) + count r i fun p => !B p && !t.gift p && !c.gift p :=
    count_le_add (by grind)
  have replied : count r i (fun p => !B p && !t.gift p && !c.gift p) ≤
      count r i lost + count r i fun p => !(B p || m == some p) && !c.gift p := count_le_add (by grind)
  omega

theorem Terms.Met.gain (h : t.Met r A B) (p : Nat) : t.Met r (fun x => A x || x == p) B :=
  ⟨by have := h.stones; grind, by have := h.zone; grind, fun i low untouched => h.needs i low (by grind)⟩

/-! ## Symmetries -/

variable {point set image : Nat → Nat}

theorem Wins.map (s : Symmetric r point set image) (h : Wins r turn length (A ∘ image) (B ∘ image)) :
    Wins r turn length A B := by
  intro budget word n alternates now affords late
  refine (h budget word n alternates now affords late).embed (link := fun x y => r.points.testBit y ∧ x = point y)
    (by have := s.back; grind [OneToOne]) ⟨rfl, rfl, Goal.enough_refl _ _, ?_, ?_⟩ (by simp) (by simp)
  · intro S S' ⟨old, mem, within⟩ sub
    have ⟨new, mem, from'⟩ := s.mine old mem
    refine ⟨new, mem, fun y has => ?_⟩
    have inside := point_of_mine mem has
    have := within _ (from' y has)
    simp only [Function.comp, (s.back y inside).2] at this
    exact this.imp_right (And.imp_left (sub _ y ⟨inside, rfl⟩))
  · intro S S' met sub
    have ⟨i, low, within⟩ := met_theirs.1 met
    refine met_theirs.2 ⟨set i, (s.theirs i low).1, fun x has => ?_⟩
    have ⟨inside, undone⟩ := s.forth x (point_of_inSet has)
    have := within (image x) (by rw [← (s.theirs i low).2 _ inside, undone, has])
    exact this.imp_left (Or.imp_right (sub x _ ⟨inside, undone.symm⟩))

theorem count_image (s : Symmetric r point set image) (low : i < r.theirs.length) (test : Nat → Bool) :
    count r (set i) test = count r i (test ∘ point) := by
  have back := s.back
  have forth := s.forth
  have permuted : (members r.points).Perm ((members r.points).map point) := by
    refine (List.perm_ext_iff_of_nodup nodup_members (List.pairwise_map.2 ?_)).2 fun x => ?_
    · exact List.Pairwise.imp_of_mem (by simp only [mem_members]; grind) nodup_members
    · simp only [List.mem_map, mem_members]
      exact ⟨fun inside => ⟨_, forth x inside⟩, by grind⟩
  rw [count, permuted.countP_eq, List.countP_map]
  exact List.countP_congr fun y mem => by simp [(s.theirs i low).2 y (mem_members.1 mem)]

def Terms.map (t : Terms) (point set : Nat → Nat) : Terms :=
  ⟨t.stone ∘ point, t.zone ∘ point, t.gift ∘ point, t.need ∘ set, t.length⟩

theorem Terms.Sure.map (h : t.Sure r turn) (s : Symmetric r point set image) : (t.map point set).Sure r turn := by
  constructor
  · intro i low zero
    have ⟨x, has, zone⟩ := h.guarded (set i) (s.theirs i low).1 zero
    have ⟨inside, undone⟩ := s.forth x (point_of_inSet has)
    exact ⟨image x, by rw [← (s.theirs i low).2 _ inside, undone, has], by simpa [Terms.map, undone] using zone⟩
  refine fun A B met => Wins.map s (h.wins _ _ ⟨fun x inside stone => ?_, fun x inside zone => ?_,
    fun j listed untouched => ?_⟩)
  · exact met.stones _ (s.forth x inside).1 (by simpa [Terms.map, (s.forth x inside).2] using stone)
  · exact met.zone _ (s.forth x inside).1 (by simpa [Terms.map, (s.forth x inside).2] using zone)
  obtain ⟨i, low, rfl⟩ := s.onto j listed
  have same := (s.theirs i low).2
  have back := s.back
  have inside := @point_of_inSet r i
  rw [count_image s low]
  exact Nat.le_trans (met.needs i low fun y has => by have := untouched (point y); grind)
    (count_mono (by simp only [Terms.map]; grind))

end TicTacProof.Zones
