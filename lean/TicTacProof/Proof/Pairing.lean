import TicTacProof.Proof.Gaps

/-! # A guard with no case: every calm position has a pairing -/

namespace TicTacProof.Guards

variable {r : Residual} {g : Gaps} {stones seen his : List Nat} {a b hidden : Nat}

theorem Calm.exists_four (calm : Calm r stones his) (linear : Linear r) (liveA : Live r stones a) (liveB : Live r stones b)
    (ne : a ≠ b) :
    ∃ points : List Nat, points.Nodup ∧ points.length = 4 ∧ ∀ p ∈ points, Misses r his a p ∨ Misses r his b p := by
  by_cases meet : ∃ c, Misses r his a c ∧ Misses r his b c
  · have ⟨c, inA, inB⟩ := meet
    have only (p : Nat) (one : Misses r his a p) (other : Misses r his b p) : p = c :=
      (linear a b p c one.1 other.1 inA.1 inB.1).resolve_left ne
    have ⟨x, _⟩ := calm.exists_other liveA c
    have ⟨y, _⟩ := calm.exists_other liveB c
    have ⟨z, _⟩ : ∃ z, (Misses r his a z ∨ Misses r his b z) ∧ z ≠ c ∧ z ≠ x ∧ z ≠ y :=
      Classical.byContradiction fun _ => ne (calm.apart a b c x y ⟨liveA, inA, by grind⟩ ⟨liveB, inB, by grind⟩)
    exact ⟨[c, x, y, z], by grind, rfl, by grind⟩
  · have ⟨w, _⟩ := calm.exists_other liveA 0
    have ⟨x, _⟩ := calm.exists_other liveA w
    have ⟨y, _⟩ := calm.exists_other liveB 0
    have ⟨z, _⟩ := calm.exists_other liveB y
    exact ⟨[w, x, y, z], by grind, rfl, by grind⟩

/-- Calm provides for one or two sets. -/
theorem Calm.roomy_pair {m n : Nat} (calm : Calm r stones his) (linear : Linear r) (liveA : Live r stones a)
    (liveB : Live r stones b) (low : ∀ i p, Live r stones i → Misses r his i p → p < n) :
    2 * card m (fun i => i = a ∨ i = b) ≤ card n (spanned (Misses r his) fun i => i = a ∨ i = b) := by
  have one : card m (· = a) ≤ 1 := by rw [card_single]; split <;> omega
  have enough {points : List Nat} (nodup : points.Nodup) (h : ∀ p ∈ points, Misses r his a p ∨ Misses r his b p) :
      points.length ≤ card n (spanned (Misses r his) fun i => i = a ∨ i = b) :=
    length_le_card nodup fun p mem => (h p mem).elim (fun missed => ⟨low a p liveA missed, a, .inl rfl, missed⟩)
      fun missed => ⟨low b p liveB missed, b, .inr rfl, missed⟩
  by_cases same : a = b
  · have ⟨x, _⟩ := calm.exists_other liveA 0
    have ⟨y, _⟩ := calm.exists_other liveA x
    have : 2 ≤ _ := enough (points := [x, y]) (by grind) (by grind)
    have : card m (fun i => i = a ∨ i = b) ≤ card m (· = a) := card_mono (by omega)
    omega
  · have ⟨points, nodup, four, missed⟩ := calm.exists_four linear liveA liveB same
    have := enough nodup missed
    have : card m (fun i => i = a ∨ i = b) ≤ card m (· = a) + 1 := card_le_succ b fun _ _ => id
    omega

