import TicTacProof.Checker.Gaps

/-! # The alarms of a guard. Throughout, the opponent has at most `unseen` points that the prover has not seen -/

namespace TicTacProof.Guards
open Mask

/-- Two live sets whose gaps share the `centre`, and the rest of each gap. They share nothing else. -/
structure Cross where
  centre : Nat
  (one other : List Nat)

/-- Those that his unseen points could turn into a crossing. No other raises an alarm, or could survive one. -/
def Gaps.crosses (g : @& Gaps) (unseen : Nat) : List Cross :=
  (List.range g.bySet.size).flatMap fun i =>
    let size := (g.gap i).length
    bif Nat.blt (unseen + 3) size then [] else
      (g.gap i).flatMap fun c => (g.setsAt c).filterMap fun j =>
        bif Nat.blt i j && Nat.ble (size + (g.gap j).length) (unseen + 4) && holds c (g.gap j)
        then some ⟨c, (g.gap i).erase c, (g.gap j).erase c⟩ else none

structure Alarm where
  block : Nat
  shown : List Nat

def Gaps.alarmsOfSets (g : @& Gaps) (unseen : Nat) : List Alarm :=
  (List.range g.bySet.size).flatMap fun i =>
    bif Nat.ble (g.gap i).length (unseen + 1) then (g.gap i).map fun c => ⟨c, (g.gap i).erase c⟩ else []

def Cross.alarms (x : Cross) : List Alarm :=
  x.one.flatMap fun a => x.other.map fun b => ⟨x.centre, x.one.erase a ++ x.other.erase b⟩

/-- Whether the cross cannot be a crossing once the alarm is answered. `shown` flags the alarm's points. -/
@[inline] def Cross.isStopped (x : Cross) (unseen : Nat) (a : Alarm) (shown : Array Bool) : Bool :=
  Nat.blt (unseen + 2) (a.shown.length + x.one.countP (!flagged shown ·) + x.other.countP (!flagged shown ·)) ||
    flagged shown x.centre || Nat.beq a.block x.centre || holds a.block x.one || holds a.block x.other

/-- A case of a guard, with those of its seen points that the guard has not seen. -/
structure Case where
  block : Nat
  shown : List Nat

@[inline] def Case.fits (c : Case) (shown : List Nat) : Bool := c.shown.all (holds · shown)

def Alarm.isAnswered (a : @& Alarm) (bound unseen : @& Nat) (crosses : @& List Cross) (cases : @& List Case) : Bool :=
  let shown := flags bound a.shown
  cases.any (fun c => Nat.beq c.block a.block && c.fits a.shown) && crosses.all (·.isStopped unseen a shown)

def Gaps.alarmsAreAnswered (g : @& Gaps) (unseen : Nat) (cases : @& List Case) : Bool :=
  let crosses := g.crosses unseen
  let answered (a : Alarm) := a.isAnswered g.through.size unseen crosses cases
  (g.alarmsOfSets unseen).all answered && crosses.all (·.alarms.all answered)

/-- Whether the position with just the seen points is calm. No stone is seen, so a set that is all seen is live. -/
def Board.isCalm (b : @& Board) (g : @& Gaps) (seen : @& List Nat) : Bool :=
  !b.sets.any (·.all (holds · seen)) && (g.alarmsOfSets 0).isEmpty && (g.crosses 0).isEmpty

end TicTacProof.Guards
