"""Seeded endings."""

from shashki import SQUARES, Color, Piece, Position, ShashkiError

LONG_DIAGONAL = ["a1", "b2", "c3", "d4", "e5", "f6", "g7", "h8"]


def random_ending(dice, white, black, variant="russian", squares=SQUARES):
    """A position with pieces such as "kkm" against "k". Black's pieces stand on `squares`."""
    while True:
        black_squares = dice.sample(squares, len(black))
        white_squares = dice.sample([square for square in SQUARES if square not in black_squares], len(white))
        pieces = {
            square: Piece(color, letter == "k")
            for color, letters, places in (
                (Color.WHITE, white, white_squares),
                (Color.BLACK, black, black_squares),
            )
            for letter, square in zip(letters, places, strict=True)
        }
        try:
            return Position.from_pieces(pieces, dice.choice(list(Color)), variant)
        except ShashkiError:
            continue


def swapped_colors(position):
    """The same position, with the board turned and the colours exchanged."""
    pieces = {
        SQUARES[31 - SQUARES.index(square)]: Piece(piece.color.opponent, piece.is_king)
        for square, piece in position.pieces().items()
    }
    return Position.from_pieces(pieces, position.turn.opponent, position.variant)
