import TicTacProof.Soundness
import TicTacProof.Verify
