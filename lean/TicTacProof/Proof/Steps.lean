import TicTacProof.Checker.Steps
import TicTacProof.Proof.AddedTurns
import TicTacProof.Proof.Density
import TicTacProof.Proof.Blocks
import TicTacProof.Proof.Guards
import TicTacProof.Proof.Spoilers
import TicTacProof.Proof.Twins
import TicTacProof.Proof.Zones

/-! # Every step that passes the check proves its residual -/

namespace TicTacProof
open Mask State

def Library.Good (library : Library) : Prop :=
  ∀ statement, some statement ∈ library.statements → statement.residual.Good

variable {library : Library} {citation : Citation} {r after : Residual} {p pending : Nat} {points : List Nat}

theorem Library.Good.cite {turns : Turns} (good : library.Good) (h : library.cite citation turns = some r) :
    r.Good := by
  have ⟨statement, found, h⟩ := Option.bind_eq_some_iff.1 h
  have stated := good statement (Array.mem_of_getElem? (Option.join_eq_some_iff.1 found))
  have timed : (bif library.mayAddTurns then statement.residual.under turns else statement.residual).Good := by
    cases library.mayAddTurns
    · exact stated
    · exact Residual.good_under stated turns
  simp only at h
  split at h
  · exact Option.some.inj h ▸ timed
  · exact Residual.good_of_rename timed h

theorem Library.Good.covers (good : library.Good) (h : library.covers citation r) : r.Good := by
  unfold Library.covers at h
  split at h
  next => contradiction
  next cited => exact (good.cite cited).cover (Residual.covers_sound h)

namespace Residual

theorem done_sound (h : r.done) : r.Good := by
  simp [done] at h
  exact h.elim (fun h => good_of_won h.1 h.2) fun h => good_of_no_theirs h.1 h.2

theorem met_lacking {whole : Nat} {family : List Nat} {S : Nat → Prop} (met : (aim family).met S)
    (missing : ¬ ∀ x, whole.testBit x → S x) : (aim (lacking whole family)).met S := by
  obtain ⟨s, mem, within⟩ := met
  have := @subset_iff whole s
  exact ⟨s, List.mem_filter.2 ⟨mem, by grind⟩, within⟩

theorem absorb_sound {set : Nat} (h : (r.absorb set).Good) : r.Good := by
  refine h.cover ⟨rfl, rfl, Goal.enough_refl _ _, fun _ => id, fun S met => ?_⟩
  by_cases whole : ∀ x, set.testBit x → S x
  · exact ⟨set, List.mem_cons_self, whole⟩
  · have ⟨s, mem, within⟩ := met_lacking met whole
    exact ⟨s, List.mem_cons_of_mem _ mem, within⟩

/-- After a threatening move, only replies that stop every threat need an answer. -/
theorem good_of_threatens (h : r.threatens p)
    (replies : ∀ reply, (r.proverTakes p).Answers reply ∨
      ∃ q, (threats (r.proverTakes p).mine).testBit q ∧ q ≠ reply) : r.Good := by
  simp only [threatens, calm, Bool.and_eq_true, List.all_eq_true, Nat.ble_eq] at h
  obtain ⟨⟨⟨turn, alternates⟩, budget⟩, calm⟩ := h
  have alternates := Turns.alternates_sound alternates
  have ⟨one, two⟩ : r.affords 1 ∧ (r.proverTakes p).affords 1 := by
    revert budget
    simp only [affords, proverTakes]
    cases r.goal <;> cases r.budget <;> simp [Goal.affords, Goal.afterMove, Budget.less]
    omega
  have second : r.turns.advance.now = false := (alternates 0).trans (congrArg not turn)
  refine good_of_move (p := p) turn one (good_of_all_replies second fun reply => ?_)
  refine (replies reply).elim id fun ⟨q, threat, ne⟩ => ?_
  refine answers_of_threat ((alternates 1).trans (congrArg not second)) two (testBit_threats.1 threat) ne
    (fun mem => ?_) fun mem => ?_
  all_goals
    have ⟨_, has, _⟩ := exists_other (calm _ mem) reply
    grind

theorem force_sound (h : r.force p = some after) (good : after.Good) : r.Good := by
  simp only [force] at h
  split at h
  next threat threatens only =>
    refine good_of_threatens threatens fun reply => ?_
    by_cases same : threat = reply
    · exact .inl (same ▸ answers_of_good (Option.some.inj h ▸ good))
    · exact .inr ⟨threat, mem_members.1 (by simp [only]), same⟩
  next => contradiction

