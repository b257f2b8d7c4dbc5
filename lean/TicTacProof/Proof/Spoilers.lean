import TicTacProof.Checker.Steps
import TicTacProof.Proof.Mask

/-! # A fork survives one more move of the opponent's, unless that is a spoiler -/

namespace TicTacProof
open Mask

variable {p q x : Nat} {family : List Nat}

theorem strip_avoiding (ne : p ≠ q) :
    strip (single p) (avoiding (single q) family) = avoiding (single q) (strip (single p) family) := by
  simp [strip_eq, avoiding_eq, List.filter_map, Function.comp_def, ne]

theorem strip_strip : strip p (strip q family) = strip q (strip p family) := by
  simp only [strip_eq, List.map_map]
  exact List.map_congr_left fun _ _ => Nat.eq_of_testBit_eq (by grind)

theorem avoiding_avoiding : avoiding p (avoiding q family) = avoiding q (avoiding p family) := by
  simp only [avoiding_eq, List.filter_filter, Bool.and_comm]

theorem threats_avoiding (h : (threats family).testBit x = false) :
    threats (avoiding (single x) family) = threats family := by
  refine Nat.eq_of_testBit_eq fun p => Bool.eq_iff_iff.2 ?_
  rw [← Bool.not_eq_true, testBit_threats] at h
  simp only [testBit_threats, avoiding_eq, List.mem_filter, disjoint_single]
  grind

namespace Residual

/-- The opponent has `x` too, and the turn is the same. -/
def conceding (r : Residual) (x : Nat) : Residual :=
  { r with mine := avoiding (single x) r.mine, theirs := strip (single x) r.theirs }

variable {r : Residual}

theorem proverTakes_conceding (ne : p ≠ x) : (r.conceding x).proverTakes p = (r.proverTakes p).conceding x := by
  simp only [conceding, proverTakes, strip_avoiding ne, strip_avoiding ne.symm]

theorem opponentTakes_of_win (win : r.goal = .win) : r.opponentTakes p = r.opponentTakesUnshed p := by
  simp [opponentTakes, shed, opponentTakesUnshed, opponentPasses, win]

theorem opponentTakes_conceding (win : r.goal = .win) :
    (r.conceding x).opponentTakes p = (r.opponentTakes p).conceding x := by
  rw [opponentTakes_of_win win, opponentTakes_of_win (r := r.conceding x) win]
  simp only [conceding, opponentTakesUnshed, opponentPasses, strip_strip (p := single p),
    avoiding_avoiding (p := single p)]

theorem threatens_conceding (h : r.threatens p) (ne : p ≠ x)
    (calm : (union ((r.proverTakes p).theirs.filter fun s => Nat.beq (size s) 2)).testBit x = false) :
    (r.conceding x).threatens p := by
  simp only [threatens, Mask.calm, Bool.and_eq_true, List.all_eq_true, Nat.ble_eq, proverTakes_conceding ne] at h ⊢
  refine ⟨h.1, fun _ mem => ?_⟩
  simp only [conceding, strip_eq, List.mem_map] at mem
  obtain ⟨s, mem, rfl⟩ := mem
  have large := h.2 s mem
  cases has : s.testBit x
  · rwa [without_single has]
  · have := size_without_single has
    have : size s ≠ 2 := fun two => by
      rw [testBit_union.2 ⟨s, List.mem_filter.2 ⟨mem, by simp [two]⟩, has⟩] at calm
      contradiction
    omega

theorem fork_conceding {points : List Nat} (win : r.goal = .win) (h : r.fork points)
    (outside : (r.spoilers points).testBit x = false) : (r.conceding x).fork points := by
  induction points generalizing r with
  | nil => contradiction
  | cons p rest ih =>
    simp only [spoilers, Nat.testBit_or, Bool.or_eq_false_iff, testBit_single, decide_eq_false_iff_not] at outside
    obtain ⟨⟨⟨ne, harmless⟩, calm⟩, later⟩ := outside
    have same : threats ((r.conceding x).proverTakes p).mine = threats (r.proverTakes p).mine := by
      rw [proverTakes_conceding ne]
      exact threats_avoiding harmless
    cases rest with
    | nil =>
      simp only [fork, Bool.and_eq_true, same] at h ⊢
      exact ⟨threatens_conceding h.1 ne calm, h.2⟩
    | cons q rest =>
      have ⟨next, forced, holds⟩ := (Option.any_eq_true _ _).1 h
      rw [forced] at later
      simp only [force] at forced
      split at forced
      case h_2 => contradiction
      next threat threatens only =>
      obtain rfl := Option.some.inj forced
      have still : (r.proverTakes p).goal = .win := win
      refine (Option.any_eq_true _ _).2 ⟨_, ?_, ih (by rw [opponentTakes_of_win still]; exact win) holds later⟩
      simp only [force, same, only, threatens_conceding threatens ne calm]
      rw [proverTakes_conceding ne, opponentTakes_conceding still]

end Residual

end TicTacProof
