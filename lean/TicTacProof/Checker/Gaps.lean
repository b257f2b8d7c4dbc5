import TicTacProof.Checker.Residual
import TicTacProof.Checker.Table

/-!
# The live sets of a guard, and their gaps

One step may hold a great many guards on a large board, so they use no masks. The sets of `theirs` go by their places
in that list.
-/

namespace TicTacProof.Guards
open Mask

/-- The residual, indexed. -/
structure Board where
  /-- Every point is below it. -/
  bound : Nat
  isPoint : Array Bool
  sets : List (List Nat)
  /-- For each point, the sets that hold it. -/
  through : Array (List Nat)

def Board.of (r : Residual) : Board :=
  let bound := r.points.log2 + 1
  let sets := r.theirs.map members
  let byPlace := sets.toArray
  let places := List.range sets.length
  { bound, sets
    isPoint := flags bound (members r.points)
    through := ((List.range bound).map fun p => places.filter fun i => holds p (entry byPlace i [])).toArray }

structure Gaps where
  /-- The gap of each set, or no point if it is not live. -/
  bySet : Array (List Nat)
  /-- For each point, the sets that hold it, live or not. -/
  through : Array (List Nat)

@[inline] def Gaps.gap (g : Gaps) (i : Nat) : List Nat := entry g.bySet i []

@[inline] def Gaps.setsAt (g : Gaps) (p : Nat) : List Nat := entry g.through p []

/-- `marked` has the stones and the seen points. Most sets hold neither, and need no new list. -/
def gapOf (stones seen : @& List Nat) (marked : @& Array Bool) (set : List Nat) : List Nat :=
  bif !set.any (flagged marked) then set
  else bif set.any (holds · stones) then [] else set.filter (!holds · seen)

def Board.gaps (b : @& Board) (stones seen : @& List Nat) : Gaps :=
  ⟨(b.sets.map (gapOf stones seen (flags b.bound (stones ++ seen)))).toArray, b.through⟩

end TicTacProof.Guards
