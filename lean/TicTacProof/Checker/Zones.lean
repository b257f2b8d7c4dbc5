import TicTacProof.Checker.Symmetries
import TicTacProof.Fast.Sums

/-!
# Rule `Z`

One step may hold millions of local wins on a large board, so they use no masks. Each keeps a byte for each point
and a byte for each set of `theirs`. Those sets go by their places in that list.
-/

namespace TicTacProof.Zones
open Mask

structure Use where
  /-- Not read in the first case, which answers what the others leave. -/
  replies : Array Nat
  number : Nat
  symmetry : Option Nat

/-- A local win as the step lists it. -/
structure Local where
  stones : Array Nat
  gifts : Array Nat
  move : Option Nat
  cases : List Use

/-! ## The residual, indexed -/

structure Board where
  /-- Every point is below it. -/
  bound : Nat
  points : List Nat
  isPoint : Array Bool
  mine : List (List Nat)
  /-- The size of each set of `theirs`. -/
  sizes : Array Nat
  /-- Each point, and the sets of `theirs` that hold it. -/
  through : List (Nat × List Nat)

/-- For each set, how many of its points pass the test. It is quick when few do. -/
@[specialize] def tally (test : Nat → Bool) (counts : Array Nat) : @& List (Nat × List Nat) → Array Nat
  | [] => counts
  | (p, sets) :: rest => tally test (bif test p then addAt 1 counts sets else counts) rest

@[inline] def Board.tally (b : Board) (test : Nat → Bool) : Array Nat :=
  Zones.tally test (.replicate b.sizes.size 0) b.through

def Board.of (r : Residual) : Board :=
  let points := members r.points
  let bound := r.points.log2 + 1
  let theirs := (r.theirs.map members).toArray
  let places := List.range r.theirs.length
  let through := points.map fun p => (p, places.filter fun i => (entry theirs i []).contains p)
  { bound, points, through
    isPoint := flags bound points
    mine := r.mine.map members
    sizes := Zones.tally (fun _ => true) (.replicate r.theirs.length 0) through }

/-! ## Local wins

A point's role is one number, since every stone lies in the zone and no gift does. -/

@[inline] def role (stone zone gift : Bool) : Nat := bif stone then 3 else bif zone then 2 else bif gift then 1 else 0

@[inline] def isStone (role : Nat) : Bool := Nat.beq role 3

@[inline] def inZone (role : Nat) : Bool := Nat.ble 2 role

@[inline] def isGift (role : Nat) : Bool := Nat.beq role 1

/-- A local win as it is kept. -/
structure Win where
  roles : Table
  needs : Table
  length : Nat

structure Case where
  win : Win
  symmetry : Symmetry
  listed : Array Bool
  /-- Whether its replies are the points that are not `listed`. -/
  isFirst : Bool

namespace Case

@[inline] def role (c : Case) (p : Nat) : Nat := c.win.roles.get (c.symmetry.point p)

@[inline] def need (c : Case) (i : Nat) : Nat := c.win.needs.get (c.symmetry.set i)

@[inline] def answers (c : Case) (p : Nat) : Bool := flagged c.listed p != c.isFirst

def allowed (c : @& Case) (b : @& Board) (held : @& Array Bool) : Bool :=
  b.points.all fun p => !inZone (c.role p) || (!c.answers p && (!isStone (c.role p) || flagged held p))

end Case

/-- A case, with two counts for each set. -/
structure Asking where
  case : Case
  newGifts : Array Nat
  /-- The replies that are a gift of neither. The first case has most points as replies, so there it is the others. -/
  counted : Array Nat

def Case.asking (c : Case) (b : @& Board) (gifts : @& Array Bool) : Asking :=
  ⟨c, b.tally fun p => isGift (c.role p) && !flagged gifts p,
    b.tally fun p => (c.answers p && !flagged gifts p && !isGift (c.role p)) != c.isFirst⟩

/-- What the case asks for set `i`, which has `size` points. -/
@[inline] def Asking.asks (a : Asking) (i size : Nat) : Nat :=
  let own := a.case.need i
  bif Nat.beq own 0 then 0
  else own + entry a.newGifts i 0 + bif Nat.beq (entry a.counted i 0) (bif a.case.isFirst then size else 0) then 0 else 1

