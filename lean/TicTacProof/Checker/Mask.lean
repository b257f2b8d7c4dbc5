/-!
# Sets of points as bit masks

A `Nat` below 2^63 is a machine word at run time, larger ones still work, and the kernel computes with
them natively. A family of sets is a `List Nat`.
-/

namespace TicTacProof.Mask

def single (p : Nat) : Nat := 2 ^ p

def singleTable : Array Nat := Array.ofFn (n := 1024) fun p => 2 ^ p.val

def singleWide (p : Nat) : Nat := if h : p < singleTable.size then singleTable[p] else 2 ^ p

/-- `Nat.pow` calls GMP even for small results. -/
@[inline] def singleFast (p : Nat) : Nat :=
  if p < 63 then ((1 : UInt64) <<< p.toUInt64).toNat else singleWide p

@[csimp] theorem single_eq_singleFast : @single = @singleFast := by
  have small : ∀ p < 63, 2 ^ p = ((1 : UInt64) <<< p.toUInt64).toNat := by decide +kernel
  funext p
  unfold single singleFast
  split
  · exact small p ‹_›
  · simp only [singleWide, singleTable, Array.getElem_ofFn, dite_eq_ite, ite_self]

def ofList : List Nat → Nat
  | [] => 0
  | p :: rest => single p ||| ofList rest

@[inline] def without (s t : Nat) : Nat := s ^^^ (s &&& t)

/-- Inlined, it would become a literal that GMP parses at each use. -/
@[noinline] def firstWide : Nat := single 62

/-- Whether all its points are below 62, so that it is a machine word. -/
@[inline] def narrow (s : Nat) : Bool := s < firstWide

@[inline] def subset (s t : Nat) : Bool := Nat.beq (s &&& t) s

@[inline] def disjoint (s t : Nat) : Bool := Nat.beq (s &&& t) 0

/-- The kernel needs structural recursion, hence the fuel. Any `fuel ≥ s` is enough. -/
def membersFrom : (fuel s offset : Nat) → List Nat
  | 0, _, _ => []
  | fuel + 1, s, offset =>
    bif Nat.beq s 0 then []
    else bif Nat.beq (s % 2) 1 then offset :: membersFrom fuel (s / 2) (offset + 1)
    else membersFrom fuel (s / 2) (offset + 1)

/-- The points of `s` in increasing order. -/
def members (s : Nat) : List Nat := membersFrom s s 0

def countBits : (fuel s : Nat) → Nat
  | 0, _ => 0
  | fuel + 1, s => bif Nat.beq s 0 then 0 else s % 2 + countBits fuel (s / 2)

def size (s : Nat) : Nat := countBits s s

theorem countBits_fuel (a b s : Nat) (ha : s ≤ a) (hb : s ≤ b) : countBits a s = countBits b s := by
  induction a generalizing b s with
  | zero => cases b <;> simp_all [countBits]
  | succ a ih =>
    cases b with
    | zero => simp_all [countBits]
    | succ b => simp only [countBits, ih b (s / 2) (by omega) (by omega)]

theorem size_halve (s : Nat) : size s = s % 2 + size (s / 2) := by
  cases s with
  | zero => rfl
  | succ s => exact congrArg _ (countBits_fuel _ _ _ (by omega) (Nat.le_refl _))

theorem size_split (bits s : Nat) : size s = size (s % 2 ^ bits) + size (s / 2 ^ bits) := by
  induction bits generalizing s with
  | zero => simp [Nat.mod_one, show size 0 = 0 from rfl]
  | succ bits ih =>
    rw [size_halve s, size_halve (s % _), ih (s / 2), Nat.pow_succ', Nat.mod_mul_right_div_self,
      Nat.mod_mul_right_mod, Nat.div_div_eq_div_mul, Nat.add_assoc]

def sizeTable : ByteArray := ⟨Array.ofFn (n := 8192) fun s => (size s).toUInt8⟩

@[inline] def sizeOfLowBits (w : UInt64) : UInt8 :=
  sizeTable.uget (w % 8192).toUSize (by
    simp only [sizeTable, ByteArray.size, Array.size_ofFn, UInt64.toNat_toUSize, UInt64.toNat_mod]
    exact Nat.lt_of_le_of_lt (Nat.mod_le _ _) (Nat.mod_lt _ (by decide)))

theorem size_le_bits (bits s : Nat) (h : s < 2 ^ bits) : size s ≤ bits := by
  induction bits generalizing s with
  | zero => rw [show s = 0 by omega]; exact Nat.le_refl _
  | succ bits ih => have := ih (s / 2) (by omega); rw [size_halve]; omega

