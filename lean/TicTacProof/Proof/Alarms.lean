import TicTacProof.Checker.Alarms
import TicTacProof.Proof.Gaps

/-! # A position that is not calm raises an alarm, and the answer to it makes it calm again -/

namespace TicTacProof.Guards
open Mask

variable {r : Residual} {g : Gaps} {stones seen his : List Nat} {i j a b c unseen : Nat} {alarm : Alarm}

theorem Gaps.mem_alarmsOfSets : alarm ∈ g.alarmsOfSets unseen ↔
    ∃ i < g.bySet.size, (g.gap i).length ≤ unseen + 1 ∧ ∃ c ∈ g.gap i, ⟨c, (g.gap i).erase c⟩ = alarm := by
  simp [alarmsOfSets, cond_eq_ite]

abbrev Gaps.cross (g : Gaps) (i j c : Nat) : Cross := ⟨c, (g.gap i).erase c, (g.gap j).erase c⟩

theorem Gaps.mem_crosses {x : Cross} (indexed : g.Indexed) : x ∈ g.crosses unseen ↔
    ∃ i j c, i < j ∧ c ∈ g.gap i ∧ c ∈ g.gap j ∧ (g.gap i).length + (g.gap j).length ≤ unseen + 4 ∧ g.cross i j c = x := by
  simp only [crosses, cond_eq_ite, List.mem_flatMap, List.mem_range, List.mem_ite_nil_left, List.mem_filterMap,
    Option.ite_none_right_eq_some, Bool.and_eq_true, Nat.blt_eq, Nat.ble_eq, holds_iff, Option.some.injEq]
  constructor
  · rintro ⟨i, _, _, c, one, j, _, ⟨⟨ordered, small⟩, other⟩, built⟩
    exact ⟨i, j, c, ordered, one, other, small, built⟩
  · rintro ⟨i, j, c, ordered, one, other, small, built⟩
    have := List.length_pos_of_mem other
    exact ⟨i, low_of_mem one, by omega, c, one, j, indexed j c other, ⟨⟨ordered, small⟩, other⟩, built⟩

/-- A position that a guard speaks of. -/
structure Scene (r : Residual) (g : Gaps) (stones seen his : List Nat) (unseen : Nat) : Prop where
  linear : Linear r
  of : g.Of r stones seen
  shown : seen ⊆ his
  hides : Hides his seen unseen

/-- The alarm is raised: its block is free, and he has the points that it shows. -/
structure Alarm.Raised (alarm : Alarm) (seen his : List Nat) : Prop where
  free : alarm.block ∉ his
  nodup : alarm.shown.Nodup
  hidden : ∀ p ∈ alarm.shown, p ∈ his ∧ p ∉ seen

namespace Scene

theorem mem_erase {p : Nat} (s : Scene r g stones seen his unseen) (mem : p ∈ (g.gap i).erase c) :
    p ≠ c ∧ inSet r i p ∧ p ∉ seen :=
  ((s.of.nodup i).mem_erase_iff.1 mem).imp_right fun mem => (s.of.mem.1 mem).2

theorem alarm_of_short (s : Scene r g stones seen his unseen) (short : Short r stones his i c) (missed : Misses r his i c) :
    ∃ alarm ∈ g.alarmsOfSets unseen, alarm.block = c ∧ alarm.Raised seen his := by
  have mem := s.of.mem_of_misses s.shown short.1 missed
  have raised : Alarm.Raised ⟨c, (g.gap i).erase c⟩ seen his := ⟨missed.2, (s.of.nodup i).erase c, fun p mem => by
    have := s.mem_erase mem
    have := short.2 p
    grind [Misses]⟩
  have few := s.hides _ raised.nodup raised.hidden
  rw [List.length_erase_of_mem mem] at few
  exact ⟨_, Gaps.mem_alarmsOfSets.2 ⟨i, Gaps.low_of_mem mem, by omega, c, mem, rfl⟩, rfl, raised⟩

theorem arm_hidden (s : Scene r g stones seen his unseen) (arm : Arm r stones his i c a) :
    ∀ p ∈ (g.gap i).erase c, p ∈ a :: his ∧ p ∉ seen := fun p mem => by
  have := s.mem_erase mem
  have := arm.2.2 p
  grind [Misses]

