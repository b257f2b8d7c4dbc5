import TicTacProof.Checker.Zones
import TicTacProof.Proof.LocalWins

/-! # Each local win that passes the check is sure, and so `Z` is sound -/

namespace TicTacProof.Zones
open Mask

variable {r : Residual} {i p : Nat} {known : Known} {c : Case} {cases : List Case} {held gifts : Array Bool}

/-! ## The indexed residual -/

theorem tally_spec {test : Nat → Bool} {counts : Array Nat} {points : List Nat} {sets : Nat → List Nat} :
    (tally test counts (points.map fun p => (p, sets p)))[i]? =
      counts[i]?.map (· + (points.map fun p => bif test p then (sets p).count i else 0).sum) := by
  induction points generalizing counts with
  | nil => simp [tally]
  | cons p rest ih =>
    cases passes : test p <;> simp [tally, ih, passes, addAt_spec, Function.comp_def, Nat.add_assoc]

theorem tally_through (test : Nat → Bool) :
    (tally test (.replicate r.theirs.length 0) (Board.of r).through)[i]? =
      if i < r.theirs.length then some (count r i test) else none := by
  rw [Board.of, tally_spec, Array.getElem?_replicate]
  split
  case isFalse => rfl
  next low =>
  have once (p : Nat) : ((List.range r.theirs.length).filter fun i =>
      (entry (r.theirs.map members).toArray i []).contains p).count i = (inSet r i p).toNat := by
    rw [List.Nodup.count (List.nodup_range.filter _)]
    cases has : inSet r i p <;> simp_all [inSet, entry_eq]
  simp only [once, count, Option.map_some, Nat.zero_add, Option.some.injEq]
  clear once
  induction members r.points with
  | nil => rfl
  | cons p rest ih => cases passes : test p <;> cases has : inSet r i p <;> simp [ih, passes, has, Nat.add_comm]

theorem Board.size_sizes : (Board.of r).sizes.size = r.theirs.length := by
  have same (i : Nat) : (Board.of r).sizes[i]? = _ := tally_through _
  have := same r.theirs.length
  have := same (Board.of r).sizes.size
  grind

theorem Board.entry_tally (low : i < r.theirs.length) (test : Nat → Bool) :
    entry ((Board.of r).tally test) i 0 = count r i test := by
  rw [entry_eq, Board.tally, size_sizes, tally_through, if_pos low, Option.getD_some]

theorem Board.entry_sizes (low : i < r.theirs.length) : entry (Board.of r).sizes i 0 = count r i fun _ => true := by
  rw [← entry_tally low, Board.tally, size_sizes]
  rfl

theorem Board.mem_points : p ∈ (Board.of r).points ↔ r.points.testBit p := mem_members

theorem Board.flagged_flags {points : List Nat} (inside : r.points.testBit p) :
    flagged (flags (Board.of r).bound points) p ↔ p ∈ points :=
  TicTacProof.flagged_flags.trans (and_iff_right (lt_log2_succ inside))

theorem Board.point_of_flagged (h : flagged (Board.of r).isPoint p) : r.points.testBit p :=
  mem_members.1 (TicTacProof.flagged_flags.1 h).2

/-! ## Cases -/

def Win.terms (win : Win) : Terms :=
  ⟨fun p => isStone (win.roles.get p), fun p => inZone (win.roles.get p), fun p => isGift (win.roles.get p),
    win.needs.get, win.length⟩

def Case.terms (c : Case) : Terms :=
  ⟨fun p => isStone (c.role p), fun p => inZone (c.role p), fun p => isGift (c.role p), c.need, c.win.length⟩

structure Known.Sure (known : Known) (r : Residual) : Prop where
  symmetries : ∀ s ∈ known.symmetries, s.Valid r
  wins : ∀ win ∈ known.wins, win.terms.Sure r true

