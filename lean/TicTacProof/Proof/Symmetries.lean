import TicTacProof.Checker.Symmetries
import TicTacProof.Proof.Residual
import TicTacProof.Proof.Table

/-! # A symmetry that passes the check is one -/

namespace TicTacProof
open Mask

variable {r : Residual} {s : Symmetry} {old new : List Nat} {i p x y : Nat}

/-- Whether set `i` of `theirs` holds `p`. -/
def inSet (r : Residual) (i p : Nat) : Bool := (r.theirs[i]?.getD 0).testBit p

theorem point_of_inSet (h : inSet r i p) : r.points.testBit p := by
  have : (union r.theirs).testBit p := by
    cases found : r.theirs[i]? with
    | none => simp [inSet, found] at h
    | some set => exact testBit_union.2 ⟨set, List.mem_of_getElem? found, by simpa [inSet, found] using h⟩
  grind

theorem point_of_mine {set : Nat} (mem : set ∈ r.mine) (has : set.testBit p) : r.points.testBit p := by
  rw [Residual.testBit_points, testBit_union.2 ⟨set, mem, has⟩, Bool.true_or]

theorem met_theirs {S : Nat → Prop} : (aim r.theirs).met S ↔ ∃ i < r.theirs.length, ∀ p, inSet r i p → S p := by
  simp only [aim_met, List.mem_iff_getElem, inSet]
  constructor
  · rintro ⟨_, ⟨i, low, rfl⟩, h⟩
    exact ⟨i, low, by simpa [low] using h⟩
  · exact fun ⟨i, low, h⟩ => ⟨_, ⟨i, low, rfl⟩, by simpa [low] using h⟩

/-- `point` and `set` say what each point and each set of `theirs` is the image of. `image` undoes `point`. -/
structure Symmetric (r : Residual) (point set image : Nat → Nat) : Prop where
  back : ∀ y, r.points.testBit y → r.points.testBit (point y) ∧ image (point y) = y
  forth : ∀ x, r.points.testBit x → r.points.testBit (image x) ∧ point (image x) = x
  mine : ∀ s ∈ r.mine, ∃ s' ∈ r.mine, ∀ y, s'.testBit y → s.testBit (point y)
  theirs : ∀ i < r.theirs.length, set i < r.theirs.length ∧
    ∀ y, r.points.testBit y → inSet r (set i) (point y) = inSet r i y
  onto : ∀ j < r.theirs.length, ∃ i < r.theirs.length, set i = j

def Symmetry.Valid (s : Symmetry) (r : Residual) : Prop := Symmetric r s.point s.set s.image

theorem Symmetry.valid_identity : identity.Valid r := by
  have point (p : Nat) : identity.point p = p := rfl
  have set (i : Nat) : identity.set i = i := rfl
  have image (p : Nat) : identity.image p = p := rfl
  exact ⟨by simp [point, image], by simp [point, image], fun s mem => ⟨s, mem, fun _ => id⟩, by simp [point, set],
    by simp [set]⟩

theorem mem_zip_swap : (y, x) ∈ new.zip old ↔ (x, y) ∈ old.zip new := by
  induction old generalizing new <;> cases new <;> simp [*, and_comm]

theorem lookup_zip (length : old.length = new.length) (mem : x ∈ old) :
    (x, ((old.zip new).lookup x).getD x) ∈ old.zip new := by
  induction old generalizing new with
  | nil => contradiction
  | cons a old ih =>
    obtain _ | ⟨b, new⟩ := new
    · contradiction
    have := @ih new
    simp only [List.zip_cons_cons, List.lookup_cons]
    grind

