"""What to tell a user who lacks one of the project's extras."""


def how_to_install(library: str, extra: str) -> str:
    """Names the extra's own libraries, so that the command works however the project came.

    It is on no index, and whoever installed it from a wheel or a git URL has no project folder.
    """
    from importlib.metadata import requires  # slow to import, and rarely needed

    from packaging.requirements import Requirement

    wanted = [
        # Double quotes, which every shell knows, keep ">" from redirecting.
        f'"{line.partition(";")[0].strip()}"'
        for line in requires("mcr-rulepack") or ()
        if (marker := Requirement(line).marker) and marker.evaluate({"extra": extra})
    ]
    return f"{library} is missing. For the extra [{extra}], run: pip install {' '.join(wanted)}"
