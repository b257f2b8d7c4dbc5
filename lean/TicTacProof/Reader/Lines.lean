import TicTacProof.Checker.Certificate
import TicTacProof.Reader.Guards
import TicTacProof.Reader.Sets
import TicTacProof.Reader.Zones

/-! # The lines after the header -/

namespace TicTacProof.Reader

def proverFirst : Turns := ⟨[], [true, false]⟩

def opponentFirst : Turns := ⟨[], [false, true]⟩

/-- What these lines need of the header. -/
structure Setting where
  version : Nat
  points : Nat
  /-- Each player's winning sets, and his start points. -/
  (first second : List Nat)
  (x o : Nat)

def Setting.of (version : Nat) (game : Game) : Setting :=
  let sets (player : Player) := (game.winningSets player).map Mask.ofList
  ⟨version, game.points, sets .first, sets .second, Mask.ofList (game.held .first), Mask.ofList (game.held .second)⟩

variable (text : ByteArray) (version points : Nat)

@[inline] def needsVersion (least : Nat) (feature : String) : Parser Unit :=
  if version < least then throw s!"{feature} needs format version {least}" else pure ()

mutual

def step : (fuel : Nat) → Parser Step
  | 0 => throw "the line ends too early"
  | fuel + 1 => do
    if ← acceptWord text 'M' then return .move (← point text points) (← step fuel)
    if ← acceptWord text 'W' then return .potential
    if ← acceptWord text 'E' then needsVersion version 2 "`E`"; return .ending
    if ← nextIs text '#' then return .cite (← citation text points)
    if ← acceptWord text 'R' then return .replies (← cases fuel)
    if ← acceptWord text 'P' then return .pair (← list text points) (← step fuel)
    if ← acceptWord text 'D' then return .done
    if ← acceptWord text 'K' then return .fork (← list text points)
    if ← acceptWord text 'F' then return .forcing (← list text points) (← step fuel)
    if ← acceptWord text 'A' then return .absorb (← list text points) (← step fuel)
    if ← acceptWord text 'T' then
      needsVersion version 3 "`T`"
      return .twins (← list text points) (← step fuel)
    if ← acceptWord text 'Z' then
      needsVersion version 3 "`Z`"
      return ← zones text points
    if ← acceptWord text 'H' then
      needsVersion version 3 "`H`"
      return ← hidden text points
    if ← acceptWord text 'N' then return .density
    if ← acceptWord text 'S' then
      return .split (← itemsUntil text (citation text points) (acceptWord text '.')).toList
    throw "expected a step"
termination_by structural fuel => fuel

def cases : (fuel : Nat) → Parser Cases
  | 0 => throw "the line ends too early"
  | fuel + 1 => do
    if ← acceptWord text '.' then return .stop
    if ← nextIs text '#' then return .zone (← citation text points) (← cases fuel)
    if ← acceptWord text 'B' then
      needsVersion version 2 "a `B` case"
      return .blocks (← list text points) (← cases fuel)
    if ← acceptWord text 'K' then
      needsVersion version 2 "a `K` case"
      return .fork (← list text points) (← cases fuel)
    return .reply (← point text points) (← step fuel) (← cases fuel)
termination_by structural fuel => fuel

end

/-- The rest of a short statement after its letter, and the bar. -/
def shortFamily (sets : List Nat) (own other : Nat) : Parser Family := do
  needsVersion version 2 "a short statement"
  let part : Parser Nat := do
    unless ← accept text '/' do throw "expected a short statement such as `X/0,1/-`"
    setAsMask text points
  let has ← part
  let lost ← part
  endWord text
  unless ← acceptWord text '|' do throw "expected `|` after a short statement"
  return .left sets (has ||| own) (lost ||| other)

/-- A FAMILY and the bar after it. -/
def family (s : Setting) (known : KnownSets) : Parser (Family × KnownSets) := do
  if ← acceptWord text '|' then return (.listed #[], known)
  if ← accept text 'X' then return (← shortFamily text s.version s.points s.first s.x s.o, known)
  if ← accept text 'O' then return (← shortFamily text s.version s.points s.second s.o s.x, known)
  let (sets, known) ← listedSets text s.points known
  return (.listed sets, known)

/-- Nearly all statements have one of two schedules, and share one copy of it. -/
def turns : Parser Turns := do
  let start ← get
  if ← accept text '(' <&&> accept text 'P' <&&> accept text 'Q' <&&> acceptWord text ')' then return proverFirst
  set start
  if ← accept text '(' <&&> accept text 'Q' <&&> accept text 'P' <&&> acceptWord text ')' then return opponentFirst
  set start
  schedule text ('P', true) ('Q', false)

def forgotten : Parser Nat := do
  unless ← accept text '#' do throw "expected a lemma such as `#7`"
  number text

def player : Parser Player := do
  match ← word text with
  | "first" => return .first
  | "second" => return .second
  | _ => throw "expected `first` or `second`"

inductive Line
  | lemma (number : Nat) (content : Lemma)
  | forget (numbers : Array Nat)
  | claim (claim : Claim) (citation : Citation)
  | last

def line (s : Setting) (known : KnownSets) : Parser (Line × KnownSets) := do
  match ← word text with
  | "lemma" =>
    let number ← number text
    let (goal, budget, turns) := (← goal text, ← budget text, ← turns text)
    let (mine, known) ← family text s known
    let (theirs, known) ← family text s known
    return (.lemma number ⟨⟨goal, budget, turns, mine, theirs⟩, ← step text s.version s.points text.size⟩, known)
  | "forget" =>
    needsVersion s.version 2 "`forget`"
    return (.forget (← itemsUntil text (forgotten text) (nextIs text '\n')), known)
  | "claim" => return (.claim ⟨← player text, ← goal text, ← budget text⟩ (← citation text s.points), known)
  | "end" => return (.last, known)
  | _ => throw "expected `lemma`, `forget`, `claim` or `end`"

end TicTacProof.Reader
