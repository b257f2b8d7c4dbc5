import TicTacProof.Checker.Endings
import TicTacProof.Checker.Guards
import TicTacProof.Checker.Library
import TicTacProof.Checker.Zones

/-!
# The steps of a proof, and their check

No operation removes the empty set from `theirs`, and every rule that ends a branch fails if it is
there. So it is looked for only at the ends of branches.
-/

namespace TicTacProof
open Mask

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
  | twins (points : List Nat) (next : Step)
  | zones (symmetries : List (List Nat)) (locals : List Zones.Local)
  | hidden (symmetries : List (List Nat)) (guards : List Guards.Guard)
  | potential
  | ending
  | split (parts : List Citation)
  | density

inductive Cases
  | stop
  | reply (p : Nat) (step : Step) (rest : Cases)
  | zone (citation : Citation) (rest : Cases)
  | fork (points : List Nat) (rest : Cases)
  | blocks (points : List Nat) (rest : Cases)

end

namespace Residual

def done (r : Residual) : Bool :=
  (r.mine.contains 0 && !r.theirs.contains 0) || (r.goal == .hold && r.theirs.isEmpty)

def absorb (r : Residual) (set : Nat) : Residual :=
  { r with theirs := set :: lacking set r.theirs }

/-- Whether taking `p` is a threatening move. -/
@[inline] def threatens (r : Residual) (p : Nat) : Bool :=
  r.turns.now && r.turns.alternates && r.affords 2 && calm (r.proverTakes p).theirs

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

/-- The points at which one more move of the opponent's could spoil a `fork` along this line. -/
def spoilers (r : Residual) : List Nat → Nat
  | [] => 0
  | p :: rest =>
    let after := r.proverTakes p
    single p ||| threats after.mine ||| union (after.theirs.filter fun s => Nat.beq (size s) 2) |||
      match r.force p with
      | some next => next.spoilers rest
      | none => 0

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

/-- What is left of `mine` for a prover who is sure to get one of `a` and `b`, but cannot choose which. -/
def twinned (r : Residual) (a b : Nat) : Residual :=
  let throughB := r.mine.filter fun s => !disjoint s (single b)
  let survives (s : Nat) := disjoint s (single a) || throughB.contains (without s (single a) ||| single b)
  { r with budget := r.budget.less 1, mine := strip (single a) ((avoiding (single b) r.mine).filter survives) }

def twins (r : Residual) : List Nat → Option Residual
  | [a, b] =>
    bif r.goal == .win && r.theirs.isEmpty && r.turns.alternates && r.affords 1 && !Nat.beq a b
    then some (r.twinned a b) else none
  | _ => none

/-- The `theirs` of all the parts of a split together, if they are fit to be its parts. -/
def joinParts (r : Residual) (library : Library) : List Citation → Option (List Nat)
  | [] => some []
  | citation :: rest =>
    match library.cite citation r.turns, joinParts r library rest with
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

/-- `q` dominates the points that lie in no set without it. These are the others. -/
def apartFrom (r : Residual) (q : Nat) : Nat :=
  union (avoiding (single q) r.mine) ||| union (avoiding (single q) r.theirs)

/-- Rule 5. -/
def unlessDominated (r : Residual) (pending : Nat) : (answered : List Nat) → Nat
  | [] => pending
  | q :: rest =>
    bif Nat.beq pending 0 then 0 else unlessDominated r (pending &&& r.apartFrom q) rest

/-- Rules 1 and 5 for the cases that `blocks` give. They come last, so that few have to be found. -/
def allBlocked (r : Residual) (blocks : List Nat) (pending : Nat) : Bool :=
  (r.unlessSurelyBlocked blocks (members pending)).all fun p => r.goal == .hold && r.turns.advance.now &&
    (r.blocked blocks p || (members r.points).any fun q => !(r.apartFrom q).testBit p && r.blocked blocks q)

/-- Rules 1 and 2. A `zone` of `none` settles nothing. The residual's points are costly to collect, and
an empty zone does without them. -/
def pending (r : Residual) (answered : List Nat) : (zone : Option Nat) → Nat
  | none => without r.points (ofList answered)
  | some zone =>
    let left := without zone (ofList answered)
    bif Nat.beq left 0 then 0 else left &&& r.points

def hasPoint (r : Residual) : Bool := r.mine.any (!Nat.beq · 0) || r.theirs.any (!Nat.beq · 0)

def settles (r : Residual) (answered blocks : List Nat) (pending : Nat) : Bool :=
  Nat.beq pending 0 ||
    r.allBlocked blocks (r.unlessDominated (r.unlessLight (r.unlessWinsAtOnce pending)) answered)

end Residual

@[inline] def narrowed (zone : Option Nat) (points : Nat) : Option Nat :=
  some (match zone with | none => points | some zone => zone &&& points)

@[inline] def Step.isSureBlock (r : Residual) (p : Nat) : Step → Bool
  | .move q .potential => r.surelyBlocks p q
  | _ => false

mutual

def Step.check (library : Library) (r : Residual) : Step → Bool
  | .cite citation => library.covers citation r
  | .done => r.done
  | .move p next => r.turns.now && r.affords 1 && next.check library (r.proverTakes p)
  | .replies cases => !r.turns.now && r.hasPoint && cases.check library r [] [] none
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
  | .twins points next =>
    match r.twins points with
    | some after => next.check library after
    | none => false
  | .zones symmetries locals => r.zones symmetries locals
  | .hidden symmetries guards => r.hidden symmetries guards
  | .potential => r.potential
  | .ending => r.ending
  | .split parts => r.split library parts
  | .density => r.density
termination_by structural step => step

/-- `answered` are the replies with a case so far, and `zone` holds those that rule 2 does not settle so far.
`blocks` are the points of the `B` cases so far. -/
def Cases.check (library : Library) (r : Residual) (answered blocks : List Nat) (zone : Option Nat) : Cases → Bool
  | .stop => r.settles answered blocks (r.pending answered zone)
  | .reply p step rest =>
    (step.isSureBlock r p || step.check library (r.opponentTakes p)) &&
      rest.check library r (p :: answered) blocks zone
  | .zone citation rest =>
    match library.cite citation r.turns.advance with
    | some cited =>
      cited.covers r.opponentPasses && rest.check library r answered blocks (narrowed zone cited.points)
    | none => false
  | .fork points rest =>
    r.goal == .win && r.turns.alternates && r.opponentPasses.fork points &&
      rest.check library r answered blocks (narrowed zone (r.opponentPasses.spoilers points))
  | .blocks points rest =>
    r.goal == .hold && r.turns.alternates && rest.check library r answered (blocks ++ points) zone
termination_by structural cases => cases

end

end TicTacProof
