import TicTacProof.Checker.Zones
import TicTacProof.Proof.LocalWins
import TicTacProof.Proof.Table

/-! # A symmetry of `Z` that passes the check is one -/

namespace TicTacProof.Zones
open Mask

variable {r : Residual} {s : Symmetry} {old new : List Nat} {x y : Nat}

def Symmetry.Valid (s : Symmetry) (r : Residual) : Prop := ∃ image, Symmetric r s.point s.set image

theorem Symmetry.valid_identity : identity.Valid r := by
  have point (p : Nat) : identity.point p = p := rfl
  have set (i : Nat) : identity.set i = i := rfl
  exact ⟨id, by simp [point], by simp [point], fun s mem => ⟨s, mem, fun _ => id⟩, by simp [point, set], by simp [set]⟩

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
    List.all_eq_true, Nat.blt_eq, List.contains_iff_mem, List.mem_range, images, List.map_map, List.forall_mem_map,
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
  have target (x : Nat) (has : r.points.testBit x) := lookup_zip length (mem_members.2 has)
  have set (i : Nat) (low : i < r.theirs.length) :
      s.set i = r.theirs.idxOf (image r.theirs[i] (names.zip (members r.points))) := by
    simp [← built, Symmetry.set, entry_eq, low]
  refine ⟨fun x => (((members r.points).zip names).lookup x).getD x, fun y has => ?_, fun x has => ?_,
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

end TicTacProof.Zones