theorem cross_of_arms (s : Scene r g stones seen his unseen) (one : Arm r stones his i c a) (other : Arm r stones his j c b)
    (ordered : i < j) : g.cross i j c ∈ g.crosses unseen ∧ ((g.gap i).erase c ++ (g.gap j).erase c).Nodup ∧
      ∀ p ∈ (g.gap i).erase c ++ (g.gap j).erase c, p ∈ a :: b :: his ∧ p ∉ seen := by
  have nodup : ((g.gap i).erase c ++ (g.gap j).erase c).Nodup := by
    refine List.nodup_append.2 ⟨(s.of.nodup i).erase c, (s.of.nodup j).erase c, ?_⟩
    rintro p inOne _ inOther rfl
    have := s.linear i j p c (s.mem_erase inOne).2.1 (s.mem_erase inOther).2.1 one.2.1.1 other.2.1.1
    have := (s.mem_erase inOne).1
    omega
  have hidden : ∀ p ∈ (g.gap i).erase c ++ (g.gap j).erase c, p ∈ a :: b :: his ∧ p ∉ seen := fun p mem => by
    have := s.arm_hidden one p
    have := s.arm_hidden other p
    simp only [List.mem_append, List.mem_cons] at *
    grind
  have few := (s.hides.cons b).cons a _ nodup hidden
  have inOne := s.of.mem_of_misses s.shown one.1 one.2.1
  have inOther := s.of.mem_of_misses s.shown other.1 other.2.1
  rw [List.length_append, List.length_erase_of_mem inOne, List.length_erase_of_mem inOther] at few
  exact ⟨(Gaps.mem_crosses s.of.indexed).2 ⟨i, j, c, ordered, inOne, inOther, by omega, rfl⟩, nodup, hidden⟩

theorem alarm_of_arms (s : Scene r g stones seen his unseen) (long : ∀ i c, ¬ Short r stones his i c)
    (one : Arm r stones his i c a) (other : Arm r stones his j c b) (ordered : i < j) :
    ∃ x ∈ g.crosses unseen, ∃ alarm ∈ x.alarms, alarm.Raised seen his := by
  have ⟨listed, nodup, _⟩ := s.cross_of_arms one other ordered
  have tip {i a : Nat} (arm : Arm r stones his i c a) : a ∈ (g.gap i).erase c := by
    have ⟨missed, ne⟩ : Misses r his i a ∧ a ≠ c := Classical.byContradiction fun _ =>
      long i c ⟨arm.1, fun p missed => by have := arm.2.2 p missed; grind⟩
    exact (List.mem_erase_of_ne ne).2 (s.of.mem_of_misses s.shown arm.1 missed)
  have rest {i a p : Nat} (arm : Arm r stones his i c a) (mem : p ∈ ((g.gap i).erase c).erase a) : p ∈ his ∧ p ∉ seen :=
    have ⟨ne, mem⟩ := ((s.of.nodup i).erase c).mem_erase_iff.1 mem
    (s.arm_hidden arm p mem).imp_left (List.mem_of_ne_of_mem ne)
  exact ⟨_, listed, _, List.mem_flatMap.2 ⟨a, tip one, List.mem_map_of_mem (tip other)⟩, one.2.1.2,
    nodup.sublist (.append List.erase_sublist List.erase_sublist),
    fun p mem => (List.mem_append.1 mem).elim (rest one) (rest other)⟩

