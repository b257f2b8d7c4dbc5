import TicTacProof.Checker.Residual
import TicTacProof.Checker.Tally
import TicTacProof.Fast.Sums

/-! # The rules that weigh sets -/

namespace TicTacProof
open Mask

def dangerousExactly (family : List Nat) (candidates : Nat) : Nat :=
  let scale := largestSize family
  let room := single scale - score scale family
  bif Nat.beq room 0 then candidates else heavyAmong scale family candidates room

/-- The `candidates` p for which score + the weight of p ≥ 1. The tally is exact on sets of up to 8 points. -/
def dangerous (family : List Nat) (candidates : Nat) : Nat :=
  bif narrow candidates then
    let doubtful := without candidates (surelyLight 0 0 family &&& candidates.toUInt64).toNat
    bif Nat.beq doubtful 0 || Nat.ble (largestSize family) 8 then doubtful else dangerousExactly family doubtful
  else dangerousExactly family candidates

/-- Rule `W`. -/
def Residual.potential (r : Residual) : Bool :=
  r.goal == .hold && r.turns.alternates &&
    bif r.turns.now || Nat.beq (union r.theirs) 0 then
      Nat.blt (score (largestSize r.theirs) r.theirs) (single (largestSize r.theirs))
    else Nat.beq (dangerous r.theirs (union r.theirs)) 0

/-- A sufficient test for the case `p M q W` that derives no residual. Many cases have this form. -/
def Residual.surelyBlocks (r : Residual) (p q : Nat) : Bool :=
  r.goal == .hold && r.turns.alternates && narrow (union r.theirs) &&
    surelyLight (single p) (single q) r.theirs == ~~~0

/-- Rule `N`. -/
def Residual.density (r : Residual) : Bool :=
  let scale := largestSize r.mine
  let points := members (union r.mine)
  r.goal == .win && r.turns.now && r.turns.alternates && r.theirs.isEmpty &&
    r.affords ((points.length + 1) / 2) &&
    Nat.blt (pairDegree r.mine points * single scale * points.length) (8 * score scale r.mine)

end TicTacProof
