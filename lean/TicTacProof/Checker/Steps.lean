import TicTacProof.Checker.Weights

/-!
# The steps of a proof, and their check

No operation removes the empty set from `theirs`, and every rule that ends a branch fails if it is
there. So it is looked for only at the ends of branches.
-/

namespace TicTacProof
open Mask

structure Citation where
  number : Nat
  names : Option (List Nat)

mutual

inductive Step
  | cite (citation : Citation)
  | done
  | move (p : Nat) (next : Step)
  | replies (cases : Cases)
  | absorb (points : List Nat) (next : Step)
  | forcing (points : List Nat) (next : Step)
  | fork (points : List Nat)
  | pair (points : List Nat) (next : Step)
  | potential
  | split (parts : List Citation)
  | density

inductive Cases
  | stop
  | reply (p : Nat) (step : Step) (rest : Cases)
  | zone (citation : Citation) (rest : Cases)

end

/-- A lemma's residual as it is kept. Arrays take a third of the memory of lists. -/
structure Statement where
  goal : Goal
  budget : Budget
  turns : Turns
  mine : Array Nat
  theirs : Array Nat

def Statement.residual (s : Statement) : Residual :=
  ⟨s.goal, s.budget, s.turns, s.mine.toList, s.theirs.toList⟩

/-- The statements of the lemmas so far. -/
abbrev Library := Array Statement

def Library.cite (library : Library) (citation : Citation) : Option Residual :=
  match library[citation.number]?, citation.names with
  | none, _ => none
  | some statement, none => some statement.residual
  | some statement, some names => statement.residual.rename names

def Library.covers (library : Library) (citation : Citation) (r : Residual) : Bool :=
  match library.cite citation with
  | none => false
  | some cited => cited.covers r

namespace Residual

def done (r : Residual) : Bool :=
  (r.mine.contains 0 && !r.theirs.contains 0) || (r.goal == .hold && r.theirs.isEmpty)

def absorb (r : Residual) (set : Nat) : Residual :=
  { r with theirs := set :: lacking set r.theirs }

/-- Whether taking `p` is a threatening move. -/
def threatens (r : Residual) (p : Nat) : Bool :=
  r.turns.now && r.turns.alternates && r.affords 2 &&
    (r.proverTakes p).theirs.all fun s => Nat.ble 2 (size s)

/-- A threatening move at `p` that leaves one threat, and the forced reply. -/
def force (r : Residual) (p : Nat) : Option Residual :=
  let after := r.proverTakes p
  match r.threatens p, members (threats after.mine) with
  | true, [threat] => some (after.opponentTakes threat)
  | _, _ => none

def forceAll (r : Residual) : List Nat → Option Residual
  | [] => some r
  | p :: rest => (r.force p).bind (forceAll · rest)

def fork (r : Residual) : List Nat → Bool
  | [] => false
  | [p] => r.threatens p && Nat.ble 2 (size (threats (r.proverTakes p).mine))
  | p :: rest => (r.force p).any (fork · rest)

def pairOff (r : Residual) (a b : Nat) : Residual :=
  let both := single a ||| single b
  { r with
    budget := r.goal.afterMove r.budget
    mine := avoiding both r.mine
    theirs := strip both (lacking both r.theirs) }

/-- The pairs are disjoint, so taking them one at a time gives the same residual as all at once. -/
def pairAll (r : Residual) : List Nat → Option Residual
  | [] => some r
  | [_] => none
  | a :: b :: rest =>
    bif r.turns.alternates && r.affords 1 && !Nat.beq a b then pairAll (r.pairOff a b) rest else none

/-- The `theirs` of all the parts of a split together, if they are fit to be its parts. -/
def joinParts (r : Residual) (library : Library) : List Citation → Option (List Nat)
  | [] => some []
  | citation :: rest =>
    match library.cite citation, joinParts r library rest with
    | some part, some others =>
      bif part.mine.isEmpty && part.coversTerms r && disjoint (union part.theirs) (union others)
      then some (part.theirs ++ others) else none
    | _, _ => none

def split (r : Residual) (library : Library) (parts : List Citation) : Bool :=
  r.goal == .hold && !r.turns.now && r.turns.alternates &&
    (r.joinParts library parts).any (eachContains r.theirs)

/-! ## Settling replies

Each function takes the replies that are still `pending`, and returns those that its rule leaves. -/

/-- Rule 3: the prover wins at once. -/
def unlessWinsAtOnce (r : Residual) (pending : Nat) : Nat :=
  let own := threats r.mine
  bif !Nat.beq own 0 && r.turns.advance.now && r.affords 1 && !r.theirs.contains 0 then
    pending &&& (threats r.theirs ||| bif Nat.ble 2 (size own) then 0 else own)
  else pending

/-- Rule 4: the score stays below 1. -/
def unlessLight (r : Residual) (pending : Nat) : Nat :=
  bif r.goal == .hold && r.turns.alternates then dangerous r.theirs pending else pending

/-- Rule 5: `q` dominates the points that lie in no set without it. -/
def unlessDominated (r : Residual) (pending : Nat) : (answered : List Nat) → Nat
  | [] => pending
  | q :: rest =>
    bif Nat.beq pending 0 then 0
    else
      let apart := union (avoiding (single q) r.mine) ||| union (avoiding (single q) r.theirs)
      unlessDominated r (pending &&& apart) rest

def settles (r : Residual) (answered : List Nat) (pending : Nat) : Bool :=
  Nat.beq pending 0 || Nat.beq (r.unlessDominated (r.unlessLight (r.unlessWinsAtOnce pending)) answered) 0

end Residual

@[inline] def Step.isSureBlock (r : Residual) (p : Nat) : Step → Bool
  | .move q .potential => r.surelyBlocks p q
  | _ => false

mutual

def Step.check (library : Library) (r : Residual) : Step → Bool
  | .cite citation => library.covers citation r
  | .done => r.done
  | .move p next => r.turns.now && r.affords 1 && next.check library (r.proverTakes p)
  | .replies cases => !r.turns.now && !Nat.beq r.points 0 && cases.check library r [] r.points
  | .absorb points next => next.check library (r.absorb (ofList points))
  | .forcing points next =>
    match r.forceAll points with
    | some after => next.check library after
    | none => false
  | .fork points => r.fork points
  | .pair points next =>
    match r.pairAll points with
    | some after => next.check library after
    | none => false
  | .potential => r.potential
  | .split parts => r.split library parts
  | .density => r.density
termination_by structural step => step

/-- `answered` are the replies with a case so far, and `pending` those that no case so far settles. -/
def Cases.check (library : Library) (r : Residual) (answered : List Nat) (pending : Nat) : Cases → Bool
  | .stop => r.settles answered pending
  | .reply p step rest =>
    (step.isSureBlock r p || step.check library (r.opponentTakes p)) &&
      rest.check library r (p :: answered) (without pending (single p))
  | .zone citation rest =>
    match library.cite citation with
    | some cited =>
      cited.covers r.opponentPasses && rest.check library r answered (pending &&& cited.points)
    | none => false
termination_by structural cases => cases

end

end TicTacProof