theorem toNat_sizeOfLowBits (w : UInt64) : (sizeOfLowBits w).toNat = size (w.toNat % 8192) := by
  have index : (w % 8192).toUSize.toNat = w.toNat % 8192 := by
    have := System.Platform.numBits_eq
    simp only [UInt64.toNat_toUSize, UInt64.toNat_mod, UInt64.reduceToNat]
    rcases this with bits | bits <;> rw [bits] <;> omega
  have := size_le_bits 13 (w.toNat % 8192) (by omega)
  simp only [sizeOfLowBits, sizeTable, ByteArray.uget, Array.ugetElem_eq_getElem, Array.getElem_ofFn, index,
    UInt8.toNat_ofNat', Nat.toUInt8]
  omega

/-- The number of points of a word, with no branch. -/
@[inline] def wordSize (w : UInt64) : UInt8 :=
  sizeOfLowBits w + sizeOfLowBits (w / 8192) + sizeOfLowBits (w / 8192 / 8192) +
    sizeOfLowBits (w / 8192 / 8192 / 8192) + sizeOfLowBits (w / 8192 / 8192 / 8192 / 8192)

theorem toNat_wordSize (w : UInt64) : (wordSize w).toNat = size w.toNat := by
  have split (s : Nat) : size s = size (s % 8192) + size (s / 8192) := size_split 13 s
  have := size_le_bits 64 _ w.toNat_lt
  have last : w.toNat / 8192 / 8192 / 8192 / 8192 % 8192 = w.toNat / 8192 / 8192 / 8192 / 8192 := by
    have := w.toNat_lt
    omega
  simp only [wordSize, UInt8.toNat_add, toNat_sizeOfLowBits, UInt64.toNat_div, UInt64.reduceToNat, last]
  rw [split w.toNat, split (w.toNat / 8192), split (w.toNat / 8192 / 8192), split (w.toNat / 8192 / 8192 / 8192)]
    at this ⊢
  omega

def sizeWide (s : Nat) : Nat :=
  if s = 0 then 0 else (wordSize s.toUInt64).toNat + sizeWide (s >>> 64)
decreasing_by omega

theorem size_word (s : Nat) : size s = (wordSize s.toUInt64).toNat + size (s >>> 64) := by
  rw [size_split 64 s, toNat_wordSize, Nat.toUInt64, UInt64.toNat_ofNat', Nat.shiftRight_eq_div_pow]

theorem size_eq_sizeWide (s : Nat) : size s = sizeWide s := by
  fun_induction sizeWide s with
  | case1 => rfl
  | case2 s _ ih => rw [size_word s, ih]

@[inline] def sizeFast (s : Nat) : Nat :=
  let low := (wordSize s.toUInt64).toNat
  let high := s >>> 64
  if high = 0 then low else low + sizeWide high

@[csimp] theorem size_eq_sizeFast : @size = @sizeFast := by
  funext s
  rw [sizeFast, size_word s]
  split
  next zero => rw [zero, show size 0 = 0 from rfl, Nat.add_zero]
  next => rw [size_eq_sizeWide (s >>> 64)]

/-- Whether the points differ from each other and from those of `seen`. -/
def distinct (seen : Nat) : List Nat → Bool
  | [] => true
  | p :: rest => !seen.testBit p && distinct (single p ||| seen) rest

/-- The image of `s` under the renaming that these `(old, new)` pairs list. -/
def image (s : Nat) : List (Nat × Nat) → Nat
  | [] => 0
  | (old, new) :: rest => bif s.testBit old then single new ||| image s rest else image s rest

/-! ## Families -/

def images (pairs : List (Nat × Nat)) (family : List Nat) : List Nat := family.map (image · pairs)

def union : List Nat → Nat
  | [] => 0
  | s :: rest => s ||| union rest

/-- The sets that have no point of `taken`. -/
def avoiding (taken : Nat) : List Nat → List Nat
  | [] => []
  | s :: rest => bif disjoint s taken then s :: avoiding taken rest else avoiding taken rest

/-- Each set without the points of `taken`. -/
def strip (taken : Nat) : List Nat → List Nat
  | [] => []
  | s :: rest => without s taken :: strip taken rest

/-- The sets that lack some point of `whole`. -/
def lacking (whole : Nat) (family : List Nat) : List Nat :=
  family.filter fun s => !subset whole s

/-- Whether every set of `large` contains a set of `small`. -/
def eachContains (large small : List Nat) : Bool :=
  large.all fun s => small.any fun t => subset t s

/-- The points that are a set by themselves. -/
def threats (family : List Nat) : Nat :=
  union (family.filter fun s => Nat.beq (size s) 1)

/-- Whether each set has two points or more. -/
def calm (family : List Nat) : Bool := family.all fun s => Nat.ble 2 (size s)

end TicTacProof.Mask
