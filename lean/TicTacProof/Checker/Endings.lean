import TicTacProof.Checker.Weights

/-! # Rule `E`, and the `B` cases that lead to it -/

namespace TicTacProof
open Mask

/-- Adds the points that lie in two sets, or in one and in `seen`, to `shared`. -/
def sharedPoints (seen shared : Nat) : List Nat → Nat
  | [] => shared
  | s :: rest => sharedPoints (seen ||| s) (shared ||| (seen &&& s)) rest

@[inline] def pairable (shared s : Nat) : Bool := Nat.ble 2 (size (without s shared))

def withoutPairable (family : List Nat) : (rounds : Nat) → List Nat
  | 0 => family
  | rounds + 1 =>
    let shared := sharedPoints 0 0 family
    bif family.any (pairable shared) then withoutPairable (family.filter (!pairable shared ·)) rounds
    else family

namespace Residual

/-- Rule `E`. -/
def ending (r : Residual) : Bool :=
  { r with theirs := withoutPairable r.theirs r.theirs.length }.potential

/-- Whether the `blocks` give `p` a case of its own. -/
def blocked (r : Residual) (blocks : List Nat) (p : Nat) : Bool :=
  let after := r.opponentTakes p
  blocks.any fun q => (after.proverTakes q).ending

end Residual

end TicTacProof
