import TicTacProof.Fast.Sparse

/-! # Whether every set of one family contains a set of another -/

namespace TicTacProof.Mask

/-- Both families usually keep the order of the board's sets, so each search starts where the last one ended. -/
@[specialize] def eachMatches {α : Type} (fits : α → α → Bool) (small : @& List α) :
    (large ahead : @& List α) → Bool
  | [], _ => true
  | s :: rest, t :: ahead =>
    bif fits t s then eachMatches fits small rest (t :: ahead) else eachMatches fits small (s :: rest) ahead
  | s :: rest, [] =>
    match small.dropWhile (!fits · s) with
    | [] => false
    | ahead => eachMatches fits small rest ahead
termination_by large ahead => (large.length, ahead.length)

theorem eachMatches_eq {α : Type} {fits : α → α → Bool} {small large ahead : List α} (sub : ahead ⊆ small) :
    eachMatches fits small large ahead = large.all fun s => small.any (fits · s) := by
  have none (s : α) : small.any (fits · s) = !(small.dropWhile (!fits · s)).isEmpty := by
    clear sub
    induction small with
    | nil => rfl
    | cons t rest ih => cases fit : fits t s <;> simp only [List.any_cons, List.dropWhile, fit, ih] <;> rfl
  fun_induction eachMatches fits small large ahead with
  | case1 => rfl
  | case2 s rest t ahead fit ih =>
    rw [ih sub, List.all_cons, List.any_eq_true.2 ⟨t, sub (.head _), fit⟩, Bool.true_and]
  | case3 s rest t ahead _ ih => exact ih (List.cons_subset.1 sub).2
  | case4 s rest empty => rw [List.all_cons, none, empty]; rfl
  | case5 s rest some ih =>
    rw [ih (List.dropWhile_subset _), List.all_cons, none s, List.isEmpty_eq_false_iff.2 some]; rfl

/-- A set folded into one word. Few pairs of sets get past a comparison of these. -/
def folded (s : Nat) : Nat := ofList ((descending s).map (· % 61))

theorem subset_folded {s t : Nat} (h : subset t s) : subset (folded t) (folded s) := by
  simp only [subset_iff, folded, testBit_ofList, decide_eq_true_eq, List.mem_map, mem_descending] at h ⊢
  grind

/-- Whether one walk along both families finds all the subsets. Comparing numbers allocates nothing. -/
def inOrder : (large small : @& List Nat) → Bool
  | [], _ => true
  | _, [] => false
  | s :: rest, t :: ahead =>
    bif Nat.beq t s || (Nat.ble t s && subset t s) then inOrder rest (t :: ahead) else inOrder (s :: rest) ahead
termination_by large small => large.length + small.length

theorem eachContains_of_inOrder {large small : List Nat} (h : inOrder large small) : eachContains large small := by
  simp only [eachContains, List.all_eq_true, List.any_eq_true]
  fun_induction inOrder large small with
  | case1 => simp
  | case2 => contradiction
  | case3 s rest t ahead found ih =>
    have : subset t s := by
      simp only [Bool.or_eq_true, Bool.and_eq_true, Nat.beq_eq] at found
      exact found.elim (fun same => by simp [same, subset]) (·.2)
    exact List.forall_mem_cons.2 ⟨⟨t, .head _, this⟩, ih h⟩
  | case4 s rest t ahead _ ih => exact fun u mem => (ih h u mem).imp fun _ => And.imp_left (.tail _)

/-- The list from `s` on, or nothing. -/
def seek (s : @& Nat) : List Nat → List Nat
  | [] => []
  | all@(t :: rest) => bif Nat.beq t s then all else seek s rest

theorem mem_of_seek {s : Nat} {family : List Nat} : seek s family ⊆ family ∧ (seek s family ≠ [] → s ∈ family) := by
  induction family with
  | nil => simp [seek]
  | cons t rest ih => simp only [seek, cond_eq_ite, Nat.beq_eq]; grind

/-- Drops sets from the front for as long as they are themselves in `small`, as most are when a lemma is cited. -/
def dropShared (small : @& List Nat) (ahead : List Nat) : List Nat → List Nat
  | [] => []
  | all@(s :: rest) =>
    let ahead := seek s ahead
    let ahead := bif ahead.isEmpty then seek s small else ahead
    bif ahead.isEmpty then all else dropShared small ahead rest

theorem eachContains_dropShared {large small ahead : List Nat} (sub : ahead ⊆ small) :
    eachContains (dropShared small ahead large) small = eachContains large small := by
  induction large generalizing ahead with
  | nil => rfl
  | cons s rest ih =>
    simp only [dropShared]
    generalize found : (bif (seek s ahead).isEmpty then seek s small else seek s ahead) = next
    have ⟨sub, mem⟩ : next ⊆ small ∧ (next ≠ [] → s ∈ small) := by
      subst found
      cases (seek s ahead).isEmpty
      · exact ⟨mem_of_seek.1.trans sub, fun some => sub (mem_of_seek.2 some)⟩
      · exact mem_of_seek
    cases empty : next.isEmpty
    · rw [cond_false, ih sub, eachContains, eachContains, List.all_cons,
        List.any_eq_true.2 ⟨s, mem (List.isEmpty_eq_false_iff.1 empty), by simp [subset]⟩, Bool.true_and]
    · rfl

def eachContainsWide (large small : @& List Nat) : Bool :=
  inOrder large small ||
    let small := small.map fun t => (folded t, t)
    eachMatches (fun t s => subset t.1 s.1 && subset t.2 s.2) small (large.map fun s => (folded s, s)) small

theorem eachContainsWide_eq {large small : List Nat} : eachContainsWide large small = eachContains large small := by
  have same (s t : Nat) : (subset (folded t) (folded s) && subset t s) = subset t s :=
    Bool.and_eq_right_iff_imp.2 subset_folded
  have walk := Bool.or_eq_right_iff_imp.2 (@eachContains_of_inOrder large small)
  simp only [eachContains] at walk
  simp only [walk, eachContainsWide, eachMatches_eq (List.Subset.refl _), List.all_map, List.any_map, Function.comp_def,
    same, eachContains]

def eachContainsFast (large small : @& List Nat) : Bool :=
  bif large.isEmpty || small.all (narrow ·) then eachMatches subset small large small
  else eachContainsWide (dropShared small small large) small

@[csimp] theorem eachContains_eq_eachContainsFast : @eachContains = @eachContainsFast := by
  funext large small
  rw [eachContainsFast, eachContainsWide_eq, eachContains_dropShared (List.Subset.refl _),
    eachMatches_eq (List.Subset.refl _)]
  exact (Bool.cond_self ..).symm

end TicTacProof.Mask
