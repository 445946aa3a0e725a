# Makes gdb print a Puzzle as its five plates, side by side. ./dev debug loads it.
python
class PuzzlePrinter:
    def __init__(self, puzzle):
        self.plates = [int(puzzle["plates"]["_M_elems"][plate]) for plate in range(5)]

    def to_string(self):
        def row(plate, number):
            return " ".join("#."[plate >> (5 * number + column) & 1] for column in range(5))

        rows = ("   ".join(row(plate, number) for plate in self.plates) for number in range(5))
        return "\n" + "\n".join(rows) + "\n"


def printer_for(value):
    kind = value.type.strip_typedefs()
    if kind.code == gdb.TYPE_CODE_REF:
        return printer_for(value.referenced_value())
    return PuzzlePrinter(value) if kind.unqualified().tag == "mazecheck::Puzzle" else None


gdb.pretty_printers.append(printer_for)
end
