import TicTacProof.Checker.Residual
import TicTacProof.Checker.Table

/-! # The symmetries that `Z` and `H` list -/

namespace TicTacProof
open Mask

structure Symmetry where
  /-- What each point is the image of. -/
  points : Array Nat
  /-- Likewise for each set of `theirs`, by its place in that list. -/
  sets : Array Nat
  /-- The image of each point. -/
  images : Array Nat

def Symmetry.identity : Symmetry := ⟨#[], #[], #[]⟩

@[inline] def Symmetry.point (s : Symmetry) (p : Nat) : Nat := entry s.points p p

@[inline] def Symmetry.set (s : Symmetry) (i : Nat) : Nat := entry s.sets i i

@[inline] def Symmetry.image (s : Symmetry) (p : Nat) : Nat := entry s.images p p

/-- `theirs` has no repeats here, so a symmetry permutes its sets, and so does the inverse. -/
def Symmetry.of (r : Residual) (names : List Nat) : Option Symmetry :=
  let old := members r.points
  let back := names.zip old
  let table (pairs : List (Nat × Nat)) := ((List.range (r.points.log2 + 1)).map fun p => (pairs.lookup p).getD p).toArray
  let sets := (Mask.images back r.theirs).map r.theirs.idxOf
  bif Nat.beq old.length names.length && distinct 0 names && Nat.beq (ofList names) r.points &&
    (Mask.images (old.zip names) r.mine).all r.mine.contains &&
    sets.all (Nat.blt · r.theirs.length) && (List.range r.theirs.length).all sets.contains
  then some ⟨table back, sets.toArray, table (old.zip names)⟩
  else none

def Symmetry.ofEach (r : Residual) : List (List Nat) → Option (List Symmetry)
  | [] => some []
  | names :: rest => (Symmetry.of r names).bind fun s => (ofEach r rest).map (s :: ·)

/-- The symmetry that a USE names, if it names one. -/
@[inline] def Symmetry.chosen (symmetries : Array Symmetry) : Option Nat → Option Symmetry
  | none => some identity
  | some number => symmetries[number]?

end TicTacProof
