import TicTacProof.Proof.WideBlocks

/-! # The test for endings on machine words -/

namespace TicTacProof
open Mask

variable {family : List Nat} {taken blocked seen shared found : UInt64} {s x : Nat}

/-- The sets that the functions on words stand for. -/
abbrev setsLeft (taken blocked : UInt64) (family : List Nat) : List Nat :=
  avoiding blocked.toNat (strip taken.toNat family)

theorem two_le_size (h : s &&& (s - 1) ≠ 0) : 2 ≤ size s := by
  induction s using Nat.strongRecOn with
  | _ s ih =>
    have : s &&& (s - 1) ≤ s - 1 := Nat.and_le_right
    have half : (s &&& (s - 1)) / 2 = s / 2 &&& (s - 1) / 2 := Nat.and_div_two
    have low := @Nat.and_mod_two_eq_one s (s - 1)
    rw [size_halve]
    by_cases odd : s % 2 = 1
    · have ⟨p, has⟩ := Nat.exists_testBit_of_ne_zero (x := s / 2) (by omega)
      have := size_without_single has
      omega
    · rw [show (s - 1) / 2 = s / 2 - 1 by omega] at half
      have := ih (s / 2) (by omega) (by omega)
      omega

theorem two_le_size_word {w : UInt64} (h : w &&& (w - 1) ≠ 0) : 2 ≤ size w.toNat := by
  have : w.toNat ≠ 0 := fun zero => h (by simp [UInt64.toNat_inj.1 (show w.toNat = (0 : UInt64).toNat from zero)])
  have less : (w - 1).toNat = w.toNat - 1 := UInt64.toNat_sub_of_le _ _ (UInt64.le_iff_toNat_le.2 (by simp; omega))
  exact two_le_size fun zero => h (UInt64.toNat_inj.1 (by rw [UInt64.toNat_and, less, zero]; rfl))

theorem toNat_leftOf (narrow : s < 2 ^ 64) : (leftOf taken blocked s).toNat =
    bif disjoint (without s taken.toNat) blocked.toNat then without s taken.toNat else 0 := by
  have same : s.toUInt64.toNat = s := UInt64.toNat_ofNat_of_lt' narrow
  simp only [leftOf, ← UInt64.toNat_inj, apply_ite UInt64.toNat, UInt64.toNat_and, UInt64.toNat_xor, same,
    UInt64.toNat_zero, disjoint, without, cond_eq_ite, Nat.beq_eq]

theorem toNat_sharedLeft (narrow : ∀ s ∈ family, s < 2 ^ 64) : (sharedLeft taken blocked seen shared family).toNat =
    sharedPoints seen.toNat shared.toNat (setsLeft taken blocked family) := by
  induction family generalizing seen shared with
  | nil => rfl
  | cons s rest ih =>
    have ⟨first, narrow⟩ := List.forall_mem_cons.1 narrow
    simp only [sharedLeft, ih narrow, UInt64.toNat_or, UInt64.toNat_and, toNat_leftOf first, setsLeft, strip, avoiding]
    cases disjoint (without s taken.toNat) blocked.toNat <;> simp [sharedPoints]

theorem pairedLeft_sound (narrow : ∀ s ∈ family, s < 2 ^ 64)
    (h : (pairedLeft taken blocked shared found family).toNat.testBit x) : found.toNat.testBit x ∨
      ∃ t ∈ setsLeft taken blocked family, pairable shared.toNat t ∧ (without t shared.toNat).testBit x := by
  induction family generalizing found with
  | nil => exact .inl h
  | cons s rest ih =>
    have ⟨first, narrow⟩ := List.forall_mem_cons.1 narrow
    have left := @toNat_leftOf taken blocked s first
    simp only [pairedLeft] at h
    generalize leftOf taken blocked s = w at h left
    have own : (w ^^^ w &&& shared).toNat = without w.toNat shared.toNat := by simp [without]
    have two := @two_le_size_word (w ^^^ w &&& shared)
    generalize w ^^^ w &&& shared = v at h own two
    simp only [setsLeft, strip, avoiding]
    rcases ih narrow h with now | ⟨t, mem, rest⟩
    · rw [UInt64.toNat_or, Nat.testBit_or, Bool.or_eq_true] at now
      refine now.imp_right fun has => ?_
      split at has
      next => simp at has
      next several =>
      have two := two several
      rw [own, left] at has two
      cases kept : disjoint (without s taken.toNat) blocked.toNat <;> rw [kept] at has two
      · simp at has
      · exact ⟨_, .head _, Nat.ble_eq.mpr two, has⟩
    · exact .inr ⟨t, by cases disjoint (without s taken.toNat) blocked.toNat <;> simp [mem], rest⟩

theorem meetIn_of_ne {shared t : Nat} (h : family.Pairwise (MeetIn shared)) (one : s ∈ family) (other : t ∈ family)
    (ne : s ≠ t) : MeetIn shared s t := by
  induction h <;> grind

