import Std.Data.HashSet
import TicTacProof.Reader.Words

/-! # The `names` line: a JSON array of distinct strings. No claim depends on it -/

namespace TicTacProof.Reader

variable (text : ByteArray)

def takeByte : Parser UInt8 := do
  let byte ← peek text
  if byte < 0x20 then throw "a name is not closed, or has a control character"
  modify (· + 1)
  return byte

def hexDigit : Parser Nat := do
  let digit := "0123456789abcdef".toList.idxOf (Char.ofUInt8 (← takeByte text)).toLower
  if digit < 16 then return digit else throw "a name has a bad \\u escape"

def escape : Parser Nat := do
  match Char.ofUInt8 (← takeByte text) with
  | '"' => return 0x22
  | '\\' => return 0x5c
  | '/' => return 0x2f
  | 'b' => return 0x08
  | 'f' => return 0x0c
  | 'n' => return 0x0a
  | 'r' => return 0x0d
  | 't' => return 0x09
  | 'u' => (List.range 4).foldlM (fun value _ => (16 * value + ·) <$> hexDigit text) 0
  | _ => throw "a name has a bad escape"

def utf16 (c : Char) : List Nat :=
  if c.toNat < 0x10000 then [c.toNat]
  else [0xd800 + (c.toNat - 0x10000) / 0x400, 0xdc00 + c.toNat % 0x400]

/-- One escape, or a run of plain characters. -/
def namePiece : Parser (List Nat) := do
  if ← accept text '\\' then return [← escape text]
  let start ← get
  discard (takeByte text)
  modify (skipWhile (fun byte => byte ≥ 0x20 && byte != '"'.toUInt8 && byte != '\\'.toUInt8) text)
  match String.fromUTF8? (text.extract start (← get)) with
  | some run => return run.toList.flatMap utf16
  | none => throw "the text is not UTF-8"

/-- A name in UTF-16, where a character and its escape are the same, as JSON has it. -/
def name : Parser (List Nat) := do
  unless ← accept text '"' do throw "expected a name in double quotes"
  let pieces ← itemsUntil text (namePiece text) (accept text '"')
  skipBlanks text
  return pieces.toList.flatten

def names (points : Nat) : Parser Unit := do
  let sign (c : Char) : Parser Unit := do
    unless ← accept text c do throw s!"expected a JSON array of {points} names"
    skipBlanks text
  sign '['
  let mut seen : Std.HashSet (List Nat) := {}
  for i in [0:points] do
    if i > 0 then sign ','
    let next ← name text
    if seen.contains next then throw "two points have the same name"
    seen := seen.insert next
  sign ']'

end TicTacProof.Reader
