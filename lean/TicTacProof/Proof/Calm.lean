import TicTacProof.Proof.Combining
import TicTacProof.Proof.Symmetries

/-! # What a guard says, and the ways to get one: a pairing, a round of play, and a symmetry -/

namespace TicTacProof.Guards
open Mask State

variable {r : Residual} {stones seen his : List Nat} {i j p c : Nat}

/-! ## Holding against an aim -/

/-- The prover holds for ever, with the opponent to move. -/
def Safe (theirs : Aim) : Prop :=
  ∀ n budget word, Alternates word → word 0 = false → (blocking budget word theirs).Within n

theorem Safe.lighten {one two : Aim} (h : Safe one) (sub : ∀ S, two.met S → one.met S) : Safe two :=
  fun n budget word alternates turn => (h n budget word alternates turn).lighten sub

theorem Safe.of_round {theirs : Aim} (h : ∀ p, ∃ c, Safe ((theirs.gain (some p)).lose (some c))) : Safe theirs := by
  intro n budget word alternates turn
  have answer (m : Move) : ∃ c, Safe ((theirs.gain m).lose (some c)) :=
    (h (m.getD 0)).imp fun _ safe => safe.lighten fun _ met => theirs.mono met (by grind)
  have alive (m : Move) : ¬ (theirs.gain m).Done := fun done =>
    have ⟨_, safe⟩ := answer m
    (safe 0 budget word alternates turn).alive (theirs.mono done (by simp))
  have start : ¬ theirs.Done := fun done => alive none (theirs.mono done (by simp))
  obtain _ | n := n
  · exact ⟨start, rfl⟩
  refine ⟨start, .inr (.inr ⟨turn, .inr fun m => ?_⟩)⟩
  obtain _ | n := n
  · exact ⟨alive m, rfl⟩
  have ⟨c, safe⟩ := answer m
  exact ⟨alive m, .inr (.inl ⟨by simp [reply, alternates 0, turn], rfl, some c,
    safe n _ _ alternates.tail.tail (by simp [reply, alternates 1, alternates 0, turn])⟩)⟩

/-- The opponent needs both of some pair, and the pairs of different owners share no point. -/
theorem Safe.of_pairs {owns : Nat → Nat → Prop} (apart : ∀ s t p, owns s p → owns t p → s = t) (m : Nat) :
    Safe ⟨fun S => ∃ i < m, (∃ a b, a ≠ b ∧ owns i a ∧ owns i b) ∧ ∀ p, owns i p → S p, by grind⟩ := by
  intro n budget word alternates turn
  induction m with
  | zero =>
    have ⟨least, h⟩ : (blocking budget word ⟨fun _ => False, fun h _ => h⟩).Good := .of_unreachable rfl fun _ => id
    exact (h (least + n) (by omega)).cover ⟨rfl, rfl, Goal.enough_refl _ _, fun _ => id, by simp⟩ (by simp) (by simp)
  | succ m ih =>
    by_cases paired : ∃ a b, a ≠ b ∧ owns m a ∧ owns m b
    · have ⟨a, b, ne, _⟩ := paired
      exact ih.pair (a := a) (b := b) ⟨rfl, rfl, alternates, rfl, rfl, fun _ => id,
        fun S ⟨i, _, two, _⟩ _ => ⟨i, by grind, two, by grind⟩⟩ ne (by simp) (by simp)
    · exact ih.lighten fun S ⟨i, _, two, all⟩ =>
        ⟨i, Nat.lt_of_le_of_ne (by omega) fun same => paired (same ▸ two), two, all⟩

/-! ## Later positions, where she has `stones` and he has `his` -/

def Live (r : Residual) (stones : List Nat) (i : Nat) : Prop := i < r.theirs.length ∧ ∀ p ∈ stones, ¬ inSet r i p

def Misses (r : Residual) (his : List Nat) (i p : Nat) : Prop := inSet r i p ∧ p ∉ his

def needed (r : Residual) (stones his : List Nat) : Aim :=
  ⟨fun S => ∃ i, Live r stones i ∧ ∀ p, Misses r his i p → S p, by grind⟩

/-- A live set misses no point but `c`. -/
def Short (r : Residual) (stones his : List Nat) (i c : Nat) : Prop := Live r stones i ∧ ∀ p, Misses r his i p → p = c