/-- No crossing survives the answer to an alarm. -/
theorem calm_after (s : Scene r g stones seen his unseen) (raised : alarm.Raised seen his)
    (stopped : ∀ x ∈ g.crosses unseen, x.isStopped unseen alarm (flags g.through.size alarm.shown))
    (long : ∀ i c, ¬ Short r (alarm.block :: stones) his i c) : Calm r (alarm.block :: stones) his := by
  refine .of_ordered long fun i j c a b one other ordered => ?_
  have before {i a : Nat} (arm : Arm r (alarm.block :: stones) his i c a) : Arm r stones his i c a :=
    ⟨⟨arm.1.1, fun p mem => arm.1.2 p (.tail _ mem)⟩, arm.2⟩
  have ⟨listed, nodup, hidden⟩ := s.cross_of_arms (before one) (before other) ordered
  have stopped := stopped _ listed
  simp only [Cross.isStopped, Bool.or_eq_true, Nat.blt_eq, Nat.beq_eq, holds_iff] at stopped
  rcases stopped with (((many | shown) | centre) | inOne) | inOther
  · let rest := ((g.gap i).erase c ++ (g.gap j).erase c).filter (!flagged (flags g.through.size alarm.shown) ·)
    have few := (s.hides.cons b).cons a (alarm.shown ++ rest)
      (List.nodup_append.2 ⟨raised.nodup, nodup.filter _, ?_⟩) fun p mem => (List.mem_append.1 mem).elim
        (fun mem => (raised.hidden p mem).imp_left fun has => .tail _ (.tail _ has))
        fun mem => hidden p (List.mem_filter.1 mem).1
    · simp only [rest, List.length_append, ← List.countP_eq_length_filter, List.countP_append] at few
      omega
    · rintro p shown _ mem rfl
      have ⟨mem, unflagged⟩ := List.mem_filter.1 mem
      have low : p < g.through.size := by
        rcases List.mem_append.1 mem with mem | mem <;> exact s.of.indexed.low (List.mem_of_mem_erase mem)
      simp [flagged_flags.2 ⟨low, shown⟩] at unflagged
  · exact one.2.1.2 (raised.hidden c (flagged_flags.1 shown).2).1
  · exact one.1.2 _ (.head _) (centre ▸ one.2.1.1)
  · exact one.1.2 _ (.head _) (s.mem_erase inOne).2.1
  · exact other.1.2 _ (.head _) (s.mem_erase inOther).2.1

end Scene

/-- She can answer with this case: its block is free, he has its seen points, and the position is then calm. -/
structure Case.Serves (case : Case) (r : Residual) (stones his : List Nat) : Prop where
  free : case.block ∉ his
  shown : case.shown ⊆ his
  calm : Calm r (case.block :: stones) his

theorem Case.fits_iff {case : Case} {shown : List Nat} : case.fits shown ↔ case.shown ⊆ shown := by
  simp [fits, holds_iff, List.subset_def]

/-- He took `p` in a calm position. Two sets that then miss one point each would have been a crossing at `p`. -/
theorem Calm.short_after {p : Nat} (calm : Calm r stones his) (short : Short r stones (p :: his) i c) :
    Misses r (p :: his) i c ∧ ∀ j d, Short r stones (p :: his) j d → j = i := by
  have both {i c : Nat} (short : Short r stones (p :: his) i c) : Arm r stones his i p c ∧ Misses r (p :: his) i c := by
    have only (q : Nat) (missed : Misses r his i q) : q = p ∨ q = c := by have := short.2 q; grind [Misses]
    have ⟨x, _⟩ := calm.exists_other short.1 c
    have ⟨y, _⟩ := calm.exists_other short.1 p
    have := only x
    have := only y
    exact ⟨⟨short.1, by grind, only⟩, by grind [Misses]⟩
  exact ⟨(both short).2, fun j d also => calm.apart _ _ _ _ _ (both also).1 (both short).1⟩

theorem Scene.answer {p : Nat} {cases : List Case} (s : Scene r g stones seen (p :: his) unseen)
    (h : g.alarmsAreAnswered unseen cases) (calm : Calm r stones his) (alarmed : ¬ Calm r stones (p :: his)) :
    ∃ case ∈ cases, case.Serves r stones (p :: his) := by
  simp only [Gaps.alarmsAreAnswered, Bool.and_eq_true, List.all_eq_true] at h
  have before {c i d : Nat} (short : Short r (c :: stones) (p :: his) i d) : Short r stones (p :: his) i d :=
    ⟨⟨short.1.1, fun q mem => short.1.2 q (.tail _ mem)⟩, short.2⟩
  obtain ⟨alarm, answered, raised, long⟩ : ∃ alarm : Alarm,
      alarm.isAnswered g.through.size unseen (g.crosses unseen) cases ∧
      alarm.Raised seen (p :: his) ∧ ∀ i c, ¬ Short r (alarm.block :: stones) (p :: his) i c := by
    by_cases threat : ∃ i c, Short r stones (p :: his) i c
    · have ⟨i, c, short⟩ := threat
      have ⟨missed, only⟩ := calm.short_after short
      obtain ⟨alarm, listed, rfl, raised⟩ := s.alarm_of_short short missed
      exact ⟨alarm, h.1 _ listed, raised, fun j d also => also.1.2 _ (.head _) (only j d (before also) ▸ missed.1)⟩
    have long (i c : Nat) (short : Short r stones (p :: his) i c) := threat ⟨i, c, short⟩
    refine Classical.byContradiction fun silent => alarmed (.of_ordered long fun i j c a b one other ordered => ?_)
    have ⟨x, listed, alarm, mem, raised⟩ := s.alarm_of_arms long one other ordered
    exact silent ⟨alarm, h.2 x listed alarm mem, raised, fun i c short => long i c (before short)⟩
  simp only [Alarm.isAnswered, Bool.and_eq_true, List.any_eq_true, List.all_eq_true, Nat.beq_eq, Case.fits_iff] at answered
  have ⟨⟨case, mem, block, fits⟩, stopped⟩ := answered
  exact ⟨case, mem, block ▸ raised.free, fun q mem => (raised.hidden q (fits mem)).1,
    block ▸ s.calm_after raised stopped long⟩