theorem forceAll_sound (h : r.forceAll points = some after) (good : after.Good) : r.Good := by
  induction points generalizing r with
  | nil => exact Option.some.inj h ▸ good
  | cons p rest ih =>
    have ⟨_, first, rest⟩ := Option.bind_eq_some_iff.1 h
    exact force_sound first (ih rest)

theorem fork_sound (h : r.fork points) : r.Good := by
  induction points generalizing r with
  | nil => contradiction
  | cons p rest ih =>
    cases rest with
    | nil =>
      simp only [fork, Bool.and_eq_true, Nat.ble_eq] at h
      exact good_of_threatens h.1 fun reply => .inr (exists_other h.2 reply)
    | cons q rest =>
      have ⟨_, first, rest⟩ := (Option.any_eq_true _ _).1 h
      exact force_sound first (ih rest)

theorem answers_of_unspoilt (win : r.goal = .win) (h : r.opponentPasses.fork points)
    (outside : (r.opponentPasses.spoilers points).testBit p = false) : r.Answers p :=
  answers_of_unshed (fork_sound (fork_conceding (r := r.opponentPasses) win h outside))

theorem pairOff_sound {a b : Nat} (alternates : r.turns.alternates) (budget : r.affords 1) (ne : a ≠ b)
    (h : (r.pairOff a b).Good) : r.Good := by
  refine h.pair ⟨rfl, rfl, Turns.alternates_sound alternates, rfl, budget, ?_, ?_⟩ ne
  · exact fun S met => Aim.mono _ (met_avoiding.1 met) (by grind)
  · refine fun S met missing => met_strip.2 (Aim.mono _ (met_lacking met fun all => ?_) (by grind))
    exact missing ⟨all a (by simp), all b (by simp)⟩

