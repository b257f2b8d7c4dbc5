import TicTacProof.Game
import TicTacProof.Fast.Containing
import TicTacProof.Fast.Renaming

/-! # Residuals, the operations on them, and covering -/

namespace TicTacProof
open Mask

/-- A residual's schedule. `true` is the prover's turn. -/
abbrev Turns := Schedule Bool

/-- Two cycles spell the same infinite word exactly when they commute. -/
def Turns.sameAfter : Nat → Turns → Turns → Bool
  | 0, s, t =>
    s.opening.isEmpty && t.opening.isEmpty && !s.cycle.isEmpty && !t.cycle.isEmpty &&
      s.cycle ++ t.cycle == t.cycle ++ s.cycle
  | steps + 1, s, t => s.now == t.now && sameAfter steps s.advance t.advance

def Turns.identical (s t : Turns) : Bool := s.opening == t.opening && s.cycle == t.cycle

def Turns.same (s t : Turns) : Bool :=
  s.identical t || Turns.sameAfter (max s.opening.length t.opening.length) s t

def Turns.alternates : Turns → Bool
  | ⟨[], [a, b]⟩ => a != b
  | turns => Turns.same turns ⟨[], [turns.now, !turns.now]⟩

def Budget.atMost : Budget → Budget → Bool
  | _, none => true
  | none, some _ => false
  | some a, some b => Nat.ble a b

namespace Goal

/-- Whether the prover may make this many moves. For `hold` the budget does not count his moves. -/
def affords : Goal → Budget → Nat → Bool
  | .win, some budget, moves => Nat.ble moves budget
  | _, _, _ => true

def afterMove : Goal → Budget → Budget
  | .win, budget => budget.less 1
  | .hold, budget => budget

def afterReply : Goal → Budget → Budget
  | .win, budget => budget
  | .hold, budget => budget.less 1

/-- Whether reaching the goal with the budget `proved` also reaches it with `needed`. -/
def enough : Goal → (proved needed : Budget) → Bool
  | .win, proved, needed => proved.atMost needed
  | .hold, proved, needed => needed.atMost proved

end Goal

structure Residual where
  goal : Goal
  budget : Budget
  turns : Turns
  mine : List Nat
  theirs : List Nat

namespace Residual

def points (r : Residual) : Nat := union r.mine ||| union r.theirs

def pointsFast (r : @& Residual) : Nat := bif r.mine.isEmpty then union r.theirs else unionWith (union r.mine) r.theirs

@[csimp] theorem points_eq_pointsFast : @points = @pointsFast := by
  funext r
  cases mine : r.mine <;> simp [points, pointsFast, unionWith_eq, mine, union]

@[inline] def affords (r : Residual) (moves : Nat) : Bool := r.goal.affords r.budget moves

def shed (r : Residual) : Residual :=
  match r.goal, r.budget with
  | .hold, some budget => { r with theirs := r.theirs.filter fun s => Nat.ble (size s) budget }
  | _, _ => r

def proverTakes (r : Residual) (p : Nat) : Residual :=
  { r with
    budget := r.goal.afterMove r.budget
    turns := r.turns.advance
    mine := strip (single p) r.mine
    theirs := avoiding (single p) r.theirs }

@[inline] def opponentPasses (r : Residual) : Residual :=
  { r with budget := r.goal.afterReply r.budget, turns := r.turns.advance }

@[inline] def opponentTakesUnshed (r : Residual) (p : Nat) : Residual :=
  { r.opponentPasses with mine := avoiding (single p) r.mine, theirs := strip (single p) r.theirs }

def opponentTakes (r : Residual) (p : Nat) : Residual := (r.opponentTakesUnshed p).shed

/-- Conditions 1 and 2 of covering. -/
def coversTerms (s r : Residual) : Bool :=
  s.goal == r.goal && s.turns.same r.turns && r.goal.enough s.budget r.budget

def covers (s r : Residual) : Bool :=
  s.coversTerms r && eachContains s.mine r.mine && eachContains r.theirs s.theirs

/-- The residual's points, in increasing order, become `names`. -/
def rename (r : Residual) (names : List Nat) : Option Residual :=
  let old := members r.points
  bif Nat.beq old.length names.length && distinct 0 names then
    let pairs := old.zip names
    some { r with mine := images pairs r.mine, theirs := images pairs r.theirs }
  else none

end Residual

end TicTacProof