/-! ## The test of calm -/

theorem Board.isCalm_iff : (Board.of r).isCalm g seen ↔
    (∀ i < r.theirs.length, ∃ p, Misses r seen i p) ∧ g.alarmsOfSets 0 = [] ∧ g.crosses 0 = [] := by
  simp only [isCalm, Bool.and_eq_true, List.isEmpty_iff, and_assoc]
  refine and_congr_left fun _ => ?_
  simp only [Board.of, Bool.not_eq_true', List.any_eq_false, List.forall_mem_map, List.all_eq_true, holds_iff, mem_members,
    Classical.not_forall, exists_prop]
  rw [List.forall_mem_iff_forall_getElem]
  exact forall_congr' fun i => forall_congr' fun low => by simp only [Misses, inSet_eq low]

theorem Gaps.Of.calm (of : g.Of r stones seen) (linear : Linear r) (h : (Board.of r).isCalm g seen) :
    Calm r stones seen := by
  have ⟨unfinished, noAlarm, noCross⟩ := Board.isCalm_iff.1 h
  have s : Scene r g stones seen seen 0 :=
    ⟨linear, of, fun _ => id, fun | [], _, _ => Nat.le_refl _ | p :: _, _, h => absurd (h p (.head _)).1 (h p (.head _)).2⟩
  refine .of_ordered (fun i c short => ?_) fun i j c a b one other ordered => ?_
  · have ⟨p, missed⟩ := unfinished i short.1.1
    simpa [noAlarm] using s.alarm_of_short short (short.2 p missed ▸ missed)
  · simpa [noCross] using (s.cross_of_arms one other ordered).1

theorem Gaps.Of.isCalm (of : g.Of r stones seen) (apart : ∀ p ∈ stones, p ∉ seen) (calm : Calm r stones seen) :
    (Board.of r).isCalm g seen := by
  have two {i c : Nat} (mem : c ∈ g.gap i) :
      ∃ a, 2 ≤ (g.gap i).length ∧ ((g.gap i).length ≤ 2 → Arm r stones seen i c a) := by
    have ⟨live, missed⟩ := of.mem.1 mem
    have ⟨a, also, ne⟩ := calm.exists_other live c
    have tip := of.mem.2 ⟨live, also⟩
    refine ⟨a, List.Nodup.length_le_of_subset (l₁ := [a, c]) (by simpa) (by simp [*]),
      fun short => ⟨live, missed, fun p third => ?_⟩⟩
    refine Classical.byContradiction fun _ => ?_
    have : 3 ≤ (g.gap i).length :=
      List.Nodup.length_le_of_subset (l₁ := [p, a, c]) (by grind) (by simp [mem, tip, of.mem.2 ⟨live, third⟩])
    omega
  refine Board.isCalm_iff.2 ⟨fun i low => Classical.byContradiction fun full => ?_,
    List.eq_nil_iff_forall_not_mem.2 fun _ listed => ?_, List.eq_nil_iff_forall_not_mem.2 fun _ listed => ?_⟩
  · exact calm.long i 0 ⟨⟨low, fun p stone has => full ⟨p, has, apart p stone⟩⟩, fun p missed => (full ⟨p, missed⟩).elim⟩
  · have ⟨i, _, short, c, mem, _⟩ := Gaps.mem_alarmsOfSets.1 listed
    have ⟨_, long, _⟩ := two mem
    omega
  · have ⟨i, j, c, ordered, inOne, inOther, small, _⟩ := (Gaps.mem_crosses of.indexed).1 listed
    have ⟨a, _, one⟩ := two inOne
    have ⟨b, _, other⟩ := two inOther
    have := calm.apart i j c a b (one (by omega)) (other (by omega))
    omega

end TicTacProof.Guards
