"""The engine's one error."""


class RulesError(ValueError):
    """A wall, a move or a result that the rules cannot have produced."""
