import TicTacProof.Checker.Alarms
import TicTacProof.Checker.Matching
import TicTacProof.Checker.Symmetries

/-! # Rule `H` -/

namespace TicTacProof.Guards
open Mask

structure Use where
  number : Nat
  symmetry : Option Nat

structure Guard where
  stones : Array Nat
  seen : Array Nat
  cases : List Use

/-- What a step has so far. -/
structure Known where
  symmetries : Array Symmetry
  guards : Array Guard := #[]

/-- The case, if its stones are these and one more. -/
def Known.case (known : @& Known) (stones seen : @& List Nat) (use : @& Use) : Option Case :=
  known.guards[use.number]?.bind fun guard => (Symmetry.chosen known.symmetries use.symmetry).bind fun s =>
    let own := guard.stones.toList.map s.image
    match own.filter (!holds · stones) with
    | [block] =>
      bif stones.all (holds · own) then some ⟨block, (guard.seen.toList.map s.image).filter (!holds · seen)⟩ else none
    | _ => none

/-- Whether she can try `count` more cases in order, having found that he has the blocks `taken`. -/
def canTry (seen : @& List Nat) (taken : List Nat) : (count : Nat) → @& List Case → Bool
  | 0, _ => true
  | _ + 1, [] => false
  | count + 1, c :: rest =>
    !holds c.block seen && !holds c.block taken && c.fits taken && canTry seen (c.block :: taken) count rest

def Guard.check (guard : @& Guard) (b : @& Board) (known : @& Known) : Bool :=
  let stones := guard.stones.toList
  let seen := guard.seen.toList
  let hidden := stones.length - seen.length
  let g := b.gaps stones seen
  (stones ++ seen).all (flagged b.isPoint) && distinct 0 (stones ++ seen) && Nat.ble seen.length stones.length &&
    bif guard.cases.isEmpty then g.haveRoom hidden || !b.isCalm g seen
    else
      let cases := guard.cases.filterMap (known.case stones seen)
      Nat.beq cases.length guard.cases.length && canTry seen [] (hidden + 2) cases &&
        g.alarmsAreAnswered (hidden + 1) cases

def checkGuards (b : @& Board) (known : Known) : List Guard → Bool
  | [] => false
  | guard :: rest =>
    guard.check b known &&
      bif rest.isEmpty then guard.stones.isEmpty && b.isCalm (b.gaps [] []) []
      else checkGuards b { known with guards := known.guards.push guard } rest

/-- Whether no two of the sets share two points. -/
def isLinear : List Nat → Bool
  | [] => true
  | s :: rest => rest.all (fun t => Nat.ble (size (s &&& t)) 1) && isLinear rest

end Guards

/-- A set that `theirs` repeats makes the step fail, as not linear or as not calm. So it does not matter that
`Symmetry.of` refuses repeats. -/
def Residual.hidden (r : Residual) (symmetries : List (List Nat)) (guards : List Guards.Guard) : Bool :=
  r.goal == .hold && !r.turns.now && r.turns.alternates && Guards.isLinear r.theirs &&
    match Symmetry.ofEach r symmetries with
    | some symmetries => Guards.checkGuards (.of r) { symmetries := symmetries.toArray } guards
    | none => false

end TicTacProof