def mostAsked (i size : @& Nat) (most : Nat) : @& List Asking → Nat
  | [] => most
  | a :: rest => mostAsked i size (max most (a.asks i size)) rest

def longest : @& List Case → Nat
  | [] => 0
  | c :: rest => max c.win.length (longest rest)

/-- What a step has so far. -/
structure Known where
  symmetries : Array Symmetry
  wins : Array Win := #[]

def Known.case (known : @& Known) (use : @& Use) (listed : Array Bool) (isFirst : Bool) : Option Case :=
  known.wins[use.number]?.bind fun win =>
    (Symmetry.chosen known.symmetries use.symmetry).map fun symmetry => ⟨win, symmetry, listed, isFirst⟩

def Known.laterCases (known : @& Known) (bound : Nat) : List Use → Option (List Case)
  | [] => some []
  | use :: rest =>
    (known.case use (flags bound use.replies.toList) false).bind fun c => (laterCases known bound rest).map (c :: ·)

def listedReplies : List Use → List Nat
  | [] => []
  | use :: rest => use.replies.toList ++ listedReplies rest

def Known.cases (known : @& Known) (bound : Nat) (held : List Nat) : List Use → Option (List Case)
  | [] => some []
  | first :: later =>
    (known.case first (flags bound (held ++ listedReplies later)) true).bind fun c =>
      (known.laterCases bound later).map (c :: ·)

def Board.roles (b : @& Board) (stones held gifts : @& Array Bool) (cases : @& List Case) : Table :=
  .ofFn b.bound fun p =>
    role (flagged stones p) (flagged held p || cases.any fun c => inZone (c.role p)) (flagged gifts p)

/-- Each is capped at one more than the size of its set. -/
def Board.needs (b : @& Board) (held gifts : @& Array Bool) (cases : @& List Case) : Table :=
  let touched := b.tally (flagged held)
  let asking := cases.map (·.asking b gifts)
  let least := bif cases.isEmpty then 1 else 0
  .ofFn b.sizes.size fun i =>
    let size := entry b.sizes i 0
    bif Nat.beq (entry touched i 0) 0 then min (mostAsked i size least asking) (size + 1) else 0

/-- The local win, if it meets its requirements. -/
def Local.win (l : Local) (b : @& Board) (known : @& Known) : Option Win :=
  let heldPoints := l.move.toList ++ l.stones.toList
  (known.cases b.bound heldPoints l.cases).bind fun cases =>
    let held := flags b.bound heldPoints
    let gifts := flags b.bound l.gifts.toList
    let roles := b.roles (flags b.bound l.stones.toList) held gifts cases
    bif (heldPoints ++ listedReplies l.cases).all (flagged b.isPoint) &&
      l.gifts.toList.all (fun p => flagged b.isPoint p && isGift (roles.get p)) &&
      (bif cases.isEmpty then b.mine.any (·.all (flagged held)) else cases.all (·.allowed b held))
    then some ⟨roles, b.needs held gifts cases, l.move.toList.length + longest cases⟩ else none

def Win.fits (win : Win) (b : Board) : Bool :=
  let free := b.tally fun p => !isGift (win.roles.get p)
  b.points.all (fun p => !isStone (win.roles.get p)) &&
    (List.range b.sizes.size).all fun i => Nat.ble (win.needs.get i) (entry free i 0)

def checkLocals (r : @& Residual) (b : @& Board) (known : Known) : List Local → Bool
  | [] => false
  | l :: rest =>
    let moves := l.move.isSome
    match l.win b known with
    | none => false
    | some win =>
      bif rest.isEmpty then moves == r.turns.now && win.fits b && r.affords win.length
      else moves && checkLocals r b { known with wins := known.wins.push win } rest

end Zones

def Residual.zones (r : Residual) (symmetries : List (List Nat)) (locals : List Zones.Local) : Bool :=
  let r := { r with theirs := r.theirs.eraseDups }
  r.goal == .win && r.turns.alternates &&
    match Symmetry.ofEach r symmetries with
    | some symmetries => Zones.checkLocals r (.of r) { symmetries := symmetries.toArray } locals
    | none => false

end TicTacProof