/-- A live set misses `c`, and no other point but `a`. -/
def Arm (r : Residual) (stones his : List Nat) (i c a : Nat) : Prop :=
  Live r stones i ∧ Misses r his i c ∧ ∀ p, Misses r his i p → p = c ∨ p = a

structure Calm (r : Residual) (stones his : List Nat) : Prop where
  long : ∀ i c, ¬ Short r stones his i c
  apart : ∀ i j c a b, Arm r stones his i c a → Arm r stones his j c b → i = j

theorem Calm.exists_other (calm : Calm r stones his) (live : Live r stones i) (c : Nat) : ∃ p, Misses r his i p ∧ p ≠ c :=
  Classical.byContradiction fun _ => calm.long i c ⟨live, by grind⟩

theorem Calm.of_ordered (long : ∀ i c, ¬ Short r stones his i c)
    (apart : ∀ i j c a b, Arm r stones his i c a → Arm r stones his j c b → ¬ i < j) : Calm r stones his :=
  ⟨long, fun i j c a b one other => by have := apart i j c a b one other; have := apart j i c b a other one; omega⟩

/-- It stays calm if she has more and he has less. -/
theorem Calm.mono {more fewer : List Nat} (calm : Calm r stones his) (hers : stones ⊆ more) (sub : fewer ⊆ his) :
    Calm r more fewer := by
  have live {i : Nat} (h : Live r more i) : Live r stones i := ⟨h.1, fun p mem => h.2 p (hers mem)⟩
  have misses {i p : Nat} (h : Misses r his i p) : Misses r fewer i p := ⟨h.1, fun mem => h.2 (sub mem)⟩
  have arm {i c a : Nat} (h : Arm r more fewer i c a) : Arm r stones his i c a := by
    have ⟨p, missed, _⟩ := calm.exists_other (live h.1) a
    have only (p : Nat) (missed : Misses r his i p) := h.2.2 p (misses missed)
    exact ⟨live h.1, by grind, only⟩
  exact ⟨fun i c h => calm.long i c ⟨live h.1, fun p missed => h.2 p (misses missed)⟩,
    fun i j c a b one other => calm.apart i j c a b (arm one) (arm other)⟩

/-- No two sets of `theirs` share two points. -/
def Linear (r : Residual) : Prop := ∀ i j p q, inSet r i p → inSet r j p → inSet r i q → inSet r j q → i = j ∨ p = q

/-- At most `unseen` of his points are not seen. -/
def Hides (his seen : List Nat) (unseen : Nat) : Prop :=
  ∀ points : List Nat, points.Nodup → (∀ p ∈ points, p ∈ his ∧ p ∉ seen) → points.length ≤ unseen

theorem Hides.of_length (nodup : seen.Nodup) (shown : seen ⊆ his) : Hides his seen (his.length - seen.length) := by
  intro points different hidden
  have := (List.nodup_append.2 ⟨nodup, different, by grind⟩).length_le_of_subset (l₂ := his) (by grind)
  grind

theorem Hides.mono {unseen more : Nat} (h : Hides his seen unseen) (le : unseen ≤ more) : Hides his seen more :=
  fun points nodup hidden => Nat.le_trans (h points nodup hidden) le

theorem Hides.cons {unseen : Nat} (h : Hides his seen unseen) (p : Nat) : Hides (p :: his) seen (unseen + 1) := by
  intro points nodup hidden
  have := h (points.erase p) (nodup.erase p) fun q mem => by have := nodup.mem_erase_iff.1 mem; grind
  grind

/-- What a guard says. He has no more points than she has, so at most `h` of them are not seen. -/
def Sure (r : Residual) (stones seen : List Nat) : Prop :=
  ∀ his : List Nat, his.length ≤ stones.length → seen ⊆ his → Calm r stones his → Safe (needed r stones his)

theorem Sure.reorder {same : List Nat} (h : Sure r stones seen) (nodup : same.Nodup) (sub : same ⊆ stones)
    (sup : stones ⊆ same) : Sure r same seen := fun his few shown calm =>
  (h his (Nat.le_trans few (nodup.length_le_of_subset sub)) shown (calm.mono sub (List.Subset.refl _))).lighten
    fun _ ⟨i, live, all⟩ => ⟨i, ⟨live.1, fun p mem => live.2 p (sup mem)⟩, all⟩

