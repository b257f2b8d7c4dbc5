import TicTacProof.Checker.Steps

/-! # Lemmas, claims and whole certificates -/

namespace TicTacProof
open Mask

structure Lemma extends Statement where
  step : Step

def Lemma.check (l : Lemma) (library : Library) : Bool :=
  l.step.check library l.residual.shed

/-- What the link between residuals and the real game relies on. -/
def Game.wellFormed (g : Game) : Bool :=
  !g.turns.cycle.isEmpty && disjoint (ofList (g.held .first)) (ofList (g.held .second)) &&
    [Player.first, .second].all fun player => (g.winningSets player).all (·.all (Nat.blt · g.points))

/-- What the player still needs of each of his winning sets that the other has not touched. -/
def Game.needs (g : Game) (player : Player) : List Nat :=
  strip (ofList (g.held player)) <|
    avoiding (ofList (g.held player.other)) ((g.winningSets player).map ofList)

def Schedule.seenBy (turns : Schedule Player) (prover : Player) : Turns :=
  ⟨turns.opening.map (· == prover), turns.cycle.map (· == prover)⟩

def Claim.residual (claim : Claim) (g : Game) : Residual :=
  ⟨claim.goal, claim.budget, g.turns.seenBy claim.player, g.needs claim.player, g.needs claim.player.other⟩

def Claim.check (claim : Claim) (g : Game) (library : Library) (citation : Citation) : Bool :=
  g.wellFormed && library.covers citation (claim.residual g).shed

structure Certificate where
  game : Game
  lemmas : List Lemma
  claims : List (Claim × Citation)

def Certificate.checkFrom (c : Certificate) (library : Library) : List Lemma → Bool
  | [] => c.claims.all fun (claim, citation) => claim.check c.game library citation
  | l :: rest => l.check library && c.checkFrom (library.push l.toStatement) rest

/-- Whether every lemma and every claim holds, by the rules of version 3, which include the earlier ones. -/
def Certificate.check (c : Certificate) : Bool := c.checkFrom { mayAddTurns := true } c.lemmas

end TicTacProof
