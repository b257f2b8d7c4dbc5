import TicTacProof.Checker.Table

/-! # What the tables hold -/

namespace TicTacProof

theorem entry_eq {α : Type} {values : Array α} {i : Nat} {default : α} :
    entry values i default = values[i]?.getD default := by
  unfold entry
  split <;> simp [*]

theorem flagged_flags {bound p : Nat} {points : List Nat} :
    flagged (flags bound points) p ↔ p < bound ∧ p ∈ points := by
  suffices ∀ raised, flagged (raise raised points) p ↔ flagged raised p ∨ p < raised.size ∧ p ∈ points by
    rw [flags, this, flagged, entry_eq]
    grind
  induction points with
  | nil => simp [raise]
  | cons q rest ih =>
    intro raised
    rw [raise, ih]
    simp only [flagged, entry_eq]
    grind

namespace Table

theorem get_bytes {values : ByteArray} {i : Nat} : (bytes values).get i = (values.data[i]?.map (·.toNat)).getD 0 := by
  simp only [get]
  split
  next inside => rw [Array.getElem?_eq_getElem inside]; rfl
  next outside => rw [Array.getElem?_eq_none (Nat.le_of_not_lt outside)]; rfl

theorem get_fill {value : Nat → Nat} {before after : ByteArray} {size count : Nat}
    (h : fill value before size count = some after) (sized : before.data.size = size)
    (right : ∀ i < size, (bytes before).get i = value i) : ∀ i < size + count, (bytes after).get i = value i := by
  induction count generalizing before size with
  | zero => exact Option.some.inj h ▸ right
  | succ count ih =>
    simp only [fill, cond_eq_ite, Nat.ble_eq, ← Nat.lt_succ_iff, Option.ite_none_right_eq_some] at h
    refine fun i low => ih h.2 (by rw [ByteArray.data_push, Array.size_push, sized]) (fun i low => ?_) i (by omega)
    rw [get_bytes, ByteArray.data_push, Array.getElem?_push, sized]
    split
    next last => simpa [last] using h.1
    next => exact get_bytes ▸ right i (by omega)

theorem get_ofFn {size i : Nat} {value : Nat → Nat} (low : i < size) : (ofFn size value).get i = value i := by
  unfold ofFn
  split
  next filled => exact get_fill filled rfl nofun i (by omega)
  next => simp [get, entry_eq, low]

end Table

end TicTacProof
