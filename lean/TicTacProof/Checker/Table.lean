/-! # Tables by index. Each has a default outside its range -/

namespace TicTacProof

@[inline] def entry {α : Type} (values : Array α) (i : Nat) (default : α) : α :=
  if h : i < values.size then values[i] else default

def raise (raised : Array Bool) : @& List Nat → Array Bool
  | [] => raised
  | p :: rest => raise (raised.setIfInBounds p true) rest

/-- A set of points below `bound`. Unlike a large mask, it allocates nothing when it is read. -/
def flags (bound : Nat) (points : List Nat) : Array Bool := raise (.replicate bound false) points

@[inline] def flagged (flags : Array Bool) (p : Nat) : Bool := entry flags p false

/-- Numbers that take one byte each, if they all fit. -/
inductive Table
  | bytes (values : ByteArray)
  | wide (values : Array Nat)

namespace Table

@[inline] def get : Table → Nat → Nat
  | .bytes values, i => if h : i < values.size then values[i].toNat else 0
  | .wide values, i => entry values i 0

@[specialize] def fill (value : Nat → Nat) (values : ByteArray) (i : Nat) : (count : Nat) → Option ByteArray
  | 0 => some values
  | count + 1 =>
    let next := value i
    bif Nat.ble next 255 then fill value (values.push next.toUInt8) (i + 1) count else none

@[inline] def ofFn (size : Nat) (value : Nat → Nat) : Table :=
  match fill value (.emptyWithCapacity size) 0 size with
  | some values => .bytes values
  | none => .wide ((List.range size).map value).toArray

end Table

end TicTacProof