theorem surelyEnds_sound {budget : Budget} {turns : Turns} {rounds : Nat} (alternates : Alternates turns.word)
    (turn : turns.now = false) (narrow : ∀ s ∈ family, s < 2 ^ 64) (h : surelyEnds family taken blocked rounds) :
    Held budget turns.word (setsLeft taken blocked family) := by
  induction rounds generalizing blocked with
  | zero => contradiction
  | succ rounds ih =>
    simp only [surelyEnds] at h
    split at h
    · have light (x : Nat) (low : x < 64) := @surelyLight_sound x taken.toNat blocked.toNat family
        (eq_of_beq h ▸ (Nat.testBit_two_pow_sub_one 64 x).trans (decide_eq_true low))
      refine Residual.held_of_good (Residual.good_of_light (scale := 8) rfl alternates turn
        (Nat.lt_of_sub_pos (Nat.zero_lt_of_lt (light 0 (by omega)))) fun x has => light x ?_)
      have ⟨s, mem, has⟩ : ∃ s ∈ family, s.testBit x := by
        simp [testBit_union, avoiding_eq, strip_eq] at has
        grind
      exact (Nat.pow_lt_pow_iff_right (a := 2) (by omega)).1
        (Nat.lt_of_le_of_lt (Nat.ge_two_pow_of_testBit has) (narrow s mem))
    have pairwise : (setsLeft taken blocked family).Pairwise (MeetIn (sharedLeft taken blocked 0 0 family).toNat) :=
      toNat_sharedLeft narrow ▸ sharedPoints_sound.2.2
    generalize sharedLeft taken blocked 0 0 family = shared at h pairwise
    refine .of_filter (others := []) alternates pairwise (by simp) ((ih h).subset fun s mem => ?_)
    have ⟨left, stays⟩ := List.mem_filter.1 mem
    have apart (x : Nat) (has : s.testBit x) : ¬ (pairedLeft taken blocked shared 0 family).toNat.testBit x := by
      intro paired
      have ⟨t, mem, two, own⟩ := (pairedLeft_sound narrow paired).resolve_left (by simp)
      have := meetIn_of_ne pairwise left mem (fun same => by simp [same, two] at stays) x has
      grind
    simp only [setsLeft, avoiding_eq, List.mem_filter, disjoint_iff, UInt64.toNat_or, Nat.testBit_or] at left ⊢
    grind

theorem le_union (mem : s ∈ family) : s ≤ union family :=
  Nat.le_of_testBit fun _ has => testBit_union.2 ⟨s, mem, has⟩

theorem Residual.unlessSurelyBlocked_sound {r : Residual} {p : Nat} {pending : List Nat} (blocks : List Nat)
    (turn : r.turns.now = false) (before : p ∈ pending) : r.Answers p ∨ p ∈ r.unlessSurelyBlocked blocks pending := by
  simp only [unlessSurelyBlocked, cond_eq_ite]
  split
  case isTrue => exact .inr before
  next valid =>
  have ⟨hold, alternates⟩ : r.goal = .hold ∧ r.turns.alternates := by grind
  have alternates := Turns.alternates_sound alternates
  have second : r.turns.advance.now = true := (alternates 0).trans (congrArg not turn)
  have third : r.turns.advance.advance.now = false := (alternates 1).trans (congrArg not second)
  have answers (q : Nat)
      (held : ∀ budget, Held budget r.turns.advance.advance.word (avoiding (single q) (strip (single p) r.theirs))) :
      r.Answers p :=
    answers_of_unshed (good_of_move (p := q) second
      (by simp [affords, opponentTakesUnshed, opponentPasses, hold, Goal.affords]) (good_of_held hold (held _)))
  refine Classical.or_iff_not_imp_right.2 fun gone => ?_
  split at gone
  all_goals simp only [unlessListsEnd, List.mem_filter, before, true_and, Bool.not_eq_true', Bool.not_eq_false,
    Bool.and_eq_true, List.any_eq_true, Nat.blt_eq] at gone
  case isFalse =>
    obtain ⟨q, _, ends⟩ := gone
    exact answers q fun _ => listsEnd_after alternates.tail.tail third ends
  next fits =>
  obtain ⟨lowP, q, _, lowQ, ends⟩ := gone
  have word {p : Nat} (low : p < 62) : (single p).toUInt64.toNat = single p :=
    UInt64.toNat_ofNat_of_lt' (Nat.pow_lt_pow_right (a := 2) (n := 64) (by omega) (by omega))
  refine answers q fun budget => ?_
  have held := surelyEnds_sound (budget := budget) (turns := r.turns.advance.advance) alternates.tail.tail third
    (fun s mem => Nat.lt_trans (Nat.lt_of_le_of_lt (le_union mem) (of_decide_eq_true fits)) (by decide)) ends
  rwa [setsLeft, word lowP, word lowQ] at held

end TicTacProof