theorem Gaps.Of.roomy (of : g.Of r stones seen) (linear : Linear r) (h : g.haveRoom hidden) (shown : seen ⊆ his)
    (hides : Hides his seen hidden) (calm : Calm r stones his) :
    Roomy g.bySet.size g.through.size (Live r stones) (Misses r his) := by
  intro family live
  have inGap {i p : Nat} := of.mem_of_misses (i := i) (p := p) shown
  induction count : card g.bySet.size family using Nat.strongRecOn generalizing family with
  | _ k ih =>
    subst count
    by_cases empty : ∀ i, ¬ family i
    · simp [card_eq_zero fun i _ => empty i]
    have ⟨i, inside⟩ := Classical.not_forall_not.1 empty
    by_cases linked : g.Linked family
    · have spare := Gaps.haveRoom_sound of.indexed h (fun j inside =>
        have ⟨_, missed, _⟩ := calm.exists_other (live j inside) 0
        List.ne_nil_of_mem (inGap (live j inside) missed)) linked inside
      have ⟨points, nodup, length, unseen⟩ := exists_listing g.through.size fun p => p ∈ his ∧ p ∉ seen
      have few := hides points nodup fun p mem => (unseen p mem).2
      have : card g.through.size (spanned g.has family) ≤ card g.through.size (spanned (Misses r his) family) +
          card g.through.size fun p => p ∈ his ∧ p ∉ seen :=
        card_le_add fun p _ ⟨j, inside, mem⟩ =>
          have ⟨_, has, unseen⟩ := of.mem.1 mem
          (Classical.em (p ∈ his)).symm.imp (⟨j, inside, has, ·⟩) (⟨·, unseen⟩)
      omega
    obtain ⟨a, b, hasA, hasB, apart⟩ := by simpa only [Gaps.Linked, Classical.not_forall, exists_prop] using linked
    let rest (i : Nat) := family i ∧ i ≠ a ∧ i ≠ b
    have two := calm.roomy_pair (m := g.bySet.size) linear (live a hasA) (live b hasB)
      fun _ _ isLive missed => of.indexed.low (inGap isLive missed)
    have others := ih _ (card_lt (P := rest) (of.size ▸ (live a hasA).1) (·.2.1 rfl) fun _ _ h => h.elim (·.1) (· ▸ hasA))
      rest (fun i h => live i h.1) rfl
    have sets : card g.bySet.size family ≤ card g.bySet.size rest + card g.bySet.size fun i => i = a ∨ i = b :=
      card_le_add fun i _ inside => Classical.or_iff_not_imp_right.2 fun other => ⟨inside, not_or.1 other⟩
    have points : card g.through.size (spanned (Misses r his) rest) +
        card g.through.size (spanned (Misses r his) fun i => i = a ∨ i = b) ≤
        card g.through.size (spanned (Misses r his) family) := by
      refine card_add_le (fun p _ ⟨j, other, missed⟩ ⟨i, which, also⟩ => ?_) ?_
      · refine apart ⟨j, p, other.1, other.2.1, other.2.2, inGap (live j other.1) missed, List.mem_append.2 ?_⟩
        rcases which with rfl | rfl
        · exact .inl (inGap (live _ hasA) also)
        · exact .inr (inGap (live _ hasB) also)
      · rintro p _ (⟨j, other, missed⟩ | ⟨j, which, missed⟩)
        · exact ⟨j, other.1, missed⟩
        · exact ⟨j, which.elim (· ▸ hasA) (· ▸ hasB), missed⟩
    omega

theorem Gaps.Of.safe_of_room (of : g.Of r stones seen) (linear : Linear r) (h : g.haveRoom hidden) (shown : seen ⊆ his)
    (hides : Hides his seen hidden) (calm : Calm r stones his) : Safe (needed r stones his) := by
  have ⟨owns, pairs, apart⟩ := (of.roomy linear h shown hides calm).exists_pairs
  refine (Safe.of_pairs (owns := fun i p => owns i p ∧ Misses r his i p) (fun s t p a b => apart s t p a.1 b.1)
    r.theirs.length).lighten fun S ⟨i, live, all⟩ => ⟨i, live.1, ?_, fun p owned => all p owned.2⟩
  have ⟨a, b, _⟩ := pairs i (of.size ▸ live.1) live
  exact ⟨a, b, by grind⟩

end TicTacProof.Guards
