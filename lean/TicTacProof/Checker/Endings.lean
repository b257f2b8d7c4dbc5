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

/-! ## The same on machine words

A `B` case tries many endings, so these functions build no list. They read `family` as it is once the opponent has
`taken` and the prover `blocked`. To drop a pairable set, they add its unshared points to `blocked`. -/

/-- What is left of a set, or 0 if it is blocked. -/
@[inline] def leftOf (taken blocked : UInt64) (s : Nat) : UInt64 :=
  let s := s.toUInt64
  let s := s ^^^ (s &&& taken)
  if s &&& blocked = 0 then s else 0

def sharedLeft (taken blocked seen shared : UInt64) : @& List Nat → UInt64
  | [] => shared
  | s :: rest =>
    let s := leftOf taken blocked s
    sharedLeft taken blocked (seen ||| s) (shared ||| (seen &&& s)) rest

/-- Adds the unshared points of the pairable sets to `found`. -/
def pairedLeft (taken blocked shared found : UInt64) : @& List Nat → UInt64
  | [] => found
  | s :: rest =>
    let s := leftOf taken blocked s
    let own := s ^^^ (s &&& shared)
    pairedLeft taken blocked shared (found ||| if own &&& (own - 1) = 0 then 0 else own) rest

/-- A sufficient test for `E` on the opponent's turn. -/
def surelyEnds (family : @& List Nat) (taken blocked : UInt64) : (rounds : Nat) → Bool
  | 0 => false
  | rounds + 1 =>
    let paired := pairedLeft taken blocked (sharedLeft taken blocked 0 0 family) 0 family
    if paired = 0 then surelyLight taken.toNat blocked.toNat family == ~~~0
    else surelyEnds family taken (blocked ||| paired) rounds

/-! ## The same on lists of points, for boards that no word holds -/

/-- The sets once the opponent has `p` and the prover `q`. -/
def listsAfter (p q : Nat) : @& List (List Nat) → List (List Nat)
  | [] => []
  | s :: rest =>
    let s := bif holds p s then s.filter (!Nat.beq p ·) else s
    bif holds q s then listsAfter p q rest else s :: listsAfter p q rest

def unpairable (degrees : @& Array Nat) (s : @& List Nat) : Bool :=
  Nat.blt (s.countP fun p => Nat.beq (degrees[p]?.getD 0) 1) 2

def lightLists (bound : Nat) (sets : List (List Nat)) : Bool :=
  let scale := sets.foldl (fun most s => max most s.length) 0
  let room := single scale - sets.foldl (fun sum s => sum + single (scale - s.length)) 0
  Nat.blt 0 room && (sumsByPoint (fun s => single (scale - s.length)) bound sets).all (Nat.blt · room)

/-- A sufficient test for `E` on the opponent's turn. All points are below `bound`. -/
def listsEnd (bound : Nat) (sets : List (List Nat)) : (rounds : Nat) → Bool
  | 0 => false
  | rounds + 1 =>
    let degrees := sumsByPoint (fun _ => 1) bound sets
    bif sets.all (unpairable degrees) then lightLists bound sets
    else listsEnd bound (sets.filter (unpairable degrees)) rounds

def unlessListsEnd (bound : Nat) (family blocks pending : List Nat) : List Nat :=
  let sets := family.map descending
  pending.filter fun p => !blocks.any fun q => listsEnd bound (listsAfter p q sets) bound

namespace Residual

/-- Rule `E`. -/
def ending (r : Residual) : Bool :=
  { r with theirs := withoutPairable r.theirs r.theirs.length }.potential

/-- Whether the `blocks` give `p` a case of its own. -/
def blocked (r : Residual) (blocks : List Nat) (p : Nat) : Bool :=
  let after := r.opponentTakes p
  blocks.any fun q => (after.proverTakes q).ending

/-- The `pending` points, less some that the `blocks` give a case. -/
def unlessSurelyBlocked (r : Residual) (blocks pending : List Nat) : List Nat :=
  let points := union r.theirs
  bif pending.isEmpty || !(r.goal == .hold && r.turns.alternates) then pending
  else bif narrow points then
    pending.filter fun p => !(Nat.blt p 62 && blocks.any fun q => Nat.blt q 62 &&
      surelyEnds r.theirs (single p).toUInt64 (single q).toUInt64 32)
  else unlessListsEnd (points.log2 + 1) r.theirs blocks pending

end Residual

end TicTacProof
