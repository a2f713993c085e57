"""A platformer that plays itself: pygame_game.py OUT.jsonl [MISTAKE | last-seconds | rebuilt]."""
import sys

import pygame
from satscope_pygame import Recorder

TILE = 32
LEVEL = ["#                  #",
         "#                  #",
         "#                  #",
         "#                  #",
         "#          ---     #",
         "#  o  #    o    #  #",
         "####################"]
# Frames, the way held, and whether they begin with a jump.
SCRIPT = [(100, 0, False), (70, 1, False), (25, 1, True), (26, 1, False), (50, 0, True), (60, 1, False),
          (30, 1, True), (30, 1, False), (40, 1, True), (30, -1, False), (30, -1, True), (90, -1, False),
          (30, -1, True), (80, -1, False), (40, -1, True), (20, 0, False)]
mode = sys.argv[2] if len(sys.argv) > 2 else ""


class Block(pygame.sprite.Sprite):
    def __init__(self, *rect):
        super().__init__()
        self.rect = pygame.Rect(rect)


class Player(pygame.sprite.Sprite):
    name = 'Zoë "the\\hero"\t勇者'

    def __init__(self):
        super().__init__()
        self.hitbox = pygame.Rect(50, 40, 20, 28)
        self.rect = self.hitbox.inflate(12, 4)
        self.fall = 0.0
        self.ground = None

    def update(self, way, jump):
        if jump and self.ground:
            self.fall = -9
        self.fall = min(self.fall + 0.5, 12)
        dx, dy = 3 * way, round(self.fall) or 1
        recorder.move(self, dx, dy)
        if self.ground is lift and mode != "not-carried":
            self.step(lift.speed, 0)
        self.ground = None
        if mode == "wrong-axis":
            self.hitbox.x += dx
            self.step(0, dy)
            self.hitbox.x -= dx
            self.step(dx, 0)
        else:
            self.step(dx, 0)
            self.step(0, dy)
        self.rect.midbottom = self.hitbox.midbottom

    def step(self, dx, dy):
        below = [ledge for ledge in ledges if dy > 0 and self.hitbox.bottom <= ledge.rect.top]
        self.hitbox.move_ip(dx, dy)
        for block in [*walls, *below]:
            if not self.hitbox.colliderect(block.rect):
                continue
            if dx > 0:
                self.hitbox.right = block.rect.left
            elif dx < 0:
                self.hitbox.left = block.rect.right
            elif dy > 0:
                self.hitbox.bottom, self.ground, self.fall = block.rect.top, block, 0
            else:
                self.hitbox.top, self.fall = block.rect.bottom, 0


def blocks(mark, height):
    return pygame.sprite.Group(Block(x * TILE, y * TILE, TILE, height)
                               for y, row in enumerate(LEVEL) for x, cell in enumerate(row) if cell == mark)


walls, ledges, coins = blocks("#", TILE), blocks("-", 8), blocks("o", 16)
lift = Block(40, 90, 64, 10)
lift.speed = 1
ledges.add(lift)
player = Player()
recorder = Recorder(sys.argv[1], seconds=2 if mode == "last-seconds" else None)

for frames, way, jump in SCRIPT:
    for frame in range(frames):
        if not 36 < lift.rect.x < 100:
            lift.speed = -lift.speed
        lift.rect.x += lift.speed
        player.update(way, jump and frame == 0)
        pygame.sprite.spritecollide(player, coins, dokill=True)
        if mode == "rebuilt":  # bare rects, made anew in each frame where a scrolling screen shows them
            camera = (player.hitbox.x - 100, 0)
            seen = [[block.rect.move(-camera[0], 0) for block in group] for group in (walls, ledges, coins)]
            recorder.frame(player.hitbox.move(-camera[0], 0), seen[0], one_way=seen[1], sensors=seen[2], scroll=camera)
        else:
            recorder.frame(player, walls, one_way=ledges, sensors=coins)

player.hitbox.topleft = (560, 100)
recorder.teleported(player)
if mode != "rebuilt":
    recorder.frame(player, walls, one_way=ledges, sensors=coins)
recorder.save()
