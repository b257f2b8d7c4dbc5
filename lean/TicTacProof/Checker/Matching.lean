import TicTacProof.Checker.Augmenting

/-!
# Whether every connected family of three sets or more has points to spare

Each live set is given two points of its gap. If some sets can then be given `h` more between them, every family that
contains those has `h` to spare. The families are taken by their first set, so the sets before it can be dropped.
-/

namespace TicTacProof.Guards.Gaps
open Mask

/-- Gives set `i` one more point, and costs the others that are not dropped none. -/
def shift (g : @& Gaps) (first : @& Nat) (owners : Owners) (i : Nat) : @& List Nat → Option Owners
  | [] => none
  | p :: path =>
    bif holds p (g.gap i) && Nat.blt p owners.size then
      bif owners.isFree first p then some (owners.setIfInBounds p (i + 1))
      else
        let loser := owners.owner p
        shift g first (owners.setIfInBounds p (i + 1)) loser path
    else none

/-- Gives set `i` as many of the `wanted` points as it can, and says how many are still wanted. -/
def give (g : @& Gaps) (first i : @& Nat) (owners : Owners) : (wanted : Nat) → Option (Owners × Nat)
  | 0 => some (owners, 0)
  | wanted + 1 =>
    match g.augmentingPath owners first i with
    | [] => some (owners, wanted + 1)
    | path =>
      match g.shift first owners i path with
      | some owners => give g first i owners wanted
      | none => none

/-- Gives two points to each set before `count` that has a gap. -/
def giveTwoEach (g : @& Gaps) (owners : Owners) : (count : Nat) → Option Owners
  | 0 => some owners
  | i + 1 =>
    bif (g.gap i).isEmpty then giveTwoEach g owners i else
      match g.give 0 i owners 2 with
      | some (owners, 0) => giveTwoEach g owners i
      | _ => none

/-- Set `i` can be given the `wanted` points, or else `others` see to the rest. -/
@[inline] def spares (g : Gaps) (first i : Nat) (owners : Owners) (wanted : Nat) (others : Owners → Nat → Bool) : Bool :=
  match g.give first i owners wanted with
  | some (owners, wanted) => Nat.beq wanted 0 || others owners wanted
  | none => false

/-- Tests each set after `first`, other than `second`, whose gap has one of the points. -/
@[inline] def allNeighbours (g : Gaps) (first second : Nat) (points : List Nat) (test : Nat → Bool) : Bool :=
  points.all fun p => (g.setsAt p).all fun i => Nat.ble i first || Nat.beq i second || (g.gap i).isEmpty || test i

def sparesFrom (g : @& Gaps) (owners : Owners) (hidden first : Nat) : Bool :=
  g.spares first first owners hidden fun owners wanted =>
    g.allNeighbours first first (g.gap first) fun second =>
      g.spares first second owners wanted fun owners wanted =>
        g.allNeighbours first second (g.gap first ++ g.gap second) fun third =>
          g.spares first third owners wanted fun _ _ => false

/-- The position must be calm, or a family of one or two sets could fail it. -/
def haveRoom (g : @& Gaps) (hidden : Nat) : Bool :=
  match g.giveTwoEach (.replicate g.through.size 0) g.bySet.size with
  | some owners => (List.range g.bySet.size).all fun first => (g.gap first).isEmpty || g.sparesFrom owners hidden first
  | none => false

end TicTacProof.Guards.Gaps
