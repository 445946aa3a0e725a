"""The lists of faults."""

import sys
import tempfile
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from tools.faults.lists import small_edits, written_faults  # noqa: E402


class Lists(unittest.TestCase):
    def test_a_stale_fault_is_listed_and_the_rest_are_kept(self):
        root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (root / "solver/search").mkdir(parents=True)
        (root / "solver/search/new.cpp").write_text("once twice twice")
        listing = root / "faults.toml"
        listing.write_text(
            "".join(
                f'[[fault]]\nname = "{old}"\nfile = "new.cpp"\nold = "{old}"\nnew = "x"\n'
                for old in ("never", "once", "twice")
            )
        )
        faults, stale = written_faults(listing, root)
        self.assertEqual([fault.planted for fault in faults], ["x twice twice"])
        self.assertEqual(stale, ["never", "twice"])

    def test_a_small_edit_is_named_by_its_token_and_spares_comments_and_literals(self):
        text = '#if 1\n/* 2\n3 */\n  f("4 + 5", 6);  // 7\n'
        (fault,) = small_edits(Path("solver/a.cpp"), text)
        self.assertEqual(fault.name, 'a.cpp: f("4 + 5", [6 => 7]);')
        self.assertEqual((fault.line, fault.planted), (4, text.replace("6", "7")))


if __name__ == "__main__":
    unittest.main()
