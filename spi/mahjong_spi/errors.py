"""The contract's errors. Each says whose fault it is."""


class RulePackError(Exception):
    """Base of every error that the contract, the kit and the host raise on purpose."""


class RequestError(RulePackError, ValueError):
    """The host asked for what the pack does not have: a profile, option, player, seed or bot."""


class BytesError(RulePackError, ValueError):
    """Bytes are damaged, oversized or foreign, or a value cannot be written as bytes."""


class PackError(RulePackError):
    """A pack is missing, cannot be loaded, or has broken the contract."""
