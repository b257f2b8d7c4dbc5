import TicTacProof.Checker.Sums
import TicTacProof.Fast.Sparse

/-! # The weights of all points, and the degrees of all pairs, in one pass over the sets -/

namespace TicTacProof
open Mask

variable {p : Nat}

def addAt (amount : @& Nat) (sums : Array Nat) : @& List Nat → Array Nat
  | [] => sums
  | p :: rest => addAt amount (sums.modify p (· + amount)) rest

theorem addAt_spec {amount : Nat} {sums : Array Nat} {points : List Nat} :
    (addAt amount sums points)[p]? = sums[p]?.map (· + amount * points.count p) := by
  induction points generalizing sums with
  | nil => simp [addAt]
  | cons q rest ih =>
    rw [addAt, ih, Array.getElem?_modify, List.count_cons]
    cases sums[p]? <;> grind

/-- For each point below `bound`, the sum of the amounts of the lists that hold it. -/
@[specialize] def sumsByPoint (amount : List Nat → Nat) (bound : Nat) : List (List Nat) → Array Nat
  | [] => .replicate bound 0
  | points :: rest => addAt (amount points) (sumsByPoint amount bound rest) points

theorem sumsByPoint_spec {amount : List Nat → Nat} {bound : Nat} {family : List Nat} (low : p < bound) :
    (sumsByPoint amount bound (family.map descending))[p]? =
      some ((family.filter (·.testBit p)).map fun s => amount (descending s)).sum := by
  induction family with
  | nil => simp [sumsByPoint, low]
  | cons s rest ih =>
    cases has : s.testBit p <;> simp [sumsByPoint, addAt_spec, ih, count_descending, has, Nat.add_comm]

theorem sumsByPoint_weight {scale bound : Nat} {family : List Nat} (low : p < bound) :
    (sumsByPoint (fun s => single (scale - s.length)) bound (family.map descending))[p]? =
      some (pointWeight scale p family) := by
  rw [sumsByPoint_spec low]
  induction family with
  | nil => rfl
  | cons s rest ih => cases has : s.testBit p <;> simp_all [pointWeight, weight, length_descending]

def heavyAmongFast (scale : Nat) (family : List Nat) (candidates room : Nat) : Nat :=
  let weights := sumsByPoint (fun s => single (scale - s.length)) (candidates.log2 + 1) (family.map descending)
  ofList ((members candidates).filter fun p => Nat.ble room (weights[p]?.getD 0))

@[csimp] theorem heavyAmong_eq_heavyAmongFast : @heavyAmong = @heavyAmongFast := by
  funext scale family candidates room
  refine congrArg ofList (List.filter_congr fun p mem => congrArg _ ?_)
  rw [sumsByPoint_weight (lt_log2_succ (mem_members.1 mem)), Option.getD_some]

def pairDegreeFast (family points : List Nat) : Nat :=
  let lists := family.map descending
  let bound := (ofList points).log2 + 1
  maximum <| points.map fun p =>
    let degrees := sumsByPoint (fun _ => 1) bound (lists.filter (holds p))
    maximum <| points.map fun q => if p = q then 0 else degrees[q]?.getD 0

@[csimp] theorem pairDegree_eq_pairDegreeFast : @pairDegree = @pairDegreeFast := by
  funext family points
  refine congrArg maximum (List.map_congr_left fun p _ => congrArg maximum (List.map_congr_left fun q mem => ?_))
  rw [List.filter_map, sumsByPoint_spec (lt_log2_succ (by simpa using mem))]
  simp only [Function.comp_def, holds_descending, Option.getD_some, List.map_const', List.sum_replicate_nat, Nat.mul_one,
    List.countP_eq_length_filter]

end TicTacProof
