import TicTacProof.Checker.Mask

/-! # What the operations on masks mean -/

namespace TicTacProof.Mask

variable {s t p : Nat} {family : List Nat}

@[simp, grind =] theorem testBit_single : (single p).testBit t = decide (p = t) := Nat.testBit_two_pow

@[simp, grind =] theorem testBit_without : (without s t).testBit p = (s.testBit p && !t.testBit p) := by
  simp only [without, Nat.testBit_xor, Nat.testBit_and]
  cases s.testBit p <;> cases t.testBit p <;> rfl

@[simp] theorem testBit_ofList {points : List Nat} : (ofList points).testBit p = decide (p ∈ points) := by
  induction points <;> simp_all [ofList, eq_comm]

theorem eq_zero_iff : s = 0 ↔ ∀ p, s.testBit p = false :=
  ⟨by simp +contextual, fun h => Nat.eq_of_testBit_eq (by simpa using h)⟩

@[simp] theorem beq_eq_false : Nat.beq s t = false ↔ s ≠ t := by
  rw [← Bool.not_eq_true, Nat.beq_eq]

theorem subset_iff : subset s t ↔ ∀ p, s.testBit p → t.testBit p := by
  simp only [subset, Nat.beq_eq, Nat.eq_iff_testBit_eq, Nat.testBit_and]
  grind

theorem disjoint_iff : disjoint s t ↔ ∀ p, s.testBit p → t.testBit p = false := by
  simp [disjoint, eq_zero_iff (s := s &&& t)]

@[simp] theorem disjoint_single : disjoint s (single p) = !s.testBit p := by
  rw [Bool.eq_iff_iff, disjoint_iff]
  grind

theorem lt_of_testBit (h : s.testBit p) : p < s :=
  Nat.lt_of_lt_of_le Nat.lt_two_pow_self (Nat.ge_two_pow_of_testBit h)

theorem mem_membersFrom (fuel s offset : Nat) (enough : s ≤ fuel) :
    p ∈ membersFrom fuel s offset ↔ offset ≤ p ∧ s.testBit (p - offset) := by
  induction fuel generalizing s offset with
  | zero => simp_all [membersFrom]
  | succ fuel ih =>
    have rest := ih (s / 2) (offset + 1) (by omega)
    have higher : offset < p → s.testBit (p - offset) = (s / 2).testBit (p - (offset + 1)) := fun _ => by
      rw [← Nat.testBit_succ]; congr 1; omega
    have lowest := Nat.testBit_zero s
    simp only [membersFrom, cond_eq_ite, Nat.beq_eq]
    split
    · simp_all
    · by_cases p = offset <;> grind

@[simp] theorem mem_members : p ∈ members s ↔ s.testBit p := by
  simp [members, mem_membersFrom]

theorem nodup_members : (members s).Nodup := by
  suffices ∀ fuel s offset, s ≤ fuel → (membersFrom fuel s offset).Nodup from this _ _ _ (Nat.le_refl _)
  intro fuel
  induction fuel with
  | zero => simp [membersFrom]
  | succ fuel ih =>
    intro s offset enough
    have := ih (s / 2) (offset + 1) (by omega)
    have := mem_membersFrom (p := offset) fuel (s / 2) (offset + 1) (by omega)
    simp only [membersFrom, cond_eq_ite]
    grind

theorem size_eq_length : size s = (members s).length := by
  suffices ∀ fuel s offset, countBits fuel s = (membersFrom fuel s offset).length from this _ _ _
  intro fuel
  induction fuel with
  | zero => simp [membersFrom, countBits]
  | succ fuel ih =>
    intro s offset
    have := ih (s / 2) (offset + 1)
    simp only [membersFrom, countBits, cond_eq_ite, Nat.beq_eq]
    grind

theorem length_le_size {points : List Nat} (nodup : points.Nodup) (h : ∀ p ∈ points, s.testBit p) :
    points.length ≤ size s :=
  size_eq_length ▸ nodup.length_le_of_subset fun p hp => mem_members.2 (h p hp)

theorem size_le_length {points : List Nat} (h : ∀ p, s.testBit p → p ∈ points) : size s ≤ points.length :=
  size_eq_length ▸ nodup_members.length_le_of_subset fun p hp => h p (mem_members.1 hp)

theorem size_without_single (h : s.testBit p) : size s = size (without s (single p)) + 1 := by
  rw [size_eq_length (s := without _ _)]
  apply Nat.le_antisymm
  · exact size_le_length (points := p :: members _) (by simp; grind)
  · exact length_le_size (points := p :: members _) (by simp [nodup_members]) (by simp; grind)

theorem without_single (h : s.testBit p = false) : without s (single p) = s :=
  Nat.eq_of_testBit_eq (by grind)

theorem exists_other (h : 2 ≤ size s) (p : Nat) : ∃ q, s.testBit q ∧ q ≠ p :=
  Classical.byContradiction fun _ => by
    have := size_le_length (s := s) (points := [p]) (by grind)
    grind

theorem nodup_of_distinct {points : List Nat} (h : distinct s points) :
    points.Nodup ∧ ∀ p ∈ points, s.testBit p = false := by
  induction points generalizing s with
  | nil => simp
  | cons p rest ih =>
    simp only [distinct, Bool.and_eq_true] at h
    have := ih h.2
    simp only [Nat.testBit_or] at this
    grind

theorem testBit_image {pairs : List (Nat × Nat)} :
    (image s pairs).testBit p ↔ ∃ old, (old, p) ∈ pairs ∧ s.testBit old := by
  induction pairs with
  | nil => simp [image]
  | cons pair rest ih => simp only [image, cond_eq_ite]; grind

theorem testBit_union : (union family).testBit p ↔ ∃ s ∈ family, s.testBit p := by
  induction family <;> simp_all [union]

theorem avoiding_eq : avoiding t family = family.filter (disjoint · t) := by
  induction family <;> grind [avoiding]

theorem strip_eq : strip t family = family.map (without · t) := by
  induction family <;> simp_all [strip]

theorem eachContains_iff {large small : List Nat} :
    eachContains large small ↔ ∀ s ∈ large, ∃ t ∈ small, ∀ p, t.testBit p → s.testBit p := by
  simp [eachContains, subset_iff]

theorem testBit_threats : (threats family).testBit p ↔ single p ∈ family := by
  simp only [threats, testBit_union, List.mem_filter, Nat.beq_eq]
  constructor
  · rintro ⟨s, ⟨mem, one⟩, has⟩
    have : s = single p := Nat.eq_of_testBit_eq fun q => by
      have := length_le_size (s := s) (points := [p, q])
      grind
    exact this ▸ mem
  · refine fun mem => ⟨_, ⟨mem, Nat.le_antisymm ?_ ?_⟩, by simp⟩
    · exact size_le_length (points := [p]) (by grind)
    · exact length_le_size (points := [p]) (by simp) (by simp)

end TicTacProof.Mask
