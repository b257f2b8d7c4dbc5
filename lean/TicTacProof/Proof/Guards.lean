import TicTacProof.Checker.Guards
import TicTacProof.Proof.Alarms
import TicTacProof.Proof.Pairing

/-! # Each guard that passes the check is sure, and so `H` is sound -/

namespace TicTacProof.Guards
open Mask

variable {r : Residual} {known : Known} {stones seen his : List Nat} {case : Case}

theorem pairwise_of_isLinear {family : List Nat} (h : isLinear family) :
    family.Pairwise fun s t => size (s &&& t) ≤ 1 := by
  induction family <;> simp_all [isLinear]

theorem linear_of_isLinear (h : isLinear r.theirs) : Linear r := by
  have ordered (i j p q : Nat) (ip : inSet r i p) (jp : inSet r j p) (iq : inSet r i q) (jq : inSet r j q) (lt : i < j) :
      p = q := Classical.byContradiction fun ne => by
    have lowI := low_of_inSet ip
    have lowJ := low_of_inSet jp
    have one := List.pairwise_iff_getElem.1 (pairwise_of_isLinear h) i j lowI lowJ lt
    have two : 2 ≤ size (r.theirs[i] &&& r.theirs[j]) :=
      length_le_size (points := [p, q]) (by simpa) (by simp [← inSet_eq, ip, jp, iq, jq])
    omega
  intro i j p q ip jp iq jq
  have := ordered i j p q ip jp iq jq
  have := ordered j i p q jp ip jq iq
  omega

structure Guard.Holds (guard : Guard) (r : Residual) : Prop where
  inside : ∀ p ∈ guard.stones.toList ++ guard.seen.toList, r.points.testBit p
  sure : Sure r guard.stones.toList guard.seen.toList

structure Known.Holds (known : Known) (r : Residual) : Prop where
  symmetries : ∀ s ∈ known.symmetries, s.Valid r
  guards : ∀ guard ∈ known.guards, guard.Holds r

theorem Known.Holds.safe_after {use : Use} (sound : known.Holds r) (nodup : stones.Nodup)
    (h : known.case stones seen use = some case) (few : his.length ≤ stones.length + 1) (shown : seen ⊆ his)
    (serves : case.Serves r stones his) : Safe (needed r (case.block :: stones) his) := by
  simp only [Known.case, Option.bind_eq_some_iff] at h
  obtain ⟨guard, found, s, chosen, h⟩ := h
  have earlier := sound.guards guard (Array.mem_of_getElem? found)
  have sure := earlier.sure.map (Symmetry.valid_chosen sound.symmetries chosen) earlier.inside
  generalize guard.stones.toList.map s.image = own, guard.seen.toList.map s.image = ownSeen at h sure
  have lacks {p : Nat} {points : List Nat} : (!holds p points) = true ↔ p ∉ points := by simp [← holds_iff]
  split at h
  case h_2 => contradiction
  next block new =>
  simp only [cond_eq_ite, Option.ite_none_right_eq_some, List.all_eq_true, holds_iff, Option.some.injEq] at h
  obtain ⟨kept, rfl⟩ := h
  have isNew (p : Nat) : p ∈ own ∧ p ∉ stones ↔ p = block := by rw [← List.mem_singleton, ← new, List.mem_filter, lacks]
  have fresh := (isNew block).2 rfl
  refine sure.reorder (List.nodup_cons.2 ⟨fresh.2, nodup⟩) (List.cons_subset.2 ⟨fresh.1, kept⟩)
    (fun p mem => by have := isNew p; grind) his few (fun p mem => ?_) serves.calm
  exact (Classical.em (p ∈ seen)).elim (shown ·) fun unseen => serves.shown (List.mem_filter.2 ⟨mem, lacks.2 unseen⟩)

