import TicTacProof.Proof.Mask
import TicTacProof.Proof.Passing

/-! # What a residual means: moves, shedding, covering, renaming and domination -/

namespace TicTacProof
open Mask State

def aim (family : List Nat) : Aim :=
  ⟨fun S => ∃ s ∈ family, ∀ x, s.testBit x → S x, by grind⟩

section
variable {family large small : List Nat} {p taken : Nat} {S : Nat → Prop}

theorem aim_met : (aim family).met S ↔ ∃ s ∈ family, ∀ x, s.testBit x → S x := Iff.rfl

theorem aim_done : (aim family).Done ↔ 0 ∈ family := by
  simp [Aim.Done, aim_met, ← eq_zero_iff]

theorem met_strip : (aim (strip taken family)).met S ↔ (aim family).met fun x => S x ∨ taken.testBit x := by
  simp only [aim_met, strip_eq, List.mem_map]
  constructor
  · rintro ⟨_, ⟨s, mem, rfl⟩, h⟩
    exact ⟨s, mem, fun x => by have := h x; grind⟩
  · exact fun ⟨s, mem, _⟩ => ⟨_, ⟨s, mem, rfl⟩, by grind⟩

theorem met_avoiding :
    (aim (avoiding taken family)).met S ↔ (aim family).met fun x => S x ∧ ¬ taken.testBit x := by
  simp only [aim_met, avoiding_eq, List.mem_filter, disjoint_iff]
  exact exists_congr fun s => by grind

theorem aim_strip : aim (strip (single p) family) = (aim family).gain (some p) :=
  Aim.ext fun S => by simp [met_strip, Aim.gain]

theorem aim_avoiding : aim (avoiding (single p) family) = (aim family).lose (some p) :=
  Aim.ext fun S => by simp [met_avoiding, Aim.lose]

theorem met_of_eachContains (h : eachContains large small) (met : (aim large).met S) : (aim small).met S :=
  let ⟨s, mem, within⟩ := met
  let ⟨t, mem, sub⟩ := eachContains_iff.1 h s mem
  ⟨t, mem, fun x has => within x (sub x has)⟩

/-- An aim depends only on the points of its family. -/
theorem met_within {A B : Nat → Prop} (met : (aim family).met A)
    (sub : ∀ x, (union family).testBit x → A x → B x) : (aim family).met B :=
  let ⟨s, mem, within⟩ := met
  ⟨s, mem, fun x has => sub x (testBit_union.2 ⟨s, mem, has⟩) (within x has)⟩

end

namespace Residual

def state (r : Residual) : State := ⟨r.goal, r.budget, r.turns.word, aim r.mine, aim r.theirs⟩

/-- The prover can reach the residual's goal. -/
abbrev Good (r : Residual) : Prop := r.state.Good

/-- The prover can reach the goal after the opponent takes `p`. -/
abbrev Answers (r : Residual) (p : Nat) : Prop := (r.state.reply (some p)).Good

variable {r s : Residual} {p q : Nat}

@[grind =] theorem testBit_points :
    r.points.testBit p = ((union r.mine).testBit p || (union r.theirs).testBit p) := Nat.testBit_or ..

theorem state_proverTakes : (r.proverTakes p).state = r.state.move (some p) := by
  simp only [state, proverTakes, move, aim_strip, aim_avoiding]
  rfl

theorem state_opponentTakes : (r.opponentTakesUnshed p).state = r.state.reply (some p) := by
  simp only [state, opponentTakesUnshed, opponentPasses, reply, aim_strip, aim_avoiding]
  rfl

theorem good_of_move (turn : r.turns.now) (budget : r.affords 1) (h : (r.proverTakes p).Good) : r.Good :=
  .of_move (m := some p) turn budget (by rwa [Good, state_proverTakes] at h)

theorem good_of_won (won : 0 ∈ r.mine) (alive : 0 ∉ r.theirs) : r.Good :=
  .of_done (aim_done.2 won) (mt aim_done.1 alive)

theorem good_of_no_theirs (hold : r.goal = .hold) (empty : r.theirs = []) : r.Good :=
  .of_unreachable hold (by simp [state, empty, aim])

theorem good_of_shed (h : r.shed.Good) : r.Good := by
  unfold shed at h
  split at h
  next d hold budget =>
    refine h.imp fun _ h n late => ?_
    refine (h n late).ignoring (far := aim (r.theirs.filter (d < size ·))) (theirs := aim r.theirs)
      hold budget (fun points ⟨s, mem, within⟩ => ?_) fun S ⟨s, mem, within⟩ => ?_
    · have := size_le_length within
      grind
    · by_cases size s ≤ d
      · exact .inl ⟨s, by simp_all, within⟩
      · exact .inr ⟨s, by grind, within⟩
  next => exact h

theorem answers_of_unshed (h : (r.opponentTakesUnshed p).Good) : r.Answers p := by
  rwa [Good, state_opponentTakes] at h

theorem answers_of_good (h : (r.opponentTakes p).Good) : r.Answers p :=
  answers_of_unshed (good_of_shed h)

theorem coversTerms_sound (h : s.coversTerms r) :
    s.goal = r.goal ∧ s.turns.word = r.turns.word ∧ r.goal.enough s.budget r.budget := by
  simp only [coversTerms, Bool.and_eq_true, beq_iff_eq] at h
  exact ⟨h.1.1, Turns.word_eq_of_same h.1.2, h.2⟩

