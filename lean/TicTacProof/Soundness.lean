import TicTacProof.Checker.Certificate
import TicTacProof.Proof.RealGame
import TicTacProof.Proof.Steps

/-! # What the checker accepts is true of the real game -/

namespace TicTacProof
open Mask

theorem Schedule.word_seenBy (turns : Schedule Player) (prover : Player) (cycles : turns.cycle ≠ []) (i : Nat) :
    (turns.seenBy prover).word i = (turns.word i == prover) := by
  induction i generalizing turns with
  | zero => obtain ⟨_ | _, _ | _⟩ := turns <;> first | rfl | contradiction
  | succ i ih =>
    rw [word, word, ← ih]
    all_goals obtain ⟨_ | _, _ | _⟩ := turns <;> simp_all [seenBy, advance]

theorem Game.aim_needs {g : Game} (h : g.wellFormed) (player : Player) :
    TicTacProof.aim (g.needs player) = g.aim player := by
  simp [wellFormed, disjoint_iff] at h
  have same (set : List Nat) (mem : set ∈ g.winningSets player) (S : Nat → Prop) (p : Nat) (has : p ∈ set) :
      (S p ∨ p ∈ g.held player) ∧ p ∉ g.held player.other ↔ p ∈ g.held player ∨ g.Free p ∧ S p := by
    have both : (∀ who, p ∉ g.held who) ↔ p ∉ g.held .first ∧ p ∉ g.held .second :=
      ⟨fun h => ⟨h _, h _⟩, fun h who => by cases who <;> simp [h]⟩
    rw [Free, both]
    cases player <;> simp only [Player.other] <;> grind
  refine Aim.ext fun S => ?_
  rw [needs, met_strip, met_avoiding, aim_met]
  constructor
  · rintro ⟨_, listed, within⟩
    obtain ⟨set, mem, rfl⟩ := List.mem_map.1 listed
    exact ⟨set, mem, fun p has => (same set mem S p has).1 (by simpa [has] using within p)⟩
  · refine fun ⟨set, mem, within⟩ => ⟨_, List.mem_map_of_mem mem, fun p has => ?_⟩
    have has : p ∈ set := by simpa using has
    simpa using (same set mem S p has).2 (within p has)

variable {library : Library}

theorem Library.good_empty {mayAddTurns : Bool} : Library.Good { mayAddTurns } := by simp [Library.Good]

theorem Library.Good.forget (good : library.Good) (number : Nat) : (library.forget number).Good :=
  fun _ mem => (Array.mem_or_eq_of_mem_setIfInBounds mem).elim (good _) nofun

theorem Lemma.check_sound {l : Lemma} (good : library.Good) (h : l.check library) :
    Library.Good (library.push l.toStatement) := fun _ mem =>
  (Array.mem_push.1 mem).elim (good _) fun last =>
    Option.some.inj last ▸ Residual.good_of_shed (Step.check_sound good _ _ h)

theorem Claim.check_sound {claim : Claim} {g : Game} {citation : Citation} (good : library.Good)
    (h : claim.check g library citation) : claim.Holds g := by
  have ⟨wellFormed, covers⟩ := Bool.and_eq_true_iff.1 h
  have cycles : g.turns.cycle ≠ [] := fun empty => by simp [Game.wellFormed, empty] at wellFormed
  have start : (claim.residual g).state = g.state claim.player claim.goal claim.budget := by
    simp only [Residual.state, residual, Game.state, Game.aim_needs wellFormed,
      funext (Schedule.word_seenBy _ claim.player cycles)]
  exact holds_of_good (start ▸ Residual.good_of_shed (good.covers covers))

/-- **Soundness.** Every claim of a certificate that passes the check holds in its game. -/
theorem Certificate.sound (c : Certificate) (h : c.check) {claim : Claim} {citation : Citation}
    (mem : (claim, citation) ∈ c.claims) : claim.Holds c.game := by
  suffices ∀ lemmas library, Library.Good library → c.checkFrom library lemmas → claim.Holds c.game from
    this _ _ Library.good_empty h
  intro lemmas
  induction lemmas with
  | nil =>
    simp only [checkFrom, List.all_eq_true]
    exact fun _ good h => Claim.check_sound (citation := citation) good (h (claim, citation) mem)
  | cons l rest ih =>
    intro _ good h
    have ⟨first, rest⟩ := Bool.and_eq_true_iff.1 h
    exact ih _ (Lemma.check_sound good first) rest

end TicTacProof
