import TicTacProof.Reader.Words

/-! # The words of an `H` step. It may be very long, so nothing here recurses -/

namespace TicTacProof.Reader
open Guards

variable (text : ByteArray) (points : Nat)

def guard : Parser Guard := do
  unless ← acceptWord text 'G' do throw "expected `G` or `.`"
  let stones ← List.toArray <$> setAsList text points
  let seen ← List.toArray <$> setAsList text points
  let cases ← itemsUntil text (Use.mk.uncurry <$> numberAndSymmetry text) (not <$> accept text '@')
  return ⟨stones, seen, cases.toList⟩

/-- The step after its `H`. -/
def hidden : Parser Step := do
  let symmetries ← itemsUntil text (list text points) (nextIs text 'G')
  return .hidden symmetries.toList (← itemsUntil text (guard text points) (acceptWord text '.')).toList

end TicTacProof.Reader
