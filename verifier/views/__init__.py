"""Results and proofs for people: text, LaTeX, HTML and Lean."""
