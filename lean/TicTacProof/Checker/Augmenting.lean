import TicTacProof.Checker.Gaps

/-!
# The search for an augmenting path

Nothing about it is proved, since `Gaps.shift` tests each path as it follows it.
-/

namespace TicTacProof.Guards

/-- For each point, one more than the place of the set that owns it, or 0. -/
abbrev Owners := Array Nat

/-- The sets before `first` are dropped, so their points are free again. -/
@[inline] def Owners.isFree (owners : Owners) (first p : Nat) : Bool := Nat.ble (entry owners p 0) first

@[inline] def Owners.owner (owners : Owners) (p : Nat) : Nat := entry owners p 0 - 1

/-- Breadth first. A path is kept backwards. `points` remain of the gap that `path` leads to, and none is free.
`level` has the other paths of that length, and `next` those that are one longer. -/
def Gaps.search (g : @& Gaps) (owners : @& Owners) (first : @& Nat) (reached : Array Bool) :
    (fuel : Nat) → (points path : List Nat) → (level next : List (List Nat)) → List Nat
  | 0, _, _, _, _ => []
  | fuel + 1, p :: points, path, level, next =>
    let i := owners.owner p
    bif flagged reached i then search g owners first reached fuel points path level next else
      match (g.gap i).find? (owners.isFree first) with
      | some free => path.reverseAux [p, free]
      | none => search g owners first (reached.setIfInBounds i true) fuel points path level ((p :: path) :: next)
  | fuel + 1, [], _, path :: level, next | fuel + 1, [], _, next@([]), path :: level =>
    search g owners first reached fuel (g.gap (owners.owner (path.headD 0))) path level next
  | _, [], _, [], [] => []

/-- A point for set `i`, then one for the set that owned it, and so on up to a free point. Empty if there is none. -/
def Gaps.augmentingPath (g : @& Gaps) (owners : @& Owners) (first i : @& Nat) : List Nat :=
  match (g.gap i).find? (owners.isFree first) with
  | some p => [p]
  | none =>
    -- Each set is reached once, and takes a step for itself and one for each of its points.
    g.search owners first (flags g.bySet.size [i]) (g.bySet.size * (g.through.size + 1)) (g.gap i) [] [] []

end TicTacProof.Guards
