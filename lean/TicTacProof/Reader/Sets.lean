import Std.Data.HashMap
import TicTacProof.Reader.Words

/-! # The listed sets of a statement -/

namespace TicTacProof.Reader

/-- The masks of recent SET words. Statements repeat a few sets, and a large mask costs an allocation for each point. -/
abbrev KnownSets := Std.HashMap ByteArray Nat

def mostKnownSets : Nat := 0x8000

def longestKnownWord : Nat := 64

variable (text : ByteArray) (points : Nat)

def moreWideSets (sets : Array Nat) (known : KnownSets) : (fuel : Nat) → Parser (Array Nat × KnownSets)
  | 0 => throw "the line ends too early"
  | fuel + 1 => do
    if ← acceptWord text '|' then return (sets, known)
    let start ← get
    let stop := skipWhile (fun byte => !isBlank byte && byte != '\n'.toUInt8) text start
    let word := text.extract start stop
    if let some mask := known[word]? then
      set stop
      skipBlanks text
      moreWideSets (sets.push mask) known fuel
    else
      let mask ← setAsMask text points <* endWord text
      let known := if known.size < mostKnownSets then known else {}
      moreWideSets (sets.push mask) (if word.size ≤ longestKnownWord then known.insert word mask else known) fuel

/-- Any number of sets, and the bar after them. -/
def listedSets (known : KnownSets) : Parser (Array Nat × KnownSets) :=
  if points ≤ 63 then (·, known) <$> itemsUntil text (setAsMask text points <* endWord text) (acceptWord text '|')
  else moreWideSets text points #[] known text.size

end TicTacProof.Reader
