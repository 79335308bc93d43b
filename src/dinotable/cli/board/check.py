"""`dinotable board check`"""

import typer

from dinotable.cli.board.choosing import FileOrName, GameOfName, Source, find_boards
from dinotable.core.errors import BadInput
from dinotable.texts import say


def check(file: FileOrName, game: GameOfName = None) -> None:
    """Print every fault and warning of a board. The status is 2 if it has a fault."""
    boards, faults = find_boards(file, game), 0
    for title, source in boards.items():
        if len(boards) > 1:
            print(f"{title}: ", end="")
        faults += _print_findings(source)
    raise typer.Exit(2 if faults else 0)


def _print_findings(source: Source) -> int:
    """Return how many are faults."""
    from dinotable.studio.checking import Finding, findings, key_warnings
    from dinotable.studio.files import original_in, unpack
    from dinotable.studio.photos import as_background, upright

    found = findings(source.data) + key_warnings(source.data)
    place = "background"
    try:
        if source.background is not None:
            as_background(unpack(source.background))
            place = "original"
            if original := original_in(source.data):
                upright(original[0])
    except BadInput as refusal:
        found.insert(0, Finding("fault", refusal.reason, place))
    for kind, reason, place, at in found:
        spot = f" at ({at[0]:g}, {at[1]:g})" if at else ""
        print(f"{kind}: {place}{spot}: {reason.words()}")
    faults = sum(finding.kind == "fault" for finding in found)
    counts = {"faults": faults, "warnings": len(found) - faults}
    print(say("check.faulty" if faults else "check.odd" if found else "check.fine", counts))
    return faults
