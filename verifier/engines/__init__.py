"""The engines. Each decides a residual game and writes the winner's proof; none is trusted."""