theorem Known.Sure.case {use : Use} {listed : Array Bool} {isFirst : Bool} (sure : known.Sure r)
    (h : known.case use listed isFirst = some c) : c.terms.Sure r true ∧ c.listed = listed ∧ c.isFirst = isFirst := by
  simp only [Known.case, Option.bind_eq_some_iff, Option.map_eq_some_iff] at h
  obtain ⟨win, found, symmetry, chosen, rfl⟩ := h
  exact ⟨(sure.wins win (Array.mem_of_getElem? found)).map (Symmetry.valid_chosen sure.symmetries chosen), rfl, rfl⟩

theorem Known.Sure.laterCases {uses : List Use} (sure : known.Sure r)
    (h : known.laterCases (Board.of r).bound uses = some cases) : (∀ c ∈ cases, c.terms.Sure r true) ∧
      ∀ p, r.points.testBit p → p ∈ listedReplies uses → ∃ c ∈ cases, c.answers p := by
  induction uses generalizing cases with
  | nil => simp [← Option.some.inj h, listedReplies]
  | cons use rest ih =>
    simp only [Known.laterCases, Option.bind_eq_some_iff, Option.map_eq_some_iff] at h
    obtain ⟨c, first, _, rest, rfl⟩ := h
    have ⟨own, listed, isFirst⟩ := sure.case first
    refine ⟨List.forall_mem_cons.2 ⟨own, (ih rest).1⟩, fun p inside mem => ?_⟩
    rcases List.mem_append.1 mem with here | later
    · exact ⟨c, .head _, by simp [Case.answers, listed, isFirst, (Board.flagged_flags inside).2 here]⟩
    · exact ((ih rest).2 p inside later).imp fun _ => And.imp_left (.tail _)

theorem Known.Sure.allCases {uses : List Use} {held : List Nat} (sure : known.Sure r)
    (h : known.cases (Board.of r).bound held uses = some cases) : (∀ c ∈ cases, c.terms.Sure r true) ∧
      (cases ≠ [] → ∀ p, r.points.testBit p → p ∉ held → ∃ c ∈ cases, c.answers p) := by
  obtain _ | ⟨use, later⟩ := uses
  · simp [← Option.some.inj h]
  simp only [Known.cases, Option.bind_eq_some_iff, Option.map_eq_some_iff] at h
  obtain ⟨c, first, _, rest, rfl⟩ := h
  have ⟨own, listed, isFirst⟩ := sure.case first
  have ⟨others, answered⟩ := sure.laterCases rest
  refine ⟨List.forall_mem_cons.2 ⟨own, others⟩, fun _ p inside free => ?_⟩
  by_cases mem : p ∈ listedReplies later
  · exact (answered p inside mem).imp fun _ => And.imp_left (.tail _)
  · refine ⟨c, .head _, ?_⟩
    have := Board.flagged_flags (points := held ++ listedReplies later) inside
    simp only [Case.answers, listed, isFirst]
    grind

theorem Case.asks_eq (low : i < r.theirs.length) : (c.asking (.of r) gifts).asks i (count r i fun _ => true) =
    if c.need i = 0 then 0 else c.need i + count r i (fun p => isGift (c.role p) && !flagged gifts p) +
      min 1 (count r i fun p => c.answers p && !flagged gifts p && !isGift (c.role p)) := by
  simp only [asking, Asking.asks, Board.entry_tally low, cond_eq_ite, Nat.beq_eq]
  have whole := count_split (r := r) (i := i) (fun _ => true) fun p => c.answers p && !flagged gifts p && !isGift (c.role p)
  simp only [Bool.true_and] at whole
  cases c.isFirst <;> simp only [Bool.bne_true, Bool.bne_false, Bool.false_eq_true, if_true, if_false] <;>
    repeat' split
  all_goals omega

theorem le_mostAsked {size least : Nat} {asking : List Asking} :
    least ≤ mostAsked i size least asking ∧ ∀ a ∈ asking, a.asks i size ≤ mostAsked i size least asking := by
  induction asking generalizing least with
  | nil => simp [mostAsked]
  | cons a rest ih =>
    have := @ih (max least (a.asks i size))
    grind [mostAsked]

