"""Both games as environments for learning."""
