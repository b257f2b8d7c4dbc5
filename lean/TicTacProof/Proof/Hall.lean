import TicTacProof.Proof.Card

/-! # Hall's theorem, with two points for each set -/

namespace TicTacProof

/-- `has i p` says that set `i` holds the point `p`. -/
abbrev Incidence := Nat → Nat → Prop

/-- The points of the sets of a family. -/
abbrev spanned (has : Incidence) (family : Nat → Prop) (p : Nat) : Prop := ∃ i, family i ∧ has i p

/-- Hall's condition on the `live` ones of `m` sets, with `n` points. -/
def Roomy (m n : Nat) (live : Nat → Prop) (has : Incidence) : Prop :=
  ∀ family : Nat → Prop, (∀ i, family i → live i) → 2 * card m family ≤ card n (spanned has family)

variable {m n : Nat} {live : Nat → Prop} {has : Incidence}

/-- One of two sets can do without a point. If each had a family that needs it, their union or their
intersection would be short of points already. -/
theorem Roomy.without (h : Roomy m n live has) {s t : Nat} (ne : s ≠ t) (p : Nat) :
    Roomy m n live (fun i x => has i x ∧ ¬ (i = s ∧ x = p)) ∨ Roomy m n live fun i x => has i x ∧ ¬ (i = t ∧ x = p) := by
  refine Classical.or_iff_not_imp_left.2 fun fails G liveG => Classical.byContradiction fun shortG =>
    fails fun F liveF => Classical.byContradiction fun shortF => ?_
  have only {F : Nat → Prop} {s : Nat} (liveF : ∀ i, F i → live i)
      (short : ¬ 2 * card m F ≤ card n (spanned (fun i x => has i x ∧ ¬ (i = s ∧ x = p)) F)) (i : Nat)
      (mem : F i) (holds : has i p) : i = s := Classical.byContradiction fun other =>
    short <| Nat.le_trans (h F liveF) <| card_mono fun x _ ⟨j, _⟩ => by
      by_cases x = p
      · exact ⟨i, by grind⟩
      · exact ⟨j, by grind⟩
  have onlyF := only liveF shortF
  have onlyG := only liveG shortG
  let A := spanned (fun i x => has i x ∧ ¬ (i = s ∧ x = p)) F
  let B := spanned (fun i x => has i x ∧ ¬ (i = t ∧ x = p)) G
  have union := Nat.le_trans (h (fun i => F i ∨ G i) (by grind)) <|
    card_le_succ (P := fun x => A x ∨ B x) p fun x _ ⟨i, mem, holds⟩ => Classical.or_iff_not_imp_right.2 fun other =>
      mem.imp (⟨i, ·, holds, by simp [other]⟩) (⟨i, ·, holds, by simp [other]⟩)
  have common := Nat.le_trans (h (fun i => F i ∧ G i) (by grind)) <|
    card_mono (Q := fun x => A x ∧ B x) fun x _ ⟨i, mem, holds⟩ => ⟨⟨i, by grind⟩, ⟨i, by grind⟩⟩
  have sets := card_or_and (n := m) (P := F) (Q := G)
  have points := card_or_and (n := n) (P := A) (Q := B)
  have : card n A < 2 * card m F := Nat.lt_of_not_le shortF
  have : card n B < 2 * card m G := Nat.lt_of_not_le shortG
  omega

/-- The sets can be shrunk until each listed point is in at most one of its two sets. -/
theorem Roomy.separate (h : Roomy m n live has) (clashes : List (Nat × Nat × Nat)) :
    ∃ owns : Incidence, Roomy m n live owns ∧ (∀ i p, owns i p → has i p) ∧
      ∀ s t p, (s, t, p) ∈ clashes → owns s p → owns t p → s = t := by
  induction clashes with
  | nil => exact ⟨has, h, fun _ _ => id, nofun⟩
  | cons clash rest ih =>
    obtain ⟨s, t, p⟩ := clash
    have ⟨owns, roomy, _⟩ := ih
    by_cases same : s = t
    · exact ⟨owns, roomy, by grind⟩
    rcases roomy.without same p with smaller | smaller <;> exact ⟨_, smaller, by grind⟩

/-- Each live set owns two of its points, and no point has two owners. -/
theorem Roomy.exists_pairs (h : Roomy m n live has) : ∃ owns : Incidence,
    (∀ i < m, live i → ∃ a b, a ≠ b ∧ owns i a ∧ owns i b ∧ has i a ∧ has i b) ∧
      ∀ s t p, owns s p → owns t p → s = t := by
  have ⟨owns, roomy, part, apart⟩ := h.separate <|
    (List.range m).flatMap fun s => (List.range m).flatMap fun t => (List.range n).map fun p => (s, t, p)
  refine ⟨fun i p => i < m ∧ p < n ∧ owns i p, fun i low isLive => ?_,
    fun s t p a b => apart s t p ?_ a.2.2 b.2.2⟩
  · have two := roomy (· = i) (by grind)
    rw [card_single, if_pos low] at two
    have ⟨a, _, b, _⟩ := exists_two two
    exact ⟨a, b, by grind⟩
  · simp only [List.mem_flatMap, List.mem_map, List.mem_range]
    exact ⟨s, a.1, t, b.1, p, a.2.1, rfl⟩

end TicTacProof
