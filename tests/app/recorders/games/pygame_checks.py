"""How the pygame recorder tells bodies apart, and its key: pygame_checks.py OUT.jsonl."""
import collections
import json
import os
import sys
import unittest
from unittest import mock

import pygame
from pygame import Rect
from satscope_pygame import Recorder

PATH = sys.argv.pop(1)


def frames():
    with open(PATH) as file:
        return [json.loads(line) for line in file][1:]


class Checks(unittest.TestCase):
    def recorder(self, **options):
        recorder = Recorder(PATH, **options)
        self.addCleanup(recorder.close)
        return recorder

    def test_rects_built_anew_keep_their_ids(self):
        recorder = self.recorder()
        for x in (0, 50):
            recorder.move(Rect(x, 0, 8, 8), 50, 0)
            recorder.frame(Rect(x, 0, 8, 8), [(pygame.Surface((1, 1)), Rect(i * 16, 8, 16, 16)) for i in range(3)])
        self.assertEqual(frames()[1]["bodies"], [{"id": 1, "position": [50, 0], "move": [50, 0]}])

    def test_the_next_tile_and_the_next_bullet_are_new_bodies(self):
        recorder, bullet = self.recorder(), Rect(0, 0, 2, 2)
        for _ in range(2):
            bullet.x += 100
            recorder.frame([bullet], [Rect(0, 8, 16, 16)])
        recorder.frame([Rect(0, 0, 2, 2)], [Rect(16, 8, 16, 16)])
        self.assertEqual(frames()[2]["removed"], [1, 2])

    def test_a_dict_names_its_rects_and_moves_add_up(self):
        recorder = self.recorder()
        recorder.move("hero", 1.5, 0)
        recorder.move("hero", 0, 2)
        recorder.frame({"hero": (0.5, 0, 8, 8), "foe": Rect(20, 0, 8, 8)})
        self.assertEqual([(body["name"], body.get("move")) for body in frames()[0]["bodies"]],
                         [("hero", [1.5, 2]), ("foe", None)])

    def test_a_thing_with_no_rect_is_refused(self):
        with self.assertRaisesRegex(TypeError, "box="):
            self.recorder().frame(object())

    def test_the_key_saves(self):
        os.environ["SDL_VIDEODRIVER"] = "dummy"
        pygame.display.init()
        recorder, keys = self.recorder(seconds=1, fps=4), collections.defaultdict(bool)
        with mock.patch("pygame.key.get_pressed", return_value=keys):
            for frame in range(20):
                keys[pygame.K_F9] = frame >= 10
                recorder.frame(Rect(frame, 0, 8, 8))
        self.assertEqual([frame["frame"] for frame in frames()], [7, 8, 9, 10])


unittest.main()
