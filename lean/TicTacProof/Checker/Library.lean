import TicTacProof.Checker.Residual

/-! # The statements of the lemmas so far, and what a citation gives -/

namespace TicTacProof
open Mask

structure Citation where
  number : Nat
  names : Option (List Nat)

/-- One side of a statement as it is kept. -/
inductive Family
  /-- Arrays take a third of the memory of lists. -/
  | listed (sets : Array Nat)
  /-- A short statement. All of them share their player's `sets`, so each costs a few words. -/
  | left (sets : List Nat) (has lost : Nat)

def Family.sets : Family → List Nat
  | .listed sets => sets.toList
  | .left sets has lost => strip has (avoiding lost sets)

structure Statement where
  goal : Goal
  budget : Budget
  turns : Turns
  mine : Family
  theirs : Family

def Statement.residual (s : Statement) : Residual :=
  ⟨s.goal, s.budget, s.turns, s.mine.sets, s.theirs.sets⟩

/-- Reads on in both schedules until the pair is `mark` again. The mark moves up at each power of two,
as in Brent's search for a cycle. -/
def Turns.addsFrom (mark : Turns × Turns) (steps : Nat) (more fewer : Turns) : (fuel : Nat) → Bool
  | 0 => false
  | fuel + 1 =>
    let next : Turns × Turns := (more.advance, bif more.now == fewer.now then fewer.advance else fewer)
    (more.now || !fewer.now) && ((next.1.identical mark.1 && next.2.identical mark.2) ||
      addsFrom (bif disjoint steps (steps + 1) then next else mark) (steps + 1) next.1 next.2 fuel)

/-- Whether `more` adds turns to `fewer`. -/
def Turns.adds (more fewer : Turns) : Bool :=
  addsFrom (more, fewer) 0 more fewer <|
    4 * (more.opening.length + more.cycle.length) * (fewer.opening.length + fewer.cycle.length)

/-- What `r` also proves under `turns`, if they add to its own. Added turns would spend the budget of a
`win`, so it is lost. -/
def Residual.under (r : Residual) (turns : Turns) : Residual :=
  bif !r.turns.same turns && turns.adds r.turns then
    { r with turns, budget := bif r.goal == .win then none else r.budget }
  else r

structure Library where
  /-- Version 1 of the format lets no citation add turns. -/
  mayAddTurns : Bool
  /-- `none` for a lemma that is forgotten. -/
  statements : Array (Option Statement) := #[]

namespace Library

def push (library : Library) (statement : Statement) : Library :=
  { library with statements := library.statements.push (some statement) }

def forget (library : Library) (number : Nat) : Library :=
  { library with statements := library.statements.setIfInBounds number none }

@[inline] def find (library : Library) (number : Nat) : Option Statement := library.statements[number]?.join

/-- The cited lemma, renamed, for use under `turns`. -/
def cite (library : Library) (citation : Citation) (turns : Turns) : Option Residual :=
  (library.find citation.number).bind fun statement =>
    let r := bif library.mayAddTurns then statement.residual.under turns else statement.residual
    match citation.names with
    | none => some r
    | some names => r.rename names

def covers (library : Library) (citation : Citation) (r : Residual) : Bool :=
  match library.cite citation r.turns with
  | none => false
  | some cited => cited.covers r

end Library

end TicTacProof