theorem le_longest (mem : c ∈ cases) : c.win.length ≤ longest cases := by
  induction cases <;> grind [longest]

theorem Board.get_needs (low : i < r.theirs.length) (untouched : count r i (flagged held) = 0) :
    ((Board.of r).needs held gifts cases).get i =
      min (mostAsked i (count r i fun _ => true) (bif cases.isEmpty then 1 else 0) (cases.map (·.asking (.of r) gifts)))
        (count r i (fun _ => true) + 1) := by
  rw [needs, Table.get_ofFn (size_sizes ▸ low), entry_tally low, entry_sizes low, untouched]
  rfl

/-! ## Local wins -/

/-- How the tables of a local win come from its cases. -/
structure Derived (r : Residual) (t : Terms) (held gifts : Array Bool) (cases : List Case) : Prop where
  zone : ∀ p, r.points.testBit p → t.zone p = (flagged held p || cases.any fun c => inZone (c.role p))
  gift : ∀ p, r.points.testBit p → t.gift p = flagged gifts p
  need : t.need = ((Board.of r).needs held gifts cases).get

variable {t : Terms}

theorem Derived.hasCase (d : Derived r t held gifts cases) (mem : c ∈ cases) (allowed : c.allowed (.of r) held) :
    t.HasCase r (flagged held) c.terms c.answers := by
  simp only [Case.allowed, List.all_eq_true, Board.mem_points] at allowed
  refine ⟨fun p inside stone => ?_, fun p inside zone => ?_, fun p inside zone => ?_, fun i low untouched needed fits => ?_⟩
  · have zone : inZone (c.role p) := by simp_all [Case.terms, isStone, inZone]
    have := allowed p inside
    grind [Case.terms]
  · have := allowed p inside
    grind [Case.terms]
  · rw [d.zone p inside, List.any_eq_true.2 ⟨c, mem, zone⟩, Bool.or_true]
  have most := (le_mostAsked (i := i) (size := count r i fun _ => true) (least := bif cases.isEmpty then 1 else 0)).2 _
    (List.mem_map_of_mem (f := (·.asking (.of r) gifts)) mem)
  rw [Case.asks_eq low, if_neg (show c.need i ≠ 0 from needed)] at most
  rw [d.need, Board.get_needs low untouched] at fits ⊢
  have same (p : Nat) (has : inSet r i p) := d.gift p (point_of_inSet has)
  have : count r i (fun p => isGift (c.role p) && !t.gift p) ≤ count r i fun p => isGift (c.role p) && !flagged gifts p :=
    count_mono fun p has => by rw [same p has]; exact id
  have : count r i (fun p => c.answers p && !t.gift p && !isGift (c.role p)) ≤
      count r i fun p => c.answers p && !flagged gifts p && !isGift (c.role p) :=
    count_mono fun p has => by rw [same p has]; exact id
  simp only [Case.terms]
  omega

theorem Derived.guarded (d : Derived r t held gifts cases)
    (each : ∀ c ∈ cases, c.terms.Sure r true ∧ t.HasCase r (flagged held) c.terms c.answers) : t.Guarded r := by
  intro i low zero
  by_cases untouched : count r i (flagged held) = 0
  · obtain _ | ⟨c, _⟩ := cases
    · rw [d.need, Board.get_needs low untouched] at zero
      simp [mostAsked] at zero
    have ⟨sure, case⟩ := each c (.head _)
    have ⟨p, has, zone⟩ := sure.guarded i low (by have := case.asks i low untouched; omega)
    exact ⟨p, has, case.zone p (point_of_inSet has) zone⟩
  · have ⟨p, has, own⟩ : ∃ p, inSet r i p ∧ flagged held p := by simpa [count_eq_zero] using untouched
    exact ⟨p, has, by rw [d.zone p (point_of_inSet has), own, Bool.true_or]⟩

