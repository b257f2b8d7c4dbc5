import TicTacProof.Checker.Steps

/-!
# The words of a certificate

Parsers work on raw bytes, and their state is an offset. None moves past the end of its line. A parser
of a whole word also takes the blanks after it.
-/

namespace TicTacProof.Reader
open Mask

abbrev Parser := EStateM String Nat

@[inline] def byteAt (text : ByteArray) (i : Nat) : UInt8 :=
  if h : i < text.size then text[i] else '\n'.toUInt8

@[inline] def isBlank (byte : UInt8) : Bool :=
  byte == ' '.toUInt8 || byte == '\t'.toUInt8 || byte == '\r'.toUInt8

@[inline] def isDigit (byte : UInt8) : Bool := byte - '0'.toUInt8 < 10

@[specialize] def skipWhile (test : UInt8 → Bool) (text : @& ByteArray) (i : Nat) : Nat :=
  if h : i < text.size then if test text[i] then skipWhile test text (i + 1) else i else i

def digitsValue (text : @& ByteArray) (i : Nat) (value : UInt64) : (count : Nat) → UInt64
  | 0 => value
  | count + 1 => digitsValue text (i + 1) (value * 10 + (byteAt text i - '0'.toUInt8).toUInt64) count

variable (text : ByteArray)

@[inline] def peek : Parser UInt8 := byteAt text <$> get

@[inline] def nextIs (c : Char) : Parser Bool := (· == c.toUInt8) <$> peek text

@[inline] def accept (c : Char) : Parser Bool := do
  if ← nextIs text c then modify (· + 1); return true else return false

@[inline] def skipBlanks : Parser Unit := modify (skipWhile isBlank text)

@[inline] def endWord : Parser Unit := do
  if isBlank (← peek text) then modify fun i => skipWhile isBlank text (i + 1)
  else unless ← nextIs text '\n' do throw "a word has a stray character"

/-- Takes the one-character word `c` if it is next. -/
@[inline] def acceptWord (c : Char) : Parser Bool := do
  if ← accept text c then endWord text; return true else return false

def word : Parser String := do
  let start ← get
  let stop := skipWhile (fun byte => !isBlank byte && byte != '\n'.toUInt8) text start
  set stop
  skipBlanks text
  match String.fromUTF8? (text.extract start stop) with
  | some word => return word
  | none => throw "the text is not UTF-8"

def keyword (expected : String) : Parser Unit := do
  unless (← word text) == expected do throw s!"expected `{expected}`"

@[inline] def digits : Parser Nat := do
  let start ← get
  let stop := skipWhile isDigit text start
  let count := stop - start
  if count == 0 || count > 9 || (count > 1 && byteAt text start == '0'.toUInt8) then
    throw "expected a number of at most 9 digits, with no leading zero"
  set stop
  return (digitsValue text start 0 count).toNat

@[inline] def number : Parser Nat := digits text <* endWord text

@[inline] def pointDigits (points : Nat) : Parser Nat := do
  let p ← digits text
  if p < points then return p else throw "a point is not on the board"

@[inline] def point (points : Nat) : Parser Nat := pointDigits text points <* endWord text

/-- Adds the rest of a LIST, which need not end its word, to the mask. -/
def moreOfMask (points before : Nat) : (fuel : Nat) → Parser Nat
  | 0 => throw "a list has more points than the board"
  | fuel + 1 => do
    let seen := join before (single (← pointDigits text points))
    if Nat.beq seen before then throw "a list repeats a point"
    if ← accept text ',' then moreOfMask points seen fuel else return seen

/-- The rest of a LIST, reversed, and not yet tested for repeats. -/
def morePoints (points : Nat) (before : List Nat) : (fuel : Nat) → Parser (List Nat)
  | 0 => throw "a list has more points than the board"
  | fuel + 1 => do
    let p ← pointDigits text points
    if ← accept text ',' then morePoints points (p :: before) fuel else return p :: before

def list (points : Nat) : Parser (List Nat) := do
  let reversed ← morePoints text points [] points
  unless reversed matches [_] || distinct 0 reversed do throw "a list repeats a point"
  endWord text
  return reversed.reverse

def setAsList (points : Nat) : Parser (List Nat) := do
  if ← acceptWord text '-' then return [] else list text points

/-- A SET, which need not end its word. -/
@[inline] def setAsMask (points : Nat) : Parser Nat := do
  if ← accept text '-' then return 0 else moreOfMask text points 0 points

@[specialize] def moreItems {α : Type} (item : Parser α) (stop : Parser Bool) (items : Array α) :
    (fuel : Nat) → Parser (Array α)
  | 0 => throw "the line ends too early"
  | fuel + 1 => do if ← stop then return items else moreItems item stop (items.push (← item)) fuel

/-- Any number of items, and then `stop`. -/
@[inline] def itemsUntil {α : Type} (item : Parser α) (stop : Parser Bool) : Parser (Array α) :=
  moreItems item stop #[] text.size

def goal : Parser Goal := do
  match ← word text with
  | "win" => return .win
  | "hold" => return .hold
  | _ => throw "expected `win` or `hold`"

def budget : Parser Budget := do
  if ← acceptWord text '-' then return none else some <$> number text

@[specialize] def schedule {α : Type} (one other : Char × α) : Parser (Schedule α) := do
  let turn : Parser α := do
    if ← accept text one.1 then return one.2
    if ← accept text other.1 then return other.2
    throw s!"expected a schedule such as `({one.1}{other.1})`"
  let opening ← itemsUntil text turn (accept text '(')
  let cycle ← itemsUntil text turn (acceptWord text ')')
  if cycle.isEmpty then throw "a schedule's cycle is empty"
  return ⟨opening.toList, cycle.toList⟩

def citation (points : Nat) : Parser Citation := do
  unless ← accept text '#' do throw "expected a citation"
  let number ← digits text
  if ← accept text ':' then return ⟨number, some (← list text points)⟩
  endWord text
  return ⟨number, none⟩

/-- A USE after its `@`. -/
@[inline] def numberAndSymmetry : Parser (Nat × Option Nat) := do
  let number ← digits text
  let symmetry ← if ← accept text '*' then some <$> digits text else pure none
  endWord text
  return (number, symmetry)

end TicTacProof.Reader