theorem Symmetry.valid_of {names : List Nat} (h : Symmetry.of r names = some s) : s.Valid r := by
  simp only [Symmetry.of, cond_eq_ite, Bool.and_eq_true, Nat.beq_eq, Option.ite_none_right_eq_some, Option.some.injEq,
    List.all_eq_true, Nat.blt_eq, List.contains_iff_mem, List.mem_range, Mask.images, List.map_map, List.forall_mem_map,
    Function.comp] at h
  obtain ⟨⟨⟨⟨⟨⟨length, different⟩, same⟩, mine⟩, found⟩, onto⟩, built⟩ := h
  have named (y : Nat) : y ∈ names ↔ r.points.testBit y := by simp [← same]
  have unique := Residual.oneToOne_zip (nodup_members (s := r.points)) (nodup_of_distinct different).1
  have inside {x y : Nat} (link : (x, y) ∈ (members r.points).zip names) : r.points.testBit x ∧ r.points.testBit y := by
    simpa [named] using List.of_mem_zip link
  have source (y : Nat) (has : r.points.testBit y) : (s.point y, y) ∈ (members r.points).zip names := by
    simpa [← built, Symmetry.point, entry_eq, lt_log2_succ has]
      using mem_zip_swap.1 (lookup_zip length.symm ((named y).2 has))
  have linked {x y : Nat} (link : (x, y) ∈ (members r.points).zip names) : s.point y = x :=
    (unique _ _ _ _ (source y (inside link).2) link).2 rfl
  have target (x : Nat) (has : r.points.testBit x) : (x, s.image x) ∈ (members r.points).zip names := by
    simpa [← built, Symmetry.image, entry_eq, lt_log2_succ has] using lookup_zip length (mem_members.2 has)
  have set (i : Nat) (low : i < r.theirs.length) :
      s.set i = r.theirs.idxOf (Mask.image r.theirs[i] (names.zip (members r.points))) := by
    simp [← built, Symmetry.set, entry_eq, low]
  refine ⟨fun y has => ?_, fun x has => ?_,
    fun t mem => ⟨_, mine t mem, fun y has => ?_⟩, fun i low => ?_, fun j low => ?_⟩
  · have before := (inside (source y has)).1
    exact ⟨before, (unique _ _ _ _ (target _ before) (source y has)).1 rfl⟩
  · exact ⟨(inside (target x has)).2, linked (target x has)⟩
  · have ⟨x, link, has⟩ := testBit_image.1 has
    rwa [linked link]
  · have place := found _ (List.getElem_mem low)
    refine set i low ▸ ⟨place, fun y has => Bool.eq_iff_iff.2 ?_⟩
    simp only [inSet, List.getElem?_eq_getElem place, List.getElem_idxOf, List.getElem?_eq_getElem low, Option.getD_some,
      testBit_image]
    exact ⟨fun ⟨z, link, holds⟩ => (unique _ _ _ _ (mem_zip_swap.1 link) (source y has)).1 rfl ▸ holds,
      fun holds => ⟨y, mem_zip_swap.2 (source y has), holds⟩⟩
  · obtain ⟨t, mem, place⟩ := List.mem_map.1 (onto j low)
    obtain ⟨i, low, rfl⟩ := List.getElem_of_mem mem
    exact ⟨i, low, (set i low).trans place⟩

theorem Symmetry.valid_ofEach {lists : List (List Nat)} {symmetries : List Symmetry}
    (h : Symmetry.ofEach r lists = some symmetries) : ∀ s ∈ symmetries, s.Valid r := by
  induction lists generalizing symmetries with
  | nil => simp [← Option.some.inj h]
  | cons names rest ih =>
    simp only [ofEach, Option.bind_eq_some_iff, Option.map_eq_some_iff] at h
    obtain ⟨_, first, _, rest, rfl⟩ := h
    exact List.forall_mem_cons.2 ⟨valid_of first, ih rest⟩

theorem Symmetry.valid_chosen {symmetries : Array Symmetry} {number : Option Nat} (valid : ∀ s ∈ symmetries, s.Valid r)
    (h : Symmetry.chosen symmetries number = some s) : s.Valid r := by
  cases number
  · exact Option.some.inj h ▸ valid_identity
  · exact valid _ (Array.mem_of_getElem? h)

end TicTacProof
