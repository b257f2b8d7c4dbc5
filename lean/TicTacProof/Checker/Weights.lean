import TicTacProof.Checker.Residual

/-!
# The rules that weigh sets

A set weighs 2^−size. To stay exact in whole numbers, every weight is multiplied by 2^`scale`.
-/

namespace TicTacProof
open Mask

def largestSize : List Nat → Nat
  | [] => 0
  | s :: rest => max (size s) (largestSize rest)

@[inline] def weight (scale s : Nat) : Nat := single (scale - size s)

def score (scale : Nat) : List Nat → Nat
  | [] => 0
  | s :: rest => weight scale s + score scale rest

/-- The `candidates` that weigh at least `room`, which is positive. Points that have lain in the same
sets so far are weighed together. -/
def heavyAmong (scale : Nat) : (family : List Nat) → (candidates room : Nat) → Nat
  | [], _, _ => 0
  | s :: rest, candidates, room =>
    let inside := candidates &&& s
    bif Nat.beq inside 0 then heavyAmong scale rest candidates room
    else
      let w := weight scale s
      let outside := without candidates s
      (bif Nat.ble room w then inside else heavyAmong scale rest inside (room - w)) |||
        (bif Nat.beq outside 0 then 0 else heavyAmong scale rest outside room)

/-- The `candidates` p for which score + the weight of p ≥ 1. -/
def dangerous (family : List Nat) (candidates : Nat) : Nat :=
  let scale := largestSize family
  let room := single scale - score scale family
  bif Nat.beq room 0 then candidates else heavyAmong scale family candidates room

/-- Rule `W`. -/
def Residual.potential (r : Residual) : Bool :=
  let scale := largestSize r.theirs
  let room := single scale - score scale r.theirs
  r.goal == .hold && r.turns.alternates && !Nat.beq room 0 &&
    (r.turns.now || Nat.beq (heavyAmong scale r.theirs (union r.theirs) room) 0)

def maximum (values : List Nat) : Nat := values.foldr max 0

/-- The most sets that hold one pair of distinct `points`. -/
def pairDegree (family points : List Nat) : Nat :=
  maximum <| points.map fun p =>
    let through := family.filter (·.testBit p)
    maximum <| points.map fun q => if p = q then 0 else through.countP (·.testBit q)

/-- Rule `N`. -/
def Residual.density (r : Residual) : Bool :=
  let scale := largestSize r.mine
  let points := members (union r.mine)
  r.goal == .win && r.turns.now && r.turns.alternates && r.theirs.isEmpty &&
    r.affords ((points.length + 1) / 2) &&
    Nat.blt (pairDegree r.mine points * single scale * points.length) (8 * score scale r.mine)

end TicTacProof