theorem pairAll_sound (h : r.pairAll points = some after) (good : after.Good) : r.Good := by
  induction r, points using pairAll.induct with
  | case1 => exact Option.some.inj h ▸ good
  | case2 => contradiction
  | case3 r a b rest valid ih =>
    rw [pairAll, valid] at h
    simp only [Bool.and_eq_true, Bool.not_eq_true', beq_eq_false] at valid
    exact pairOff_sound valid.1.1 valid.1.2 valid.2 (ih h)
  | case4 r a b rest invalid => rw [pairAll, invalid] at h; contradiction

theorem joinParts_sound {parts : List Citation} {joined : List Nat} (good : library.Good) (hold : r.goal = .hold)
    (turn : r.turns.now = false) (alternates : Alternates r.turns.word)
    (h : r.joinParts library parts = some joined) : (blocking r.budget r.turns.word (aim joined)).Good := by
  induction parts generalizing joined with
  | nil => exact .of_unreachable rfl (by simp [← Option.some.inj h, aim])
  | cons citation rest ih =>
    unfold joinParts at h
    split at h
    case h_2 => contradiction
    next part others cited rest =>
    simp only [cond_eq_ite, Bool.and_eq_true, List.isEmpty_iff, Option.ite_none_right_eq_some,
      Option.some.injEq, disjoint_iff] at h
    obtain ⟨⟨⟨unopposed, terms⟩, apart⟩, rfl⟩ := h
    have ⟨goal, turns, budget⟩ := coversTerms_sound terms
    rw [hold] at goal budget
    have first : (blocking r.budget r.turns.word (aim part.theirs)).Good :=
      (good.cite cited).cover ⟨goal, turns, budget, by simp [state, unopposed, aim], fun _ => id⟩
    have both : aim (part.theirs ++ others) = (aim part.theirs).or (aim others) :=
      Aim.ext fun S => by simp only [Aim.or, aim_met, List.mem_append, or_and_right, exists_or]
    refine both ▸ State.Good.join alternates turn (fun m => ?_) first (ih rest)
    by_cases ∃ x, m = some x ∧ (union part.theirs).testBit x
    · exact .inr fun S met => met_within met (by grind)
    · exact .inl fun S met => met_within met (by grind)

theorem split_sound {parts : List Citation} (good : library.Good) (h : r.split library parts) : r.Good := by
  simp only [split, Bool.and_eq_true, beq_iff_eq, Bool.not_eq_true', Option.any_eq_true] at h
  obtain ⟨⟨⟨hold, turn⟩, alternates⟩, joined, parts, contains⟩ := h
  exact (joinParts_sound good hold turn (Turns.alternates_sound alternates) parts).cover
    ⟨hold.symm, rfl, Goal.enough_refl _ _, fun _ => False.elim, fun _ => met_of_eachContains contains⟩

theorem unlessWinsAtOnce_sound (before : pending.testBit p) (h : (r.unlessWinsAtOnce pending).testBit p = false) :
    r.Answers p := by
  simp only [unlessWinsAtOnce, cond_eq_ite] at h
  split at h
  case isFalse => simp_all
  next valid =>
  simp [before] at valid h
  obtain ⟨⟨⟨some, next⟩, budget⟩, alive⟩ := valid
  have ⟨q, threat, ne⟩ : ∃ q, (threats r.mine).testBit q ∧ q ≠ p := by
    by_cases two : 2 ≤ size (threats r.mine)
    · exact exists_other two p
    · have ⟨q, _⟩ := Nat.exists_testBit_of_ne_zero some
      exact ⟨q, by grind⟩
  exact answers_of_threat next budget (testBit_threats.1 threat) ne alive (by simp [← testBit_threats, h.1])

theorem unlessLight_sound (turn : r.turns.now = false) (before : pending.testBit p)
    (h : (r.unlessLight pending).testBit p = false) : r.Answers p := by
  simp only [unlessLight, cond_eq_ite, Bool.and_eq_true, beq_iff_eq] at h
  split at h
  next valid => exact answers_of_not_dangerous valid.1 (Turns.alternates_sound valid.2) turn before h
  next => simp_all

theorem answers_of_not_apart {q : Nat} (answer : r.Answers q) (h : (r.apartFrom q).testBit p = false) :
    r.Answers p := by
  rw [← Bool.not_eq_true] at h
  simp [apartFrom, testBit_union, avoiding_eq, -Bool.not_eq_true] at h
  exact answers_of_dominated answer (by grind) (by grind)

theorem unlessDominated_sound {answered : List Nat} (answers : ∀ q ∈ answered, r.Answers q)
    (before : pending.testBit p) (h : (r.unlessDominated pending answered).testBit p = false) : r.Answers p := by
  induction answered generalizing pending with
  | nil => simp_all [unlessDominated]
  | cons q rest ih =>
    have : pending ≠ 0 := fun zero => by simp [zero] at before
    simp only [unlessDominated, cond_eq_ite, Nat.beq_eq, this, if_false] at h
    cases apart : (r.apartFrom q).testBit p
    · exact answers_of_not_apart (answers q (.head _)) apart
    · exact ih (fun _ mem => answers _ (.tail _ mem)) (by simp [before, apart]) h

theorem allBlocked_sound {blocks : List Nat} (turn : r.turns.now = false) (before : pending.testBit p)
    (h : r.allBlocked blocks pending) : r.Answers p := by
  refine (unlessSurelyBlocked_sound blocks turn (mem_members.2 before)).elim id fun left => ?_
  have h := List.all_eq_true.1 h p left
  simp only [Bool.and_eq_true, Bool.or_eq_true, beq_iff_eq, List.any_eq_true, Bool.not_eq_true'] at h
  obtain ⟨⟨hold, next⟩, own | ⟨q, _, dominates, other⟩⟩ := h
  · exact blocked_sound hold next own
  · exact answers_of_not_apart (blocked_sound hold next other) dominates

theorem settles_sound {answered blocks : List Nat} (turn : r.turns.now = false)
    (answers : ∀ q ∈ answered, r.Answers q) (before : pending.testBit p) (h : r.settles answered blocks pending) :
    r.Answers p := by
  have : pending ≠ 0 := fun zero => by simp [zero] at before
  simp only [settles, Bool.or_eq_true, Nat.beq_eq, this, false_or] at h
  cases first : (r.unlessWinsAtOnce pending).testBit p
  · exact unlessWinsAtOnce_sound before first
  cases second : (r.unlessLight (r.unlessWinsAtOnce pending)).testBit p
  · exact unlessLight_sound turn first second
  cases third : (r.unlessDominated (r.unlessLight (r.unlessWinsAtOnce pending)) answered).testBit p
  · exact unlessDominated_sound answers second third
  exact allBlocked_sound turn third h

theorem testBit_pending {answered : List Nat} {zone : Option Nat} (inside : r.points.testBit p)
    (before : zone.all (·.testBit p)) (unanswered : p ∉ answered) : (r.pending answered zone).testBit p := by
  obtain _ | zone := zone
  · simp [Residual.pending, inside, unanswered]
  have left : (without zone (ofList answered)).testBit p := by simpa [unanswered] using before
  have : without zone (ofList answered) ≠ 0 := fun zero => by simp [zero] at left
  simp only [Residual.pending, cond_eq_ite, Nat.beq_eq, this, if_false, Nat.testBit_and, left, inside, Bool.and_self]

theorem exists_of_hasPoint (h : r.hasPoint) : ∃ p, r.points.testBit p := by
  simp only [hasPoint, Bool.or_eq_true, List.any_eq_true, Bool.not_eq_true', beq_eq_false] at h
  simp only [testBit_points, Bool.or_eq_true, testBit_union]
  rcases h with ⟨s, mem, some⟩ | ⟨s, mem, some⟩
  · exact (Nat.exists_testBit_of_ne_zero some).imp fun _ has => .inl ⟨s, mem, has⟩
  · exact (Nat.exists_testBit_of_ne_zero some).imp fun _ has => .inr ⟨s, mem, has⟩

end Residual

theorem all_narrowed {zone : Option Nat} {points : Nat} (before : zone.all (·.testBit p)) (inside : points.testBit p) :
    (narrowed zone points).all (·.testBit p) := by
  cases zone <;> simp_all [narrowed]

theorem Step.isSureBlock_sound {step : Step} (turn : r.turns.now = false) (h : step.isSureBlock r p) :
    r.Answers p := by
  unfold isSureBlock at h
  split at h
  · exact Residual.surelyBlocks_sound turn h
  · contradiction

open Residual in
mutual

theorem Step.check_sound {library : Library} (good : library.Good) (r : Residual) (step : Step)
    (h : step.check library r) : r.Good := by
  match step with
  | .cite _ => exact good.covers h
  | .done => exact done_sound h
  | .move _ next =>
    simp only [Step.check, Bool.and_eq_true] at h
    exact good_of_move h.1.1 h.1.2 (next.check_sound good _ h.2)
  | .replies cases =>
    simp only [Step.check, Bool.and_eq_true, Bool.not_eq_true'] at h
    have ⟨_, inside⟩ := exists_of_hasPoint h.1.2
    exact good_of_replies h.1.1 inside fun p point => cases.check_sound good r _ _ _ h.1.1 (by simp) h.2 p point rfl
  | .absorb _ next => exact absorb_sound (next.check_sound good _ h)
  | .forcing _ next =>
    simp only [Step.check] at h
    split at h
    next forced => exact forceAll_sound forced (next.check_sound good _ h)
    next => contradiction
  | .fork _ => exact fork_sound h
  | .pair _ next =>
    simp only [Step.check] at h
    split at h
    next paired => exact pairAll_sound paired (next.check_sound good _ h)
    next => contradiction
  | .twins _ next =>
    simp only [Step.check] at h
    split at h
    next twinned => exact twins_sound twinned (next.check_sound good _ h)
    next => contradiction
  | .zones _ _ => exact zones_sound h
  | .hidden _ _ => exact hidden_sound h
  | .potential => exact potential_sound h
  | .ending => exact ending_sound h
  | .split _ => exact split_sound good h
  | .density => exact density_sound h

theorem Cases.check_sound {library : Library} (good : library.Good) (r : Residual) (cases : Cases)
    (answered blocks : List Nat) (zone : Option Nat) (turn : r.turns.now = false) (answers : ∀ q ∈ answered, r.Answers q)
    (h : cases.check library r answered blocks zone) (p : Nat) (point : r.points.testBit p)
    (before : zone.all (·.testBit p)) : r.Answers p := by
  match cases with
  | .stop =>
    by_cases own : p ∈ answered
    · exact answers p own
    · exact settles_sound turn answers (testBit_pending point before own) h
  | .reply q step rest =>
    simp only [Cases.check, Bool.and_eq_true] at h
    have answer := (Bool.or_eq_true_iff.1 h.1).elim (Step.isSureBlock_sound turn)
      fun h => answers_of_good (step.check_sound good _ h)
    exact rest.check_sound good r _ _ _ turn (List.forall_mem_cons.2 ⟨answer, answers⟩) h.2 p point before
  | .zone _ rest =>
    simp only [Cases.check] at h
    split at h
    next statement cited =>
      rw [Bool.and_eq_true] at h
      cases inside : statement.points.testBit p
      · exact answers_of_zone (good.cite cited) h.1 inside
      · exact rest.check_sound good r _ _ _ turn answers h.2 p point (all_narrowed before inside)
    next => contradiction
  | .fork points rest =>
    simp only [Cases.check, Bool.and_eq_true, beq_iff_eq] at h
    cases spoils : (r.opponentPasses.spoilers points).testBit p
    · exact answers_of_unspoilt h.1.1.1 h.1.2 spoils
    · exact rest.check_sound good r _ _ _ turn answers h.2 p point (all_narrowed before spoils)
  | .blocks _ rest =>
    simp only [Cases.check, Bool.and_eq_true] at h
    exact rest.check_sound good r _ _ _ turn answers h.2 p point before

end

end TicTacProof
