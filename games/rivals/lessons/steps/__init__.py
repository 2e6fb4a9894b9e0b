"""The kinds of step. Each works out its scene from all that the learner has done in it."""
