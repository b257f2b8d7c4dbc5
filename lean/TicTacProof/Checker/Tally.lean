import TicTacProof.Checker.Sums

/-!
# Weighing 64 points at once

Much of a large proof is the test "score + the weight of p < 1". Here it is made for the first 64 points
together, in 256ths, on machine words. A set of more than 8 points counts as 1/256, so a point that
passes here passes the exact test too, and only the others need that.
-/

namespace TicTacProof
open Mask

/-- All ones if binary digit `k` of `value` is 1, and otherwise zero. -/
@[inline] def digitMask (value k : UInt64) : UInt64 := 0 - ((value >>> k) &&& 1)

/-- Bit p of `dk` is binary digit k of the weight of p. -/
structure Tally where
  (d0 d1 d2 d3 d4 d5 d6 d7 : UInt64)

/-- Adds `w`, a power of two, to the weight of each point of `s`. -/
@[inline] def Tally.add (t : Tally) (w s : UInt64) : Tally :=
  let c0 := s &&& digitMask w 0
  let c1 := (s &&& digitMask w 1) ||| (t.d0 &&& c0)
  let c2 := (s &&& digitMask w 2) ||| (t.d1 &&& c1)
  let c3 := (s &&& digitMask w 3) ||| (t.d2 &&& c2)
  let c4 := (s &&& digitMask w 4) ||| (t.d3 &&& c3)
  let c5 := (s &&& digitMask w 5) ||| (t.d4 &&& c4)
  let c6 := (s &&& digitMask w 6) ||| (t.d5 &&& c5)
  let c7 := (s &&& digitMask w 7) ||| (t.d6 &&& c6)
  ⟨t.d0 ^^^ c0, t.d1 ^^^ c1, t.d2 ^^^ c2, t.d3 ^^^ c3, t.d4 ^^^ c4, t.d5 ^^^ c5, t.d6 ^^^ c6, t.d7 ^^^ c7⟩

@[inline] def carry (a b c : UInt64) : UInt64 := (a &&& b) ||| ((a ||| b) &&& c)

/-- The points whose weight, added to `score`, carries out of the eighth digit. -/
@[inline] def Tally.overflow (t : Tally) (score : UInt64) : UInt64 :=
  carry t.d7 (digitMask score 7) <| carry t.d6 (digitMask score 6) <| carry t.d5 (digitMask score 5) <|
    carry t.d4 (digitMask score 4) <| carry t.d3 (digitMask score 3) <| carry t.d2 (digitMask score 2) <|
    carry t.d1 (digitMask score 1) <| carry t.d0 (digitMask score 0) 0

/-- The digits are separate arguments so that they stay in registers. -/
def tallyLight (taken blocked : Nat) : List Nat → (score : Nat) → (d0 d1 d2 d3 d4 d5 d6 d7 : UInt64) → UInt64
  | [], score, d0, d1, d2, d3, d4, d5, d6, d7 =>
    if score < 256 then ~~~(Tally.overflow ⟨d0, d1, d2, d3, d4, d5, d6, d7⟩ score.toUInt64) else 0
  | s :: rest, score, d0, d1, d2, d3, d4, d5, d6, d7 =>
    let s := without s taken
    bif disjoint s blocked then
      let w := weight 8 s
      let t := Tally.add ⟨d0, d1, d2, d3, d4, d5, d6, d7⟩ w.toUInt64 s.toUInt64
      tallyLight taken blocked rest (score + w) t.d0 t.d1 t.d2 t.d3 t.d4 t.d5 t.d6 t.d7
    else tallyLight taken blocked rest score d0 d1 d2 d3 d4 d5 d6 d7

/-- Points that pass the test in `avoiding blocked (strip taken family)`, which is never built. -/
@[inline] def surelyLight (taken blocked : Nat) (family : List Nat) : UInt64 :=
  tallyLight taken blocked family 0 0 0 0 0 0 0 0 0

end TicTacProof
