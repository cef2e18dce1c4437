"""Each recipe in docs/programs.md is an area's sections and a transcript, which must pass."""

import json
import re

import harness as h
from harness import mudkiln

PAGE = (h.ROOT / "docs" / "programs.md").read_text()
RECIPE = re.compile(r"### ([^\n]*)\n[^#]*?```json\n(.*?)```\n\n```\n(.*?)```", re.S)


class Recipes(h.Case):
    def test_each_plays_as_it_is_shown(self):
        recipes = RECIPE.findall(PAGE)
        self.assertEqual(len(recipes), PAGE.count("```json"))
        for title, sections, transcript in recipes:
            with self.subTest(title):
                area = {"rooms": {"1": {"name": "A Room"}}} | json.loads("{" + sections + "}")
                areas = self.write_area(area).parent
                script = self.folder / "play.txt"
                script.write_text("join Ana admin\njoin Bo\n" + transcript)
                self.assertIn("0 errors, 0 warnings", mudkiln("check", "--areas", areas).stdout)
                result = mudkiln("replay", "--areas", areas, script)
                self.assertEqual(result.returncode, 0, result.stderr)
