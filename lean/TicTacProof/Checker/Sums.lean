import TicTacProof.Checker.Mask

/-!
# Weights and degrees

A set weighs 2^−size. To stay exact in whole numbers, every weight is multiplied by 2^`scale`.
-/

namespace TicTacProof
open Mask

/-- 2^−size in units of 2^−`scale`, rounded up. -/
@[inline] def weight (scale s : Nat) : Nat := single (scale - size s)

def largestSize : List Nat → Nat
  | [] => 0
  | s :: rest => max (size s) (largestSize rest)

def score (scale : Nat) : List Nat → Nat
  | [] => 0
  | s :: rest => weight scale s + score scale rest

def pointWeight (scale p : Nat) : List Nat → Nat
  | [] => 0
  | s :: rest => (if s.testBit p then weight scale s else 0) + pointWeight scale p rest

/-- The `candidates` that weigh at least `room`. -/
def heavyAmong (scale : Nat) (family : List Nat) (candidates room : Nat) : Nat :=
  ofList ((members candidates).filter fun p => Nat.ble room (pointWeight scale p family))

def maximum : List Nat → Nat
  | [] => 0
  | value :: rest => max value (maximum rest)

/-- The most sets that hold one pair of distinct `points`. -/
def pairDegree (family points : List Nat) : Nat :=
  maximum <| points.map fun p =>
    let through := family.filter (·.testBit p)
    maximum <| points.map fun q => if p = q then 0 else through.countP (·.testBit q)

end TicTacProof
