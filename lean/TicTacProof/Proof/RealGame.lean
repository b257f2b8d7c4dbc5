import TicTacProof.Proof.Passing

/-! # A strategy for the game with passing gives one for the real game -/

namespace TicTacProof
open State

theorem Player.eq_other {a b : Player} : a = b.other ↔ a ≠ b := by
  cases a <;> cases b <;> decide

theorem State.Within.reachable {s : State} {n : Nat} (h : s.Within n) (win : s.goal = .win) :
    ∃ S, s.mine.met S := by
  induction n generalizing s with
  | zero => simp [Within, win] at h
  | succ n ih =>
    rcases h.2 with won | ⟨_, _, _, next⟩ | ⟨_, ⟨hold, _⟩ | next⟩
    · exact ⟨_, won⟩
    · exact (ih next win).elim fun _ met => ⟨_, met⟩
    · simp [win] at hold
    · exact (ih (next none) win).elim fun _ met => ⟨_, met⟩

namespace Game

def aim (g : Game) (player : Player) : Aim :=
  ⟨fun S => ∃ set ∈ g.winningSets player, ∀ p ∈ set, p ∈ g.held player ∨ g.Free p ∧ S p,
    fun ⟨set, mem, _⟩ _ => ⟨set, mem, by grind⟩⟩

def state (g : Game) (me : Player) (goal : Goal) (budget : Budget) : State :=
  ⟨goal, budget, fun i => g.turns.word i == me, g.aim me, g.aim me.other⟩

variable {g : Game} {me player : Player} {goal : Goal} {budget : Budget} {p n : Nat}

theorem aim_done : (g.aim player).Done ↔ g.HasWon player := by
  simp [Aim.Done, aim, HasWon]

theorem free_play {q : Nat} : (g.play p).Free q ↔ g.Free q ∧ q ≠ p := by
  simp only [Free, play]
  refine ⟨fun ⟨_, h⟩ => ?_, by grind⟩
  have := h g.turns.now
  exact ⟨⟨‹_›, fun player => by have := h player; grind⟩, by grind⟩

theorem aim_play (free : g.Free p) :
    (g.play p).aim player =
      if player = g.turns.now then (g.aim player).gain (some p) else (g.aim player).lose (some p) := by
  split <;> refine Aim.ext fun S => exists_congr fun _ => and_congr_right' (forall₂_congr fun q _ => ?_) <;>
    rw [free_play] <;> simp only [play] <;> grind

theorem state_reply (turn : g.turns.now = me.other) (free : g.Free p) :
    (g.state me goal budget).reply (some p) = (g.play p).state me goal (goal.afterReply budget) := by
  simp only [state, reply, aim_play free, turn, if_true, if_neg (Player.eq_other.1 rfl).symm]
  rfl

theorem state_move (turn : g.turns.now = me) (free : g.Free p) :
    (g.state me goal budget).move (some p) = (g.play p).state me goal (goal.afterMove budget) := by
  simp only [state, move, aim_play free, turn, if_true, if_neg (Player.eq_other.1 rfl)]
  rfl

/-- Where the strategy passes or names a point that is gone, any free point does as well. -/
theorem exists_real_move {m : Move} (goesOn : g.GoesOn) (turn : g.turns.now = me)
    (h : ((g.state me goal budget).move m).Within n) :
    ∃ p, g.Free p ∧ ((g.play p).state me goal (goal.afterMove budget)).Within n := by
  by_cases real : ∃ p, m = some p ∧ g.Free p
  · obtain ⟨p, rfl, free⟩ := real
    exact ⟨p, free, state_move turn free ▸ h⟩
  obtain ⟨p, free⟩ := goesOn.2
  refine ⟨p, free, state_move turn free ▸ h.cover ?_ (by simp) (by simp)⟩
  exact ⟨rfl, rfl, Goal.enough_refl _ _, fun S ⟨set, mem, _⟩ => ⟨set, mem, by grind⟩,
    fun S ⟨set, mem, _⟩ => ⟨set, mem, by grind⟩⟩