/-- He cannot have all the blocks that she tries. -/
theorem canTry_sound {taken : List Nat} {count unseen : Nat} {cases : List Case} (h : canTry seen taken count cases)
    (hides : Hides his seen unseen) (calm : Calm r stones his) (nodup : taken.Nodup)
    (hidden : ∀ p ∈ taken, p ∈ his ∧ p ∉ seen) (enough : unseen < taken.length + count) :
    ∃ case ∈ cases, case.Serves r stones his := by
  induction count generalizing taken cases with
  | zero => exact absurd (hides taken nodup hidden) (by omega)
  | succ count ih =>
    obtain _ | ⟨case, rest⟩ := cases
    · contradiction
    simp only [canTry, Bool.and_eq_true, Bool.not_eq_true', ← Bool.not_eq_true, holds_iff, Case.fits_iff] at h
    obtain ⟨⟨⟨notSeen, new⟩, fits⟩, h⟩ := h
    by_cases has : case.block ∈ his
    · exact (ih h (List.nodup_cons.2 ⟨new, nodup⟩) (List.forall_mem_cons.2 ⟨⟨has, notSeen⟩, hidden⟩)
        (by simp only [List.length_cons]; omega)).imp fun _ => And.imp_left (.tail _)
    · exact ⟨case, .head _, has, fun p mem => (hidden p (fits mem)).1, calm.mono (by simp) fun _ => id⟩

theorem Guard.check_sound {guard : Guard} (linear : Linear r) (sound : known.Holds r) (h : guard.check (.of r) known) :
    guard.Holds r := by
  simp only [check, Bool.and_eq_true, List.all_eq_true, Nat.ble_eq, cond_eq_ite] at h
  obtain ⟨⟨⟨inside, different⟩, balanced⟩, h⟩ := h
  refine ⟨fun p mem => mem_members.1 (flagged_flags.1 (inside p mem)).2, ?_⟩
  generalize guard.stones.toList = stones, guard.seen.toList = seen at *
  have ⟨stonesDiffer, seenDiffer, apart⟩ := List.nodup_append.1 (nodup_of_distinct different).1
  have of := @Board.gaps_of r stones seen
  intro his few shown calm
  have hides : Hides his seen (stones.length - seen.length) := (Hides.of_length seenDiffer shown).mono (by omega)
  split at h
  · have isCalm := of.isCalm (fun p stone mem => apart p stone p mem rfl) (calm.mono (fun _ => id) shown)
    exact of.safe_of_room linear (by simpa [isCalm] using h) shown hides calm
  simp only [Bool.and_eq_true] at h
  refine .of_blocks fun p => ?_
  have shown := List.subset_cons_of_subset p shown
  have ⟨case, mem, serves⟩ : ∃ case ∈ guard.cases.filterMap (known.case stones seen), case.Serves r stones (p :: his) := by
    by_cases still : Calm r stones (p :: his)
    · exact canTry_sound h.1.2 (hides.cons p) still .nil nofun (by simp)
    · exact Scene.answer ⟨linear, of, shown, hides.cons p⟩ h.2 calm still
  have ⟨_, _, found⟩ := List.mem_filterMap.1 mem
  exact ⟨case.block, serves.free, sound.safe_after stonesDiffer found (Nat.succ_le_succ few) shown serves⟩

theorem checkGuards_sound {guards : List Guard} (linear : Linear r) (sound : known.Holds r)
    (h : checkGuards (.of r) known guards) : Safe (needed r [] []) := by
  induction guards generalizing known with
  | nil => contradiction
  | cons guard rest ih =>
    simp only [checkGuards, Bool.and_eq_true, cond_eq_ite] at h
    obtain ⟨passes, h⟩ := h
    have own := guard.check_sound linear sound passes
    split at h
    · simp only [Bool.and_eq_true, Array.isEmpty_iff] at h
      have balanced : guard.seen.toList.length ≤ guard.stones.toList.length := by
        simp only [Guard.check, Bool.and_eq_true, Nat.ble_eq] at passes
        exact passes.1.2
      have sure := own.sure
      rw [h.1] at sure balanced
      rw [List.eq_nil_of_length_eq_zero (Nat.le_zero.1 balanced)] at sure
      exact sure [] (Nat.le_refl _) (fun _ => id) (Board.gaps_of.calm linear h.2)
    · refine ih ?_ h
      exact ⟨sound.symmetries, fun _ mem => (Array.mem_push.1 mem).elim (sound.guards _) (· ▸ own)⟩

end Guards

theorem Residual.hidden_sound {r : Residual} {symmetries : List (List Nat)} {guards : List Guards.Guard}
    (h : r.hidden symmetries guards) : r.Good := by
  simp only [hidden, Bool.and_eq_true, beq_iff_eq, Bool.not_eq_true'] at h
  obtain ⟨⟨⟨⟨hold, turn⟩, alternates⟩, linear⟩, h⟩ := h
  split at h
  case h_2 => contradiction
  next found =>
  have safe := Guards.checkGuards_sound (Guards.linear_of_isLinear linear)
    ⟨by simpa using Symmetry.valid_ofEach found, by simp⟩ h
  refine ⟨0, fun n _ => (safe n r.budget _ (Turns.alternates_sound alternates) turn).cover
    ⟨hold.symm, rfl, Goal.enough_refl _ _, fun _ => False.elim, fun S met => ?_⟩ (by simp) (by simp)⟩
  have ⟨i, low, all⟩ := met_theirs.1 met
  exact ⟨i, ⟨low, nofun⟩, fun p missed => all p missed.1⟩

end TicTacProof
