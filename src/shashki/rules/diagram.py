"""A position as a picture: text for a terminal, SVG for a notebook."""

from collections.abc import Mapping

from shashki.rules.squares import BIT, FILES
from shashki.rules.terms import Color, Piece

_FILL = {Color.WHITE: "#fbf6ea", Color.BLACK: "#2a2623"}
_SIDE = 40


def text_diagram(pieces: Mapping[str, Piece]) -> str:
    """White at the bottom: `w` and `b` are men, `W` and `B` kings, `.` an empty playing square."""

    def mark(square: str) -> str:
        if piece := pieces.get(square):
            return piece.color[0].upper() if piece.is_king else piece.color[0]
        return "." if square in BIT else " "

    ranks = [f"{rank} {' '.join(mark(file + rank) for file in FILES)}".rstrip() for rank in "87654321"]
    return "\n".join([*ranks, "  " + " ".join(FILES)])


def svg_diagram(pieces: Mapping[str, Piece], label: str) -> str:
    """A self-contained SVG image, with White at the bottom and coordinates in the margin."""
    board = 8 * _SIDE
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-20 0 {board + 20} {board + 20}" '
        f'width="{board + 20}" height="{board + 20}" role="img" aria-label="{label}" '
        'font-family="sans-serif" font-size="12" text-anchor="middle">',
        f'<rect width="{board}" height="{board}" fill="#efdcb8"/>',
    ]
    for index, file in enumerate(FILES):
        middle = index * _SIDE + _SIDE // 2
        parts.append(f'<text x="{middle}" y="{board + 15}" fill="#888">{file}</text>')
        parts.append(f'<text x="-10" y="{middle + 4}" fill="#888">{8 - index}</text>')
    for square in BIT:
        x, y = FILES.index(square[0]) * _SIDE, (8 - int(square[1])) * _SIDE
        parts.append(f'<rect x="{x}" y="{y}" width="{_SIDE}" height="{_SIDE}" fill="#a5754a"/>')
        if piece := pieces.get(square):
            x, y = x + _SIDE // 2, y + _SIDE // 2
            parts.append(f'<circle cx="{x}" cy="{y}" r="16" fill="{_FILL[piece.color]}" stroke="#111"/>')
            if piece.is_king:
                parts.append(f'<path d="M{x - 8} {y + 6}l-2-11 6 4 4-7 4 7 6-4-2 11z" fill="#c98f16"/>')
    return "".join(parts) + "</svg>"
