"""Text files as people save them."""


class TextFileError(ValueError):
    """A file that cannot be read as text."""