theorem canWin_of_within (h : (g.state me .win budget).Within n) : CanWin me budget g := by
  induction n generalizing g budget with
  | zero => exact nomatch h.2
  | succ n ih =>
    have alive : ¬ g.HasWon me.other := mt aim_done.2 h.alive
    by_cases won : g.HasWon me
    · exact .won won alive
    have goesOn : g.GoesOn := by
      refine ⟨fun player => by have := @Player.eq_other player me; grind, Classical.byContradiction fun _ => ?_⟩
      have ⟨_, set, mem, _⟩ := h.reachable rfl
      exact won ⟨set, mem, by grind⟩
    rcases h.2 with done | ⟨turn, affords, _, next⟩ | ⟨turn, ⟨⟨⟩, _⟩ | next⟩
    · exact (won (aim_done.1 done)).elim
    · have turn : g.turns.now = me := eq_of_beq turn
      have ⟨p, free, next⟩ := exists_real_move goesOn turn next
      exact .someMove p goesOn turn (by rintro rfl; cases affords) free (ih next)
    · have turn : g.turns.now = me.other := Player.eq_other.2 (ne_of_beq_false turn)
      refine .everyReply goesOn turn fun p free => ih ?_
      exact state_reply (goal := .win) turn free ▸ next (some p)

theorem canHold_of_within (rest : List Nat) (listed : ∀ p, g.Free p → p ∈ rest) (length : rest.length = n)
    (h : (g.state me .hold budget).Within n) : CanHold me budget g := by
  induction n generalizing g budget rest with
  | zero => exact .over (fun ⟨_, p, free⟩ => by have := listed p free; simp_all) (mt aim_done.2 h.alive)
  | succ n ih =>
    have alive : ¬ g.HasWon me.other := mt aim_done.2 h.alive
    by_cases goesOn : g.GoesOn
    case neg => exact .over goesOn alive
    have ih {p : Nat} {budget : Budget} (free : g.Free p) := @ih (g.play p) budget (rest.erase p)
      (fun q h => (List.mem_erase_of_ne (free_play.1 h).2).2 (listed q (free_play.1 h).1))
      (by rw [List.length_erase_of_mem (listed p free), length]; rfl)
    rcases h.2 with done | ⟨turn, _, _, next⟩ | ⟨turn, ⟨_, spent⟩ | next⟩
    · exact (goesOn.1 me (aim_done.1 done)).elim
    · have turn : g.turns.now = me := eq_of_beq turn
      have ⟨p, free, next⟩ := exists_real_move goesOn turn next
      exact .someMove p goesOn turn free (ih free next)
    · exact (show budget = some 0 from spent) ▸ .outOfMoves alive
    · have turn : g.turns.now = me.other := Player.eq_other.2 (ne_of_beq_false turn)
      refine .everyReply goesOn turn fun p free => ih free ?_
      exact state_reply (goal := .hold) turn free ▸ next (some p)

end Game

theorem Claim.holds_of_good {claim : Claim} {g : Game} (h : (g.state claim.player claim.goal claim.budget).Good) :
    claim.Holds g := by
  obtain ⟨least, h⟩ := h
  obtain ⟨me, _ | _, budget⟩ := claim
  · exact Game.canWin_of_within (h least (Nat.le_refl _))
  · exact Game.canHold_of_within (List.range (least + g.points))
      (fun p free => List.mem_range.2 (Nat.lt_add_left _ free.1)) List.length_range (h _ (by omega))

/-- A check on the definitions: the two players cannot both have their way. -/
theorem CanWin.not_canHold {me : Player} {budget : Budget} {g : Game} (h : CanWin me budget g) :
    ¬ CanHold me.other budget g := by
  have back : me.other.other = me := by cases me <;> rfl
  have ne : me.other ≠ me := Player.eq_other.1 rfl
  have stuck {budget : Budget} {g : Game} (h : CanWin me budget g) : budget = some 0 → g.HasWon me := by
    induction h with
    | won won => exact fun _ => won
    | someMove _ _ _ left => exact fun zero => (left zero).elim
    | everyReply goesOn turn _ ih =>
      have ⟨p, free⟩ := goesOn.2
      exact fun zero => by simpa [Game.HasWon, Game.play, turn, ne.symm] using ih p free zero
  intro hold
  induction h with
  | won won => cases hold <;> grind [Game.GoesOn]
  | someMove => cases hold <;> grind
  | everyReply goesOn turn next =>
    have := stuck (.everyReply goesOn turn next)
    cases hold <;> grind

end TicTacProof
