import TicTacProof.Checker.Certificate
import TicTacProof.Reader.Words

/-! # The lines after the header -/

namespace TicTacProof.Reader

variable (text : ByteArray) (points : Nat)

mutual

def step : (fuel : Nat) → Parser Step
  | 0 => throw "the line ends too early"
  | fuel + 1 => do
    if ← acceptWord text 'M' then return .move (← point text points) (← step fuel)
    if ← acceptWord text 'W' then return .potential
    if ← nextIs text '#' then return .cite (← citation text points)
    if ← acceptWord text 'R' then return .replies (← cases fuel)
    if ← acceptWord text 'P' then return .pair (← list text points) (← step fuel)
    if ← acceptWord text 'D' then return .done
    if ← acceptWord text 'K' then return .fork (← list text points)
    if ← acceptWord text 'F' then return .forcing (← list text points) (← step fuel)
    if ← acceptWord text 'A' then return .absorb (← list text points) (← step fuel)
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
    return .reply (← point text points) (← step fuel) (← cases fuel)
termination_by structural fuel => fuel

end

def family : Parser (Array Nat) := itemsUntil text (setAsMask text points) (acceptWord text '|')

def player : Parser Player := do
  match ← word text with
  | "first" => return .first
  | "second" => return .second
  | _ => throw "expected `first` or `second`"

inductive Line
  | lemma (number : Nat) (content : Lemma)
  | claim (claim : Claim) (citation : Citation)
  | last

def line : Parser Line := do
  match ← word text with
  | "lemma" =>
    let number ← number text
    let statement : Statement := ⟨← goal text, ← budget text, ← schedule text ('P', true) ('Q', false),
      ← family text points, ← family text points⟩
    return .lemma number ⟨statement, ← step text points text.size⟩
  | "claim" => return .claim ⟨← player text, ← goal text, ← budget text⟩ (← citation text points)
  | "end" => return .last
  | _ => throw "expected `lemma`, `claim` or `end`"

end TicTacProof.Reader
