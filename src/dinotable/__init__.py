"""Two children's dinosaur board games, played by their rulebooks."""
