import TicTacProof.Reader.Words

/-! # The words of a `Z` step. It may be very long, so nothing here recurses -/

namespace TicTacProof.Reader
open Zones

variable (text : ByteArray) (points : Nat)

def use (replies : Array Nat) : Parser Use := do
  unless ← accept text '@' do throw "expected a local win such as `@7`"
  let (number, symmetry) ← numberAndSymmetry text
  return ⟨replies, number, symmetry⟩

/-- A LOCAL after its `L`. -/
def localWin : Parser Local := do
  let stones ← List.toArray <$> setAsList text points
  let gifts ← List.toArray <$> setAsList text points
  let move ← if ← acceptWord text '-' then pure none else some <$> point text points
  unless ← nextIs text '@' do return ⟨stones, gifts, move, []⟩
  let first ← use text #[]
  let later ← itemsUntil text (do use text (← list text points).toArray) ((!isDigit ·) <$> peek text)
  return ⟨stones, gifts, move, first :: later.toList⟩

/-- The step after its `Z`. -/
def zones : Parser Step := do
  let symmetries ← itemsUntil text (list text points) (nextIs text 'L')
  let item : Parser Local := do
    unless ← acceptWord text 'L' do throw "expected `L` or `.`"
    localWin text points
  return .zones symmetries.toList (← itemsUntil text item (acceptWord text '.')).toList

end TicTacProof.Reader