theorem Safe.of_blocks (h : ∀ p, ∃ c, c ∉ p :: his ∧ Safe (needed r (c :: stones) (p :: his))) :
    Safe (needed r stones his) :=
  .of_round fun p => (h p).imp fun c ⟨free, safe⟩ => safe.lighten fun S ⟨i, live, all⟩ =>
    ⟨i, by have := all c; grind [Live, Misses], fun q => by have := all q; grind [Misses]⟩

theorem Sure.map {point set image : Nat → Nat} (h : Sure r stones seen) (s : Symmetric r point set image)
    (inside : ∀ p ∈ stones ++ seen, r.points.testBit p) : Sure r (stones.map image) (seen.map image) := by
  intro his few shown calm n budget word alternates turn
  have back := s.back
  have forth := s.forth
  let old := (his.filter r.points.testBit).map point
  have mem_old (x : Nat) (has : r.points.testBit x) : x ∈ old ↔ image x ∈ his := by
    simp only [old, List.mem_map, List.mem_filter]
    exact ⟨by grind, fun mem => ⟨image x, by grind⟩⟩
  have holds {i x : Nat} (low : i < r.theirs.length) (has : r.points.testBit x) :
      inSet r (set i) x = inSet r i (image x) := by
    rw [← (s.theirs i low).2 _ (forth x has).1, (forth x has).2]
  have live {i : Nat} (low : i < r.theirs.length) : Live r stones (set i) ↔ Live r (stones.map image) i := by
    simp only [Live, low, (s.theirs i low).1, true_and, List.forall_mem_map]
    exact forall_congr' fun x => forall_congr' fun mem => by rw [holds low (inside x (by simp [mem]))]
  have there {i x : Nat} (low : i < r.theirs.length) (missed : Misses r old (set i) x) : Misses r his i (image x) := by
    have has := point_of_inSet missed.1
    rwa [Misses, holds low has, mem_old x has] at missed
  have here {i y : Nat} (low : i < r.theirs.length) (missed : Misses r his i y) :
      Misses r old (set i) (point y) ∧ image (point y) = y := by
    have ⟨has, undone⟩ := back y (point_of_inSet missed.1)
    rw [Misses, holds low has, mem_old _ has, undone]
    exact ⟨missed, rfl⟩
  have arm {j c a : Nat} (h : Arm r stones old j c a) :
      ∃ i, set i = j ∧ Arm r (stones.map image) his i (image c) (image a) := by
    obtain ⟨i, low, rfl⟩ := s.onto j h.1.1
    exact ⟨i, rfl, (live low).1 h.1, there low h.2.1, fun y missed => by
      have := here low missed
      have := h.2.2 _ this.1
      grind⟩
  have calmBefore : Calm r stones old := by
    refine ⟨fun j c h => ?_, fun _ _ _ _ _ one other => ?_⟩
    · obtain ⟨i, low, rfl⟩ := s.onto j h.1.1
      exact calm.long i (image c) ⟨(live low).1 h.1, fun y missed => h.2 _ (here low missed).1 ▸ (here low missed).2.symm⟩
    · obtain ⟨i, rfl, first⟩ := arm one
      obtain ⟨j, rfl, second⟩ := arm other
      rw [calm.apart _ _ _ _ _ first second]
  have safe := h old (by have := List.length_filter_le r.points.testBit his; simp only [old, List.length_map] at *; omega)
    (fun x mem => (mem_old x (inside x (by simp [mem]))).2 (shown (List.mem_map_of_mem mem))) calmBefore
  refine (safe n budget word alternates turn).embed (link := fun x y => r.points.testBit x ∧ y = image x)
    (by clear here there arm holds mem_old; grind [OneToOne]) ⟨rfl, rfl, Goal.enough_refl _ _, fun _ _ h _ => h, ?_⟩
    (by simp) (by simp)
  exact fun A B ⟨i, isLive, all⟩ sub => ⟨set i, (live isLive.1).2 isLive,
    fun x missed => sub x _ ⟨point_of_inSet missed.1, rfl⟩ (all _ (there isLive.1 missed))⟩

end TicTacProof.Guards