theorem covers_sound (h : s.covers r) : Covers s.state r.state := by
  simp only [covers, Bool.and_eq_true] at h
  have ⟨goal, turns, budget⟩ := coversTerms_sound h.1.1
  exact ⟨goal, turns, budget, fun _ => met_of_eachContains h.1.2, fun _ => met_of_eachContains h.2⟩

theorem answers_of_zone (good : s.Good) (h : s.covers r.opponentPasses) (outside : s.points.testBit p = false) :
    r.Answers p :=
  have c := covers_sound h
  good.cover ⟨c.goal, c.turns, c.budget, fun _ met => c.mine _ (met_within met (by grind)),
    fun _ met => met_within (c.theirs _ met) (by grind)⟩

theorem oneToOne_zip {old new : List Nat} (h₁ : old.Nodup) (h₂ : new.Nodup) :
    OneToOne fun x y => (x, y) ∈ old.zip new := by
  unfold OneToOne
  induction old generalizing new with
  | nil => simp
  | cons a old ih =>
    obtain _ | ⟨b, new⟩ := new
    · simp
    have := ih (List.nodup_cons.1 h₁).2 (List.nodup_cons.1 h₂).2
    have := @List.of_mem_zip (l₁ := old) (l₂ := new)
    simp only [List.zip_cons_cons, List.mem_cons, Prod.mk.injEq]
    grind

theorem good_of_rename {names : List Nat} (good : r.Good) (h : r.rename names = some s) : s.Good := by
  simp only [rename, cond_eq_ite, Bool.and_eq_true, Nat.beq_eq, Option.ite_none_right_eq_some,
    Option.some.injEq] at h
  obtain ⟨⟨length, different⟩, rfl⟩ := h
  refine good.embed (oneToOne_zip (nodup_members (s := r.points)) (nodup_of_distinct different).1)
    ⟨rfl, rfl, Goal.enough_refl _ _, ?_, ?_⟩
  · refine fun A B ⟨t, mem, within⟩ sub => ⟨_, List.mem_map_of_mem mem, fun y has => ?_⟩
    have ⟨x, link, has⟩ := testBit_image.1 has
    exact sub x y link (within x has)
  · rintro A B ⟨_, renamed, within⟩ sub
    obtain ⟨t, mem, rfl⟩ := List.mem_map.1 renamed
    refine ⟨t, mem, fun x has => ?_⟩
    have : x ∈ ((members r.points).zip names).map Prod.fst := by
      rw [List.map_fst_zip (by omega), mem_members, testBit_points, testBit_union.2 ⟨t, mem, has⟩, Bool.or_true]
    obtain ⟨⟨x, y⟩, link, rfl⟩ := List.mem_map.1 this
    exact sub x y link (within y (testBit_image.2 ⟨x, link, has⟩))

/-- If `q` lies in every set that holds `p`, the answer to `q` serves for `p` with the two swapped. -/
theorem answers_of_dominated (h : r.Answers q)
    (mine : ∀ s ∈ r.mine, s.testBit p → s.testBit q) (theirs : ∀ s ∈ r.theirs, s.testBit p → s.testBit q) :
    r.Answers p := by
  refine h.embed (link := fun x y => y = if x = p then q else if x = q then p else x) (by grind [OneToOne])
    ⟨rfl, rfl, Goal.enough_refl _ _, ?_, ?_⟩
  · refine fun A B ⟨s, mem, within⟩ sub => ⟨s, mem, fun x has => ?_⟩
    have := sub x _ rfl
    have := mine s mem
    have := within q
    have := within x
    grind
  · refine fun A B ⟨s, mem, within⟩ sub => ⟨s, mem, fun x has => ?_⟩
    have := sub x _ rfl
    have := theirs s mem
    have := within q
    have := within x
    grind

theorem good_of_all_replies (turn : r.turns.now = false) (h : ∀ p, r.Answers p) : r.Good := by
  refine .of_replies turn r.points (fun p beyond => ?_) h
  have outside : ¬ r.points.testBit p := fun has => by have := lt_of_testBit has; omega
  exact ⟨rfl, rfl, Goal.enough_refl _ _, fun _ met => met_within met (by grind),
    fun _ met => met_within met (by grind)⟩

theorem good_of_replies (turn : r.turns.now = false) (inside : r.points.testBit q)
    (h : ∀ p, r.points.testBit p → r.Answers p) : r.Good := by
  refine good_of_all_replies turn fun p => ?_
  by_cases has : r.points.testBit p
  · exact h p has
  · simp only [testBit_points, Bool.or_eq_true, testBit_union] at has
    exact answers_of_dominated (h q inside) (by grind) (by grind)

/-- The prover completes a threat on the next turn. -/
theorem answers_of_threat (next : r.turns.advance.now) (budget : r.affords 1) (threat : single q ∈ r.mine)
    (ne : q ≠ p) (alive : 0 ∉ r.theirs) (harmless : single p ∉ r.theirs) : r.Answers p := by
  refine .of_move (m := some q) next ?_ (.of_done ⟨_, threat, by grind⟩ fun ⟨s, mem, within⟩ => ?_)
  · cases goal : r.goal <;> simp_all [state, reply, Goal.affords, Goal.afterReply, affords]
  · have only : ∀ x, s.testBit x → x = p := by grind
    by_cases s.testBit p
    · exact harmless ((Nat.eq_of_testBit_eq (by grind) : s = single p) ▸ mem)
    · exact alive ((eq_zero_iff.2 (by grind) : s = 0) ▸ mem)

end Residual

end TicTacProof
