/-!
# The game

Two players take turns to take free points. Whoever first holds one of his own winning sets has won.
In Tic-Tac-Toe both have the same winning sets; in Maker-Breaker the second player has none.

This file is all that the statement of a theorem about a board depends on.
-/

namespace TicTacProof

inductive Player
  | first
  | second
  deriving DecidableEq, Inhabited

def Player.other : Player → Player
  | .first => .second
  | .second => .first

/-- The turns to come: `opening` once, then `cycle` over and over. -/
structure Schedule (α : Type) where
  opening : List α
  cycle : List α

/-- Whose turn it is. -/
@[inline] def Schedule.now {α : Type} [Inhabited α] : Schedule α → α
  | ⟨turn :: _, _⟩ | ⟨[], turn :: _⟩ => turn
  | ⟨[], []⟩ => default

/-- The turns after this one. -/
def Schedule.advance {α : Type} : Schedule α → Schedule α
  | ⟨_ :: opening, cycle⟩ => ⟨opening, cycle⟩
  | ⟨[], turn :: cycle⟩ => ⟨[], cycle ++ [turn]⟩
  | ⟨[], []⟩ => ⟨[], []⟩

/-- A game in some position. Its points are `0, …, points - 1`. -/
structure Game where
  points : Nat
  winningSets : Player → List (List Nat)
  held : Player → List Nat
  turns : Schedule Player

namespace Game

def Free (g : Game) (p : Nat) : Prop :=
  p < g.points ∧ ∀ player, p ∉ g.held player

def HasWon (g : Game) (player : Player) : Prop :=
  ∃ set ∈ g.winningSets player, ∀ p ∈ set, p ∈ g.held player

/-- Play goes on while nobody has won and some point is free. -/
def GoesOn (g : Game) : Prop :=
  (∀ player, ¬ g.HasWon player) ∧ ∃ p, g.Free p

/-- The player whose turn it is takes `p`. There is no other move: nobody may pass. -/
def play (g : Game) (p : Nat) : Game :=
  { g with
    held := fun player => if player = g.turns.now then p :: g.held player else g.held player
    turns := g.turns.advance }

end Game

/-- A number of moves: `some d` for at most `d`, and `none` for no limit. -/
abbrev Budget := Option Nat

/-- What is left after `moves` moves. -/
def Budget.less (budget : Budget) (moves : Nat) : Budget :=
  budget.map (· - moves)

/-- `CanWin me budget g`: I can force a win in `g`, with at most `budget` more moves of my own. -/
inductive CanWin (me : Player) : Budget → Game → Prop
  | won {budget g} : g.HasWon me → ¬ g.HasWon me.other → CanWin me budget g
  | someMove {budget g} (p : Nat) : g.GoesOn → g.turns.now = me → budget ≠ some 0 →
      g.Free p → CanWin me (Budget.less budget 1) (g.play p) → CanWin me budget g
  | everyReply {budget g} : g.GoesOn → g.turns.now = me.other →
      (∀ p, g.Free p → CanWin me budget (g.play p)) → CanWin me budget g

/-- `CanHold me budget g`: I can keep my opponent from winning `g` with at most `budget` more moves of
his. -/
inductive CanHold (me : Player) : Budget → Game → Prop
  | over {budget g} : ¬ g.GoesOn → ¬ g.HasWon me.other → CanHold me budget g
  | outOfMoves {g} : ¬ g.HasWon me.other → CanHold me (some 0) g
  | someMove {budget g} (p : Nat) : g.GoesOn → g.turns.now = me →
      g.Free p → CanHold me budget (g.play p) → CanHold me budget g
  | everyReply {budget g} : g.GoesOn → g.turns.now = me.other →
      (∀ p, g.Free p → CanHold me (Budget.less budget 1) (g.play p)) → CanHold me budget g

inductive Goal
  | win
  | hold
  deriving DecidableEq

/-- What a certificate can say about a game. -/
structure Claim where
  player : Player
  goal : Goal
  budget : Budget

def Claim.Holds (claim : Claim) (g : Game) : Prop :=
  match claim.goal with
  | .win => CanWin claim.player claim.budget g
  | .hold => CanHold claim.player claim.budget g

end TicTacProof