/-- The prover has made his move, and each reply has its case. -/
theorem wins_of_cases {A B : Nat → Bool} (met : t.Met r A B) (guarded : t.Guarded r) (some : cases ≠ [])
    (each : ∀ c ∈ cases, c.terms.Sure r true ∧ t.HasCase r (flagged held) c.terms c.answers)
    (answered : ∀ p, r.points.testBit p → flagged held p ∨ ∃ c ∈ cases, c.answers p)
    (has : ∀ p, r.points.testBit p → flagged held p → A p) : Wins r false (longest cases) A B := by
  refine .of_replies (met.alive guarded) fun m => ?_
  have ⟨c, mem, answers⟩ : ∃ c ∈ cases, ∀ p, m = .some p → r.points.testBit p → flagged held p ∨ c.answers p := by
    have ⟨any, mem⟩ := List.exists_mem_of_ne_nil _ some
    by_cases open' : ∃ p, m = .some p ∧ r.points.testBit p ∧ ¬ flagged held p
    · obtain ⟨p, rfl, inside, free⟩ := open'
      exact ((answered p inside).resolve_left free).imp fun _ => And.imp_right (by simp +contextual)
    · exact ⟨any, mem, fun p is inside => .inl (Classical.byContradiction fun free => open' ⟨p, is, inside, free⟩)⟩
  exact ((each c mem).1.wins _ _ ((each c mem).2.met met has answers)).mono (le_longest mem)

theorem Board.get_roles {stones : Array Bool} (inside : r.points.testBit p) :
    let code := ((Board.of r).roles stones held gifts cases).get p
    isStone code = flagged stones p ∧
      inZone code = (flagged stones p || (flagged held p || cases.any fun c => inZone (c.role p))) ∧
      (isGift code → flagged gifts p) := by
  rw [roles, Table.get_ofFn (show p < (Board.of r).bound from lt_log2_succ inside)]
  generalize flagged stones p = stone, (flagged held p || cases.any fun c => inZone (c.role p)) = zone,
    flagged gifts p = gift
  revert stone zone gift
  decide

theorem Local.win_sure {l : Local} {win : Win} (sure : known.Sure r) (h : l.win (.of r) known = some win) :
    win.terms.Sure r l.move.isSome := by
  simp only [Local.win, Option.bind_eq_some_iff] at h
  obtain ⟨cases, found, h⟩ := h
  have ⟨each, answered⟩ := sure.allCases found
  have isHeld {p : Nat} := Board.flagged_flags (r := r) (p := p) (points := l.move.toList ++ l.stones.toList)
  have isGiven {p : Nat} := Board.flagged_flags (r := r) (p := p) (points := l.gifts.toList)
  have isOwn {p : Nat} := Board.flagged_flags (r := r) (p := p) (points := l.stones.toList)
  generalize flags _ (l.move.toList ++ l.stones.toList) = held, flags _ l.gifts.toList = gifts,
    flags _ l.stones.toList = stones at h isHeld isGiven isOwn
  rw [cond_eq_ite, Option.ite_none_right_eq_some] at h
  simp only [Bool.and_eq_true, List.all_eq_true, Option.some.injEq] at h
  obtain ⟨⟨⟨listed, given⟩, required⟩, built⟩ := h
  have roles {p : Nat} := @Board.get_roles r p cases held gifts stones
  have d : Derived r win.terms held gifts cases := by
    subst built
    refine ⟨fun p inside => (roles inside).2.1.trans (Bool.or_eq_right_iff_imp.2 fun stone => ?_),
      fun p inside => Bool.eq_iff_iff.2 ⟨(roles inside).2.2, fun gift => (given p ((isGiven inside).1 gift)).2⟩, rfl⟩
    rw [(isHeld inside).2 (List.mem_append_right _ ((isOwn inside).1 stone)), Bool.true_or]
  have each (c : Case) (mem : c ∈ cases) := And.intro (each c mem) <| d.hasCase mem <| by
    rw [List.isEmpty_eq_false_iff.2 (List.ne_nil_of_mem mem)] at required
    exact List.all_eq_true.1 required c mem
  have guarded := d.guarded each
  have moved (A B : Nat → Bool) (met : win.terms.Met r A B) (move : ∀ p ∈ l.move.toList, A p) :
      Wins r false (longest cases) A B := by
    have has (p : Nat) (inside : r.points.testBit p) (own : flagged held p) : A p :=
      (List.mem_append.1 ((isHeld inside).1 own)).elim (move p) fun stone =>
        met.stones p inside (built ▸ (roles inside).1.trans ((isOwn inside).2 stone))
    by_cases none : cases = []
    · obtain ⟨set, mem, within⟩ : ∃ set ∈ r.mine, ∀ p, set.testBit p → flagged held p := by
        simpa [none, Board.of] using required
      exact .of_done (met.alive guarded) ⟨set, mem, fun p holds => has p (point_of_mine mem holds) (within p holds)⟩
    · exact wins_of_cases met guarded none each
        (fun p inside => Classical.or_iff_not_imp_left.2 fun free =>
          answered none p inside (mt (isHeld inside).2 free)) has
  refine ⟨guarded, fun A B met => ?_⟩
  rw [show win.terms.length = l.move.toList.length + longest cases from built ▸ rfl]
  cases move : l.move with
  | none => simpa using moved A B met (by simp [move])
  | some p =>
    have inside := Board.point_of_flagged (listed p (by simp [move]))
    have zone : win.terms.zone p := by rw [d.zone p inside, (isHeld inside).2 (by simp [move]), Bool.true_or]
    exact .of_move (met.alive guarded) (met.zone p inside zone) (moved _ B (met.gain p) (by simp [move]))

theorem Win.met_of_fits {win : Win} (h : win.fits (.of r)) : win.terms.Met r (fun _ => false) fun _ => false := by
  simp only [fits, Bool.and_eq_true, List.all_eq_true, Board.mem_points, List.mem_range, Board.size_sizes, Nat.ble_eq,
    Bool.not_eq_true'] at h
  exact ⟨fun p inside stone => (h.1 p inside).symm.trans stone, fun _ _ _ => id,
    fun i low _ => Nat.le_trans (h.2 i low) (Nat.le_of_eq (Board.entry_tally low _))⟩

theorem checkLocals_sound {locals : List Local} (win : r.goal = .win) (alternates : r.turns.alternates)
    (sure : known.Sure r) (h : checkLocals r (.of r) known locals) : r.Good := by
  induction locals generalizing known with
  | nil => contradiction
  | cons l rest ih =>
    simp only [checkLocals, cond_eq_ite] at h
    split at h
    · contradiction
    next found =>
    have own := Local.win_sure sure found
    split at h <;> simp only [Bool.and_eq_true, beq_iff_eq] at h
    · exact ((h.1.1 ▸ own).wins _ _ (Win.met_of_fits h.1.2)).good win alternates h.2
    · refine ih ?_ h.2
      exact ⟨sure.symmetries, fun _ mem => (Array.mem_push.1 mem).elim (sure.wins _) fun last => last ▸ h.1 ▸ own⟩

end Zones

theorem Residual.zones_sound {r : Residual} {symmetries : List (List Nat)} {locals : List Zones.Local}
    (h : r.zones symmetries locals) : r.Good := by
  simp only [zones, Bool.and_eq_true, beq_iff_eq] at h
  obtain ⟨⟨win, alternates⟩, h⟩ := h
  split at h
  case h_2 => contradiction
  next found =>
  have good := Zones.checkLocals_sound (r := { r with theirs := r.theirs.eraseDups }) win alternates
    ⟨by simpa using Symmetry.valid_ofEach found, by simp⟩ h
  exact good.cover ⟨rfl, rfl, Goal.enough_refl _ _, fun _ => id,
    fun _ ⟨set, mem, within⟩ => ⟨set, List.mem_eraseDups.2 mem, within⟩⟩

end TicTacProof
