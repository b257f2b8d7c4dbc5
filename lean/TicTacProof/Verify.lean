import TicTacProof.Reader.Header
import TicTacProof.Reader.Lines
import TicTacProof.Soundness
import TicTacProof.Variations.Verify

/-!
# Checking a certificate as it streams past

The loop makes the same checks as `Certificate.check`. It carries their soundness proofs along, so its
result cannot hold a false claim however the loop or the parser of the lemmas may err.
-/

namespace TicTacProof
open Reader

inductive Outcome
  | first
  | second
  | draw
  | notWithinDepth

def Outcome.of (kind : Kind) (claims : List Claim) : Option Outcome :=
  let claimed (player : Player) (goal : Goal) := claims.filter fun c => c.player == player && c.goal == goal
  let holdsForGood (player : Player) := (claimed player .hold).any (·.budget.isNone)
  if !(claimed .first .win).isEmpty then some .first
  else if !(claimed .second .win).isEmpty then some .second
  else if holdsForGood .second && kind == .makerBreaker then some .second
  else if holdsForGood .second && holdsForGood .first then some .draw
  else if !(claimed .second .hold).isEmpty then some .notWithinDepth
  else none

structure Verdict where
  kind : Kind
  game : Game
  lemmas : Nat
  claims : Array { claim : Claim // claim.Holds game }
  outcome : Outcome

def readVerdict : Reading Verdict := do
  let version ← version
  let (kind, game) ← header
  let setting := Setting.of version game
  let mut library : { library : Library // library.Good } := ⟨{ mayAddTurns := version ≥ 2 }, Library.good_empty⟩
  let mut claims : Array { claim : Claim // claim.Holds game } := #[]
  let mut known : KnownSets := {}
  repeat
    let (next, nowKnown) ← readLine (line · setting known)
    known := nowKnown
    match next with
    | .lemma number ⟨statement, step⟩ =>
      unless claims.isEmpty do invalid "a lemma follows a claim"
      let expected := library.val.statements.size
      unless number == expected do invalid s!"expected lemma {expected}"
      -- Nothing else holds the step, so a long one is freed as it is checked.
      if holds : Lemma.check ⟨statement, step⟩ library.val then
        library := ⟨library.val.push statement, Lemma.check_sound library.property holds⟩
      else invalid s!"lemma {number} does not hold"
    | .forget numbers =>
      unless claims.isEmpty do invalid "`forget` follows a claim"
      for number in numbers do
        if (library.val.find number).isNone then invalid s!"#{number} is not an earlier lemma, or is forgotten"
        library := ⟨library.val.forget number, library.property.forget number⟩
    | .claim claim citation =>
      if holds : claim.check game library.val citation then
        claims := claims.push ⟨claim, Claim.check_sound library.property holds⟩
      else invalid "the claim does not follow from the lemma it cites"
    | .last => break
  let some outcome := Outcome.of kind (claims.toList.map (·.val)) | invalid "the claims give no outcome"
  requireEnd
  return { kind, game, lemmas := library.val.statements.size, claims, outcome }

def verify (stream : IO.FS.Stream) : IO (Except Refusal (Verdict ⊕ Variations.Verdict)) :=
  let read : Reading _ := do
    if ← startsWith "tictacproof-exact" then .inr <$> Variations.readVerdict else .inl <$> readVerdict
  (read.run' { stream }).run

end TicTacProof
