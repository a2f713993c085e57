"""A platformer whose player sticks to walls. The arrow keys walk and jump; with --auto it plays itself.

The lines that name the recorder are all that satscope needs. See walkthrough.md.
"""
import sys

import pygame
from satscope_pygame import Recorder

FLOOR = [pygame.Rect(x, 224, 32, 32) for x in range(0, 416, 32)]
WALLS = FLOOR + [pygame.Rect(x, y, 32, 32) for x in (0, 288) for y in range(64, 224, 32)]
AUTO = "--auto" in sys.argv


def keys(frame: int) -> tuple[int, bool]:
    if AUTO:
        return int(frame < 100), frame == 25
    held = pygame.key.get_pressed()
    return held[pygame.K_RIGHT] - held[pygame.K_LEFT], held[pygame.K_UP]


def main() -> None:
    screen = pygame.display.set_mode((416, 256))
    clock = pygame.time.Clock()
    player = pygame.Rect(85, 196, 20, 28)
    recorder = Recorder("run.jsonl")
    fall, on_floor, frame = 0, False, 0
    while not pygame.event.get(pygame.QUIT) and not (AUTO and frame == 150):
        walk, jump = keys(frame)
        fall = -14 if jump and on_floor else min(fall + 1, 6)
        recorder.move(player, 4 * walk, fall)
        if player.move(4 * walk, 0).collidelist(WALLS) < 0:
            player.move_ip(4 * walk, fall)
            hit = player.collidelist(WALLS)
            on_floor = hit >= 0 and fall > 0
            if on_floor:
                player.bottom, fall = WALLS[hit].top, 0
        recorder.frame({"player": player}, WALLS)

        screen.fill("black")
        for wall in WALLS:
            pygame.draw.rect(screen, "gray", wall, 1)
        pygame.draw.rect(screen, "orange", player)
        pygame.display.flip()
        clock.tick(0 if AUTO else 60)
        frame += 1


main()
