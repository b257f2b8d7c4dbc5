import TicTacProof.Checker.Residual
import TicTacProof.Checker.Tally

/-!
# The rules that weigh sets

A set weighs 2^−size. To stay exact in whole numbers, every weight is multiplied by 2^`scale`.
-/

namespace TicTacProof
open Mask

def largestSize : List Nat → Nat
  | [] => 0
  | s :: rest => max (size s) (largestSize rest)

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

def dangerousExactly (family : List Nat) (candidates : Nat) : Nat :=
  let scale := largestSize family
  let room := single scale - score scale family
  bif Nat.beq room 0 then candidates else heavyAmong scale family candidates room

/-- The `candidates` p for which score + the weight of p ≥ 1. -/
def dangerous (family : List Nat) (candidates : Nat) : Nat :=
  let doubtful := without candidates (surelyLight 0 0 family &&& candidates.toUInt64).toNat
  bif Nat.beq doubtful 0 then 0 else dangerousExactly family doubtful

/-- Rule `W`. -/
def Residual.potential (r : Residual) : Bool :=
  r.goal == .hold && r.turns.alternates &&
    bif r.turns.now || Nat.beq (union r.theirs) 0 then
      Nat.blt (score (largestSize r.theirs) r.theirs) (single (largestSize r.theirs))
    else Nat.beq (dangerous r.theirs (union r.theirs)) 0

/-- A sufficient test for the case `p M q W` that derives no residual. Many cases have this form. -/
def Residual.surelyBlocks (r : Residual) (p q : Nat) : Bool :=
  r.goal == .hold && r.turns.alternates && Nat.blt (union r.theirs) (single 62) &&
    surelyLight (single p) (single q) r.theirs == ~~~0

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
